/* Joins the bonded terms, one method for the pairs, and what lies beyond a cutoff. */
#include "forces/field/field.h"

#include "base/cpu/profile.h"
#include "base/error.h"
#include "base/math/box.h"
#include "base/math/constants.h"
#include "forces/beads/bead_pairs.h"
#include "forces/bonded/bonded.h"
#include "forces/born_cutoff/born_cutoff.h"
#include "forces/cutoff/cutoff.h"
#include "forces/ewald/mesh.h"
#include "forces/field/dispersion.h"
#include "forces/field/settings.h"
#include "forces/pairs/virial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const term_names[KM_MOST_TERMS] = {"bond",    "angle",         "torsion", "cmap",
                                                      "vdw",     "electrostatic", "solvent", "stacking",
                                                      "network", "contact",       "basepair"};

struct km_field {
    km_arena arena;
    km_forcefield_def def;
    km_exclusions exclusions;
    km_bonded bonded;
    const km_pair_method *method; /* NULL if it has only bonded terms */
    const void *pair_model;
    bool has_rigid_sets, has_slow_part, chose_cutoff;
    const char *terms_of_model;
    int n_terms, terms[KM_MOST_TERMS]; /* those that it reports */
    const char *names[KM_MOST_TERMS];
    const km_mesh *mesh; /* or NULL */
    km_tail tail;
    int n_atoms;
    bool has_fixed;
};

typedef struct term_energies {
    _Alignas(64) double term[KM_MOST_TERMS];
} term_energies;

/* The energies within the rigid sets. Their last bits depend on where the sets were when they were summed, so they are
 * kept in the memory, ahead of the method's own. */
typedef struct constants {
    double known, term[KM_MOST_TERMS];
} constants;

enum { CONSTANTS_SIZE = sizeof(constants) / sizeof(double) };

struct km_field_work {
    km_arena arena;
    const km_field *field;
    void *pair_work;
    km_mesh_work *mesh_work;
    int threads, n_parts;
    km_bonded_part *parts;
    term_energies *part_energies;
    bool knows_memory;

    /* The call in progress. */
    const km_vec3 *positions;
    const km_mat3 *box;
    km_vec3 *forces;
};

const char *km_kernel_name(void)
{
    const km_instruction_set set = km_instruction_set_in_use();
    return km_instruction_set_name(set);
}

static void choose_terms(km_field *field)
{
    const char *of_model = field->terms_of_model;
    for (int term = 0; term < KM_MOST_TERMS; term++)
        if (field->bonded.energy_terms >> term & 1 ||
            (of_model ? !!strstr(of_model, term_names[term]) : term < KM_N_TERMS)) {
            field->terms[field->n_terms] = term;
            field->names[field->n_terms++] = term_names[term];
        }
}

static bool find_tail(km_field *field, const km_molecules *molecules, const km_mat3 *box)
{
    km_dispersion dispersion;
    if (!km_dispersion_start(&dispersion, &molecules->parameters, &field->exclusions, &field->def, &field->arena))
        return false;
    for (int i = 0; i < molecules->structure.n_atoms; i++)
        km_dispersion_add(&dispersion, i, 1);
    field->tail = km_dispersion_tail(&dispersion);
    if (field->def.dispersion_omits_pressure)
        field->tail = (km_tail){.constant = field->tail.constant + field->tail.over_volume / km_box_volume(box)};
    return true;
}

/* Coulomb's constant for the 1-4 pairs. It is never 0, which would leave them out. */
static double coulomb_in(const km_forcefield_def *def)
{
    return KM_COULOMB / (def->solvent == KM_SOLVENT_SCREENED ? def->dielectric : fmin(def->epsilon_r, 1e30));
}

