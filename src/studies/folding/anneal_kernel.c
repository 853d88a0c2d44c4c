#include "studies/folding/anneal.h"

#include "base/cpu/normals.h"
#include "base/cpu/simd_math.h"
#include "base/math/constants.h"

/* A nucleotide has unit mass. */
#define SHARPEST_TIME_STEP 0.017F
#define INERTIA 0.3F
#define PHOSPHATE_MASS 0.4F
#define FRICTION 0.6F
#define FASTEST 6.0F /* nm per unit of time */
#define SKIN 0.35F   /* nm */
#define STACKING_RANGE 0.7F
enum { STEPS_PER_LIST = 6, SPEEDS = 9 };

typedef km_floats3 vector;

typedef struct quaternion {
    km_floats w;
    vector v;
} quaternion;

KM_INLINE vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
KM_INLINE vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
KM_INLINE vector times(km_floats s, vector a) { return (vector){s * a.x, s * a.y, s * a.z}; }
KM_INLINE km_floats dot(vector a, vector b) { return km_fma(a.z, b.z, km_fma(a.y, b.y, a.x * b.x)); }
KM_INLINE km_floats length_of(vector a) { return km_root(km_square3(a) + 1e-8F); }
KM_INLINE km_floats positive_part(km_floats a) { return km_max(a, km_all(0)); }

KM_INLINE vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KM_INLINE quaternion conjugate(quaternion q) { return (quaternion){q.w, times(km_all(-1), q.v)}; }

KM_INLINE quaternion product(quaternion a, quaternion b)
{
    return (quaternion){a.w * b.w - dot(a.v, b.v), plus(plus(times(a.w, b.v), times(b.w, a.v)), cross(a.v, b.v))};
}

typedef struct body {
    vector origin, phosphorus, axes[3], centre;
    quaternion rotation;
    vector force, torque;
    vector velocity, spin, phosphate_velocity;
} body;

typedef struct bead {
    vector at, force;
} bead;

typedef struct bead_pair {
    int a, b;
    float range, height;
} bead_pair;

typedef struct pair_list {
    int count, room;
    bead_pair *pairs;
} pair_list;

typedef struct work {
    km_floats energy;
    const km_coarse_model *model;
    km_anneal_point now;
    float time_step;
    km_arena arena;
    int n;
    body *bodies;
    bead *beads;
    pair_list cores, tails, stacks; /* whatever is near in some lane; the last is of nucleotides */
    float *normals;
} work;

KM_INLINE vector to_ground(const body *b, vector v)
{
    return plus(plus(times(v.x, b->axes[0]), times(v.y, b->axes[1])), times(v.z, b->axes[2]));
}

KM_INLINE vector to_body(const body *b, vector v)
{
    return (vector){dot(b->axes[0], v), dot(b->axes[1], v), dot(b->axes[2], v)};
}

KM_INLINE vector station(const body *b, km_vec3 p)
{
    return plus(b->origin, to_ground(b, (vector){km_all((float)p.x), km_all((float)p.y), km_all((float)p.z)}));
}

KM_INLINE void add_force_at(body *b, vector point, vector force)
{
    b->force = plus(b->force, force);
    b->torque = plus(b->torque, cross(minus(point, b->origin), force));
}

static bead *phosphate_of(const work *w, int i) { return &w->beads[KM_BEADS * i + KM_PHOSPHATE_BEAD]; }

