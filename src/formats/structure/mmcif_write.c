#include "base/map.h"
#include "base/math/box.h"
#include "formats/structure/cif.h"
#include "formats/structure/writers.h"
#include "molecule/assemble/backbone.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <string.h>

/* A residue's label_asym_id, label_entity_id and label_seq_id, from 1. As in the archive, a segment is a polymer, a
 * ligand or a run of waters, and only a polymer's residues have a place. */
typedef struct label {
    int segment, entity, place;
} label;

typedef struct writer {
    gzFile file;
    const km_structure *structure;
    label *labels;
} writer;

static bool starts_segment(const km_structure *s, int r)
{
    if (r == 0 || km_ends_chain(s, r - 1))
        return true;
    return !km_is_in_polymer(s, r - 1) &&
           (s->residues[r].kind != KM_RESIDUE_WATER || strcmp(s->residues[r].name, s->residues[r - 1].name) != 0);
}

/* Each polymer is an entity of its own, and the other residues are one for each name. */
static void label_residues(const km_structure *s, km_arena *arena, label labels[])
{
    km_map entity_of_name = {0};
    label next = {0};
    for (int r = 0, n_entities = 0; r < s->n_residues; r++) {
        const char *name = s->residues[r].name;
        const bool in_polymer = km_is_in_polymer(s, r);
        if (starts_segment(s, r)) {
            const int *known = in_polymer ? NULL : km_map_find(&entity_of_name, name, strlen(name));
            next = (label){.segment = next.segment + 1, .entity = known ? *known : ++n_entities};
            if (!in_polymer)
                km_map_put(&entity_of_name, arena, name, strlen(name), next.entity);
        }
        next.place += in_polymer;
        labels[r] = next;
    }
}

/* Writes a blank and the value, in quotes unless it is letters and digits alone. */
static void write_value(gzFile file, const char *value, const char *if_empty)
{
    const char *quote = "";
    for (const char *c = value; *c; c++)
        if (!isalnum((unsigned char)*c))
            quote = strchr(value, '"') ? "'" : "\"";
    gzprintf(file, " %s%s%s", quote, value[0] ? value : if_empty, quote);
}

/* `items` are separated by blanks. */
static void start_loop(gzFile file, const char *category, const char *items)
{
    gzputs(file, "#\nloop_\n");
    for (; *items; items += strspn(items, " ")) {
        const int length = (int)strcspn(items, " ");
        gzprintf(file, "_%s.%.*s\n", category, length, items);
        items += length;
    }
}

static void write_cell(gzFile file, const km_mat3 *box)
{
    double cell[6];
    km_cell_of_box(box, cell);
    gzputs(file, "_cell.entry_id model\n");
    gzprintf(file, "_cell.length_a %.3f\n_cell.length_b %.3f\n_cell.length_c %.3f\n", 10 * cell[0], 10 * cell[1],
             10 * cell[2]);
    gzprintf(file, "_cell.angle_alpha %.4f\n_cell.angle_beta %.4f\n_cell.angle_gamma %.4f\n", cell[3], cell[4],
             cell[5]);
}

static void write_entities(const writer *w)
{
    const km_structure *s = w->structure;
    start_loop(w->file, "entity", "id type");
    for (int r = 0, n_written = 0; r < s->n_residues; r++)
        if (w->labels[r].entity > n_written)
            gzprintf(w->file, "%d %s\n", ++n_written,
                     w->labels[r].place                        ? "polymer"
                     : s->residues[r].kind == KM_RESIDUE_WATER ? "water"
                                                               : "non-polymer");
    start_loop(w->file, "struct_asym", "id entity_id");
    for (int r = 0; r < s->n_residues; r++)
        if (r == 0 || w->labels[r].segment != w->labels[r - 1].segment)
            gzprintf(w->file, "S%d %d\n", w->labels[r].segment, w->labels[r].entity);
}

/* label_comp_id, label_asym_id, label_seq_id and the insertion code. */
static void write_residue_labels(const writer *w, int residue)
{
    const km_residue *r = &w->structure->residues[residue];
    write_value(w->file, r->name, "?");
    gzprintf(w->file, w->labels[residue].place ? " S%d %d" : " S%d .", w->labels[residue].segment,
             w->labels[residue].place);
    write_value(w->file, (char[]){r->insertion_code, '\0'}, "?");
}

/* auth_seq_id and auth_asym_id. */
static void write_residue_address(const writer *w, int residue)
{
    gzprintf(w->file, " %d", w->structure->residues[residue].number);
    write_value(w->file, w->structure->residues[residue].chain, "''");
}

