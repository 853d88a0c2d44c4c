/* Restraints and pulls across the faces of a periodic box. */
#include "app/command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CUTOFF "nonbonded: {method: cutoff}\nmobility: {default: cartesian}\n"
#define BEADS "forcefield: calvados2\ntemperature: 300\nsolvent: {salt: 0.15}\nbox: [10, 10, 10]\nseed: 1\n"

/* A copy of a PDB file with chain B moved along x and y, in nm. */
static void move_chain(const char *from, const char *to, double x, double y)
{
    char *text = strdup(file_text(from)), columns[32];
    for (char *line = text; (line = strstr(line, "\nATOM ")); line++)
        if (line[22] == 'B') {
            snprintf(columns, sizeof columns, "%8.3f%8.3f", strtod(line + 31, NULL) + 10 * x,
                     strtod(line + 39, NULL) + 10 * y);
            memcpy(line + 31, columns, 16);
        }
    write_file(to, text);
    free(text);
}

static double energy_of(const char *file, const char *force, const char *term, const char *options)
{
    char path[64];
    assert_runs("eval in.yaml --json --set molecules.0.structure=%s --set 'forces=[%s]' %s", file, force, options);
    snprintf(path, sizeof path, "energy.terms.%s", term);
    return number(path);
}

#define A1 "{atom: chain A and resid 1 and name N1}"
#define A2 "{atom: chain A and resid 3 and name N1}"
#define B1 "{atom: chain B and resid 1 and name N1}"
#define B2 "{centre: chain B and resid 3}"
#define BASES "a: chain A and resid 1, b: chain B and resid 3"

TEST(every_kind_has_the_same_energy_whichever_image_the_file_gives)
{
    static const char *const cases[][2] = {
        {"{type: distance, a: " A1 ", b: " B2 ", length: 0}", "distance-restraint"},
        {"{type: distance, a: {centre: all}, b: " A1 ", length: 0}", "distance-restraint"},
        {"{type: distance, a: {body: ground, at: [0.5, 0, 0]}, b: " B2 ", length: 0}", "distance-restraint"},
        {"{type: angle, a: " A1 ", b: " B1 ", c: " A2 ", angle: 3}", "angle-restraint"},
        {"{type: torsion, a: " A1 ", b: " B1 ", c: " B2 ", d: " A2 ", angle: 3}", "torsion-restraint"},
        {"{type: pull, a: " A1 ", b: " B1 ", stiffness: 100, length: 0}", "pull"},
        {"{type: pull, a: " A1 ", b: " B1 ", stiffness: 100, length: 2, direction: [1, 0, 0]}", "pull"},
        {"{type: spring, a: " A1 ", b: " B1 ", stiffness: 100}", "spring"},
        {"{type: position, structure: near.pdb}", "position-restraint"},
        {"{type: template, structure: near.pdb}", "template-restraint"},
        {"{type: base-pair, " BASES ", family: tWH}", "pair-restraint"},
        {"{type: stack, " BASES "}", "stack-restraint"},
        {"{type: helices, pairs: \"(((&)))\"}", "helix-restraint"},
        {"{type: stacking}", "base-stacking"}};
    write_file("duplex.yaml", "molecules: [{rna: CGC&GCG, pairs: (((&)))}]");
    assert_runs("build duplex.yaml -o whole.pdb");
    move_chain("whole.pdb", "near.pdb", 0.1, 0);
    move_chain("whole.pdb", "parted.pdb", -4, 5);
    write_file("in.yaml", "molecules: [{structure: whole.pdb}]\nbox: [4, 5, 6]\n" CUTOFF);
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const double wanted = energy_of("whole.pdb", cases[k][0], cases[k][1], "--set images=direct");
        assert_close(energy_of("parted.pdb", cases[k][0], cases[k][1], ""), wanted, 1e-6 * fabs(wanted));
        assert_true(fabs(energy_of("parted.pdb", cases[k][0], cases[k][1], "--set images=direct") - wanted) > 0.1);
    }
    assert_close(energy_of("parted.pdb", "{type: template, structure: parted.pdb}", "template-restraint", ""), 0, 1e-6);
    assert_close(energy_of("parted.pdb", "{type: template}", "template-restraint", ""), 0, 1e-6);
}

