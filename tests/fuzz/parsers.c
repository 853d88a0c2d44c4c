#include "fuzz/parsers.h"

#include "fuzz/stored.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "base/text/expression.h"
#include "base/text/units.h"
#include "cli/parse.h"
#include "formats/alignment_file.h"
#include "formats/bead_file.h"
#include "formats/coordinates/dcd.h"
#include "formats/coordinates/xtc.h"
#include "formats/fasta.h"
#include "formats/openmm/forcefield_xml.h"
#include "formats/shapes_file.h"
#include "formats/structure/amber.h"
#include "formats/structure/files.h"
#include "formats/structure/psf.h"
#include "molecule/assemble/assembly.h"
#include "molecule/assemble/repair.h"
#include "molecule/complete/complete.h"
#include "molecule/forcefield/assign.h"
#include "molecule/forcefield/match.h"
#include "molecule/selection/selection.h"
#include "molecule/virtual_sites.h"
#include "setup/shipped.h"
#include "simulation/input/options.h"
#include "simulation/plumed/check.h"
#include "simulation/plumed/outputs.h"
#include "simulation/run/plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 4, MOST_USED_ATOMS = 64 };

struct fuzz_case {
    const char *bytes; /* with a NUL after them */
    size_t size;
    const char *part[MOST_PARTS];
    int n_parts;
    km_error *err;

    /* What the parsers fill in, so that one place frees it. */
    km_arena scratch;
    km_structure as_read, completed, deposited, assembly;
    km_records records;
    km_parameters parameters;
    km_forcefield_tables tables;
    km_shapes shapes;
    km_sequence sequence;
    km_density *map;
    km_molecules *molecules;
    km_input input;
    km_model model;
    km_plan plan;
};

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "this does not hold: %s\n", what);
    abort();
}

static const char *write_file(int slot, const char *bytes, size_t size)
{
    static const char *const names[] = {"first", "second", "assembly.pdb1", "ligand.sdf", "ligand.mol2", "third"};
    static const char *paths[6];
    if (!paths[slot])
        paths[slot] = sample_path(names[slot]);
    FILE *file = fopen(paths[slot], "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "a scratch file can be written");
    return paths[slot];
}

static const char *whole_file(const fuzz_case *c) { return write_file(0, c->bytes, c->size); }
static const char *part_file(const fuzz_case *c, int k) { return write_file(k, c->part[k], strlen(c->part[k])); }

/* What every case shares is read once. */

static const km_shapes *shipped_shapes(void)
{
    static km_shapes shapes;
    if (shapes.n_shapes == 0)
        require(km_read_shipped_shapes(&shapes, NULL) == KM_OK, "the shipped shapes can be read");
    return &shapes;
}

static const km_forcefield_tables *amber14(void)
{
    static km_forcefield_tables tables;
    static km_status status = KM_ERR_STAGE;
    if (status != KM_OK)
        status =
            km_read_forcefield_xml((const char *[]){KM_SOURCE_DIR "/forcefields/amber14.xml"}, 1, NULL, &tables, NULL);
    require(status == KM_OK, "amber14 can be read");
    return &tables;
}

static const km_structure *small_complex(void)
{
    static km_structure structure;
    if (structure.n_atoms == 0) {
        require(km_read_structure(KM_SOURCE_DIR "/tests/fuzz/inputs/pdb/complex.pdb", 1, NULL, &structure, NULL) ==
                    KM_OK,
                "the sample can be read");
        km_identify_residues(shipped_shapes(), NULL, &structure);
    }
    return &structure;
}

/* Only the reader's status counts, but what it accepts must not harm those who use it. */
static km_status give_parameters(fuzz_case *c, const km_shapes *shapes, const km_forcefield_tables *tables)
{
    const km_molecule_def entry = km_molecule_def_default();
    km_identify_residues(shapes, tables, &c->as_read);
    if (c->as_read.n_atoms > MOST_USED_ATOMS ||
        km_complete(shapes, tables, &c->as_read, NULL, &entry, NULL, &c->completed, c->err) != KM_OK)
        return KM_OK;
    const km_template_atom **matched = KM_NEW(&c->scratch, const km_template_atom *, c->completed.n_atoms);
    if (matched && km_find_templates(tables, &c->completed, NULL, &c->scratch, matched, c->err) == KM_OK)
        km_assign_parameters(tables, &c->completed, matched, &c->parameters, c->err);
    return KM_OK;
}

static void require_sound(const km_structure *s, const km_records *records)
{
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        require(atom[0] != atom[1] && atom[0] >= 0 && atom[1] >= 0 && atom[0] < s->n_atoms && atom[1] < s->n_atoms,
                "a bond joins two atoms");
    }
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++)
        require(r->n_atoms > 0 && r->first_missing + r->n_missing <= records->n_missing,
                "a residue has atoms, and its gap is in the records");
    for (int i = 0; i < s->n_atoms; i++)
        require(km_is_finite(s->positions[i]), "positions are finite");
}

