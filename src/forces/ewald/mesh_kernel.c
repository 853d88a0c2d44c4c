/* Between atoms and the grid. A vector holds one spline's weights, so each row of the grid takes one operation. */
#include "base/cpu/simd.h"
#include "forces/ewald/mesh.h"

enum { BATCH = 16 };

typedef float weights __attribute__((vector_size(4 * KM_SPLINE_LANES)));
typedef weights unaligned_weights __attribute__((aligned(4), may_alias));

/* The pieces of the quartic B-spline, a lane each, as polynomials in the offset. Row p has the terms of power p. */
static const weights pieces[KM_SPLINE_ORDER] = {{1 / 24.F, 11 / 24.F, 11 / 24.F, 1 / 24.F, 0},
                                                {-4 / 24.F, -12 / 24.F, 12 / 24.F, 4 / 24.F, 0},
                                                {6 / 24.F, -6 / 24.F, -6 / 24.F, 6 / 24.F, 0},
                                                {-4 / 24.F, 12 / 24.F, -12 / 24.F, 4 / 24.F, 0},
                                                {1 / 24.F, -4 / 24.F, 6 / 24.F, -4 / 24.F, 1 / 24.F}};

/* *sum += scale a */
KM_INLINE void add_scaled(unaligned_weights *sum, float scale, const unaligned_weights *a)
{
#if KM_LANES >= 8
    *sum = _mm256_fmadd_ps(_mm256_set1_ps(scale), *a, *sum);
#else
    *sum += scale * *a;
#endif
}

/* Vectors go by pointer, since they are wider than some instruction sets can pass. */
KM_INLINE void find_weights(float t, weights *out)
{
    *out = pieces[KM_SPLINE_ORDER - 1];
#pragma GCC unroll 4
    for (int p = KM_SPLINE_ORDER - 2; p >= 0; p--) {
        weights next = pieces[p];
        add_scaled(&next, t, out);
        *out = next;
    }
}

KM_INLINE void find_slopes(float t, weights *out)
{
    *out = (KM_SPLINE_ORDER - 1) * pieces[KM_SPLINE_ORDER - 1];
#pragma GCC unroll 3
    for (int p = KM_SPLINE_ORDER - 2; p > 0; p--) {
        weights next = (float)p * pieces[p];
        add_scaled(&next, t, out);
        *out = next;
    }
}

static void locate(const km_grid_planes *grid, const km_vec3 positions[], km_span atoms, km_mesh_site sites[])
{
    typedef double four __attribute__((vector_size(32)));
    typedef float four_floats __attribute__((vector_size(16)));
    typedef int four_ints __attribute__((vector_size(16)));
    const km_vec3 *row = grid->to_grid.row;
    const four_ints size = {grid->size[0], grid->size[1], grid->size[2], 1};
    const four points = __builtin_convertvector(size, four);
    const four by_x = (four){row[0].x, row[1].x, row[2].x} / points,
               by_y = (four){row[0].y, row[1].y, row[2].y} / points;
    const four by_z = (four){row[0].z, row[1].z, row[2].z} / points;
    const double rounder = 0x1.8p52; /* adding it rounds to an integer */
    for (int i = atoms.begin; i < atoms.end; i++) {
        const four fraction = by_x * positions[i].x + by_y * positions[i].y + by_z * positions[i].z;
        const four place = (fraction - ((fraction + rounder) - rounder) + 1) * points;
        const four_ints whole = __builtin_convertvector(place, four_ints), point = whole - (size & (whole >= size));
        const four_floats offset = __builtin_convertvector(place - __builtin_convertvector(whole, four), four_floats);
        for (int axis = 0; axis < 3; axis++)
            sites[i].offset[axis] = offset[axis], sites[i].point[axis] = point[axis];
    }
}

KM_INLINE size_t place_in_plane(const km_grid_planes *grid, const km_mesh_site *site)
{
    return (size_t)site->point[1] * grid->row_length + (size_t)site->point[2];
}

/* Spreads the sites that start in plane `from` over the planes that lie some `steps` beyond it. */
static void spread_from(const km_grid_planes *grid, int from, km_span steps)
{
    const size_t row_length = grid->row_length;
    float *planes[KM_SPLINE_ORDER];
    for (int i = 0; i < KM_SPLINE_ORDER; i++)
        planes[i] = grid->values + (size_t)((from + i) % grid->size[0]) * grid->plane_length;
    for (int first = grid->first_site[from], end = grid->first_site[from + 1]; first < end; first += BATCH) {
        const int count = end - first < BATCH ? end - first : BATCH;
        const km_mesh_site *site = grid->sites + first;
        weights of[BATCH][3];
        for (int k = 0; k < count; k++) {
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++)
                find_weights(site[k].offset[axis], &of[k][axis]);
            of[k][2] *= site[k].charge;
        }
        for (int k = 0; k < count; k++) {
            const float *by_plane = (const float *)&of[k][0], *by_row = (const float *)&of[k][1];
            weights rows[KM_SPLINE_ORDER];
#pragma GCC unroll 5
            for (int j = 0; j < KM_SPLINE_ORDER; j++)
                rows[j] = by_row[j] * of[k][2];
            const size_t place = place_in_plane(grid, &site[k]);
            for (int i = steps.begin; i < steps.end; i++) {
                const float share = by_plane[i];
                float *row = planes[i] + place;
#pragma GCC unroll 5
                for (int j = 0; j < KM_SPLINE_ORDER; j++, row += row_length)
                    add_scaled((unaligned_weights *)row, share, &rows[j]);
            }
        }
    }
}

