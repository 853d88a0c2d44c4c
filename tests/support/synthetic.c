#include "support/synthetic.h"

#include "base/math/random.h"

#include <stdlib.h>

static void *need(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static double between(km_random *random, double low, double high)
{
    return low + (high - low) * km_random_uniform(random);
}

/* `parent` gives the earlier atom that each is bonded to, or -1. */
static bool has_room(const km_structure *structure, const int parent[], int atom)
{
    for (int other = atom - 1; other >= 0; other--) {
        const bool across_angle = parent[atom] >= 0 && (parent[other] == parent[atom] || parent[parent[atom]] == other);
        const double r = km_distance(structure->positions[atom], structure->positions[other]);
        if (other != parent[atom] && (across_angle ? r < 0.19 || r > 0.25 : r < 0.26))
            return false;
    }
    return true;
}

static void place(km_structure *structure, km_random *random, int parent[], int atom, int first_of_molecule)
{
    for (int tries = 0;; tries++) {
        const int back = (int)between(random, 0, fmin(atom - first_of_molecule, 2 + 0.05 * tries));
        const km_vec3 direction = km_unit(km_random_vector(random));
        parent[atom] = atom == first_of_molecule ? -1 : atom - 1 - back;
        structure->positions[atom] = parent[atom] < 0 ? km_scale(0.15 * cbrt(atom) + 0.01 * tries, direction)
                                                      : km_add_scaled(structure->positions[parent[atom]],
                                                                      between(random, 0.13, 0.15), direction);
        if (km_norm(structure->positions[atom]) < 0.2 * cbrt(atom + 20) + 0.002 * tries &&
            has_room(structure, parent, atom))
            return;
    }
}

static void add_terms_ending_at(km_parameters *p, km_random *random, const int parent[], int atom)
{
    int path[5] = {atom}, length = 1;
    for (; length < 5 && parent[path[length - 1]] >= 0; length++)
        path[length] = parent[path[length - 1]];
    if (length >= 2)
        p->bonds[p->n_bonds++] = (km_bond_term){{path[1], atom}, 2e4, between(random, 0.13, 0.15)};
    if (length >= 3)
        p->angles[p->n_angles++] = (km_angle_term){{atom, path[1], path[2]}, 100, between(random, 1.8, 2.1)};
    if (length >= 4) {
        for (int k = 0; k <= atom % 3; k++)
            p->torsions[p->n_torsions++] = (km_torsion_term){
                {atom, path[1], path[2], path[3]}, (int)between(random, 0, 6), between(random, -3, 5), atom + k};
        p->pairs[p->n_pairs++] = (km_scaled_pair){{path[3], atom}, 1 / 1.2, 0.5};
    }
    if (length == 5 && atom % 4 == 0)
        p->cmaps[p->n_cmaps++] = (km_cmap_term){{atom, path[1], path[2], path[3], path[4]}, 0};
}

static km_parameters allocate_parameters(int n, km_random *random)
{
    enum { GRID = 12 };
    km_parameters p = {.n_cmap_grids = 1};
    p.atoms = need(KM_NEW(&p.arena, km_atom_parameters, n));
    p.bonds = need(KM_NEW(&p.arena, km_bond_term, n));
    p.angles = need(KM_NEW(&p.arena, km_angle_term, n));
    p.torsions = need(KM_NEW(&p.arena, km_torsion_term, 3 * n));
    p.pairs = need(KM_NEW(&p.arena, km_scaled_pair, n));
    p.cmaps = need(KM_NEW(&p.arena, km_cmap_term, n));
    p.cmap_grids = need(KM_NEW(&p.arena, km_cmap_grid, 1));
    p.cmap_grids[0] = (km_cmap_grid){GRID, need(KM_NEW(&p.arena, double, (size_t)GRID *GRID))};
    for (int k = 0; k < GRID * GRID; k++)
        p.cmap_grids[0].energy[k] = between(random, -2, 2);
    return p;
}

km_molecules synthetic_molecules(uint64_t seed, int n_molecules, int atoms_each)
{
    static const int elements[] = {1, 6, 1, 7, 1, 8, 6, 1, 8, 15, 1, 6, 16};
    const int n = n_molecules * atoms_each;
    km_random random = {.seed = seed};
    km_molecules molecules = {.structure = {.n_atoms = n, .n_residues = n_molecules},
                              .parameters = allocate_parameters(n, &random)};
    km_structure *s = &molecules.structure;
    s->atoms = need(KM_NEW(&s->arena, km_atom, n));
    s->positions = need(KM_NEW(&s->arena, km_vec3, n));
    s->bonds = need(KM_NEW(&s->arena, km_bond, n));
    s->residues = need(KM_NEW(&s->arena, km_residue, n_molecules));
    int *parent = need(KM_NEW(&s->arena, int, n));

    for (int m = 0; m < n_molecules; m++)
        s->residues[m] = (km_residue){.name = "UNK",
                                      .number = m + 1,
                                      .kind = m % 2 ? KM_RESIDUE_NUCLEIC : KM_RESIDUE_PROTEIN,
                                      .first_atom = m * atoms_each,
                                      .n_atoms = atoms_each};
    for (int i = 0; i < n; i++) {
        const int element = elements[(size_t)i % (sizeof elements / sizeof *elements)];
        s->atoms[i] = (km_atom){.name = "X", .element = element, .residue = i / atoms_each};
        molecules.parameters.atoms[i] = (km_atom_parameters){.mass = 12,
                                                             .charge = between(&random, -0.6, 0.6),
                                                             .sigma = 0.2 + 0.006 * element,
                                                             .epsilon = i % 7 ? 0.04 * element : 0};
        place(s, &random, parent, i, i - i % atoms_each);
        if (parent[i] >= 0)
            s->bonds[s->n_bonds++] = (km_bond){{parent[i], i}};
        add_terms_ending_at(&molecules.parameters, &random, parent, i);
    }
    if (!km_structure_connect(s))
        abort();
    return molecules;
}

void synthetic_free(km_molecules *molecules)
{
    km_arena_free(&molecules->structure.arena);
    km_arena_free(&molecules->parameters.arena);
}

km_rigid_sets synthetic_rigid_sets(km_molecules *molecules, int n_sets, const int owner[])
{
    km_structure *s = &molecules->structure;
    int *first = need(KM_NEW(&s->arena, int, n_sets + 1));
    int *atoms = need(KM_NEW(&s->arena, int, s->n_atoms + 2 * s->n_bonds));
    for (int set = 0; set < n_sets; set++) {
        first[set + 1] = first[set];
        for (int i = 0; i < s->n_atoms; i++) {
            bool inside = owner[i] == set;
            for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++)
                inside |= owner[i] >= 0 && owner[s->neighbours[k]] == set;
            if (inside)
                atoms[first[set + 1]++] = i;
        }
    }
    return (km_rigid_sets){n_sets, first, atoms, .owner = owner};
}
