/* Setting up bead models, as a user does: mapping, placement, edited models, and what is refused. */
#include "app/command.h"
#include "support/samples.h"

#include "base/math/box.h"

#include <stdio.h>
#include <string.h>

#define CONDITIONS "temperature: 293 K\nsolvent: {salt: 0.15 M}\n"
#define CALVADOS "forcefield: calvados2\n" CONDITIONS
#define TWO_DOMAINS "structure: " KM_SOURCE_DIR "/inputs/two-domains.pdb, domains: [resid 1-60, resid 81-140]"
#define BEAD(residue, number, x) "ATOM      1  CA  " residue " A   " #number "    " x "   0.000   0.000\n"

static int evaluate(const char *input)
{
    write_file("in.yaml", input);
    return kinemol("eval in.yaml --json");
}

#define assert_evaluates(input) assert_exit(evaluate(input), 0, "")

static km_vec3 position(int atom)
{
    const json_t *row = json_array_get(result("atoms.position"), (size_t)atom);
    return (km_vec3){json_number_value(json_array_get(row, 0)), json_number_value(json_array_get(row, 1)),
                     json_number_value(json_array_get(row, 2))};
}

/* Between different molecules, each of this many atoms. */
static double least_distance(const km_mat3 *box, int per_molecule)
{
    static km_vec3 x[2000];
    double least = INFINITY;
    for (int j = 0; j < number("model.atoms"); j++) {
        x[j] = position(j);
        for (int i = 0; i < j / per_molecule * per_molecule; i++)
            least = fmin(least, km_norm(km_nearest_image(box, km_sub(x[i], x[j]))));
    }
    return least;
}

TEST(two_charged_beads_have_the_energy_of_the_formulas)
{
    write_file("two.pdb", BEAD("LYS", 1, "   0.000") "TER\n" BEAD("HIE", 1, "  25.000"));
    assert_evaluates("forcefield: calvados2\nmolecules: [{structure: two.pdb, charged_termini: amino}]\n"
                     "temperature: 293\nsolvent: {salt: 0.15, ph: 6}");
    const double A = 1.730014, kappa = 1.269738; /* at this temperature and salt */
    assert_close(number("energy.potential"), A * 2 * 1.5 * (exp(-2.5 * kappa) / 2.5 - exp(-4 * kappa) / 4), 2e-6);
    assert_close(number("atoms.force.0.0") / number("atoms.acceleration.0.0"), 128.17 + 2, 1e-9);
}

TEST(each_model_puts_its_beads_where_it_says)
{
    write_file("gly.pdb", "ATOM      1  N   GLY A   1       0.000   0.000   0.000\n" BEAD("GLY", 1, "   1.500"));
    assert_evaluates(CALVADOS "molecules: [{structure: gly.pdb}]");
    assert_close(position(0).x, 0.15, 1e-12);
    assert_runs("eval in.yaml --json --set forcefield=calvados3");
    assert_close(position(0).x, 0.15 * 12.011 / (12.011 + 14.007), 1e-12);

    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    const km_vec3 *x = hairpin->structure.positions;
    assert_evaluates(CALVADOS "molecules: [{structure: " HAIRPIN_FILE "}]");
    const char *const sites[] = {"resid 1 and name O5'", "resid 1 and name N9", "resid 2 and name P",
                                 "resid 2 and name N9",  "resid 3 and name P",  "resid 3 and name N1"};
    for (int k = 0; k < 6; k++)
        assert_near(position(k), x[only_atom(hairpin, sites[k])], 1e-12);
    km_molecules_destroy(hairpin);
}

TEST(a_wrapped_chain_is_made_whole)
{
    write_file("wrapped.pdb", BEAD("GLY", 1, "  89.000") BEAD("GLY", 2, "   2.800") BEAD("GLY", 3, "   6.600"));
    const char *const entries[] = {"structure: wrapped.pdb", "protein: GGG, coordinates: wrapped.pdb"};
    for (int k = 0; k < 2; k++) {
        write_file("in.yaml", CALVADOS "box: [9, 9, 9]");
        assert_runs("eval in.yaml --json --set 'molecules=[{%s}]'", entries[k]);
        assert_close(position(2).x, 9.66, 1e-12);
        assert_close(number("energy.terms.bond"), 0, 1e-12);
    }
}