static km_status build(km_field *field, const km_molecules *molecules, const km_forcefield_def *def,
                       const km_rigid_sets *rigid, const km_mat3 *box, km_error *err)
{
    KM_TRY(km_resolve_settings(molecules, def, box, &field->def, err));
    field->n_atoms = molecules->structure.n_atoms;
    field->has_fixed = rigid->has_fixed;
    km_choose_method(molecules, rigid, &field->def);
    const double coulomb = molecules->parameters.own_pairs.n_sums > 0 ? KM_COULOMB : coulomb_in(&field->def);
    km_pair_input input = {
        .molecules = molecules, .def = &field->def, .exclusions = &field->exclusions, .box = box, .rigid = rigid};
    KM_TRY(km_instruction_set_choose(&input.instruction_set, err));

    /* A rigid set can meet its own image, so in a box it is for the method to tell when the pairs within it are
     * constant. Generalized Born with a cutoff tells that anywhere. */
    const bool lists_born = km_is_born(field->def.solvent) && field->def.nonbonded == KM_NONBONDED_CUTOFF;
    const int n_groups = box || lists_born ? 0 : rigid->n_sets;
    if (!km_exclusions_find(molecules, n_groups, rigid->owner, &field->arena, &field->exclusions) ||
        !km_bonded_create(molecules, rigid, coulomb, &field->arena, &field->bonded))
        return km_no_memory(err, "the force field");
    field->has_rigid_sets = n_groups > 0;
    const km_pair_model *own = &molecules->parameters.own_pairs;
    field->method = own->n_sums > 0                                  ? &km_bead_pairs
                    : field->def.nonbonded == KM_NONBONDED_ALL_PAIRS ? &km_all_pairs
                    : lists_born                                     ? &km_born_cutoff_pairs
                                                                     : &km_cutoff_pairs;
    field->has_slow_part =
        own->has_slow_part || (km_is_born(field->def.solvent) && molecules->parameters.table.n_types == 0);
    field->chose_cutoff = lists_born && def->nonbonded == KM_NONBONDED_AUTO;
    field->terms_of_model = own->energy_terms;
    if (field->def.nonbonded == KM_NONBONDED_PME)
        KM_TRY(km_mesh_create(&input, &field->arena, &field->mesh, err));
    if (box && field->def.dispersion_correction && !find_tail(field, molecules, box))
        return km_no_memory(err, "the force field");
    return field->method->create_model(&input, &field->arena, &field->pair_model, err);
}

static km_status finish(km_field **field, km_status status)
{
    if (status == KM_OK) {
        choose_terms(*field);
    } else {
        km_field_destroy(*field);
        *field = NULL;
    }
    return status;
}

km_status km_field_create(const km_molecules *molecules, const km_forcefield_def *def, const km_rigid_sets *rigid,
                          const km_mat3 *box, km_field **out, km_error *err)
{
    *out = calloc(1, sizeof **out);
    return finish(out, *out ? build(*out, molecules, def, rigid, box, err) : km_no_memory(err, "the force field"));
}

static km_status build_soft(km_field *field, const km_molecules *molecules, km_soft_part part,
                            const km_rigid_sets *rigid, km_error *err)
{
    if (part == KM_SOFT_BONDED)
        return km_bonded_create(molecules, rigid, 0, &field->arena, &field->bonded)
                   ? KM_OK
                   : km_no_memory(err, "the soft model");
    km_pair_input input = {
        .molecules = molecules, .def = &field->def, .exclusions = &field->exclusions, .rigid = rigid};
    KM_TRY(km_instruction_set_choose(&input.instruction_set, err));
    if (!km_exclusions_find(molecules, rigid->n_sets, rigid->owner, &field->arena, &field->exclusions))
        return km_no_memory(err, "the soft model");
    field->has_rigid_sets = rigid->n_sets > 0;
    field->method = &km_soft_pairs;
    return field->method->create_model(&input, &field->arena, &field->pair_model, err);
}

km_status km_field_create_soft(const km_molecules *molecules, km_soft_part part, const km_rigid_sets *rigid,
                               km_field **out, km_error *err)
{
    *out = calloc(1, sizeof **out);
    return finish(out, *out ? build_soft(*out, molecules, part, rigid, err) : km_no_memory(err, "the soft model"));
}

void km_field_destroy(km_field *field)
{
    if (field)
        km_arena_free(&field->arena);
    free(field);
}

bool km_field_chose_cutoff(const km_field *field) { return field->chose_cutoff; }

const char *const *km_field_terms(const km_field *field, int *count)
{
    *count = field->n_terms;
    return field->names;
}

km_status km_field_work_create(const km_field *field, int threads, km_field_work **out, km_error *err)
{
    *out = NULL;
    km_field_work *work = calloc(1, sizeof *work);
    if (!work)
        return km_no_memory(err, "the force field");
    work->field = field;
    work->threads = threads > 1 ? threads : 1;
    work->pair_work = field->method ? field->method->create_work(field->pair_model, &work->threads) : NULL;
    work->mesh_work = field->mesh ? km_mesh_work_create(field->mesh, work->threads) : NULL;
    work->n_parts = work->threads > 1 ? 4 * work->threads : 1;
    work->parts = KM_NEW(&work->arena, km_bonded_part, work->n_parts);
    work->part_energies = KM_NEW(&work->arena, term_energies, work->n_parts);
    if ((field->method && !work->pair_work) || (field->mesh && !work->mesh_work) || work->arena.failed ||
        !km_bonded_divide(&field->bonded, work->n_parts, &work->arena, work->parts)) {
        km_field_work_destroy(work);
        return km_no_memory(err, "the force field");
    }
    *out = work;
    return KM_OK;
}

