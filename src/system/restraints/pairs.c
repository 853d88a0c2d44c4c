/* Two bases held in a given pose to each other: as a pair, or as neighbours in a helix. Each carries a copy of a
 * triangle that lies between them, and the miss is the RMS distance between the two copies' corners. */
#include "molecule/residues/stems.h"
#include "system/restraints/base_frame.h"

enum { CORNERS = 3 };

typedef struct base_pose {
    km_base bases[2];
    km_vec3 corners[2][CORNERS]; /* in their frames */
    km_vec3 edges;               /* of the box, to add to the second */
} base_pose;

typedef struct base_poses {
    int count;
    base_pose *items;
    km_well well; /* its stiffness is a parameter */
} base_poses;

static km_status apply_poses(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const base_poses *all = data;
    const km_well shape = {km_force_parameter(context, 0), all->well.max_force};
    for (const base_pose *t = all->items; t < all->items + all->count; t++) {
        km_base_frame a = km_base_frame_of(context, &t->bases[0]),
                      b = km_base_frame_in_image(context, &t->bases[1], t->edges);
        double squared_miss = 0;
        for (int k = 0; k < CORNERS; k++) {
            const km_vec3 on_a = km_pose_apply(a.X_GH, t->corners[0][k]),
                          on_b = km_pose_apply(b.X_GH, t->corners[1][k]);
            const km_vec3 way = km_sub(on_b, on_a);
            squared_miss += km_dot(way, way) / CORNERS;
            km_add_force_on_base(&a, on_a, way);
            km_add_force_on_base(&b, on_b, km_neg(way));
        }
        const km_well_value well = km_well_at(shape, squared_miss);
        km_force_add_energy(context, 0, well.energy);
        km_spread_base_wrench(context, &a, well.stiffness / CORNERS);
        km_spread_base_wrench(context, &b, well.stiffness / CORNERS);
    }
    return KM_OK;
}

/* Running out of memory shows in the system's arena. */
static void add_pose(km_system *system, base_poses *to, km_base a, km_base b, km_pose X_AB)
{
    static const km_vec3 triangle[CORNERS] = {{0.4, 0, 0}, {-0.2, 0.3464, 0}, {-0.2, -0.3464, 0}}; /* nm */
    if (!KM_RESERVE(&system->arena, to->items, to->count + 1))
        return;
    base_pose *t = &to->items[to->count++];
    *t = (base_pose){.bases = {a, b}};
    const km_vec3 middle = km_scale(
        0.5, km_add(km_base_form_of(a.letter)->centre, km_pose_apply(X_AB, km_base_form_of(b.letter)->centre)));
    for (int k = 0; k < CORNERS; k++) {
        const km_vec3 p_A = km_add(middle, triangle[k]);
        t->corners[0][k] = km_point_in_base_frame(&a, p_A);
        t->corners[1][k] = km_point_in_base_frame(&b, km_pose_apply_inverse(X_AB, p_A));
    }
}

static km_status add_force(km_system *system, const base_poses *all, const char *kind, const char *const term[1],
                           km_error *err)
{
    if (system->arena.failed)
        return km_no_memory(err, "a restraint");
    for (base_pose *t = all->items; t < all->items + all->count; t++)
        KM_TRY(km_choose_base_image(system, t->bases, &t->edges, err));
    const km_force_def force = {.terms = term, .n_terms = 1, .apply = apply_poses};
    KM_TRY(km_add_element(system, force, all, sizeof *all, err));
    return km_add_parameters(system, kind, 1, (km_parameter[]){km_stiffness_parameter(all->well.stiffness)}, err);
}

km_status km_system_add_base_pair(km_system *system, const char *a, const char *b, const char *family, km_well well,
                                  km_error *err)
{
    static const char *const terms[] = {"pair-restraint"};
    km_family parsed;
    km_base bases[2];
    KM_TRY(km_check_restraint(system, well, err));
    if (!family || !km_parse_family(family, &parsed))
        return km_fail(
            err, KM_ERR_INPUT,
            "'%.40s' is no family of base pairs; write c or t, then the edges of a and b as W, H or S, as in tWH",
            family ? family : "");
    KM_TRY(km_select_two_bases(system, a, b, bases, err));
    base_poses one = {.well = well};
    add_pose(system, &one, bases[0], bases[1], km_ideal_pair(parsed, bases[0].letter, bases[1].letter));
    return add_force(system, &one, "base-pair", terms, err);
}

/* Helices */

