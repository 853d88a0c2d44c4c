/* A beam search. Chains grow from the start a residue at a time, in random conformers, and those survive that overlap
 * least and are best placed to reach the end. Side chains are fitted afterwards. Scores are in units of kT. */
#include "setup/gaps/growth.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "molecule/elements.h"
#include "molecule/residues/rows.h"
#include "setup/gaps/conformers.h"

#include <stdlib.h>

enum { WIDTH = 32, CHILDREN = 2, DRAWS = 16, ENDINGS = 32, ROTAMERS = 40, MAX_NEAR = 1024 };
static const double overlap_cost = 800, stretch_cost = 250, misfit_cost = 500; /* per nm^2 */
static const double coil_cost = 2.5;
static const double contact_gain = 0.02, contact_range = 0.15; /* for each pair within so many nm of touching */
static const double noise = 4;                                 /* so that tries differ */
static const double widest_misfit = 0.6;                       /* nm RMS, which minimization can still close */

/* A chain, by its last residue. */
typedef struct chain {
    int parent, ending;
    double score, rank; /* the rank adds what reaching the end is likely to cost */
    bool is_south;
    km_vec3 link[3]; /* the first three rows of the residue after it */
    km_vec3 rows[KM_MAX_SHAPE_ROWS];
} chain;

/* A way into the end anchor. */
typedef struct ending {
    double score;
    km_vec3 rows[KM_MAX_SHAPE_ROWS];
} ending;

typedef struct obstacle {
    km_vec3 position;
    double radius;
    bool is_adjacent; /* of the residue before or after, which only a side chain or base has to avoid */
} obstacle;

typedef struct grower {
    km_structure_draft *draft;
    km_random *random;
    int last;              /* the end anchor */
    chain (*beams)[WIDTH]; /* for each residue before that */
    ending endings[ENDINGS];
    int n_obstacles;
    obstacle obstacles[MAX_NEAR];
} grower;

/* A residue's shape, cut down to the rows that are scored. */
typedef struct unit {
    int residue;
    km_conformer_source conformers;
    km_residue_shape shape;
    km_rows side_chain;
    double radii[KM_MAX_SHAPE_ROWS]; /* 0 for a row that is not scored */
} unit;

static km_conformer_source conformers_at(const grower *g, int residue)
{
    const km_residue_shape *next = residue < g->last ? km_shape_at(g->draft, residue + 1) : NULL;
    return km_conformers_of(km_shape_at(g->draft, residue), next);
}

static bool is_protein(const grower *g) { return km_is_protein_insertion(g->draft); }

static void start_unit(const grower *g, int residue, km_rows rows, unit *u)
{
    const km_residue_shape *shape = km_shape_at(g->draft, residue);
    *u = (unit){.residue = residue, .conformers = conformers_at(g, residue), .shape = *shape};
    u->side_chain = km_rows_turning_with(shape, km_find_turn(shape, is_protein(g) ? "chi1" : "chi"));
    u->shape.n_rows = shape->next + 1;
    for (int row = 0; row < shape->n_rows; row++) {
        const int atom = km_atom_at(g->draft, residue, row);
        if (atom < 0 || !(rows & ~shape->hydrogens & km_row_bit(row)))
            continue;
        u->radii[row] = g->draft->radius[atom];
        u->shape.n_rows = row < u->shape.n_rows ? u->shape.n_rows : row + 1;
    }
}

/* Scoring */

static void add_obstacle(grower *g, int residue, int atom, km_vec3 position)
{
    const km_atom *a = &g->draft->structure.atoms[atom];
    if (g->n_obstacles < MAX_NEAR && a->residue != residue && a->element != KM_HYDROGEN)
        g->obstacles[g->n_obstacles++] =
            (obstacle){position, g->draft->radius[atom], a->residue <= g->last && abs(a->residue - residue) == 1};
}

static void gather_obstacles(grower *g, int residue, km_vec3 centre, double radius)
{
    int near[MAX_NEAR];
    const int n_near = km_grid_gather(&g->draft->placed, centre, radius, near, MAX_NEAR);
    g->n_obstacles = 0;
    for (int k = 0; k < n_near; k++)
        add_obstacle(g, residue, near[k], g->draft->structure.positions[near[k]]);
}

