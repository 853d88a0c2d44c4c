/* Residues beyond the template's ends. A chain grows from its anchor a residue at a time, in either direction, and each
 * takes the first of some random conformers that has room. At a dead end it retreats. A strand first tries to go on as
 * a helix. */
#include "base/math/frames.h"
#include "molecule/residues/rows.h"
#include "setup/gaps/conformers.h"
#include "setup/thread/model.h"

#include <string.h>

enum { DRAWS = 48, TRIES = 3, RETREATS = 6 /* for each residue */, FARTHEST_RETREAT = 5, MOST_GIVEN_UP = 6 };

typedef struct conformer {
    km_vec3 rows[KM_MAX_SHAPE_ROWS];
    bool is_south;
    double overlap; /* of the chain up to it */
} conformer;

typedef struct tail {
    km_threaded_model *m;
    int anchor, step, count, goal;
    conformer *chain; /* the anchor, and then the new residues outwards */
    km_vec3 *points;  /* the model's atoms, and then a shape's worth for each of the chain */
    km_grid grid;     /* of all but the last residue that was placed */
} tail;

static const km_residue_shape *shape_at(const tail *t, int k)
{
    return t->m->sequence.monomers[t->anchor + k * t->step].shape;
}

/* Completion gives an amino acid its side chain. */
static km_rows grown_rows(const km_residue_shape *shape)
{
    km_rows rows = (shape->with_presence[KM_ALWAYS] | shape->with_presence[KM_IF_PHOSPHORYLATED]) & ~shape->hydrogens;
    for (int row = 0; shape->kind == KM_RESIDUE_PROTEIN && row < shape->n_rows; row++)
        if (shape->rows[row].name[1] && strcmp(shape->rows[row].name, "CA") != 0 &&
            strcmp(shape->rows[row].name, "CB") != 0)
            rows &= ~km_row_bit(row);
    return rows;
}

/* The atoms of the anchor that turn with its new neighbour: a carbonyl oxygen, or a phosphate. */
static km_rows turning_rows(const tail *t)
{
    const km_residue_shape *shape = shape_at(t, 0);
    return t->step > 0 ? km_row_bit(km_find_row(shape, "O")) : shape->with_presence[KM_IF_PHOSPHORYLATED];
}

static km_pose frame_of(const km_vec3 rows[], const int three[3])
{
    return km_frame_through(rows[three[0]], rows[three[1]], rows[three[2]]);
}

/* The frame of the three atoms that a residue shares with the one after it or, with a step of -1, before it. */
static km_pose link_frame(const km_residue_shape *shape, const km_vec3 rows[], int step)
{
    return step > 0 ? frame_of(rows, (int[]){shape->tail, shape->next, shape->rows[shape->next].ref[1]})
                    : frame_of(rows, (int[]){1, 2, 0});
}

static void draw(tail *t, int k, bool is_helical, conformer *c)
{
    const int position = t->anchor + k * t->step;
    const km_residue_shape *shape = shape_at(t, k);
    const km_conformer_source source = km_conformers_of(
        shape, km_share_chain(t->m, position, position + 1) ? t->m->sequence.monomers[position + 1].shape : NULL);
    double torsions[KM_MAX_SHAPE_ROWS];
    c->is_south = k > 0 && t->step > 0 && t->chain[k - 1].is_south && !is_helical;
    if (!is_helical)
        km_draw_backbone(&source, &t->m->random, &c->is_south, torsions);
    for (int row = 0; row < 3; row++)
        c->rows[row] = shape->rows[row].ideal;
    km_shape_positions(shape, is_helical ? NULL : torsions, c->rows);
}

static void move_frame(const km_residue_shape *shape, km_pose from, km_pose to, conformer *c)
{
    const km_pose motion = km_pose_multiply(to, km_pose_inverse(from));
    for (int row = 0; row < shape->n_rows; row++)
        c->rows[row] = km_pose_apply(motion, c->rows[row]);
}