TEST(chains_that_a_file_wrapped_apart_keep_their_contacts_and_networks)
{
    write_file("apart.pdb", BEAD("GLY", 1, "  87.000") BEAD("GLY", 2, "   0.800") "TER\n" BEAD("GLY", 3, "   5.000"));
    assert_evaluates("forcefield: go-ca\nmolecules: [{structure: apart.pdb}]\nbox: [9, 9, 9]");
    assert_close(number("energy.terms.contact"), -3, 1e-9);

    write_file("moved.pdb", BEAD("GLY", 1, "  87.000") BEAD("GLY", 2, "   0.800") BEAD("GLY", 3, "   6.000"));
    assert_evaluates(CALVADOS "molecules: [{structure: apart.pdb, domains: [all], coordinates: moved.pdb}]\n"
                              "box: [9, 9, 9]");
    assert_close(number("energy.terms.network"), 700 * 0.1 * 0.1 / 2, 1e-9);

    /* A structure that is whole gains no contact from a tight box. */
    write_file("whole.pdb", BEAD("GLY", 1, "   0.000") "TER\n" BEAD("GLY", 2, "  26.000"));
    assert_evaluates("forcefield: go-ca\nmolecules: [{structure: whole.pdb}]\nbox: [3, 3, 3]");
    assert_close(number("energy.terms.contact"), 0, 0);
}

TEST(a_gap_of_one_residue_draws_a_warning)
{
    write_file("chain.pdb", ideal_chain("GLY GLY GLY GLY"));
    write_file("in.yaml", CALVADOS "molecules: [{structure: chain.pdb}]");
    const char *const selections[] = {"all", "name CA"};
    for (int k = 0; k < 2; k++) {
        assert_runs("eval in.yaml --set 'molecules.0.select=%s'", selections[k]);
        assert_null(strstr(messages(), "gap"));
        assert_exit(kinemol("eval in.yaml --set 'molecules.0.select=%s and not resid 2'", selections[k]), 0,
                    "1 bonds cross a gap, the first from GLY 1");
    }
}

TEST(coordinates_are_read_whatever_their_labels)
{
    write_file("bare.pdb", "ATOM                             0.000   0.000   0.000\n"
                           "ATOM  *****  CA AGLY A****       3.800   0.000   0.000\n"
                           "ATOM  *****  CA BGLY A****       7.600   0.000   0.000\n");
    assert_evaluates(CALVADOS "molecules: [{protein: GGG, coordinates: bare.pdb}]");
    for (int i = 0; i < 3; i++)
        assert_close(position(i).x, 0.38 * i, 1e-12);
}

TEST(an_unfolded_chain_makes_its_contact_with_the_nearest_image)
{
    write_file("folded.pdb", BEAD("GLY", 1, "   0.000") BEAD("GLY", 2, "   7.000") BEAD("GLY", 3, "  14.000")
                                 BEAD("GLY", 4, "   9.000") BEAD("GLY", 5, "   4.000"));
    write_file("open.pdb", BEAD("GLY", 1, "   0.000") BEAD("GLY", 2, "   7.000") BEAD("GLY", 3, "  14.000")
                               BEAD("GLY", 4, "  21.000") BEAD("GLY", 5, "  28.000"));
    assert_evaluates(
        "forcefield: go-ca\nmolecules: [{structure: folded.pdb, coordinates: open.pdb}]\nbox: [3.2, 4, 4]");
    assert_close(number("energy.terms.contact"), -3, 1e-9);
}

