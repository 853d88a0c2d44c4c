/* The table of the forms of a topology's terms, and that of its pair potentials. */
#ifndef KM_MOLECULE_FORMS_H
#define KM_MOLECULE_FORMS_H

#include <kinemol/topology.h>

/* A row has the form's constant and name, its numbers of atoms and of parameters, and the parameters' names. A file in
 * forces/bonded defines its evaluator, km_NAME_form. The first five are in the order of km_parameters' typed names. */
#define KM_BONDED_FORMS(ROW)                                                         \
    ROW(KM_BOND, bond, 2, 2, "k length")                                             \
    ROW(KM_ANGLE, angle, 3, 2, "k angle")                                            \
    ROW(KM_TORSION, torsion, 4, 3, "periodicity k phase")                            \
    ROW(KM_CMAP, cmap, 5, 1, "grid")                                                 \
    ROW(KM_PAIR, pair, 2, 2, "coulomb_scale vdw_scale")                              \
    ROW(KM_EXPLICIT_PAIR, explicit_pair, 2, 3, "charges sigma epsilon")              \
    ROW(KM_STACKING, stacking, 2, 4, "epsilon sigma lambda shift")                   \
    ROW(KM_NETWORK, network, 2, 3, "k length nearest_image")                         \
    ROW(KM_CONTACT, contact, 2, 2, "epsilon length")                                 \
    ROW(KM_QUARTIC_BOND, quartic_bond, 2, 2, "k length")                             \
    ROW(KM_MORSE, morse, 2, 3, "depth beta length")                                  \
    ROW(KM_CUBIC_BOND, cubic_bond, 2, 3, "k cubic length")                           \
    ROW(KM_FENE, fene, 2, 2, "k length")                                             \
    ROW(KM_FLAT_BOND, flat_bond, 2, 4, "k lower upper linear_from")                  \
    ROW(KM_UREY_BRADLEY, urey_bradley, 2, 2, "k length")                             \
    ROW(KM_COSINE_ANGLE, cosine_angle, 3, 2, "k cosine")                             \
    ROW(KM_RESTRICTED_ANGLE, restricted_angle, 3, 2, "k cosine")                     \
    ROW(KM_QUARTIC_ANGLE, quartic_angle, 3, 6, "angle c0 c1 c2 c3 c4")               \
    ROW(KM_LINEAR_ANGLE, linear_angle, 3, 2, "k weight")                             \
    ROW(KM_CROSS_TERM, cross_term, 3, 5, "k_bonds k_span first last span")           \
    ROW(KM_IMPROPER, improper, 4, 2, "k angle")                                      \
    ROW(KM_FLAT_TORSION, flat_torsion, 4, 3, "k angle tolerance")                    \
    ROW(KM_RESTRICTED_TORSION, restricted_torsion, 4, 2, "k cosine")                 \
    ROW(KM_BENDING_TORSION, bending_torsion, 4, 5, "a0 a1 a2 a3 a4")                 \
    ROW(KM_COEFFICIENT_PAIR, coefficient_pair, 2, 4, "charges c6 c12 nearest_image") \
    ROW(KM_POSITION, position, 1, 10, "kx ky kz radius x y z a b c")                 \
    ROW(KM_FIXED_LENGTH, fixed_length, 2, 1, "length")                               \
    ROW(KM_EXCLUSION, exclusion, 2, 0, "")

/* What a model may sum over pairs in place of Lennard-Jones and Coulomb. forces/potentials/NAME_kernel.c defines each.
 */
#define KM_PAIR_POTENTIALS(ROW)            \
    ROW(KM_ASHBAUGH_HATCH, ashbaugh_hatch) \
    ROW(KM_HYDROPATHY, hydropathy)         \
    ROW(KM_WANG_FRENKEL, wang_frenkel)     \
    ROW(KM_DEBYE_HUCKEL, debye_huckel)     \
    ROW(KM_YUKAWA, yukawa)                 \
    ROW(KM_REPULSION, repulsion)           \
    ROW(KM_TABULATED, tabulated)

#define KM_CONSTANT_OF_ROW(constant, ...) constant,
typedef enum km_form { KM_BONDED_FORMS(KM_CONSTANT_OF_ROW) KM_N_FORMS } km_form;
/* Base pairing is no sum over pairs, but it takes its candidates from a list of them. */
typedef enum km_potential { KM_PAIR_POTENTIALS(KM_CONSTANT_OF_ROW) KM_BASE_PAIRING } km_potential;

enum { KM_MOST_TERM_ATOMS = 8 };
extern const km_form_info km_forms[KM_N_FORMS];

/* A term is laid out as a struct of its atoms, as ints, and then its parameters, as doubles. */
static inline size_t km_parameters_offset(km_form form) { return (size_t)(km_forms[form].n_atoms + 1) / 2 * 8; }
static inline size_t km_term_size(km_form form)
{
    return km_parameters_offset(form) + (size_t)km_forms[form].n_parameters * sizeof(double);
}

#endif
