#include "multibody/rods.h"

enum { MAX_ROUNDS = 60, WIDEST = 32 /* mean row of the envelope; beyond that the tree's elimination is faster */ };
#define TOLERANCE 1e-7   /* nm, before the last correction */
#define LEAST_PIVOT 1e-6 /* as a share of its diagonal entry */

typedef struct planner {
    const km_kinematics *kin;
    km_rods *out;
    int *first, *incident; /* the constraints at each particle */
    int *order, *place;    /* the constraint of each rod; and the reverse, from 1 */
    bool *is_listed;       /* of each particle */
    int n_rods, n_particles;
} planner;

static void find_incident(const planner *p)
{
    const km_tree *tree = p->kin->tree;
    for (int end = 0; end < 2 * tree->n_planned_constraints; end++)
        p->first[~tree->constraints[end / 2].end[end % 2] + 2]++;
    for (int k = 0; k < tree->n_particles; k++)
        p->first[k + 2] += p->first[k + 1];
    for (int end = 0; end < 2 * tree->n_planned_constraints; end++)
        p->incident[p->first[~tree->constraints[end / 2].end[end % 2] + 1]++] = end / 2;
}

/* Breadth first and then reversed, which keeps the envelope narrow (Cuthill and McKee, 1969). */
static void add_group(planner *p, int seed)
{
    km_rods *out = p->out;
    const int begin = p->n_rods;
    p->order[p->n_rods++] = seed, p->place[seed] = 1;
    for (int next = begin; next < p->n_rods; next++)
        for (int side = 0; side < 2; side++) {
            const int particle = ~p->kin->tree->constraints[p->order[next]].end[side];
            if (p->is_listed[particle])
                continue;
            p->is_listed[particle] = true;
            out->particles[p->n_particles++] = particle;
            for (int k = p->first[particle]; k < p->first[particle + 1]; k++)
                if (!p->place[p->incident[k]])
                    p->order[p->n_rods++] = p->incident[k], p->place[p->incident[k]] = 1;
        }
    for (int k = begin; k < p->n_rods; k++) {
        const int l = p->order[k], place = begin + p->n_rods - 1 - k;
        const km_carrier *end = p->kin->tree->constraints[l].end;
        const double *yield = p->kin->tree->particle_inverse_mass, length = p->kin->constraint_shapes[l].length;
        out->rods[place] =
            (km_planned_rod){{~end[0], ~end[1]}, .square = length * length, {yield[~end[0]], yield[~end[1]]}};
        p->place[l] = place + 1;
    }
    out->n_groups++;
    out->first_rod[out->n_groups] = p->n_rods, out->first_particle[out->n_groups] = p->n_particles;
}

/* Returns the number of entries, or -1 if they are too many. */
static int find_envelope(const planner *p)
{
    int64_t count = 0;
    for (int i = 0; i < p->n_rods; i++) {
        km_planned_rod *rod = &p->out->rods[i];
        for (int side = 0; side < 2; side++)
            for (int k = p->first[rod->end[side]]; k < p->first[rod->end[side] + 1]; k++)
                if (i + 1 - p->place[p->incident[k]] > rod->reach)
                    rod->reach = i + 1 - p->place[p->incident[k]];
        rod->entries = (int)count;
        count += rod->reach + 1;
        if (count > WIDEST * (int64_t)p->n_rods || count > INT32_MAX)
            return -1;
    }
    return (int)count;
}

static void find_couplings(const km_rods *rods, int n_rods)
{
    for (const km_planned_rod *rod = rods->rods; rod < rods->rods + n_rods; rod++)
        for (int k = 0; k <= rod->reach; k++)
            for (int side = 0; side < 2; side++) {
                const int *other = rod[k - rod->reach].end, own = rod->end[side];
                rods->coupling[rod->entries + k] +=
                    rod->yield[side] * ((own == other[side]) - (own == other[1 - side]));
            }
}

