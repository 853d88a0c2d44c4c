/* Carries out whole commands again and again, and fails another of their allocations each time. The linker sends
 * kinemol's calls of malloc and its kin here, and jansson is told to come too.
 *
 * With --thorough it adds the jobs that take too long for every build. A further word is a pattern for their names. */
#include "app/command.h"

#include "base/map.h"

#include "cli/parse.h"
#include <kinemol/simulation.h>

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INPUT(name) KM_SOURCE_DIR "/inputs/" name
#define SEED(name) KM_SOURCE_DIR "/tests/fuzz/inputs/" name

enum { MOST_ALLOCATIONS = 1 << 18, MOST_WORDS = 16, FRAMES = 8 };

static struct {
    long count, doomed, live;
    bool is_tracing;
    uint64_t caller[MOST_ALLOCATIONS]; /* a hash of the stack at each */
    void *refused_at[FRAMES];
} heap;

static bool is_refused(void)
{
    if (heap.is_tracing && heap.count < MOST_ALLOCATIONS) {
        void *frames[FRAMES];
        uint64_t hash = 0;
        for (int k = backtrace(frames, FRAMES); k-- > 0;)
            hash = km_hash_word(hash + (uintptr_t)frames[k]);
        heap.caller[heap.count] = hash;
    }
    if (++heap.count != heap.doomed)
        return false;
    backtrace(heap.refused_at, FRAMES);
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    heap.live += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming): the linker's
 * names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
int __real_posix_memalign(void **out, size_t alignment, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size) { return is_refused() ? NULL : counted(__real_malloc(size)); }
void *__wrap_calloc(size_t count, size_t size) { return is_refused() ? NULL : counted(__real_calloc(count, size)); }

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return is_refused() ? NULL : __real_realloc(block, size);
}

int __wrap_posix_memalign(void **out, size_t alignment, size_t size)
{
    const int failure_code = is_refused() ? ENOMEM : __real_posix_memalign(out, alignment, size);
    heap.live += failure_code == 0;
    return failure_code;
}

