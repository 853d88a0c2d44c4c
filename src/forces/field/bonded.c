/* The energies and forces of the bonded terms. Where a direction is undefined (atoms that coincide, a straight angle,
 * a torsion about one) the force is zero rather than infinite. */
#include "forces/field/bonded.h"

#include "base/math/angles.h"
#include "base/math/box.h"
#include "forces/pairs/method.h"

typedef struct target {
    const km_vec3 *positions;
    km_vec3 *forces;
    unsigned first, n_counted, n_moved; /* the atoms of the part; none is moved if there are no forces */
} target;

KM_INLINE km_vec3 between(target to, int a, int b) { return km_sub(to.positions[b], to.positions[a]); }

KM_INLINE double counted(target to, int first_atom, double energy)
{
    return (unsigned)first_atom - to.first < to.n_counted ? energy : 0;
}

KM_INLINE void push(target to, int atom, km_vec3 force)
{
    if ((unsigned)atom - to.first < to.n_moved)
        to.forces[atom] = km_add(to.forces[atom], force);
}

enum { BATCH = 64 };

/* Harmonic springs, side by side, so that their roots and divisions can be done in vectors. */
typedef struct springs {
    const int *atom[BATCH];
    km_vec3 apart[BATCH];
    double square[BATCH], k[BATCH], length[BATCH];
} springs;

KM_INLINE void set_spring(springs *batch, int s, const int atom[2], km_vec3 apart, double k, double length)
{
    batch->atom[s] = atom;
    batch->apart[s] = apart;
    batch->square[s] = km_dot(apart, apart) + KM_TINY;
    batch->k[s] = k;
    batch->length[s] = length;
}

static double add_springs(target to, const springs *batch, int count)
{
    double pull[BATCH], energies[BATCH], energy = 0;
#pragma omp simd
    for (int s = 0; s < count; s++) {
        const double r = sqrt(batch->square[s]), stretch = r - batch->length[s];
        pull[s] = batch->k[s] * stretch / r;
        energies[s] = 0.5 * batch->k[s] * stretch * stretch;
    }
    for (int s = 0; s < count; s++) {
        const km_vec3 force = km_scale(pull[s], batch->apart[s]);
        push(to, batch->atom[s][0], force);
        push(to, batch->atom[s][1], km_neg(force));
        energy += counted(to, batch->atom[s][0], energies[s]);
    }
    return energy;
}

static double add_bonds(target to, const km_bond_term bonds[], km_term_list list)
{
    double energy = 0;
    springs batch;
    for (int first = 0, count; first < list.count; first += count) {
        for (count = 0; count < BATCH && first + count < list.count; count++) {
            const km_bond_term *bond = &bonds[list.terms[first + count]];
            set_spring(&batch, count, bond->atom, between(to, bond->atom[0], bond->atom[1]), bond->k, bond->length);
        }
        energy += add_springs(to, &batch, count);
    }
    return energy;
}

static double add_angles(target to, const km_angle_term angles[], km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_angle_term *angle = &angles[list.terms[k]];
        const km_bend now =
            km_measure_bend(between(to, angle->atom[1], angle->atom[0]), between(to, angle->atom[1], angle->atom[2]));
        const double bend = now.angle - angle->angle;
        const km_vec3 on_a = km_scale(-angle->k * bend, now.by_first), on_b = km_scale(-angle->k * bend, now.by_last);
        push(to, angle->atom[0], on_a);
        push(to, angle->atom[1], km_neg(km_add(on_a, on_b)));
        push(to, angle->atom[2], on_b);
        energy += counted(to, angle->atom[0], 0.5 * angle->k * bend * bend);
    }
    return energy;
}

KM_INLINE km_dihedral measure_dihedral(target to, const int atom[4])
{
    return km_measure_dihedral(between(to, atom[0], atom[1]), between(to, atom[1], atom[2]),
                               between(to, atom[2], atom[3]));
}

/* `slope` is the energy's derivative by the angle. */
KM_INLINE void twist(target to, const int atom[4], const km_dihedral *angle, double slope)
{
    km_vec3 forces[4];
    km_dihedral_gradient(angle, -slope, forces);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        push(to, atom[k], forces[k]);
}

static double add_torsions(target to, const km_bonded *bonded, km_term_list list)
{
    double total = 0;
    for (int k = 0; k < list.count; k++) {
        const km_torsion *torsion = &bonded->torsions[list.terms[k]];
        const km_dihedral angle = measure_dihedral(to, torsion->atom);
        double cosine = 1, sine = 0, energy = 0, slope = 0; /* of n times the angle */
        for (int h = torsion->harmonics.begin, n = 0; h < torsion->harmonics.end; h++) {
            const km_harmonic *term = &bonded->harmonics[h];
            for (; n < term->periodicity; n++) {
                const double next_cosine = cosine * angle.cosine - sine * angle.sine;
                sine = sine * angle.cosine + cosine * angle.sine;
                cosine = next_cosine;
            }
            energy += term->k + term->cosine * cosine + term->sine * sine;
            slope += n * (term->sine * cosine - term->cosine * sine);
        }
        twist(to, torsion->atom, &angle, slope);
        total += counted(to, torsion->atom[0], energy);
    }
    return total;
}