/* Adds the chain's own earlier residues, as far as they have been grown. */
static void gather_chain(grower *g, int residue, int parent, km_vec3 centre, double radius)
{
    const km_structure_draft *draft = g->draft;
    for (int r = residue - 1; r > 0; parent = g->beams[r--][parent].parent) {
        const km_residue *earlier = &draft->structure.residues[r];
        for (int i = earlier->first_atom; i < earlier->first_atom + earlier->n_atoms; i++) {
            const km_vec3 at = g->beams[r][parent].rows[draft->row[i]], offset = km_sub(at, centre);
            if (km_dot(offset, offset) < radius * radius) /* a row that is not grown is at infinity */
                add_obstacle(g, residue, i, at);
        }
    }
}

static double score_atom(const grower *g, km_vec3 position, double radius, bool is_in_side_chain)
{
    double score = 0;
    for (const obstacle *o = g->obstacles; o < g->obstacles + g->n_obstacles; o++) {
        const km_vec3 offset = km_sub(position, o->position);
        const double square = km_dot(offset, offset), touch = radius + o->radius;
        if (square > (touch + contact_range) * (touch + contact_range) || (o->is_adjacent && !is_in_side_chain))
            continue;
        const double overlap = square < touch * touch ? touch - sqrt(square) : 0;
        score += overlap_cost * overlap * overlap - contact_gain;
    }
    return score;
}

static double score_unit(const grower *g, const unit *u, const km_vec3 rows[])
{
    double score = 0;
    for (int row = 0; row < u->shape.n_rows; row++)
        if (u->radii[row] > 0)
            score += score_atom(g, rows[row], u->radii[row], u->side_chain & km_row_bit(row));
    return score;
}

static double squared_misfit(const chain *c, const ending *e)
{
    double sum = 0;
    for (int k = 0; k < 3; k++)
        sum += km_dot(km_sub(c->link[k], e->rows[k]), km_sub(c->link[k], e->rows[k]));
    return sum;
}

/* What it costs a chain to span a distance in so many steps: that of a Gaussian coil, and more near full stretch. */
static double cost_of_span(const grower *g, double distance, int n_steps)
{
    const double step = is_protein(g) ? 0.38 : 0.6, stretch = n_steps ? step * (0.3 + 0.7 * n_steps) : 0;
    const double excess = n_steps > 1 ? fmax(0, distance - stretch) : distance - stretch;
    const double coil = n_steps > 1 ? distance * distance / (step * step * n_steps) : 0;
    return coil_cost * coil + stretch_cost * excess * excess;
}

/* A peptide bond is trans, so it already fixes the next CA. */
static double cost_of_reaching(const grower *g, int residue, chain *c)
{
    const int n_left = g->last - 1 - residue;
    const km_vec3 tip = is_protein(g) ? km_add(c->link[2], km_sub(c->link[1], c->link[0])) : c->link[2];
    double least = INFINITY;
    for (int k = 0; k < ENDINGS; k++) {
        const ending *e = &g->endings[k];
        const double cost =
            n_left == 0 ? misfit_cost * squared_misfit(c, e)
                        : cost_of_span(g, km_distance(tip, e->rows[is_protein(g) ? 0 : 2]), n_left - is_protein(g));
        if (cost + e->score < least) {
            least = cost + e->score;
            c->ending = k;
        }
    }
    return least;
}

/* The anchors */

static bool is_placed(const grower *g, int residue, const char *name)
{
    const int atom = km_find_atom(&g->draft->structure, residue, name);
    return atom >= 0 && g->draft->placed.cell[atom];
}

static km_vec3 position_of(const grower *g, int residue, const char *name)
{
    return g->draft->structure.positions[km_find_atom(&g->draft->structure, residue, name)];
}

static double torsion_of(const grower *g, int residue, const char *const names[4])
{
    km_vec3 at[4];
    for (int k = 0; k < 4; k++)
        at[k] = position_of(g, residue, names[k]);
    return km_torsion_of(at);
}

/* Lays an anchor's shape on it: by its first two atoms, and the midpoint of the last two, since the oxygens of a
 * phosphate may have each other's names. */
