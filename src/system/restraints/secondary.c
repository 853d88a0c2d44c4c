/* A protein's helices and sheets, held as in flexible fitting (Trabuco et al., 2008). The wells have flat bottoms, and
 * are soft enough for the long steps of torsion space. */
#include "base/math/colvars.h"
#include "base/math/constants.h"
#include "molecule/molecules.h"
#include "molecule/residues/dssp.h"
#include "system/elements/element.h"

#include <kinemol/density.h>
#include <kinemol/restraints.h>

static const double torsion_stiffness = 200, torsion_slack = 10 * KM_DEGREE;
static const double bond_stiffness = 2000, bond_slack = 0.02; /* from N to O */

typedef struct hold {
    int count, atoms[KM_MEASURE_TORSION]; /* two for a hydrogen bond */
    double start;
} hold;

typedef struct holds {
    int count;
    hold *all;
} holds;

static double measure(const hold *h, const km_vec3 positions[], km_vec3 gradient[])
{
    km_vec3 legs[KM_MEASURE_TORSION - 1] = {0};
    for (int k = 1; k < h->count; k++)
        legs[k - 1] = km_sub(positions[h->atoms[k]], positions[h->atoms[k - 1]]);
    return km_internal_coordinate(h->count, legs, gradient);
}

static km_status apply_holds(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const holds *list = data;
    km_vec3 *forces = context->load->atom;
    double energy = 0;
    for (const hold *h = list->all; h < list->all + list->count; h++) {
        km_vec3 gradient[KM_MEASURE_TORSION] = {0};
        const bool is_torsion = h->count == KM_MEASURE_TORSION;
        const double change = remainder(measure(h, context->state->atom_positions, gradient) - h->start,
                                        is_torsion ? 2 * KM_PI : INFINITY);
        const double miss =
            is_torsion ? copysign(fmax(fabs(change) - torsion_slack, 0), change) : fmax(change - bond_slack, 0);
        const double stiffness = is_torsion ? torsion_stiffness : bond_stiffness;
        energy += stiffness * miss * miss / 2;
        for (int k = 0; k < h->count; k++)
            forces[h->atoms[k]] = km_add_scaled(forces[h->atoms[k]], -stiffness * miss, gradient[k]);
    }
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

/* A torsion needs its bonds. */
static void add_hold(const km_structure *s, hold h, holds *list)
{
    for (int k = 0; k < h.count; k++)
        if (h.atoms[k] < 0 || (k > 0 && h.count == KM_MEASURE_TORSION && !km_are_bonded(s, h.atoms[k - 1], h.atoms[k])))
            return;
    km_vec3 gradient[KM_MEASURE_TORSION];
    h.start = measure(&h, s->positions, gradient);
    list->all[list->count++] = h;
}

static void hold_torsions(const km_structure *s, int r, holds *list)
{
    const int N = km_find_atom(s, r, "N"), CA = km_find_atom(s, r, "CA"), C = km_find_atom(s, r, "C");
    if (r > 0)
        add_hold(s, (hold){KM_MEASURE_TORSION, {km_find_atom(s, r - 1, "C"), N, CA, C}, 0}, list);
    if (r + 1 < s->n_residues)
        add_hold(s, (hold){KM_MEASURE_TORSION, {N, CA, C, km_find_atom(s, r + 1, "N")}, 0}, list);
}

km_status km_system_hold_secondary(km_system *system, const char *select, km_error *err)
{
    static const char *const terms[] = {"secondary-restraint"};
    KM_TRY(km_system_check_open(system, err));
    KM_SCRATCH km_arena scratch = {0};
    km_atom_set set;
    KM_TRY(km_select_atom_set(system, select ? select : "all", &scratch, &set, err));
    const km_structure *s = &system->molecules->structure;
    int *acceptors = KM_NEW(&scratch, int, s->n_residues);
    bool *is_held = KM_NEW(&scratch, bool, s->n_residues);
    const int *part = acceptors && is_held ? km_find_secondary_with_bonds(s, &scratch, acceptors) : NULL;
    if (!part)
        return km_no_memory(err, "the secondary structure");
    size_t n_held = 0;
    for (int k = 0; k < set.count; k++) {
        const int r = s->atoms[set.atoms[k]].residue;
        n_held += part[r] >= 0 && !is_held[r];
        is_held[r] = part[r] >= 0;
    }
    if (n_held == 0)
        return KM_OK;
    holds list = {0, KM_NEW(&system->arena, hold, 3 * n_held)};
    if (!list.all)
        return km_no_memory(err, "the secondary structure");
    for (int r = 0; r < s->n_residues; r++) {
        if (!is_held[r])
            continue;
        hold_torsions(s, r, &list);
        if (acceptors[r] >= 0 && part[acceptors[r]] == part[r] && is_held[acceptors[r]])
            add_hold(s, (hold){KM_MEASURE_DISTANCE, {km_find_atom(s, r, "N"), km_find_atom(s, acceptors[r], "O")}, 0},
                     &list);
    }
    const km_force_def force = {.terms = terms, .n_terms = 1, .apply = apply_holds};
    return km_add_element(system, force, &list, sizeof list, err);
}
