#include "simulation/model/restraints.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */

const km_key km_site_keys[] = {
    {"atom", KM_TEXT, 0, "a selection of exactly one atom", .alternative = "centre"},
    {"centre", KM_TEXT, 0, "a selection, whose centre of mass it is", .alternative = "body"},
    {"body", KM_TEXT, 0, "the name of a body, or ground", .alternative = "atom"},
    {"at", KM_NUMBER, KM_MANY, "a place in the body's frame; default its origin", "nm", {3}, .needs = "body"},
    {0}};

#define SITE_KEY(name, help) {name, KM_SECTION, KM_REQUIRED, help, .keys = km_site_keys}
#define WELL_KEYS(stiffness, max_force) \
    {"stiffness", KM_NUMBER, KM_NOT_NEGATIVE, "force per distance missed; default " stiffness, "kJ/mol/nm^2"}, \
    {"max_force", KM_NUMBER, KM_POSITIVE, "at which the pull levels off; default " max_force, "kJ/mol/nm"}
#define TURNING_KEYS \
    {"angle", KM_NUMBER, KM_REQUIRED | KM_ONE_OR_MANY, "the target, or a range [from, to]", "rad", {2}}, \
    {"stiffness", KM_NUMBER, KM_NOT_NEGATIVE, "torque per angle missed; default 200", "kJ/mol/rad^2"}
#define MATCH_KEYS \
    {"select", KM_TEXT, 0, "the atoms to hold; default all but hydrogens, water and ions"}, \
    {"model", KM_INTEGER, KM_POSITIVE, "which of the file's models; default the first", .needs = "structure"}, \
    {"residues", KM_TEXT, 0, "the file's that stand for the selected ones, in order; default those of the same " \
        "chain and number", .needs = "structure"}
#define REFERENCE_KEYS(needed, what) \
    {"structure", KM_TEXT, 0, "a PDB or mmCIF file with " what "; default as the atoms start"}, \
    MATCH_KEYS, \
    {"tolerance", KM_NUMBER, KM_NOT_NEGATIVE, "the " needed " within which it does nothing; default 0", "nm"}, \
    WELL_KEYS("1000, for each atom", "none")
#define BASE_KEYS \
    {"a", KM_TEXT, KM_REQUIRED, "a nucleotide: its number, or a selection"}, \
    {"b", KM_TEXT, KM_REQUIRED, "the other nucleotide"}, \
    WELL_KEYS("1000", "300")

const km_key km_distance_keys[] = {
    SITE_KEY("a", "one end"), SITE_KEY("b", "the other end"),
    {"length", KM_NUMBER, KM_REQUIRED | KM_ONE_OR_MANY | KM_NOT_NEGATIVE, "the target, or a range [from, to]", "nm", {2}},
    WELL_KEYS("1000", "none"),
    {0}};
const km_key km_angle_keys[] = {
    SITE_KEY("a", "one end"), SITE_KEY("b", "the corner"), SITE_KEY("c", "the other end"), TURNING_KEYS, {0}};
const km_key km_torsion_keys[] = {
    SITE_KEY("a", "one end"), SITE_KEY("b", "the start of the axis"), SITE_KEY("c", "the end of the axis"),
    SITE_KEY("d", "the other end"), TURNING_KEYS, {0}};
const km_key km_position_keys[] = {REFERENCE_KEYS("distance", "their places"), {0}};
const km_key km_template_keys[] = {REFERENCE_KEYS("RMSD", "the shape"), {0}};
const km_key km_morph_keys[] = {
    {"structure", KM_TEXT, KM_REQUIRED, "a PDB or mmCIF file with the shape to reach"},
    MATCH_KEYS,
    {"tolerance", KM_NUMBER, KM_NOT_NEGATIVE, "the RMSD at which its target stops; default 0", "nm"},
    {"duration", KM_NUMBER, KM_POSITIVE, "of the way there; default that of the step in which it starts", "ps"},
    {"stiffness", KM_NUMBER, KM_POSITIVE, "force per RMSD missed; default 100, for each atom", "kJ/mol/nm^2"},
    {0}};
