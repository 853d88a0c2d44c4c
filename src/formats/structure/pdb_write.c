#include "base/math/box.h"
#include "formats/structure/files.h"
#include "formats/structure/hybrid36.h"
#include "formats/structure/writers.h"
#include "molecule/molecules.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DECIMAL_SERIAL = 99999, MAX_DECIMAL_NUMBER = 9999 };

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
    const char charge[] = {(char)(a->charge ? '0' + abs(a->charge) % 10 : '\0'), a->charge < 0 ? '-' : '+', '\0'};
    gzprintf(file, "%-6s%s %-4s %-4s%1s%s%1.1s   %8.3f%8.3f%8.3f  1.00%6.2f          %2s%2s\n",
             km_record_name(s, a->residue), serial, name, residue_name, r->chain, number, &r->insertion_code,
             10 * position.x, 10 * position.y, 10 * position.z, b_factor < 999.99 ? b_factor : 999.99, element, charge);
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
        if (km_ends_chain(s, r))
            write_pdb_terminus(file, &s->residues[r]);
    }
}

static void write_pdb_end(gzFile file, const km_structure *s)
{
    for (int i = 0; i < s->n_atoms && i < MAX_DECIMAL_SERIAL; i++)
        write_connections(file, s, i);
    gzputs(file, "END\n");
}

static void write_parents(gzFile file, const km_structure *s)
{
    for (int k = 0; k < s->n_residues; k++) {
        const km_residue *r = &s->residues[k];
        char number[6];
        if (km_has_parent(s, k) && strlen(r->name) <= 3 && km_hybrid36_write(r->number, 4, number))
            gzprintf(file, "MODRES      %3s %1s %s%1.1s %3s\n", r->name, r->chain, number, &r->insertion_code,
                     r->parent);
    }
}

km_status km_check_pdb_columns(const km_structure *s, const km_vec3 positions[], km_error *err)
{
    if (s->has_box && !fits_cell(&s->box))
        return km_fail(err, KM_ERR_INPUT, "the box overflows PDB's columns; write a .cif file");
    for (int i = 0; i < s->n_atoms; i++) {
        const char *field = overflowing_field(s, positions, i);
        if (field)
            return km_fail(err, KM_ERR_INPUT, "the %s of %s overflow PDB's columns; write a .cif file", field,
                           km_atom_label(s, i).text);
    }
    return KM_OK;
}

km_status km_write_pdb(gzFile file, const km_structure *s, const km_vec3 positions[], const double b_factors[],
                       km_error *err __attribute__((unused)))
{
    gzprintf(file, "TITLE     WRITTEN BY KINEMOL %s\n", km_version());
    write_parents(file, s);
    write_pdb_cell(file, s);
    write_pdb_atoms(file, s, positions, b_factors);
    write_pdb_end(file, s);
    return KM_OK;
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
