/* What passes between kinemol and other programs. */
#include "app/command.h"

#include "analysis/trajectory.h"
#include "base/math/box.h"
#include "formats/coordinates/dcd.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Two copies of a chain of beads, which stay together and drift across the box. */
static void run_beads(void)
{
    write_file("beads.yaml",
               "forcefield: calvados2\nmolecules: [{protein: GWKEYRGS, copies: 2}]\ntemperature: 300\nseed: 1\n"
               "solvent: {salt: 0.1}\nbox: [10, 10, 10, 90, 90, 70]\n"
               "forces: [{type: spring, a: {atom: index 3}, b: {atom: index 11}, stiffness: 50, length: 0.8}]\n"
               "protocol: [{do: dynamics, duration: 20, friction: 5}, {do: dynamics, duration: 200, friction: 0.001}]\n"
               "output: {trajectory: beads.h5md, every: 20}\n");
    assert_runs("run beads.yaml --overwrite");
}

static km_trajectory *open_at(const char *path, const char *topology, int64_t frame)
{
    km_trajectory *t;
    assert_ok(km_trajectory_open(path, topology, NULL, &t, &failure));
    assert_ok(km_trajectory_load(t, frame, &failure));
    return t;
}

TEST(a_trajectory_brings_a_psf_file)
{
    run_beads();
    km_psf psf = {0};
    assert_ok(km_read_psf("beads-topology.psf", &psf, &failure));
    assert_true(psf.structure.n_atoms == 16 && psf.structure.n_residues == 16 && psf.structure.n_bonds == 14);
    assert_close(psf.masses[9], 186.2, 0.1); /* tryptophan */
    assert_true(psf.charges[10] == 1 && psf.charges[11] == -1);
    assert_non_null(strstr(file_text("beads-topology.psf"), "        10 A_2      2        TRP      CA"));
    km_arena_free(&psf.structure.arena);

    write_file("atoms.yaml", "molecules: [{protein: A}]\nmobility: {hydrogen_mass: 3}\n"
                             "output: {trajectory: atoms.h5md, select: name CA HA}\n");
    assert_runs("run atoms.yaml");
    psf = (km_psf){0};
    assert_ok(km_read_psf("atoms-topology.psf", &psf, &failure));
    assert_true(psf.structure.n_atoms == 2 && psf.structure.n_bonds == 1);
    assert_close(psf.masses[1], 1.008, 1e-3);
    km_arena_free(&psf.structure.arena);
}

TEST(frames_and_atoms_are_chosen)
{
    run_beads();
    km_trajectory *whole = open_at("beads.h5md", NULL, 7);
    const char *const names[] = {"part.dcd", "part.xtc"};
    for (int k = 0; k < 2; k++) {
        assert_runs("convert beads.h5md -o %s --from 10 --to 0.19ns --stride 3 --select 'resname TRP LYS' --overwrite",
                    names[k]);
        km_trajectory *part = open_at(names[k], NULL, 2);
        assert_true(part->frames.count == 3 && part->structure.n_atoms == 4 && part->structure.n_bonds == 2);
        assert_close(part->frames.time, 140, 1e-3 * 60); /* DCD places its first frame to a thousandth of an interval */
        assert_near(part->structure.positions[3], whole->structure.positions[10], 1e-3);
        assert_close(part->masses[3], whole->masses[10], 1e-4);
        km_trajectory_close(part);
    }
    assert_runs("convert beads.h5md -o part.gro --from 140 --to 140");
    km_structure gro = {0};
    assert_ok(km_read_gro("part.gro", NULL, &gro, &failure));
    assert_near(gro.positions[15], whole->structure.positions[15], 1e-3);
    assert_near(gro.box.row[1], whole->box->row[1], 1e-5);
    km_arena_free(&gro.arena);
    km_trajectory_close(whole);

    assert_exit(kinemol("convert beads.h5md -o beads.xtc --select 'resid 1' --overwrite"), 2, "another trajectory");
    assert_exit(kinemol("convert beads.h5md -o beads-topology.pdb --overwrite"), 2, "is also an input");
    assert_exit(kinemol("convert beads.h5md -o none.xtc --select water"), 2, "chooses no atom");
    assert_exit(kinemol("convert beads.h5md -o none.xtc --from 1ns"), 2, "its last is at 220 ps");
}

