#include "forces/born_cutoff/model.h"

#include "base/error.h"
#include "base/math/vec3.h"

#include <math.h>

static bool list_bonded_clusters(km_born_cutoff_model *m, const km_exclusions *exclusions, km_arena *arena)
{
    int *first = m->first_bonded = KM_NEW(arena, int, m->n_clusters + 1);
    if (!first)
        return false;
    for (int c = 0; c < m->n_clusters; c++) {
        first[c + 1] = first[c];
        for (int row = 0; row < m->count[c]; row++) {
            const int atom = m->atom_of[c * m->lanes + row];
            for (int k = exclusions->first[atom]; k < exclusions->first[atom + 1]; k++) {
                const int slot = m->slot_of[exclusions->partners[k]];
                int entry = first[c];
                while (entry < first[c + 1] && m->bonded[entry].cluster != slot / m->lanes)
                    entry++;
                if (entry == first[c + 1] && !KM_RESERVE(arena, m->bonded, ++first[c + 1]))
                    return false;
                m->bonded[entry].cluster = slot / m->lanes;
                m->bonded[entry].rows[slot % m->lanes] |= 1 << row;
            }
        }
    }
    return true;
}

static bool list_excluded(km_born_cutoff_model *m, const km_exclusions *exclusions, km_arena *arena)
{
    const km_structure *s = &m->molecules->structure;
    for (int i = 0; i < s->n_atoms; i++)
        for (int k = exclusions->first[i]; k < exclusions->first[i + 1]; k++) {
            const int j = exclusions->partners[k];
            if (j < i || (m->group[m->slot_of[i]] == m->group[m->slot_of[j]] &&
                          km_distance(s->positions[i], s->positions[j]) < m->far.channels.cutoff / 2))
                continue;
            if (!KM_RESERVE(arena, m->excluded, m->n_excluded + 1))
                return false;
            m->excluded[m->n_excluded][0] = i, m->excluded[m->n_excluded++][1] = j;
        }
    return true;
}

/* The mixing rule's C6 is no product of two atoms' numbers. These sources give each atom the right sum of it over all
 * the atoms. */
static void find_dispersion(km_born_cutoff_model *m)
{
    static const double binomial[] = {1, 6, 15, 20, 15, 6, 1};
    const int n_slots = m->n_clusters * m->lanes;
    double moments[7] = {0}, total = 0;
    for (int slot = 0; slot < n_slots; slot++) {
        double term = m->root_epsilon[slot];
        for (int k = 0; k <= 6; k++, term *= m->half_sigma[slot])
            moments[k] += term;
    }
    for (int slot = 0; slot < n_slots; slot++) {
        double sum = 0;
        for (int k = 0; k <= 6; k++)
            sum = sum * m->half_sigma[slot] + binomial[k] * moments[k];
        m->dispersion[slot] = (float)(sum * m->root_epsilon[slot] / 12);
        total += m->dispersion[slot];
    }
    for (int slot = 0; total > 0 && slot < n_slots; slot++)
        m->dispersion[slot] = (float)(m->dispersion[slot] / sqrt(total));
}

static bool describe_atoms(km_born_cutoff_model *m, const km_rigid_sets *rigid, km_arena *arena)
{
    const int n_atoms = m->molecules->structure.n_atoms, n_slots = m->n_clusters * m->lanes;
    float **arrays[] = {&m->charge, &m->half_sigma, &m->root_epsilon, &m->dispersion, &m->volume};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        *arrays[k] = KM_NEW(arena, float, n_slots);
    m->group = KM_NEW(arena, int32_t, n_slots), m->type = KM_NEW(arena, int32_t, n_slots);
    m->loose_atoms = KM_NEW(arena, int, n_atoms), m->moving_atoms = KM_NEW(arena, int, n_atoms);
    if (arena->failed)
        return false;
    for (int i = 0; i < n_atoms; i++) {
        const int slot = m->slot_of[i];
        const km_pair_atom atom = km_pair_atom_of(&m->molecules->parameters.atoms[i]);
        m->charge[slot] = atom.charge, m->half_sigma[slot] = atom.half_sigma, m->root_epsilon[slot] = atom.root_epsilon;
        m->type[slot] = m->molecules->parameters.atoms[i].type;
        m->group[slot] = rigid->n_sets > 0 && rigid->owner[i] >= 0 ? rigid->owner[i] : rigid->n_sets + i;
        m->volume[slot] = km_far_volume(&m->far, m->born, slot);
        if (slot < m->n_loose * m->lanes)
            m->loose_atoms[m->n_loose_atoms++] = i;
        if (slot < m->n_moving * m->lanes)
            m->moving_atoms[m->n_moving_atoms++] = i;
    }
    find_dispersion(m);
    return true;
}

km_status km_born_cutoff_model_create(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    km_born_cutoff_model *m = KM_NEW(arena, km_born_cutoff_model, 1);
    if (!m)
        return km_no_memory(err, "the solvent");
    const double cutoff = input->def->cutoff, tightness = fmax(1, km_born_tightness(input->def->tolerance));
    *m = (km_born_cutoff_model){.instruction_set = input->instruction_set,
                                .molecules = input->molecules,
                                .lanes = km_instruction_set_lanes(input->instruction_set),
                                .active_reach = (float)(0.45 * tightness + 0.25),
                                .least_gap = (float)(0.45 * tightness)};
    *out = m;
    km_arena scratch = {0};
    const int n_atoms = input->molecules->structure.n_atoms;
    int *body = KM_NEW(&scratch, int, n_atoms);
    const bool ok = body && km_find_bodies(input->rigid, n_atoms, body) &&
                    km_cluster_along_bonds(m, input->rigid, body, arena) &&
                    list_bonded_clusters(m, input->exclusions, arena);
    km_arena_free(&scratch);
    if (!ok)
        return km_no_memory(err, "the solvent");
    const km_born_layout layout = {.n_slots = m->n_clusters * m->lanes,
                                   .lanes = m->lanes,
                                   .atom_of = m->atom_of,
                                   .step = fmax(KM_EXACT_BORN_STEP, 0.01 * fmin(input->def->tolerance, 1e-3))};
    KM_TRY(km_born_model_create(input, layout, arena, &m->born, err));
    if (km_born_reach(m->born) > cutoff)
        return km_fail(
            err, KM_ERR_INPUT,
            "the atoms' Born radii are so large that the cutoff must be %.2f nm or more, not %.2f; give that "
            "`cutoff`, or the method all-pairs",
            km_born_reach(m->born) + 0.005, cutoff);
    km_far_field_create(m->born, cutoff, input->def->tolerance, &m->far);
    if (!describe_atoms(m, input->rigid, arena) || !list_excluded(m, input->exclusions, arena))
        return km_no_memory(err, "the solvent");
    return KM_OK;
}