TEST(walks_fill_a_dense_slab_without_overlap_and_follow_the_seed)
{
    assert_evaluates(CALVADOS "molecules: [{protein: GSGSGSGSGSGSGSGSGSGSGSGSGSGSGS, copies: 25}]\n"
                              "box: [8, 8, 40]\nplacement: {slab: 6}\nseed: 1");
    assert_true(least_distance(&(km_mat3){{{8, 0, 0}, {0, 8, 0}, {0, 0, 40}}}, 30) >= 0.6);
    assert_close(number("energy.terms.bond"), 0, 1e-12);
    for (int i = 0; i < 750; i++)
        assert_close(position(i).z, 20, 3);
    const km_vec3 last = position(749);
    assert_runs("eval in.yaml --json");
    assert_near(position(749), last, 0);
    assert_runs("eval in.yaml --json --set seed=2");
    assert_true(km_distance(position(749), last) > 0);
    assert_exit(kinemol("eval in.yaml --set molecules.0.copies=1000"), 2, "no room");
}

TEST(copies_of_a_structure_keep_their_domains)
{
    assert_evaluates("forcefield: calvados3\n" CONDITIONS "molecules: [{" TWO_DOMAINS ", copies: 8}]\n"
                     "box: [16, 16, 40]\nplacement: {slab: 8}\n"
                     "mobility: {regions: [{select: resid 1-60, as: rigid, per: molecule}]}");
    assert_true(least_distance(&(km_mat3){{{16, 0, 0}, {0, 16, 0}, {0, 0, 40}}}, 140) >= 0.6);
    assert_close(number("energy.terms.network"), 0, 1e-12);
    assert_int_equal(number("model.dof"), 8 * (6 + 80 * 3));
    for (int i = 0; i < 8 * 140; i++)
        assert_close(position(i).z, 20, 4);
}

TEST(atoms_have_copies_too)
{
    assert_evaluates("molecules: [{structure: " HAIRPIN_FILE "}]");
    const double bonds = number("energy.terms.bond");
    const km_vec3 first = position(0);
    assert_runs("eval in.yaml --json --set molecules.0.copies=3");
    assert_close(number("energy.terms.bond"), 3 * bonds, 1e-6);
    assert_near(position(0), first, 0);
    assert_true(least_distance(NULL, 447) >= 0.3);
}

TEST(a_run_takes_its_models_step_and_its_final_structure_reads_back)
{
    const char *const inputs[] = {"forcefield: sis-rna\nmolecules: [{rna: GGGAAAUCC, copies: 2}]\n",
                                  "forcefield: calvados2\nmolecules: [{rna: GGAU, copies: 2}, {protein: KHE}]\n"};
    const double steps[] = {40, 200}, frictions[] = {0.5, 0.01};
    for (int k = 0; k < 2; k++) {
        write_file("in.yaml",
                   replaced(CONDITIONS "seed: 1\nprotocol: [{do: dynamics, duration: 2}]\n#", "#", inputs[k]));
        assert_runs("run in.yaml --json --set protocol.0.friction=%g", frictions[k]);
        const double potential = number("energy.potential");
        assert_runs("run in.yaml --json --overwrite --set output.final=final.pdb");
        assert_close(number("run.steps"), steps[k], 0);
        assert_close(number("energy.potential"), potential, 0);
        assert_runs("eval in.yaml --json --set 'molecules=[{structure: final.pdb}]'");
        assert_close(number("energy.potential"), potential, 0.3); /* the file rounds to 1e-4 nm */
    }
}