static void place_beads(work *w)
{
    for (int i = 0; i < w->n; i++) {
        body *b = &w->bodies[i];
        const km_floats s = b->rotation.w, x = b->rotation.v.x, y = b->rotation.v.y, z = b->rotation.v.z;
        b->axes[0] = (vector){1 - 2 * (y * y + z * z), 2 * (x * y + s * z), 2 * (x * z - s * y)};
        b->axes[1] = (vector){2 * (x * y - s * z), 1 - 2 * (x * x + z * z), 2 * (y * z + s * x)};
        b->axes[2] = (vector){2 * (x * z + s * y), 2 * (y * z - s * x), 1 - 2 * (x * x + y * y)};
        b->centre = station(b, w->model->forms[i].centre);
        b->force = b->torque = km_zero3();
        for (int k = 0; k < KM_PHOSPHATE_BEAD; k++)
            w->beads[KM_BEADS * i + k] = (bead){station(b, w->model->forms[i].beads[k]), km_zero3()};
        *phosphate_of(w, i) = (bead){b->phosphorus, km_zero3()};
    }
}

/* Lists of neighbours */

/* It writes the pair whether or not it is near, which spares a branch that cannot be predicted. */
KM_INLINE void list_pair(pair_list *list, int a, int b, km_bump bump, km_floats square)
{
    list->pairs[list->count] = (bead_pair){a, b, bump.range, bump.height};
    list->count += km_any(square < (bump.range + SKIN) * (bump.range + SKIN));
}

static bool make_room(work *w, pair_list *list)
{
    if (list->count + KM_BEADS * KM_BEADS <= list->room)
        return true;
    list->room = 2 * list->room + KM_BEADS * KM_BEADS;
    return KM_RESERVE(&w->arena, list->pairs, list->room);
}

/* Between neighbours in a strand, the relation sees to all but the overlap of the bases. */
static void list_beads(work *w, int i, int j)
{
    const km_coarse_model *model = w->model;
    const bool is_bonded = j == i + 1 && model->rna->follows[j];
    const int count = is_bonded ? KM_BASE_BEADS : KM_BEADS;
    if (w->arena.failed || !make_room(w, &w->cores) || !make_room(w, &w->tails) || !make_room(w, &w->stacks))
        return;
    pair_list cores = w->cores;
    for (int k = 0; k < count; k++)
        for (int l = 0; l < count; l++) {
            const int a = KM_BEADS * i + k, b = KM_BEADS * j + l;
            const int first = model->forms[i].kinds[k], second = model->forms[j].kinds[l];
            const km_floats square = km_square3(minus(w->beads[a].at, w->beads[b].at));
            list_pair(&cores, a, b, model->cores[first][second], square);
            if (model->tails[first][second].height != 0 && j > i + 2)
                list_pair(&w->tails, a, b, model->tails[first][second], square);
        }
    w->cores = cores;
    if (!is_bonded && model->may_stack[i] && model->may_stack[j])
        list_pair(&w->stacks, i, j, (km_bump){STACKING_RANGE, model->stacking},
                  km_square3(minus(w->bodies[i].centre, w->bodies[j].centre)));
}

static void list_neighbours(work *w)
{
    const float farthest = 1.7F; /* nm between origins */
    w->cores.count = w->tails.count = w->stacks.count = 0;
    for (int i = 0; (w->now.repulsion > 0 || w->now.attraction > 0) && i < w->n; i++)
        for (int j = i + 1; j < w->n; j++)
            if (km_any(km_square3(minus(w->bodies[i].origin, w->bodies[j].origin)) < farthest * farthest))
                list_beads(w, i, j);
}

/* Forces */

static void add_bumps(work *w, const pair_list *list, float factor)
{
    km_floats energy = km_all(0);
    for (const bead_pair *p = list->pairs; p && p < list->pairs + list->count; p++) {
        bead *a = &w->beads[p->a], *b = &w->beads[p->b];
        const vector line = minus(b->at, a->at);
        const float inverse_square = 1 / (p->range * p->range);
        const km_floats depth = positive_part(1 - km_square3(line) * inverse_square);
        const km_floats scaled = factor * p->height * depth, force_over_r = 4 * inverse_square * scaled;
        energy = km_fma(scaled, depth, energy);
        km_add_scaled3(&b->force, force_over_r, line);
        km_add_scaled3(&a->force, -force_over_r, line);
    }
    w->energy += energy;
}