static void lay_on_anchor(const grower *g, int residue, const char *const names[4], const double torsions[],
                          km_vec3 rows[])
{
    const km_residue_shape *shape = km_shape_at(g->draft, residue);
    km_vec3 actual[4], own[4];
    for (int k = 0; k < 3; k++)
        rows[k] = shape->rows[k].ideal;
    km_shape_positions(shape, torsions, rows);
    for (int k = 0; k < 4; k++) {
        actual[k] = position_of(g, residue, names[k]);
        own[k] = rows[km_find_row(shape, names[k])];
    }
    const km_pose X_GA = km_frame_through(actual[0], actual[1], km_scale(0.5, km_add(actual[2], actual[3])));
    const km_pose X_SA = km_frame_through(own[0], own[1], km_scale(0.5, km_add(own[2], own[3])));
    const km_pose X_GS = km_pose_multiply(X_GA, km_pose_inverse(X_SA));
    for (int row = 0; row < shape->n_rows; row++)
        rows[row] = km_pose_apply(X_GS, rows[row]);
}

static void take_link(const km_residue_shape *shape, chain *c)
{
    c->link[0] = c->rows[shape->rows[shape->next].ref[1]];
    c->link[1] = c->rows[shape->tail];
    c->link[2] = c->rows[shape->next];
}

static bool starts_south(const grower *g)
{
    static const char *const delta[] = {"C5'", "C4'", "C3'", "O3'"};
    return is_placed(g, 0, "C5'") && fabs(torsion_of(g, 0, delta)) > 110 * KM_DEGREE;
}

static void draw_starts(grower *g)
{
    static const char *const sugar[] = {"O3'", "C3'", "C4'", "C4'"};
    static const char *const carbonyl[] = {"C", "CA", "O", "O"}, *const backbone[] = {"C", "CA", "N", "N"};
    const km_conformer_source source = conformers_at(g, 0);
    const char *const *grip = !is_protein(g) ? sugar : is_placed(g, 0, "O") ? carbonyl : backbone;
    for (chain *c = g->beams[0]; c < g->beams[0] + WIDTH; c++) {
        double torsions[KM_MAX_SHAPE_ROWS];
        km_draw_backbone(&source, g->random, &c->is_south, torsions);
        c->is_south = starts_south(g);
        if (!is_protein(g))
            torsions[source.shape->next] = km_draw_epsilon(&source, g->random, c->is_south);
        lay_on_anchor(g, 0, grip, torsions, c->rows);
        take_link(source.shape, c);
    }
}

static const char *const *end_grip(const grower *g)
{
    static const char *const ring[] = {"N", "CA", "CD", "CD"}, *const backbone[] = {"N", "CA", "C", "C"};
    static const char *const phosphate[] = {"P", "O5'", "OP1", "OP2"}, *const phosphorus[] = {"P", "O5'", "C5'", "C5'"};
    static const char *const hydroxyl[] = {"O5'", "C5'", "C4'", "C4'"};
    if (is_protein(g))
        return km_find_turn(km_shape_at(g->draft, g->last), "phi") < 0 && is_placed(g, g->last, "CD") ? ring : backbone;
    return is_placed(g, g->last, "OP1") ? phosphate : is_placed(g, g->last, "P") ? phosphorus : hydroxyl;
}

/* How rare the end anchor's phi would be, with the psi that it has. */
static double rarity_of_phi(const grower *g, const km_conformer_source *source, const double torsions[])
{
    static const char *const to_oxygen[] = {"N", "CA", "C", "O"};
    if (!is_placed(g, g->last, "O"))
        return 0;
    double angles[] = {torsions[source->shape->tail], torsion_of(g, g->last, to_oxygen) + KM_PI}, slopes[2];
    return fmin(km_ramachandran_energy(source->plot, angles, slopes), KM_RAMACHANDRAN_OUTLIER);
}

static void draw_endings(grower *g)
{
    const km_conformer_source source = conformers_at(g, g->last);
    const double radius = 0.15; /* nm, of the two atoms before the anchor */
    for (ending *e = g->endings; e < g->endings + ENDINGS; e++) {
        double torsions[KM_MAX_SHAPE_ROWS];
        bool is_south = (e - g->endings) % 3 == 0;
        km_draw_backbone(&source, g->random, &is_south, torsions);
        lay_on_anchor(g, g->last, end_grip(g), torsions, e->rows);
        gather_obstacles(g, g->last - 1, e->rows[1], 4 * radius);
        e->score = score_atom(g, e->rows[0], radius, false) + score_atom(g, e->rows[1], radius, false) +
                   (is_protein(g) ? rarity_of_phi(g, &source, torsions) : 0);
    }
}