void km_field_work_destroy(km_field_work *work)
{
    if (!work)
        return;
    if (work->pair_work)
        work->field->method->destroy_work(work->pair_work);
    km_mesh_work_destroy(work->mesh_work);
    km_arena_free(&work->arena);
    free(work);
}

int64_t km_field_memory_size(const km_field *field)
{
    return CONSTANTS_SIZE + (field->method ? field->method->memory_size(field->pair_model) : 0);
}

void km_field_reshape(km_field_work *work) { work->knows_memory = false; }

bool km_field_has_slow_part(const km_field *field) { return field->has_slow_part; }

void km_field_weigh_slow_part(km_field_work *work, double weight)
{
    if (km_field_has_slow_part(work->field))
        work->field->method->weigh_slow_part(work->pair_work, weight);
}

static void add_bonded_part(void *context, int k)
{
    const km_field_work *work = context;
    work->part_energies[k] = (term_energies){0};
    km_bonded_evaluate(&work->field->bonded, &work->parts[k], work->positions, work->box, work->forces,
                       work->part_energies[k].term);
}

static void add_pair_terms(double energies[KM_MOST_TERMS], km_pair_energies pairs)
{
    energies[KM_TERM_VDW] += pairs.vdw;
    energies[KM_TERM_ELECTROSTATIC] += pairs.electrostatic;
    energies[KM_TERM_SOLVENT] += pairs.solvent;
    energies[KM_TERM_BASE_PAIR] += pairs.base_pairs;
}

static km_status sum_constants(const km_field *field, km_field_work *work, const km_vec3 positions[], constants *sums,
                               km_error *err)
{
    km_pair_energies pairs = {0};
    if (field->method && field->has_rigid_sets)
        KM_TRY(field->method->add_constant(work->pair_work, positions, &pairs, err));
    memset(sums, 0, sizeof *sums);
    km_bonded_evaluate(&field->bonded, &field->bonded.constant, positions, work->box, NULL, sums->term);
    add_pair_terms(sums->term, pairs);

    /* Positions that have blown up must not spoil later calls. */
    sums->known = 1;
    for (int term = 0; term < KM_MOST_TERMS; term++)
        sums->known = isfinite(sums->term[term]) ? sums->known : 0;
    return KM_OK;
}

static km_status prepare_pairs(km_field_work *work, const km_configuration *now, km_error *err)
{
    km_configuration own = *now;
    own.memory += CONSTANTS_SIZE;
    const bool is_fresh = !work->knows_memory;
    work->knows_memory = false;
    km_enter_phase(KM_PHASE_NEIGHBOURS);
    KM_TRY(work->field->method->prepare(work->pair_work, &own, is_fresh, err));
    work->knows_memory = true;
    km_enter_phase(KM_PHASE_PAIRS);
    return KM_OK;
}

static km_status add_pairs(km_field_work *work, const km_configuration *now, km_vec3 forces[],
                           km_pair_energies *energies, km_error *err)
{
    KM_TRY(prepare_pairs(work, now, err));
    return work->field->method->add_moving(work->pair_work, now->positions, forces, energies, err);
}

km_status km_field_evaluate(const km_field *field, km_field_work *work, const km_configuration *now, km_vec3 forces[],
                            double energies[], km_error *err)
{
    const km_vec3 *positions = now->positions;
    km_pair_energies pairs = {0};
    if (field->method)
        KM_TRY(add_pairs(work, now, forces, energies ? &pairs : NULL, err));
    if (field->mesh) {
        km_enter_phase(KM_PHASE_MESH);
        pairs.electrostatic += km_mesh_add(work->mesh_work, now, forces, energies != NULL);
    }
    km_enter_phase(KM_PHASE_BONDED);
    if (now->box)
        pairs.vdw += field->tail.over_volume / km_box_volume(now->box) + field->tail.constant;
    work->positions = positions;
    work->box = now->box;
    work->forces = forces;
    km_run_tasks(work->threads, work->n_parts, add_bonded_part, work);
    if (!energies)
        return KM_OK;

    constants *sums = (constants *)now->memory;
    if (sums->known == 0)
        KM_TRY(sum_constants(field, work, positions, sums, err));
    term_energies sum;
    for (int term = 0; term < KM_MOST_TERMS; term++) {
        sum.term[term] = sums->term[term];
        for (int k = 0; k < work->n_parts; k++)
            sum.term[term] += work->part_energies[k].term[term];
    }
    add_pair_terms(sum.term, pairs);
    for (int k = 0; k < field->n_terms; k++)
        energies[k] = sum.term[field->terms[k]];
    return KM_OK;
}

