#include "molecule/forcefield/graph.h"

#include <string.h>

enum {
    COLOUR_ROUNDS = 12,  /* how many bonds away an atom's colour sees */
    MAX_STEPS = 10000000 /* colours leave next to nothing to search, except in contrived, highly regular graphs */
};

static bool colour_atoms(km_graph *g)
{
    km_structure *s = &g->atoms;
    uint64_t *previous = KM_NEW(&s->arena, uint64_t, s->n_atoms);
    g->colour = KM_NEW(&s->arena, uint64_t, s->n_atoms);
    if (s->arena.failed || !km_structure_connect(s))
        return false;
    for (int i = 0; i < s->n_atoms; i++)
        g->colour[i] = (uint64_t)s->atoms[i].element + 1000 * (uint64_t)g->n_external[i];
    for (int round = 0; round < COLOUR_ROUNDS; round++) {
        for (int i = 0; i < s->n_atoms; i++)
            previous[i] = km_hash_word(g->colour[i] + 1);
        for (int i = 0; i < s->n_atoms; i++) {
            g->colour[i] = km_hash_word(previous[i]);
            for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++)
                g->colour[i] += previous[s->neighbours[k]];
        }
    }
    for (int i = 0; i < s->n_atoms; i++)
        g->signature += km_hash_word(g->colour[i]);
    return true;
}

static bool start_graph(km_graph *g, int n_atoms)
{
    *g = (km_graph){0};
    g->n_external = KM_NEW(&g->atoms.arena, int, n_atoms);
    return g->n_external && km_structure_add_residue(&g->atoms, (km_residue){0});
}

bool km_graph_of_residue(const km_structure *s, int residue, km_graph *g)
{
    const int first = s->residues[residue].first_atom, n_atoms = s->residues[residue].n_atoms;
    if (!start_graph(g, n_atoms))
        return false;
    for (int i = first; i < first + n_atoms; i++) {
        km_structure_add_atom(&g->atoms, s->atoms[i].name, s->atoms[i].element, s->positions[i]);
        for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++) {
            const int j = s->neighbours[k];
            if (s->atoms[j].residue != residue)
                g->n_external[i - first]++;
            else if (j < i)
                km_structure_add_bond(&g->atoms, j - first, i - first);
        }
    }
    return colour_atoms(g);
}

bool km_graph_of_template(const km_forcefield_tables *tables, const km_template *template, km_graph *g)
{
    if (!start_graph(g, template->n_atoms))
        return false;
    for (int i = 0; i < template->n_atoms; i++) {
        const km_template_atom *atom = &template->atoms[i];
        km_structure_add_atom(&g->atoms, atom->name, tables->types[atom->type].element, (km_vec3){0});
        g->n_external[i] = atom->n_external;
    }
    for (int b = 0; b < template->n_bonds; b++)
        km_structure_add_bond(&g->atoms, template->bonds[b].atom[0], template->bonds[b].atom[1]);
    return colour_atoms(g);
}

/* Breadth first, so that every atom but the first of its piece has a neighbour earlier in the order. */
static void order_atoms(const km_structure *s, int order[], bool listed[])
{
    int end = 0;
    for (int root = 0, next = 0; root < s->n_atoms; root++) {
        if (listed[root])
            continue;
        listed[root] = true;
        for (order[end++] = root; next < end; next++)
            for (int k = s->first_neighbour[order[next]]; k < s->first_neighbour[order[next] + 1]; k++)
                if (!listed[s->neighbours[k]]) {
                    listed[s->neighbours[k]] = true;
                    order[end++] = s->neighbours[k];
                }
    }
}

static bool keeps_bonds(const km_structure *a, const km_structure *b, const int image[], int atom, int candidate)
{
    for (int k = a->first_neighbour[atom]; k < a->first_neighbour[atom + 1]; k++)
        if (image[a->neighbours[k]] >= 0 && !km_are_bonded(b, candidate, image[a->neighbours[k]]))
            return false;
    return true;
}

/* An atom's candidates are numbered through b's atoms twice: first for namesakes, then for the others. */
static int next_candidate(const km_graph *a, const km_graph *b, const int image[], const bool taken[], int atom,
                          int *tried)
{
    const int n = b->atoms.n_atoms;
    while (*tried < 2 * n) {
        const bool wants_namesake = *tried < n;
        const int candidate = (*tried)++ % n;
        if (taken[candidate] || a->colour[atom] != b->colour[candidate])
            continue;
        const bool namesake = strcmp(a->atoms.atoms[atom].name, b->atoms.atoms[candidate].name) == 0;
        if (namesake == wants_namesake && keeps_bonds(&a->atoms, &b->atoms, image, atom, candidate))
            return candidate;
    }
    return -1;
}

bool km_graph_match(const km_graph *a, const km_graph *b, km_arena *scratch, int image[])
{
    const int n = a->atoms.n_atoms;
    if (a->signature != b->signature || n != b->atoms.n_atoms || a->atoms.n_bonds != b->atoms.n_bonds)
        return false;
    int *order = KM_NEW(scratch, int, n), *tried = KM_NEW(scratch, int, n);
    bool *listed = KM_NEW(scratch, bool, n), *taken = KM_NEW(scratch, bool, n);
    if (scratch->failed)
        return false;
    order_atoms(&a->atoms, order, listed);
    for (int i = 0; i < n; i++)
        image[i] = -1;

    int depth = 0;
    for (int step = 0; depth >= 0 && depth < n && step < MAX_STEPS / n + n; step++) {
        const int atom = order[depth];
        if (image[atom] >= 0)
            taken[image[atom]] = false;
        image[atom] = next_candidate(a, b, image, taken, atom, &tried[depth]);
        if (image[atom] >= 0) {
            taken[image[atom]] = true;
            depth++;
        } else {
            tried[depth--] = 0;
        }
    }
    return depth == n;
}
