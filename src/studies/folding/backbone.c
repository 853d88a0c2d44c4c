#include "studies/folding/backbone.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "base/math/random.h"
#include "studies/folding/library.h"
#include "studies/folding/relative_pose.h"

/* Costs are in units of kT. */
typedef struct sugar_state {
    bool is_south;
    double chi, cost[2]; /* for a pyrimidine and a purine, given the pucker */
} sugar_state;

static const sugar_state states[] = {{false, 198, {0, 0}},    {false, 178, {1.5, 1}}, {false, 220, {1.2, 1.5}},
                                     {false, 255, {5, 3.5}},  {false, 15, {8, 4.5}},  {false, 55, {8, 5}},
                                     {true, 235, {0.3, 0.7}}, {true, 205, {1, 1.5}},  {true, 268, {2, 1.2}},
                                     {true, 55, {5, 2}}};
enum { STATES = sizeof states / sizeof *states, VARIANTS = 96, LETTERS = 4 };

/* Between sugars. A miss of 1 costs kT. */
static const km_pose_metric metric = {9, 6, 7};

/* A conformer with its torsions a little off their means. */
typedef struct variant {
    km_relative_pose pose;
    float cost, torsions[KM_SUITE_TORSIONS];
} variant;

struct km_backbone_fitter {
    const km_residue_shape *shapes[LETTERS];
    km_pose sugars[LETTERS][STATES]; /* in the nucleotide's coarse frame */
    variant variants[KM_SUITE_CONFORMERS][VARIANTS];
};

static int number_of(char letter) { return letter == 'A' ? 0 : letter == 'C' ? 1 : letter == 'G' ? 2 : 3; }
static bool is_purine(char letter) { return letter == 'A' || letter == 'G'; }

static bool is_south(int conformer, int delta) { return km_suite_conformers[conformer].torsions[delta] > 115; }

/* One nucleotide */

typedef struct built {
    const km_residue_shape *shape;
    km_vec3 at[KM_MAX_SHAPE_ROWS];
} built;

static km_vec3 atom_of(const built *b, const char *name) { return b->at[km_find_row(b->shape, name)]; }

static void set_torsion(const km_residue_shape *shape, double torsions[], const char *atom, double degrees)
{
    torsions[km_find_row(shape, atom)] = degrees * KM_DEGREE;
}

/* The first three rows have their positions. `before` and `after` are the suites on either side, or NULL. */
static void build(built *b, bool south, double chi, const double before[], const double after[])
{
    /* The torsions of these rows of the shape are medians over the library's crystal structures. */
    static const char *const ring_rows[] = {"O3'", "O4'", "C2'", "C1'", "O2'"};
    static const double rings[2][5] = {{80.3, -117.1, 122.5, 146.6, -114.9}, {146.2, -119.0, 116.0, 124.3, -120.2}};
    static const char *const suite_rows[] = {[KM_SUITE_ZETA] = "O5'", "C5'", "C4'", "C3'"};
    double torsions[KM_MAX_SHAPE_ROWS];
    for (int row = 0; row < b->shape->n_rows; row++)
        torsions[row] = b->shape->rows[row].torsion;
    for (int k = 0; k < 5; k++)
        set_torsion(b->shape, torsions, ring_rows[k], rings[south][k]);
    set_torsion(b->shape, torsions, is_purine(b->shape->letter) ? "C4" : "C2", chi);
    for (int t = KM_SUITE_ZETA; before && t <= KM_SUITE_GAMMA; t++)
        set_torsion(b->shape, torsions, suite_rows[t], before[t]);
    if (after)
        set_torsion(b->shape, torsions, "+P", after[KM_SUITE_EPSILON]);
    km_shape_positions(b->shape, torsions, b->at);
}

static built start_alone(const km_residue_shape *shape)
{
    return (built){shape, {shape->rows[0].ideal, shape->rows[1].ideal, shape->rows[2].ideal}};
}

static km_pose sugar_frame(const built *b)
{
    km_pose frame = km_frame_through(atom_of(b, "C1'"), atom_of(b, "C4'"), atom_of(b, "O4'"));
    frame.p = km_scale(0.5, km_add(atom_of(b, "C1'"), atom_of(b, "C4'")));
    return frame;
}

static km_pose coarse_frame(const built *b)
{
    km_base base = {.letter = b->shape->letter};
    for (int k = 0; k < 3; k++)
        base.atom[k] = km_find_row(b->shape, km_base_form_of(base.letter)->atom[k]);
    const km_pose X_GB = km_base_pose(&base, b->at);
    return (km_pose){X_GB.R, km_pose_apply(X_GB, KM_COARSE_ORIGIN)};
}

