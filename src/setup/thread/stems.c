/* Base pairs that the template lacks. The builder makes them as ideal helices. One that continues a stem of the
 * template is laid on that stem's last pairs, and any other is put where it has room. */
#include "molecule/residues/stems.h"
#include "base/math/rotation.h"
#include "base/math/superpose.h"
#include "setup/builder/builder.h"
#include "setup/thread/model.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_LOOP = 3,
    FEWEST_INFERRED = 3, /* pairs in a row, which are no accident */
    LONGEST_TIP = 16,    /* nucleotides of the template that are given up when the stem below them grows */
    ANCHOR_PAIRS = 3,
    PLACEMENTS = 4000
};

static int partner_of(const km_threaded_model *m, int t) { return m->sequence.monomers[t].partner; }

static bool is_held(const km_threaded_model *m, int t)
{
    return partner_of(m, t) >= 0 && km_lie_paired(m, t, partner_of(m, t));
}

static bool is_new(const km_threaded_model *m, int t)
{
    return partner_of(m, t) >= 0 && !(km_is_placed(m, t) && km_is_placed(m, partner_of(m, t)));
}

/* Without given pairs */

static bool can_pair(const km_threaded_model *m, int a, int b)
{
    const km_monomer *first = &m->sequence.monomers[a], *second = &m->sequence.monomers[b];
    const char letters[] = {first->shape->letter, second->shape->letter, '\0'};
    return first->polymer != KM_PROTEIN && second->polymer != KM_PROTEIN && first->partner < 0 && second->partner < 0 &&
           strstr("AUA GCG GUG ATA", letters);
}

static void set_pair(km_threaded_model *m, int a, int b)
{
    m->sequence.monomers[a].partner = b;
    m->sequence.monomers[b].partner = a;
}

/* Pairs what follows a with what precedes b, if that takes in nucleotides that the template lacks. */
static void continue_stem(km_threaded_model *m, int a, int b)
{
    int count = 0, n_new = 0;
    for (int i = a + 1, j = b - 1; km_share_chain(m, a, i) && km_share_chain(m, b, j) && can_pair(m, i, j) &&
                                   (a > b || !km_share_chain(m, a, b) || j - i > SHORTEST_LOOP);
         i++, j--) {
        count++;
        n_new += !km_is_placed(m, i) + !km_is_placed(m, j);
    }
    if (count < FEWEST_INFERRED || n_new < count)
        return;
    for (int k = 1; k <= count; k++)
        set_pair(m, a + k, b - k);
    km_note(
        m->notes, KM_NOTE_INFO,
        "nucleotides %d-%d can pair with %d-%d, and are taken to continue a stem of the template; `pairs` overrules "
        "that",
        m->sequence.monomers[a + 1].number, m->sequence.monomers[a + count].number,
        m->sequence.monomers[b - count].number, m->sequence.monomers[b - 1].number);
}

static bool infer_pairs(km_threaded_model *m)
{
    int *position = KM_NEW(&m->arena, int, m->template->n_residues); /* from 1 */
    if (!position)
        return false;
    for (int t = 0; t < m->sequence.length; t++) {
        if (!km_is_placed(m, t))
            continue;
        const int other = m->template_partner[m->aligned[t]];
        position[m->aligned[t]] = t + 1;
        if (other >= 0 && position[other] > 0 && can_pair(m, t, position[other] - 1))
            set_pair(m, t, position[other] - 1);
    }
    for (int t = 0; t < m->sequence.length; t++)
        if (is_held(m, t))
            continue_stem(m, t, partner_of(m, t));
    return true;
}

/* What gives way */

/* The 5' side of the held pair that a position's own pair follows in a hairpin; or -1. */
static int pair_below(const km_threaded_model *m, int t)
{
    int first = t - 1;
    while (km_share_chain(m, t, first) && !is_held(m, first))
        first--;
    return km_share_chain(m, t, first) && partner_of(m, first) >= partner_of(m, t) &&
                   km_share_chain(m, t, partner_of(m, first))
               ? first
               : -1;
}

/* A hairpin's tip cannot stay if its stem gains pairs. */
static void release_tip(km_threaded_model *m, int t)
{
    const int first = pair_below(m, t);
    if (first < 0)
        return;
    int count = 0;
    for (int k = first + 1; k < partner_of(m, first); k++)
        count += km_is_placed(m, k);
    for (int k = first + 1; count <= LONGEST_TIP && k < partner_of(m, first); k++)
        m->released[k] = true;
}

