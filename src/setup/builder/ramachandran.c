#include "setup/builder/ramachandran.h"

#include "base/math/constants.h"
#include "molecule/residues/rows.h"

enum { MAX_PEAKS = 8 };

typedef struct peak {
    double weight, centre[2], width[2]; /* degrees */
} peak;

/* The peaks are rough outlines of the favoured regions of Lovell et al. (Proteins 50, 437, 2003). */
struct km_ramachandran {
    peak peaks[MAX_PEAKS]; /* their weights sum to 1 */
};

static const km_ramachandran general = {{{0.24, {-64, -38}, {10, 13}},
                                         {0.17, {-92, -2}, {16, 17}},
                                         {0.21, {-125, 140}, {22, 18}},
                                         {0.27, {-72, 143}, {13, 18}},
                                         {0.05, {57, 38}, {8, 13}},
                                         {0.02, {-130, 70}, {14, 24}},
                                         {0.02, {-88, 85}, {9, 20}},
                                         {0.02, {-108, -42}, {16, 16}}}};
static const km_ramachandran glycine = {{{0.12, {-64, -38}, {10, 14}},
                                         {0.06, {-92, 0}, {16, 20}},
                                         {0.33, {88, 0}, {15, 18}},
                                         {0.08, {63, 35}, {10, 14}},
                                         {0.14, {-80, 168}, {16, 22}},
                                         {0.14, {80, -165}, {16, 24}},
                                         {0.13, {180, 180}, {32, 20}}}};
static const km_ramachandran proline = {{{0.62, {-64, 147}, {11, 14}}, {0.38, {-62, -27}, {11, 14}}}};
static const km_ramachandran before_proline = {{{0.33, {-125, 140}, {20, 22}},
                                                {0.50, {-72, 140}, {14, 19}},
                                                {0.10, {-132, 78}, {12, 16}},
                                                {0.07, {-57, -45}, {8, 9}}}};
static const km_ramachandran beta_branched = {{{0.26, {-64, -43}, {9, 11}},
                                               {0.48, {-115, 132}, {18, 17}},
                                               {0.15, {-75, 130}, {12, 14}},
                                               {0.11, {-105, -22}, {14, 24}}}};

static bool is_proline(const km_residue_shape *shape) { return shape && km_find_turn(shape, "phi") < 0; }

const km_ramachandran *km_ramachandran_of(const km_residue_shape *shape, const km_residue_shape *next)
{
    if (shape->letter == 'G')
        return &glycine;
    if (is_proline(shape))
        return &proline;
    if (is_proline(next))
        return &before_proline;
    return shape->letter == 'I' || shape->letter == 'V' ? &beta_branched : &general;
}

double km_ramachandran_energy(const km_ramachandran *plot, const double angles[2], double slopes[2])
{
    const double unit_area = 100; /* square degrees */
    double density = 0, gradient[2] = {0};
    for (const peak *p = plot->peaks; p < plot->peaks + MAX_PEAKS && p->weight > 0; p++) {
        double exponent = 0, rates[2];
        for (int k = 0; k < 2; k++) {
            const double turn = angles[k] - p->centre[k] * KM_DEGREE, width = p->width[k] * KM_DEGREE;
            exponent += (cos(turn) - 1) / (width * width);
            rates[k] = sin(turn) / (width * width);
        }
        const double part = p->weight * unit_area / (p->width[0] * p->width[1]) * exp(exponent);
        density += part;
        for (int k = 0; k < 2; k++)
            gradient[k] += part * rates[k];
    }
    for (int k = 0; k < 2; k++)
        slopes[k] = gradient[k] / density;
    return -log(density);
}

void km_ramachandran_draw(const km_ramachandran *plot, km_random *random, double angles[2])
{
    const peak *p = plot->peaks;
    double left = km_random_uniform(random) - p->weight;
    while (left > 0 && p + 1 < plot->peaks + MAX_PEAKS && p[1].weight > 0)
        left -= (++p)->weight;
    for (int k = 0; k < 2; k++)
        angles[k] = (p->centre[k] + p->width[k] * km_random_normal(random)) * KM_DEGREE;
}