TEST(an_edited_model_is_used_and_its_faults_are_named)
{
    const char *shipped = file_text(KM_SOURCE_DIR "/forcefields/calvados2.beads");
    write_file("two.pdb", BEAD("GLY", 1, "   0.000") BEAD("PTR", 2, "   4.000"));
    write_file("mine.beads", replaced(replaced(shipped, "8033  0.38", "1000 0.3"), "bead  SER",
                                      "BEAD ptr 165 0.6 0.1 -2\r\nbead SER"));
    assert_evaluates("forcefield: mine.beads\n" CONDITIONS "molecules: [{structure: two.pdb}]");
    assert_close(number("energy.terms.bond"), 1000 * 0.1 * 0.1 / 2, 1e-9);

    const char *const faults[][3] = {{"kinemol-beads 1", "kinemol-beads 2", "version 2"},
                                     {"8033  0.38", "8033", "`bond` takes 2 numbers"},
                                     {"8033  0.38", "8033  0,38", "'0,38'"},
                                     {"termini ", "ends ", "no keyword `ends`"},
                                     {"\nnetwork ", "\n# ", "no line `network`"},
                                     {"letter   TPO   O", "letter TPO B", "each letter once"},
                                     {"crowder  PEG", "crowder  PEO", "no `bead` line"},
                                     {"bead  CYS", "bead  ALA", "ALA is given twice"}};
    for (size_t k = 0; k < sizeof faults / sizeof *faults; k++) {
        write_file("mine.beads", replaced(shipped, faults[k][0], faults[k][1]));
        assert_exit(kinemol("eval in.yaml"), 2, faults[k][2]);
    }

    const char *const of_pairs[][3] = {{"pair  ALA  GLY", "# ", "no line `pair ALA GLY`"},
                                       {"pair  ALA  GLY", "pair ARG ALA", "given twice"},
                                       {"0.692168   11", "0.692168 2.5", "whole number"},
                                       {"0.692168   11", "0.692168 11 1.5", "nominal charges"}};
    for (size_t k = 0; k < sizeof of_pairs / sizeof *of_pairs; k++) {
        write_file("mine.beads",
                   replaced(file_text(KM_SOURCE_DIR "/forcefields/mpipi.beads"), of_pairs[k][0], of_pairs[k][1]));
        assert_exit(kinemol("eval in.yaml"), 2, of_pairs[k][2]);
    }
}

TEST(phosphorylated_residues_and_peg_are_named_in_a_sequence_and_read_back)
{
    assert_exit(evaluate(CALVADOS "molecules: [{protein: '(G[sep])2 O'}, {protein: '[PEG]20', copies: 3}]"), 0,
                "2 SEP");
    assert_close(number("model.atoms"), 65, 0);
    assert_close(number("model.charge"), -3 - 2 / (1 + pow(10, 6.01 - 7)) - 1 / (1 + pow(10, 6.3 - 7)),
                 5e-5); /* it is printed to four places */
    assert_close(km_distance(position(5), position(6)), 0.33, 1e-9);

    write_file("three.pdb", BEAD("PEG", 1, "   0.000") BEAD("PEG", 2, " -30.000") "TER\n" BEAD("TRP", 1, "   7.000"));
    assert_evaluates(CALVADOS "molecules: [{structure: three.pdb, charged_termini: carboxyl}]");
    const double sixth = pow(0.539 / 0.7, 6), at_cutoff = pow(0.539 / 2, 6);
    assert_close(number("energy.terms.vdw"), 4 * 0.8368 * 0.2 * (sixth * (sixth - 1) - at_cutoff * (at_cutoff - 1)),
                 1e-6);
    assert_close(number("model.charge"), -1, 0);
}

TEST(mpipi_weakens_the_pairs_of_a_domain_and_says_that_it_ignores_salt)
{
    write_file("two.pdb", BEAD("TYR", 1, "   0.000") "TER\n" BEAD("TYR", 2, "   8.000"));
    assert_exit(evaluate("forcefield: mpipi\n" CONDITIONS "molecules: [{structure: two.pdb}]"), 0, "`salt` is ignored");
    const double whole = number("energy.terms.vdw");
    assert_true(whole < -1);
    assert_evaluates("forcefield: mpipi\nmolecules: [{structure: two.pdb, domains: [resid 1]}]");
    assert_close(number("energy.terms.vdw"), sqrt(0.7) * whole, 1e-6);
}