static km_coarse_nucleotide with_frame(km_pose frame, km_vec3 phosphorus)
{
    return (km_coarse_nucleotide){frame.p, km_quat_from_matrix(frame.R), phosphorus};
}

/* Suites */

static km_relative_pose pose_of_suite(const km_residue_shape *shape, int conformer, const double torsions[])
{
    built first = start_alone(shape);
    build(&first, is_south(conformer, KM_SUITE_FIRST_DELTA), 0, NULL, torsions);
    built second = {shape, {atom_of(&first, "C3'"), atom_of(&first, "O3'"), atom_of(&first, "+P")}};
    build(&second, is_south(conformer, KM_SUITE_DELTA), 0, torsions, NULL);
    const km_coarse_nucleotide a = with_frame(sugar_frame(&first), atom_of(&first, "P"));
    const km_coarse_nucleotide b = with_frame(sugar_frame(&second), atom_of(&second, "P"));
    return km_pose_between(&a, &b, metric);
}

/* The cost of a conformer is from its count in the library, among those that start with the same pucker. */
static void vary_conformer(km_backbone_fitter *fitter, int conformer)
{
    const double spread = 0.22; /* of the conformers' widths */
    km_random random = {.draw = (uint64_t)conformer};
    double total = 0;
    for (int c = 0; c < KM_SUITE_CONFORMERS; c++)
        if (is_south(c, KM_SUITE_FIRST_DELTA) == is_south(conformer, KM_SUITE_FIRST_DELTA))
            total += km_library_conformer_counts[c] + 1;
    for (int k = 0; k < VARIANTS; k++) {
        variant *v = &fitter->variants[conformer][k];
        double torsions[KM_SUITE_TORSIONS], cost = -log((km_library_conformer_counts[conformer] + 1) / total);
        for (int t = 0; t < KM_SUITE_TORSIONS; t++) {
            const bool varies = k > 0 && t != KM_SUITE_FIRST_DELTA && t != KM_SUITE_DELTA;
            const double deviation = varies ? fmax(-2, fmin(2, km_random_normal(&random))) : 0;
            torsions[t] = km_suite_conformers[conformer].torsions[t] + deviation * spread * km_suite_widths[t];
            v->torsions[t] = (float)torsions[t];
            cost += deviation * deviation / 4;
        }
        v->pose = pose_of_suite(fitter->shapes[number_of('U')], conformer, torsions);
        v->cost = (float)cost;
    }
}

const km_backbone_fitter *km_make_backbone_fitter(const km_shapes *shapes, km_arena *arena)
{
    static const char *const names[LETTERS] = {"A", "C", "G", "U"};
    km_backbone_fitter *fitter = KM_NEW(arena, km_backbone_fitter, 1);
    for (int l = 0; fitter && l < LETTERS; l++) {
        fitter->shapes[l] = km_find_shape(shapes, names[l]);
        for (int s = 0; s < STATES; s++) {
            built b = start_alone(fitter->shapes[l]);
            build(&b, states[s].is_south, states[s].chi, NULL, NULL);
            fitter->sugars[l][s] = km_pose_multiply(km_pose_inverse(coarse_frame(&b)), sugar_frame(&b));
        }
    }
    for (int c = 0; fitter && c < KM_SUITE_CONFORMERS; c++)
        vary_conformer(fitter, c);
    return fitter;
}

/* The choice, by Viterbi's algorithm */

/* The cheapest way for a strand to reach one state of one nucleotide. */
typedef struct path {
    float cost;
    int previous, conformer;
    const variant *suite;
} path;

static void extend_path(const km_backbone_fitter *fitter, const km_relative_pose *wanted, float so_far, int from,
                        int to, path *best)
{
    for (int c = 0; c < KM_SUITE_CONFORMERS; c++) {
        if (is_south(c, KM_SUITE_FIRST_DELTA) != states[from].is_south ||
            is_south(c, KM_SUITE_DELTA) != states[to].is_south)
            continue;
        for (const variant *v = fitter->variants[c]; v < fitter->variants[c] + VARIANTS; v++) {
            const float room = best->cost - so_far - v->cost;
            const float miss = room > 0 ? km_squared_pose_distance(wanted, &v->pose, metric, room) : INFINITY;
            if (miss < room)
                *best = (path){so_far + v->cost + miss, from, c, v};
        }
    }
}

