/* What kinemol makes of entries that say little: their domains, their places and their copies. */
#include "app/command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TWO_DOMAINS KM_SOURCE_DIR "/inputs/two-domains.pdb"
#define HAIRPIN KM_SOURCE_DIR "/inputs/2koc.pdb"
#define CALVADOS "forcefield: calvados3\ntemperature: 280 K\nsolvent: {salt: 0.15 M}\nseed: 1\n"

enum { RESIDUES = 140 };

#define assert_said(words) assert_exit(0, 0, words)

TEST(a_folded_protein_gets_its_domains_and_they_are_the_ones_printed)
{
    write_file("in.yaml",
               CALVADOS "molecules: [{structure: '" TWO_DOMAINS "'}]\n"
                        "protocol: [{do: minimize}, {do: dynamics, steps: 500}]\noutput: {final: beads.pdb}");
    assert_exit(kinemol("run in.yaml --json"), 0, "2 folded domains were found from its contacts");
    assert_said("domain 1: resid 1-60\n");
    assert_said("domain 2: resid 81-140\n");
    const double energy = number("energy.potential");
    assert_runs("run in.yaml --json --overwrite --set 'molecules.0.domains=[resid 1-60, resid 81-140]'");
    assert_close(number("energy.potential"), energy, 0);
    assert_exit(kinemol("info in.yaml --set molecules.0.structure=beads.pdb --set output=null"), 0, "2 folded domains");
    assert_exit(kinemol("info in.yaml --set forcefield=calvados2"), 0, "2 folded domains");
    assert_runs("run in.yaml --json --overwrite --set molecules.0.domains=none");
    assert_close(number("energy.terms.network"), 0, 0);
}

TEST(a_collapsed_chain_and_a_lone_helix_get_no_domain)
{
    write_file("in.yaml", CALVADOS "molecules: [{protein: (YGFGWS)15}]\n"
                                   "protocol: [{do: dynamics, duration: 300 ps}]\noutput: {final: globule.pdb}");
    assert_runs("run in.yaml");
    write_file("in.yaml", "molecules: [{protein: A20, secondary: HHHHHHHHHHHHHHHHHHHH}]");
    assert_runs("build in.yaml -o helix.pdb");
    write_file("in.yaml", CALVADOS "molecules: [{structure: globule.pdb}]");
    assert_exit(kinemol("info in.yaml"), 0, "no folded domain");
    assert_exit(kinemol("info in.yaml --set molecules.0.structure=helix.pdb"), 0, "no folded domain");
}

/* The two domains, with these values in the column of B-factors: the first domain's, the linker's, the second's. */
static void write_model(const char *path, const double values[3])
{
    char *text = strdup(file_text(TWO_DOMAINS)), columns[16];
    for (char *line = text; (line = strstr(line, "ATOM  ")); line++) {
        const long residue = strtol(line + 22, NULL, 10);
        snprintf(columns, sizeof columns, "%6.2f", values[(residue > 60) + (residue > 80)]);
        memcpy(line + 60, columns, 6);
    }
    write_file(path, text);
    free(text);
}

/* Small only within the first `sure` residues. */
static void write_errors(const char *head, int size, int sure, const char *tail)
{
    FILE *file = fopen("pae.json", "w");
    assert_non_null(file);
    fputs(head, file);
    for (int k = 0; k < size * size; k++)
        fprintf(file, "%s%s",
                k == 0     ? "[["
                : k % size ? ","
                           : "],[",
                k / size < sure && k % size < sure ? "1.5" : "25");
    fprintf(file, "]]%s", tail);
    fclose(file);
}