static void ignore_note(void *user __attribute__((unused)), km_note_level level __attribute__((unused)),
                        const char *text)
{
    require(text[0] != '\0', "a note says something");
}

/* A file with several models is taken for an assembly's. */
static km_status assemble(fuzz_case *c)
{
    const km_notes notes = {.write = ignore_note};
    const km_molecule_def entry = {
        .structure = strstr(c->bytes, "ENDMDL") ? write_file(2, c->bytes, c->size) : whole_file(c), .model = 1};
    KM_TRY(km_read_deposited(&entry, &notes, &c->deposited, &c->records, c->err));
    km_identify_residues(shipped_shapes(), amber14(), &c->deposited);
    KM_TRY(km_repair_structure(&c->deposited, &notes, c->err));
    require_sound(&c->deposited, &c->records);
    KM_TRY(km_note_assemblies(&c->records, &c->deposited, &notes, c->err));
    KM_TRY(km_make_assembly(&c->records, &c->deposited, KM_ASSEMBLY_AUTO, &notes, &c->assembly, c->err));
    require_sound(&c->assembly, &c->records);
    require(c->assembly.n_atoms > 0, "an assembly has atoms");
    return KM_OK;
}

static km_status parse_structure(fuzz_case *c)
{
    KM_TRY(km_read_structure(whole_file(c), 1, NULL, &c->as_read, c->err));
    KM_TRY(assemble(c));
    return give_parameters(c, shipped_shapes(), amber14());
}

/* A .top, a .gro and an .mdp file. Only their own folder is searched for includes. */
static km_status parse_gromacs(fuzz_case *c)
{
    if (strchr(c->part[0], '/') || strchr(c->part[2], '/'))
        return km_fail(c->err, KM_ERR_INPUT, "it may name a file elsewhere");
    km_molecule_def entry = km_molecule_def_default();
    entry.top = part_file(c, 0);
    entry.coordinates = part_file(c, 1);
    entry.mdp = write_file(5, c->part[2], strlen(c->part[2]));
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry, def.n_entries = 1, def.notes.write = ignore_note;
    KM_TRY(km_molecules_create(&def, &c->molecules, c->err));
    require_sound(&c->molecules->structure, &c->records);
    km_system *system;
    if (km_system_create(&system, c->err) == KM_OK &&
        km_system_add_molecules(system, c->molecules, &(km_mobility_def){.base = KM_MOBILITY_TORSION}, NULL, c->err) ==
            KM_OK)
        km_system_finish(system, c->err);
    km_system_destroy(system);
    return KM_OK;
}

