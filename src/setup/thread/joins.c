/* Insertions, deletions and the template's own gaps. Each is built as a missing loop, with as many of its flanks as it
 * needs to close. */
#include "molecule/complete/complete.h"
#include "setup/gaps/gaps.h"
#include "setup/thread/model.h"

enum { ROUNDS = 6, LAST_OF_LONG_GAP = 10 };

/* The placed position after the gap that follows a placed one; or -1. */
static int across_gap(const km_threaded_model *m, int t)
{
    const int next = km_end_of_unplaced(m, t, 1) + 1;
    int atoms[2];
    if (!km_is_placed(m, t) || !km_share_chain(m, t, next))
        return -1;
    return next > t + 1 || km_link_atoms(&m->structure, m->placed[t], m->placed[next], atoms) >= km_longest_link ? next
                                                                                                                 : -1;
}

/* How much is lost by building a residue anew. */
static int worth_of(const km_threaded_model *m, int t)
{
    if (m->sequence.monomers[t].partner >= 0)
        return m->aligned[t] < 0 ? 12 : 4;
    for (const km_template_chain *chain = m->chains; chain < m->chains + m->n_chains; chain++)
        if (m->aligned[t] >= chain->first && m->aligned[t] < chain->first + chain->count)
            return chain->sites[m->aligned[t] - chain->first] == KM_IN_SECONDARY ? 3 : 1;
    return 1;
}

static bool can_close(const km_threaded_model *m, int before, int after)
{
    const double distance = km_distance(km_model_link(m, before, 1), km_model_link(m, after, -1));
    return after > before + 1 && distance >= km_longest_link && distance < km_easy_span(m, before, after - before - 1);
}

/* Gives up flanks, the cheaper side first, until the ends are within reach, and at least so many. */
static void widen(km_threaded_model *m, int before, int after, int fewest)
{
    int ends[] = {before, after}, lost[] = {0, 0};
    for (int n = 0; n < fewest || !can_close(m, ends[0], ends[1]); n++) {
        const int side = lost[1] + worth_of(m, ends[1]) < lost[0] + worth_of(m, ends[0]), step = side ? 1 : -1;
        const int end = ends[side];
        lost[side] += worth_of(m, end);
        m->released[end] = true;
        ends[side] = km_end_of_unplaced(m, end, step) + step;
        if (!km_share_chain(m, end, ends[side]))
            return;
    }
}

static km_status prepare_gaps(km_threaded_model *m, int fewest, km_error *err)
{
    for (int t = 0; t < m->sequence.length; t++) {
        const int next = across_gap(m, t);
        if (next < 0)
            continue;
        widen(m, t, next, fewest);
        t = km_end_of_unplaced(m, t, 1);
    }
    if (!km_model_update(m))
        return km_no_memory(err, "the threaded model");
    for (int t = 0; t < m->sequence.length; t++) {
        const int next = across_gap(m, t);
        if (next - t - 1 > KM_LONGEST_BUILT_GAP)
            KM_TRY(km_grow_tail(m, t, 1, next - t - 1 - LAST_OF_LONG_GAP, next, err));
    }
    return KM_OK;
}

static km_status build_gaps(km_threaded_model *m, km_error *err)
{
    km_records records = {.missing = KM_NEW(&m->arena, km_missing_residue, m->sequence.length)};
    if (!records.missing)
        return km_no_memory(err, "the threaded model");
    for (int t = 0; t < m->sequence.length; t++) {
        const int next = across_gap(m, t);
        if (next < 0)
            continue;
        m->structure.residues[m->placed[next]].first_missing = t + 1;
        m->structure.residues[m->placed[next]].n_missing = next - t - 1;
        for (int k = t + 1; k < next; k++) {
            records.missing[k] = (km_missing_residue){.number = k, .gap_follows = t};
            km_copy_name(records.missing[k].name, m->sequence.monomers[k].shape->name);
        }
    }
    km_structure made = {0};
    const km_status status =
        km_build_gaps_from(m->n_others, m->shapes, &records, &m->structure, m->random.seed, NULL, &made, err);
    km_arena_free(&m->structure.arena);
    m->structure = made;
    KM_TRY(status);
    for (int r = m->n_others; r < made.n_residues; r++)
        made.residues[r].first_missing = made.residues[r].n_missing = 0;
    return km_model_update(m) ? KM_OK : km_no_memory(err, "the threaded model");
}

static int find_gap(const km_threaded_model *m)
{
    for (int t = 0; t < m->sequence.length; t++)
        if (across_gap(m, t) >= 0)
            return t;
    return -1;
}

km_status km_join_pieces(km_threaded_model *m, km_error *err)
{
    for (int round = 0; round < ROUNDS && find_gap(m) >= 0; round++) {
        KM_TRY(prepare_gaps(m, round > 0 ? 2 : 0, err));
        KM_TRY(build_gaps(m, err));
    }
    const int open = find_gap(m);
    if (open >= 0)
        return km_fail(
            err, KM_ERR_NUMERIC,
            "thread: no loop was found from residue %d to %d of chain %d of the sequence; move the gap in the "
            "`alignment` to the template's surface, or try another `seed`",
            m->sequence.monomers[open].number, m->sequence.monomers[across_gap(m, open)].number,
            m->sequence.monomers[open].chain + 1);
    for (int t = 0; t < m->sequence.length; t++)
        for (int step = -1; step <= 1 && km_is_placed(m, t); step += 2)
            if (km_end_of_unplaced(m, t, step) != t)
                KM_TRY(km_grow_tail(m, t, step, (km_end_of_unplaced(m, t, step) - t) * step, -1, err));
    return KM_OK;
}
