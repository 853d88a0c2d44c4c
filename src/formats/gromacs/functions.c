#include "formats/gromacs/functions.h"

#include "base/math/constants.h"
#include "molecule/virtual_sites.h"

#include <math.h>

const km_top_directive km_top_directives[KM_N_TOP_LISTS] = {{"bonds", "bondtypes", 2},
                                                            {"pairs", "pairtypes", 2},
                                                            {"angles", "angletypes", 3},
                                                            {"dihedrals", "dihedraltypes", 4},
                                                            {"constraints", "constrainttypes", 2},
                                                            {"cmap", "cmaptypes", 5},
                                                            {"settles", NULL, 1},
                                                            {"position_restraints", NULL, 1},
                                                            {"dihedral_restraints", NULL, 4},
                                                            {"virtual_sites1", "dummies1", 2},
                                                            {"virtual_sites2", "dummies2", 3},
                                                            {"virtual_sites3", "dummies3", 4},
                                                            {"virtual_sites4", "dummies4", 5},
                                                            {"virtual_sitesn", "dummiesn", 1}};

#define BOND (KM_TOP_CONNECTS | KM_TOP_CAN_BE_CONSTRAINED)

/* Those with no order take code of their own. */
static const km_top_function functions[] = {
    {KM_TOP_BONDS, 1, "harmonic", 2, BOND, KM_BOND, "10"},
    {KM_TOP_BONDS, 2, "G96", 2, BOND, KM_QUARTIC_BOND, "10"},
    {KM_TOP_BONDS, 3, "Morse", 3, BOND, KM_MORSE, "120"},
    {KM_TOP_BONDS, 4, "cubic", 3, BOND, KM_CUBIC_BOND, "120"},
    {KM_TOP_BONDS, 5, "connection", 0, KM_TOP_CONNECTS, 0, NULL},
    {KM_TOP_BONDS, 6, "harmonic potential", 2, 0, KM_NETWORK, "10u"},
    {KM_TOP_BONDS, 7, "FENE", 2, KM_TOP_CONNECTS, KM_FENE, "10"},
    {KM_TOP_BONDS, 8, "tabulated", 2, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_BONDS, 9, "tabulated", 2, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_BONDS, 10, "restraint", 4, 0, KM_FLAT_BOND, "3012"},
    {KM_TOP_PAIRS, 1, "1-4", 2, 0, 0, NULL},
    {KM_TOP_PAIRS, 2, "with its own charges", 5, 0, 0, NULL},
    {KM_TOP_PAIRS, 5, "SMOG's Gaussian contact", 3, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_PAIRS, 6, "SMOG's Gaussian contact", 4, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_PAIRS, 7, "SMOG's Gaussian contact", 6, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_ANGLES, 1, "harmonic", 2, 0, KM_ANGLE, "10d"},
    {KM_TOP_ANGLES, 2, "G96", 2, 0, KM_COSINE_ANGLE, "10c"},
    {KM_TOP_ANGLES, 3, "bond-bond", 3, 0, KM_CROSS_TERM, "2z01z"},
    {KM_TOP_ANGLES, 4, "bond-angle", 4, 0, KM_CROSS_TERM, "z3012"},
    {KM_TOP_ANGLES, 5, "Urey-Bradley", 4, 0, KM_ANGLE, "10d"},
    {KM_TOP_ANGLES, 6, "quartic", 6, 0, KM_QUARTIC_ANGLE, "0d12345"},
    {KM_TOP_ANGLES, 8, "tabulated", 2, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_ANGLES, 9, "linear", 2, 0, KM_LINEAR_ANGLE, "10"},
    {KM_TOP_ANGLES, 10, "restricted", 2, 0, KM_RESTRICTED_ANGLE, "10c"},
    {KM_TOP_DIHEDRALS, 1, "proper", 3, 0, KM_TORSION, "210d"},
    {KM_TOP_DIHEDRALS, 2, "improper", 2, 0, KM_IMPROPER, "10d"},
    {KM_TOP_DIHEDRALS, 3, "Ryckaert-Bellemans", 6, 0, 0, NULL},
    {KM_TOP_DIHEDRALS, 4, "periodic improper", 3, 0, KM_TORSION, "210d"},
    {KM_TOP_DIHEDRALS, 5, "Fourier", 4, 0, 0, NULL},
    {KM_TOP_DIHEDRALS, 8, "tabulated", 2, KM_TOP_UNSUPPORTED, 0, NULL},
    {KM_TOP_DIHEDRALS, 9, "multiple", 3, 0, KM_TORSION, "210d"},
    {KM_TOP_DIHEDRALS, 10, "restricted", 2, 0, KM_RESTRICTED_TORSION, "10c"},
    {KM_TOP_DIHEDRALS, 11, "combined bending-torsion", 6, 0, 0, NULL},
    {KM_TOP_CONSTRAINTS, 1, "connecting", 1, KM_TOP_CONNECTS, KM_FIXED_LENGTH, "0"},
    {KM_TOP_CONSTRAINTS, 2, "not connecting", 1, 0, KM_FIXED_LENGTH, "0"},
    {KM_TOP_CMAP, 1, "CMAP", 0, 0, 0, NULL},
    {KM_TOP_SETTLES, 1, "SETTLE", 2, 0, 0, NULL},
    {KM_TOP_POSITIONS, 1, "harmonic", 3, 0, 0, NULL},
    {KM_TOP_POSITIONS, 2, "flat-bottomed", 3, 0, 0, NULL},
    {KM_TOP_DIHEDRAL_RESTRAINTS, 1, "flat-bottomed", 3, 0, KM_FLAT_TORSION, "20d1d"},
    {KM_TOP_SITES_1, 1, "on an atom", 0, 0, KM_SITE_1, ""},
    {KM_TOP_SITES_2, 1, "2", 1, 0, KM_SITE_2, "0"},
    {KM_TOP_SITES_2, 2, "2fd", 1, 0, KM_SITE_2FD, "0"},
    {KM_TOP_SITES_3, 1, "3", 2, 0, KM_SITE_3, "01"},
    {KM_TOP_SITES_3, 2, "3fd", 2, 0, KM_SITE_3FD, "01"},
    {KM_TOP_SITES_3, 3, "3fad", 2, 0, KM_SITE_3FAD, "0d1"},
    {KM_TOP_SITES_3, 4, "3out", 3, 0, KM_SITE_3OUT, "012"},
    {KM_TOP_SITES_4, 1, "4fd", 3, 0, KM_SITE_4FD, "012"},
    {KM_TOP_SITES_4, 2, "4fdn", 3, 0, KM_SITE_4FDN, "012"},
    {KM_TOP_SITES_N, 1, "centre of geometry", 0, 0, 0, NULL},
    {KM_TOP_SITES_N, 2, "centre of mass", 0, 0, 0, NULL},
    {KM_TOP_SITES_N, 3, "weighted centre", 0, 0, 0, NULL}};

