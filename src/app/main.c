/* The command line. */
#include "app/batch/ranks.h"
#include "app/batch/scheduler.h"
#include "app/convert.h"
#include "app/input/starter.h"
#include "app/prepare.h"
#include "app/report.h"

#include <errno.h>
#include <getopt.h>
#include <hdf5.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_STUDY_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_STOPPED = 75, MOST_THREADS = 1024 };

static const char usage[] =
    "usage: kinemol COMMAND INPUT [OPTION]...\n"
    "\n"
    "Molecular dynamics on a multibody tree. INPUT is a YAML file; or a PDB, mmCIF, FASTA\n"
    "or Vienna file, which is then run with the defaults that init shows.\n"
    "\n"
    "commands:\n"
    "  run    build the system and carry out its protocol\n"
    "  eval   report the initial state as given; nothing is moved or written\n"
    "  info   list the bodies, joints, loops and degrees of freedom\n"
    "  bench  time the dynamics on 1, 2, 4... threads, and show where a step's time goes\n"
    "  build INPUT -o FILE\n"
    "         write the completed molecules as .pdb or .cif, and list every change\n"
    "  init [STRUCTURE] [-o FILE]\n"
    "         write a commented input to start from\n"
    "  convert TRAJECTORY -o FILE [--topology FILE]\n"
    "         write a trajectory as .dcd or .pdb, for VMD and PyMOL\n"
    "\n"
    "options:\n"
    "  --json             print the report as JSON\n"
    "  --set PATH=VALUE   change the input, as in --set protocol.1.duration=2ns; null removes a key\n"
    "  --threads N        default: OMP_NUM_THREADS, or the CPUs that the job was given\n"
    "  --overwrite        let run replace the files of an earlier run\n"
    "  --resume           go on from the checkpoint if there is one, and start if there is none\n"
    "  --max-time TIME    stop with a checkpoint after this long, such as 23h or 23:30:00\n"
    "  --verbose          list every change made to a structure\n"
    "  --help, --version\n"
    "\n"
    "exit status: 0 done; 1 the study failed; 2 bad input or usage; 75 stopped early, so --resume\n";

typedef struct command {
    const char *name;
    bool runs_protocol, takes_steps;
    km_status (*make_report)(km_run *run, json_t **out, km_error *err);
    void (*print_report)(const json_t *report, const km_units *units);
} command;

static const command commands[] = {
    {"run", true, true, km_result_make, km_result_print},
    {"eval", false, false, km_result_make, km_result_print},
    {"info", false, false, km_info_make, km_info_print},
    {"bench", false, true, km_bench_make, km_bench_print},
};

typedef struct options {
    const command *command;
    const char *words[2]; /* the command and the input */
    int n_words;
    const char *output; /* of build, init or convert */
    const char *topology;
    const char **settings;
    int n_settings, threads;
    double max_time; /* in seconds; 0 if there is none */
    bool json, overwrite, resume, verbose, help, version;
} options;

static km_status read_threads(const char *text, int *out, km_error *err)
{
    char *end;
    const long threads = strtol(text, &end, 10);
    if (*end || threads < 1 || threads > MOST_THREADS)
        return km_fail(err, KM_ERR_INPUT, "--threads is '%s'; give a whole number from 1 to %d", text, MOST_THREADS);
    *out = (int)threads;
    return KM_OK;
}

static km_status take_word(options *into, const char *word, km_error *err)
{
    if (into->n_words == 2)
        return km_fail(err, KM_ERR_INPUT, "'%s' is one argument too many; give one command and one input", word);
    into->words[into->n_words++] = word;
    return KM_OK;
}