/* A stem's first nucleotide pairs with its last, its second with the one before that, and so on. */
static km_status pair_by_stems(km_nucleotides *all, km_arena *scratch, km_error *err)
{
    const km_structure *s = all->structure;
    int *place = KM_NEW(scratch, int, s->n_residues), *first_plus_last = KM_NEW(scratch, int, s->n_residues);
    int *size = KM_NEW(scratch, int, s->n_residues);
    int64_t *sum = KM_NEW(scratch, int64_t, s->n_residues);
    all->partner = KM_NEW(scratch, int, all->count);
    if (scratch->failed)
        return km_no_memory(err, "the helices");
    for (int r = 0; r < s->n_residues; r++) {
        place[r] = KM_UNPAIRED;
        if (s->residues[r].stem >= 0) {
            sum[s->residues[r].stem] += r;
            size[s->residues[r].stem]++;
        }
    }
    for (int stem = 0; stem < s->n_residues && size[stem] > 0; stem++)
        first_plus_last[stem] = (int)(2 * sum[stem] / size[stem]);
    for (int k = 0; k < all->count; k++)
        place[all->residues[k]] = k;
    for (int k = 0; k < all->count; k++) {
        const int stem = s->residues[all->residues[k]].stem;
        all->partner[k] = stem < 0 ? KM_UNPAIRED : place[first_plus_last[stem] - all->residues[k]];
    }
    return KM_OK;
}

static bool is_dna(const km_nucleotides *all, int k)
{
    return km_find_atom(all->structure, all->residues[k], "O2'") < 0;
}

static bool leads_to_next(const km_nucleotides *all, int k)
{
    const int tail = km_find_atom(all->structure, all->residues[k], "O3'");
    const int head = km_find_atom(all->structure, all->residues[k + 1], "P");
    return tail >= 0 && head >= 0 && km_are_bonded(all->structure, tail, head);
}

static km_pose in_helix(const km_nucleotides *all, int k, int level, int side)
{
    const char letters[] = {all->bases[k].letter, all->bases[all->partner[k]].letter};
    return km_base_in_helix(is_dna(all, k) && is_dna(all, all->partner[k]), level, letters, side);
}

static km_pose relative(km_pose X_GA, km_pose X_GB) { return km_pose_multiply(km_pose_inverse(X_GA), X_GB); }

/* Holds the pair that nucleotide k opens, and each of its bases to its neighbour in the next pair, if there is one. */
static void hold_pair(km_system *system, base_poses *to, const km_nucleotides *all, int k)
{
    const int other = all->partner[k];
    const km_base a = all->bases[k], b = all->bases[other];
    add_pose(system, to, a, b,
             km_is_canonical(a.letter, b.letter) ? relative(in_helix(all, k, 0, 0), in_helix(all, k, 0, 1))
                                                 : km_ideal_pair((km_family){"cWW"}, a.letter, b.letter));
    if (other < k + 3 || all->partner[k + 1] != other - 1 || !leads_to_next(all, k) || !leads_to_next(all, other - 1))
        return;
    add_pose(system, to, a, all->bases[k + 1], relative(in_helix(all, k, 0, 0), in_helix(all, k + 1, 1, 0)));
    add_pose(system, to, b, all->bases[other - 1], relative(in_helix(all, k, 0, 1), in_helix(all, k + 1, 1, 1)));
}

static km_status hold_helices(km_system *system, km_nucleotides *all, const char *pairs, km_arena *scratch,
                              base_poses *out, km_error *err)
{
    km_dot_bracket brackets = {0};
    KM_TRY(pairs ? km_parse_dot_bracket(pairs, all->count, scratch, &brackets, err) : pair_by_stems(all, scratch, err));
    all->partner = pairs ? brackets.partner : all->partner;
    for (int k = 0; k < all->count; k++)
        if (all->partner[k] > k)
            hold_pair(system, out, all, k);
    if (out->count == 0 && !system->arena.failed)
        return km_fail(err, KM_ERR_INPUT, "none of these nucleotides are paired; give `pairs` in dot-bracket form");
    return KM_OK;
}

km_status km_system_add_helices(km_system *system, const char *select, const char *pairs, km_well well, km_error *err)
{
    static const char *const terms[] = {"helix-restraint"};
    km_nucleotides all;
    KM_TRY(km_check_restraint(system, well, err));
    KM_TRY(km_select_nucleotides(system, select, &all, err));
    km_arena scratch = {0};
    base_poses poses = {.well = well};
    const km_status status = hold_helices(system, &all, pairs, &scratch, &poses, err);
    km_arena_free(&scratch);
    return status == KM_OK ? add_force(system, &poses, "helices", terms, err) : status;
}

/* Single strands */

km_well km_strand_well_default(void) { return (km_well){.stiffness = 100, .max_force = 10}; }

km_status km_system_add_strands(km_system *system, const char *select, km_well well, km_error *err)
{
    static const char *const terms[] = {"strand-restraint"};
    km_nucleotides all;
    KM_TRY(km_check_restraint(system, well, err));
    KM_TRY(km_select_nucleotides(system, select, &all, err));
    base_poses poses = {.well = well};
    for (int k = 0; k + 1 < all.count; k++) {
        const bool b_form = is_dna(&all, k) && is_dna(&all, k + 1);
        if (leads_to_next(&all, k))
            add_pose(system, &poses, all.bases[k], all.bases[k + 1],
                     relative(km_base_in_helix(b_form, 0, "GC", 0), km_base_in_helix(b_form, 1, "GC", 0)));
    }
    if (poses.count == 0 && !system->arena.failed)
        return km_fail(err, KM_ERR_INPUT, "no two selected nucleotides follow each other in a strand");
    return add_force(system, &poses, "strands", terms, err);
}
