/* What `kinemol report` puts into its page, and what a run records for that. tests/report uses the page itself. */
#include "app/study.h"
#include "support/edits.h"

#include "molecule/density/density.h"
#include "molecule/molecules.h"
#include "simulation/run/force_layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *document;

/* Of the last page that was read. The path is like that of `result`. */
static json_t *part(const char *path)
{
    json_t *node = document;
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        const long index = strtol(path, NULL, 10), size = (long)json_array_size(node);
        node = size ? json_array_get(node, (size_t)(index < 0 ? size + index : index))
                    : json_object_getn(node, path, length);
    }
    return node;
}

static double value(const char *path)
{
    assert_true(json_is_number(part(path)));
    return json_number_value(part(path));
}

static void read_page(const char *path)
{
    const char *const start = "type=\"application/json\">", *found = strstr(file_text(path), start);
    json_decref(document);
    document = found ? json_loads(found + strlen(start), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    assert_non_null(document);
}

static int forget_page(void **fixture)
{
    json_decref(document);
    return leave_scratch_folder(fixture);
}

TEST(a_long_run_is_thinned_and_the_page_names_no_address)
{
    write_file("long.yaml", "units: si\n"
                            "bodies: [{name: bob, mass: 1, mobilizer: pin, in_body: {at: [0, 1, 0]}, q: [60 deg]}]\n"
                            "forces: [{type: gravity, g: [0, -10, 0]}]\n"
                            "protocol: [{do: dynamics, integrator: adaptive, duration: 1}]\n"
                            "output: {trajectory: long.h5md, every: 0.0004}\n");
    assert_runs("run long.yaml --json");
    const double last = number("energy.kinetic");
    assert_exit(kinemol("report long.h5md"), 0, "thinned to 300 of the 2501 frames");
    const char *page = file_text("long.html");
    assert_true(strlen(page) < 400000);
    const char *const references[] = {"://", "href=", "src=", "url(", "@import", "<img", "<link"};
    for (size_t k = 0; k < sizeof references / sizeof *references; k++)
        assert_null(strstr(page, references[k]));

    /* The fastest moment, at the bottom, is in the range of its window. A frame's own values are no window's means. */
    read_page("long.html");
    assert_int_equal(json_array_size(part("runs.0.curves.series.1.high")), 1000);
    size_t k;
    json_t *high;
    double most = 0;
    json_array_foreach (part("runs.0.curves.series.1.high"), k, high)
        most = fmax(most, json_number_value(high));
    assert_close(most, 5, 1e-3);
    assert_close(value("runs.0.curves.series.1.peak"), most, 0);
    assert_int_equal(json_array_size(part("runs.0.curves.series.1.shown")), 300);
    assert_close(value("runs.0.curves.series.1.shown.-1"), last, 1e-8);
    assert_exit(kinemol("report long.h5md"), 2, "exists");
    assert_exit(kinemol("report long.h5md -o long.yaml --overwrite"), 2, "in .html");
}

TEST(the_landing_is_a_frame_once_also_after_resuming)
{
    assert_runs("run " INPUTS "baseball.yaml --json");
    const double landing = number("time");
    assert_int_equal(count_frames("baseball.h5md"), 2 + (int)(landing / 0.05));
    assert_runs("report baseball.h5md");
    read_page("baseball.html");
    assert_close(value("runs.0.to"), landing, 1e-8);
    assert_null(part("runs.0.scene.frames.-1.final"));
    assert_resumes_exactly("flight", "", INPUTS "baseball.yaml");
}

TEST(conserved_energy_and_a_rigid_shape_do_not_drift)
{
    assert_runs("run " INPUTS "pendulums-rod.yaml --set protocol.1.accuracy=1e-6 --set protocol.1.duration=30");
    assert_runs("analyze pendulums-rod.h5md --json");
    assert_true(number("means.total_energy.spread") > 0);
    assert_true(json_is_false(result("means.total_energy.drifts")));
    assert_runs("run " INPUTS "hairpin.yaml --set 'mobility={regions: [{select: all, as: rigid}]}' "
                "--set 'protocol=[{do: dynamics, timestep: 20 fs, steps: 60}]' --set output.every=20fs");
    assert_runs("analyze hairpin.h5md rmsd rg torsions --json");
    const char *name;
    json_t *mean;
    json_object_foreach (result("means"), name, mean)
        if (!strstr(name, "energy") && strcmp(name, "temperature") != 0)
            assert_true(json_is_false(json_object_get(mean, "drifts")));
}

#define SWING "run " INPUTS "pendulums-spring.yaml --json --set output.trajectory=swing.h5md --set output.every=0.4 "

TEST(a_run_is_unfinished_until_it_has_its_final_state_and_again_when_it_goes_on)
{
    assert_exit(kinemol(SWING "--set protocol.0.duration=1 --resume --max-time 1e-6s"), 75, "stopped");
    for (int duration = 1; duration <= 3; duration += 2) {
        while (kinemol(SWING "--set protocol.0.duration=%d --resume --max-time 1e-6s", duration) == 75 &&
               number("time") < duration - 0.9)
            ;
        assert_exit(kinemol("report swing.h5md --overwrite"), 0, duration == 1 ? "of 1 s" : "the run is unfinished");
        assert_runs(SWING "--set protocol.0.duration=%d --resume", duration);
        const double kinetic = number("energy.kinetic");
        assert_runs("report swing.h5md --overwrite");
        assert_null(strstr(messages(), "unfinished"));
        read_page("swing.html");
        assert_close(value("runs.0.to"), duration - 0.2, 1e-9);
        assert_close(value("runs.0.scene.frames.-1.time"), duration, 1e-9);
        assert_close(value("runs.0.curves.series.1.shown.-1"), kinetic, 1e-9 * kinetic);
        assert_close(value("runs.0.scene.springs"), 1, 0);
    }
    assert_runs("report swing.h5md --overwrite --to 2.9");
    read_page("swing.html");
    assert_close(value("runs.0.scene.frames.-1.time"), 2.8, 1e-9);
    assert_true(json_is_false(part("runs.0.reaches_end")));
}

TEST(replicas_share_a_page_but_not_with_those_of_an_earlier_study)
{
    const char *const study = "run " INPUTS "butane-exchange.yaml --overwrite --set protocol.0.duration=3ps";
    assert_runs("%s", study);
    assert_runs("report butane.h5md");
    read_page("butane.html");
    assert_int_equal(json_array_size(part("runs")), 4);
    assert_null(part("runs.3.scene.bonds"));
    assert_runs("analyze butane-003.h5md --json");
    assert_close(value("runs.3.means.rg.mean"), number("means.rg.mean"), 1e-9);

    assert_close(value("ensemble.exchange.attempts.0"), 6, 0);
    assert_int_equal(rename("butane-checkpoint.h5", "kept.h5"), 0);
    assert_exit(kinemol("report butane.h5md --overwrite"), 0, "lacks the acceptance rates");

    assert_runs("%s --set output.checkpoint=other.h5 --set 'exchange.temperatures=[200, 300]'", study);
    assert_exit(kinemol("report butane.h5md --overwrite"), 0, "butane-002.h5md is of another input");
    read_page("butane.html");
    assert_int_equal(json_array_size(part("runs")), 2);
    assert_int_equal(json_array_size(part("ensemble.exchange.round_trips")), 2);
    assert_int_equal(rename("kept.h5", "butane-checkpoint.h5"), 0);
    assert_runs("%s --set output.checkpoint=other.h5 --set seed=2", study);
    assert_exit(kinemol("report butane.h5md --overwrite"), 0, "is of another study");
    assert_exit(kinemol("report pentane.h5md"), 2, "pentane.h5md");
}

TEST(a_spring_whose_end_is_not_recorded_is_left_out)
{
    assert_runs("run " INPUTS "hairpin.yaml --overwrite --set 'output.select=resid 5-14' --set output.every=1fs "
                "--set 'forces=[{type: pull, a: {centre: resid 1}, b: {centre: resid 7}, stiffness: 1},"
                "{type: pull, a: {body: ground}, b: {centre: resid 1-7}, direction: [1, 0, 0], stiffness: 1},"
                "{type: distance, a: {atom: resid 6 and name P}, b: {atom: resid 9 and name H8}, length: [0, 9]}]' "
                "--set 'protocol=[{do: dynamics, timestep: 1 fs, steps: 2}]'");
    assert_runs("report hairpin.h5md");
    assert_null(strstr(messages(), "superposed")); /* ground must stay where it is */
    read_page("hairpin.html");
    assert_close(value("runs.0.scene.springs"), 2, 0);
}

TEST(springs_maps_and_final_states_that_make_no_sense_are_refused)
{
    assert_runs("run " INPUTS "hairpin.yaml --set 'output={trajectory: odd.h5md, every: 2 fs}' "
                "--set 'forces=[{type: pull, a: {centre: resid 1}, b: {centre: resid 7}, stiffness: 1},"
                "{type: map, structure: 2koc.pdb, resolution: 2}]' --set 'protocol=[{do: dynamics, timestep: 1 fs, "
                "steps: 1}]'");
    const struct {
        const char *edit, *words; /* the second is NULL if a page can still be made */
    } cases[] = {{"set kinemol/springs/body 0 0", "a spring's body"},
                 {"set kinemol/springs/atoms 0 2", "a spring's end"},
                 {"set kinemol/springs/atoms 1 100000", "a spring's atom"},
                 {"drop kinemol/springs/at", "does not match"},
                 {"drop kinemol/springs/atoms", NULL},
                 {"make kinemol/map/axes f8 3 3", "wrong shape"},
                 {"make kinemol/map/values f4 0 2 2", "wrong shape"},
                 {"set kinemol/map/values 0 inf\nset kinemol/map/axes 0 nan", NULL},
                 {"make kinemol/final/particles/trajectory/position f4 2 447 3", "wrong shape"},
                 {"set kinemol/final/time 0 nan", "is damaged"},
                 {"set kinemol/final/particles/trajectory/position 0 nan", "is damaged"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        assert_int_equal(system("cp odd.h5md edited.h5md"), 0);
        edit_hdf5_file("edited.h5md", cases[k].edit);
        assert_exit(kinemol("report edited.h5md rg --topology odd-topology.pdb --overwrite"), cases[k].words ? 2 : 0,
                    cases[k].words ? cases[k].words : "wrote");
    }
}

/* The mean of a linear function over a block is its value at the block's middle. */
TEST(a_large_map_is_cut_and_averaged_in_its_place)
{
    const km_vec3 origin = {-3, 1, 2}, slope = {1, -2, 0.5};
    const km_mat3 voxel = {{{0.04, 0, 0}, {0.01, 0.03, 0}, {0, 0, 0.035}}};
    km_density *map;
    assert_ok(km_density_create((int[]){170, 120, 100}, (int[]){2, 0, 1}, origin, &voxel, &map, &failure));
    for (int k = 0, place = 0; k < map->size[2]; k++)
        for (int j = 0; j < map->size[1]; j++)
            for (int i = 0; i < map->size[0]; i++)
                map->values[place++] =
                    (float)(km_dot(slope, origin) + km_dot(km_mat3_apply(map->steps, slope), (km_vec3){i, j, k}));
    static km_atom names[2];
    static km_residue residue;
    km_vec3 atoms[] = {{-2.5, 1.5, 2.5}, {0, 3, 4}};
    km_molecules molecules = {.structure = {.n_atoms = 2, .atoms = names, .positions = atoms, .residues = &residue}};
    KM_SCRATCH km_arena arena = {0};
    const km_map_layout kept = km_describe_map(
        &(km_model){.molecules = &molecules, .maps = &(km_loaded_map){.map = map}, .n_maps = 1}, &arena);
    assert_close(km_norm(kept.axes[1]), 2 * km_norm(map->steps.row[0]), 1e-12);
    assert_true(2 * kept.size[0] < map->size[0]);
    km_vec3 place = kept.axes[0];
    for (int d = 0; d < 3; d++)
        place = km_add_scaled(place, 10 + d, kept.axes[d + 1]);
    assert_close(kept.values[km_density_offset(kept.size, 10, 11, 12)], km_dot(slope, place), 1e-5);
    km_density_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_run_is_thinned_and_the_page_names_no_address),
        cmocka_unit_test(the_landing_is_a_frame_once_also_after_resuming),
        cmocka_unit_test(conserved_energy_and_a_rigid_shape_do_not_drift),
        cmocka_unit_test(a_run_is_unfinished_until_it_has_its_final_state_and_again_when_it_goes_on),
        cmocka_unit_test(replicas_share_a_page_but_not_with_those_of_an_earlier_study),
        cmocka_unit_test(a_spring_whose_end_is_not_recorded_is_left_out),
        cmocka_unit_test(springs_maps_and_final_states_that_make_no_sense_are_refused),
        cmocka_unit_test(a_large_map_is_cut_and_averaged_in_its_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, forget_page);
}
