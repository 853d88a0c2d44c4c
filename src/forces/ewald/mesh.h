/* The smooth part of the Ewald sum, by smooth particle-mesh Ewald (Essmann and others, J. Chem. Phys. 103, 8577, 1995).
 *
 * Charges are spread on a grid by B-splines, the grid is convolved by Fourier transforms, and the forces are read back
 * by the splines' derivatives. Threads share the work by planes of the grid, so no bit depends on how many they are. */
#ifndef KM_FORCES_EWALD_MESH_H
#define KM_FORCES_EWALD_MESH_H

#include "base/cpu/parallel.h"
#include "forces/pairs/method.h"

enum {
    KM_SPLINE_ORDER = 5,
    KM_SPLINE_LANES = 8 /* a spline's weights along c, padded to a vector */
};

/* Constant. The grid keeps the number of points that suits the initial box. */
typedef struct km_mesh {
    km_instruction_set instruction_set;
    int n_atoms, size[3];
    float *charges; /* as km_pair_atom has them */
    double alpha, net_charge, self_energy;
    double *gain[3]; /* for each frequency along an edge, what undoes the splines' smoothing */
} km_mesh;

typedef struct km_mesh_work km_mesh_work;

km_status km_mesh_create(const km_pair_input *input, km_arena *arena, const km_mesh **out, km_error *err);
/* Returns NULL if memory runs out. */
km_mesh_work *km_mesh_work_create(const km_mesh *mesh, int threads);
void km_mesh_work_destroy(km_mesh_work *work);

/* Adds the forces and returns the energy, with the terms of each charge with itself and of a neutralizing background.
 * The positions must be finite. */
double km_mesh_add(km_mesh_work *work, const km_configuration *now, km_vec3 forces[], bool wants_energy);

/* Adds the same forces, and their virial. */
void km_mesh_add_virial(km_mesh_work *work, const km_configuration *now, km_vec3 forces[], km_mat3 *virial);

/* The potential on the grid of some charges on it. Both arrays are indexed by the points along a, b and c. */
void km_mesh_convolve(km_mesh_work *work, const km_mat3 *box, const float charges[], float potential[]);

/* What the kernels work on. */

/* An atom's place on the grid: its splines start at `point`, and it lies `offset` beyond a point of its own. */
typedef struct km_mesh_site {
    float offset[3], charge;
    int point[3], atom;
} km_mesh_site;

/* A plane has extra rows and columns at its end, so that no spline wraps round within it. */
typedef struct km_grid_planes {
    int size[3];
    size_t row_length, plane_length;
    float *values;
    km_mat3 to_grid;           /* takes a position to grid points */
    const km_mesh_site *sites; /* sorted by their first plane */
    const int *first_site;     /* of each plane */
} km_grid_planes;

typedef struct km_mesh_kernels {
    void (*locate)(const km_grid_planes *grid, const km_vec3 positions[], km_span atoms, km_mesh_site sites[]);
    /* Adds the charges to some planes, and to no others. */
    void (*spread)(const km_grid_planes *grid, km_span planes);
    void (*interpolate)(const km_grid_planes *grid, km_span sites, km_vec3 forces[]);
} km_mesh_kernels;

KM_DECLARE_KERNEL(km_mesh_kernels, km_mesh_kernels);

#endif