/* Nor can an overhang that gains a partner, or a first nucleotide, which has no phosphate, that gains a neighbour. */
static void release_overhang(km_threaded_model *m, int t, int step)
{
    int last = t;
    while (km_share_chain(m, t, last + step) && !is_held(m, last + step))
        last += step;
    if (km_share_chain(m, t, last + step))
        return;
    int count = 0;
    for (int k = t; k != last + step; k += step)
        count += km_is_placed(m, k);
    for (int k = t; count <= LONGEST_TIP && k != last + step; k += step)
        m->released[k] = true;
}

/* Whether the pairs beyond a held one stay among themselves, and leave room for their loops. */
static bool is_tip_buildable(const km_threaded_model *m, int first)
{
    for (int k = first + 1, last = partner_of(m, first); k < last; k++) {
        const int other = partner_of(m, k);
        if (other >= 0 && (other < first || other > last || abs(other - k) <= SHORTEST_LOOP))
            return false;
    }
    return true;
}

/* A given pair is new too if both its nucleotides lie on the template, but on two that do not pair there. */
static bool release_for_unformed_pairs(km_threaded_model *m)
{
    KM_SCRATCH km_arena scratch = {0};
    const bool *is_formed = km_find_formed_pairs(m, &scratch);
    for (int t = 0; is_formed && t < m->sequence.length; t++) {
        const int other = partner_of(m, t);
        if (other < t || is_formed[t] || is_new(m, t) || m->template_partner[m->aligned[t]] == m->aligned[other])
            continue;
        const int first = pair_below(m, t);
        if (first >= 0 && is_tip_buildable(m, first))
            release_tip(m, t);
    }
    return is_formed != NULL;
}

static void release_for_new_pairs(km_threaded_model *m)
{
    for (int t = 0; t < m->sequence.length; t++) {
        if (!is_new(m, t))
            continue;
        if (t < partner_of(m, t))
            release_tip(m, t);
        if (km_is_placed(m, t))
            release_overhang(m, t, t < partner_of(m, t) ? -1 : 1);
        if (km_share_chain(m, t, t + 1) && is_held(m, t + 1) && !km_is_finite(km_model_atom(m, t + 1, "P")) &&
            km_share_chain(m, t, t + 2) && is_held(m, t + 2))
            m->released[t + 1] = m->released[partner_of(m, t + 1)] = true;
    }
}

/* Pieces */

/* One or two strands of the sequence, as the builder makes them. */
typedef struct piece {
    int first[2], count[2];
    km_structure built;
} piece;

static int residue_in(const piece *p, int t)
{
    for (int k = 0; k < 2; k++)
        if (t >= p->first[k] && t < p->first[k] + p->count[k])
            return t - p->first[k] + k * p->count[0];
    return -1;
}

static int position_in(const piece *p, int r)
{
    return r < p->count[0] ? p->first[0] + r : p->first[1] + r - p->count[0];
}

static km_status build_piece(km_threaded_model *m, piece *p, km_error *err)
{
    km_sequence part = {.length = p->count[0] + p->count[1], .n_chains = 1 + (p->count[1] > 0)};
    part.monomers = KM_NEW(&m->arena, km_monomer, part.length);
    if (!part.monomers)
        return km_no_memory(err, "a new stem");
    for (int r = 0; r < part.length; r++) {
        km_monomer *own = &part.monomers[r];
        *own = m->sequence.monomers[position_in(p, r)];
        own->chain = r >= p->count[0];
        own->number = 1 + r - own->chain * p->count[0];
        own->partner = residue_in(p, own->partner) < 0 ? KM_UNPAIRED : residue_in(p, own->partner);
    }
    const km_status status = km_build_structure(&part, m->shapes, m->random.seed, &p->built, err);
    if (status != KM_OK)
        km_error_prefix(err, "thread: the new stem at nucleotide %d: ", m->sequence.monomers[p->first[0]].number);
    return status;
}

static void move_piece(piece *p, km_pose motion)
{
    for (int i = 0; i < p->built.n_atoms; i++)
        p->built.positions[i] = km_pose_apply(motion, p->built.positions[i]);
}

