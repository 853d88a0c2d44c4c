/* In the flat ideal pair, each of a base's three atoms is a weighted mean of its partner's three. A spring draws it to
 * that mean. The first atom is in the middle of the pairing edge. */
#include "setup/builder/pairs.h"

/* In kJ/mol and nm, for each of the three. */
static const double stiffness[3] = {10000, 1000, 1000}, most_force[3] = {500, 100, 100},
                    widest_miss[3] = {0.04, 0.2, 0.2};

typedef struct spring {
    int atom, partners[3];
    double weights[3];
    km_vec3 miss;
} spring;

enum { SPRINGS = 6 };

static void find_springs(const km_structure_draft *draft, int first, spring out[SPRINGS])
{
    const int residues[] = {first, draft->sequence->monomers[first].partner};
    const km_vec3 *at = draft->structure.positions;
    for (int side = 0; side < 2; side++) {
        const char own = km_shape_at(draft, residues[side])->letter,
                   other = km_shape_at(draft, residues[1 - side])->letter;
        const km_pose X_AB = km_ideal_pair((km_family){"cWW"}, other, own);
        const km_base_form *form = km_base_form_of(own), *partner = km_base_form_of(other);
        const km_vec3 *corner = partner->position;
        const double area = km_cross(km_sub(corner[1], corner[0]), km_sub(corner[2], corner[0])).z;
        for (int k = 0; k < 3; k++) {
            spring *s = &out[3 * side + k];
            const km_vec3 point = km_pose_apply(X_AB, form->position[k]);
            s->atom = km_find_atom(&draft->structure, residues[side], form->atom[k]);
            s->miss = at[s->atom];
            for (int m = 0; m < 3; m++) {
                s->partners[m] = km_find_atom(&draft->structure, residues[1 - side], partner->atom[m]);
                s->weights[m] =
                    km_cross(km_sub(corner[(m + 1) % 3], point), km_sub(corner[(m + 2) % 3], point)).z / area;
                s->miss = km_add_scaled(s->miss, -s->weights[m], at[s->partners[m]]);
            }
        }
    }
}

static void push(const km_structure_draft *draft, int atom, double scale, km_vec3 force, km_vec3 forces[])
{
    forces[km_place_in_piece(draft, atom)] = km_add_scaled(forces[km_place_in_piece(draft, atom)], scale, force);
}

double km_pairs_restrain(const km_structure_draft *draft, km_vec3 forces[])
{
    double energy = 0;
    for (int p = 0; p < draft->piece.n_pairs; p++) {
        spring springs[SPRINGS];
        find_springs(draft, draft->piece.pairs[p], springs);
        for (int k = 0; k < SPRINGS; k++) {
            const spring *s = &springs[k];
            const double limit = most_force[k % 3], knee = limit / stiffness[k % 3];
            const double root = sqrt(km_dot(s->miss, s->miss) + knee * knee);
            energy += limit * (root - knee);
            push(draft, s->atom, -limit / root, s->miss, forces);
            for (int m = 0; m < 3; m++)
                push(draft, s->partners[m], s->weights[m] * limit / root, s->miss, forces);
        }
    }
    return energy;
}

double km_pairs_miss(const km_structure_draft *draft)
{
    double sum = 0;
    for (int p = 0; p < draft->piece.n_pairs; p++) {
        spring springs[SPRINGS];
        find_springs(draft, draft->piece.pairs[p], springs);
        sum += (km_norm(springs[0].miss) + km_norm(springs[3].miss)) / 2;
    }
    return sum;
}

km_status km_pairs_check(const km_structure_draft *draft, km_error *err)
{
    for (int p = 0; p < draft->piece.n_pairs; p++) {
        spring springs[SPRINGS];
        find_springs(draft, draft->piece.pairs[p], springs);
        for (int k = 0; k < SPRINGS; k++)
            if (!(km_norm(springs[k].miss) < widest_miss[k % 3]))
                return km_fail(err, KM_ERR_NUMERIC, "the pair of %s came apart",
                               km_residue_label(&draft->structure, draft->piece.pairs[p]).text);
    }
    return KM_OK;
}
