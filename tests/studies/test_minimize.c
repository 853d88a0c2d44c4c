/* The Cartesian minimizer on structures with bad clashes. */
#include "support/check.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "studies/preconditioner.h"
#include "support/models.h"

#include <kinemol/kinemol.h>

#include <string.h>

enum { MOST_ATOMS = 200 };

typedef struct peptides {
    km_molecules *molecules;
    km_system *system;
    km_state *state;
    km_vec3 x[MOST_ATOMS];
} peptides;

static void load(peptides *p, const km_molecule_def *entry)
{
    km_molecules_def def = km_molecules_def_default();
    def.entries = entry;
    def.n_entries = 1;
    assert_ok(km_molecules_create(&def, &p->molecules, &failure));
    assert_true(km_molecules_atom_count(p->molecules) <= MOST_ATOMS);
    km_mobility_def mobility = km_mobility_def_default();
    mobility.base = KM_MOBILITY_CARTESIAN;
    km_forcefield_def surroundings = km_forcefield_def_default();
    surroundings.solvent = KM_SOLVENT_OBC2;
    assert_ok(km_system_create(&p->system, &failure));
    assert_ok(km_system_add_molecules(p->system, p->molecules, &mobility, &surroundings, &failure));
}

/* The reported energy must be the state's own, with no barrier in it. */
static void minimize(peptides *p)
{
    assert_ok(km_system_finish(p->system, &failure));
    assert_ok(km_state_create(p->system, 1, &p->state, &failure));
    const km_minimize_def def = km_minimize_def_default();
    km_minimize_report report;
    double energy;
    assert_ok(km_minimize(p->state, &def, &report, &failure));
    assert_true(report.converged);
    assert_ok(km_state_realize(p->state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(p->state, &energy, NULL, &failure));
    assert_close(report.energy, energy, 1e-6 * fabs(energy));
    assert_ok(km_state_atom_positions(p->state, p->x, &failure));
}

static void discard(peptides *p)
{
    km_state_destroy(p->state);
    km_system_destroy(p->system);
    km_molecules_destroy(p->molecules);
}

static int find_atom(const km_structure *s, int residue, const char *name)
{
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].residue == residue && strcmp(s->atoms[i].name, name) == 0)
            return i;
    return -1;
}

static bool is_trans(const km_structure *s, const km_vec3 x[], int residue)
{
    const km_vec3 c = x[find_atom(s, residue, "C")], n = x[find_atom(s, residue + 1, "N")], axis = km_sub(n, c);
    return km_dot(km_cross(km_sub(x[find_atom(s, residue, "CA")], c), axis),
                  km_cross(km_sub(x[find_atom(s, residue + 1, "CA")], n), axis)) < 0;
}

/* Of the three heavy neighbours of a tetrahedral carbon; 0 for any other atom. */
static int hand_of(const km_structure *s, const km_vec3 x[], int atom)
{
    km_vec3 bonds[4];
    int count = 0;
    if (s->atoms[atom].element != KM_CARBON || s->first_neighbour[atom + 1] - s->first_neighbour[atom] != 4)
        return 0;
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        if (s->atoms[s->neighbours[k]].element != KM_HYDROGEN)
            bonds[count++] = km_sub(x[s->neighbours[k]], x[atom]);
    return count < 3 ? 0 : km_dot(km_cross(bonds[0], bonds[1]), bonds[2]) > 0 ? 1 : -1;
}

/* Two pentapeptides about one centre, in which a search without barriers changes two configurations. */
TEST(clashes_invert_no_centre_and_flip_no_peptide_bond)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.structure = KM_SOURCE_DIR "/tests/studies/interpenetrating.pdb";
    entry.skip_repairs = true;
    peptides p;
    load(&p, &entry);
    minimize(&p);
    const km_structure *s = &p.molecules->structure;
    assert_int_equal(s->n_residues, 10);
    for (int i = 0; i < s->n_atoms; i++)
        assert_int_equal(hand_of(s, p.x, i), hand_of(s, s->positions, i));
    for (int r = 0; r < s->n_residues; r++)
        assert_true(r % 5 == 4 || is_trans(s, p.x, r));
    discard(&p);
}