static km_status take_piece(km_threaded_model *m, const piece *p, km_error *err)
{
    for (int r = 0; r < p->built.n_residues; r++) {
        const km_residue *residue = &p->built.residues[r];
        if (km_is_placed(m, position_in(p, r)) || !km_model_add_residue(m, position_in(p, r)))
            continue;
        for (int k = 0; k < residue->n_atoms; k++)
            km_structure_copy_atom(&m->structure, &p->built, residue->first_atom + k);
    }
    return !m->structure.arena.failed && km_model_update(m) ? KM_OK : km_no_memory(err, "a new stem");
}

/* Stems that go on */

static km_status lay_on_pairs(const km_threaded_model *m, piece *p, int a, int b, int depth, km_error *err)
{
    static const char *const names[] = {"P", "C5'", "C4'", "O4'", "C1'", "C3'", "O3'"};
    enum { N_NAMES = sizeof names / sizeof *names, MOST = 2 * ANCHOR_PAIRS * N_NAMES };
    km_vec3 moving[MOST], fixed[MOST];
    double weights[MOST];
    int count = 0;
    for (int k = 0; k < 2 * depth * N_NAMES; k++) {
        const int level = k / (2 * N_NAMES), t = k % 2 ? b + level : a - level;
        const char *name = names[k / 2 % N_NAMES];
        const int atom = km_find_atom(&p->built, residue_in(p, t), name);
        fixed[count] = km_model_atom(m, t, name);
        if (atom < 0 || !km_is_finite(fixed[count]))
            continue;
        weights[count] = 1.0 / (1 + level);
        moving[count++] = p->built.positions[atom];
    }
    km_superposition fit;
    KM_TRY(km_superpose(count, moving, fixed, weights, &fit, err));
    move_piece(p, fit.motion);
    return KM_OK;
}

/* Shares the misfit at the link beyond a placed nucleotide among the ten bonds of the next two backbones. */
static void ease_link(const km_threaded_model *m, piece *p, int t, int step)
{
    const double largest = 0.3; /* nm; a wider gap is closed as a loop is */
    const char *link = step > 0 ? "O3'" : "P";
    const int atom = km_find_atom(&p->built, residue_in(p, t), link);
    const km_vec3 misfit = atom < 0 ? (km_vec3){0} : km_sub(km_model_atom(m, t, link), p->built.positions[atom]);
    for (int k = 0; k < 2 && km_norm(misfit) < largest; k++) {
        const int next = t + step * (k + 1);
        if (residue_in(p, next) < 0 || km_is_placed(m, next))
            return;
        const km_residue *r = &p->built.residues[residue_in(p, next)];
        for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
            const char *name = p->built.atoms[i].name;
            const int along = strchr(name, 'P')          ? 0
                              : strcmp(name, "O5'") == 0 ? 1
                              : strcmp(name, "C5'") == 0 ? 2
                              : strcmp(name, "O3'") == 0 ? 4
                                                         : 3;
            const int bonds = 5 * k + 1 + (step > 0 ? along : 4 - along);
            p->built.positions[i] = km_add_scaled(p->built.positions[i], 1 - bonds / 10.0, misfit);
        }
    }
}

/* The unplaced nucleotides after a and before its partner, as far as they pair with each other, with the pairs that
 * they stand on. False if there are none, or if the template goes on beyond both. */
static bool plan_extension(const km_threaded_model *m, int a, piece *p, int *depth)
{
    const int b = partner_of(m, a), end = km_end_of_unplaced(m, a, 1), start = km_end_of_unplaced(m, b, -1);
    const bool is_hairpin = end + 1 == b && km_share_chain(m, a, b);
    int last = a, first = b;
    for (int t = a + 1; t <= end; t++)
        if (partner_of(m, t) >= start && partner_of(m, t) < b) {
            last = t;
            first = partner_of(m, t) < first ? partner_of(m, t) : first;
        }
    if (last == a || (!is_hairpin && km_share_chain(m, a, end + 1) && km_share_chain(m, b, start - 1)))
        return false;
    for (*depth = 1; *depth < ANCHOR_PAIRS && km_share_chain(m, a, a - *depth) && km_share_chain(m, b, b + *depth) &&
                     partner_of(m, a - *depth) == b + *depth && is_held(m, a - *depth);)
        ++*depth;
    const int from = a + 1 - *depth, to = b + *depth;
    *p = is_hairpin ? (piece){.first = {from, 0}, .count = {to - from, 0}}
                    : (piece){.first = {from, first}, .count = {last + 1 - from, to - first}};
    return true;
}

