/* The density of atoms: as a map of its own, or on the points of a given map, to be compared with that. */
#include "base/math/constants.h"
#include "molecule/density/density.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"

#define ELECTRONS_PER_DALTON 0.53 /* in proteins and nucleic acids */

km_density_def km_density_def_default(void) { return (km_density_def){0}; }

static bool counts_by_default(const km_structure *structure, int atom)
{
    return structure->atoms[atom].element != KM_HYDROGEN &&
           structure->residues[structure->atoms[atom].residue].kind != KM_RESIDUE_WATER;
}

/* A bead, or an atom of no known element, goes by its mass; without one it counts as carbon. */
static double electrons_of(const km_molecules *molecules, int atom)
{
    const int element = molecules->structure.atoms[atom].element;
    if (element > 0 && !molecules->beads)
        return element;
    return molecules->parameters.atoms ? ELECTRONS_PER_DALTON * molecules->parameters.atoms[atom].mass : KM_CARBON;
}

km_status km_select_scatterers(const km_molecules *molecules, const char *selection, km_arena *arena,
                               km_scatterers *out, km_error *err)
{
    const int n_atoms = molecules->structure.n_atoms;
    bool *chosen = KM_NEW(arena, bool, n_atoms);
    *out = (km_scatterers){.atoms = KM_NEW(arena, int, n_atoms), .electrons = KM_NEW(arena, double, n_atoms)};
    if (arena->failed)
        return km_no_memory(err, "the atoms in a map");
    if (selection)
        KM_TRY(km_molecules_select(molecules, selection, chosen, err));
    for (int i = 0; i < n_atoms; i++)
        if (selection ? chosen[i] : counts_by_default(&molecules->structure, i)) {
            out->atoms[out->count] = i;
            out->electrons[out->count++] = electrons_of(molecules, i);
        }
    if (out->count > 0)
        return KM_OK;
    return selection ? km_fail(err, KM_ERR_INPUT, "'%s' selects no atom", selection)
                     : km_fail(err, KM_ERR_INPUT, "there are only hydrogens and water, which a map leaves out");
}

/* A block of a map's points, from `low` up to `high` in each index. It may be empty. */
typedef struct block {
    int low[3], high[3];
} block;

static size_t count_points(const block *b)
{
    size_t count = 1;
    for (int d = 0; d < 3; d++)
        count *= (size_t)(b->high[d] - b->low[d]);
    return count;
}

km_status km_check_resolution(const km_density *map, double resolution, km_error *err)
{
    enum { MOST_STEPS = 100 }; /* an atom then covers four million points */
    if (!(resolution >= 0.01 && resolution <= 100))
        return km_fail(err, KM_ERR_INPUT, "the resolution is %g nm; give one from 0.01 to 100 nm", resolution);
    for (int d = 0; map && d < 3; d++)
        if (resolution * km_norm(map->to_grid.row[d]) > MOST_STEPS)
            return km_fail(err, KM_ERR_INPUT,
                           "a resolution of %g nm is more than %d times the map's spacing of %.3g nm; check the units",
                           resolution, MOST_STEPS, 1 / km_norm(map->to_grid.row[d]));
    return KM_OK;
}

static km_status prepare(km_blurred_atoms *atoms, km_arena *arena, const km_molecules *molecules,
                         const km_vec3 positions[], const km_density_def *def, km_error *err)
{
    KM_TRY(km_check_resolution(NULL, def->resolution, err));
    atoms->resolution = def->resolution;
    atoms->positions = positions ? positions : molecules->structure.positions;
    KM_TRY(km_select_scatterers(molecules, def->select, arena, &atoms->scatterers, err));
    for (int s = 0; s < atoms->scatterers.count; s++)
        if (!km_is_finite(atoms->positions[atoms->scatterers.atoms[s]]))
            return km_fail(err, KM_ERR_INPUT, "the position of %s is not finite",
                           km_atom_label(&molecules->structure, atoms->scatterers.atoms[s]).text);
    return KM_OK;
}

static block block_around(const km_density *map, km_vec3 position, double reach)
{
    block near;
    double indices[3];
    km_density_locate(map, position, indices);
    for (int d = 0; d < 3; d++) {
        const double span = reach * km_norm(map->to_grid.row[d]);
        near.low[d] = (int)fmin(fmax(ceil(indices[d] - span), 0), map->size[d]);
        near.high[d] = (int)fmin(fmax(floor(indices[d] + span) + 1, 0), map->size[d]);
    }
    return near;
}

/* Adds height exp(-(pi r / resolution)^2) to the points of one line that are within reach, where the first point is at
 * `start` from the atom. Along a line the exponent is quadratic, so each value follows from the last by products. */