const km_top_function *km_top_find_function(km_top_list list, int number)
{
    for (size_t k = 0; k < sizeof functions / sizeof *functions; k++)
        if (functions[k].list == list && functions[k].number == number)
            return &functions[k];
    return NULL;
}

/* The sum of c[n] cos(n phi), as terms k (1 + cos(n phi)) and a constant one. */
static void add_cosine_series(const int atoms[], const double c[6], km_parameters *to)
{
    double constant = c[0];
    for (int n = 1; n < 6; n++) {
        constant -= c[n];
        if (c[n] != 0)
            km_parameters_add(to, KM_TORSION, atoms, (double[]){n, c[n], 0});
    }
    if (constant != 0)
        km_parameters_add(to, KM_TORSION, atoms, (double[]){0, constant / 2, 0});
}

static void add_dihedral_series(int number, const int atoms[], const double v[], km_parameters *to)
{
    if (number == 3) /* powers of -cos(phi) */
        add_cosine_series(atoms,
                          (double[]){v[0] + v[2] / 2 + 3 * v[4] / 8, -v[1] - 3 * v[3] / 4 - 5 * v[5] / 8,
                                     (v[2] + v[4]) / 2, -v[3] / 4 - 5 * v[5] / 16, v[4] / 8, -v[5] / 16},
                          to);
    else if (number == 5)
        add_cosine_series(atoms,
                          (double[]){(v[0] + v[1] + v[2] + v[3]) / 2, v[0] / 2, -v[1] / 2, v[2] / 2, -v[3] / 2, 0}, to);
    else
        km_parameters_add(to, KM_BENDING_TORSION, atoms,
                          (double[]){v[0] * v[1], v[0] * v[2], v[0] * v[3], v[0] * v[4], v[0] * v[5]});
}

void km_top_add_term(const km_top_function *function, const int atoms[], const double values[], km_parameters *to)
{
    if (!function->order) {
        if (function->list == KM_TOP_DIHEDRALS)
            add_dihedral_series(function->number, atoms, values, to);
        return;
    }
    double ordered[KM_TOP_MOST_VALUES] = {0};
    int count = 0;
    for (const char *c = function->order; *c; c++) {
        double value = *c == 'z' ? 0 : *c == 'u' ? 1 : values[*c - '0'];
        if (c[1] == 'd' || c[1] == 'c')
            value = *++c == 'd' ? value * KM_PI / 180 : cos(value * KM_PI / 180);
        ordered[count++] = value;
    }
    if (km_top_is_site(function))
        km_add_virtual_site(to, function->form, atoms[0], atoms + 1, ordered);
    else
        km_parameters_add(to, function->form, atoms, ordered);
    if (function->list == KM_TOP_ANGLES && function->number == 5 && values[3] != 0)
        km_parameters_add(to, KM_UREY_BRADLEY, (int[]){atoms[0], atoms[2]}, (double[]){values[3], values[2]});
}