static km_vec3 fractions_of_centre(const km_trajectory *t, int first, int end)
{
    km_vec3 sum = {0};
    double mass = 0;
    for (int i = first; i < end; i++) {
        sum = km_add_scaled(sum, t->masses[i], t->structure.positions[i]);
        mass += t->masses[i];
    }
    return km_mat3_apply(km_box_reciprocal(t->box), km_scale(1 / mass, sum));
}

/* With each atom in the brick about the origin, as some programs write them. Returns how many bonds that cuts. */
static int write_wrapped(const char *path)
{
    km_trajectory *t = open_at("beads.h5md", NULL, 0);
    gzFile file = gzopen(path, "wT");
    km_dcd_write_header(file, (int)t->frames.count - 1, 16, 20, 20, t->box);
    int cut = 0;
    for (int k = 1; k < t->frames.count; k++) {
        assert_ok(km_trajectory_load(t, k, &failure));
        km_vec3 *x = t->structure.positions;
        const km_vec3 shift = km_sub(km_box_shift(t->box, (km_vec3){0.5, 0, 0.5}), x[3]);
        for (int i = 0; i < 16; i++) {
            x[i] = km_nearest_image(t->box, km_add(x[i], shift));
            cut += i % 8 > 0 && km_distance(x[i], x[i - 1]) > 1;
        }
        km_dcd_write_frame(file, 16, x, t->box);
    }
    assert_int_equal(gzclose(file), Z_OK);
    km_trajectory_close(t);
    return cut;
}

TEST(a_wrapped_trajectory_is_analysed_as_the_whole_one)
{
    run_beads();
    assert_true(write_wrapped("wrapped.dcd") > 10);
    const char *analyses = "rg rmsd --reference beads-final.pdb --from 20 --json --overwrite";
    assert_runs("analyze beads.h5md %s", analyses);
    const double rg = number("means.rg.mean"), rmsd = number("means.rmsd.mean");
    const char *const topologies[] = {"beads-topology.pdb", "beads-topology.psf"};
    for (int k = 0; k < 2; k++) {
        assert_runs("analyze wrapped.dcd --topology %s %s", topologies[k], analyses);
        assert_close(number("means.rg.mean"), rg, 1e-4); /* floats, and the cell's least cosine */
        assert_close(number("means.rmsd.mean"), rmsd, 1e-4);
        assert_close(number("to"), 220, 1e-9);
    }
    assert_runs("report wrapped.dcd --topology beads-topology.psf");
    assert_runs("report " INPUTS "2koc.pdb -o models.html");
    assert_exit(kinemol("analyze wrapped.dcd"), 2, "pass --topology");
    assert_exit(kinemol("analyze wrapped.dcd --topology " INPUTS "2koc.pdb"), 2, "wrapped.dcd has 16");
    assert_int_equal(link("beads-topology.pdb", "alone.pdb"), 0);
    assert_exit(kinemol("analyze wrapped.dcd --topology beads.tpr"), 2, "give the .top file");
    km_trajectory *alone = open_at("wrapped.dcd", "alone.pdb", 0);
    assert_close(alone->masses[9], 186.2, 0.1); /* tryptophan */
    km_trajectory_close(alone);
}

TEST(molecules_are_centred_and_wrapped_whole)
{
    run_beads();
    write_wrapped("broken.dcd");
    assert_runs("convert broken.dcd --topology beads-topology.psf -o centred.xtc --centre all");
    assert_runs("convert beads.h5md --from 20 -o inside.xtc --center 'index 0' --wrap");
    for (int k = 0; k < 11; k++) {
        km_trajectory *whole = open_at("beads.h5md", NULL, k + 1), *t = open_at("centred.xtc", whole->topology, k);
        const km_vec3 *x = t->structure.positions, *wanted = whole->structure.positions;
        assert_near(fractions_of_centre(t, 0, 16), ((km_vec3){0.5, 0.5, 0.5}), 1e-4);
        assert_near(km_sub(x[15], x[0]), km_sub(wanted[15], wanted[0]), 2e-3);
        km_trajectory_close(t);
        t = open_at("inside.xtc", whole->topology, k);
        assert_near(fractions_of_centre(t, 0, 1), ((km_vec3){0.5, 0.5, 0.5}), 1e-4);
        const km_vec3 other = fractions_of_centre(t, 8, 16);
        assert_true(fmin(other.x, fmin(other.y, other.z)) >= 0 && fmax(other.x, fmax(other.y, other.z)) <= 1);
        km_trajectory_close(t);
        km_trajectory_close(whole);
    }
    assert_exit(kinemol("convert " INPUTS "2koc.pdb -o open.xtc --wrap"), 2, "no periodic box");
}

