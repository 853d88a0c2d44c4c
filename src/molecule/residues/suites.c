/* The figures are the Richardson laboratory's, from the paper and from its program Suitename 1.1. */
#include "molecule/residues/suites.h"

#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "molecule/residues/rows.h"

#include <string.h>

/* clang-format off */
const km_suite_conformer km_suite_conformers[KM_SUITE_CONFORMERS] = {
    /*        delta  epsilon     zeta    alpha     beta    gamma    delta */
    {"1a", { 81.495, 212.250, 288.831, 294.967, 173.990,  53.550,  81.035}},
    {"1m", { 83.513, 218.120, 291.593, 292.247, 222.300,  58.067,  86.093}},
    {"1L", { 85.664, 245.014, 268.257, 303.879, 138.164,  61.950,  79.457}},
    {"&a", { 82.112, 190.682, 264.945, 295.967, 181.839,  51.455,  81.512}},
    {"7a", { 83.414, 217.400, 222.006, 302.856, 160.719,  49.097,  82.444}},
    {"3a", { 85.072, 216.324, 173.276, 289.320, 164.132,  45.876,  84.956}},
    {"9a", { 83.179, 210.347, 121.474, 288.568, 157.268,  49.347,  81.047}},
    {"1g", { 80.888, 218.636, 290.735, 167.447, 159.565,  51.326,  85.213}},
    {"7d", { 83.856, 238.750, 256.875,  69.562, 170.200,  52.800,  85.287}},
    {"3d", { 85.295, 244.085, 203.815,  65.880, 181.130,  54.680,  86.035}},
    {"5d", { 79.671, 202.471,  63.064,  68.164, 143.450,  49.664,  82.757}},
    {"3g", { 84.000, 195.000, 146.000, 170.000, 170.000,  52.000,  84.000}},
    {"1e", { 80.514, 200.545, 280.510, 249.314,  82.662, 167.890,  85.507}},
    {"1c", { 80.223, 196.591, 291.299, 153.060, 194.379, 179.061,  83.648}},
    {"1f", { 81.395, 203.030, 294.445, 172.195, 138.540, 175.565,  84.470}},
    {"5j", { 87.417, 223.558,  80.175,  66.667, 109.150, 176.475,  83.833}},
    {"5n", { 86.055, 246.502, 100.392,  73.595, 213.752, 183.395,  85.483}},
    {"1b", { 84.215, 215.014, 288.672, 300.420, 177.476,  58.307, 144.841}},
    {"1[", { 82.731, 220.463, 288.665, 296.983, 221.654,  54.213, 143.771}},
    {"3b", { 84.700, 226.400, 168.336, 292.771, 177.629,  48.629, 147.950}},
    {"1z", { 83.358, 206.042, 277.567, 195.700, 161.600,  50.750, 145.258}},
    {"5z", { 82.614, 206.440,  52.524, 163.669, 148.421,  50.176, 147.590}},
    {"7p", { 84.285, 236.600, 220.400,  68.300, 200.122,  53.693, 145.730}},
    {"5p", { 84.457, 213.286,  69.086,  75.500, 156.671,  57.486, 147.686}},
    {"1t", { 81.200, 199.243, 288.986, 180.286, 194.743, 178.200, 147.386}},
    {"5q", { 82.133, 204.933,  69.483,  63.417, 115.233, 176.283, 145.733}},
    {"1o", { 83.977, 216.508, 287.192, 297.254, 225.154, 293.738, 150.677}},
    {"7r", { 84.606, 232.856, 248.125,  63.269, 181.975, 295.744, 149.744}},
    {"5r", { 83.000, 196.900,  65.350,  60.150, 138.425, 292.550, 154.275}},
    {"2a", {145.399, 260.339, 288.756, 288.444, 192.733,  53.097,  84.067}},
    {"4a", {146.275, 259.783, 169.958, 298.450, 169.583,  50.908,  83.967}},
    {"0a", {149.286, 223.159, 139.421, 284.559, 158.107,  47.900,  84.424}},
    {"#a", {148.006, 191.944, 146.231, 289.288, 150.781,  42.419,  84.956}},
    {"4g", {148.028, 256.922, 165.194, 204.961, 165.194,  49.383,  82.983}},
    {"6g", {145.337, 262.869,  79.588, 203.863, 189.688,  58.000,  84.900}},
    {"8d", {148.992, 270.596, 240.892,  62.225, 176.271,  53.600,  87.262}},
    {"4d", {149.822, 249.956, 187.678,  80.433, 198.133,  61.000,  89.378}},
    {"6d", {146.922, 241.222,  88.894,  59.344, 160.683,  52.333,  83.417}},
    {"2g", {141.900, 258.383, 286.517, 178.267, 165.217,  48.350,  84.783}},
    {"2h", {147.782, 260.712, 290.424, 296.200, 177.282, 175.594,  86.565}},
    {"4n", {143.722, 227.256, 203.789,  73.856, 216.733, 194.444,  80.911}},
    {"0i", {148.717, 274.683, 100.283,  80.600, 248.133, 181.817,  82.600}},
    {"6n", {150.311, 268.383,  84.972,  63.811, 191.483, 176.644,  85.600}},
    {"6j", {141.633, 244.100,  66.056,  71.667, 122.167, 182.200,  83.622}},
    {"0k", {149.070, 249.780, 111.520, 278.370, 207.780, 287.820,  86.650}},
    {"2[", {146.383, 259.402, 291.275, 291.982, 210.048,  54.412, 147.760}},
    {"4b", {145.256, 244.622, 162.822, 294.159, 171.630,  45.900, 145.804}},
    {"0b", {147.593, 248.421, 112.086, 274.943, 164.764,  56.843, 146.264}},
    {"4p", {150.077, 260.246, 213.785,  71.900, 207.638,  56.715, 148.131}},
    {"6p", {146.415, 257.831,  89.597,  67.923, 173.051,  55.513, 147.623}},
    {"2z", {142.900, 236.550, 268.800, 180.783, 185.133,  54.467, 143.350}},
    {"4s", {149.863, 247.562, 170.488, 277.938,  84.425, 176.413, 148.087}},
    {"2u", {143.940, 258.200, 298.240, 279.640, 183.680, 183.080, 145.120}},
    {"2o", {147.342, 256.475, 295.508, 287.408, 194.525, 293.725, 150.458}},
};
/* clang-format on */