/* The search */

/* The best of some conformers on a parent. */
static void draw_child(const grower *g, const unit *u, int parent, chain *best)
{
    const chain *from = &g->beams[u->residue - 1][parent];
    const double most_gain = is_protein(g) ? 1 : 4; /* from contacts */
    chain c = {.parent = parent};
    for (int row = 0; row < KM_MAX_SHAPE_ROWS; row++)
        c.rows[row] = row < 3 ? from->link[row] : (km_vec3){INFINITY, 0, 0};
    best->rank = INFINITY;
    for (int draw = 0; draw < DRAWS; draw++) {
        double torsions[KM_MAX_SHAPE_ROWS];
        c.is_south = from->is_south;
        km_draw_backbone(&u->conformers, g->random, &c.is_south, torsions);
        km_shape_positions(&u->shape, torsions, c.rows);
        take_link(&u->shape, &c);
        const double ahead = cost_of_reaching(g, u->residue, &c);
        if (from->score + ahead - most_gain > best->rank)
            continue;
        c.score = from->score + score_unit(g, u, c.rows);
        c.rank = c.score + ahead;
        if (c.rank < best->rank)
            *best = c;
    }
}

static chain *find_extreme(chain beam[WIDTH], double sign)
{
    chain *found = beam;
    for (chain *c = beam; c < beam + WIDTH; c++)
        found = sign * c->rank > sign * found->rank ? c : found;
    return found;
}

static void grow_residue(grower *g, int residue)
{
    const km_residue_shape *shape = km_shape_at(g->draft, residue);
    const double reach = is_protein(g) ? 0.8 : 1.35; /* from its head to what it may touch */
    chain *beam = g->beams[residue], child = {0};
    unit u;
    start_unit(g, residue, ~km_rows_turning_with(shape, km_find_turn(shape, "chi1")), &u);
    for (int k = 0; k < WIDTH; k++)
        beam[k].rank = INFINITY;
    for (int parent = 0; parent < WIDTH; parent++) {
        const km_vec3 head = g->beams[residue - 1][parent].link[2];
        gather_obstacles(g, residue, head, reach);
        gather_chain(g, residue, parent, head, reach);
        for (int k = 0; k < CHILDREN; k++) {
            draw_child(g, &u, parent, &child);
            child.rank += noise * log(-log(km_random_uniform(g->random))); /* Gumbel's */
            chain *worst = find_extreme(beam, 1);
            if (child.rank < worst->rank)
                *worst = child;
        }
    }
}

/* The result */

static void put_rows(grower *g, int residue, km_rows chosen, const km_vec3 rows[])
{
    km_structure_draft *draft = g->draft;
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (!draft->placed.cell[i] && (chosen & km_row_bit(draft->row[i])))
            draft->structure.positions[i] = rows[draft->row[i]];
}

/* The torsions that give a chain's last residue the rows that it has, and the shape's for the others. */
static void measure_torsions(const km_residue_shape *shape, const km_vec3 rows[], double torsions[])
{
    for (int row = 3; row < shape->n_rows; row++) {
        const int *ref = shape->rows[row].ref;
        const km_vec3 at[] = {rows[ref[2]], rows[ref[1]], rows[ref[0]], rows[row]};
        torsions[row] = km_is_finite(rows[row]) ? km_torsion_of(at) : shape->rows[row].torsion;
    }
}

/* A side chain beyond its gamma atoms can fold back on its own N and C. */
static double score_own_backbone(const unit *u, const km_vec3 rows[])
{
    const km_rows beyond = km_rows_turning_with(&u->shape, km_find_turn(&u->shape, "chi2"));
    const double touch = 0.33; /* nm */
    double score = 0;
    for (int row = 0; row < u->shape.n_rows; row++)
        for (int end = 0; end < 2 && (beyond & km_row_bit(row)); end++) {
            const double overlap = fmax(0, touch - km_distance(rows[row], rows[end ? u->shape.tail : u->shape.head]));
            score += overlap_cost * overlap * overlap;
        }
    return score;
}