/* E = -depth (1 - s)^2 while s is below 1. It is 0 for parallel rings that lie 0.34 nm above each other. */
static void add_stack(work *w, body *a, body *b, float depth)
{
    const float rise = 0.34F, per_rise = 0.5F / (0.15F * 0.15F), per_slide = 0.5F / (0.55F * 0.55F), per_tilt = 1.5F;
    const vector line = minus(b->centre, a->centre);
    const km_floats cosine = dot(a->axes[2], b->axes[2]);
    const km_floats heights[] = {dot(a->axes[2], line), dot(b->axes[2], line)};
    km_floats s = per_tilt * (1 - cosine * cosine) + 2 * per_slide * km_square3(line), ds_dh[2];
    for (int side = 0; side < 2; side++) {
        const km_floats h = heights[side], miss = h - km_blend(h > 0, km_all(rise), km_all(-rise));
        s += per_rise * miss * miss - per_slide * h * h;
        ds_dh[side] = 2 * (per_rise * miss - per_slide * h);
    }
    const km_floats rest = positive_part(1 - s), dE_ds = 2 * depth * rest;
    if (!km_any(rest > 0))
        return;
    w->energy -= depth * rest * rest;
    const vector on_a = times(dE_ds, plus(times(km_all(4 * per_slide), line),
                                          plus(times(ds_dh[0], a->axes[2]), times(ds_dh[1], b->axes[2]))));
    const vector aligning = times(2 * per_tilt * dE_ds * cosine, cross(a->axes[2], b->axes[2]));
    add_force_at(a, a->centre, on_a);
    add_force_at(b, b->centre, times(km_all(-1), on_a));
    a->torque = plus(a->torque, plus(aligning, times(dE_ds * ds_dh[0], cross(line, a->axes[2]))));
    b->torque = plus(b->torque, minus(times(dE_ds * ds_dh[1], cross(line, b->axes[2])), aligning));
}

/* The well of a restraint, for a miss of either sign. Returns the slope. */
KM_INLINE km_floats add_well(work *w, km_floats miss, float stiffness, float max_force)
{
    const km_floats spring = stiffness * miss, ratio = spring * (1 / max_force), root = km_root(1 + ratio * ratio);
    w->energy += km_divide(spring * miss, 1 + root);
    return km_divide(spring, root);
}

/* Returns the force on the line's start. */
KM_INLINE vector add_tether(work *w, vector line, float reach, float stiffness, float max_force)
{
    const km_floats length = length_of(line);
    return times(km_divide(add_well(w, positive_part(length - reach), stiffness, max_force), length), line);
}

/* The energy of the poses, with its gradient by the coordinates x and by the rotation q. */
KM_INLINE void weigh_poses(work *w, const km_relation *r, float strength, int n, const km_floats x[],
                           const km_floats q[4], km_floats dE_dx[], km_floats dE_dq[4])
{
    const float sharpness = w->now.sharpness, turn = r->metric.turn * r->metric.turn;
    km_floats slopes[KM_MOST_POSES], overlaps[KM_MOST_POSES], own = km_all(turn);
    km_floats density = km_all(1e-36F), total_slope = km_all(0);
    for (int c = 0; c < n; c++)
        own = km_fma(x[c], x[c], own);
    for (int k = 0; k < r->n_poses; k++) {
        const km_relative_pose *pose = &r->poses[k].pose;
        km_floats along = x[0] * pose->coordinates[0], overlap = q[0] * pose->rotation[0];
#pragma GCC unroll 12
        for (int c = 1; c < n; c++)
            along = km_fma(x[c], km_all(pose->coordinates[c]), along);
        for (int c = 1; c < 4; c++)
            overlap = km_fma(q[c], km_all(pose->rotation[c]), overlap);
        const km_floats square = km_fma(-turn * overlap, overlap, km_fma(km_all(-2), along, own + r->poses[k].square));
        const km_floats t = km_inverse(km_fma(km_all(sharpness), square, km_all(1))), t2 = t * t;
        const km_floats share = r->poses[k].weight * t2 * (t2 * t2);
        density += share;
        slopes[k] = share * t;
        overlaps[k] = slopes[k] * overlap;
        total_slope += slopes[k];
    }
    km_floats sums[KM_POSE_COORDINATES] = {0}, turns[4] = {0};
    for (int k = 0; k < r->n_poses; k++)
#pragma GCC unroll 12
        for (int c = 0; c < n; c++)
            sums[c] = km_fma(slopes[k], km_all(r->poses[k].pose.coordinates[c]), sums[c]);
    for (int k = 0; k < r->n_poses; k++)
        for (int c = 0; c < 4; c++)
            turns[c] = km_fma(overlaps[k], km_all(r->poses[k].pose.rotation[c]), turns[c]);
    w->energy -= strength * km_log(density);
    const km_floats factor = km_divide(km_all(12 * strength * sharpness), density);
    for (int c = 0; c < n; c++)
        dE_dx[c] = factor * (total_slope * x[c] - sums[c]);
    for (int c = 0; c < 4; c++)
        dE_dq[c] = -turn * (factor * turns[c]);
}