/* The virial */

static km_status add_bonded(void *work, const km_configuration *now, km_vec3 forces[], double *energy, km_error *err)
{
    (void)err;
    const km_bonded *bonded = &((const km_field_work *)work)->field->bonded;
    double terms[KM_MOST_TERMS] = {0};
    km_bonded_evaluate(bonded, &bonded->moving, now->positions, now->box, forces, terms);
    for (int term = 0; term < KM_MOST_TERMS; term++)
        *energy += terms[term];
    return KM_OK;
}

static km_status add_all_pair_terms(km_field_work *work, const km_configuration *now, km_vec3 forces[], double *energy,
                                    km_error *err)
{
    km_pair_energies pairs = {0};
    KM_TRY(add_pairs(work, now, forces, &pairs, err));
    *energy += pairs.vdw + pairs.electrostatic + pairs.solvent + pairs.base_pairs;
    return KM_OK;
}

static km_status add_strained_pairs(void *context, const km_configuration *now, km_vec3 forces[], double *energy,
                                    km_error *err)
{
    km_field_work *work = context;
    work->knows_memory &= !work->field->has_fixed; /* they are in new places */
    return add_all_pair_terms(work, now, forces, energy, err);
}

/* Unless some term reaches across the box, it follows from the positions and the forces, which start as zeros. */
static km_status add_bonded_virial(km_field_work *work, const km_configuration *now, km_vec3 forces[], km_mat3 *virial,
                                   km_error *err)
{
    const km_strained_energy strained = {add_bonded, work, work->field->n_atoms, KM_STRAIN_FOR_DOUBLES};
    double with_box = 0, without = 0;
    KM_TRY(add_bonded(work, now, forces, &with_box, err));
    KM_TRY(add_bonded(work, &(km_configuration){.positions = now->positions}, NULL, &without, err));
    if (with_box != without)
        return km_add_virial_by_differences(&strained, now, virial, err);
    for (int i = 0; i < work->field->n_atoms; i++)
        km_add_outer(virial, 1, now->positions[i], forces[i]);
    return KM_OK;
}

static km_status add_pair_virial(km_field_work *work, const km_configuration *now, km_vec3 forces[], km_mat3 *virial,
                                 km_error *err)
{
    const km_field *field = work->field;
    if (field->method->add_virial && !km_is_born(field->def.solvent)) {
        KM_TRY(prepare_pairs(work, now, err));
        return field->method->add_virial(work->pair_work, now->positions, forces, virial, err);
    }
    KM_SCRATCH km_arena scratch = {0};
    KM_TRY(add_all_pair_terms(work, now, forces, &(double){0}, err));
    const size_t bytes = (size_t)km_field_memory_size(field) * sizeof *now->memory;
    km_configuration copy = *now;
    copy.memory = km_arena_alloc(&scratch, bytes, 1);
    if (!copy.memory)
        return km_no_memory(err, "the pressure");
    memcpy(copy.memory, now->memory, bytes);
    const km_strained_energy strained = {add_strained_pairs, work, field->n_atoms, KM_STRAIN_FOR_FLOATS};
    const km_status status = km_add_virial_by_differences(&strained, &copy, virial, err);
    work->knows_memory &= !field->has_fixed && memcmp(copy.memory, now->memory, bytes) == 0;
    return status;
}

km_status km_field_virial(const km_field *field, km_field_work *work, const km_configuration *now, km_vec3 forces[],
                          km_mat3 *virial, km_error *err)
{
    memset(forces, 0, (size_t)field->n_atoms * sizeof *forces);
    *virial = (km_mat3){0};
    km_add_matrix(virial, (field->tail.over_volume + field->tail.impulse) / km_box_volume(now->box),
                  km_mat3_identity());
    KM_TRY(add_bonded_virial(work, now, forces, virial, err));
    KM_TRY(add_pair_virial(work, now, forces, virial, err));
    if (field->mesh)
        km_mesh_add_virial(work->mesh_work, now, forces, virial);
    return KM_OK;
}
