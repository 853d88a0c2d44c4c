/* Joins the bonded terms and one method for the pairs. */
#include "forces/field/field.h"

#include "base/constants.h"
#include "base/error.h"
#include "forces/cutoff/cutoff.h"
#include "forces/field/bonded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_CUTOFF 1.2 /* nm */

struct km_field {
    km_arena arena;
    km_forcefield_def def;
    km_exclusions exclusions;
    km_bonded bonded;
    const km_pair_method *method;
    const void *pair_model;
    bool has_rigid_sets;
};

typedef struct term_energies {
    _Alignas(64) double term[KM_N_TERMS];
} term_energies;

struct km_field_work {
    km_arena arena;
    const km_field *field;
    void *pair_work;
    int threads, n_parts;
    km_bonded_part *parts;
    term_energies *part_energies;
    bool knows_constants;
    double constants[KM_N_TERMS];

    /* The call in progress. */
    const km_vec3 *positions;
    km_vec3 *forces;
};

km_forcefield_def km_forcefield_def_default(void)
{
    return (km_forcefield_def){.solvent = KM_SOLVENT_VACUUM, .dielectric = 78.5, .temperature = 300, .surface = true};
}

const char *km_kernel_name(void)
{
    km_instruction_set set = KM_PLAIN;
    km_instruction_set_choose(&set, NULL); /* a wrong KINEMOL_KERNEL is reported when a force field is made */
    return km_instruction_set_name(set);
}

static km_status check_def(const km_forcefield_def *def, km_error *err)
{
    if ((unsigned)def->solvent > KM_SOLVENT_SCREENED)
        return km_fail(err, KM_ERR_INPUT, "solvent model %d is unknown; use one of km_solvent", (int)def->solvent);
    if (!(def->dielectric >= 1 && def->dielectric <= 1e6))
        return km_fail(err, KM_ERR_INPUT, "the solvent's dielectric is %g; give one from 1 to 1e6 (water has 78.5)",
                       def->dielectric);
    if (!(def->salt >= 0 && def->salt <= 20))
        return km_fail(err, KM_ERR_INPUT, "salt is %g mol/L; give a concentration from 0 to 20 mol/L", def->salt);
    if (def->salt > 0 && def->solvent == KM_SOLVENT_VACUUM)
        return km_fail(err, KM_ERR_INPUT, "salt needs a solvent; choose obc2, gbn2 or screened, or leave the salt out");
    if (def->salt > 0 && !(def->temperature >= 1 && isfinite(def->temperature)))
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g K, but screening by salt needs one of 1 K or more",
                       def->temperature);
    if (def->cutoff != 0 && def->solvent != KM_SOLVENT_SCREENED)
        return km_fail(err, KM_ERR_INPUT, "a cutoff is supported only with the screened solvent; leave it out");
    if (def->cutoff != 0 && !(def->cutoff >= 0.5 && def->cutoff <= 100))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; give one from 0.5 to 100 nm", def->cutoff);
    return KM_OK;
}

static km_status build(km_field *field, const km_molecules *molecules, const km_rigid_sets *rigid, km_error *err)
{
    const bool screened = field->def.solvent == KM_SOLVENT_SCREENED;
    if (screened && field->def.cutoff == 0)
        field->def.cutoff = DEFAULT_CUTOFF;
    const double coulomb = screened ? KM_COULOMB / field->def.dielectric : KM_COULOMB;

    km_pair_input input = {.molecules = molecules, .def = &field->def, .exclusions = &field->exclusions};
    KM_TRY(km_instruction_set_choose(&input.instruction_set, err));
    if (!km_exclusions_find(&molecules->structure, rigid->n_sets, rigid->owner, &field->arena, &field->exclusions) ||
        !km_bonded_create(molecules, rigid, coulomb, &field->arena, &field->bonded))
        return km_no_memory(err, "the force field");
    field->has_rigid_sets = rigid->n_sets > 0;
    field->method = screened ? &km_cutoff_pairs : &km_all_pairs;
    return field->method->create_model(&input, &field->arena, &field->pair_model, err);
}