static km_status read_options(int argc, char *argv[], options *into, km_error *err)
{
    enum { WORD = 1, SET = 256, THREADS, JSON, OVERWRITE, VERBOSE, VERSION, RESUME, MAX_TIME, TOPOLOGY };
    static const struct option known[] = {{"set", required_argument, NULL, SET},
                                          {"threads", required_argument, NULL, THREADS},
                                          {"output", required_argument, NULL, 'o'},
                                          {"json", no_argument, NULL, JSON},
                                          {"overwrite", no_argument, NULL, OVERWRITE},
                                          {"verbose", no_argument, NULL, VERBOSE},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, VERSION},
                                          {"resume", no_argument, NULL, RESUME},
                                          {"max-time", required_argument, NULL, MAX_TIME},
                                          {"topology", required_argument, NULL, TOPOLOGY},
                                          {0}};
    opterr = 0;
    for (int code, at = optind; (code = getopt_long(argc, argv, "-:ho:", known, NULL)) != -1; at = optind) {
        if (code == '?')
            return km_fail(err, KM_ERR_INPUT, "unknown option '%s'; see kinemol --help", argv[at]);
        if (code == ':')
            return km_fail(err, KM_ERR_INPUT, "%s needs a value; see kinemol --help", argv[at]);
        if (code == MAX_TIME)
            KM_TRY(km_read_wall_time(optarg, &into->max_time, err));
        if (code == WORD)
            KM_TRY(take_word(into, optarg, err));
        if (code == THREADS)
            KM_TRY(read_threads(optarg, &into->threads, err));
        if (code == 'o')
            into->output = optarg;
        if (code == TOPOLOGY)
            into->topology = optarg;
        if (code == SET)
            into->settings[into->n_settings++] = optarg;
        into->json |= code == JSON;
        into->overwrite |= code == OVERWRITE;
        into->resume |= code == RESUME;
        into->verbose |= code == VERBOSE;
        into->help |= code == 'h';
        into->version |= code == VERSION;
    }
    for (; optind < argc; optind++) /* after "--" */
        KM_TRY(take_word(into, argv[optind], err));
    return KM_OK;
}

static km_status find_command(options *given, km_error *err)
{
    const char *name = given->words[0];
    if (!name)
        return km_fail(err, KM_ERR_INPUT, "give a command\n\n%s", usage);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(commands[i].name, name) == 0)
            given->command = &commands[i];
    if (!given->command)
        return km_fail(err, KM_ERR_INPUT, "unknown command '%s'; see kinemol --help", name);
    if (!given->words[1])
        return km_fail(err, KM_ERR_INPUT, "give an input file: kinemol %s INPUT", name);
    if (given->overwrite && !given->command->runs_protocol)
        return km_fail(err, KM_ERR_INPUT, "--overwrite applies only to run; %s writes no files", name);
    if ((given->resume || given->max_time > 0) && !given->command->runs_protocol)
        return km_fail(err, KM_ERR_INPUT, "%s applies only to run", given->resume ? "--resume" : "--max-time");
    return KM_OK;
}

/* All that a command makes, so that it can be freed in one place. */
typedef struct job {
    km_log log;
    km_input input;
    km_model model;
    km_plan plan;
    km_run run;           /* of a command that only looks at the initial state */
    km_ensemble ensemble; /* of `run` */
    json_t *report;
} job;

static km_status make_plan(const options *given, job *work, km_error *err)
{
    KM_TRY(km_input_read(&work->input, given->words[1], given->settings, given->n_settings, err));
    if (km_is_molecule_file(work->input.path))
        km_note_starter(work->input.document.text, &work->log.notes);
    KM_TRY(km_model_load(&work->model, &work->input, work->log.notes, err));
    return km_plan_make(&work->plan, &work->model, given->command->takes_steps, &work->log.notes, err);
}

static km_status carry_out(const options *given, job *work, km_error *err)
{
    const command *wanted = given->command;
    const double deadline = km_clock() + (given->max_time > 0 ? given->max_time : INFINITY);
    if (wanted->runs_protocol)
        KM_TRY(km_ranks_start(err));
    /* These promise a checkpoint, so a scheduler's warning must not be fatal even while the model is being built. */
    if (given->resume || given->max_time > 0)
        km_catch_signals();
    const int threads = given->threads ? given->threads : km_default_threads();
    km_log_open(&work->log, given->verbose);
    work->log.muted = km_rank() > 0;
    KM_TRY(km_ranks_agree(make_plan(given, work, err), err));
    if (wanted->runs_protocol) {
        const km_job_options job_options = {threads, given->overwrite, given->resume, deadline};
        KM_TRY(km_ensemble_run(&work->ensemble, &work->plan, job_options, &work->log, err));
        if (km_rank() > 0)
            return KM_OK;
        KM_TRY(wanted->make_report(work->ensemble.runs, &work->report, err));
        KM_TRY(km_result_add_ensemble(work->report, &work->ensemble, err));
    } else {
        KM_TRY(km_run_start(&work->run, &work->plan, 0, threads, &work->log, err));
        KM_TRY(wanted->make_report(&work->run, &work->report, err));
    }
    if (!given->json) {
        wanted->print_report(work->report, work->input.units);
        return KM_OK;
    }
    const km_run *run = wanted->runs_protocol ? work->ensemble.runs : &work->run;
    const bool written = wanted->make_report == km_result_make ? km_result_write(work->report, run->state)
                                                               : json_dumpf(work->report, stdout, 0) == 0;
    if (!written || putchar('\n') == EOF)
        return km_fail(err, KM_ERR_IO, "cannot write to standard output: %s", strerror(errno));
    return KM_OK;
}

