/* Finds a trajectory's atoms in another structure. */
#include "analysis/analysis.h"
#include "analysis/opening.h"
#include "base/math/vec3.h"
#include "formats/structure/files.h"
#include "molecule/complete/complete.h"
#include "molecule/space/whole.h"
#include "setup/residue_mapping.h"

#include <string.h>

enum { MOST_STARTS = 200 };
static const double least_agreement = 0.8; /* mutants and unknown modifications may make up the rest */

typedef struct matcher {
    km_arena arena;
    const km_structure *own;
    km_structure other;
    bool *is_solute;   /* each own residue; waters trade places, so their numbers mean nothing */
    int *trial, *best; /* for each own residue, one of the other's or -1 */
    int n_paired, n_agreeing;
    const char *way;
    int nearest_paired, nearest_agreeing; /* of the best trial, whether or not that is good enough */
} matcher;

static bool agree(const matcher *m, int own, int other)
{
    return strcmp(km_residue_type(&m->own->residues[own]), km_residue_type(&m->other.residues[other])) == 0;
}

static void judge_trial(matcher *m, const char *way)
{
    int n_paired = 0, n_agreeing = 0;
    for (int r = 0; r < m->own->n_residues; r++)
        if (m->trial[r] >= 0) {
            n_paired++;
            n_agreeing += agree(m, r, m->trial[r]);
        }
    if (n_agreeing > m->nearest_agreeing)
        m->nearest_paired = n_paired, m->nearest_agreeing = n_agreeing;
    if (n_agreeing <= m->n_agreeing || n_agreeing < least_agreement * n_paired)
        return;
    memcpy(m->best, m->trial, (size_t)m->own->n_residues * sizeof *m->best);
    m->n_paired = n_paired;
    m->n_agreeing = n_agreeing;
    m->way = way;
}

static bool pair_by_number(matcher *m, bool by_chain)
{
    if (!km_pair_by_number(m->own, &m->other, by_chain, m->is_solute, m->trial))
        return false;
    judge_trial(m, by_chain ? "by chain and number" : "by number");
    return true;
}

static void pair_in_order(matcher *m, int next)
{
    for (int r = 0; r < m->own->n_residues; r++) {
        while (next < m->other.n_residues && !km_is_polymer_residue(&m->other.residues[next]))
            next++;
        m->trial[r] = next < m->other.n_residues && km_is_polymer_residue(&m->own->residues[r]) ? next++ : -1;
    }
    judge_trial(m, "in order");
}

/* Where the other has the whole sequence within a longer one, as it has a renumbered fragment's; or -1 unless that is
 * in one place of the first chain that has it. */
static int find_fragment(const matcher *m)
{
    enum { SHORTEST = 4 };
    int length = 0, found = -1;
    while (length < m->own->n_residues && km_is_polymer_residue(&m->own->residues[length]))
        length++;
    for (int start = 0; length >= SHORTEST && start + length <= m->other.n_residues; start++) {
        if (found >= 0 && km_starts_chain(&m->other, start))
            break;
        int k = 0;
        while (k < length && agree(m, k, start + k))
            k++;
        if (k == length && found >= 0)
            return -1;
        found = k == length ? start : found;
    }
    return found;
}

/* Consecutive residues of polymers under one chain's name. */
typedef struct chain {
    int first, end;
    bool is_paired;
} chain;

static int list_chains(const km_structure *s, chain chains[MOST_STARTS])
{
    int count = 0;
    for (int r = 0; r < s->n_residues; r++) {
        if (!km_is_polymer_residue(&s->residues[r]))
            continue;
        if (count > 0 && chains[count - 1].end == r && strcmp(s->residues[r].chain, s->residues[r - 1].chain) == 0)
            chains[count - 1].end++;
        else if (count < MOST_STARTS)
            chains[count++] = (chain){r, r + 1, false};
    }
    return count;
}

/* Pairs them by number, if at least half of the shorter then agrees. */
static void try_chains(matcher *m, chain *own, chain *other)
{
    int n_paired = 0, n_agreeing = 0;
    for (int r = own->first, next = other->first; r < own->end; r++) {
        const int number = m->own->residues[r].number;
        while (next < other->end && m->other.residues[next].number < number)
            next++;
        if (next < other->end && m->other.residues[next].number == number) {
            m->trial[r] = next++;
            n_paired++;
            n_agreeing += agree(m, r, m->trial[r]);
        }
    }
    const bool covers_one = 2 * n_agreeing >= own->end - own->first || 2 * n_agreeing >= other->end - other->first;
    own->is_paired = other->is_paired = covers_one && n_agreeing >= least_agreement * n_paired;
    for (int r = own->first; r < own->end && !own->is_paired; r++)
        m->trial[r] = -1;
}

/* For a complex whose chains have other names and another order. Those of one name go first, and then the earliest that
 * fits, so that the copies of a complex in a crystal are not mixed. Ligands are paired by number. */