km_status km_field_create(const km_molecules *molecules, const km_forcefield_def *def, const km_rigid_sets *rigid,
                          km_field **out, km_error *err)
{
    *out = NULL;
    KM_TRY(check_def(def, err));
    km_field *field = calloc(1, sizeof *field);
    if (!field)
        return km_no_memory(err, "the force field");
    field->def = *def;
    const km_status status = build(field, molecules, rigid, err);
    if (status != KM_OK) {
        km_field_destroy(field);
        return status;
    }
    *out = field;
    return KM_OK;
}

void km_field_destroy(km_field *field)
{
    if (field)
        km_arena_free(&field->arena);
    free(field);
}

const char *const *km_field_terms(const km_field *field, int *count)
{
    static const char *const names[KM_N_TERMS] = {"bond", "angle",         "torsion", "cmap",
                                                  "vdw",  "electrostatic", "solvent"};
    (void)field;
    *count = KM_N_TERMS;
    return names;
}

km_status km_field_work_create(const km_field *field, int threads, km_field_work **out, km_error *err)
{
    *out = NULL;
    km_field_work *work = calloc(1, sizeof *work);
    if (!work)
        return km_no_memory(err, "the force field");
    work->field = field;
    work->threads = threads > 1 ? threads : 1;
    work->pair_work = field->method->create_work(field->pair_model, &work->threads);
    work->n_parts = work->threads > 1 ? 4 * work->threads : 1;
    work->parts = KM_NEW(&work->arena, km_bonded_part, work->n_parts);
    work->part_energies = KM_NEW(&work->arena, term_energies, work->n_parts);
    if (!work->pair_work || work->arena.failed ||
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
    work->field->method->destroy_work(work->pair_work);
    km_arena_free(&work->arena);
    free(work);
}

void km_field_reshape(km_field_work *work) { work->knows_constants = false; }

const km_vec3 *km_field_anchors(const km_field_work *work)
{
    const km_pair_method *method = work->field->method;
    return method->anchors ? method->anchors(work->pair_work) : NULL;
}

km_status km_field_anchor(km_field_work *work, const km_vec3 anchors[], km_error *err)
{
    const km_pair_method *method = work->field->method;
    return method->anchor ? method->anchor(work->pair_work, anchors, err) : KM_OK;
}

static void add_bonded_part(void *context, int k)
{
    const km_field_work *work = context;
    work->part_energies[k] = (term_energies){0};
    km_bonded_evaluate(&work->field->bonded, &work->parts[k], work->positions, work->forces,
                       work->part_energies[k].term);
}

static void add_pair_terms(double energies[KM_N_TERMS], km_pair_energies pairs)
{
    energies[KM_TERM_VDW] += pairs.vdw;
    energies[KM_TERM_ELECTROSTATIC] += pairs.electrostatic;
    energies[KM_TERM_SOLVENT] += pairs.solvent;
}

static km_status sum_constants(const km_field *field, km_field_work *work, const km_vec3 positions[], km_error *err)
{
    km_pair_energies pairs = {0};
    if (field->has_rigid_sets)
        KM_TRY(field->method->add_constant(work->pair_work, positions, &pairs, err));
    memset(work->constants, 0, sizeof work->constants);
    km_bonded_evaluate(&field->bonded, &field->bonded.constant, positions, NULL, work->constants);
    add_pair_terms(work->constants, pairs);

    /* Positions that have blown up must not spoil later calls. */
    work->knows_constants = true;
    for (int term = 0; term < KM_N_TERMS; term++)
        work->knows_constants &= isfinite(work->constants[term]) != 0;
    return KM_OK;
}

km_status km_field_evaluate(const km_field *field, km_field_work *work, const km_vec3 positions[], km_vec3 forces[],
                            double energies[], km_error *err)
{
    km_pair_energies pairs = {0};
    KM_TRY(field->method->add_moving(work->pair_work, positions, forces, energies ? &pairs : NULL, err));
    work->positions = positions;
    work->forces = forces;
    km_run_tasks(work->threads, work->n_parts, add_bonded_part, work);
    if (!energies)
        return KM_OK;

    if (!work->knows_constants)
        KM_TRY(sum_constants(field, work, positions, err));
    for (int term = 0; term < KM_N_TERMS; term++) {
        energies[term] = work->constants[term];
        for (int k = 0; k < work->n_parts; k++)
            energies[term] += work->part_energies[k].term[term];
    }
    add_pair_terms(energies, pairs);
    return KM_OK;
}