TEST(what_a_model_cannot_use_is_refused)
{
    write_file("wet.pdb", BEAD("GLY", 1, "   0.000") "HETATM    2  O   HOH A   2       9.000   0.000   0.000\n");
    const char *const faults[][2] = {
        {CALVADOS "molecules: [{structure: wet.pdb}]", "HOH 2"},
        {CALVADOS "molecules: [{dna: ACGT}]", "DNA"},
        {CALVADOS "molecules: [{protein: GGG, coordinates: wet.pdb}]", "of 2 beads"},
        {CALVADOS "molecules: [{protein: GGG, domains: [all]}]", "structure"},
        {"forcefield: mpipi\nmolecules: [{structure: " HAIRPIN_FILE ", domains: [all]}]", "holds RNA"},
        {"forcefield: mpipi\nmolecules: [{protein: 'G[SEP]G'}]", "mpipi has no bead"},
        {"forcefield: hps-kr\nmolecules: [{protein: GBG}]", "'B' at residue 2"},
        {"forcefield: hps-kr\nmolecules: [{protein: GGG, charged_termini: amino}]", "charges none"},
        {"forcefield: mpipi-recharged\ntemperature: 293\nmolecules: [{protein: GGG}]", "ionic strength"},
        {"forcefield: mpipi-recharged\n" CONDITIONS "molecules: [{rna: UAU}]", "no bead for A 2"},
        {CALVADOS "molecules: [{protein: ABA, secondary: HHH}]", "cannot be given a shape"},
        {CALVADOS "molecules: [{structure: wet.pdb, select: protein, domains: [resid 9]}]", "selects nothing"},
        {CALVADOS "molecules: [{protein: GGG, copies: 2000000000}]", "limit"},
        {CALVADOS "molecules: [{protein: GGG}]\nbox: [9, 7.9, 9]", "cutoff"},
        {CALVADOS "molecules: [{protein: GGG}]\nbox: [9, 9, 9]\nplacement: {slab: 10}", "slab"},
        {CALVADOS "molecules: [{protein: GGG}]\ngo: {epsilon: 2}", "Go model"},
        {"forcefield: calvados2\nmolecules: [{protein: GGG}]\ntemperature: 293", "ionic strength"},
        {"forcefield: calvados2\nmolecules: [{protein: GGG}]\nsolvent: {salt: 0}", "temperature"},
        {"forcefield: sis-rna\nmolecules: [{rna: GGG}]\nsolvent: {model: obc2}", "built in"},
        {"forcefield: sis-rna\nmolecules: [{rna: GC&GC, pairs: '((&))'}]\n"
         "mobility: {regions: [{select: helices, as: rigid}]}",
         "beads have no `helices`"},
        {"forcefield: sis-rna\nmolecules: [{protein: GGG}]", "no bead for GLY"},
        {"forcefield: go-ca\nmolecules: [{protein: GGG}]", "structure"},
        {"forcefield: [amber14, go-ca]\nmolecules: [{protein: GGG}]", "alone"},
        {"molecules: [{protein: GGG, charged_termini: none}]", "bead models"},
        {"molecules: [{protein: GGG}]\nsolvent: {ph: 5}", "bead models"}};
    for (size_t k = 0; k < sizeof faults / sizeof *faults; k++)
        assert_exit(evaluate(faults[k][0]), 2, faults[k][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_charged_beads_have_the_energy_of_the_formulas),
        cmocka_unit_test(each_model_puts_its_beads_where_it_says),
        cmocka_unit_test(a_wrapped_chain_is_made_whole),
        cmocka_unit_test(chains_that_a_file_wrapped_apart_keep_their_contacts_and_networks),
        cmocka_unit_test(a_gap_of_one_residue_draws_a_warning),
        cmocka_unit_test(coordinates_are_read_whatever_their_labels),
        cmocka_unit_test(an_unfolded_chain_makes_its_contact_with_the_nearest_image),
        cmocka_unit_test(walks_fill_a_dense_slab_without_overlap_and_follow_the_seed),
        cmocka_unit_test(copies_of_a_structure_keep_their_domains),
        cmocka_unit_test(atoms_have_copies_too),
        cmocka_unit_test(a_run_takes_its_models_step_and_its_final_structure_reads_back),
        cmocka_unit_test(an_edited_model_is_used_and_its_faults_are_named),
        cmocka_unit_test(phosphorylated_residues_and_peg_are_named_in_a_sequence_and_read_back),
        cmocka_unit_test(mpipi_weakens_the_pairs_of_a_domain_and_says_that_it_ignores_salt),
        cmocka_unit_test(what_a_model_cannot_use_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
