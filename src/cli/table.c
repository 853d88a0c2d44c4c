/* A new command is a row here and a function. A new option is a row here and a field of km_invocation.
 * docs/command.md describes the same rows, and a test holds the two together. */
#include "table.h"

#include "commands.h"

/* clang-format off */

const char km_program_summary[] =
    "Molecular dynamics on a multibody tree. INPUT is a YAML file; or a PDB, mmCIF, FASTA, Vienna or .top file, which is "
    "then run with the defaults that init shows.";

#define ANALYSIS_OPTIONS "output overwrite topology select fit reference measure against cutoff bin axis from to blocks"

const km_command km_commands[] = {
    {"run", "INPUT", "build the system and carry out its protocol", km_command_run,
        .options = "json set overwrite resume max-time"},
    {"eval", "INPUT", "report the initial state as given; nothing is moved or written", km_command_eval,
        .options = "json set"},
    {"info", "INPUT", "list the bodies, joints, loops and degrees of freedom", km_command_info,
        .options = "json set"},
    {"bench", "INPUT", "time the dynamics on 1, 2, 4... threads, and show where a step's time goes", km_command_bench,
        .options = "json set"},
    {"build", "INPUT", "write the completed molecules as .pdb or .cif, and list every change", km_command_build,
        .options = "set overwrite", .required = "output"},
    {"init", "[STRUCTURE]", "write a short input to start from", km_command_init,
        .options = "output overwrite"},
    {"analyze", "TRAJECTORY [ANALYSIS]...",
        "measure rmsd, rmsf, rg, torsions, contacts, pairs, density or pmf; write CSV, and print the means", km_command_analyze,
        .options = "json " ANALYSIS_OPTIONS, .missing = "a trajectory"},
    {"report", "TRAJECTORY [ANALYSIS]...", "write one HTML page with plots, the analyses and the model in 3D",
        km_command_report, .options = ANALYSIS_OPTIONS, .missing = "a trajectory"},
    {"check", "STRUCTURE", "validate a model: base pairs, clashes, suites, puckers, chirality and entanglements",
        km_command_check, .options = "json select reference model", .missing = "a structure"},
    {"convert", "TRAJECTORY", "write a trajectory as .dcd, .xtc, .pdb or .gro, for other programs", km_command_convert,
        .options = "topology from to stride select centre center wrap overwrite", .required = "output", .missing = "a trajectory"},
    {"map", "STRUCTURE", "compute a density map at a resolution, and write it as MRC", km_command_map,
        .options = "spacing overwrite", .required = "output resolution", .missing = "a structure"},
    {"generate", "WHAT", "print the man page (man), or the input's JSON Schema for editors (schema)", km_command_generate,
        .missing = "man or schema", .choices = "man schema"},
    {"complete", "WORD...", "list the ways to finish the last word of a command line, for shells", km_command_complete,
        .missing = "the words so far, after --"},
    {0}};

#define FIELD(name) offsetof(km_invocation, name)

const km_option km_options[] = {
    {"json", KM_OPTION_FLAG, FIELD(json), NULL, "print the report as JSON"},
    {"set", KM_OPTION_SETTINGS, FIELD(settings), "PATH=VALUE",
        "change the input, as in --set protocol.1.duration=2ns; null removes a key"},
    {"output", KM_OPTION_FILE, FIELD(output), "FILE", "the file to write; those of run are named in its input",
        .letter = 'o'},
    {"overwrite", KM_OPTION_FLAG, FIELD(overwrite), NULL, "replace files that exist"},
    {"resume", KM_OPTION_FLAG, FIELD(resume), NULL,
        "go on from the checkpoint if there is one, and start if there is none"},
    {"max-time", KM_OPTION_WALL_TIME, FIELD(max_time), "TIME",
        "stop with a checkpoint after this long, such as 23h or 23:30:00"},
    {"topology", KM_OPTION_FILE, FIELD(topology), "FILE", "a structure or PSF file that names the trajectory's atoms"},
    {"resolution", KM_OPTION_TEXT, FIELD(resolution), "LENGTH", "of the map, such as 0.8nm or 8A"},
    {"spacing", KM_OPTION_TEXT, FIELD(spacing), "LENGTH", "of the map's points; default a quarter of the resolution"},
    {"select", KM_OPTION_TEXT, FIELD(select), "ATOMS", "the atoms to analyse or write; default: proteins and nucleic acids, or for convert all"},
    {"fit", KM_OPTION_TEXT, FIELD(fit), "ATOMS", "the atoms to superpose; default: those selected, or the backbone"},
    {"reference", KM_OPTION_FILE, FIELD(reference), "FILE", "a structure to compare with; default: the first frame"},
    {"measure", KM_OPTION_TEXTS, FIELD(measures), "ATOMS;ATOMS",
        "a distance or, with three or four selections, an angle or a torsion; may be repeated"},
    {"against", KM_OPTION_TEXT, FIELD(against), "ATOMS", "count the contacts between the selected atoms and these"},
    {"cutoff", KM_OPTION_TEXT, FIELD(cutoff), "LENGTH", "of a contact; default 0.45nm, or 0.8nm for beads"},
    {"bin", KM_OPTION_TEXT, FIELD(bin), "LENGTH", "of the density profile; default 0.1nm, or 0.5nm for beads"},
    {"axis", KM_OPTION_TEXT, FIELD(axis), "x|y|z", "of the density profile; default: across the layers, or the longest edge"},
    {"from", KM_OPTION_TEXT, FIELD(from), "TIME", "leave out the frames before this, such as 2ns"},
    {"to", KM_OPTION_TEXT, FIELD(to), "TIME", "leave out the frames after this"},
    {"stride", KM_OPTION_COUNT, FIELD(stride), "N", "take every N-th frame", .most = 1000000000},
    {"centre", KM_OPTION_TEXT, FIELD(centre), "ATOMS", "keep these together, in the middle of the box or at the origin"},
    {"center", KM_OPTION_TEXT, FIELD(centre), "ATOMS", "the same as --centre"},
    {"wrap", KM_OPTION_FLAG, FIELD(wrap), NULL, "put each molecule, whole, into the periodic box"},
    {"blocks", KM_OPTION_COUNT, FIELD(blocks), "N", "from which errors are estimated; default 10", .most = 1000},
    {"model", KM_OPTION_COUNT, FIELD(model), "N", "which of the structure's models; default the first", .most = 1000000},
    {"threads", KM_OPTION_COUNT, FIELD(threads), "N", "default: OMP_NUM_THREADS, or the CPUs that the job was given",
        .most = 1024, .is_general = true},
    {"verbose", KM_OPTION_FLAG, FIELD(verbose), NULL, "list every change made to a structure", .is_general = true},
    {"help", KM_OPTION_FLAG, FIELD(help), NULL, "describe the program, or one command", .letter = 'h',
        .is_general = true},
    {"version", KM_OPTION_FLAG, FIELD(version), NULL, "print the version, and the kernels that this processor uses",
        .is_general = true},
    {0}};

const km_exit_status km_exit_statuses[] = {
    {0, "done"},
    {KM_EXIT_STUDY_FAILED, "the study failed"},
    {KM_EXIT_BAD_INPUT, "bad input or usage"},
    {KM_EXIT_STOPPED, "stopped early with a checkpoint; run it again with --resume"},
    {0}};

/* clang-format on */
