#include "simulation/model/entry.h"

#include "base/text/text.h"

#include <math.h>
#include <strings.h>

static void read_domains(km_arena *arena, const km_node *node, km_molecule_def *def)
{
    def->no_domains = node && (node->shape == KM_SCALAR ? strcasecmp(node->text, "none") == 0 : node->count == 0);
    const char **domains = node && !def->no_domains ? KM_NEW(arena, const char *, node->count + 1) : NULL;
    def->domains = domains;
    if (!domains)
        return;
    if (node->shape == KM_SCALAR)
        domains[def->n_domains++] = node->text;
    KM_EACH (item, node)
        domains[def->n_domains++] = item->text;
}

static km_status read_assembly(const km_node *node, km_molecule_def *def, km_error *err)
{
    if (!node || strcasecmp(node->text, "none") == 0)
        def->assembly = KM_ASSEMBLY_NONE;
    else if (strcasecmp(node->text, "auto") == 0)
        def->assembly = KM_ASSEMBLY_AUTO;
    else if (!km_parse_integer(node->text, &def->assembly) || def->assembly < 1)
        return km_node_fail(node, err, "'%.40s' is no assembly; give its number from 1, auto or none", node->text);
    return KM_OK;
}

static km_status read_ligands(const km_input *input, const km_node *list, km_arena *arena, km_molecule_def *def,
                              km_error *err)
{
    km_ligand_def *ligands = list ? KM_NEW(arena, km_ligand_def, list->count) : NULL;
    def->ligands = ligands;
    if (!ligands) /* there are none, or the arena has failed */
        return KM_OK;
    KM_EACH (item, list) {
        const double charge = km_get_number(item, "charge", 0);
        if (charge != round(charge) || fabs(charge) > 100)
            return km_node_fail(item, err, "the charge is %g; give a whole number from -100 to 100", charge);
        ligands[def->n_ligands++] =
            (km_ligand_def){.select = km_get_text(item, "select", NULL),
                            .smiles = km_get_text(item, "smiles", NULL),
                            .file = km_input_resolve(input, km_get_text(item, "file", NULL), arena),
                            .has_charge = km_node_find(item, "charge") != NULL,
                            .charge = (int)charge};
    }
    return KM_OK;
}

static void read_edits(const km_node *entry, km_arena *arena, km_molecule_def *def)
{
    def->ions = km_get_choice(entry, "ions", def->ions);
    def->keep_additives = km_get_choice(entry, "additives", def->keep_additives);
    def->free_metals = km_get_choice(entry, "metals", def->free_metals);
    def->open_gaps = km_get_choice(entry, "gaps", def->open_gaps);
    def->replace_modified = km_get_choice(entry, "modified", def->replace_modified);
    def->ignore_records = km_get_choice(entry, "records", def->ignore_records);
    def->skip_repairs = km_get_choice(entry, "repair", def->skip_repairs);
    def->keep_overlap = km_get_choice(entry, "overlap", def->keep_overlap);
    km_mutation_def *mutations = KM_NEW(arena, km_mutation_def, km_get_count(entry, "mutate"));
    def->mutations = mutations;
    KM_EACH (item, mutations ? km_node_find(entry, "mutate") : NULL)
        mutations[def->n_mutations++] =
            (km_mutation_def){km_get_text(item, "select", NULL), km_get_text(item, "to", NULL)};
}

static void read_thread(const km_input *input, const km_node *section, km_arena *arena, km_molecule_def *def)
{
    km_thread_def *thread = section ? KM_NEW(arena, km_thread_def, 1) : NULL;
    def->thread = thread;
    if (!thread)
        return;
    *thread = (km_thread_def){.protein = km_get_text(section, "protein", NULL),
                              .rna = km_get_text(section, "rna", NULL),
                              .dna = km_get_text(section, "dna", NULL),
                              .fasta = km_input_resolve(input, km_get_text(section, "fasta", NULL), arena),
                              .pairs = km_get_text(section, "pairs", NULL)};
    const km_node *alignment = km_node_find(section, "alignment");
    if (alignment && alignment->shape == KM_SCALAR)
        thread->alignment = km_input_resolve(input, alignment->text, arena);
    int count = 0;
    KM_EACH (row, alignment)
        thread->rows[count++] = row->text;
}

km_status km_read_entry(const km_input *input, const km_node *entry, km_arena *arena, km_molecule_def *out,
                        km_error *err)
{
    km_molecule_def def = km_molecule_def_default();
    def.structure = km_input_resolve(input, km_get_text(entry, "structure", NULL), arena);
    def.prmtop = km_input_resolve(input, km_get_text(entry, "prmtop", NULL), arena);
    def.top = km_input_resolve(input, km_get_text(entry, "top", NULL), arena);
    def.mdp = km_input_resolve(input, km_get_text(entry, "mdp", NULL), arena);
    def.reference = km_input_resolve(input, km_get_text(entry, "reference", NULL), arena);
    def.coordinates = km_input_resolve(input, km_get_text(entry, "coordinates", NULL), arena);
    def.fasta = km_input_resolve(input, km_get_text(entry, "fasta", NULL), arena);
    def.protein = km_get_text(entry, "protein", NULL);
    def.rna = km_get_text(entry, "rna", NULL);
    def.dna = km_get_text(entry, "dna", NULL);
    def.polymer = km_get_text(entry, "polymer", NULL);
    def.secondary = km_get_text(entry, "secondary", NULL);
    def.select = km_get_text(entry, "select", def.select);
    def.model = (int)km_get_integer(entry, "model", def.model);
    def.pairs = km_get_text(entry, "pairs", def.pairs);
    def.copies = (int)km_get_integer(entry, "copies", def.copies);
    def.charged_termini = km_get_choice(entry, "charged_termini", def.charged_termini);
    read_domains(arena, km_node_find(entry, "domains"), &def);
    def.caps = km_get_choice(entry, "caps", def.caps);
    def.five_prime_phosphate = km_get_choice(entry, "five_prime_phosphate", def.five_prime_phosphate);
    km_residue_state_def *states = KM_NEW(arena, km_residue_state_def, km_get_count(entry, "states"));
    def.states = states;
    KM_EACH (item, states ? km_node_find(entry, "states") : NULL)
        states[def.n_states++] =
            (km_residue_state_def){km_get_text(item, "select", NULL), km_get_text(item, "as", NULL)};
    def.pae = km_input_resolve(input, km_get_text(entry, "pae", NULL), arena);
    read_edits(entry, arena, &def);
    read_thread(input, km_node_find(entry, "thread"), arena, &def);
    const int64_t arrays = km_get_integer(entry, "arrays", -1);
    if (arrays >= 0 && arrays >= input->n_arrays)
        return km_node_fail(km_node_find(entry, "arrays"), err,
                            "the calling program gave no such topology; this key is for C and Python");
    def.arrays = arrays < 0 ? NULL : &input->arrays[arrays];
    *out = def;
    KM_TRY(read_assembly(km_node_find(entry, "assembly"), out, err));
    return read_ligands(input, km_node_find(entry, "ligands"), arena, out, err);
}
