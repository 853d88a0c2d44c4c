/* One evaluation on the mesh. The transform is done in two stages, so that each works within the cache and threads can
 * share it: in each plane of constant a, and then along a for each row of frequencies. Every plan goes to or from
 * a thread's scratch, since one that works in place spends a third of its time copying. */
#include "forces/ewald/mesh.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "forces/pairs/virial.h"

#include <fftw3.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SPILL = KM_SPLINE_ORDER - 1, PLANES_PER_TASK = 8 };
enum { C_FORWARD, B_FORWARD, A_FORWARD, A_BACKWARD, B_BACKWARD, C_BACKWARD, N_PLANS };

struct km_mesh_work {
    km_arena arena;
    const km_mesh *mesh;
    const km_mesh_kernels *kernels;
    int threads, n_slabs;
    km_grid_planes grid;
    km_mesh_site *located, *sites; /* by atom, and by plane */
    int *first_site;
    int *next_site; /* for each thread's part of the atoms and each plane */

    int n_frequencies; /* along c, where a real transform needs only half */
    size_t spectrum_row, spectrum_plane, scratch_length;
    fftwf_complex *spectrum, *scratch;
    fftwf_plan plans[N_PLANS];
    km_mat3 box;      /* for which `influence` holds */
    float *influence; /* indexed by the frequencies along b, c and a */
    double *row_energies;
    km_mat3 *row_virials;

    /* The call in progress. */
    const km_vec3 *positions;
    km_vec3 *forces;
    bool wants_energy, wants_virial, has_new_box;
};

/* Not one of OpenMP's critical sections, which the thread sanitizer cannot see. */
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;

/* FFTW runs a plan on other arrays only if they are aligned like its own. */
static size_t aligned(size_t count, size_t size) { return (count * size + 63) / 64 * 64 / size; }

/* FFTW_ESTIMATE chooses without timing, so that runs repeat. Only the running of plans is safe on several threads. */
static bool make_plans(km_mesh_work *work)
{
    const int *size = work->mesh->size, n = work->n_frequencies, length = (int)work->grid.row_length;
    const int row = (int)work->spectrum_row, plane = (int)work->spectrum_plane;
    const unsigned flags = FFTW_ESTIMATE | FFTW_DESTROY_INPUT;
    float *values = work->grid.values;
    fftwf_complex *spectrum = work->spectrum, *scratch = work->scratch;
    fftwf_plan *plans = work->plans;
    pthread_mutex_lock(&planner);
    plans[C_FORWARD] =
        fftwf_plan_many_dft_r2c(1, size + 2, size[1], values, NULL, 1, length, scratch, NULL, 1, row, flags);
    plans[B_FORWARD] =
        fftwf_plan_many_dft(1, size + 1, n, scratch, NULL, row, 1, spectrum, NULL, row, 1, FFTW_FORWARD, flags);
    plans[A_FORWARD] =
        fftwf_plan_many_dft(1, size, n, spectrum, NULL, plane, 1, scratch, NULL, 1, size[0], FFTW_FORWARD, flags);
    plans[A_BACKWARD] =
        fftwf_plan_many_dft(1, size, n, scratch, NULL, 1, size[0], spectrum, NULL, plane, 1, FFTW_BACKWARD, flags);
    plans[B_BACKWARD] =
        fftwf_plan_many_dft(1, size + 1, n, spectrum, NULL, row, 1, scratch, NULL, row, 1, FFTW_BACKWARD, flags);
    plans[C_BACKWARD] =
        fftwf_plan_many_dft_c2r(1, size + 2, size[1], scratch, NULL, 1, row, values, NULL, 1, length, flags);
    pthread_mutex_unlock(&planner);
    bool made = true;
    for (int p = 0; p < N_PLANS; p++)
        made &= plans[p] != NULL;
    return made;
}