static double add_cmaps(target to, const km_bonded *bonded, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_cmap_term *term = &bonded->parameters->cmaps[list.terms[k]];
        const km_dihedral phi = measure_dihedral(to, term->atom), psi = measure_dihedral(to, term->atom + 1);
        const km_cmap_point point =
            km_cmap_at(&bonded->maps[term->grid], km_dihedral_angle(phi), km_dihedral_angle(psi));
        twist(to, term->atom, &phi, point.by_phi);
        twist(to, term->atom + 1, &psi, point.by_psi);
        energy += counted(to, term->atom[0], point.energy);
    }
    return energy;
}

static void add_pairs(target to, const km_listed_pair pairs[], km_term_list list, double energies[KM_MOST_TERMS])
{
    double vdw = 0, electrostatic = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_pair *pair = &pairs[list.terms[k]];
        const km_vec3 d = between(to, pair->atom[0], pair->atom[1]);
        const double r2 = km_dot(d, d), w = 1 / (r2 < KM_LEAST_SQUARED_DISTANCE ? KM_LEAST_SQUARED_DISTANCE : r2);
        const double w3 = w * w * w, repulsion = pair->repulsion * w3 * w3, attraction = pair->attraction * w3;
        const double coulomb = pair->charges * sqrt(w);
        const km_vec3 force = km_scale((12 * repulsion - 6 * attraction + coulomb) * w, d);
        push(to, pair->atom[0], km_neg(force));
        push(to, pair->atom[1], force);
        vdw += counted(to, pair->atom[0], repulsion - attraction);
        electrostatic += counted(to, pair->atom[0], coulomb);
    }
    energies[KM_TERM_VDW] += vdw;
    energies[KM_TERM_ELECTROSTATIC] += electrostatic;
}

typedef struct tie_value {
    double energy, pull; /* the force between the two, over their distance */
} tie_value;

/* Of a contact or a stacking. */
KM_INLINE tie_value value_of_tie(const km_tie *tie, double r2)
{
    const double w = 1 / r2, second = tie->length * tie->length * w, sixth = second * second * second;
    if (tie->kind == KM_TIE_CONTACT) {
        const double tenth = tie->strength * sixth * second * second;
        return (tie_value){tenth * (5 * second - 6), 60 * tenth * (1 - second) * w};
    }
    const double scale = tie->strength * (sixth > 0.5 ? 1 : tie->lambda);
    return (tie_value){scale * (4 * sixth * (sixth - 1) + 1) - tie->strength * tie->lambda + tie->shift,
                       48 * scale * sixth * (0.5 - sixth) * w};
}

static void add_ties(target to, const km_tie ties[], km_term_list list, const km_mat3 *box,
                     double energies[KM_MOST_TERMS])
{
    springs network;
    int n_springs = 0;
    for (int k = 0; k < list.count; k++) {
        const km_tie *tie = &ties[list.terms[k]];
        const km_vec3 d = km_nearest_image(tie->to_nearest_image ? box : NULL, between(to, tie->atom[0], tie->atom[1]));
        if (tie->kind == KM_TIE_NETWORK) {
            set_spring(&network, n_springs++, tie->atom, d, tie->strength, tie->length);
        } else {
            const double r2 = km_dot(d, d);
            const tie_value value = value_of_tie(tie, r2 < KM_LEAST_SQUARED_DISTANCE ? KM_LEAST_SQUARED_DISTANCE : r2);
            push(to, tie->atom[0], km_scale(value.pull, d));
            push(to, tie->atom[1], km_scale(-value.pull, d));
            energies[KM_TERM_STACKING + tie->kind] += counted(to, tie->atom[0], value.energy);
        }
        if (n_springs == BATCH || k + 1 == list.count) {
            energies[KM_TERM_NETWORK] += add_springs(to, &network, n_springs);
            n_springs = 0;
        }
    }
}

void km_bonded_evaluate(const km_bonded *bonded, const km_bonded_part *part, const km_vec3 positions[],
                        const km_mat3 *box, km_vec3 forces[], double energies[KM_MOST_TERMS])
{
    const unsigned size = (unsigned)(part->atoms.end - part->atoms.begin);
    const target to = {positions, forces, (unsigned)part->atoms.begin, size, forces ? size : 0};
    energies[KM_TERM_BOND] += add_bonds(to, bonded->parameters->bonds, part->lists[KM_BONDS]);
    energies[KM_TERM_ANGLE] += add_angles(to, bonded->parameters->angles, part->lists[KM_ANGLES]);
    energies[KM_TERM_TORSION] += add_torsions(to, bonded, part->lists[KM_TORSIONS]);
    energies[KM_TERM_CMAP] += add_cmaps(to, bonded, part->lists[KM_CMAPS]);
    add_pairs(to, bonded->pairs, part->lists[KM_PAIRS], energies);
    add_ties(to, bonded->parameters->ties, part->lists[KM_TIES], box, energies);
}