KM_INLINE void put_coordinates(km_floats to[3], float scale, const body *frame, vector point)
{
    const vector v = times(km_all(scale), to_body(frame, minus(point, frame->origin)));
    to[0] = v.x, to[1] = v.y, to[2] = v.z;
}

/* Gives the frame its part, and returns the force on the point. */
KM_INLINE vector spread_gradient(const km_floats gradient[3], float scale, body *frame, vector point)
{
    const vector on_frame = times(km_all(scale), to_ground(frame, (vector){gradient[0], gradient[1], gradient[2]}));
    add_force_at(frame, point, on_frame);
    return times(km_all(-1), on_frame);
}

/* A phosphorus is never further than this from either of its nucleotides' origins. */
static void tie_phosphate(work *w, body *to, bead *phosphate)
{
    const vector on_body = add_tether(w, minus(phosphate->at, to->origin), 0.72F, 150, 100);
    to->force = plus(to->force, on_body);
    phosphate->force = minus(phosphate->force, on_body);
}

static void add_relation(work *w, const km_relation *r)
{
    const float onset_width = 0.3F, part = fminf(1, (w->now.progress - r->onset) / onset_width);
    if (part <= 0)
        return;
    body *a = &w->bodies[r->a], *b = &w->bodies[r->b];
    const quaternion turn = product(conjugate(a->rotation), b->rotation);
    const km_floats q[] = {turn.w, turn.v.x, turn.v.y, turn.v.z};
    km_floats x[KM_POSE_COORDINATES], dE_dx[KM_POSE_COORDINATES], dE_dq[4];
    put_coordinates(x, r->metric.origin, a, b->origin);
    put_coordinates(x + 3, r->metric.origin, b, a->origin);
    if (r->metric.phosphorus > 0) {
        bead *phosphate = phosphate_of(w, r->b);
        put_coordinates(x + 6, r->metric.phosphorus, a, b->phosphorus);
        put_coordinates(x + 9, r->metric.phosphorus, b, b->phosphorus);
        weigh_poses(w, r, part * r->strength, KM_POSE_COORDINATES, x, q, dE_dx, dE_dq);
        phosphate->force = plus(phosphate->force, spread_gradient(dE_dx + 6, r->metric.phosphorus, a, b->phosphorus));
        phosphate->force = plus(phosphate->force, spread_gradient(dE_dx + 9, r->metric.phosphorus, b, b->phosphorus));
        tie_phosphate(w, a, phosphate);
    } else {
        weigh_poses(w, r, part * r->strength, KM_ORIGIN_COORDINATES, x, q, dE_dx, dE_dq);
    }
    const vector on_b = spread_gradient(dE_dx, r->metric.origin, a, b->origin);
    const vector on_a = spread_gradient(dE_dx + 3, r->metric.origin, b, a->origin);
    const vector pull =
        r->onset < 0 ? km_zero3() : add_tether(w, minus(b->origin, a->origin), r->reach, 10 * part, 6 * part);
    a->force = plus(a->force, plus(on_a, pull));
    b->force = plus(b->force, minus(on_b, pull));

    /* Turning B by a small vector e, in ground, changes q by conj(q_A) (e / 2) q_B. */
    const quaternion gradient = {dE_dq[0], {dE_dq[1], dE_dq[2], dE_dq[3]}};
    const vector torque_on_a = times(km_all(0.5F), product(product(a->rotation, gradient), conjugate(b->rotation)).v);
    a->torque = plus(a->torque, torque_on_a);
    b->torque = minus(b->torque, torque_on_a);
}