km_mesh_work *km_mesh_work_create(const km_mesh *mesh, int threads)
{
    km_mesh_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    const int *size = mesh->size, most_slabs = size[0] / PLANES_PER_TASK;
    *work = (km_mesh_work){.mesh = mesh,
                           .kernels = KM_KERNEL_FOR(mesh->instruction_set, km_mesh_kernels),
                           .threads = threads,
                           .n_slabs = threads < most_slabs ? threads : most_slabs,
                           .n_frequencies = size[2] / 2 + 1};
    km_arena *arena = &work->arena;
    km_grid_planes *grid = &work->grid;
    memcpy(grid->size, size, sizeof grid->size);
    grid->row_length = aligned((size_t)size[2] + KM_SPLINE_LANES - 1, sizeof(float));
    grid->plane_length = grid->row_length * (size_t)(size[1] + SPILL);
    grid->values = KM_NEW(arena, float, grid->plane_length *(size_t)size[0]);
    grid->sites = work->sites = KM_NEW(arena, km_mesh_site, mesh->n_atoms);
    grid->first_site = work->first_site = KM_NEW(arena, int, size[0] + 1);
    work->located = KM_NEW(arena, km_mesh_site, mesh->n_atoms);
    work->next_site = KM_NEW(arena, int, threads *size[0]);
    /* An odd number of cache lines between the planes keeps a column along a from crowding into a few cache sets. */
    work->spectrum_row = aligned((size_t)work->n_frequencies, sizeof(fftwf_complex));
    work->spectrum_plane = work->spectrum_row * (size_t)size[1] + aligned(1, sizeof(fftwf_complex));
    work->spectrum = KM_NEW(arena, fftwf_complex, work->spectrum_plane * (size_t)size[0]);
    work->scratch_length = work->spectrum_row * (size_t)(size[0] > size[1] ? size[0] : size[1]);
    work->scratch = KM_NEW(arena, fftwf_complex, work->scratch_length * (size_t)threads);
    work->influence = KM_NEW(arena, float, (size_t)size[0] * (size_t)size[1] * (size_t)work->n_frequencies);
    work->row_energies = KM_NEW(arena, double, size[1]);
    work->row_virials = KM_NEW(arena, km_mat3, size[1]);
    if (arena->failed || !make_plans(work)) {
        km_mesh_work_destroy(work);
        return NULL;
    }
    for (int i = 0; i < mesh->n_atoms; i++)
        work->located[i] = (km_mesh_site){.charge = mesh->charges[i], .atom = i};
    return work;
}

void km_mesh_work_destroy(km_mesh_work *work)
{
    if (!work)
        return;
    pthread_mutex_lock(&planner);
    for (int p = 0; p < N_PLANS; p++)
        if (work->plans[p])
            fftwf_destroy_plan(work->plans[p]);
    pthread_mutex_unlock(&planner);
    km_arena_free(&work->arena);
    free(work);
}

/* Sorting the atoms by plane */

static int *next_sites_of(const km_mesh_work *work, int k)
{
    return work->next_site + (ptrdiff_t)k * work->grid.size[0];
}

static void locate_part(void *context, int k)
{
    const km_mesh_work *work = context;
    const km_span atoms = km_part_of(work->mesh->n_atoms, k, work->threads);
    work->kernels->locate(&work->grid, work->positions, atoms, work->located);
    int *counts = memset(next_sites_of(work, k), 0, (size_t)work->grid.size[0] * sizeof *counts);
    for (int i = atoms.begin; i < atoms.end; i++)
        counts[work->located[i].point[0]]++;
}

static void file_part(void *context, int k)
{
    const km_mesh_work *work = context;
    const km_span atoms = km_part_of(work->mesh->n_atoms, k, work->threads);
    int *next = next_sites_of(work, k);
    for (int i = atoms.begin; i < atoms.end; i++)
        work->sites[next[work->located[i].point[0]]++] = work->located[i];
}

static void sort_sites(km_mesh_work *work)
{
    km_run_tasks(work->threads, work->threads, locate_part, work);
    for (int plane = 0, total = 0; plane < work->grid.size[0]; plane++) {
        for (int k = 0; k < work->threads; k++) {
            const int count = next_sites_of(work, k)[plane];
            next_sites_of(work, k)[plane] = total;
            total += count;
        }
        work->first_site[plane + 1] = total;
    }
    km_run_tasks(work->threads, work->threads, file_part, work);
}

/* The stages */

static float *plane_of(const km_mesh_work *work, int plane)
{
    return work->grid.values + (size_t)plane * work->grid.plane_length;
}

static void spread_slab(void *context, int k)
{
    const km_mesh_work *work = context;
    const km_span planes = km_part_of(work->grid.size[0], k, work->n_slabs);
    memset(plane_of(work, planes.begin), 0,
           (size_t)(planes.end - planes.begin) * work->grid.plane_length * sizeof(float));
    work->kernels->spread(&work->grid, planes);
}

