/* Two pendulums under gravity, whose bobs repel each other by a force that this program defines.
 * It prints their angles and the total energy, which stays constant. Units are m, s and kg.
 *
 *     cc pendulums.c $(pkg-config --cflags --libs kinemol) -lm */
#include <kinemol/kinemol.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static km_error err;

static void check(km_status status)
{
    if (status == KM_OK)
        return;
    fprintf(stderr, "%s\n", err.message);
    exit(EXIT_FAILURE);
}

/* The energy strength / r, between two points. */
typedef struct repulsion {
    km_point a, b;
    double strength;
} repulsion;

static km_status repel(const void *data, void *workspace, km_force_context *context, km_error *error)
{
    (void)workspace;
    (void)error;
    const repulsion *pair = data;
    const km_vec3 a = km_force_position(context, pair->a), b = km_force_position(context, pair->b);
    const km_vec3 d = {b.x - a.x, b.y - a.y, b.z - a.z};
    const double r = sqrt(d.x * d.x + d.y * d.y + d.z * d.z), scale = pair->strength / (r * r * r);
    km_force_add_at_point(context, pair->b, (km_vec3){scale * d.x, scale * d.y, scale * d.z});
    km_force_add_at_point(context, pair->a, (km_vec3){-scale * d.x, -scale * d.y, -scale * d.z});
    km_force_add_energy(context, 0, pair->strength / r);
    return KM_OK;
}

/* Returns the bob. */
static km_point add_pendulum(km_system *system, const char *name, double pivot_x, double angle)
{
    km_body_def body = km_body_def_default();
    body.name = name;
    body.mass = 2;
    body.mobilizer = KM_MOBILIZER_PIN;
    body.in_parent.at.x = pivot_x;
    body.in_body.at.y = 0.8;
    body.q = &angle;
    int index;
    check(km_system_add_body(system, &body, &index, &err));
    return km_point_on_body(index, (km_vec3){0, 0, 0});
}

static double total_energy(km_state *state)
{
    double kinetic, potential;
    check(km_state_realize(state, KM_STAGE_DYNAMICS, &err));
    check(km_state_kinetic_energy(state, &kinetic, &err));
    check(km_state_potential_energy(state, &potential, NULL, &err));
    return kinetic + potential;
}

int main(void)
{
    km_system *system;
    check(km_system_create(&system, &err));
    repulsion bobs = {.strength = 1.5};
    bobs.a = add_pendulum(system, "west", 0, -0.7);
    bobs.b = add_pendulum(system, "east", 1.5, 0);
    check(km_system_add_gravity(system, (km_vec3){0, -9.81, 0}, &err));

    static const char *const terms[] = {"repulsion"};
    km_force_def force = km_force_def_default();
    force.data = &bobs;
    force.terms = terms;
    force.n_terms = 1;
    force.apply = repel;
    check(km_system_add_force(system, &force, &err));
    check(km_system_finish(system, &err));

    km_state *state;
    check(km_state_create(system, 1, &state, &err));
    const double initial_energy = total_energy(state);
    km_dynamics_def method = km_dynamics_def_default();
    method.method = KM_METHOD_ADAPTIVE;
    method.accuracy = 1e-10;
    km_dynamics *dynamics;
    check(km_dynamics_create(state, &method, &dynamics, &err));

    printf("%6s %10s %10s %12s\n", "time", "west", "east", "energy");
    for (int row = 0; row < 20; row++) {
        check(km_dynamics_advance(dynamics, 0.25, &err));
        const double energy = total_energy(state), *q = km_state_q(state);
        printf("%6.2f %10.6f %10.6f %12.8f\n", km_state_time(state), q[0], q[1], energy);
    }
    const bool conserved = fabs(total_energy(state) - initial_energy) < 1e-6;

    km_dynamics_destroy(dynamics);
    km_state_destroy(state);
    km_system_destroy(system);
    return conserved ? EXIT_SUCCESS : EXIT_FAILURE;
}