bool km_choose_backbone(const km_backbone_fitter *fitter, const km_rna *rna, const km_coarse_nucleotide nucleotides[],
                        km_backbone_choice out[])
{
    KM_SCRATCH km_arena scratch = {0};
    path(*paths)[STATES] = km_arena_alloc(&scratch, (size_t)rna->length, sizeof *paths);
    km_coarse_nucleotide sugars[2][STATES];
    if (!paths)
        return false;
    for (int i = 0; i < rna->length; i++)
        for (int s = 0; s < STATES; s++) {
            const km_pose frame =
                km_pose_multiply(km_coarse_frame(&nucleotides[i]), fitter->sugars[number_of(rna->letters[i])][s]);
            sugars[i % 2][s] = with_frame(frame, nucleotides[i].phosphorus);
            paths[i][s] = (path){.cost = rna->follows[i] ? INFINITY : 2.0F * states[s].is_south, .conformer = -1};
            for (int from = 0; rna->follows[i] && from < STATES; from++) {
                const km_relative_pose wanted = km_pose_between(&sugars[(i + 1) % 2][from], &sugars[i % 2][s], metric);
                extend_path(fitter, &wanted, paths[i - 1][from].cost, from, s, &paths[i][s]);
            }
            paths[i][s].cost += (float)states[s].cost[is_purine(rna->letters[i])];
        }
    for (int i = rna->length - 1, s = 0; i >= 0; s = paths[i--][s].previous) {
        for (int other = 0; (i + 1 == rna->length || !rna->follows[i + 1]) && other < STATES; other++)
            s = paths[i][other].cost < paths[i][s].cost ? other : s;
        out[i] = (km_backbone_choice){
            .is_south = states[s].is_south, .chi = states[s].chi, .conformer = paths[i][s].conformer};
        for (int t = 0; paths[i][s].suite && t < KM_SUITE_TORSIONS; t++)
            out[i].torsions[t] = paths[i][s].suite->torsions[t];
    }
    return true;
}

/* Atoms */

void km_place_rna_atoms(const km_backbone_fitter *fitter, const km_rna *rna, const km_coarse_nucleotide nucleotides[],
                        const km_backbone_choice choices[], const km_structure *structure, km_vec3 positions[])
{
    for (int i = 0; i < rna->length; i++) {
        const km_residue *residue = &structure->residues[i];
        built b = start_alone(fitter->shapes[number_of(rna->letters[i])]);
        build(&b, choices[i].is_south, choices[i].chi, choices[i].conformer >= 0 ? choices[i].torsions : NULL, NULL);
        const km_pose motion = km_pose_multiply(km_coarse_frame(&nucleotides[i]), km_pose_inverse(coarse_frame(&b)));
        for (int atom = residue->first_atom; atom < residue->first_atom + residue->n_atoms; atom++)
            positions[atom] = km_pose_apply(motion, atom_of(&b, structure->atoms[atom].name));
    }
}

void km_trace_rna(const km_rna *rna, const km_coarse_nucleotide nucleotides[], const km_structure *structure,
                  km_vec3 positions[])
{
    static const char *const names[] = {"P", "C1'", "C4'", "O3'"};
    const km_vec3 c1 = {-0.25, 0.54, 0}, c4 = {-0.26, 0.76, 0.05}; /* in the standard frame, for anti */
    for (int i = 0; i < rna->length; i++) {
        const km_pose frame = km_coarse_frame(&nucleotides[i]);
        const bool goes_on = i + 1 < rna->length && rna->follows[i + 1];
        km_vec3 at[] = {nucleotides[i].phosphorus,
                        km_pose_apply(frame, km_sub(c1, KM_COARSE_ORIGIN)),
                        km_pose_apply(frame, km_sub(c4, KM_COARSE_ORIGIN)),
                        {0, 0, 0}};
        at[0] = rna->follows[i] ? at[0] : at[2];
        /* Drawn towards the phosphorus, C4' is never so far from it as to look like a gap. */
        at[2] = km_add_scaled(at[2], 0.25, km_sub(at[0], at[2]));
        at[3] = goes_on ? km_scale(0.5, km_add(at[2], nucleotides[i + 1].phosphorus)) : at[2];
        for (int k = 0; k < 4; k++) {
            const int atom = km_find_atom(structure, i, names[k]);
            if (atom >= 0)
                positions[atom] = at[k];
        }
    }
}