void km_rods_reserve(km_rods *rods, const km_kinematics *kin, km_arena *arena)
{
    const km_tree *tree = kin->tree;
    const int count = tree->n_planned_constraints;
    *rods = (km_rods){0};
    bool suits = count > 0 && tree->particle_u == 0;
    for (const km_constraint *c = tree->constraints; suits && c < tree->constraints + count; c++)
        suits = km_is_rod(c);
    if (!suits)
        return;
    *rods = (km_rods){.first_rod = KM_NEW(arena, int, count + 1),
                      .first_particle = KM_NEW(arena, int, count + 1),
                      .particles = KM_NEW(arena, int, tree->n_tied),
                      .rods = KM_NEW(arena, km_planned_rod, count),
                      .edges = KM_NEW(arena, km_vec3, count),
                      .pulls = KM_NEW(arena, double, count)};
    KM_SCRATCH km_arena scratch = {0};
    planner p = {.kin = kin,
                 .out = rods,
                 .first = KM_NEW(&scratch, int, tree->n_particles + 2),
                 .incident = KM_NEW(&scratch, int, 2 * count),
                 .order = KM_NEW(&scratch, int, count),
                 .place = KM_NEW(&scratch, int, count),
                 .is_listed = KM_NEW(&scratch, bool, tree->n_particles)};
    arena->failed |= scratch.failed;
    if (arena->failed)
        return;
    find_incident(&p);
    for (int l = 0; l < count; l++)
        if (!p.place[l])
            add_group(&p, l);
    const int n_entries = find_envelope(&p);
    rods->n_groups = n_entries < 0 ? 0 : rods->n_groups;
    rods->coupling = KM_NEW(arena, double, n_entries < 0 ? 0 : n_entries);
    rods->factor = KM_NEW(arena, double, n_entries < 0 ? 0 : n_entries);
    if (n_entries > 0 && !arena->failed)
        find_couplings(rods, count);
}

KM_INLINE km_span rods_of(const km_rods *rods, km_span groups)
{
    return (km_span){rods->first_rod[groups.begin], rods->first_rod[groups.end]};
}

KM_INLINE km_vec3 across(const km_planned_rod *rod, const km_vec3 of_particle[])
{
    return km_sub(of_particle[rod->end[1]], of_particle[rod->end[0]]);
}

/* Row i of the factor, indexed by the column. */
KM_INLINE double *row_of(const km_rods *rods, int i)
{
    return rods->factor + ((ptrdiff_t)rods->rods[i].entries + rods->rods[i].reach - i);
}

/* L D L', with 1 / D on the diagonal. */
bool km_rods_factor(const km_rods *rods, km_span groups, const km_vec3 positions[])
{
    const km_span span = rods_of(rods, groups);
    bool is_regular = true;
    for (int i = span.begin; i < span.end; i++) {
        const km_planned_rod *rod = &rods->rods[i];
        const int first = i - rod->reach;
        const km_vec3 edge = rods->edges[i] = across(rod, positions);
        const double *coupling = rods->coupling + (rod->entries - first);
        double *row = row_of(rods, i);
        for (int j = first; j < i; j++) {
            const double *above = row_of(rods, j);
            double entry = coupling[j] * km_dot(edge, rods->edges[j]);
            for (int k = j - rods->rods[j].reach > first ? j - rods->rods[j].reach : first; k < j; k++)
                entry -= row[k] * above[k];
            row[j] = entry;
        }
        const double diagonal = coupling[i] * km_dot(edge, edge);
        double pivot = diagonal;
        for (int j = first; j < i; j++) {
            const double scaled = row[j] * row_of(rods, j)[j];
            pivot -= scaled * row[j];
            row[j] = scaled;
        }
        is_regular &= pivot > LEAST_PIVOT * diagonal;
        row[i] = 1 / pivot;
    }
    return is_regular;
}