static void write_dcd(const char *path, int n_frames, int n_atoms, const km_vec3 positions[], const km_mat3 *box)
{
    gzFile file = gzopen(path, "wT");
    km_dcd_write_header(file, n_frames, n_atoms, 0, 1, box);
    for (int k = 0; k < n_frames; k++)
        km_dcd_write_frame(file, n_atoms, positions + (ptrdiff_t)k * n_atoms, box);
    assert_int_equal(gzclose(file), Z_OK);
}

/* It lies across the box's face in z, and fills x and y, where it must not be moved. */
TEST(a_slab_is_centred_only_along_its_normal)
{
    write_file("slab.yaml",
               "forcefield: calvados2\nmolecules: [{protein: GSGS, copies: 100}]\ntemperature: 300\nseed: 1\n"
               "solvent: {salt: 0.1}\nbox: [10, 10, 50]\nplacement: {slab: 6}\n"
               "output: {trajectory: slab.h5md}\n");
    assert_runs("run slab.yaml");
    assert_runs("convert slab.h5md -o level.dcd --wrap");
    km_trajectory *t = open_at("level.dcd", "slab-topology.psf", 0);
    km_vec3 moved[400];
    for (int i = 0; i < 400; i++)
        moved[i] = (km_vec3){t->structure.positions[i].x, t->structure.positions[i].y,
                             fmod(t->structure.positions[i].z + 24, 50)};
    write_dcd("across.dcd", 1, 400, moved, t->box);
    assert_runs("convert across.dcd --topology slab-topology.psf -o middle.dcd --centre all --wrap");
    km_trajectory *middle = open_at("middle.dcd", "slab-topology.psf", 0);
    const double rise = 50 * (0.5 - fractions_of_centre(t, 0, 400).z);
    for (int i = 0; i < 400; i++)
        assert_near(middle->structure.positions[i], km_add(t->structure.positions[i], (km_vec3){0, 0, rise}), 1e-4);
    km_trajectory_close(middle);
    km_trajectory_close(t);
}

enum { LIPIDS = 64, BEADS = 3 * LIPIDS + 1 };
static const km_mat3 cube = {{{8, 0, 0}, {0, 8, 0}, {0, 0, 8}}};

/* A layer of lipids of three beads, and one of water. */
static void write_layer(km_vec3 positions[BEADS])
{
    FILE *file = fopen("layer.gro", "w");
    fprintf(file, "layer\n%d\n", BEADS);
    for (int i = 0; i < BEADS; i++) {
        const int lipid = i / 3, row = lipid / 8;
        const km_vec3 x = positions[i] =
            (km_vec3){lipid % 8 + 0.1 + 0.35 * (row % 3), row % 8 + 0.1 + 0.35 * (lipid % 8 % 3),
                      i < BEADS - 1 ? 1 + 0.5 * (i % 3) : 5};
        fprintf(file, "%5d%-5s%5s%5d%8.3f%8.3f%8.3f\n", lipid + 1, lipid < LIPIDS ? "LIP" : "W",
                lipid < LIPIDS ? (const char *[]){"PO4", "C1A", "C2A"}[i % 3] : "W", i + 1, x.x, x.y, x.z);
    }
    fprintf(file, "8 8 8\n");
    assert_int_equal(fclose(file), 0);
    write_file("layer.top",
               "[ defaults ]\n1 2\n[ atomtypes ]\nR 72 0 A 0.47 2\nS 54 0 A 0.41 2\n"
               "[ moleculetype ]\nLIP 1\n[ atoms ]\n1 R 1 LIP PO4 1 0\n2 S 1 LIP C1A 2 0\n3 R 1 LIP C2A 3 0\n"
               "[ bonds ]\n1 2 1 0.5 1000\n2 3 1 0.5 1000\n[ moleculetype ]\nW 1\n[ atoms ]\n1 R 1 W W 1 0\n"
               "[ system ]\nlayer\n[ molecules ]\nLIP 64\nW 1\n");
    write_dcd("layer.dcd", 1, BEADS, positions, &cube);
}