const double km_suite_widths[KM_SUITE_TORSIONS] = {28, 60, 55, 50, 70, 35, 28};

/* A small cluster that touches a much larger one. Between the two, they are told apart with other widths of some of
 * epsilon, zeta, alpha and beta; 0 is the usual width. */
typedef struct satellite {
    char name[3], dominant[3];
    double own_widths[4], dominant_widths[4];
} satellite;

static const satellite satellites[] = {
    {"1m", "1a", {0, 0, 0, 32}, {0, 0, 0, 64}},   {"1L", "1a", {18, 0, 0, 18}, {70, 0, 0, 70}},
    {"&a", "1a", {20, 20, 0, 0}, {60, 60, 0, 0}}, {"1f", "1c", {0, 0, 0, 47}, {0, 0, 0, 65}},
    {"1[", "1b", {0, 0, 0, 34}, {0, 0, 0, 56}},   {"4a", "0a", {40, 40, 0, 0}, {50, 50, 0, 0}},
    {"#a", "0a", {26, 26, 0, 0}, {36, 36, 0, 0}}, {"0i", "6n", {0, 0, 0, 60}, {0, 0, 0, 60}},
    {"6j", "6n", {0, 0, 0, 60}, {0, 0, 0, 60}}};
enum { SATELLITES = sizeof satellites / sizeof *satellites };

/* Classification */

/* Each torsion must lie in one of its ranges. Returns a number for that choice of ranges, or -1. */
static int bin_of(const double torsions[KM_SUITE_TORSIONS])
{
    enum { MOST = 3 };
    static const double ranges[KM_SUITE_TORSIONS][MOST][2] = {{{60, 105}, {125, 165}},
                                                              {{155, 310}},
                                                              {{25, 335}},
                                                              {{25, 335}},
                                                              {{50, 290}},
                                                              {{20, 95}, {140, 215}, {260, 335}},
                                                              {{60, 105}, {125, 165}}};
    int bin = 0;
    for (int t = 0; t < KM_SUITE_TORSIONS; t++) {
        int k = 0;
        while (k < MOST && !(ranges[t][k][1] > 0 && torsions[t] >= ranges[t][k][0] && torsions[t] <= ranges[t][k][1]))
            k++;
        if (k == MOST)
            return -1;
        bin = bin * MOST + k;
    }
    return bin;
}

static double cubed_deviation(const double torsions[], int conformer, int t, double width)
{
    const double deviation = fabs(torsions[t] - km_suite_conformers[conformer].torsions[t]) / width;
    return deviation * deviation * deviation;
}

/* The cube of the distance in epsilon, zeta, alpha and beta. `widths` may be NULL. */
static double central_distance(const double torsions[], int conformer, const double widths[4])
{
    double sum = 0;
    for (int k = 0, t = KM_SUITE_EPSILON; k < 4; k++, t++)
        sum += cubed_deviation(torsions, conformer, t, widths && widths[k] > 0 ? widths[k] : km_suite_widths[t]);
    return sum;
}