static km_status extend_stem(km_threaded_model *m, int a, piece *p, km_error *err)
{
    const int b = partner_of(m, a);
    int depth;
    if (!plan_extension(m, a, p, &depth))
        return KM_OK;
    KM_TRY(build_piece(m, p, err));
    KM_TRY(lay_on_pairs(m, p, a, b, depth, err));
    ease_link(m, p, a, 1);
    ease_link(m, p, b, -1);
    return take_piece(m, p, err);
}

/* Stems of their own */

typedef struct tether {
    km_vec3 from, to; /* on the piece, and on the model; the second is NaN at a chain's end */
    double span;
} tether;

static tether tether_of(const km_threaded_model *m, const piece *p, int t, int step)
{
    const int end = km_end_of_unplaced(m, t, step),
              atom = km_find_atom(&p->built, residue_in(p, t), step > 0 ? "O3'" : "O5'");
    return (tether){p->built.positions[atom],
                    km_share_chain(m, t, end + step) ? km_model_link(m, end + step, -step) : (km_vec3){NAN, NAN, NAN},
                    km_easy_span(m, t, (end - t) * step + 1)};
}

static double score_placement(const km_grid *grid, const piece *p, const tether tethers[2], km_pose motion,
                              double least)
{
    double score = 0;
    for (const tether *t = tethers; t < tethers + 2; t++) {
        const double excess = km_distance(km_pose_apply(motion, t->from), t->to) - t->span;
        score += excess > 0 ? excess * excess : 0;
    }
    for (int i = 0; i < p->built.n_atoms && score < least; i++)
        score += km_overlap_with(grid, km_pose_apply(motion, p->built.positions[i]), 0.4);
    return score;
}

static km_status place_stem(km_threaded_model *m, int a, piece *p, km_error *err)
{
    const int b = partner_of(m, a);
    *p = (piece){.first = {a, 0}, .count = {b + 1 - a, 0}};
    KM_TRY(build_piece(m, p, err));
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid;
    if (!km_grid_start(&grid, &scratch, m->structure.positions, m->structure.n_atoms))
        return km_no_memory(err, "a new stem");
    for (int i = 0; i < m->structure.n_atoms; i++)
        km_grid_add(&grid, i);
    const tether tethers[] = {tether_of(m, p, a, -1), tether_of(m, p, b, 1)};
    const tether *held =
        &tethers[!km_is_finite(tethers->to) || (km_is_finite(tethers[1].to) && tethers[1].span < tethers->span)];
    km_pose best = {0};
    double least = INFINITY;
    for (int k = 0; k < PLACEMENTS && least > 0; k++) {
        km_pose motion = {.R = km_quat_to_matrix(km_random_rotation(&m->random))};
        const km_vec3 offset = km_scale(0.7 * held->span, km_unit(km_random_vector(&m->random)));
        motion.p = km_sub(km_add(held->to, offset), km_pose_apply(motion, held->from));
        const double score = score_placement(&grid, p, tethers, motion, least);
        if (score < least) {
            least = score;
            best = motion;
        }
    }
    move_piece(p, best);
    return take_piece(m, p, err);
}

static bool starts_own_stem(const km_threaded_model *m, int t)
{
    return !km_is_placed(m, t) && partner_of(m, t) > t && partner_of(m, t) <= km_end_of_unplaced(m, t, 1);
}

km_status km_build_new_stems(km_threaded_model *m, km_error *err)
{
    if (!(m->has_pairs ? release_for_unformed_pairs(m) : infer_pairs(m)))
        return km_no_memory(err, "the base pairs");
    release_for_new_pairs(m);
    km_status status = km_model_update(m) ? KM_OK : km_no_memory(err, "a new stem");
    for (int k = 0; k < 2 * m->sequence.length && status == KM_OK; k++) {
        const int t = k % m->sequence.length;
        piece p = {0};
        if (k == t && is_held(m, t))
            status = extend_stem(m, t, &p, err);
        else if (k > t && starts_own_stem(m, t))
            status = place_stem(m, t, &p, err);
        km_arena_free(&p.built.arena);
    }
    return status;
}