TEST(a_force_that_lasts_may_still_turn_a_peptide_bond)
{
    km_molecule_def entry = km_molecule_def_default();
    entry.protein = "AA";
    peptides p;
    load(&p, &entry);
    km_restraint_def cis = km_restraint_def_default(KM_MEASURE_TORSION);
    const char *const names[] = {"CA", "C", "N", "CA"};
    for (int k = 0; k < 4; k++)
        cis.sites[k].point = km_point_at_atom(find_atom(&p.molecules->structure, k / 2, names[k]));
    cis.from = cis.to = 0.3;
    assert_ok(km_system_add_restraint(p.system, &cis, &failure));
    minimize(&p);
    assert_false(is_trans(&p.molecules->structure, p.x, 0));
    discard(&p);
}

static km_system *cartesian_system(const km_molecules *molecules, const char *fixed)
{
    const km_region region = {.select = fixed, .as = KM_MOBILITY_FIXED};
    const km_mobility_def mobility = {KM_MOBILITY_CARTESIAN, &region, .n_regions = fixed != NULL};
    km_forcefield_def surroundings = km_forcefield_def_default();
    surroundings.solvent = KM_SOLVENT_OBC2;
    km_system *system;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, molecules, &mobility, &surroundings, &failure));
    assert_ok(km_system_finish(system, &failure));
    return system;
}

/* Bonds, angles and torsions do not resist a rigid motion, so the tether alone answers a force that asks for one. Any
 * block that the factor lacked would show, since the bonds are a hundred times stiffer. */
TEST(the_preconditioner_leaves_rigid_motions_to_its_tether)
{
    km_molecules *molecules = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    km_system *system = cartesian_system(molecules, NULL);
    const km_structure *s = &molecules->structure;
    km_arena arena = {0};
    km_preconditioner *p = km_preconditioner_create(system, &arena);
    km_vec3 *motion = KM_NEW(&arena, km_vec3, s->n_atoms), *x = KM_NEW(&arena, km_vec3, s->n_atoms);
    km_preconditioner_factor(p, s->positions, x);
    for (int i = 0; i < s->n_atoms; i++)
        x[i] = motion[i] = km_add((km_vec3){1, 2, 3}, km_cross((km_vec3){0.3, -0.5, 0.7}, s->positions[i]));
    km_preconditioner_solve(p, x);
    for (int i = 0; i < s->n_atoms; i++)
        assert_near(km_scale(motion[0].z / x[0].z, x[i]), motion[i], 1e-9);
    km_arena_free(&arena);
    km_system_destroy(system);
    km_molecules_destroy(molecules);
}

/* With the masses as the first guess, the free peptide takes over 200. */
TEST(a_deposited_structure_relaxes_in_few_iterations_with_or_without_fixed_atoms)
{
    km_molecules *molecules = load_entry((km_molecule_def){.structure = PROTEIN_FILE, .select = "chain B"});
    for (int k = 0; k < 2; k++) {
        km_system *system = cartesian_system(molecules, k ? "resid 17-19 or name CA" : NULL);
        km_state *state;
        const km_minimize_def def = km_minimize_def_default();
        km_minimize_report report;
        assert_ok(km_state_create(system, 1, &state, &failure));
        assert_ok(km_minimize(state, &def, &report, &failure));
        assert_true(report.converged);
        assert_in_range(report.iterations, 5, 70);
        km_state_destroy(state);
        km_system_destroy(system);
    }
    km_molecules_destroy(molecules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clashes_invert_no_centre_and_flip_no_peptide_bond),
        cmocka_unit_test(a_force_that_lasts_may_still_turn_a_peptide_bond),
        cmocka_unit_test(the_preconditioner_leaves_rigid_motions_to_its_tether),
        cmocka_unit_test(a_deposited_structure_relaxes_in_few_iterations_with_or_without_fixed_atoms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