/* A structure, through every stage of preparation, and perhaps the SMILES, SDF or MOL2 of its residue LIG. */
static km_status parse_ligand(fuzz_case *c)
{
    const char *drawing = c->part[1];
    km_ligand_def ligand = {.select = "resname LIG"};
    if (strchr(drawing, '\n'))
        ligand.file = write_file(strstr(drawing, "@<TRIPOS>") ? 4 : 3, drawing, strlen(drawing));
    else
        ligand.smiles = drawing;
    km_molecule_def entry = km_molecule_def_default();
    entry.structure = part_file(c, 0);
    entry.ligands = &ligand;
    entry.n_ligands = c->n_parts > 1;
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry;
    def.n_entries = 1;
    def.notes.write = ignore_note;
    KM_TRY(km_molecules_create(&def, &c->molecules, c->err));
    km_atom_info atom;
    for (int i = 0; i < km_molecules_atom_count(c->molecules); i++)
        require(km_molecules_atom(c->molecules, i, &atom, NULL) == KM_OK && km_is_finite(atom.position) &&
                    isfinite(atom.charge) && atom.mass > 0,
                "an atom has a place, a charge and a mass");
    return KM_OK;
}

/* A prmtop, and its rst7. */
static km_status parse_amber(fuzz_case *c)
{
    KM_TRY(km_read_prmtop(part_file(c, 0), NULL, &c->as_read, &c->parameters, c->err));
    km_identify_residues(shipped_shapes(), NULL, &c->as_read);
    KM_TRY(km_read_rst7(part_file(c, 1), &c->as_read, NULL, c->err));
    return km_finish_virtual_sites(&c->as_read, &c->parameters, NULL, c->err);
}

/* XML, and a structure to apply it to. */
static km_status parse_forcefield(fuzz_case *c)
{
    KM_TRY(km_read_forcefield_xml((const char *[]){part_file(c, 0)}, 1, NULL, &c->tables, c->err));
    KM_TRY(km_read_structure(part_file(c, 1), 1, NULL, &c->as_read, c->err));
    if (!c->tables.has_sites || c->as_read.n_atoms > MOST_USED_ATOMS)
        return give_parameters(c, shipped_shapes(), &c->tables);
    const km_molecule_def entry = {.structure = part_file(c, 1), .model = 1, .copies = 1};
    const km_molecules_def def = {
        .entries = &entry, .n_entries = 1, .forcefields = (const char *[]){part_file(c, 0)}, .n_forcefields = 1};
    km_molecules_create(&def, &c->molecules, c->err);
    return KM_OK;
}

static km_status parse_beads(fuzz_case *c)
{
    km_bead_model *model = KM_NEW(&c->scratch, km_bead_model, 1);
    return model ? km_read_bead_model(whole_file(c), model, c->err) : km_no_memory(c->err, "the model");
}

static km_status parse_shapes(fuzz_case *c) { return km_read_shapes(whole_file(c), &c->shapes, c->err); }

/* A FASTA or Vienna file, then perhaps more letters, their dot-bracket and their DSSP. */
static km_status parse_sequence(fuzz_case *c)
{
    KM_TRY(km_read_fasta(&(km_fasta_def){.path = part_file(c, 0)}, shipped_shapes(), &c->sequence, c->err));
    const int first = c->sequence.length;
    if (c->n_parts > 1)
        KM_TRY(km_sequence_append(&c->sequence, shipped_shapes(), KM_RNA, c->part[1], NULL, c->err));
    if (c->n_parts > 2)
        KM_TRY(km_sequence_set_pairs(&c->sequence, first, c->part[2], c->err));
    return c->n_parts > 3 ? km_sequence_set_secondary(&c->sequence, 0, c->part[3], c->err) : KM_OK;
}

static km_status parse_alignment(fuzz_case *c)
{
    km_alignment alignment = {0};
    const km_status status = km_read_alignment(whole_file(c), &alignment, c->err);
    for (int k = 0; status == KM_OK && k < alignment.n_rows; k++)
        require(strlen(alignment.rows[k].columns) == (size_t)alignment.rows->length, "the rows are of one length");
    km_arena_free(&alignment.arena);
    return status;
}

