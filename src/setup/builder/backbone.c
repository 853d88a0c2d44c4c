#include "setup/builder/backbone.h"

#include "base/math/angles.h"
#include "base/math/constants.h"
#include "setup/builder/ramachandran.h"

static const double energy_scale = 6; /* kJ/mol; a few kT, since the repulsion that it competes with is stiff */
static const double largest_twist = 13 * KM_DEGREE; /* doubled by the slack */

/* Omega, phi and psi are the torsions of each four in a row. The last is O, which lies opposite the next N. */
typedef struct backbone {
    int atoms[6];
    km_dihedral omega, torsions[2];
    double energy, slopes[2];
} backbone;

static km_dihedral dihedral_of(const km_vec3 at[], const int atoms[4])
{
    return km_measure_dihedral(km_sub(at[atoms[1]], at[atoms[0]]), km_sub(at[atoms[2]], at[atoms[1]]),
                               km_sub(at[atoms[3]], at[atoms[2]]));
}

/* False if it lacks its O, as the residue after the loop may. */
static bool measure(const km_structure_draft *draft, int residue, backbone *b)
{
    static const char *const names[] = {"CA", "C", "N", "CA", "C", "O"};
    for (int k = 0; k < 6; k++)
        b->atoms[k] = km_find_atom(&draft->structure, residue - (k < 2), names[k]);
    b->omega = dihedral_of(draft->structure.positions, b->atoms);
    if (b->atoms[5] < 0)
        return false;
    for (int k = 0; k < 2; k++)
        b->torsions[k] = dihedral_of(draft->structure.positions, b->atoms + 1 + k);
    const double angles[] = {km_dihedral_angle(b->torsions[0]), km_dihedral_angle(b->torsions[1]) + KM_PI};
    const km_residue_shape *next = residue + 1 < draft->sequence->length ? km_shape_at(draft, residue + 1) : NULL;
    b->energy = km_ramachandran_energy(km_ramachandran_of(km_shape_at(draft, residue), next), angles, b->slopes);
    return true;
}

double km_backbone_restrain(const km_structure_draft *draft, km_vec3 forces[])
{
    double energy = 0;
    for (int r = 1; km_is_protein_insertion(draft) && r < draft->sequence->length; r++) {
        backbone b;
        if (!measure(draft, r, &b))
            continue;
        energy += energy_scale * b.energy;
        for (int k = 0; k < 2; k++) {
            km_vec3 gradient[4];
            km_dihedral_gradient(&b.torsions[k], energy_scale * b.slopes[k], gradient);
            for (int corner = 0; corner < 4; corner++) {
                const int place = km_place_in_piece(draft, b.atoms[1 + k + corner]);
                if (place >= 0)
                    forces[place] = km_sub(forces[place], gradient[corner]);
            }
        }
    }
    return energy;
}

km_status km_backbone_check(const km_structure_draft *draft, double slack, km_error *err)
{
    for (int r = 1; km_is_protein_insertion(draft) && r < draft->sequence->length; r++) {
        backbone b;
        const bool is_built = measure(draft, r, &b) && r + 1 < draft->sequence->length;
        if (b.omega.cosine > -cos((1 + slack) * largest_twist))
            return km_fail(err, KM_ERR_NUMERIC, "the peptide bond before %s was twisted",
                           km_residue_label(&draft->structure, r).text);
        if (is_built && b.energy > KM_RAMACHANDRAN_OUTLIER)
            return km_fail(err, KM_ERR_NUMERIC, "%s was a Ramachandran outlier",
                           km_residue_label(&draft->structure, r).text);
    }
    return KM_OK;
}