static void add_known_distance(work *w, const km_known_distance *d)
{
    const double thermal_energy = KM_BOLTZMANN * 300;
    const float part = fminf(1, w->now.progress);
    vector line = km_zero3();
    for (int side = 0; side < 2; side++)
        for (const km_site_share *s = d->shares[side]; s < d->shares[side] + d->n_shares[side]; s++) {
            const body *b = &w->bodies[s->nucleotide];
            km_add_scaled3(&line, km_all((float)(side ? s->on_base : -s->on_base)),
                           station(b, km_sub(s->at, KM_COARSE_ORIGIN)));
            km_add_scaled3(&line, km_all((float)(side ? s->on_phosphate : -s->on_phosphate)), b->phosphorus);
        }
    /* No stiffer than the time step allows, and never so strong as to tear the chain. */
    const float stiffness = (float)fmin(d->restraint.well.stiffness / thermal_energy, 100);
    const float max_force = (float)fmin(d->restraint.well.max_force / thermal_energy, 15);
    const km_floats length = length_of(line);
    const km_floats miss =
        positive_part(length - (float)d->restraint.to) - positive_part((float)d->restraint.from - length);
    const vector on_first =
        times(km_divide(add_well(w, miss, part * stiffness, fmaxf(part, 1e-3F) * max_force), length), line);
    for (int side = 0; side < 2; side++)
        for (const km_site_share *s = d->shares[side]; s < d->shares[side] + d->n_shares[side]; s++) {
            body *b = &w->bodies[s->nucleotide];
            add_force_at(b, station(b, km_sub(s->at, KM_COARSE_ORIGIN)),
                         times(km_all((float)(side ? -s->on_base : s->on_base)), on_first));
            km_add_scaled3(&phosphate_of(w, s->nucleotide)->force,
                           km_all((float)(side ? -s->on_phosphate : s->on_phosphate)), on_first);
        }
}

static void add_compaction(work *w)
{
    const float share = 1 / (float)w->n;
    vector middle = km_zero3();
    km_floats square = km_all(1e-8F);
    for (int i = 0; i < w->n; i++)
        km_add_scaled3(&middle, km_all(share), w->bodies[i].origin);
    for (int i = 0; i < w->n; i++)
        square += share * km_square3(minus(w->bodies[i].origin, middle));
    const km_floats radius = km_root(square), excess = positive_part(radius - w->model->radius);
    const km_floats slope = add_well(w, excess, w->now.attraction * w->model->compaction, w->model->compaction);
    const km_floats force_over_r = km_divide(-share * slope, radius);
    for (int i = 0; i < w->n; i++)
        km_add_scaled3(&w->bodies[i].force, force_over_r, minus(w->bodies[i].origin, middle));
}