static void write_parents(const writer *w)
{
    for (int r = 0, count = 0; r < w->structure->n_residues; r++) {
        if (!km_has_parent(w->structure, r))
            continue;
        if (count == 0)
            start_loop(
                w->file, "pdbx_struct_mod_residue",
                "id label_comp_id label_asym_id label_seq_id PDB_ins_code auth_seq_id auth_asym_id parent_comp_id");
        gzprintf(w->file, "%d", ++count);
        write_residue_labels(w, r);
        write_residue_address(w, r);
        write_value(w->file, w->structure->residues[r].parent, "?");
        gzputs(w->file, "\n");
    }
}

/* The conn_type_id of a bond, or NULL for one that a reader finds by itself: within a residue but for a metal's, along
 * a chain, or between beads. */
static const char *type_of_link(const writer *w, km_bond bond)
{
    enum { MOST_BEADS = 3 };
    const km_structure *s = w->structure;
    const bool is_sorted = bond.atom[0] < bond.atom[1];
    const km_atom *a = &s->atoms[bond.atom[!is_sorted]], *b = &s->atoms[bond.atom[is_sorted]];
    if (km_is_metal(a->element) || km_is_metal(b->element))
        return "metalc";
    if (a->residue == b->residue)
        return NULL;
    if (a->element == KM_SULFUR && b->element == KM_SULFUR)
        return "disulf";
    const bool in_polymers = w->labels[a->residue].place && w->labels[b->residue].place;
    if (in_polymers &&
        ((b->residue == a->residue + 1 && km_is_chain_link(a->name, b->name)) ||
         (s->residues[a->residue].n_atoms <= MOST_BEADS && s->residues[b->residue].n_atoms <= MOST_BEADS)))
        return NULL;
    return "covale";
}

static void write_links(const writer *w)
{
    const km_structure *s = w->structure;
    for (int b = 0, count = 0; b < s->n_bonds; b++) {
        const char *type = type_of_link(w, s->bonds[b]);
        if (!type)
            continue;
        if (count == 0)
            start_loop(w->file, "struct_conn",
                       "id conn_type_id ptnr1_label_atom_id ptnr1_label_comp_id ptnr1_label_asym_id ptnr1_label_seq_id "
                       "pdbx_ptnr1_PDB_ins_code ptnr1_auth_seq_id ptnr1_auth_asym_id ptnr1_symmetry "
                       "ptnr2_label_atom_id ptnr2_label_comp_id ptnr2_label_asym_id ptnr2_label_seq_id "
                       "pdbx_ptnr2_PDB_ins_code ptnr2_auth_seq_id ptnr2_auth_asym_id ptnr2_symmetry");
        gzprintf(w->file, "%s%d %s", type, ++count, type);
        for (int k = 0; k < 2; k++) {
            const km_atom *atom = &s->atoms[s->bonds[b].atom[k]];
            write_value(w->file, atom->name, "?");
            write_residue_labels(w, atom->residue);
            write_residue_address(w, atom->residue);
            gzputs(w->file, " 1_555");
        }
        gzputs(w->file, "\n");
    }
}

static void write_atom(const writer *w, int atom, km_vec3 position, double b_factor)
{
    const km_atom *a = &w->structure->atoms[atom];
    gzprintf(w->file, "%s %d", km_record_name(w->structure, a->residue), atom + 1);
    write_value(w->file, km_element_symbol(a->element), "?");
    write_value(w->file, a->name, "?");
    gzputs(w->file, " .");
    write_residue_labels(w, a->residue);
    gzprintf(w->file, " %.3f %.3f %.3f 1.00 %.2f", 10 * position.x, 10 * position.y, 10 * position.z, b_factor);
    gzprintf(w->file, a->charge ? " %d" : " ?", a->charge);
    write_residue_address(w, a->residue);
    gzprintf(w->file, " %d 1\n", w->labels[a->residue].entity);
}

static void write_block(const writer *w, const km_vec3 positions[], const double b_factors[])
{
    gzprintf(w->file, "data_model\n" KM_MMCIF_SIGNATURE " %s\n_entry.id model\n", km_version());
    if (w->structure->has_box)
        write_cell(w->file, &w->structure->box);
    write_entities(w);
    write_parents(w);
    write_links(w);
    start_loop(w->file, "atom_site",
               "group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_seq_id "
               "pdbx_PDB_ins_code Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv pdbx_formal_charge auth_seq_id "
               "auth_asym_id label_entity_id pdbx_PDB_model_num");
    for (int i = 0; i < w->structure->n_atoms; i++)
        write_atom(w, i, positions[i], b_factors ? b_factors[i] : 0);
    gzputs(w->file, "#\n");
}

km_status km_write_mmcif(gzFile file, const km_structure *s, const km_vec3 positions[], const double b_factors[],
                         km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    const writer w = {file, s, KM_NEW(&arena, label, s->n_residues)};
    if (w.labels)
        label_residues(s, &arena, w.labels);
    if (!w.labels || arena.failed)
        return km_no_memory(err, "the file's labels");
    write_block(&w, positions, b_factors);
    return KM_OK;
}
