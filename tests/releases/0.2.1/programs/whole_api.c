/* Calls every function of release 0.1, and checks what each gives against mechanics that can be done by hand. */
#include <kinemol/kinemol.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static km_error err;

static void expect(bool holds, const char *what, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s does not hold. %s\n", line, what, err.message);
    exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == KM_OK)
#define CLOSE(found, wanted) EXPECT(fabs((found) - (wanted)) < 1e-6)

static const km_vec3 origin = {0, 0, 0};

/* A system with one body, of mass 2, which is body 1. */
static km_system *one_body(km_mobilizer mobilizer, const double q[], const double u[])
{
    km_system *system;
    OK(km_system_create(&system, &err));
    km_body_def body = km_body_def_default();
    body.name = "block";
    body.mobilizer = mobilizer;
    body.mass = 2;
    body.inertia[0] = body.inertia[1] = body.inertia[2] = 4;
    body.q = q;
    body.u = u;
    OK(km_system_add_body(system, &body, NULL, &err));
    return system;
}

static km_state *finish(km_system *system)
{
    km_state *state;
    OK(km_system_finish(system, &err));
    OK(km_state_create(system, 1, &state, &err));
    return state;
}

static void use_force_elements(void)
{
    km_system *system = one_body(KM_MOBILIZER_SLIDER, (double[]){3}, (double[]){5});
    const km_point block = km_point_on_body(1, origin), ground = km_point_on_body(KM_GROUND, origin);
    OK(km_system_add_gravity(system, (km_vec3){1, -10, 0}, &err));                           /* +2 */
    OK(km_system_add_spring(system, ground, block, 4, 1, 0.2, &err));                        /* -9 */
    OK(km_system_add_drag(system, block, 0.1, 0.02, &err));                                  /* -1 */
    OK(km_system_add_friction(system, ground, block, 0.5, 6, &err));                         /* -3 */
    OK(km_system_add_point_force(system, block, (const char *[]){"x + t", "0", "0"}, &err)); /* +10 */
    OK(km_system_add_joint_spring(system, 1, 0, 2, 1, 0, &err));                             /* -4 */
    OK(km_system_add_joint_friction(system, 1, 0, 1, &err));                                 /* -1 */
    OK(km_system_add_torque(system, block, (const char *[]){"0", "0", "8"}, &err));
    km_state *state = finish(system);
    km_state_set_time(state, 7);

    double value;
    km_pose pose;
    km_spatial spatial;
    EXPECT(km_state_u_dot(state, &value, NULL) == KM_ERR_STAGE);
    OK(km_state_realize(state, KM_STAGE_REPORT, &err));
    EXPECT(km_state_stage(state) == KM_STAGE_REPORT && km_state_system(state) == system);
    OK(km_state_body_pose(state, 1, &pose, &err));
    CLOSE(pose.p.x, 3);
    OK(km_state_body_velocity(state, 1, &spatial, &err));
    CLOSE(spatial.linear.x, 5);
    OK(km_state_body_acceleration(state, 1, &spatial, &err));
    CLOSE(spatial.linear.x, -3);
    OK(km_state_joint_reaction(state, 1, &spatial, &err));
    CLOSE(spatial.linear.y, 20);
    CLOSE(spatial.angular.z, -8);
    OK(km_state_kinetic_energy(state, &value, &err));
    CLOSE(value, 25);
    OK(km_state_potential_energy(state, &value, NULL, &err));
    CLOSE(value, -6 + 8 + 4);
    OK(km_state_multiply_by_mass(state, (double[]){3}, &value, &err));
    CLOSE(value, 6);
    OK(km_state_multiply_by_inverse_mass(state, (double[]){3}, &value, &err));
    CLOSE(value, 1.5);
    OK(km_state_inverse_dynamics(state, (double[]){0}, &value, &err));
    CLOSE(value, 6);

    km_body_info info;
    OK(km_system_body(system, km_system_find_body(system, "block"), &info, &err));
    EXPECT(strcmp(km_mobilizer_name(info.mobilizer), "slider") == 0 && info.mass == 2 && info.parent == KM_GROUND);
    EXPECT(km_mobilizer_q_count(KM_MOBILIZER_FREE) == 7 && km_mobilizer_u_count(KM_MOBILIZER_FREE) == 6);
    km_state_destroy(state);
    km_system_destroy(system);
}