static bool lies_between(const double torsions[], int first, int second)
{
    const double *a = km_suite_conformers[first].torsions, *b = km_suite_conformers[second].torsions;
    double along = 0, whole = 0;
    for (int t = KM_SUITE_EPSILON; t <= KM_SUITE_BETA; t++) {
        along += (torsions[t] - a[t]) * (b[t] - a[t]);
        whole += (b[t] - a[t]) * (b[t] - a[t]);
    }
    return along > 0 && along < whole;
}

static const satellite *find_satellite(int conformer, bool as_dominant)
{
    for (const satellite *s = satellites; s < satellites + SATELLITES; s++)
        if (strcmp(as_dominant ? s->dominant : s->name, km_suite_conformers[conformer].name) == 0)
            return s;
    return NULL;
}

static int choose_conformer(const double torsions[], int bin)
{
    int dominant = -1, other = -1;
    double to_dominant = INFINITY, to_other = INFINITY;
    for (int c = 0; c < KM_SUITE_CONFORMERS; c++) {
        if (bin_of(km_suite_conformers[c].torsions) != bin)
            continue;
        const double distance = central_distance(torsions, c, NULL);
        if (find_satellite(c, true)) {
            dominant = c;
            to_dominant = distance;
        } else if (distance < to_other) {
            other = c;
            to_other = distance;
        }
    }
    const satellite *s = to_dominant < 1 && to_other < 1 ? find_satellite(other, false) : NULL;
    if (s && lies_between(torsions, dominant, other)) {
        to_dominant = central_distance(torsions, dominant, s->dominant_widths);
        to_other = central_distance(torsions, other, s->own_widths);
    }
    return to_dominant < to_other ? dominant : other;
}

km_suite km_classify_suite(const double torsions[KM_SUITE_TORSIONS])
{
    const int bin = bin_of(torsions), conformer = bin < 0 ? -1 : choose_conformer(torsions, bin);
    double sum = 0;
    for (int t = 0; conformer >= 0 && t < KM_SUITE_TORSIONS; t++)
        sum += cubed_deviation(torsions, conformer, t, km_suite_widths[t]);
    if (conformer < 0 || sum > 1)
        return (km_suite){.conformer = -1};
    return (km_suite){conformer, fmax(0.01, (1 + cos(KM_PI * cbrt(sum))) / 2)};
}

/* Measuring */

static double turned_positive(double radians) { return fmod(radians / KM_DEGREE + 360, 360); }

bool km_measure_suite(const km_structure *s, int residue, double torsions[KM_SUITE_TORSIONS])
{
    static const char *const names[] = {"C5'", "C4'", "C3'", "O3'", "P", "O5'", "C5'", "C4'", "C3'", "O3'"};
    enum { ATOMS = sizeof names / sizeof *names, OF_FIRST = 4 };
    for (int r = residue - 1; r <= residue; r++)
        if (r < 0 || s->residues[r].kind != KM_RESIDUE_NUCLEIC || !km_has_atom(s, r, "O2'"))
            return false;
    km_vec3 at[ATOMS];
    for (int k = 0, last = -1; k < ATOMS; k++) {
        const int atom = km_find_atom(s, residue - (k < OF_FIRST), names[k]);
        if (atom < 0 || !km_is_finite(s->positions[atom]) || (k == OF_FIRST && !km_are_bonded(s, last, atom)))
            return false;
        at[k] = s->positions[atom];
        last = atom;
    }
    for (int t = 0; t < KM_SUITE_TORSIONS; t++)
        torsions[t] = turned_positive(km_torsion_of(at + t));
    return true;
}

/* In the order that makes atoms j to j + 3 the ring's torsion nu(j + 2). */
const char *const km_sugar_ring[KM_SUGAR_RING] = {"C1'", "C2'", "C3'", "C4'", "O4'"};

/* nu(j + 2) = amplitude cos(phase + 144 j), fitted to all five torsions. */
km_pucker km_measure_pucker(const km_vec3 positions[], const int ring[KM_SUGAR_RING])
{
    double cosine = 0, sine = 0;
    for (int j = 0; j < KM_SUGAR_RING; j++) {
        km_vec3 at[4];
        for (int k = 0; k < 4; k++)
            at[k] = positions[ring[(j + k) % KM_SUGAR_RING]];
        const double nu = km_torsion_of(at) / KM_DEGREE;
        cosine += 0.4 * nu * cos(0.8 * KM_PI * j);
        sine -= 0.4 * nu * sin(0.8 * KM_PI * j);
    }
    return (km_pucker){turned_positive(atan2(sine, cosine)), hypot(cosine, sine)};
}

const char *km_pucker_name(double phase)
{
    static const char *const names[] = {"C3'-endo", "C4'-exo",  "O4'-endo", "C1'-exo",  "C2'-endo",
                                        "C3'-exo",  "C4'-endo", "O4'-exo",  "C1'-endo", "C2'-exo"};
    return phase >= 0 && phase < 360 ? names[(int)(phase / 36)] : "";
}
