#include "studies/folding/refine.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "molecule/molecules.h"

#include <kinemol/studies.h>
#include <math.h>
#include <stdio.h>

/* Within `slack` degrees of the target, nothing is done. */
static km_status hold_torsion(km_system *system, const int atoms[4], double target, double slack, km_error *err)
{
    km_restraint_def def = km_restraint_def_default(KM_MEASURE_TORSION);
    for (int k = 0; k < 4; k++)
        def.sites[k].point = km_point_at_atom(atoms[k]);
    def.from = remainder(target - slack, 360) * KM_DEGREE;
    def.to = remainder(target + slack, 360) * KM_DEGREE;
    def.well.stiffness = 500;
    return km_system_add_restraint(system, &def, err);
}

static km_status hold_backbone(km_system *system, const km_structure *s, int residue, const km_backbone_choice *choice,
                               km_error *err)
{
    static const char *const names[] = {"C4'", "C3'", "O3'", "P", "O5'", "C5'", "C4'", "C3'", "O3'"};
    enum { ATOMS = sizeof names / sizeof *names, OF_PREVIOUS = 3 };
    const double slack = 0.35; /* of a conformer's width */
    int atoms[ATOMS];
    for (int k = choice->conformer < 0 ? OF_PREVIOUS : 0; k < ATOMS; k++)
        atoms[k] = km_find_atom(s, residue - (k < OF_PREVIOUS), names[k]);
    for (int t = KM_SUITE_EPSILON; choice->conformer >= 0 && t < KM_SUITE_DELTA; t++)
        KM_TRY(hold_torsion(system, atoms + t - KM_SUITE_EPSILON, km_suite_conformers[choice->conformer].torsions[t],
                            slack * km_suite_widths[t], err));
    return hold_torsion(system, atoms + ATOMS - 4, choice->is_south ? 146 : 82, 5, err);
}

/* The ideal pairs of other families are flat, and many real ones are not, so those are held gently. */
static km_status hold_pair(km_system *system, const km_refinement_def *def, const km_base_contact *pair, km_error *err)
{
    const km_residue *residues = def->molecules->structure.residues;
    const km_well well = km_is_canonical_contact(def->rna, pair) ? (km_well){1000, 300} : (km_well){400, 100};
    char a[32], b[32];
    snprintf(a, sizeof a, "index %d", residues[pair->a].first_atom);
    snprintf(b, sizeof b, "index %d", residues[pair->b].first_atom);
    return km_system_add_base_pair(system, a, b, pair->family.text, well, err);
}

static km_status fill_system(km_system *system, const km_refinement_def *def, const km_backbone_choice backbone[],
                             const km_vec3 places[], bool is_soft, km_error *err)
{
    const km_rna *rna = def->rna;
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = KM_MOBILITY_CARTESIAN;
    KM_TRY(km_system_add_molecules(system, def->molecules, &mobility, is_soft ? NULL : def->forcefield, err));
    if (is_soft)
        KM_TRY(km_system_add_soft_model(system, err));
    km_reference_def bases = km_reference_def_default();
    bases.select = "name C2 C4 C6";
    bases.positions = places;
    bases.well = (km_well){is_soft ? 200 : 20, 100};
    KM_TRY(km_system_add_position_restraint(system, &bases, err));
    for (int i = 0; i < rna->length; i++)
        KM_TRY(hold_backbone(system, &def->molecules->structure, i, &backbone[i], err));
    for (int k = 0; k < rna->n_contacts; k++)
        if (!km_is_stack(&rna->contacts[k]))
            KM_TRY(hold_pair(system, def, &rna->contacts[k], err));
    for (int k = 0; k < rna->n_distances; k++)
        KM_TRY(km_system_add_restraint(system, &rna->distances[k].restraint, err));
    return km_system_finish(system, err);
}

static bool may_go_on(void *user, const km_minimize_report *so_far)
{
    (void)so_far;
    const km_refinement_def *def = user;
    return !def->must_stop || !def->must_stop(def->user);
}

static km_status minimize(km_state *state, km_refinement_def def, int iterations, km_vec3 positions[], double *energy,
                          km_error *err)
{
    const km_minimize_def minimization = {
        .tolerance = 5, .max_iterations = iterations, .progress = may_go_on, .user = &def, .by_force_alone = true};
    km_minimize_report report;
    KM_TRY(km_state_set_atom_positions(state, positions, err));
    KM_TRY(km_minimize(state, &minimization, &report, err));
    *energy = report.energy;
    KM_TRY(km_state_realize(state, KM_STAGE_POSITION, err));
    return km_state_atom_positions(state, positions, err);
}

static km_status run_stage(const km_refinement_def *def, const km_backbone_choice backbone[], bool is_soft,
                           km_vec3 positions[], double *energy, km_error *err)
{
    km_system *system;
    km_state *state = NULL;
    KM_TRY(km_system_create(&system, err));
    km_status status = fill_system(system, def, backbone, positions, is_soft, err);
    if (status == KM_OK)
        status = km_state_create(system, 1, &state, err);
    if (status == KM_OK)
        status = minimize(state, *def, is_soft ? 200 : 400, positions, energy, err);
    km_state_destroy(state);
    km_system_destroy(system);
    return status;
}

km_status km_refine_rna(const km_refinement_def *def, const km_backbone_choice backbone[], km_vec3 positions[],
                        double *energy, km_error *err)
{
    KM_TRY(run_stage(def, backbone, true, positions, energy, err));
    return run_stage(def, backbone, false, positions, energy, err);
}