/* Two straight chains along x, of beads 0.4 nm apart. */
static void write_chains(int beads, double x_of_b, double y_of_b)
{
    char text[8000], *end = text;
    for (int k = 0; k < 2 * beads; k++)
        end += sprintf(end, "ATOM  %5d  CA  GLY %c%4d    %8.3f%8.3f%8.3f\n", k + 1, 'A' + k / beads, k % beads + 1,
                       4 * (k % beads) + (k < beads ? 0 : 10 * x_of_b), k < beads ? 0 : 10 * y_of_b, 0.0);
    write_file("chains.pdb", text);
    write_file("in.yaml", "molecules: [{structure: chains.pdb}]\n" BEADS);
}

#define TO_B(resid) \
    "{type: distance, a: {atom: index 0}, b: {atom: chain B and resid " resid "}, length: 0, stiffness: 2}"

TEST(a_molecule_or_a_complex_may_be_longer_than_half_the_box)
{
    const char *end_to_end = "{type: distance, a: {atom: index 0}, b: {atom: index 17}, length: 0, stiffness: 2}";
    write_chains(18, 0, 0.7);
    assert_close(energy_of("chains.pdb", end_to_end, "distance-restraint", ""), 6.8 * 6.8, 1e-9);
    assert_close(energy_of("chains.pdb", TO_B("18"), "distance-restraint", ""), 6.8 * 6.8 + 0.7 * 0.7, 1e-9);
    write_chains(18, 0, 2);
    assert_close(energy_of("chains.pdb", TO_B("18"), "distance-restraint", ""), 3.2 * 3.2 + 2 * 2, 1e-9);
}

TEST(restraints_between_two_distant_molecules_agree_on_the_image)
{
    write_chains(2, 4.8, 0);
    assert_close(energy_of("chains.pdb", TO_B("1") ", " TO_B("2"), "distance-restraint", ""), 4.8 * 4.8 + 5.2 * 5.2,
                 1e-9);
}

TEST(a_pull_follows_its_image_past_half_the_box_and_through_a_change_of_mobility)
{
    write_chains(3, 0, 8.5);
    write_file("pull.yaml",
               "molecules: [{structure: chains.pdb}]\n" BEADS
               "forces: [{type: pull, a: {centre: chain A}, b: {centre: chain B}, stiffness: 2000, speed: 0.05}]\n"
               "protocol: [{do: dynamics, duration: 50, friction: 1},\n"
               "           {do: dynamics, duration: 50, friction: 1, mobility: {default: rigid}}]\n");
    assert_runs("run pull.yaml --json");
    assert_close(quantity("pull.length"), 1.5 + 5, 1e-6);
    assert_close(quantity("pull.extension"), 6.5, 0.2); /* six times the thermal scatter */
}

static double edge_in(const char *path) { return strtod(strstr(file_text(path), "CRYST1") + 6, NULL) / 10; }

TEST(an_image_moves_with_the_box_and_survives_a_checkpoint)
{
    write_file(
        "water.yaml",
        "molecules: [{structure: '" KM_SOURCE_DIR "/forcefields/water.pdb'}]\ntemperature: 300\nseed: 1\n"
        "nonbonded: {method: pme, cutoff: 0.7}\n"
        "forces: [{type: pull, a: {atom: index 0}, b: {body: ground, at: [25, 0, 0]}, direction: [1, 0, 0], stiffness: "
        "1e-6}]\n"
        "protocol: [{do: dynamics, steps: 16, pressure: 1 bar, barostat_every: 2}]\noutput: {trajectory: water.h5md}");
    assert_runs("eval water.yaml --json");
    const double first_edge = edge_in(KM_SOURCE_DIR "/forcefields/water.pdb");
    const double edges = (25 - number("atoms.position.0.0") - quantity("pull.extension")) / first_edge;
    assert_close(edges, round(edges), 1e-9);
    assert_true(edges > 5);
    for (int resumed = 0; resumed < 2; resumed++) {
        assert_runs("run water.yaml --json %s", resumed ? "--resume --set protocol.0.steps=24" : "");
        assert_true(fabs(edge_in("water-final.pdb") - first_edge) > 5e-4);
        assert_close(quantity("pull.extension"), 25 - edges * edge_in("water-final.pdb") - number("atoms.position.0.0"),
                     edges * 5e-5); /* the file rounds */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_has_the_same_energy_whichever_image_the_file_gives),
        cmocka_unit_test(a_molecule_or_a_complex_may_be_longer_than_half_the_box),
        cmocka_unit_test(restraints_between_two_distant_molecules_agree_on_the_image),
        cmocka_unit_test(a_pull_follows_its_image_past_half_the_box_and_through_a_change_of_mobility),
        cmocka_unit_test(an_image_moves_with_the_box_and_survives_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
