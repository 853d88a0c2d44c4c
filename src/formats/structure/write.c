#include "base/error.h"
#include "base/math/box.h"
#include "base/math/vec3.h"
#include "base/text/plain_locale.h"
#include "formats/structure/cif.h"
#include "formats/structure/files.h"
#include "formats/structure/hybrid36.h"
#include "formats/whole_file.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "molecule/residues/residue.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DECIMAL_SERIAL = 99999, MAX_DECIMAL_NUMBER = 9999 };

/* Whether a residue is the last of its chain or of its polymer. */
static bool ends_chain(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue], *next = r + 1;
    if (residue + 1 == s->n_residues || strcmp(r->chain, next->chain) != 0)
        return true;
    if (r->number == next->number && r->insertion_code == next->insertion_code)
        return true;
    /* A trace of one atom to a residue has no bonds to tell by. */
    if (s->n_bonds == 0)
        return km_is_polymer_residue(r) && !km_is_polymer_residue(next);
    return km_is_polymer_residue(r) && s->molecule[r->first_atom] != s->molecule[next->first_atom];
}

/* PDB */

static bool fits_column(double nanometres) { return nanometres > -99.99995 && nanometres < 999.99995; }

/* CRYST1 has nine columns for an edge. */
static bool fits_cell(const km_mat3 *box)
{
    return fmax(km_norm(box->row[0]), fmax(km_norm(box->row[1]), km_norm(box->row[2]))) < 9999.99995;
}

/* What of this atom PDB's columns cannot hold even in hybrid-36, or NULL. */
static const char *overflowing_field(const km_structure *s, const km_vec3 positions[], int atom)
{
    const km_residue *r = &s->residues[s->atoms[atom].residue];
    char number[6];
    if (strlen(s->atoms[atom].name) > 4 || strlen(r->name) > 4 || strlen(r->chain) > 1)
        return "names";
    if (!km_hybrid36_write(r->number, 4, number) || !km_hybrid36_write(atom + 1, 5, number))
        return "numbers";
    if (!fits_column(positions[atom].x) || !fits_column(positions[atom].y) || !fits_column(positions[atom].z))
        return "coordinates";
    return NULL;
}

bool km_molecules_fit_pdb(const km_molecules *molecules, const km_vec3 positions[])
{
    const km_structure *s = &molecules->structure;
    for (int i = 0; i < s->n_atoms; i++)
        if (i >= MAX_DECIMAL_SERIAL || s->residues[s->atoms[i].residue].number > MAX_DECIMAL_NUMBER ||
            overflowing_field(s, positions ? positions : s->positions, i))
            return false;
    return !s->has_box || fits_cell(&s->box);
}

static void write_pdb_atom(gzFile file, const km_structure *s, int atom, km_vec3 position, double b_factor)
{
    const km_atom *a = &s->atoms[atom];
    const km_residue *r = &s->residues[a->residue];
    char serial[6], number[6], name[KM_NAME_SIZE + 1], residue_name[KM_NAME_SIZE], element[KM_NAME_SIZE];
    km_hybrid36_write(atom + 1, 5, serial);
    km_hybrid36_write(r->number, 4, number);
    km_copy_name(element, km_element_symbol(a->element));
    element[1] = (char)toupper((unsigned char)element[1]);
    /* The element's symbol ends in column 14, unless the name needs all four columns. */
    snprintf(name, sizeof name, "%s%s", strlen(a->name) < 4 && !element[1] ? " " : "", a->name);
    snprintf(residue_name, sizeof residue_name, "%3s", r->name);
    gzprintf(file, "%-6s%s %-4s %-4s%1s%s%1.1s   %8.3f%8.3f%8.3f  1.00%6.2f          %2s  \n",
             km_is_polymer_residue(r) ? "ATOM" : "HETATM", serial, name, residue_name, r->chain, number,
             &r->insertion_code, 10 * position.x, 10 * position.y, 10 * position.z,
             b_factor < 999.99 ? b_factor : 999.99, element);
}

/* It takes no serial number, so that an atom's is its place in the trajectory. */
static void write_pdb_terminus(gzFile file, const km_residue *r)
{
    char number[6], name[KM_NAME_SIZE];
    km_hybrid36_write(r->number, 4, number);
    snprintf(name, sizeof name, "%3s", r->name);
    gzprintf(file, "%-17s%-4s%1s%s%1.1s\n", "TER", name, r->chain, number, &r->insertion_code);
}