static bool is_command(const options *given, const char *name)
{
    return given->n_words > 0 && strcmp(given->words[0], name) == 0;
}

static km_status prepare(const options *given, km_error *err)
{
    const bool builds = is_command(given, "build");
    if (given->json || given->resume || given->max_time > 0 || (given->n_settings > 0 && !builds))
        return km_fail(err, KM_ERR_INPUT, "the options of %s are %s-o and --overwrite", given->words[0],
                       builds ? "--set, " : "");
    if (!builds)
        return km_write_starter(given->words[1], given->output, given->overwrite, err);
    if (!given->words[1] || !given->output)
        return km_fail(err, KM_ERR_INPUT, "give an input and an output: kinemol build INPUT -o model.pdb");
    km_input input;
    km_status status = km_input_read(&input, given->words[1], given->settings, given->n_settings, err);
    if (status == KM_OK)
        status = km_write_built(&input, given->output, given->overwrite, err);
    km_input_free(&input);
    return status;
}

static km_status convert(const options *given, km_error *err)
{
    if (!given->words[1] || !given->output)
        return km_fail(err, KM_ERR_INPUT, "give a trajectory and an output: kinemol convert run.h5md -o run.dcd");
    if (given->json || given->resume || given->max_time > 0 || given->n_settings > 0)
        return km_fail(err, KM_ERR_INPUT, "the options of convert are -o, --topology and --overwrite");
    km_log log;
    km_log_open(&log, given->verbose);
    return km_convert_trajectory(given->words[1], given->output, given->topology, given->overwrite, &log.notes, err);
}

static km_status obey(int argc, char *argv[], options *given, bool *stopped, km_error *err)
{
    KM_TRY(read_options(argc, argv, given, err));
    if (given->help)
        fputs(usage, stdout);
    else if (given->version)
        printf("kinemol %s (%s kernels)\n", km_version(), km_kernel_name());
    if (given->help || given->version)
        return KM_OK;

    if (is_command(given, "convert"))
        return convert(given, err);
    if (given->topology)
        return km_fail(err, KM_ERR_INPUT, "--topology applies only to convert");
    if (is_command(given, "build") || is_command(given, "init"))
        return prepare(given, err);
    if (given->output)
        return km_fail(err, KM_ERR_INPUT,
                       "-o applies only to build, init and convert; a run's files are named in `output`");
    KM_TRY(find_command(given, err));
    job work = {0};
    const km_status status = carry_out(given, &work, err);
    km_log_clear_progress(&work.log);
    *stopped = work.ensemble.stopped;
    json_decref(work.report);
    km_ensemble_free(&work.ensemble);
    km_run_free(&work.run);
    km_plan_free(&work.plan);
    km_model_free(&work.model);
    km_input_free(&work.input);
    return status;
}

int main(int argc, char *argv[])
{
    km_error err;
    options given = {.settings = calloc((size_t)argc + 1, sizeof(const char *))};
    bool stopped = false;
    H5dont_atexit(); /* its clean-up crashes on a file that could not be written */
    km_status status = given.settings ? obey(argc, argv, &given, &stopped, &err) : km_no_memory(&err, "the options");
    free((void *)given.settings);
    if (status == KM_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = km_fail(&err, KM_ERR_IO, "cannot write to standard output: %s", strerror(errno));
    if (status != KM_OK && km_rank() == 0)
        fprintf(stderr, "kinemol: error: %s\n", err.message);
    km_ranks_finish();
    if (status == KM_OK)
        return stopped ? EXIT_STOPPED : EXIT_SUCCESS;
    return status == KM_ERR_INPUT ? EXIT_BAD_INPUT : EXIT_STUDY_FAILED;
}