static void spread(const km_grid_planes *grid, km_span planes)
{
    for (int from = planes.begin - (KM_SPLINE_ORDER - 1); from < planes.end; from++) {
        const km_span steps = {from < planes.begin ? planes.begin - from : 0,
                               planes.end - from < KM_SPLINE_ORDER ? planes.end - from : KM_SPLINE_ORDER};
        spread_from(grid, (from + grid->size[0]) % grid->size[0], steps);
    }
}

/* The sums of the first KM_SPLINE_ORDER lanes of three vectors, whose other lanes are zero. */
KM_INLINE km_vec3 totals(const weights *a, const weights *b, const weights *c)
{
#if KM_LANES >= 8
    const __m256 halves = _mm256_hadd_ps(_mm256_hadd_ps(*a, *b), _mm256_hadd_ps(*c, *c));
    const __m256d sums = _mm256_cvtps_pd(_mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1));
    return (km_vec3){sums[0], sums[1], sums[2]};
#else
    float sums[3];
    for (int k = 0; k < 3; k++) {
        const weights *v = k == 0 ? a : k == 1 ? b : c;
        sums[k] = (((*v)[0] + (*v)[1]) + ((*v)[2] + (*v)[3])) + (*v)[4];
    }
    return (km_vec3){sums[0], sums[1], sums[2]};
#endif
}

typedef struct splines {
    weights value[3], slope[3];
} splines;

/* Of the potential, by the site's place in grid points. */
KM_INLINE km_vec3 gradient_at(const km_grid_planes *grid, const km_mesh_site *site, const splines *of)
{
    const float *by_plane = (const float *)&of->value[0], *slope_by_plane = (const float *)&of->slope[0];
    const float *by_row = (const float *)&of->value[1], *slope_by_row = (const float *)&of->slope[1];
    const float *start = grid->values + place_in_plane(grid, site);
    weights sums[KM_SPLINE_ORDER] = {0}, sums_by_a[KM_SPLINE_ORDER] = {0};
#pragma GCC unroll 5
    for (int i = 0; i < KM_SPLINE_ORDER; i++) {
        const int beyond = site->point[0] + i, plane = beyond < grid->size[0] ? beyond : beyond - grid->size[0];
        const float *row = start + (size_t)plane * grid->plane_length;
#pragma GCC unroll 5
        for (int j = 0; j < KM_SPLINE_ORDER; j++, row += grid->row_length) {
            const weights values = *(const unaligned_weights *)row;
            add_scaled(&sums[j], by_plane[i], &values);
            add_scaled(&sums_by_a[j], slope_by_plane[i], &values);
        }
    }
    weights plain = {0}, by_a = {0}, by_b = {0};
#pragma GCC unroll 5
    for (int j = 0; j < KM_SPLINE_ORDER; j++) {
        add_scaled(&plain, by_row[j], &sums[j]);
        add_scaled(&by_a, by_row[j], &sums_by_a[j]);
        add_scaled(&by_b, slope_by_row[j], &sums[j]);
    }
    by_a *= of->value[2], by_b *= of->value[2], plain *= of->slope[2];
    return totals(&by_a, &by_b, &plain);
}

/* In short passes over a batch, since a processor overlaps one long chain with the next only a little. */
static void interpolate(const km_grid_planes *grid, km_span sites, km_vec3 forces[])
{
    const km_mat3 to_grid = grid->to_grid;
    for (int first = sites.begin; first < sites.end; first += BATCH) {
        const int count = sites.end - first < BATCH ? sites.end - first : BATCH;
        const km_mesh_site *site = grid->sites + first;
        splines of[BATCH];
        km_vec3 gradients[BATCH];
        for (int k = 0; k < count; k++) {
            /* The sites are sorted, so their atoms lie all over the array of forces. */
            __builtin_prefetch(&forces[site[k].atom].x, 1);
            __builtin_prefetch(&forces[site[k].atom].z, 1);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++) {
                find_weights(site[k].offset[axis], &of[k].value[axis]);
                find_slopes(site[k].offset[axis], &of[k].slope[axis]);
            }
        }
        for (int k = 0; k < count; k++)
            gradients[k] = gradient_at(grid, &site[k], &of[k]);
        for (int k = 0; k < count; k++)
            forces[site[k].atom] =
                km_add_scaled(forces[site[k].atom], -site[k].charge, km_mat3_apply_transposed(to_grid, gradients[k]));
    }
}

const km_mesh_kernels KM_KERNEL(km_mesh_kernels) = {locate, spread, interpolate};
