/* The shape of a slab's density profile, which is centred on the slab. */
#ifndef KM_ANALYSIS_MEASURES_SLAB_H
#define KM_ANALYSIS_MEASURES_SLAB_H

/* dilute + (dense - dilute) (1 - tanh((|z| - half_thickness) / width)) / 2, with lengths in bins. */
typedef struct km_slab {
    double dense, dilute, half_thickness, width;
} km_slab;

/* How far the middle of a bin is from that of the profile. */
double km_bin_distance(int bin, int n_bins);
/* By least squares. */
km_slab km_fit_slab(const double profile[], int n_bins);
/* In bins, between two peaks on either side of a hollow middle, as a bilayer's head groups make; or else 0. */
double km_distance_of_peaks(const double profile[], int n_bins);

#endif
