#include "molecule/structure.h"

#include "base/math/box.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void km_copy_name(char to[KM_NAME_SIZE], const char *from)
{
    char padded[KM_NAME_SIZE] = {0};
    memcpy(padded, from, strnlen(from, KM_NAME_SIZE - 1));
    memcpy(to, padded, KM_NAME_SIZE);
}

void km_copy_name_in_upper_case(char to[KM_NAME_SIZE], const char *from)
{
    km_copy_name(to, from);
    for (char *c = to; *c; c++)
        *c = (char)toupper((unsigned char)*c);
}

bool km_structure_add_residue(km_structure *s, km_residue residue)
{
    if (!KM_RESERVE(&s->arena, s->residues, s->n_residues + 1))
        return false;
    residue.first_atom = s->n_atoms;
    residue.n_atoms = 0;
    residue.stem = -1;
    s->residues[s->n_residues++] = residue;
    return true;
}

bool km_structure_add_atom(km_structure *s, const char *name, int element, km_vec3 position)
{
    if (!KM_RESERVE(&s->arena, s->atoms, s->n_atoms + 1) || !KM_RESERVE(&s->arena, s->positions, s->n_atoms + 1))
        return false;
    s->atoms[s->n_atoms] = (km_atom){.element = element, .residue = s->n_residues - 1};
    km_copy_name(s->atoms[s->n_atoms].name, name);
    s->positions[s->n_atoms++] = position;
    s->residues[s->n_residues - 1].n_atoms++;
    return true;
}

bool km_structure_copy_atom(km_structure *s, const km_structure *source, int atom)
{
    if (!km_structure_add_atom(s, "", 0, source->positions[atom]))
        return false;
    s->atoms[s->n_atoms - 1] = source->atoms[atom];
    s->atoms[s->n_atoms - 1].residue = s->n_residues - 1;
    return true;
}

bool km_structure_add_bond(km_structure *s, int a, int b)
{
    if (!KM_RESERVE(&s->arena, s->bonds, s->n_bonds + 1))
        return false;
    s->bonds[s->n_bonds++] = (km_bond){{a, b}};
    return true;
}

bool km_structure_append(km_structure *s, const km_structure *source, const bool chosen[])
{
    KM_SCRATCH km_arena scratch = {0};
    int *copy = KM_NEW(&scratch, int, source->n_atoms);
    bool ok = copy != NULL;
    for (int i = 0, last_residue = -1; ok && i < source->n_atoms; i++) {
        const km_atom *atom = &source->atoms[i];
        copy[i] = !chosen || chosen[i] ? s->n_atoms : -1;
        if (copy[i] < 0)
            continue;
        ok = (atom->residue == last_residue || km_structure_add_residue(s, source->residues[atom->residue])) &&
             km_structure_copy_atom(s, source, i);
        last_residue = atom->residue;
    }
    for (int b = 0; ok && b < source->n_bonds; b++) {
        const int i = copy[source->bonds[b].atom[0]], j = copy[source->bonds[b].atom[1]];
        ok = i < 0 || j < 0 || km_structure_add_bond(s, i, j);
    }
    if (!s->has_box) {
        s->has_box = source->has_box;
        s->box = source->box;
    }
    return ok;
}

int km_find_atom(const km_structure *s, int residue, const char *name)
{
    const km_residue *r = &s->residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (strcmp(s->atoms[i].name, name) == 0)
            return i;
    return -1;
}

bool km_starts_chain(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    return residue == 0 || r->n_ends_before != r[-1].n_ends_before || strcmp(r->chain, r[-1].chain) != 0 ||
           (r->kind == KM_RESIDUE_NUCLEIC) != (r[-1].kind == KM_RESIDUE_NUCLEIC);
}

void km_structure_set_cell(km_structure *s, const double cell[6]) { s->has_box = km_box_of_cell(cell, &s->box); }

static void number_molecules(km_structure *s, int queue[])
{
    s->n_molecules = 0;
    for (int i = 0; i < s->n_atoms; i++)
        s->molecule[i] = -1;
    for (int root = 0; root < s->n_atoms; root++) {
        if (s->molecule[root] >= 0)
            continue;
        int end = 0;
        queue[end++] = root;
        s->molecule[root] = s->n_molecules;
        for (int next = 0; next < end; next++)
            for (int k = s->first_neighbour[queue[next]]; k < s->first_neighbour[queue[next] + 1]; k++)
                if (s->molecule[s->neighbours[k]] < 0) {
                    s->molecule[s->neighbours[k]] = s->n_molecules;
                    queue[end++] = s->neighbours[k];
                }
        s->n_molecules++;
    }
}

bool km_structure_connect(km_structure *s)
{
    KM_SCRATCH km_arena scratch = {0};
    int *filled = KM_NEW(&scratch, int, s->n_atoms);
    if (!filled || !KM_RESERVE(&s->arena, s->first_neighbour, s->n_atoms + 1) ||
        !KM_RESERVE(&s->arena, s->neighbours, 2 * s->n_bonds) || !KM_RESERVE(&s->arena, s->molecule, s->n_atoms))
        return false;
    memset(s->first_neighbour, 0, ((size_t)s->n_atoms + 1) * sizeof *s->first_neighbour);
    for (int b = 0; b < s->n_bonds; b++)
        for (int end = 0; end < 2; end++)
            s->first_neighbour[s->bonds[b].atom[end] + 1]++;
    for (int i = 0; i < s->n_atoms; i++)
        s->first_neighbour[i + 1] += s->first_neighbour[i];
    for (int b = 0; b < s->n_bonds; b++)
        for (int end = 0; end < 2; end++) {
            const int atom = s->bonds[b].atom[end];
            s->neighbours[s->first_neighbour[atom] + filled[atom]++] = s->bonds[b].atom[1 - end];
        }
    number_molecules(s, filled);
    return true;
}

bool km_are_bonded(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++)
        if (s->neighbours[k] == b)
            return true;
    return false;
}

bool km_share_a_neighbour(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++)
        if (km_are_bonded(s, s->neighbours[k], b))
            return true;
    return false;
}

bool km_residues_are_bonded(const km_structure *s, int a, int b)
{
    const km_residue *r = &s->residues[a];
    for (int k = s->first_neighbour[r->first_atom]; k < s->first_neighbour[r->first_atom + r->n_atoms]; k++)
        if (s->atoms[s->neighbours[k]].residue == b)
            return true;
    return false;
}

int km_count_real_atoms(const km_structure *s, int first_atom, int n_atoms)
{
    int count = 0;
    for (int i = first_atom; i < first_atom + n_atoms; i++)
        count += !s->atoms[i].is_virtual;
    return count;
}

km_label km_residue_label(const km_structure *structure, int residue)
{
    const km_residue *r = &structure->residues[residue];
    km_label label;
    snprintf(label.text, sizeof label.text, "%s %d%.1s%s%s", r->name, r->number, &r->insertion_code,
             r->chain[0] ? " in chain " : "", r->chain);
    return label;
}

km_label km_atom_label(const km_structure *structure, int atom)
{
    const km_atom *a = &structure->atoms[atom];
    km_label label;
    snprintf(label.text, sizeof label.text, "%s of %.48s", a->name, km_residue_label(structure, a->residue).text);
    return label;
}