TEST(beads_without_a_backbone_are_beads)
{
    km_vec3 positions[BEADS];
    write_layer(positions);
    const char *const topologies[] = {"layer.gro", "layer.top"};
    for (int k = 0; k < 2; k++) {
        km_trajectory *t = open_at("layer.dcd", topologies[k], 0);
        assert_true(t->record.has_own_beads && t->n_molecules == LIPIDS + 1 && t->lacks_masses == (k == 0));
        assert_int_equal(t->structure.residues[LIPIDS].kind, KM_RESIDUE_WATER);
        km_trajectory_close(t);
    }
    write_dcd("fewer.dcd", 1, 3, positions, &cube);
    assert_exit(kinemol("analyze fewer.dcd --topology layer.top"), 2, "has 193 atoms");
    assert_runs("analyze layer.dcd rg --topology layer.top --json");
    assert_close(number("means.rg_of_molecules.mean"), 0.5 * sqrt(144 / 198.0), 1e-6);
    assert_exit(kinemol("analyze layer.dcd density --topology layer.gro --overwrite"), 0, "mg/mL is left empty");
    assert_non_null(strstr(file_text("layer-density.csv"), "\n0.25,,,2\n"));
}

TEST(a_layer_keeps_its_place_sideways_and_a_droplet_that_forms_is_centred)
{
    km_vec3 frames[2 * BEADS];
    write_layer(frames);
    assert_runs("convert layer.dcd --topology layer.top -o level.gro --centre 'not water'");
    km_trajectory *t = open_at("level.gro", NULL, 0);
    for (int i = 0; i < BEADS; i++)
        assert_near(t->structure.positions[i], km_add(frames[i], (km_vec3){0, 0, 2.5}), 1e-3);
    km_trajectory_close(t);

    for (int i = 0; i < BEADS; i++)
        frames[BEADS + i] = (km_vec3){frames[i].x / 4, frames[i].y / 4, frames[i].z};
    write_dcd("drop.dcd", 2, BEADS, frames, &cube);
    assert_runs("convert drop.dcd --topology layer.top -o centred.dcd --centre 'not water'");
    t = open_at("centred.dcd", "layer.top", 1);
    assert_near(fractions_of_centre(t, 0, BEADS - 1), ((km_vec3){0.5, 0.5, 0.5}), 1e-5);
    km_trajectory_close(t);
}

TEST(a_reference_of_atoms_is_mapped_to_beads_as_the_run_was)
{
    write_file("atoms.yaml", "molecules: [{protein: GWKEYRLFKWEYRMF}]\n");
    assert_runs("build atoms.yaml -o atoms.pdb --overwrite");
    write_file("centres.yaml", "forcefield: calvados3\nmolecules: [{structure: atoms.pdb, domains: [resid 1-15]}]\n"
                               "temperature: 300\nsolvent: {salt: 0.1}\noutput: {trajectory: centres.h5md}\n");
    assert_runs("run centres.yaml");
    assert_runs("convert centres.h5md -o centres.dcd");
    for (int k = 0; k < 2; k++) {
        assert_runs("analyze centres.%s rmsd --reference atoms.pdb --json --overwrite", k ? "dcd" : "h5md");
        assert_close(number("means.rmsd.mean"), 0, 1e-4);
    }
    write_file("part.yaml", "molecules: [{protein: YRLFKW}]\n");
    assert_runs("build part.yaml -o part.pdb --overwrite");
    assert_exit(kinemol("check part.pdb --reference atoms.pdb"), 0, "paired 6 residues in order");
    assert_exit(kinemol("check part.pdb --reference " INPUTS "2koc.pdb"), 2, "80% must be");
}