static void spread_on_line(km_vec3 start, km_vec3 step, double resolution, double height, int count, float line[])
{
    const double step2 = km_dot(step, step), nearest = -km_dot(start, step) / step2;
    const double half2 = nearest * nearest + (resolution * resolution - km_dot(start, start)) / step2;
    if (half2 <= 0)
        return;
    const int first = (int)fmin(fmax(ceil(nearest - sqrt(half2)), 0), count);
    const int end = (int)fmin(fmax(floor(nearest + sqrt(half2)) + 1, 0), count);
    const km_vec3 r = km_add_scaled(start, first, step);
    const double sharpness = KM_PI * KM_PI / (resolution * resolution), decay = exp(-2 * sharpness * step2);
    double value = height * exp(-sharpness * km_dot(r, r)), ratio = exp(-sharpness * (2 * km_dot(r, step) + step2));
    for (int i = first; i < end; i++) {
        line[i] += (float)value;
        value *= ratio;
        ratio *= decay;
    }
}

/* `values` holds the points of `whole`, which takes in the reach of every atom. */
static void spread(const km_blurred_atoms *atoms, const km_density *map, const block *whole, float values[])
{
    const int size[3] = {whole->high[0] - whole->low[0], whole->high[1] - whole->low[1],
                         whole->high[2] - whole->low[2]};
    const double unit_height = pow(sqrt(KM_PI) / atoms->resolution, 3);
    for (int s = 0; s < atoms->scatterers.count; s++) {
        const km_vec3 position = atoms->positions[atoms->scatterers.atoms[s]];
        const block near = block_around(map, position, atoms->resolution);
        for (int k = near.low[2]; k < near.high[2]; k++)
            for (int j = near.low[1]; j < near.high[1]; j++) {
                const km_vec3 offset = km_mat3_apply_transposed(map->steps, (km_vec3){whole->low[0], j, k});
                spread_on_line(km_sub(km_add(map->origin, offset), position), map->steps.row[0], atoms->resolution,
                               unit_height * atoms->scatterers.electrons[s], size[0],
                               values + km_density_offset(size, 0, j - whole->low[1], k - whole->low[2]));
            }
    }
}

/* The points lie at whole multiples of the spacing, so that a file can place them by their indices. */
static km_status make_grid(const km_blurred_atoms *atoms, double spacing, km_density **out, km_error *err)
{
    const km_mat3 unit = km_mat3_identity();
    double first[3], size[3];
    for (int d = 0; d < 3; d++) {
        double low = INFINITY, high = -INFINITY;
        for (int s = 0; s < atoms->scatterers.count; s++) {
            const double along = km_dot(unit.row[d], atoms->positions[atoms->scatterers.atoms[s]]);
            low = fmin(low, along);
            high = fmax(high, along);
        }
        first[d] = floor((low - atoms->resolution) / spacing);
        size[d] = ceil((high + atoms->resolution) / spacing) - first[d] + 1;
    }
    if (!(size[0] * size[1] * size[2] <= KM_MAX_MAP_POINTS))
        return km_fail(err, KM_ERR_INPUT,
                       "the map would have %g x %g x %g points, and the limit is %d; space them wider", size[0],
                       size[1], size[2], KM_MAX_MAP_POINTS);
    const km_mat3 voxel = {{{spacing, 0, 0}, {0, spacing, 0}, {0, 0, spacing}}};
    return km_density_create((int[]){(int)size[0], (int)size[1], (int)size[2]}, (int[]){0, 1, 2},
                             km_scale(spacing, (km_vec3){first[0], first[1], first[2]}), &voxel, out, err);
}

static km_status compute(const km_blurred_atoms *atoms, double spacing, km_density **out, km_error *err)
{
    if (!(spacing > 0 && spacing <= atoms->resolution / 2))
        return km_fail(err, KM_ERR_INPUT, "the spacing is %g nm; give one of at most half the resolution, %g nm",
                       spacing, atoms->resolution);
    KM_TRY(make_grid(atoms, spacing, out, err));
    km_density *map = *out;
    KM_TRY(km_check_resolution(map, atoms->resolution, err));
    spread(atoms, map, &(block){.high = {map->size[0], map->size[1], map->size[2]}}, map->values);
    return KM_OK;
}

km_status km_density_compute(const km_molecules *molecules, const km_vec3 positions[], const km_density_def *def,
                             double spacing, km_density **out, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    km_blurred_atoms atoms;
    *out = NULL;
    KM_TRY(prepare(&atoms, &arena, molecules, positions, def, err));
    const km_status status = compute(&atoms, spacing == 0 ? def->resolution / 4 : spacing, out, err);
    if (status != KM_OK) {
        km_density_destroy(*out);
        *out = NULL;
    }
    return status;
}

static block block_around_all(const km_blurred_atoms *atoms, const km_density *map)
{
    block whole = {.low = {map->size[0], map->size[1], map->size[2]}};
    for (int s = 0; s < atoms->scatterers.count; s++) {
        const block near = block_around(map, atoms->positions[atoms->scatterers.atoms[s]], atoms->resolution);
        for (int d = 0; d < 3; d++) {
            whole.low[d] = near.low[d] < whole.low[d] ? near.low[d] : whole.low[d];
            whole.high[d] = near.high[d] > whole.high[d] ? near.high[d] : whole.high[d];
        }
    }
    return whole;
}