static void use_constraints(void)
{
    km_system *system = one_body(KM_MOBILIZER_TRANSLATION, (double[]){0, -1.2, 0}, NULL);
    km_constraint_def rod = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    rod.a = km_point_on_body(KM_GROUND, origin);
    rod.b = km_point_on_body(1, origin);
    rod.length = 1;
    OK(km_system_add_constraint(system, &rod, &err));
    OK(km_system_add_gravity(system, (km_vec3){0, -10, 0}, &err));
    km_state *state = finish(system);
    const km_assembly_def assembly = km_assembly_def_default();
    OK(km_assemble(state, &assembly, &err));
    CLOSE(km_state_q(state)[1], -1);

    double violation;
    int rank;
    km_spatial reaction;
    OK(km_state_realize(state, KM_STAGE_ACCELERATION, &err));
    OK(km_state_constraint_error(state, &violation, &err));
    OK(km_state_independent_constraints(state, &rank, &err));
    EXPECT(violation < 1e-9 && rank == 1);
    OK(km_state_constraint_reaction(state, 0, &reaction, &err));
    CLOSE(reaction.linear.y, 20);
    km_state_destroy(state);
    km_system_destroy(system);
}

/* On a cylinder joint: a torque of -q - u, a force of -z - vz + t, and a torque of 1 through the joint. */
static km_status apply_own_force(const void *data, void *workspace, km_force_context *context, km_error *error)
{
    (void)error;
    const km_point point = *(const km_point *)data;
    const double z = km_force_position(context, point).z;
    EXPECT(km_force_box(context)->row[1].y == 30);
    *(uint64_t *)workspace = km_force_epoch(context);
    km_force_memory(context)[0] = z;
    km_force_add_at_point(context, point,
                          (km_vec3){0, 0, km_force_time(context) - z - km_force_velocity(context, point).z});
    km_force_add_torque(context, point, (km_vec3){0, 0, -km_force_q(context, 1)[0] - km_force_u(context, 1)[0]});
    km_force_add_at_joint(context, 1, 0, 1);
    if (km_force_wants_energy(context))
        km_force_add_energy(context, 0, z * z / 2);
    return KM_OK;
}

static km_status create_workspace(const void *data, int threads, void **workspace, km_error *error)
{
    (void)data;
    (void)error;
    *workspace = calloc((size_t)threads, sizeof(uint64_t));
    return *workspace ? KM_OK : KM_ERR_MEMORY;
}

/* Euler's method, for two coordinates. */
static km_status take_own_step(void *data, km_state *state, double *step, km_error *error)
{
    double q[2], u[2];
    ++*(int *)data;
    OK(km_state_realize(state, KM_STAGE_ACCELERATION, error));
    OK(km_state_q_dot(state, q, error));
    OK(km_state_u_dot(state, u, error));
    for (int i = 0; i < 2; i++) {
        q[i] = km_state_q(state)[i] + *step * q[i];
        u[i] = km_state_u(state)[i] + *step * u[i];
    }
    km_state_set_q(state, q);
    km_state_set_u(state, u);
    km_state_set_time(state, km_state_time(state) + *step);
    return KM_OK;
}