static void add_values(float *restrict to, const float *restrict from, size_t count)
{
    for (size_t k = 0; k < count; k++)
        to[k] += from[k];
}

static void transform_plane(const km_mesh_work *work, int plane, fftwf_complex *scratch)
{
    const size_t length = work->grid.row_length, end = (size_t)work->grid.size[1] * length;
    float *values = plane_of(work, plane);
    add_values(values, values + end, SPILL * length);
    for (size_t row = 0; row < end; row += length)
        add_values(values + row, values + row + work->grid.size[2], SPILL);
    fftwf_execute_dft_r2c(work->plans[C_FORWARD], values, scratch);
    fftwf_execute_dft(work->plans[B_FORWARD], scratch, work->spectrum + (size_t)plane * work->spectrum_plane);
}

static void restore_plane(const km_mesh_work *work, int plane, fftwf_complex *scratch)
{
    const size_t length = work->grid.row_length, end = (size_t)work->grid.size[1] * length;
    float *values = plane_of(work, plane);
    fftwf_execute_dft(work->plans[B_BACKWARD], work->spectrum + (size_t)plane * work->spectrum_plane, scratch);
    fftwf_execute_dft_c2r(work->plans[C_BACKWARD], scratch, values);
    for (size_t row = 0; row < end; row += length)
        memcpy(values + row + work->grid.size[2], values + row, SPILL * sizeof *values);
    memcpy(values + end, values, SPILL * length * sizeof *values);
}

static int signed_frequency(int k, int size) { return 2 * k > size ? k - size : k; }

static km_vec3 wave_vector(const km_mesh *mesh, km_mat3 reciprocal, int a, int b, int c)
{
    return km_mat3_apply_transposed(
        reciprocal, (km_vec3){signed_frequency(a, mesh->size[0]), signed_frequency(b, mesh->size[1]), c});
}

/* exp(-(pi m / alpha)^2) / (pi V m^2), for each vector m of the reciprocal lattice. */
static void find_influence(const km_mesh_work *work, int b, float influence[])
{
    const km_mesh *mesh = work->mesh;
    const km_mat3 reciprocal = km_box_reciprocal(&work->box);
    const double decay = -pow(KM_PI / mesh->alpha, 2), scale = mesh->gain[1][b] / (KM_PI * km_box_volume(&work->box));
    for (int c = 0; c < work->n_frequencies; c++)
        for (int a = 0; a < mesh->size[0]; a++) {
            const km_vec3 m = wave_vector(mesh, reciprocal, a, b, c);
            const double square = km_dot(m, m), gain = scale * mesh->gain[0][a] * mesh->gain[2][c];
            *influence++ = square > 0 ? (float)(gain / square) * expf((float)fmax(decay * square, -60)) : 0;
        }
}

/* Each frequency along c but the first, whose values are the first `unpaired`, stands for its mirror image too. */
static double energy_of_row(const float values[], const float influence[], size_t count, size_t unpaired)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++, values += 2)
        sum +=
            (k < unpaired ? 0.5 : 1) * influence[k] * ((double)values[0] * values[0] + (double)values[1] * values[1]);
    return sum;
}

/* The part that a strain has by turning and stretching the wave vectors. */
static km_mat3 virial_of_row(const km_mesh_work *work, int b, const float values[], const float influence[])
{
    const km_mesh *mesh = work->mesh;
    const km_mat3 reciprocal = km_box_reciprocal(&work->box);
    const double decay = pow(KM_PI / mesh->alpha, 2);
    km_mat3 sum = {0};
    for (int c = 0; c < work->n_frequencies; c++)
        for (int a = 0; a < mesh->size[0]; a++, values += 2, influence++) {
            const km_vec3 m = wave_vector(mesh, reciprocal, a, b, c);
            if (a || b || c)
                km_add_outer(&sum, -2 * (1 / km_dot(m, m) + decay) * energy_of_row(values, influence, 1, c == 0), m, m);
        }
    return sum;
}