static km_status parse_selection(fuzz_case *c)
{
    bool *chosen = KM_NEW(&c->scratch, bool, small_complex()->n_atoms);
    return chosen ? km_select(small_complex(), c->bytes, chosen, c->err) : km_no_memory(c->err, "the atoms");
}

/* An expression, and a quantity. */
static km_status parse_expression(fuzz_case *c)
{
    double value;
    const km_unit_system system = c->size % 2 ? KM_UNITS_SI : KM_UNITS_MOLECULAR;
    const km_status status = km_parse_quantity(c->part[1], "kJ/mol/nm^2", system, &value, c->err);
    km_expression expression;
    KM_TRY(km_expression_parse(c->part[0], (const char *[]){"t", "q", "u"}, 3, &c->scratch, &expression, c->err));
    km_expression_value(&expression, (double[]){0.5, -1, 2});
    km_parse_quantity(c->part[1], NULL, KM_UNITS_MOLECULAR, &value, NULL);
    const double t[] = {0.5, 0, -3}, q = -1;
    km_batch_values *scratch = KM_NEW(&c->scratch, km_batch_values, km_expression_scratch(&expression));
    if (scratch)
        km_expression_slopes(&expression, (km_column[]){{t, false}, {&q, true}, {t, false}}, 3, scratch);
    return status;
}

/* PLUMED's input, as far as kinemol reads it. Only its own folder is searched for includes. */
static km_status parse_plumed(fuzz_case *c)
{
    if (strchr(c->bytes, '/'))
        return km_fail(c->err, KM_ERR_INPUT, "it may name a file elsewhere");
    km_plumed_script script;
    KM_TRY(km_plumed_script_read(whole_file(c), &c->scratch, &script, c->err));
    KM_TRY(km_plumed_check(&script, small_complex(), 2, true, c->err));
    km_plumed_outputs outputs = {.arena = &c->scratch, .replica = 1, .replicas = 2};
    for (int k = 0; k < script.n_actions; k++) {
        const char *line;
        KM_TRY(km_plumed_adapt(&outputs, &script.actions[k], &line, c->err));
        require(line[0] != '\0' && !strchr(line, '\n'), "an action is one line");
    }
    return KM_OK;
}

static km_status parse_frame_file(fuzz_case *c, km_status (*index)(km_frame_file *from, km_error *err))
{
    km_frame_file file;
    km_status status = km_frame_file_open(&file, whole_file(c), index, c->err);
    km_plain_frame frame = {.positions = KM_NEW(&c->scratch, km_vec3, status == KM_OK ? file.n_atoms : 0)};
    for (int64_t k = 0; status == KM_OK && frame.positions && k < file.count; k++)
        status = file.read(&file, k, &frame, c->err);
    km_frame_file_close(&file);
    return status;
}

static km_status parse_dcd(fuzz_case *c) { return parse_frame_file(c, km_dcd_index); }
static km_status parse_xtc(fuzz_case *c) { return parse_frame_file(c, km_xtc_index); }

static km_status parse_psf(fuzz_case *c)
{
    km_psf psf = {0};
    const km_status status = km_read_psf(whole_file(c), &psf, c->err);
    c->as_read = psf.structure;
    KM_TRY(status);
    require_sound(&c->as_read, &c->records);
    km_identify_residues(shipped_shapes(), NULL, &c->as_read);
    return KM_OK;
}

static km_status parse_map(fuzz_case *c) { return km_density_read(whole_file(c), NULL, &c->map, c->err); }

/* YAML, and --set options. A mechanism is built too; molecules would take too long. */
static km_status parse_input(fuzz_case *c)
{
    KM_TRY(km_input_read(&c->input, part_file(c, 0), c->part + 1, c->n_parts - 1, c->err));
    if (km_node_find(c->input.root, "molecules"))
        return KM_OK;
    KM_TRY(km_model_load(&c->model, &c->input, (km_notes){0}, c->err));
    return km_plan_make(&c->plan, &c->model, false, &(km_notes){0}, c->err);
}

