/* The molecules that share a colour, in the picture and the plots. Each of a few chains has its own; otherwise it is
 * the kind that has one, under the name that a density profile gives it. */
#include "simulation/report/scene.h"

#include "analysis/kinds.h"
#include "base/map.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OWN_COLOURS = 8 };

typedef struct composition {
    int residues, amino_acids, nucleotides, deoxy;
    const km_residue *first_polymer;
    bool is_met;
} composition;

typedef struct chain {
    km_label name;
    composition parts;
    int copies;
    int place; /* in the scene's list, from 1; 0 if it is not drawn */
} chain;

typedef struct grouping {
    const km_trajectory *trajectory;
    km_arena *arena;
    km_molecule_kinds kinds;
    composition *molecules;
    int polymers, count;
    chain *chains;
    km_map chain_of_key;
} grouping;

static bool is_polymer(composition parts) { return parts.amino_acids + parts.nucleotides > 0; }

static void count_residue(composition *parts, const km_residue *residue)
{
    if (km_is_polymer_residue(residue) && !is_polymer(*parts))
        parts->first_polymer = residue;
    parts->residues++;
    parts->amino_acids += residue->kind == KM_RESIDUE_PROTEIN;
    parts->nucleotides += residue->kind == KM_RESIDUE_NUCLEIC;
    parts->deoxy += residue->kind == KM_RESIDUE_NUCLEIC && km_residue_type(residue)[0] == 'D';
}

/* `molecule` is -1 for a chain that all the molecules of this name share. NULL if memory runs out. */
static chain *find_chain(grouping *g, int molecule, km_label name)
{
    char key[sizeof name.text + 16];
    const size_t length = (size_t)snprintf(key, sizeof key, "%d %s", molecule, name.text);
    const int *known = km_map_find(&g->chain_of_key, key, length);
    if (known)
        return &g->chains[*known];
    if (!KM_RESERVE(g->arena, g->chains, g->count + 1))
        return NULL;
    km_map_put(&g->chain_of_key, g->arena, key, length, g->count);
    g->chains[g->count].name = name;
    return &g->chains[g->count++];
}

/* Chains that a disulfide or a metal joins stay apart, and that metal goes with the free ions of its name. */
static int join_chain(grouping *g, const km_residue *residue)
{
    const int molecule = g->trajectory->molecule[residue->first_atom], kind = g->kinds.of_molecule[molecule];
    composition *parts = &g->molecules[molecule];
    const bool is_link = km_is_polymer_residue(residue);
    const bool is_ion = is_polymer(*parts) && !is_link && residue->n_atoms == 1 && !g->trajectory->is_coarse;
    if (!is_ion && is_polymer(*parts) && g->polymers <= MOST_OWN_COLOURS) {
        chain *own = find_chain(g, molecule, km_molecule_name(is_link ? residue : parts->first_polymer));
        if (!own)
            return -1;
        own->copies = 1;
        count_residue(&own->parts, residue);
        return (int)(own - g->chains);
    }
    chain *shared = find_chain(g, -1, is_ion || kind < 0 ? km_molecule_name(residue) : g->kinds.kinds[kind].name);
    if (!shared)
        return -1;
    shared->parts = is_ion ? (composition){.residues = 1} : *parts;
    shared->copies += is_ion || !parts->is_met;
    parts->is_met |= !is_ion;
    return (int)(shared - g->chains);
}

static json_t *describe(const chain *own, bool is_open)
{
    const composition parts = own->parts;
    const char *nucleic = 2 * parts.deoxy > parts.nucleotides ? "DNA" : "RNA";
    const char *kind = !is_polymer(parts) ? "" : parts.amino_acids > parts.nucleotides ? "protein" : nucleic;
    return json_pack("{so ss si si sb}", "name", km_json_any_text(own->name.text), "kind", kind, "residues",
                     is_polymer(parts) ? parts.amino_acids + parts.nucleotides : parts.residues, "copies", own->copies,
                     "open", is_open);
}

void km_scene_add_chains(km_scene *scene)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const km_structure *s = &t->structure;
    km_arena *arena = &scene->arena;
    grouping g = {t, arena, .molecules = KM_NEW(arena, composition, t->n_molecules)};
    int *all = KM_NEW(arena, int, s->n_atoms), *chain_of = KM_NEW(arena, int, s->n_residues);
    if (arena->failed)
        return;
    for (int i = 0; i < s->n_atoms; i++)
        all[i] = i;
    g.kinds = km_find_kinds(t, (km_atom_set){s->n_atoms, all}, arena);
    for (int r = 0; r < s->n_residues; r++)
        count_residue(&g.molecules[t->molecule[s->residues[r].first_atom]], &s->residues[r]);
    for (int m = 0; m < t->n_molecules; m++)
        g.polymers += is_polymer(g.molecules[m]);
    for (int r = 0; r < s->n_residues && !arena->failed; r++)
        chain_of[r] = join_chain(&g, &s->residues[r]);
    json_t *chains = km_put(scene->builder, scene->json, "chains", json_array());
    json_t *places = km_put(scene->builder, scene->json, "chain_of", json_array());
    for (int p = 0, count = 0; p < scene->n_points && g.chains && !arena->failed; p++) {
        chain *own = &g.chains[chain_of[s->atoms[scene->atoms[p]].residue]];
        if (own->place == 0) {
            km_put(scene->builder, chains, NULL, describe(own, t->record.is_open));
            own->place = ++count;
        }
        km_put(scene->builder, places, NULL, json_integer(own->place - 1));
    }
}
