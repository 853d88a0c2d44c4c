/* Runs the passes over the grids. */
#include "forces/multilevel/grids.h"

void km_grids_start(km_grids *grids, km_instruction_set set, int threads, bool is_fixed)
{
    *grids = (km_grids){.kernels = KM_KERNEL_FOR(set, km_grid_kernels), .threads = threads, .is_fixed = is_fixed};
}

void km_grids_free(km_grids *grids)
{
    km_arena_free(&grids->arena);
    km_arena_free(&grids->map_arena);
}

typedef struct pass {
    const km_grids *grids;
    const km_channel_values *values;
    float *out, *const *forces;
    double total[KM_MOST_CHANNELS];
} pass;

static void spread(void *context, int tile)
{
    const pass *p = context;
    p->grids->kernels->spread(p->grids, p->values, tile);
}

static void restrict_sources(void *context, int k)
{
    pass *p = context;
    const km_grids *grids = p->grids;
    const int channel = p->values->channels.begin + k, top = grids->stencils->n_levels[channel] - 1;
    grids->kernels->restrict_sources(grids, p->values->channels, channel);
    double total = 0;
    for (int b = grids->first_block[top]; b < grids->first_block[top + 1]; b++)
        for (int node = 0; node < KM_BLOCK_SIZE; node++)
            total += grids->sources[km_nodes_of(b, channel) + (size_t)node];
    p->total[channel] = total * grids->stencils->share[top];
}

static void convolve(void *context, int part)
{
    const pass *p = context;
    const km_grids *grids = p->grids;
    float *window = grids->windows + (size_t)part * (size_t)km_window_blocks(grids->stencils) * KM_BLOCK_SIZE;
    for (int c = p->values->channels.begin; c < p->values->channels.end; c++)
        for (int b = part; b < grids->n_blocks; b += grids->threads)
            if (grids->blocks[b].level < grids->stencils->n_levels[c])
                grids->kernels->convolve(grids, b, c, window);
}

static void prolong_potential(void *context, int k)
{
    const pass *p = context;
    p->grids->kernels->prolong_potential(p->grids, p->values->channels.begin + k);
}

static void sum_energies(km_grids *grids, int channel)
{
    const km_stencils *s = grids->stencils;
    const double rest = s->rest[channel] * grids->total[channel];
    grids->own_energy[channel] = rest * grids->total[channel];
    grids->fixed_energy[channel] = grids->fixed ? rest * grids->fixed->total[s->channels->partner[channel]] : 0;
    for (int b = 0; b < grids->first_block[s->n_levels[channel]]; b++) {
        const km_grid_block *block = &grids->blocks[b];
        grids->own_energy[channel] += s->share[block->level] * block->own_energy[channel];
        grids->fixed_energy[channel] += s->share[block->level] * block->fixed_energy[channel];
    }
}

void km_grids_solve(km_grids *grids, const km_channel_values *sources)
{
    const km_span channels = sources->channels;
    const int threads = grids->threads, n_channels = channels.end - channels.begin;
    pass p = {.grids = grids, .values = sources};
    km_run_tasks(threads, grids->n_tiles, spread, &p);
    km_run_tasks(threads, n_channels, restrict_sources, &p);
    km_run_tasks(threads, threads, convolve, &p);
    for (int c = channels.begin; c < channels.end; c++) {
        grids->total[c] = p.total[c];
        sum_energies(grids, c);
    }
    if (!grids->is_fixed)
        km_run_tasks(threads, n_channels, prolong_potential, &p);
}

static void read_tile(void *context, int tile)
{
    const pass *p = context;
    p->grids->kernels->read(p->grids, p->values, tile, p->out);
}

void km_grids_read(const km_grids *grids, const km_channel_values *weights, float out[])
{
    pass p = {.grids = grids, .values = weights};
    p.out = out;
    km_run_tasks(grids->threads, grids->n_tiles, read_tile, &p);
}

static void add_tile_forces(void *context, int tile)
{
    const pass *p = context;
    p->grids->kernels->add_forces(p->grids, p->values, tile, p->forces);
}

void km_grids_add_forces(const km_grids *grids, const km_channel_values *weights, float *const forces[3])
{
    pass p = {.grids = grids, .values = weights, .forces = forces};
    km_run_tasks(grids->threads, grids->n_tiles, add_tile_forces, &p);
}
