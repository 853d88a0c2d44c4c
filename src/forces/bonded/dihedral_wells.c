/* Torsions that are no Fourier series. docs/topology.md has the formulas. */
#include "forces/bonded/form.h"

typedef km_energy_slope of_dihedral(const double value[], const km_dihedral *phi);

KM_INLINE double add_dihedrals(km_target to, km_form_terms all, km_term_list list, of_dihedral *formula)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 4);
        const km_dihedral phi = km_dihedral_of(to, t.atom);
        const km_energy_slope at = formula(t.value, &phi);
        km_add_dihedral_force(to, t.atom, &phi, at.slope);
        energy += km_counted_once(to, t.atom, at.energy);
    }
    return energy;
}

KM_INLINE km_energy_slope well(double k, double rest, double tolerance, const km_dihedral *phi)
{
    const double turn = km_dihedral_angle(*phi) - rest, miss = turn - 2 * M_PI * rint(turn / (2 * M_PI));
    const double excess = copysign(fmax(fabs(miss) - tolerance, 0), miss);
    return (km_energy_slope){0.5 * k * excess * excess, k * excess};
}

static km_energy_slope harmonic_well(const double value[], const km_dihedral *phi)
{
    return well(value[0], value[1], 0, phi);
}

static km_energy_slope flat_well(const double value[], const km_dihedral *phi)
{
    return well(value[0], value[1], value[2], phi);
}

static km_energy_slope restricted(const double value[], const km_dihedral *phi)
{
    const km_energy_slope at = km_restricted_cosine(value, phi->cosine);
    return (km_energy_slope){at.energy, -phi->sine * at.slope};
}

KM_FORM_OF(improper, KM_TERM_TORSION, add_dihedrals, harmonic_well);
KM_FORM_OF(flat_torsion, KM_TERM_TORSION, add_dihedrals, flat_well);
KM_FORM_OF(restricted_torsion, KM_TERM_TORSION, add_dihedrals, restricted);

/* Bulacu, Goga, Zhao, Rossi, Monticelli, Periole, Tieleman and Marrink, JCTC 9, 3282 (2013). */
static double bending_torsions(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 4);
        const km_dihedral phi = km_dihedral_of(to, t.atom);
        const km_energy_slope twist = km_quartic(t.value, phi.cosine);
        km_bend bend[2];
        double cube[2], cube_slope[2];
        for (int b = 0; b < 2; b++) {
            const int *atom = t.atom + b;
            bend[b] = km_measure_bend(km_between(to, atom[1], atom[0]), km_between(to, atom[1], atom[2]));
            const double sine = sin(bend[b].angle);
            cube[b] = sine * sine * sine;
            cube_slope[b] = 3 * sine * sine * cos(bend[b].angle);
        }
        for (int b = 0; b < 2; b++) {
            const double torque = -twist.energy * cube_slope[b] * cube[1 - b];
            km_add_end_forces(to, t.atom + b, km_scale(torque, bend[b].by_first), km_scale(torque, bend[b].by_last));
        }
        km_add_dihedral_force(to, t.atom, &phi, -phi.sine * twist.slope * cube[0] * cube[1]);
        energy += km_counted_once(to, t.atom, twist.energy * cube[0] * cube[1]);
    }
    return energy;
}

const km_evaluator km_bending_torsion_form = {KM_TERM_TORSION, bending_torsions, NULL};