/* The words of a command line, one to a line. */
static km_status parse_command(fuzz_case *c)
{
    char **words = KM_NEW(&c->scratch, char *, c->size + 2), *text = km_arena_string(&c->scratch, c->bytes);
    if (c->scratch.failed)
        return km_no_memory(c->err, "the words");
    int count = 1;
    words[0] = km_arena_string(&c->scratch, "kinemol");
    for (char *end; (end = strchr(text, '\n')); text = end + 1) {
        *end = '\0';
        words[count++] = text;
    }
    km_invocation given;
    double value;
    const km_status status = km_parse_command_line(count, words, &given, c->err);
    free(given.storage);
    KM_TRY(status);
    KM_TRY(km_read_time_option("from", given.from, KM_UNITS_SI, &value, c->err));
    return km_read_length_option("cutoff", given.cutoff, KM_UNITS_MOLECULAR, &value, c->err);
}

static km_status parse_trajectory(fuzz_case *c) { return fuzz_read_trajectory(c->bytes, c->err); }
static km_status parse_checkpoint(fuzz_case *c) { return fuzz_resume(c->bytes, c->err); }

const fuzz_parser fuzz_parsers[] = {{"pdb", parse_structure},
                                    {"mmcif", parse_structure},
                                    {"ligand", parse_ligand},
                                    {"amber", parse_amber},
                                    {"forcefield", parse_forcefield},
                                    {"beads", parse_beads},
                                    {"shapes", parse_shapes},
                                    {"sequence", parse_sequence},
                                    {"alignment", parse_alignment},
                                    {"selection", parse_selection},
                                    {"expression", parse_expression},
                                    {"input", parse_input},
                                    {"plumed", parse_plumed},
                                    {"dcd", parse_dcd},
                                    {"xtc", parse_xtc},
                                    {"psf", parse_psf},
                                    {"map", parse_map},
                                    {"command", parse_command},
                                    {"trajectory", parse_trajectory},
                                    {"checkpoint", parse_checkpoint},
                                    {"gromacs", parse_gromacs},
                                    {NULL, NULL}};

static void free_case(fuzz_case *c)
{
    km_density_destroy(c->map);
    km_molecules_destroy(c->molecules);
    km_plan_free(&c->plan);
    km_model_free(&c->model);
    km_input_free(&c->input);
    km_arena *const arenas[] = {&c->scratch,        &c->as_read.arena, &c->completed.arena, &c->parameters.arena,
                                &c->tables.arena,   &c->shapes.arena,  &c->sequence.arena,  &c->deposited.arena,
                                &c->assembly.arena, &c->records.arena};
    for (size_t k = 0; k < sizeof arenas / sizeof(km_arena *); k++)
        km_arena_free(arenas[k]);
}

/* Each text has a block of its exact size, so that the sanitizer sees a step past its end. */
static char *copy_text(const char *bytes, size_t size)
{
    char *text = malloc(size + 1);
    if (!text)
        abort();
    memcpy(text, bytes, size);
    text[size] = '\0';
    return text;
}

km_status fuzz_run(const fuzz_parser *parser, const uint8_t *bytes, size_t size, km_error *err)
{
    char *whole = copy_text((const char *)bytes, size), *parts[MOST_PARTS];
    fuzz_case c = {.bytes = whole, .size = size, .n_parts = 1, .err = err};
    const char *rest = whole;
    for (int k = 0; k < MOST_PARTS; k++) {
        const size_t length = strcspn(rest, "\f");
        c.part[k] = parts[k] = copy_text(rest, length);
        c.n_parts += rest[length] == '\f' && k + 1 < MOST_PARTS;
        rest += length + (rest[length] == '\f');
    }
    err->message[0] = '\0';
    const km_status status = parser->parse(&c);
    require(status == KM_OK || err->message[0] != '\0', "a refusal has a message");
    free_case(&c);
    for (int k = 0; k < MOST_PARTS; k++)
        free(parts[k]);
    free(whole);
    return status;
}