void __wrap_free(void *block)
{
    heap.live -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

/* Takes the place of the C library's: thousands of runs need not each wait for the disk. */
int fsync(int fd)
{
    (void)fd;
    return 0;
}

static int count_open_files(void)
{
    int count = (int)H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL);
    for (int descriptor = 0; descriptor < 32; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static km_status ignore(void *user, int replica, km_state *state, km_error *err)
{
    (void)user, (void)replica, (void)state, (void)err;
    return KM_OK;
}

static km_status use_every_call(km_simulation *simulation)
{
    const char *json;
    KM_TRY(km_simulation_add_reporter(simulation, 0.002, ignore, NULL, &failure));
    KM_TRY(km_simulation_do(simulation, "{do: minimize, max_iterations: 2, mobility: {default: cartesian}}", &failure));
    KM_TRY(km_simulation_step(simulation, 2, &failure));
    KM_TRY(km_simulation_run(simulation, &failure));
    KM_TRY(km_simulation_step(simulation, 2, &failure));
    KM_TRY(km_simulation_info(simulation, &json, &failure));
    return km_simulation_result(simulation, &json, &failure);
}

/* It has something of each kind that is copied. */
static const km_topology_def chain = {
    .n_atoms = 5,
    .positions = (const km_vec3[]){{0, 0.15, 0}, {0, 0, 0}, {0.15, 0, 0}, {0.15, 0, 0.15}, {0.3, 0.05, 0.15}},
    .masses = (const double[]){12, 12, 12, 12, 12},
    .residue_numbers = (const int[]){1, 1, 1, 2, 2},
    .type_pairs = &(const km_type_pair_def){{0, 4}, 0.3, 0.5},
    .n_type_pairs = 1,
    .bonds = (const int[]){0, 1, 1, 2, 2, 3, 3, 4},
    .n_bonds = 4,
    .terms = (const km_terms_def[]){{"bond", 1, (const int[]){0, 1}, (const double[]){1000, 0.15}},
                                    {"cmap", 1, (const int[]){0, 1, 2, 3, 4}, (const double[]){0}}},
    .n_terms = 2,
    .cmap_grids = &(const km_cmap_grid_def){4, (const double[16]){1}},
    .n_cmap_grids = 1};

static km_status make_chain(void)
{
    km_molecules *molecules;
    const km_status status = km_molecules_from_arrays(&chain, &molecules, &failure);
    assert_true((status == KM_OK) == (molecules != NULL));
    km_molecules_destroy(molecules);
    return status;
}

static km_status simulate(const char *text)
{
    const km_simulation_def def = {.text = text, .threads = 1, .overwrite = true, .arrays = &chain, .n_arrays = 1};
    km_simulation *simulation;
    KM_TRY(km_simulation_create(&def, &simulation, &failure));
    const km_status status = use_every_call(simulation);
    km_simulation_destroy(simulation);
    return status;
}

/* The command's words are separated by |. What it prints is dropped. Without any, it is an input for the library.
 * NULL only makes molecules from arrays. */
static km_status execute(const char *command)
{
    if (!command)
        return make_chain();
    if (!strchr(command, '|'))
        return simulate(command);
    char text[2048], *words[MOST_WORDS + 1] = {0}, *rest = NULL;
    int n_words = 0;
    snprintf(text, sizeof text, "kinemol|%s|--threads=1", command);
    for (char *word = strtok_r(text, "|", &rest); word && n_words < MOST_WORDS; word = strtok_r(NULL, "|", &rest))
        words[n_words++] = word;

    FILE *const usual[] = {stdout, stderr};
    stdout = stderr = fopen("/dev/null", "w");
    km_invocation given;
    optind = 0;
    km_status status = km_parse_command_line(n_words, words, &given, &failure);
    if (status == KM_OK)
        status = given.command->execute(&given, &failure);
    free(given.storage);
    fclose(stdout);
    stdout = usual[0];
    stderr = usual[1];
    return status;
}

static bool fails_cleanly(const char *command, long doomed)
{
    const int open_files = count_open_files();
    heap.count = heap.live = 0;
    heap.doomed = doomed;
    const km_status status = execute(command);
    heap.doomed = 0;
    const bool is_reported =
        status == KM_ERR_MEMORY || (status == KM_ERR_IO && strstr(failure.message, strerror(ENOMEM)));
    const bool is_clean = is_reported && heap.live <= 0 && count_open_files() == open_files;
    if (is_clean)
        return true;
    print_error("allocation %ld of %ld: status %d, %ld blocks and %d files left: %s\n", doomed, heap.count, status,
                heap.live, count_open_files() - open_files, status == KM_OK ? "" : failure.message);
    backtrace_symbols_fd(heap.refused_at, FRAMES, STDERR_FILENO); /* for addr2line */
    return false;
}

static bool has_new_caller(long allocation)
{
    for (long earlier = 0; earlier < allocation; earlier++)
        if (heap.caller[earlier] == heap.caller[allocation])
            return false;
    return true;
}

/* A long job makes thousands of allocations from the same few places, so there it is enough to fail the first from each
 * chain of calls. */
typedef enum coverage { EVERY_ALLOCATION, EVERY_CALLER } coverage;

static bool is_thorough;

static void assert_fails_cleanly(coverage wanted, const char *command)
{
    assert_ok(execute(command)); /* so that the files which it replaces are there every time */
    heap.count = heap.live = 0;
    heap.is_tracing = wanted == EVERY_CALLER;
    const km_status status = execute(command);
    heap.is_tracing = false;
    assert_ok(status);
    assert_true(heap.live <= 0);
    const long total = heap.count;
    assert_in_range(total, 2, MOST_ALLOCATIONS);
    int n_tried = 0, n_faults = 0;
    for (long allocation = 0; allocation < total; allocation++)
        if (wanted == EVERY_ALLOCATION || has_new_caller(allocation)) {
            n_tried++;
            n_faults += !fails_cleanly(command, allocation + 1);
        }
    print_message("failed %d of %ld allocations in turn\n", n_tried, total);
    assert_int_equal(n_faults, 0);
}

TEST(a_mechanism_with_a_loop)
{
    assert_fails_cleanly(EVERY_ALLOCATION,
                         "run|" INPUT("four-bar.yaml") "|--json|--set|output=null|--set|protocol=[{do: assemble}, "
                                                       "{do: dynamics, integrator: adaptive, duration: 0.001}]");
}

#define BUTANE                                                                         \
    "forcefield: " INPUT("butane.xml") "\nmolecules: [{structure: " INPUT(             \
        "butane.pdb") "}]\n"                                                           \
                      "temperature: 300\nseed: 1\noutput: {trajectory: butane.h5md}\n" \
                      "protocol: [{do: minimize}, {do: dynamics, timestep: 2 fs, duration: 4 fs}]\n"

TEST(a_molecule_with_its_outputs)
{
    write_file("butane.yaml", BUTANE);
    assert_fails_cleanly(is_thorough ? EVERY_ALLOCATION : EVERY_CALLER, "run|butane.yaml|--overwrite");
    assert_runs("run butane.yaml --overwrite");
    assert_fails_cleanly(EVERY_CALLER, "convert|butane.h5md|-o|movie.pdb|--overwrite");
    assert_fails_cleanly(EVERY_CALLER, "convert|butane.h5md|-o|part.xtc|--select|all|--centre|all|--overwrite");
    assert_fails_cleanly(EVERY_CALLER, "convert|part.xtc|-o|part.gro|--overwrite");
}

TEST(a_simulation_in_the_library) { assert_fails_cleanly(EVERY_CALLER, BUTANE); }

TEST(a_topology_from_arrays) { assert_fails_cleanly(EVERY_ALLOCATION, NULL); }

TEST(copies_of_arrays_in_a_simulation)
{
    assert_fails_cleanly(EVERY_CALLER, "molecules: [{arrays: 0, copies: 2}]\ntemperature: 300\nseed: 1\n"
                                       "protocol: [{do: dynamics, timestep: 1 fs, steps: 2}]\n");
}

TEST(beads_in_a_box)
{
    write_file("beads.yaml",
               "forcefield: calvados2\nmolecules: [{protein: GKDE, copies: 2}]\nbox: [9, 9, 9]\nsolvent: {salt: 0.1}\n"
               "temperature: 300\nseed: 1\nprotocol: [{do: dynamics, duration: 0.02}]\n");
    assert_fails_cleanly(EVERY_CALLER, "run|beads.yaml|--json");
}

static void assert_input_fails_cleanly(const char *command, const char *input)
{
    char words[256];
    write_file("in.yaml", input);
    snprintf(words, sizeof words, "%s|in.yaml|--json", command);
    assert_fails_cleanly(EVERY_CALLER, words);
}

#define BRIEFLY                                                                                                  \
    "temperature: 300\nseed: 1\nprotocol: [{do: minimize, max_iterations: 2}, {do: dynamics, timestep: 0.1 fs, " \
    "duration: 0.2 "                                                                                             \
    "fs}]\n"

TEST(structures_that_need_completing)
{
    assert_input_fails_cleanly(
        "info", "molecules: [{structure: " SEED("pdb/complex.pdb") ", select: not element Na, caps: true}]");
    assert_input_fails_cleanly(
        "run", "molecules: [{structure: " SEED("mmcif/complex.cif") "}]\nsolvent: {model: gbn2}\n" BRIEFLY);
}

TEST(sequences_with_loops_and_water)
{
    assert_input_fails_cleanly("run", "molecules: [{rna: GGUUCGCC, pairs: ((....))}]\nsolvent: {model: screened}\n"
                                      "mobility: {regions: [{select: helices, as: rigid}]}\n" BRIEFLY);
    assert_input_fails_cleanly(
        "run", "molecules: [{protein: AK}]\nsolvate: {padding: 0.7}\nnonbonded: {method: pme, cutoff: 0.7}\n" BRIEFLY);
}

TEST(other_bead_models)
{
    assert_input_fails_cleanly("run", "forcefield: sis-rna\nmolecules: [{rna: GGGAAAACCC}]\n" BRIEFLY);
    assert_input_fails_cleanly("run",
                               "forcefield: go-ca\nmolecules: [{structure: " INPUT("two-domains.pdb") "}]\n" BRIEFLY);
    assert_input_fails_cleanly(
        "eval", "forcefield: calvados3\nsolvent: {salt: 0.1}\ntemperature: 300\nmolecules: [{structure: " INPUT(
                    "two-domains.pdb") ", domains: [resid 1-60]}]\n");
}

TEST(replicas_that_exchange_and_resume)
{
    assert_fails_cleanly(
        EVERY_CALLER,
        "run|" INPUT("butane-exchange.yaml") "|--overwrite|--set|protocol=[{do: dynamics, timestep: 0.01, duration: "
                                             "0.04}]|--set|exchange.every=0.02|--set|output={checkpoint: c.h5}");
    write_file("butane.yaml", BUTANE);
    assert_fails_cleanly(EVERY_CALLER, "run|butane.yaml|--resume");
}

#define BUTANES                                                            \
    "forcefield: " INPUT("butane.xml") "\nmolecules: [{structure: " INPUT( \
        "butane.pdb") ", copies: 2}]\ntemperature: 300\nseed: 1\n"

TEST(maps_modes_and_sampling)
{
    assert_fails_cleanly(EVERY_CALLER, "map|" INPUT("butane.pdb") "|--resolution=0.8|-o|butane.mrc|--overwrite");
    assert_input_fails_cleanly("run", BUTANES
                               "forces: [{type: map, name: pull, file: butane.mrc, resolution: 0.8}]\n"
                               "protocol: [{do: dynamics, timestep: 0.002, steps: 2, strengths: {pull: [0, 1]}}]");
    assert_input_fails_cleanly("run|--overwrite",
                               BUTANES "protocol: [{do: minimize}, {do: modes, count: 1}]\noutput: {modes: m.csv}");
    assert_input_fails_cleanly("run", BUTANES "protocol: [{do: sample, cycles: 1}]");
}

TEST(threading)
{
    write_file("rows.fasta", ">a\nAGGCACUUCGGUGCU\n>b\n-GGCACUUCGGUGCC\n");
    assert_input_fails_cleanly("eval",
                               "molecules: [{structure: " INPUT("2koc.pdb") ", thread: {alignment: rows.fasta}}]");
}

TEST(pulling_and_a_reservoir)
{
    assert_input_fails_cleanly(
        "run", BUTANES "forces: [{type: pull, name: tug, a: {centre: index 0-3}, b: {atom: index 4}, stiffness: 5}]\n"
                       "protocol: [{do: dynamics, timestep: 0.002, steps: 2, speeds: {tug: 0.01}}]");
    assert_input_fails_cleanly(
        "run", "forcefield: " INPUT("argon.xml") "\nmolecules: [{structure: " INPUT(
                   "argon.pdb") ", copies: 4}]\n"
                                "box: [3, 3, 3]\nnonbonded: {method: cutoff}\ntemperature: 240\nseed: 1\n"
                                "reservoir: {species: [{name: argon, select: all, concentration: 0.3 M}]}\n"
                                "protocol: [{do: dynamics, timestep: 0.01, steps: 200}]");
}

TEST(analyses_and_reports)
{
    write_file("rna.yaml", "molecules: [{rna: GC&GC, pairs: ((&))}]\noutput: {trajectory: rna.h5md}\n" BRIEFLY);
    assert_runs("run rna.yaml");
    assert_fails_cleanly(EVERY_CALLER, "analyze|rna.h5md|--json|--overwrite|--reference|rna-final.pdb");
    assert_fails_cleanly(EVERY_CALLER, "report|rna.h5md|--overwrite");
}

TEST(windows_and_a_tempered_solute)
{
    const char *const windows = BUTANES "umbrella: {variable: contacts, centres: [0, 0.1]}\nexchange: {every: 0.01}\n"
                                        "protocol: [{do: dynamics, timestep: 0.01, steps: 8}]\n";
    assert_input_fails_cleanly("run", windows);
    write_file("windows.yaml", windows);
    assert_runs("run windows.yaml --set output.trajectory=windows.h5md");
    assert_fails_cleanly(EVERY_CALLER, "analyze|windows.h5md|--json|--overwrite");
    assert_input_fails_cleanly("run", BUTANES "exchange: {solute: {select: index 0-3, temperatures: [300, 400]}}\n"
                                              "protocol: [{do: dynamics, timestep: 0.01, steps: 1}]");
}

int main(int argc, char *argv[])
{
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    is_thorough = argc > 1 && strcmp(argv[1], "--thorough") == 0;
    if (!is_thorough || argc > 2)
        cmocka_set_test_filter(is_thorough ? argv[2] : "a_*");
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_mechanism_with_a_loop),
                                       cmocka_unit_test(a_molecule_with_its_outputs),
                                       cmocka_unit_test(a_simulation_in_the_library),
                                       cmocka_unit_test(a_topology_from_arrays),
                                       cmocka_unit_test(copies_of_arrays_in_a_simulation),
                                       cmocka_unit_test(beads_in_a_box),
                                       cmocka_unit_test(structures_that_need_completing),
                                       cmocka_unit_test(sequences_with_loops_and_water),
                                       cmocka_unit_test(other_bead_models),
                                       cmocka_unit_test(replicas_that_exchange_and_resume),
                                       cmocka_unit_test(maps_modes_and_sampling),
                                       cmocka_unit_test(threading),
                                       cmocka_unit_test(pulling_and_a_reservoir),
                                       cmocka_unit_test(analyses_and_reports),
                                       cmocka_unit_test(windows_and_a_tempered_solute)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