TEST(a_predictors_confidence_decides_and_b_factors_do_not)
{
    write_file("in.yaml", CALVADOS "molecules: [{structure: model.pdb}]");
    write_model("model.pdb", (double[]){55, 30, 95});
    assert_exit(kinemol("info in.yaml"), 0, "1 folded domain was found from its pLDDT");
    assert_said("domain 1: resid 8");
    write_model("model.pdb", (double[]){15, 90, 25});
    assert_exit(kinemol("info in.yaml"), 0, "2 folded domains were found from its contacts");

    write_model("model.pdb", (double[]){95, 30, 95});
    write_errors("[{\"predicted_aligned_error\":", RESIDUES, 60, "}]");
    assert_exit(kinemol("info in.yaml --set molecules.0.pae=pae.json"), 0,
                "1 folded domain was found from its pLDDT and PAE");
    assert_said("domain 1: resid 1-");
    assert_exit(kinemol("info in.yaml --set molecules.0.pae=pae.json --set 'molecules.0.select=resid 70-140'"), 0,
                "no folded domain");
    write_errors("{\"token_chain_ids\": [\"A\", \"A\"], \"token_res_ids\": [2, 1], \"pae\":", 2, 2, "}");
    assert_runs("info in.yaml --set molecules.0.pae=pae.json --set 'molecules.0.select=resid 1-2'");
    assert_exit(kinemol("info in.yaml --set molecules.0.pae=pae.json"), 2, "no row for");
}

TEST(aligned_errors_of_another_kind_are_refused)
{
    static const char *const cases[][2] = {{"{\"pae\": [[1, 2], [2, 1]]}", "it has 2 rows, and the structure has 140"},
                                           {"{\"pae\": [[1, 2], [2]]}", "not square"},
                                           {"{\"pae\": [[null]]}", "not a distance"},
                                           {"{\"plddt\": [90]}", "no matrix"},
                                           {"[]", "no matrix"},
                                           {"{\"pae\": [[", "pae.json:1"}};
    write_file("in.yaml", CALVADOS "molecules: [{structure: '" TWO_DOMAINS "', pae: pae.json}]");
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        write_file("pae.json", cases[k][0]);
        assert_exit(kinemol("info in.yaml"), 2, cases[k][1]);
    }
    assert_exit(kinemol("info in.yaml --set molecules.0.domains=all"), 2, "keep one");
}

TEST(entries_that_interpenetrate_are_placed_clear)
{
    static const char *const inputs[] = {
        CALVADOS "molecules: [{structure: '" TWO_DOMAINS "'}, {structure: '" TWO_DOMAINS "', select: resid 1-60}]",
        "molecules: [{structure: '" HAIRPIN "'}, {structure: '" HAIRPIN "', model: 1, select: resid 5-9}]"};
    for (int k = 0; k < 2; k++) {
        write_file("in.yaml", inputs[k]);
        assert_exit(kinemol("eval in.yaml --json"), 0, "molecules.1 overlaps");
        assert_true(number("energy.terms.vdw") < 500);
        assert_runs("build in.yaml -o kept.pdb --overwrite --set molecules.1.overlap=keep");
        assert_null(strstr(messages(), "overlaps"));
    }
}

/* The second entry is twelve ions, of which three lie on atoms of the first. */
TEST(entries_of_one_frame_stay_in_it_despite_a_few_clashes)
{
    write_file("in.yaml", "molecules: [{structure: '" HAIRPIN "'}]");
    assert_runs("eval in.yaml --json");
    char text[2000], *end = text, path[64];
    double first_x = 0;
    for (int k = 0; k < 12; k++) {
        double at[3];
        for (int axis = 0; axis < 3; axis++) {
            snprintf(path, sizeof path, "atoms.position.%d.%d", 30 * k, axis);
            at[axis] = 10 * number(path) + (k < 3 ? 0.5 : 40);
        }
        first_x = k == 0 ? at[0] / 10 : first_x;
        end += sprintf(end, "HETATM%5d NA    NA B%4d    %8.3f%8.3f%8.3f\n", k + 1, k + 1, at[0], at[1], at[2]);
    }
    snprintf(path, sizeof path, "atoms.position.%d.0", (int)number("model.atoms"));
    write_file("ions.pdb", text);
    assert_runs("eval in.yaml --json --set 'molecules.1={structure: ions.pdb, ions: all}'");
    assert_close(number(path), first_x, 1e-4);
}