TEST(errors_under_json_are_json)
{
    assert_exit(kinemol("run absent.yaml --json"), 2, "absent.yaml");
    assert_string_equal(json_string_value(result("error.kind")), "input");
    assert_non_null(strstr(json_string_value(result("error.message")), "cannot open absent.yaml"));
    assert_exit(kinemol("run --unknown\xff --json"), 2, "unknown option");
    assert_close(number("error.exit_status"), 2, 0);
    assert_exit(kinemol("run " INPUTS "ethanes.yaml --set protocol.1.timestep=20fs --json"), 1, "blew up");
    assert_string_equal(json_string_value(result("error.kind")), "numeric");
    assert_exit(kinemol("run absent.yaml"), 2, "absent.yaml");
    assert_string_equal(printed(), "");
}

TEST(binary_cif_is_named)
{
    static const char start[] = "\x83\xa7version\xa5"
                                "0.3.0\xa7"
                                "encoder\xa1x\xaa"
                                "dataBlocks\x91\x00";
    gzFile file = gzopen("1abc.bcif.gz", "w");
    assert_true(gzwrite(file, start, sizeof start) > 0 && gzclose(file) == Z_OK);
    assert_exit(kinemol("run 1abc.bcif.gz"), 2, "is BinaryCIF");
    assert_exit(kinemol("check 1abc.bcif.gz"), 2, "is BinaryCIF");
    write_file("binary.yaml", "molecules: [{structure: 1abc.bcif.gz}]\n");
    assert_exit(kinemol("info binary.yaml"), 2, "download the entry as mmCIF");
}

#define HAIRPIN "GGGCUUCGGCCC\n((((....)))) ( -6.70)\n"

TEST(what_rnafold_prints_gives_its_best_structure)
{
    write_file("plain.dbn", "GGGCUUCGGCCC\n((((....))))\n");
    assert_runs("build plain.dbn -o plain.pdb");
    const char *const outputs[] = {
        ">hairpin\n" HAIRPIN,
        ">hairpin\r\n" HAIRPIN
        "{(((,..,)))} [ -6.75]\r\n.(((....))). { -3.40 d=0.16}\r\n.(((....))). { -3.40 MEA=11.7}\r\n"
        " frequency of mfe structure in ensemble 0.922; ensemble diversity 0.31  \r\n",
        "Input string (upper or lower case); @ to quit\n....,....1....,....2....,....3\nlength = 12\n"
        "GGGCUUCGGCCC\n((((....))))\n minimum free energy =  -6.70 kcal/mol\n,(((....))),\n"
        " free energy of ensemble =  -6.75 kcal/mol\n"};
    for (size_t k = 0; k < sizeof outputs / sizeof *outputs; k++) {
        write_file("hairpin.fold", outputs[k]);
        assert_runs("build hairpin.fold -o folded.pdb --overwrite");
        assert_string_equal(file_text("folded.pdb"), file_text("plain.pdb"));
    }
    write_file("two.fold", HAIRPIN "((((....)))) [ -6.75]\n" HAIRPIN "((((....)))) [ -6.75]\n");
    assert_runs("build two.fold -o two.pdb");
    assert_non_null(strstr(printed(), "24 residues in 2 chains"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trajectory_brings_a_psf_file),
        cmocka_unit_test(frames_and_atoms_are_chosen),
        cmocka_unit_test(a_wrapped_trajectory_is_analysed_as_the_whole_one),
        cmocka_unit_test(molecules_are_centred_and_wrapped_whole),
        cmocka_unit_test(a_slab_is_centred_only_along_its_normal),
        cmocka_unit_test(beads_without_a_backbone_are_beads),
        cmocka_unit_test(a_layer_keeps_its_place_sideways_and_a_droplet_that_forms_is_centred),
        cmocka_unit_test(a_reference_of_atoms_is_mapped_to_beads_as_the_run_was),
        cmocka_unit_test(errors_under_json_are_json),
        cmocka_unit_test(binary_cif_is_named),
        cmocka_unit_test(what_rnafold_prints_gives_its_best_structure),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