const km_key km_base_pair_keys[] = {
    BASE_KEYS,
    {"family", KM_TEXT, KM_REQUIRED, "c or t, then the edges of a and b as W, H or S; such as tWH"},
    {0}};
const km_key km_stack_keys[] = {BASE_KEYS, {0}};
const km_key km_helices_keys[] = {
    {"pairs", KM_TEXT, 0, "in dot-bracket form; default the molecules' own stems"},
    {"select", KM_TEXT, 0, "the nucleotides that it speaks of; default all"},
    WELL_KEYS("1000", "300"),
    {0}};
const km_key km_strands_keys[] = {
    {"select", KM_TEXT, 0, "the nucleotides; default all"},
    WELL_KEYS("100", "10"),
    {0}};
const km_key km_stacking_keys[] = {
    {"select", KM_TEXT, 0, "the nucleotides; default all"},
    {"depth", KM_NUMBER, KM_NOT_NEGATIVE, "what two bases gain by a perfect stack; default 20", "kJ/mol"},
    {0}};

/* clang-format on */

static km_well read_well(const km_node *entry, km_well defaults)
{
    return (km_well){km_get_number(entry, "stiffness", defaults.stiffness),
                     km_get_number(entry, "max_force", defaults.max_force)};
}

km_status km_read_site(const km_builder *in, const km_node *section, km_site *out, km_error *err)
{
    *out = (km_site){.centre = km_get_text(section, "centre", NULL)};
    if (out->centre)
        return KM_OK;
    if (!km_node_find(section, "atom") && !km_node_find(section, "body"))
        return km_node_fail(section, err, "give an 'atom', the 'centre' of a selection, or a 'body'");
    return km_read_point(in, section, &out->point, err);
}

km_restraint_def km_read_range_and_well(const km_node *entry)
{
    km_restraint_def def = km_restraint_def_default(km_get_choice(entry, "type", KM_MEASURE_DISTANCE));
    double range[2];
    km_node_ends(km_node_find(entry, def.measure == KM_MEASURE_DISTANCE ? "length" : "angle"), range);
    def.from = range[0];
    def.to = range[1];
    def.well = read_well(entry, def.well);
    return def;
}

km_status km_add_measured(const km_builder *to, const km_node *entry, km_error *err)
{
    static const char *const names[] = {"a", "b", "c", "d"};
    km_restraint_def def = km_read_range_and_well(entry);
    for (unsigned k = 0; k < def.measure && k < sizeof names / sizeof *names; k++)
        KM_TRY(km_read_site(to, km_node_find(entry, names[k]), &def.sites[k], err));
    return km_node_blame(entry, km_system_add_restraint(to->system, &def, err), err);
}

/* References */

static bool refers_to_file(const km_node *entry)
{
    const km_key *keys = km_node_find(entry, "type")->value.choice->keys;
    return (keys == km_position_keys || keys == km_template_keys || keys == km_morph_keys) &&
           km_node_find(entry, "structure");
}

static km_status load_reference(km_model *model, const km_node *entry, const km_notes *notes, km_error *err)
{
    km_match_def def = km_match_def_default();
    def.structure = km_input_resolve(model->input, km_get_text(entry, "structure", NULL), &model->arena);
    def.model = (int)km_get_integer(entry, "model", def.model);
    def.select = km_get_text(entry, "select", def.select);
    def.residues = km_get_text(entry, "residues", def.residues);
    def.notes = *notes;
    km_vec3 *positions = KM_NEW(&model->arena, km_vec3, km_molecules_atom_count(model->molecules));
    if (model->arena.failed || !KM_RESERVE(&model->arena, model->references, model->n_references + 1))
        return km_no_memory(err, "a restraint's structure");
    model->references[model->n_references++] = (km_loaded_reference){entry, positions};
    return km_molecules_match(model->molecules, &def, positions, err);
}