static void use_own_force_and_integrator(void)
{
    static const char *const terms[] = {"mine"};
    km_system *system = one_body(KM_MOBILIZER_CYLINDER, (double[]){1, 2}, (double[]){4, 6});
    km_point point = km_point_on_body(1, origin);
    OK(km_system_set_box(system, (km_mat3){{{20, 0, 0}, {0, 30, 0}, {0, 0, 40}}}, &err));
    OK(km_system_check_point(system, point, &err));
    km_force_def force = km_force_def_default();
    force.data = &point;
    force.terms = terms;
    force.n_terms = 1;
    force.uses_velocity = true;
    force.memory_size = 1;
    force.apply = apply_own_force;
    force.create_workspace = create_workspace;
    force.destroy_workspace = free;
    OK(km_system_add_force(system, &force, &err));
    km_state *state = finish(system);
    EXPECT(strcmp(km_system_energy_term(system, 0), "mine") == 0 && km_state_box(state)->row[2].z == 40);

    int calls = 0;
    km_dynamics *dynamics;
    km_dynamics_def method = km_dynamics_def_default();
    method.method = KM_METHOD_CUSTOM;
    method.time_step = 0.1;
    method.custom = (km_integrator){&calls, take_own_step, false};
    OK(km_dynamics_create(state, &method, &dynamics, &err));
    OK(km_dynamics_advance(dynamics, 0.1, &err));
    EXPECT(calls == 1);
    CLOSE(km_state_u(state)[0], 4 - 0.1 * 4 / 4);
    CLOSE(km_state_u(state)[1], 6 - 0.1 * 8 / 2);
    km_dynamics_destroy(dynamics);
    km_state_destroy(state);
    km_system_destroy(system);
}

static void count_note(void *user, km_note_level level, const char *text)
{
    *(int *)user += level > KM_NOTE_DETAIL && *text;
}

static km_molecules *peptide(const char *sequence, const char *forcefield, const km_solvate_def *water, int *notes)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = sequence;
    km_molecules_def sources = km_molecules_def_default();
    sources.entries = &entry;
    sources.n_entries = 1;
    sources.forcefields = &forcefield;
    sources.n_forcefields = 1;
    sources.notes = (km_notes){count_note, notes};
    sources.periodic = water != NULL;
    sources.solvate = water;
    km_molecules *molecules;
    OK(km_molecules_create(&sources, &molecules, &err));
    return molecules;
}

static void use_beads_and_water(void)
{
    int notes = 0;
    km_bead_model_info model;
    km_molecules *beads = peptide("GSGS", "calvados2", NULL, &notes);
    EXPECT(km_molecules_bead_model(beads, &model) && model.uses_salt && km_molecules_atom_count(beads) == 4);
    CLOSE(model.time_step, 0.01);
    km_molecules_destroy(beads);

    km_solvate_def water = km_solvate_def_default();
    water.padding = 0.6;
    km_molecules *wet = peptide("GG", "amber14", &water, &notes);
    EXPECT(notes > 0 && km_molecules_atom_count(wet) > 100 && km_molecules_box(wet)->row[0].x > 1.2);
    OK(km_molecules_write_in_box(wet, NULL, km_molecules_box(wet), "whole_api.cif", &err));
    EXPECT(remove("whole_api.cif") == 0);
    km_molecules_destroy(wet);
}

enum { ATOMS = 24 }; /* of the zwitterion Gly-Pro */

static void look_at_atoms(const km_molecules *molecules, km_state *state)
{
    bool chosen[ATOMS];
    km_atom_info atom;
    OK(km_molecules_select(molecules, "resid 1 and name N", chosen, &err));
    OK(km_molecules_atom(molecules, 0, &atom, &err));
    EXPECT(chosen[0] && !chosen[1] && strcmp(atom.residue_name, "GLY") == 0 && atom.residue_number == 1);

    km_vec3 positions[ATOMS], velocities[ATOMS], forces[ATOMS], accelerations[ATOMS];
    OK(km_state_realize(state, KM_STAGE_POSITION, &err));
    OK(km_state_atom_positions(state, positions, &err));
    OK(km_state_set_atom_positions(state, positions, &err));
    EXPECT(km_molecules_fit_pdb(molecules, positions));
    OK(km_molecules_write(molecules, positions, "whole_api.pdb", &err));
    EXPECT(remove("whole_api.pdb") == 0);

    for (int i = 0; i < ATOMS; i++)
        velocities[i] = (km_vec3){0.5, 0, 0};
    OK(km_state_set_atom_velocities(state, velocities, &err));
    OK(km_state_realize(state, KM_STAGE_ACCELERATION, &err));
    OK(km_state_atom_velocities(state, velocities, &err));
    CLOSE(velocities[ATOMS - 1].x, 0.5);
    OK(km_state_atom_forces(state, forces, &err));
    OK(km_state_atom_accelerations(state, accelerations, &err));
    const double *masses = km_system_atom_masses(km_state_system(state));
    for (int i = 0; i < ATOMS; i++)
        CLOSE(masses[i] * accelerations[i].x, forces[i].x);
}