/* Other programs read CONECT as decimal, so atoms past that range go without. */
static void write_connections(gzFile file, const km_structure *s, int atom)
{
    int written = 0;
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++) {
        if (s->neighbours[k] >= MAX_DECIMAL_SERIAL)
            continue;
        if (written % 4 == 0)
            gzprintf(file, "%sCONECT%5d", written ? "\n" : "", atom + 1);
        gzprintf(file, "%5d", s->neighbours[k] + 1);
        written++;
    }
    if (written)
        gzputs(file, "\n");
}

static void write_pdb_cell(gzFile file, const km_structure *s)
{
    if (s->has_box) {
        double cell[6];
        km_cell_of_box(&s->box, cell);
        gzprintf(file, "CRYST1%9.3f%9.3f%9.3f%7.2f%7.2f%7.2f P 1           1\n", 10 * cell[0], 10 * cell[1],
                 10 * cell[2], cell[3], cell[4], cell[5]);
    }
}

static void write_pdb_atoms(gzFile file, const km_structure *s, const km_vec3 positions[], const double b_factors[])
{
    for (int r = 0; r < s->n_residues; r++) {
        for (int i = s->residues[r].first_atom; i < s->residues[r].first_atom + s->residues[r].n_atoms; i++)
            write_pdb_atom(file, s, i, positions[i], b_factors ? b_factors[i] : 0);
        if (ends_chain(s, r))
            write_pdb_terminus(file, &s->residues[r]);
    }
}

static void write_pdb_end(gzFile file, const km_structure *s)
{
    for (int i = 0; i < s->n_atoms && i < MAX_DECIMAL_SERIAL; i++)
        write_connections(file, s, i);
    gzputs(file, "END\n");
}

static void write_pdb(gzFile file, const km_structure *s, const km_vec3 positions[])
{
    gzprintf(file, "TITLE     WRITTEN BY KINEMOL %s\n", km_version());
    write_pdb_cell(file, s);
    write_pdb_atoms(file, s, positions, NULL);
    write_pdb_end(file, s);
}

km_status km_write_pdb_model(gzFile file, const km_structure *structure, const km_vec3 positions[],
                             const double b_factors[], const km_mat3 *box, int model, bool is_last, km_error *err)
{
    if (box && !fits_cell(box))
        return km_fail(err, KM_ERR_INPUT, "in frame %d the box overflows PDB's columns; write a .dcd file", model - 1);
    for (int i = 0; i < structure->n_atoms; i++) {
        const char *field = overflowing_field(structure, positions, i);
        if (field)
            return km_fail(err, KM_ERR_INPUT, "in frame %d the %s of %s overflow PDB's columns; write a .dcd file",
                           model - 1, field, km_atom_label(structure, i).text);
    }
    write_pdb_cell(file, &(km_structure){.has_box = box != NULL, .box = box ? *box : structure->box});
    gzprintf(file, "MODEL %8d\n", model);
    write_pdb_atoms(file, structure, positions, b_factors);
    gzputs(file, "ENDMDL\n");
    if (is_last)
        write_pdb_end(file, structure);
    return KM_OK;
}

/* mmCIF */

/* Writes a blank and the value, in quotes unless it is letters and digits alone. */
static void write_value(gzFile file, const char *value, const char *if_empty)
{
    const char *quote = "";
    for (const char *c = value; *c; c++)
        if (!isalnum((unsigned char)*c))
            quote = strchr(value, '"') ? "'" : "\"";
    gzprintf(file, " %s%s%s", quote, value[0] ? value : if_empty, quote);
}

static void write_mmcif_atom(gzFile file, const km_structure *s, int atom, km_vec3 position, int segment, int place)
{
    const km_atom *a = &s->atoms[atom];
    const km_residue *r = &s->residues[a->residue];
    gzprintf(file, "%s %d", km_is_polymer_residue(r) ? "ATOM" : "HETATM", atom + 1);
    write_value(file, km_element_symbol(a->element), "?");
    write_value(file, a->name, "?");
    gzputs(file, " .");
    write_value(file, r->name, "?");
    gzprintf(file, km_is_polymer_residue(r) ? " S%d %d" : " S%d .", segment, place);
    write_value(file, (char[]){r->insertion_code, '\0'}, "?");
    gzprintf(file, " %.3f %.3f %.3f 1.00 0.00 %d", 10 * position.x, 10 * position.y, 10 * position.z, r->number);
    write_value(file, r->chain, "''");
    gzputs(file, " ? 1\n"); /* the dictionary requires an entity, which may be unknown */
}

