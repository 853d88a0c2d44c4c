#include "molecule/structure.h"

#include <stdio.h>
#include <string.h>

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
    km_arena scratch = {0};
    int *filled = KM_NEW(&scratch, int, s->n_atoms);
    const bool ready = filled && KM_RESERVE(&s->arena, s->first_neighbour, s->n_atoms + 1) &&
                       KM_RESERVE(&s->arena, s->neighbours, 2 * s->n_bonds) &&
                       KM_RESERVE(&s->arena, s->molecule, s->n_atoms);
    if (ready) {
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
    }
    km_arena_free(&scratch);
    return ready;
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