static void run_and_restore(km_state *state, double time_step)
{
    km_dynamics *dynamics;
    km_dynamics_def method = km_dynamics_def_default();
    method.method = KM_METHOD_LANGEVIN;
    method.time_step = time_step;
    km_state_set_seed(state, 7);
    OK(km_state_draw_velocities(state, 300, &err));
    OK(km_dynamics_create(state, &method, &dynamics, &err));
    OK(km_dynamics_advance(dynamics, 20 * time_step, &err));
    OK(km_checkpoint_save("whole_api.h5", state, dynamics, &err));
    OK(km_dynamics_advance(dynamics, 20 * time_step, &err));
    const double first_time = km_state_u(state)[0];
    OK(km_checkpoint_load("whole_api.h5", 0, state, dynamics, NULL, &err));
    EXPECT(remove("whole_api.h5") == 0);
    OK(km_dynamics_advance(dynamics, 20 * time_step, &err));
    const km_dynamics_report report = km_dynamics_summary(dynamics);
    EXPECT(km_state_u(state)[0] == first_time && report.steps == 40 && report.mean_temperature > 0);
    km_dynamics_destroy(dynamics);
}

static km_system *in_solvent(const km_molecules *molecules, const km_mobility_def *mobility)
{
    km_system *system;
    km_forcefield_def field = km_forcefield_def_default();
    field.solvent = KM_SOLVENT_OBC2;
    OK(km_system_create(&system, &err));
    OK(km_system_add_molecules(system, molecules, mobility, &field, &err));
    OK(km_system_check_point(system, km_point_at_atom(ATOMS - 1), &err));
    return system;
}

static void use_molecules(void)
{
    int notes = 0;
    km_molecules *molecules = peptide("GP", "amber14", NULL, &notes);
    EXPECT(km_molecules_atom_count(molecules) == ATOMS);
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = KM_MOBILITY_CARTESIAN;
    km_system *loose = in_solvent(molecules, &mobility);
    km_state *relaxed = finish(loose);
    look_at_atoms(molecules, relaxed);
    const km_minimize_def search = km_minimize_def_default();
    km_minimize_report found;
    OK(km_minimize(relaxed, &search, &found, &err));
    EXPECT(found.converged && found.rms_force <= search.tolerance);

    double time_step;
    km_loop_info ring;
    mobility = km_mobility_def_default();
    mobility.puckering = true;
    OK(km_choose_time_step(molecules, &mobility, true, true, &time_step, &err));
    km_system *jointed = in_solvent(molecules, &mobility);
    km_state *state = finish(jointed);
    OK(km_system_loop(jointed, 0, &ring, &err));
    EXPECT(ring.by_forces && km_system_count(jointed).loops == 1 && km_system_count(jointed).atoms == ATOMS);
    EXPECT(km_system_body_of_atom(jointed, 0) > 0 && km_system_body_of_atom(loose, 0) == -1);
    OK(km_state_copy(state, relaxed, &err));
    run_and_restore(state, time_step);

    km_state_destroy(state);
    km_state_destroy(relaxed);
    km_system_destroy(jointed);
    km_system_destroy(loose);
    km_molecules_destroy(molecules);
}

int main(void)
{
    use_force_elements();
    use_constraints();
    use_own_force_and_integrator();
    use_beads_and_water();
    use_molecules();
    printf("kinemol %s, with %s kernels, keeps the API of 0.1\n", km_version(), km_kernel_name());
    return EXIT_SUCCESS;
}