/* Turns what the rods lack, in `pulls`, into the multipliers of their edges. Returns the product of the two. */
KM_INLINE double solve(const km_rods *rods, km_span span)
{
    double *pulls = rods->pulls, product = 0;
    for (int i = span.begin; i < span.end; i++) {
        const double *row = row_of(rods, i);
        double pull = pulls[i];
        for (int j = i - rods->rods[i].reach; j < i; j++)
            pull -= row[j] * pulls[j];
        pulls[i] = pull;
    }
    for (int i = span.begin; i < span.end; i++) {
        const double lack = pulls[i];
        product += lack * (pulls[i] = lack * row_of(rods, i)[i]);
    }
    for (int i = span.end - 1; i > span.begin; i--) {
        const double *row = row_of(rods, i), pull = pulls[i];
        for (int j = i - rods->rods[i].reach; j < i; j++)
            pulls[j] -= row[j] * pull;
    }
    return product;
}

KM_INLINE void apply_pulls(const km_rods *rods, km_span span, double scale, km_vec3 of_particle[])
{
    for (int i = span.begin; i < span.end; i++) {
        const km_planned_rod *rod = &rods->rods[i];
        const km_vec3 impulse = km_scale(scale * rods->pulls[i], rods->edges[i]);
        of_particle[rod->end[0]] = km_add_scaled(of_particle[rod->end[0]], -rod->yield[0], impulse);
        of_particle[rod->end[1]] = km_add_scaled(of_particle[rod->end[1]], rod->yield[1], impulse);
    }
}

double km_rods_project(const km_rods *rods, km_span groups, km_vec3 velocity[])
{
    const km_span span = rods_of(rods, groups);
    for (int i = span.begin; i < span.end; i++)
        rods->pulls[i] = -km_dot(rods->edges[i], across(&rods->rods[i], velocity));
    solve(rods, span);
    apply_pulls(rods, span, 1, velocity);
    double bound = 0;
    for (int k = rods->first_particle[groups.begin]; k < rods->first_particle[groups.end]; k++) {
        const double square = km_dot(velocity[rods->particles[k]], velocity[rods->particles[k]]);
        bound = square <= bound ? bound : isnan(square) ? INFINITY : square;
    }
    return bound;
}

/* Each round asks of a rod the stretch along its old edge that would give it its length, which is exact for one alone.
 */
static bool close_rods(const km_rods *rods, km_span span, km_vec3 end[])
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        bool is_closed = true;
        for (int i = span.begin; i < span.end; i++) {
            const km_vec3 edge = rods->edges[i], now = across(&rods->rods[i], end);
            const double along = km_dot(edge, now), square = rods->rods[i].square;
            const double lack = sqrt(along * along + (square - km_dot(now, now)) * km_dot(edge, edge)) - along;
            rods->pulls[i] = lack;
            is_closed &= lack * lack <= TOLERANCE * TOLERANCE * square;
        }
        solve(rods, span);
        apply_pulls(rods, span, 1, end);
        if (is_closed || span.end - span.begin == 1)
            return true;
    }
    return false;
}

double km_rods_drift(const km_rods *rods, km_span groups, double h, double loss, const km_vec3 start[],
                     km_vec3 bath_dv[], km_vec3 mean_velocity[], km_vec3 end[])
{
    const km_span span = rods_of(rods, groups);
    for (int i = span.begin; i < span.end; i++)
        rods->pulls[i] =
            km_dot(rods->edges[i], km_sub(across(&rods->rods[i], bath_dv), across(&rods->rods[i], mean_velocity)));
    const double taken = solve(rods, span) / 2;
    if (loss != 0)
        apply_pulls(rods, span, loss, bath_dv);
    for (int g = groups.begin; g < groups.end; g++) {
        const bool is_closed = close_rods(rods, rods_of(rods, (km_span){g, g + 1}), end);
        for (int k = rods->first_particle[g]; k < rods->first_particle[g + 1]; k++) {
            const int p = rods->particles[k];
            end[p].x = is_closed ? end[p].x : NAN;
            mean_velocity[p] = km_scale(1 / h, km_sub(end[p], start[p]));
        }
    }
    return taken;
}