static void convolve_row(const km_mesh_work *work, int b, fftwf_complex *scratch)
{
    const size_t length = (size_t)work->grid.size[0], count = length * (size_t)work->n_frequencies;
    fftwf_complex *row = work->spectrum + (size_t)b * work->spectrum_row;
    float *restrict influence = work->influence + (size_t)b * count;
    float *values = (float *)scratch;
    if (work->has_new_box)
        find_influence(work, b, influence);

    fftwf_execute_dft(work->plans[A_FORWARD], row, scratch);
    work->row_energies[b] = work->wants_energy ? energy_of_row(values, influence, count, length) : 0;
    if (work->wants_virial)
        work->row_virials[b] = virial_of_row(work, b, values, influence);
    for (size_t k = 0; k < count; k++) {
        values[2 * k] *= influence[k];
        values[2 * k + 1] *= influence[k];
    }
    fftwf_execute_dft(work->plans[A_BACKWARD], scratch, row);
}

typedef struct stage {
    const km_mesh_work *work;
    void (*run)(const km_mesh_work *work, int slice, fftwf_complex *scratch);
    int n_slices;
} stage;

static void run_slices(void *context, int k)
{
    const stage *job = context;
    const km_span slices = km_part_of(job->n_slices, k, job->work->threads);
    for (int slice = slices.begin; slice < slices.end; slice++)
        job->run(job->work, slice, job->work->scratch + (size_t)k * job->work->scratch_length);
}

static void run_stage(stage job) { km_run_tasks(job.work->threads, job.work->threads, run_slices, &job); }

static void interpolate_part(void *context, int k)
{
    const km_mesh_work *work = context;
    work->kernels->interpolate(&work->grid, km_part_of(work->mesh->n_atoms, k, work->threads), work->forces);
}

static void take_box(km_mesh_work *work, const km_mat3 *box)
{
    const km_mat3 reciprocal = km_box_reciprocal(box);
    work->has_new_box = km_boxes_differ(box, &work->box);
    for (int axis = 0; axis < 3; axis++)
        work->grid.to_grid.row[axis] = km_scale(work->grid.size[axis], reciprocal.row[axis]);
    work->box = *box;
}

static void convolve(km_mesh_work *work)
{
    run_stage((stage){work, transform_plane, work->mesh->size[0]});
    run_stage((stage){work, convolve_row, work->mesh->size[1]});
    run_stage((stage){work, restore_plane, work->mesh->size[0]});
}

void km_mesh_convolve(km_mesh_work *work, const km_mat3 *box, const float charges[], float potential[])
{
    const int *size = work->mesh->size;
    const size_t bytes = (size_t)size[2] * sizeof(float);
    work->wants_energy = false;
    take_box(work, box);
    memset(work->grid.values, 0, (size_t)size[0] * work->grid.plane_length * sizeof(float));
    for (int a = 0; a < size[0]; a++)
        for (size_t b = 0; b < (size_t)size[1]; b++, charges += size[2])
            memcpy(plane_of(work, a) + b * work->grid.row_length, charges, bytes);
    convolve(work);
    for (int a = 0; a < size[0]; a++)
        for (size_t b = 0; b < (size_t)size[1]; b++, potential += size[2])
            memcpy(potential, plane_of(work, a) + b * work->grid.row_length, bytes);
}

double km_mesh_add(km_mesh_work *work, const km_configuration *now, km_vec3 forces[], bool wants_energy)
{
    const km_mesh *mesh = work->mesh;
    work->positions = now->positions;
    work->forces = forces;
    work->wants_energy = wants_energy;
    take_box(work, now->box);

    sort_sites(work);
    km_run_tasks(work->threads, work->n_slabs, spread_slab, work);
    convolve(work);
    km_run_tasks(work->threads, work->threads, interpolate_part, work);

    double energy = mesh->self_energy - KM_PI * pow(mesh->net_charge / mesh->alpha, 2) / (2 * km_box_volume(now->box));
    for (int b = 0; b < mesh->size[1]; b++)
        energy += work->row_energies[b];
    return energy;
}

void km_mesh_add_virial(km_mesh_work *work, const km_configuration *now, km_vec3 forces[], km_mat3 *virial)
{
    work->wants_virial = true;
    const double over_volume = km_mesh_add(work, now, forces, true) - work->mesh->self_energy;
    work->wants_virial = false;
    km_add_matrix(virial, over_volume, km_mat3_identity());
    for (int b = 0; b < work->mesh->size[1]; b++)
        km_add_matrix(virial, 1, work->row_virials[b]);
}
