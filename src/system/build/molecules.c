/* Molecules join a system as matter, and their force field joins it as one force among others. */
#include "system/build/molecules.h"

#include "forces/field/field.h"
#include "system/open/pools.h"
#include "system/restraints/listed_positions.h"

#include <kinemol/restraints.h>

#include <stdlib.h>

typedef struct field_workspace {
    km_field_work *work;
    uint64_t epoch; /* the state's count when the field last saw it */
    double energies[];
} field_workspace;

static km_status create_workspace(const void *field, int threads, void **out, km_error *err)
{
    int n_terms;
    km_field_terms(field, &n_terms);
    field_workspace *workspace = *out = calloc(1, sizeof *workspace + (size_t)n_terms * sizeof(double));
    return workspace ? km_field_work_create(field, threads, &workspace->work, err)
                     : km_no_memory(err, "the force field");
}

static void destroy_workspace(void *workspace)
{
    km_field_work_destroy(((field_workspace *)workspace)->work);
    free(workspace);
}

static void destroy_field(void *field) { km_field_destroy(field); }

static void follow_epoch(field_workspace *workspace, const km_force_context *context)
{
    if (workspace->epoch != km_force_epoch(context))
        km_field_reshape(workspace->work);
    workspace->epoch = km_force_epoch(context);
}

static km_status apply_field(const void *field, void *memory, km_force_context *context, km_error *err)
{
    field_workspace *workspace = memory;
    const km_state *state = context->state;
    follow_epoch(workspace, context);
    km_field_weigh_slow_part(workspace->work, state->slow_weight);
    const km_configuration now = {state->atom_positions, km_force_box(context), km_force_memory(context), state->time,
                                  !state->has_fixed_forces};
    KM_TRY(km_field_evaluate(field, workspace->work, &now, context->load->atom,
                             context->wants_energy ? workspace->energies : NULL, err));
    for (int t = 0; context->wants_energy && t < context->force->def.n_terms; t++)
        km_force_add_energy(context, t, workspace->energies[t]);
    return KM_OK;
}

bool km_system_has_only_field(const km_system *system)
{
    return system->n_forces == 1 && system->forces[0].def.apply == apply_field;
}

static km_status add_field_virial(void *memory, km_force_context *context, km_vec3 forces[], km_mat3 *virial,
                                  km_error *err)
{
    field_workspace *workspace = memory;
    const km_state *state = context->state;
    follow_epoch(workspace, context);
    km_field_weigh_slow_part(workspace->work, 1);
    const km_configuration now = {state->atom_positions, &state->box, km_force_memory(context), .time = state->time};
    return km_field_virial(context->force->def.data, workspace->work, &now, forces, virial, err);
}

/* The system takes the field, whether or not this succeeds. */
static km_status take_field(km_system *system, km_field *field, km_error *err)
{
    km_force_def def = {.data = field,
                        .memory_size = km_field_memory_size(field),
                        .memory_version = 1,
                        .apply = apply_field,
                        .create_workspace = create_workspace,
                        .destroy_workspace = destroy_workspace,
                        .destroy = destroy_field};
    system->has_slow_forces = km_field_has_slow_part(field);
    system->chose_born_cutoff = km_field_chose_cutoff(field);
    def.terms = km_field_terms(field, &def.n_terms);
    KM_TRY(km_system_add_force(system, &def, err));
    system->forces[system->n_forces - 1].add_virial = add_field_virial;
    return KM_OK;
}

static km_status add_field(km_system *system, const km_molecules *molecules, const km_forcefield_def *forcefield,
                           const km_mat3 *box, km_error *err)
{
    const km_rigid_sets rigid = km_rigid_sets_of(&system->cut);
    km_field *field;
    KM_TRY(km_field_create(molecules, forcefield, &rigid, box, &field, err));
    return take_field(system, field, err);
}

static km_status add_soft_part(km_system *system, km_soft_part part, const char *name, km_error *err)
{
    const km_rigid_sets rigid = km_rigid_sets_of(&system->cut);
    km_field *field;
    KM_TRY(km_system_name_forces(system, name, err));
    KM_TRY(km_field_create_soft(system->molecules, part, &rigid, &field, err));
    return take_field(system, field, err);
}

km_status km_system_add_soft_model(km_system *system, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (!system->molecules || system->molecules->is_coarse || system->periodic)
        return km_fail(err, KM_ERR_INPUT, "the soft model is for molecules of atoms, not beads, with no periodic box");
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].def.apply == apply_field)
            return km_fail(err, KM_ERR_INPUT, "the molecules have a force field already; add them with none");
    const int open_group = system->open_group;
    km_status status = add_soft_part(system, KM_SOFT_BONDED, NULL, err);
    if (status == KM_OK)
        status = add_soft_part(system, KM_SOFT_REPULSION, "repulsion", err);
    system->open_group = open_group;
    return status;
}

km_status km_system_add_molecules_as(km_system *system, const km_molecules *molecules, const km_molecules *interacting,
                                     const km_mobility_def *mobility, const km_forcefield_def *forcefield,
                                     km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (system->molecules)
        return km_fail(err, KM_ERR_INPUT, "the system has its molecules already; load them all as one km_molecules");
    const km_mat3 *box = system->periodic ? &system->box : km_molecules_box(molecules);
    km_status status = km_cut_create(molecules, mobility, &system->cut, err);
    if (status == KM_OK && molecules->n_species > 0)
        status = km_add_pools(system, molecules, forcefield, box, err);
    else if (status == KM_OK && forcefield)
        status = add_field(system, interacting, forcefield, box, err);
    if (status != KM_OK) {
        km_arena_free(&system->cut.arena);
        system->cut = (km_cut){0};
        return status;
    }
    system->periodic = box != NULL;
    system->box = box ? *box : system->box;
    system->molecules = molecules;
    system->n_atoms = molecules->structure.n_atoms;
    return forcefield ? km_add_listed_positions(system, err) : KM_OK;
}

km_status km_system_add_molecules(km_system *system, const km_molecules *molecules, const km_mobility_def *mobility,
                                  const km_forcefield_def *forcefield, km_error *err)
{
    return km_system_add_molecules_as(system, molecules, molecules, mobility, forcefield, err);
}