static void find_forces(work *w, bool lists_anew)
{
    const km_coarse_model *model = w->model;
    w->energy = km_all(0);
    place_beads(w);
    if (lists_anew)
        list_neighbours(w);
    for (int k = 0; k < model->n_relations; k++)
        add_relation(w, &model->relations[k]);
    for (int k = 0; k < model->rna->n_distances; k++)
        add_known_distance(w, &model->rna->distances[k]);
    add_bumps(w, &w->cores, w->now.repulsion);
    add_bumps(w, &w->tails, w->now.attraction);
    for (int k = 0; k < w->stacks.count; k++) {
        const bead_pair *p = &w->stacks.pairs[k];
        add_stack(w, &w->bodies[p->a], &w->bodies[p->b], w->now.attraction * p->height);
    }
    add_compaction(w);
    for (int i = 0; i < w->n; i++) {
        tie_phosphate(w, &w->bodies[i], phosphate_of(w, i));
        for (const bead *b = &w->beads[KM_BEADS * i]; b < phosphate_of(w, i); b++)
            add_force_at(&w->bodies[i], b->at, b->force);
    }
}

/* Dynamics */

KM_INLINE void kick(const work *w, vector *velocity, float mass, vector force)
{
    km_add_scaled3(velocity, km_all(w->time_step / mass), force);
    const km_floats square = km_square3(*velocity), most = km_all(FASTEST * FASTEST / mass);
    if (km_any(square > most))
        *velocity = times(km_root(km_divide(most, km_max(square, most))), *velocity);
}

static void take_step(work *w)
{
    for (int i = 0; i < w->n; i++) {
        body *b = &w->bodies[i];
        kick(w, &b->velocity, 1, b->force);
        kick(w, &b->spin, INERTIA, b->torque);
        kick(w, &b->phosphate_velocity, PHOSPHATE_MASS, phosphate_of(w, i)->force);
        km_add_scaled3(&b->origin, km_all(w->time_step), b->velocity);
        km_add_scaled3(&b->phosphorus, km_all(w->time_step), b->phosphate_velocity);
        const quaternion q = product((quaternion){km_all(1), times(km_all(w->time_step / 2), b->spin)}, b->rotation);
        const km_floats scale = km_inverse(km_root(q.w * q.w + km_square3(q.v)));
        b->rotation = (quaternion){scale * q.w, times(scale, q.v)};
    }
}

/* The friction and the noise of the steps from one list to the next. */
static void thermostat(work *w, uint64_t seed, const km_conformation conformations[], int step)
{
    const size_t count = (size_t)SPEEDS * (size_t)w->n;
    const float friction = w->now.temperature > 0.05F ? FRICTION : 5 * FRICTION;
    const float kept = expf(-friction * w->time_step * STEPS_PER_LIST), masses[] = {1, INERTIA, PHOSPHATE_MASS};
    for (int lane = 0; lane < KM_LANES; lane++)
        km_random_normals(seed, conformations[lane].draw, count * (size_t)(step / STEPS_PER_LIST), count,
                          w->normals + (size_t)lane * count);
    const float *normal = w->normals;
    for (int i = 0; i < w->n; i++) {
        vector *speeds[] = {&w->bodies[i].velocity, &w->bodies[i].spin, &w->bodies[i].phosphate_velocity};
        for (int k = 0; k < 3; k++, normal += 3) {
            vector noise = km_zero3();
            for (size_t lane = 0; lane < KM_LANES; lane++) {
                noise.x[lane] = normal[lane * count];
                noise.y[lane] = normal[lane * count + 1];
                noise.z[lane] = normal[lane * count + 2];
            }
            *speeds[k] = times(km_all(kept), *speeds[k]);
            km_add_scaled3(speeds[k], km_all(sqrtf((1 - kept * kept) * w->now.temperature / masses[k])), noise);
        }
    }
}

static km_anneal_point point_at(const km_anneal_point *next, int step)
{
    while (next[1].step <= step)
        next++;
    const km_anneal_point a = next[0], b = next[1];
    const float f = (float)(step - a.step) / (float)(b.step - a.step);
    return (km_anneal_point){step,
                             a.temperature + f * (b.temperature - a.temperature),
                             a.sharpness + f * (b.sharpness - a.sharpness),
                             a.repulsion + f * (b.repulsion - a.repulsion),
                             a.attraction + f * (b.attraction - a.attraction),
                             a.progress + f * (b.progress - a.progress)};
}