static void draw_anchor(tail *t, bool is_helical, conformer *c)
{
    static const char *const grips[2][2][3] = {{{"N", "CA", "C"}, {"C", "CA", "N"}},
                                               {{"O5'", "C5'", "C4'"}, {"O3'", "C3'", "C4'"}}};
    const km_residue_shape *shape = shape_at(t, 0);
    const char *const *grip = grips[shape->kind == KM_RESIDUE_NUCLEIC][t->step > 0];
    km_vec3 actual[3];
    int rows[3];
    for (int k = 0; k < 3; k++) {
        actual[k] = km_model_atom(t->m, t->anchor, grip[k]);
        rows[k] = km_find_row(shape, grip[k]);
    }
    draw(t, 0, is_helical, c);
    move_frame(shape, frame_of(c->rows, rows), frame_of(actual, (int[]){0, 1, 2}), c);
    for (int row = 0; shape->kind == KM_RESIDUE_NUCLEIC && row < shape->n_rows; row++) { /* its base, as an obstacle */
        const km_vec3 at = km_model_atom(t->m, t->anchor, shape->rows[row].name);
        if (km_is_finite(at) && !(turning_rows(t) & km_row_bit(row)))
            c->rows[row] = at;
    }
}

/* Of a new residue. Only its base can strike the residue that it is bonded to. */
static double score(const tail *t, int k, const conformer *c, const conformer *last)
{
    const km_residue_shape *shape = shape_at(t, k), *before = shape_at(t, k - 1);
    const km_rows rows = grown_rows(shape), base = km_rows_turning_with(shape, km_find_turn(shape, "chi"));
    const km_rows last_rows = grown_rows(before);
    const double clearance = 0.3, for_side_chain = 0.4;
    double sum = 0;
    for (int row = 0; row < shape->n_rows; row++) {
        if (!(rows & km_row_bit(row)))
            continue;
        sum +=
            km_overlap_with(&t->grid, c->rows[row], strcmp(shape->rows[row].name, "CB") ? clearance : for_side_chain);
        for (int other = 0; (base & km_row_bit(row)) && other < before->n_rows; other++) {
            const double overlap = clearance - km_distance(c->rows[row], last->rows[other]);
            sum += overlap > 0 && (last_rows & km_row_bit(other)) ? overlap * overlap : 0;
        }
    }
    if (t->goal < 0)
        return sum;
    const int n_left = (t->goal - t->anchor) * t->step - k - 1;
    const double excess = km_distance(c->rows[shape->tail], km_model_link(t->m, t->goal, -t->step)) -
                          0.6 * km_easy_span(t->m, t->anchor, n_left);
    return sum + (excess > 0 ? 0.1 * excess * excess : 0);
}

/* Returns whether it has room. */
static bool grow_residue(tail *t, int k, bool tries_helix)
{
    const double negligible = 1e-3; /* nm^2 */
    const km_residue_shape *shape = shape_at(t, k);
    conformer last = t->chain[k - 1], c;
    double least = INFINITY;
    for (int n = 0; n < DRAWS && least > negligible; n++) {
        const bool is_helical = n == 0 && tries_helix && shape->kind == KM_RESIDUE_NUCLEIC;
        if (k == 1)
            draw_anchor(t, is_helical, &last);
        draw(t, k, is_helical, &c);
        move_frame(shape, link_frame(shape, c.rows, -t->step), link_frame(shape_at(t, k - 1), last.rows, t->step), &c);
        const double found = score(t, k, &c, &last);
        if (found < least) {
            least = found;
            t->chain[k - 1] = last;
            t->chain[k] = c;
        }
    }
    t->chain[k].overlap = (k > 1 ? last.overlap : 0) + (least > negligible ? least : 0);
    return least <= negligible;
}

static void set_obstacle(tail *t, int k, bool is_present)
{
    const km_structure *s = &t->m->structure;
    const km_residue *anchor = &s->residues[t->m->placed[t->anchor]];
    for (int i = anchor->first_atom; k == 0 && i < anchor->first_atom + anchor->n_atoms; i++)
        (is_present ? km_grid_add : km_grid_remove)(&t->grid, i);
    const km_rows rows = k > 0 ? grown_rows(shape_at(t, k)) : 0;
    for (int row = 0; row < KM_MAX_SHAPE_ROWS; row++) {
        const int point = s->n_atoms + k * KM_MAX_SHAPE_ROWS + row;
        km_grid_remove(&t->grid, point);
        if (is_present && (rows & km_row_bit(row))) {
            t->points[point] = t->chain[k].rows[row];
            km_grid_add(&t->grid, point);
        }
    }
}