TEST(beads_are_made_of_the_assembly_with_its_gaps_built_and_parents_in_place)
{
    write_file("in.yaml", "molecules: [{protein: AGASAGA, secondary: HHHHHHH}]");
    assert_runs("build in.yaml -o seven.pdb");
    char text[20000], *end = stpcpy(text, "REMARK 350 BIOMOLECULE: 1\nREMARK 350 APPLY THE FOLLOWING TO CHAINS: A\n");
    for (int k = 0; k < 6; k++)
        end += sprintf(end, "REMARK 350   BIOMT%d %3d%10.6f%10.6f%10.6f%15.5f\n", k % 3 + 1, k / 3 + 1,
                       1.0 * (k % 3 == 0), 1.0 * (k % 3 == 1), 1.0 * (k % 3 == 2), k == 3 ? 40.0 : 0);
    end = stpcpy(end, "SEQRES   1 A    7  ALA GLY ALA OAS ALA GLY ALA\n");
    for (const char *line = file_text("seven.pdb"); (line = strstr(line, "ATOM  ")); line++)
        if (strtol(line + 22, NULL, 10) != 6)
            end += sprintf(end, "%.17s%.3s%.34s\n", line, strncmp(line + 17, "SER", 3) ? line + 17 : "OAS", line + 20);
    write_file("gap.pdb", text);
    write_file("in.yaml", CALVADOS "molecules: [{structure: gap.pdb}]");
    assert_exit(kinemol("info in.yaml"), 2, "modified: parent");
    static const struct {
        const char *setting;
        int beads;
    } cases[] = {{"gaps=open", 6}, {"gaps=build", 7}, {"assembly=1", 14}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        assert_runs("info in.yaml --json --set molecules.0.modified=parent --set molecules.0.%s", cases[k].setting);
        assert_close(number("model.atoms"), cases[k].beads, 0);
    }
}

TEST(a_rigid_region_is_a_body_in_each_copy)
{
    write_file("in.yaml",
               CALVADOS "molecules: [{structure: '" TWO_DOMAINS "', copies: 5}]\n"
                        "mobility: {regions: [{select: resid 1-60, as: rigid}, {select: resid 81-140, as: rigid}]}");
    assert_runs("info in.yaml --json");
    assert_close(number("model.dof"), 5 * (2 * 6 + 20 * 3), 0);
    assert_runs("info in.yaml --json --set mobility.regions.0.per=region");
    assert_close(number("model.dof"), 6 + 5 * (6 + 20 * 3), 0);
}

TEST(a_value_that_matches_nothing_is_warned_of_once)
{
    static const char *const settings[] = {
        "mobility={regions: [{select: resid 5 999, as: rigid}]}",
        "forces=[{type: distance, a: {centre: resid 1 999}, b: {atom: index 99}, length: 1}]",
        "output={trajectory: t.h5md, select: resid 1 999}"};
    write_file("in.yaml", "molecules: [{structure: '" HAIRPIN "', select: not water}]");
    for (size_t k = 0; k < sizeof settings / sizeof *settings; k++) {
        assert_exit(kinemol("info in.yaml --set '%s'", settings[k]), 0, "gets no atom from resid 999");
        assert_null(strstr(strstr(messages(), "gets no atom") + 1, "gets no atom"));
    }
}

TEST(an_inertia_that_no_body_has_is_warned_of)
{
    write_file("in.yaml", "units: si\nbodies: [{name: link, mass: 1, inertia: [3, 1, 1]}]");
    assert_exit(kinemol("info in.yaml"), 0, "no real body has this inertia");
    assert_exit(kinemol("info in.yaml --set 'bodies.0.inertia=[2, 2, 1, 1, 0, 0]'"), 0,
                "no real body has this inertia");
    assert_runs("info in.yaml --set 'bodies.0.inertia=[0.0833, 0.0833, 0.167]'"); /* a plate, rounded */
    assert_null(strstr(messages(), "warning"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folded_protein_gets_its_domains_and_they_are_the_ones_printed),
        cmocka_unit_test(a_collapsed_chain_and_a_lone_helix_get_no_domain),
        cmocka_unit_test(a_predictors_confidence_decides_and_b_factors_do_not),
        cmocka_unit_test(aligned_errors_of_another_kind_are_refused),
        cmocka_unit_test(entries_that_interpenetrate_are_placed_clear),
        cmocka_unit_test(entries_of_one_frame_stay_in_it_despite_a_few_clashes),
        cmocka_unit_test(beads_are_made_of_the_assembly_with_its_gaps_built_and_parents_in_place),
        cmocka_unit_test(a_rigid_region_is_a_body_in_each_copy),
        cmocka_unit_test(a_value_that_matches_nothing_is_warned_of_once),
        cmocka_unit_test(an_inertia_that_no_body_has_is_warned_of),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
