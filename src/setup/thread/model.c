#include "setup/thread/model.h"

#include "molecule/assemble/rearrange.h"
#include "molecule/residues/base_pairs.h"

bool km_model_update(km_threaded_model *m)
{
    KM_SCRATCH km_arena scratch = {0};
    km_structure *s = &m->structure;
    int *order = KM_NEW(&scratch, int, s->n_residues), *replacement = km_keep_every_atom(s, &scratch), count = 0;
    if (!order || !replacement)
        return false;
    for (int t = 0; t < m->sequence.length; t++)
        m->placed[t] = -1;
    for (; count < m->n_others; count++)
        order[count] = count;
    for (int r = s->n_residues - 1; r >= m->n_others; r--) { /* a later residue replaces an earlier one */
        const km_residue *residue = &s->residues[r];
        if (m->placed[residue->number] < 0 && !m->released[residue->number]) {
            m->placed[residue->number] = r;
            continue;
        }
        order[count++] = r;
        for (int k = 0; k < residue->n_atoms; k++)
            replacement[residue->first_atom + k] = KM_DROPPED;
    }
    for (int t = 0, next = m->n_others; t < m->sequence.length; t++) {
        m->released[t] = false;
        if (m->placed[t] >= 0) {
            order[count++] = m->placed[t];
            m->placed[t] = next++;
        }
    }
    return km_rearrange(s, (km_rearrangement){.order = order, .replacement = replacement});
}

bool km_share_chain(const km_threaded_model *m, int a, int b)
{
    return a >= 0 && b >= 0 && a < m->sequence.length && b < m->sequence.length &&
           m->sequence.monomers[a].chain == m->sequence.monomers[b].chain;
}

bool km_is_placed(const km_threaded_model *m, int position)
{
    return m->placed[position] >= 0 && !m->released[position];
}

int km_end_of_unplaced(const km_threaded_model *m, int position, int step)
{
    while (km_share_chain(m, position, position + step) && !km_is_placed(m, position + step))
        position += step;
    return position;
}

km_vec3 km_model_atom(const km_threaded_model *m, int position, const char *name)
{
    const int atom = km_is_placed(m, position) ? km_find_atom(&m->structure, m->placed[position], name) : -1;
    return atom < 0 ? (km_vec3){NAN, NAN, NAN} : m->structure.positions[atom];
}

km_vec3 km_model_link(const km_threaded_model *m, int position, int step)
{
    const km_residue_shape *shape = m->sequence.monomers[position].shape;
    const km_vec3 at = km_model_atom(m, position, shape->rows[step > 0 ? shape->tail : shape->head].name);
    return km_is_finite(at) ? at : km_model_atom(m, position, shape->rows[shape->head + 1].name);
}

double km_easy_span(const km_threaded_model *m, int position, int n_between)
{
    return 0.2 + n_between * (m->sequence.monomers[position].polymer == KM_PROTEIN ? 0.28 : 0.5);
}

bool km_model_add_residue(km_threaded_model *m, int position)
{
    const km_monomer *monomer = &m->sequence.monomers[position];
    km_residue residue = km_monomer_residue(monomer);
    residue.number = position;
    return km_structure_add_residue(&m->structure, residue);
}

double km_overlap_with(const km_grid *grid, km_vec3 position, double clearance)
{
    enum { MOST_NEAR = 32 };
    int near[MOST_NEAR];
    double sum = 0;
    for (int k = km_grid_gather(grid, position, clearance, near, MOST_NEAR) - 1; k >= 0; k--) {
        const double overlap = clearance - km_distance(position, grid->positions[near[k]]);
        sum += overlap * overlap;
    }
    return sum;
}

bool km_lie_paired(const km_threaded_model *m, int a, int b)
{
    return fabs(km_distance(km_model_atom(m, a, "C1'"), km_model_atom(m, b, "C1'")) - 1.05) < 0.2;
}

bool *km_find_formed_pairs(const km_threaded_model *m, km_arena *arena)
{
    km_base_pairs found;
    bool *is_formed = KM_NEW(arena, bool, m->sequence.length);
    int *position = KM_NEW(arena, int, m->structure.n_residues); /* from 1 */
    if (!is_formed || !position || !km_find_base_pairs(&m->structure, NULL, NULL, arena, &found))
        return NULL;
    for (int t = 0; t < m->sequence.length; t++)
        if (m->placed[t] >= 0)
            position[m->placed[t]] = t + 1;
    for (int k = 0; k < found.count; k++) {
        const int *r = found.list[k].residues, a = position[r[0]] - 1, b = position[r[1]] - 1;
        if (a >= 0 && b >= 0 && m->sequence.monomers[a].partner == b &&
            (found.list[k].is_canonical || !km_is_canonical(found.bases[r[0]].letter, found.bases[r[1]].letter)))
            is_formed[a] = is_formed[b] = true;
    }
    return is_formed;
}