/* In and out */

static void set_lane(vector *v, int lane, km_vec3 p)
{
    v->x[lane] = (float)p.x, v->y[lane] = (float)p.y, v->z[lane] = (float)p.z;
}

static km_vec3 lane_of(const vector *v, int lane) { return (km_vec3){v->x[lane], v->y[lane], v->z[lane]}; }

/* With a stride of 0, every lane takes the first. */
static bool start_work(work *w, const km_coarse_model *model, const km_conformation conformations[], size_t stride)
{
    *w = (work){.model = model, .n = model->rna->length};
    w->bodies = KM_NEW(&w->arena, body, w->n);
    w->beads = KM_NEW(&w->arena, bead, KM_BEADS * w->n);
    w->normals = KM_NEW(&w->arena, float, KM_LANES *SPEEDS * w->n);
    for (int i = 0; !w->arena.failed && i < w->n; i++)
        for (int lane = 0; lane < KM_LANES; lane++) {
            const km_coarse_nucleotide *from = &conformations[stride * (size_t)lane].nucleotides[i];
            set_lane(&w->bodies[i].origin, lane, from->origin);
            set_lane(&w->bodies[i].phosphorus, lane, from->phosphorus);
            set_lane(&w->bodies[i].rotation.v, lane, (km_vec3){from->rotation.x, from->rotation.y, from->rotation.z});
            w->bodies[i].rotation.w[lane] = (float)from->rotation.w;
        }
    return !w->arena.failed;
}

static bool end_work(work *w)
{
    const bool succeeded = !w->arena.failed;
    km_arena_free(&w->arena);
    return succeeded;
}

static bool anneal(const km_anneal_def *def, km_conformation conformations[])
{
    const km_anneal_point *last = &def->schedule[def->n_points - 1];
    work w;
    if (!start_work(&w, def->model, conformations, 1))
        return end_work(&w);
    for (int step = 0; step < last->step; step++) {
        const bool lists_anew = step % STEPS_PER_LIST == 0;
        if (lists_anew && def->must_stop && def->must_stop(def->user))
            break;
        w.now = point_at(def->schedule, step);
        w.time_step = SHARPEST_TIME_STEP / sqrtf(w.now.sharpness);
        find_forces(&w, lists_anew);
        if (lists_anew)
            thermostat(&w, def->seed, conformations, step);
        take_step(&w);
    }
    w.now = *last;
    find_forces(&w, true);
    for (int lane = 0; lane < KM_LANES; lane++) {
        conformations[lane].energy = w.energy[lane];
        for (int i = 0; i < w.n; i++) {
            const body *b = &w.bodies[i];
            const km_vec3 v = lane_of(&b->rotation.v, lane);
            conformations[lane].nucleotides[i] = (km_coarse_nucleotide){
                lane_of(&b->origin, lane), {b->rotation.w[lane], v.x, v.y, v.z}, lane_of(&b->phosphorus, lane)};
        }
    }
    return end_work(&w);
}

static bool evaluate(const km_coarse_model *model, km_anneal_point point, km_conformation *conformation,
                     km_vec3 forces[][3])
{
    work w;
    if (!start_work(&w, model, conformation, 0))
        return end_work(&w);
    w.now = point;
    find_forces(&w, true);
    conformation->energy = w.energy[0];
    for (int i = 0; i < w.n; i++) {
        forces[i][0] = lane_of(&w.bodies[i].force, 0);
        forces[i][1] = lane_of(&w.bodies[i].torque, 0);
        forces[i][2] = lane_of(&phosphate_of(&w, i)->force, 0);
    }
    return end_work(&w);
}

const km_anneal_kernel KM_KERNEL(km_anneal_kernels) = {anneal, evaluate};