static void write_mmcif(gzFile file, const km_structure *s, const km_vec3 positions[])
{
    static const char *const items[] = {"group_PDB",         "id",
                                        "type_symbol",       "label_atom_id",
                                        "label_alt_id",      "label_comp_id",
                                        "label_asym_id",     "label_seq_id",
                                        "pdbx_PDB_ins_code", "Cartn_x",
                                        "Cartn_y",           "Cartn_z",
                                        "occupancy",         "B_iso_or_equiv",
                                        "auth_seq_id",       "auth_asym_id",
                                        "label_entity_id",   "pdbx_PDB_model_num"};
    gzprintf(file, "data_model\n" KM_MMCIF_SIGNATURE " %s\n_entry.id model\n", km_version());
    if (s->has_box) {
        double cell[6];
        km_cell_of_box(&s->box, cell);
        gzputs(file, "_cell.entry_id model\n");
        gzprintf(file, "_cell.length_a %.3f\n_cell.length_b %.3f\n_cell.length_c %.3f\n", 10 * cell[0], 10 * cell[1],
                 10 * cell[2]);
        gzprintf(file, "_cell.angle_alpha %.4f\n_cell.angle_beta %.4f\n_cell.angle_gamma %.4f\n", cell[3], cell[4],
                 cell[5]);
    }
    gzputs(file, "#\nloop_\n");
    for (size_t k = 0; k < sizeof items / sizeof *items; k++)
        gzprintf(file, "_atom_site.%s\n", items[k]);
    for (int r = 0, segment = 1, place = 1; r < s->n_residues; r++, place++) {
        for (int i = s->residues[r].first_atom; i < s->residues[r].first_atom + s->residues[r].n_atoms; i++)
            write_mmcif_atom(file, s, i, positions[i], segment, place);
        if (ends_chain(s, r)) {
            segment++;
            place = 0;
        }
    }
    gzputs(file, "#\n");
}

/* The file */

static km_status check_atoms(const km_structure *s, const km_vec3 positions[], bool for_pdb, km_error *err)
{
    if (for_pdb && s->has_box && !fits_cell(&s->box))
        return km_fail(err, KM_ERR_INPUT, "the box overflows PDB's columns; write a .cif file");
    for (int i = 0; i < s->n_atoms; i++) {
        if (!km_is_finite(positions[i]))
            return km_fail(err, KM_ERR_INPUT, "the position of %s is not finite", km_atom_label(s, i).text);
        const char *field = for_pdb ? overflowing_field(s, positions, i) : NULL;
        if (field)
            return km_fail(err, KM_ERR_INPUT, "the %s of %s overflow PDB's columns; write a .cif file", field,
                           km_atom_label(s, i).text);
    }
    return KM_OK;
}

typedef struct contents {
    km_structure structure;
    const km_vec3 *positions;
    bool is_pdb;
} contents;

static km_status choose_format(contents *c, const char *path, km_error *err)
{
    c->is_pdb = km_name_has_format(path, ".pdb") || km_name_has_format(path, ".ent");
    if (!c->is_pdb && !km_name_has_format(path, ".cif") && !km_name_has_format(path, ".mmcif"))
        return km_fail(err, KM_ERR_INPUT, "end its name in .pdb or .cif, to say which format it is to have");
    return check_atoms(&c->structure, c->positions, c->is_pdb, err);
}

static km_status fill(gzFile file, void *user, km_error *err __attribute__((unused)))
{
    const contents *c = user;
    (c->is_pdb ? write_pdb : write_mmcif)(file, &c->structure, c->positions);
    return KM_OK;
}

km_status km_molecules_write(const km_molecules *molecules, const km_vec3 positions[], const char *path, km_error *err)
{
    return km_molecules_write_in_box(molecules, positions, NULL, path, err);
}

km_status km_molecules_write_in_box(const km_molecules *molecules, const km_vec3 positions[], const km_mat3 *box,
                                    const char *path, km_error *err)
{
    contents c = {molecules->structure, positions ? positions : molecules->structure.positions, false};
    c.structure.has_box |= box != NULL;
    c.structure.box = box ? *box : c.structure.box;
    const km_locale locale = km_enter_plain_locale();
    const km_status status = choose_format(&c, path, err);
    km_leave_plain_locale(locale);
    if (status == KM_OK)
        return km_write_whole_file(path, fill, &c, err);
    km_error_prefix(err, "cannot write %s: ", path);
    return status;
}