static double grow(tail *t)
{
    for (int k = 0; k <= t->count; k++)
        set_obstacle(t, k, false);
    bool has_retreated = false;
    for (int k = 1, retreats = RETREATS * t->count; k <= t->count;) {
        has_retreated = !grow_residue(t, k, !has_retreated) && retreats-- > 0;
        if (!has_retreated)
            set_obstacle(t, k++ - 1, true);
        for (int back = (int)(FARTHEST_RETREAT * km_random_uniform(&t->m->random)); has_retreated && back >= 0 && k > 1;
             back--)
            set_obstacle(t, --k - 1, false);
    }
    return t->chain[t->count].overlap;
}

/* The anchor is added anew, with the atoms that it had and those that have turned. */
static bool write_tail(const tail *t, const conformer chain[])
{
    km_threaded_model *m = t->m;
    for (int k = 0; k <= t->count && km_model_add_residue(m, t->anchor + k * t->step); k++) {
        const km_residue_shape *shape = shape_at(t, k);
        const km_rows rows = k > 0 ? grown_rows(shape) : turning_rows(t) & grown_rows(shape);
        for (int row = 0; row < shape->n_rows; row++) {
            const km_vec3 at = rows & km_row_bit(row) ? chain[k].rows[row]
                               : k == 0               ? km_model_atom(m, t->anchor, shape->rows[row].name)
                                                      : (km_vec3){NAN, NAN, NAN};
            if (km_is_finite(at))
                km_structure_add_atom(&m->structure, shape->rows[row].name, shape->rows[row].element, at);
        }
    }
    return !m->structure.arena.failed && km_model_update(m);
}

/* Moves the anchor inwards, so that the chain takes in the residue that it was. */
static bool give_up_anchor(tail *t)
{
    const int inner = t->anchor - t->step;
    if (!km_share_chain(t->m, t->anchor, inner) || !km_is_placed(t->m, inner) ||
        t->m->sequence.monomers[t->anchor].partner >= 0)
        return false;
    set_obstacle(t, 0, false);
    t->anchor = inner;
    t->count++;
    return true;
}

km_status km_grow_tail(km_threaded_model *m, int anchor, int step, int count, int goal, km_error *err)
{
    const double worth = 0.02; /* of a residue of the template, as an overlap in nm^2 */
    KM_SCRATCH km_arena scratch = {0};
    const km_structure *s = &m->structure;
    const int longest = count + MOST_GIVEN_UP + 1, n_points = s->n_atoms + longest * KM_MAX_SHAPE_ROWS;
    tail t = {m,  anchor, step, count, goal, KM_NEW(&scratch, conformer, longest), KM_NEW(&scratch, km_vec3, n_points),
              {0}};
    conformer *kept = KM_NEW(&scratch, conformer, longest);
    if (!t.chain || !t.points || !kept || !km_grid_start(&t.grid, &scratch, t.points, n_points))
        return km_no_memory(err, "the ends of a threaded chain");
    for (int i = 0; i < s->n_atoms; i++) {
        t.points[i] = s->positions[i];
        km_grid_add(&t.grid, i);
    }
    tail best = t;
    double least = INFINITY;
    for (int try = 0; try < TRIES * (MOST_GIVEN_UP + 1); try++) {
        const int given_up = try / TRIES;
        if (least <= worth * given_up || (t.count < count + given_up && !give_up_anchor(&t)))
            break;
        const double found = grow(&t) + worth * given_up;
        if (found < least) {
            least = found;
            best = t;
            memcpy(kept, t.chain, (size_t)longest * sizeof *kept);
        }
    }
    return write_tail(&best, kept) ? KM_OK : km_no_memory(err, "the ends of a threaded chain");
}