static bool pair_chain_by_chain(matcher *m)
{
    chain own[MOST_STARTS], other[MOST_STARTS];
    const int n_own = list_chains(m->own, own), n_other = list_chains(&m->other, other);
    if (!km_pair_by_number(m->own, &m->other, false, m->is_solute, m->trial))
        return false;
    for (int r = 0; r < m->own->n_residues; r++)
        m->trial[r] = km_is_polymer_residue(&m->own->residues[r]) ? -1 : m->trial[r];
    for (int any_name = 0; any_name < 2; any_name++)
        for (chain *a = own; a < own + n_own; a++)
            for (chain *b = other; b < other + n_other && !a->is_paired; b++)
                if (!b->is_paired &&
                    (any_name || strcmp(m->own->residues[a->first].chain, m->other.residues[b->first].chain) == 0))
                    try_chains(m, a, b);
    judge_trial(m, "by number, in chains of the same sequence");
    return true;
}

/* False if memory runs out. */
static bool pair_residues(matcher *m)
{
    m->is_solute = KM_NEW(&m->arena, bool, m->own->n_residues);
    m->trial = KM_NEW(&m->arena, int, m->own->n_residues);
    m->best = KM_NEW(&m->arena, int, m->own->n_residues);
    if (!m->is_solute || !m->trial || !m->best)
        return false;
    for (int r = 0; r < m->own->n_residues; r++)
        m->is_solute[r] = m->own->residues[r].kind != KM_RESIDUE_WATER;
    if (!pair_by_number(m, true) || !pair_by_number(m, false))
        return false;
    for (int r = 0, starts = 0; r < m->other.n_residues && starts < MOST_STARTS; r++)
        if (km_is_polymer_residue(&m->other.residues[r]) && km_starts_chain(&m->other, r)) {
            pair_in_order(m, r);
            starts++;
        }
    const int fragment = find_fragment(m);
    if (fragment >= 0)
        pair_in_order(m, fragment);
    return pair_chain_by_chain(m);
}

/* Such a file comes from a simulation, and may be wrapped. A crystal's complex must stay as it is given, though its
 * parts may touch their neighbours' images more closely. */
static bool has_runs_box(const km_structure *file, const km_mat3 *box)
{
    const double most_change = 0.1; /* of an edge, as a barostat may make */
    bool is_alike = box && file->has_box;
    for (int k = 0; is_alike && k < 3; k++)
        is_alike = km_distance(file->box.row[k], box->row[k]) < most_change * km_norm(box->row[k]);
    return is_alike;
}

/* Lipids and the like have no names of chains to part them. */
static void identify_beads(km_structure *s)
{
    km_identify_beads(s);
    for (int r = 1, ends = 0; r < s->n_residues; r++) {
        ends += !km_is_polymer_residue(&s->residues[r]) || !km_is_polymer_residue(&s->residues[r - 1]);
        s->residues[r].n_ends_before += ends;
    }
}

static km_status match(matcher *m, const km_trajectory *t, const char *path, const km_notes *notes, km_vec3 positions[],
                       km_mat3 *box, km_error *err)
{
    if (!t->topology)
        return km_fail(err, KM_ERR_INPUT, "%s has no named atoms to find in %s", t->path, path);
    KM_TRY(km_read_structure(path, 1, notes, &m->other, err));
    km_identify_residues(&t->shapes, NULL, &m->other);
    if (t->record.has_own_beads)
        identify_beads(&m->other);
    const bool may_be_wrapped = has_runs_box(&m->other, t->box);
    if (may_be_wrapped && t->is_coarse)
        km_make_chains_whole(&m->other, &m->other.box);
    else if (t->box && m->other.has_box)
        km_make_residues_whole(&m->other, &m->other.box);
    if (!pair_residues(m))
        return km_no_memory(err, "the reference");
    if (!m->way)
        return km_fail(err, KM_ERR_INPUT,
                       "the residues of %s are not those of %s, by number or in order: at best %d of %d are of one "
                       "type, and %.0f%% must be. It starts with %s, and the latter with %s; give a structure of the "
                       "same molecules, or renumber the part that they share and take it with --select",
                       path, t->path, m->nearest_agreeing, m->nearest_paired, 100 * least_agreement,
                       km_residue_label(&m->other, 0).text, km_residue_label(m->own, 0).text);
    km_copy_matching_positions(m->own, &m->other, &t->shapes, m->best, positions);
    KM_TRY(km_map_reference_to_beads(t, &m->other, m->best, notes, positions, err));
    km_note(notes, KM_NOTE_INFO, "%s: paired %d residues %s", path, m->n_paired, m->way);
    if (m->n_agreeing < m->n_paired)
        km_note(notes, KM_NOTE_WARNING,
                "%s: %d of those residues are of another type than in %s, so only their backbones count", path,
                m->n_paired - m->n_agreeing, t->path);
    if (box && may_be_wrapped)
        *box = m->other.box;
    return KM_OK;
}

km_status km_read_reference(const km_trajectory *trajectory, const char *path, const km_notes *notes,
                            km_vec3 positions[], km_mat3 *box, km_error *err)
{
    matcher m = {.own = &trajectory->structure};
    const km_status status = match(&m, trajectory, path, notes, positions, box, err);
    km_arena_free(&m.other.arena);
    km_arena_free(&m.arena);
    return status;
}

km_status km_match_reference(km_analysis *analysis, const char *path, km_error *err)
{
    km_mat3 *box = &analysis->reference_box;
    *box = (km_mat3){0};
    KM_TRY(km_read_reference(analysis->trajectory, path, &analysis->notes, analysis->reference, box, err));
    analysis->reference_has_box = km_norm(box->row[0]) > 0;
    return analysis->reference_has_box ? km_gather_reference(analysis, err) : KM_OK;
}