/* Running means and sums of products about them, which lose no digits to a map's offset. */
typedef struct moments {
    double count, mean_a, mean_b, aa, bb, ab;
} moments;

static void add_pair(moments *sums, double a, double b)
{
    const double off_a = a - sums->mean_a, off_b = b - sums->mean_b;
    sums->count++;
    sums->mean_a += off_a / sums->count;
    sums->mean_b += off_b / sums->count;
    sums->aa += off_a * (a - sums->mean_a);
    sums->bb += off_b * (b - sums->mean_b);
    sums->ab += off_a * (b - sums->mean_b);
}

static double correlation_of(const moments *sums)
{
    return sums->aa > 0 && sums->bb > 0 ? sums->ab / sqrt(sums->aa * sums->bb) : 0;
}

km_status km_correlate(const km_blurred_atoms *atoms, const km_density *map, double *out, km_error *err)
{
    const block whole = block_around_all(atoms, map);
    KM_SCRATCH km_arena arena = {0};
    float *own = KM_NEW(&arena, float, count_points(&whole));
    if (!own)
        return km_no_memory(err, "the atoms' map");
    spread(atoms, map, &whole, own);
    moments sums = {0};
    for (int k = whole.low[2]; k < whole.high[2]; k++)
        for (int j = whole.low[1]; j < whole.high[1]; j++)
            for (int i = whole.low[0]; i < whole.high[0]; i++, own++)
                if (*own > 0)
                    add_pair(&sums, *own, map->values[km_density_offset(map->size, i, j, k)]);
    *out = correlation_of(&sums);
    return KM_OK;
}

km_status km_density_correlation(const km_density *map, const km_molecules *molecules, const km_vec3 positions[],
                                 const km_density_def *def, double *out, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    km_blurred_atoms atoms;
    KM_TRY(km_check_resolution(map, def->resolution, err));
    KM_TRY(prepare(&atoms, &arena, molecules, positions, def, err));
    return km_correlate(&atoms, map, out, err);
}

/* The atoms' map beside the given one. */
typedef struct comparison {
    const km_density *map;
    block whole;
    float *own;
    int *counted_for; /* the residue, from 1, for which each point last counted */
} comparison;

static void compare_near(const comparison *c, km_vec3 position, double reach, int residue, moments *sums)
{
    const int *low = c->whole.low, *high = c->whole.high;
    const int size[3] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    block near = block_around(c->map, position, reach);
    for (int d = 0; d < 3; d++) {
        near.low[d] = near.low[d] > low[d] ? near.low[d] : low[d];
        near.high[d] = near.high[d] < high[d] ? near.high[d] : high[d];
    }
    for (int k = near.low[2]; k < near.high[2]; k++)
        for (int j = near.low[1]; j < near.high[1]; j++)
            for (int i = near.low[0]; i < near.high[0]; i++) {
                const km_vec3 at = km_add(c->map->origin, km_mat3_apply_transposed(c->map->steps, (km_vec3){i, j, k}));
                const size_t point = km_density_offset(size, i - low[0], j - low[1], k - low[2]);
                if (c->counted_for[point] == residue + 1 || km_distance(at, position) > reach)
                    continue;
                c->counted_for[point] = residue + 1;
                add_pair(sums, c->own[point], c->map->values[km_density_offset(c->map->size, i, j, k)]);
            }
}

km_status km_density_residue_correlations(const km_density *map, const km_molecules *molecules,
                                          const km_vec3 positions[], const km_density_def *def, double out[],
                                          km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    const km_structure *s = &molecules->structure;
    km_blurred_atoms atoms;
    KM_TRY(km_check_resolution(map, def->resolution, err));
    KM_TRY(prepare(&atoms, &arena, molecules, positions, def, err));
    comparison c = {.map = map, .whole = block_around_all(&atoms, map)};
    c.own = KM_NEW(&arena, float, count_points(&c.whole));
    c.counted_for = KM_NEW(&arena, int, count_points(&c.whole));
    if (!c.own || !c.counted_for)
        return km_no_memory(err, "the atoms' map");
    spread(&atoms, map, &c.whole, c.own);
    const double reach = fmax(def->resolution / 2, 0.25);
    const int *next = atoms.scatterers.atoms, *end = next + atoms.scatterers.count;
    for (int r = 0; r < s->n_residues; r++) {
        const int *first = next;
        moments sums = {0};
        for (; next < end && s->atoms[*next].residue == r; next++)
            compare_near(&c, atoms.positions[*next], reach, r, &sums);
        for (int k = 0; k < s->residues[r].n_atoms; k++)
            out[s->residues[r].first_atom + k] = next > first ? correlation_of(&sums) : NAN;
    }
    return KM_OK;
}