km_status km_load_references(km_model *model, const km_notes *notes, km_error *err)
{
    KM_EACH (entry, km_node_find(model->input->root, "forces"))
        if (refers_to_file(entry))
            KM_TRY(km_node_blame(entry, load_reference(model, entry, notes, err), err));
    const km_node *umbrella = km_node_find(model->input->root, "umbrella");
    return km_node_find(umbrella, "structure")
               ? km_node_blame(umbrella, load_reference(model, umbrella, notes, err), err)
               : KM_OK;
}

const km_vec3 *km_loaded_positions(const km_model *model, const km_node *entry)
{
    for (int k = 0; k < model->n_references; k++)
        if (model->references[k].entry == entry)
            return model->references[k].positions;
    return NULL;
}

static km_reference_def read_reference(const km_model *model, const km_node *entry)
{
    km_reference_def def = km_reference_def_default();
    def.select = km_get_text(entry, "select", def.select);
    def.tolerance = km_get_number(entry, "tolerance", def.tolerance);
    def.well = read_well(entry, def.well);
    def.positions = km_loaded_positions(model, entry);
    return def;
}

km_status km_add_position(const km_builder *to, const km_node *entry, km_error *err)
{
    const km_reference_def def = read_reference(to->model, entry);
    return km_node_blame(entry, km_system_add_position_restraint(to->system, &def, err), err);
}

km_status km_add_template(const km_builder *to, const km_node *entry, km_error *err)
{
    const km_reference_def def = read_reference(to->model, entry);
    return km_node_blame(entry, km_system_add_template_restraint(to->system, &def, err), err);
}

km_status km_add_morph(const km_builder *to, const km_node *entry, km_error *err)
{
    km_reference_def def = read_reference(to->model, entry);
    def.well.stiffness = km_get_number(entry, "stiffness", 100); /* a stiffer one forces the last rotamers, and heats */
    return km_node_blame(entry, km_system_add_morph(to->system, &def, km_get_number(entry, "duration", 0), err), err);
}

/* Bases */

/* No selection starts with a digit, so one that does is a residue's number. */
const char *km_read_nucleotide(const km_node *entry, const char *key, km_nucleotide_text *room)
{
    const char *text = km_get_text(entry, key, "");
    if (!isdigit((unsigned char)text[text[0] == '-']) || strlen(text) > 16 || strchr(text, ' '))
        return text;
    snprintf(room->by_number, sizeof room->by_number, "nucleic and resid %s", text);
    return room->by_number;
}

km_status km_add_base_pair(const km_builder *to, const km_node *entry, km_error *err)
{
    km_nucleotide_text room[2];
    const char *a = km_read_nucleotide(entry, "a", &room[0]), *b = km_read_nucleotide(entry, "b", &room[1]);
    const km_well well = read_well(entry, km_base_well_default());
    return km_node_blame(entry,
                         km_system_add_base_pair(to->system, a, b, km_get_text(entry, "family", NULL), well, err), err);
}

km_status km_add_stack(const km_builder *to, const km_node *entry, km_error *err)
{
    km_nucleotide_text room[2];
    const char *a = km_read_nucleotide(entry, "a", &room[0]), *b = km_read_nucleotide(entry, "b", &room[1]);
    return km_node_blame(entry, km_system_add_stack(to->system, a, b, read_well(entry, km_base_well_default()), err),
                         err);
}

km_status km_add_helices(const km_builder *to, const km_node *entry, km_error *err)
{
    const char *select = km_get_text(entry, "select", NULL), *pairs = km_get_text(entry, "pairs", NULL);
    const km_well well = read_well(entry, km_base_well_default());
    return km_node_blame(entry, km_system_add_helices(to->system, select, pairs, well, err), err);
}

km_status km_add_strands(const km_builder *to, const km_node *entry, km_error *err)
{
    const km_well well = read_well(entry, km_strand_well_default());
    return km_node_blame(entry, km_system_add_strands(to->system, km_get_text(entry, "select", NULL), well, err), err);
}

km_status km_add_stacking(const km_builder *to, const km_node *entry, km_error *err)
{
    const char *select = km_get_text(entry, "select", NULL);
    return km_node_blame(entry, km_system_add_stacking(to->system, select, km_get_number(entry, "depth", 20), err),
                         err);
}