static void choose_rotamer(grower *g, int residue, km_vec3 rows[], double torsions[])
{
    const km_structure_draft *draft = g->draft;
    const double reach = 1.1; /* from CA to what a side chain may touch */
    const km_residue_shape *shape = km_shape_at(draft, residue);
    const km_vec3 centre = rows[shape->head + 1];
    unit u;
    start_unit(g, residue, km_rows_turning_with(shape, km_find_turn(shape, "chi1")), &u);
    gather_obstacles(g, residue, centre, reach);
    for (const int *atom = draft->piece.atoms; atom < draft->piece.atoms + draft->piece.n_atoms; atom++)
        if (km_distance(draft->structure.positions[*atom], centre) < reach)
            add_obstacle(g, residue, *atom, draft->structure.positions[*atom]);
    km_random best = *g->random;
    double least = INFINITY;
    for (int draw = 0; draw < ROTAMERS; draw++) {
        const km_random before = *g->random;
        double score = km_draw_rotamer(&u.conformers, g->random, torsions);
        km_shape_positions(&u.shape, torsions, rows);
        score += score_unit(g, &u, rows) + score_own_backbone(&u, rows);
        if (score < least) {
            least = score;
            best = before;
        }
    }
    km_draw_rotamer(&u.conformers, &best, torsions);
}

/* Gives a residue its side chain and hydrogens. */
static void finish_residue(grower *g, int residue, km_vec3 rows[])
{
    const km_residue_shape *shape = km_shape_at(g->draft, residue);
    double torsions[KM_MAX_SHAPE_ROWS];
    measure_torsions(shape, rows, torsions);
    if (km_find_turn(shape, "chi1") >= 0)
        choose_rotamer(g, residue, rows, torsions);
    km_shape_positions(shape, torsions, rows);
    put_rows(g, residue, ~(km_rows)0, rows);
}

/* All of the backbone is in place before the first side chain. */
static void put_chain(grower *g, int residue, chain *c)
{
    put_rows(g, residue, ~(km_rows)0, c->rows);
    if (residue == 0)
        return;
    put_chain(g, residue - 1, &g->beams[residue - 1][c->parent]);
    finish_residue(g, residue, c->rows);
}

/* In a protein, the carbonyl before the end anchor goes with that. */
static void open_gap(grower *g, chain *c)
{
    const ending *e = &g->endings[c->ending];
    const km_residue_shape *shape = km_shape_at(g->draft, g->last - 1);
    put_rows(g, g->last, ~(km_rows)0, e->rows);
    km_gap *gap = g->draft->piece.gaps;
    *gap = (km_gap){.residue = g->last, .socket = e->rows[!is_protein(g)]};
    g->draft->piece.n_gaps = 1;
    if (!is_protein(g)) {
        gap->to_phosphorus[0] = km_distance(c->link[2], position_of(g, g->last - 1, "C4'"));
        gap->to_phosphorus[1] = km_distance(c->link[2], position_of(g, g->last - 1, "C2'"));
        return;
    }
    const km_pose motion = km_pose_multiply(km_frame_through(e->rows[1], e->rows[0], e->rows[2]),
                                            km_pose_inverse(km_frame_through(c->link[1], c->link[0], c->link[2])));
    for (int row = 0; row < shape->n_rows; row++)
        c->rows[row] = km_pose_apply(motion, c->rows[row]);
    put_rows(g, g->last - 1, km_row_bit(shape->tail) | km_row_bit(km_find_row(shape, "O")), c->rows);
}

static km_status grow(grower *g, km_error *err)
{
    draw_starts(g);
    draw_endings(g);
    for (int r = 1; r < g->last; r++)
        grow_residue(g, r);
    chain *best = find_extreme(g->beams[g->last - 1], -1);
    const double misfit = sqrt(squared_misfit(best, &g->endings[best->ending]) / 3);
    if (!(misfit < widest_misfit))
        return km_fail(err, KM_ERR_NUMERIC, "the chain fell %.2f nm short at %s", misfit,
                       km_residue_label(&g->draft->structure, g->last).text);
    put_chain(g, g->last - 1, best);
    open_gap(g, best);
    return KM_OK;
}

km_status km_grow_loop(km_structure_draft *draft, km_random *random, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    grower *g = KM_NEW(&arena, grower, 1);
    void *beams = KM_NEW(&arena, chain, WIDTH * draft->sequence->length);
    if (!g || !beams)
        return km_no_memory(err, "the missing residues");
    g->draft = draft;
    g->random = random;
    g->last = draft->sequence->length - 1;
    g->beams = beams;
    return grow(g, err);
}
