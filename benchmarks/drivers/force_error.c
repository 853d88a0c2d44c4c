/* Runs an input, and then compares its forces with those of all pairs: force_error INPUT
 * The RMS is over the atoms that moved, or over all if the protocol moved none. Forces within a large body
 * are left out, so it counts by its net force, as if its atoms' errors were independent. */
#include "require.h"

#include "base/math/vec3.h"
#include "forces/born_cutoff/model.h"

static km_vec3 *new_vectors(int count)
{
    km_vec3 *vectors = calloc((size_t)count, sizeof *vectors);
    if (!vectors)
        abort();
    return vectors;
}

static km_vec3 *forces_in(km_state *state, int count)
{
    km_vec3 *forces = new_vectors(count);
    require(km_state_realize(state, KM_STAGE_DYNAMICS, &err));
    require(km_state_atom_forces(state, forces, &err));
    return forces;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    km_simulation *simulation, *exact;
    km_simulation_def def = km_simulation_def_default();
    def.path = argv[1], def.threads = 1;
    require(km_simulation_create(&def, &simulation, &err));
    def.settings = (const char *[]){"nonbonded={method: all-pairs}"}, def.n_settings = 1;
    require(km_simulation_create(&def, &exact, &err));

    const int n = km_molecules_atom_count(km_simulation_molecules(simulation));
    km_vec3 *start = new_vectors(n), *end = new_vectors(n);
    require(km_state_realize(km_simulation_state(simulation), KM_STAGE_POSITION, &err));
    require(km_state_atom_positions(km_simulation_state(simulation), start, &err));
    require(km_simulation_run(simulation, &err));
    km_vec3 *found = forces_in(km_simulation_state(simulation), n);
    require(km_state_atom_positions(km_simulation_state(simulation), end, &err));
    require(km_state_set_atom_positions(km_simulation_state(exact), end, &err));
    km_vec3 *wanted = forces_in(km_simulation_state(exact), n);

    const km_system *system = km_state_system(km_simulation_state(simulation));
    const int n_bodies = km_system_count(system).bodies;
    km_vec3 *net = new_vectors(n_bodies + 1);
    int *sizes = calloc((size_t)n_bodies + 1, sizeof *sizes);
    if (!sizes)
        abort();
    for (int i = 0; i < n; i++)
        if (km_system_body_of_atom(system, i) >= 0)
            sizes[km_system_body_of_atom(system, i)]++;
    double squares[2] = {0}, counts[2] = {0};
    for (int i = 0; i < n; i++) {
        const bool moved = km_distance(start[i], end[i]) > 1e-6;
        const int body = km_system_body_of_atom(system, i);
        if (moved && body >= 0 && sizes[body] >= KM_SMALLEST_BODY)
            net[body] = km_add(net[body], km_sub(found[i], wanted[i]));
        else
            squares[moved] += pow(km_distance(found[i], wanted[i]), 2);
        counts[moved]++;
    }
    for (int body = 0; body <= n_bodies; body++)
        squares[1] += km_dot(net[body], net[body]);
    const bool any = counts[1] > 0;
    printf("{\"atoms\": %g, \"error\": %g}\n", counts[any], sqrt(squares[any] / counts[any]));
    free(start), free(end), free(found), free(wanted), free(net), free(sizes);
    km_simulation_destroy(simulation), km_simulation_destroy(exact);
    return EXIT_SUCCESS;
}
