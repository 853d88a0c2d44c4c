/* A piece is an unbroken run of a chain, or any other residue. Pieces are first made whole, and are then put together
 * by their contacts across the cell, the largest contact first (Kruskal's spanning tree). */
#include "molecule/assemble/unwrap.h"

#include "base/disjoint_sets.h"
#include "base/map.h"
#include "base/math/box.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "molecule/space/grid.h"
#include "molecule/space/whole.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOK_BACK = 64,
    MAX_NEAR = 64,
    LEAST_INTERFACE = 30,
    BOND_WEIGHT = 1000
};                                                                              /* the last two count pairs of atoms */
static const double shortest_bond = 0.08, longest_bond = 0.19, touching = 0.45; /* nm */
static const double narrowest_cell = 1; /* nm; a narrower one is a placeholder */

typedef struct piece {
    int first_atom, end_atom;
    bool is_polymer, is_water, touches_polymer; /* the last is as the file has them */
    int next_member;                            /* in a ring of the pieces that have been put together */
    int n_members;                              /* of a set's leader */
    km_vec3 shift;
} piece;

typedef struct contact {
    struct contact_key {
        int piece[2], edges[3]; /* they touch once the second has moved by these edges of the cell */
    } key;
    int weight;
} contact;

typedef struct unwrapper {
    km_arena *arena;
    km_structure *structure;
    int n_pieces, n_contacts, *piece_of, *set;
    piece *pieces;
    contact *contacts;
    km_map contact_index;
} unwrapper;

static bool continues_chain(const km_structure *s, int r)
{
    return r > 0 && km_is_polymer_residue(&s->residues[r]) && km_is_polymer_residue(&s->residues[r - 1]) &&
           strcmp(s->residues[r].chain, s->residues[r - 1].chain) == 0;
}

/* Whether an atom is bonded to none of those from `first` up to itself, but is to an image of one. */
static bool is_cut_off(const km_structure *s, int atom, int first)
{
    first = first > atom - LOOK_BACK ? first : atom - LOOK_BACK;
    for (int i = atom - 1; i >= first; i--)
        if (km_distance(s->positions[atom], s->positions[i]) < longest_bond)
            return false;
    for (int i = atom - 1; i >= first; i--) {
        const double length = km_norm(km_nearest_image(&s->box, km_sub(s->positions[atom], s->positions[i])));
        if (length > shortest_bond && length < longest_bond)
            return true;
    }
    return false;
}

static bool has_cut_bond(const km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        const bool is_next = continues_chain(s, r) && llabs((long long)residue->number - residue[-1].number) <= 1;
        for (int i = residue->first_atom; i < residue->first_atom + residue->n_atoms; i++)
            if (is_cut_off(s, i, is_next ? residue[-1].first_atom : residue->first_atom))
                return true;
    }
    return false;
}

/* A crystal's B-factors vary, and a simulation has hydrogens. */
static bool is_from_simulation(const km_structure *s)
{
    for (int i = 1; i < s->n_atoms; i++)
        if (s->atoms[i].b_factor != s->atoms[0].b_factor)
            return false;
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].element == KM_HYDROGEN)
            return true;
    return false;
}

static void move_atoms(km_structure *s, int first, int end, km_vec3 shift)
{
    for (int i = first; i < end; i++)
        s->positions[i] = km_add(s->positions[i], shift);
}

/* If a residue is bonded to an image of the one before it, in either direction, moves it there. */
static bool join_to_previous(km_structure *s, int r)
{
    static const char *const links[][2] = {{"C", "N"}, {"O3'", "P"}, {"P", "O3'"}, {"N", "C"}};
    for (size_t k = 0; k < sizeof links / sizeof *links; k++) {
        const int i = km_find_atom(s, r - 1, links[k][0]), j = i < 0 ? -1 : km_find_atom(s, r, links[k][1]);
        const km_vec3 apart = j < 0 ? (km_vec3){0} : km_sub(s->positions[i], s->positions[j]);
        if (j < 0 || km_norm(km_nearest_image(&s->box, apart)) > longest_bond)
            continue;
        const km_residue *residue = &s->residues[r];
        move_atoms(s, residue->first_atom, residue->first_atom + residue->n_atoms,
                   km_box_shift(&s->box, km_box_edges_in(&s->box, apart)));
        return true;
    }
    return false;
}

static void list_pieces(unwrapper *u)
{
    km_structure *s = u->structure;
    for (int r = 0; r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        if (r == 0 || residue->kind == KM_RESIDUE_WATER || !join_to_previous(s, r)) {
            u->set[u->n_pieces] = u->n_pieces;
            u->pieces[u->n_pieces] = (piece){.first_atom = residue->first_atom,
                                             .is_water = residue->kind == KM_RESIDUE_WATER,
                                             .next_member = u->n_pieces,
                                             .n_members = 1};
            u->n_pieces++;
        }
        u->pieces[u->n_pieces - 1].end_atom = residue->first_atom + residue->n_atoms;
        u->pieces[u->n_pieces - 1].is_polymer |= km_is_polymer_residue(residue);
        u->piece_of[r] = u->n_pieces - 1;
    }
}

static void add_contact(unwrapper *u, int i, int j)
{
    const km_structure *s = u->structure;
    const km_vec3 apart = km_sub(s->positions[i], s->positions[j]), edges = km_box_edges_in(&u->structure->box, apart);
    const struct contact_key key = {{u->piece_of[s->atoms[i].residue], u->piece_of[s->atoms[j].residue]},
                                    {(int)edges.x, (int)edges.y, (int)edges.z}};
    piece *a = &u->pieces[key.piece[0]], *b = &u->pieces[key.piece[1]];
    if (a == b)
        return;
    if (a->is_polymer && b->is_polymer && km_dot(edges, edges) == 0)
        a->touches_polymer = b->touches_polymer = true;
    const int *known = km_map_find(&u->contact_index, &key, sizeof key), index = known ? *known : u->n_contacts;
    if (!KM_RESERVE(u->arena, u->contacts, index + 1))
        return;
    if (!known) {
        if (!km_map_put(&u->contact_index, u->arena, &key, sizeof key, index))
            return;
        u->contacts[u->n_contacts++].key = key;
    }
    const bool is_bond = km_norm(km_nearest_image(&u->structure->box, apart)) < touching / 2;
    if (u->contacts[index].weight < 1000 * BOND_WEIGHT)
        u->contacts[index].weight += is_bond ? BOND_WEIGHT : 1;
}

/* Those of the solute with itself, or those of water with the solute. */
static void find_contacts(unwrapper *u, km_grid *grid, bool of_water)
{
    const km_structure *s = u->structure;
    for (const piece *p = u->pieces; p < u->pieces + u->n_pieces; p++) {
        for (int i = p->first_atom; p->is_water == of_water && i < p->end_atom; i++) {
            int near[MAX_NEAR];
            const int n_near = s->atoms[i].element == KM_HYDROGEN
                                   ? 0
                                   : km_grid_gather(grid, s->positions[i], touching, near, MAX_NEAR);
            for (int k = 0; k < n_near; k++)
                add_contact(u, near[k], i);
        }
        for (int i = p->first_atom; !of_water && !p->is_water && i < p->end_atom; i++)
            if (s->atoms[i].element != KM_HYDROGEN)
                km_grid_add(grid, i);
    }
}

static bool has_parted_chains(const unwrapper *u)
{
    for (int k = 0; k < u->n_contacts; k++) {
        const piece *a = &u->pieces[u->contacts[k].key.piece[0]], *b = &u->pieces[u->contacts[k].key.piece[1]];
        if (a->is_polymer && b->is_polymer && u->contacts[k].weight >= LEAST_INTERFACE &&
            !(a->touches_polymer && b->touches_polymer))
            return true;
    }
    return false;
}

static int compare_contacts(const void *first, const void *second)
{
    const contact *a = first, *b = second;
    return a->weight != b->weight ? b->weight - a->weight : memcmp(&a->key, &b->key, sizeof a->key);
}

static void shift_set(unwrapper *u, int member, km_vec3 shift)
{
    int k = member;
    do {
        u->pieces[k].shift = km_add(u->pieces[k].shift, shift);
        k = u->pieces[k].next_member;
    } while (k != member);
}

/* The set with fewer pieces moves, so that each moves only a few times. */
static void put_together(unwrapper *u, const struct contact_key *key)
{
    const int a = km_find_leader(u->set, key->piece[0]), b = km_find_leader(u->set, key->piece[1]);
    if (a == b)
        return;
    const km_vec3 edges = {key->edges[0], key->edges[1], key->edges[2]};
    const km_vec3 shift = km_add(edges, km_sub(u->pieces[key->piece[0]].shift, u->pieces[key->piece[1]].shift));
    const int n_members = u->pieces[a].n_members + u->pieces[b].n_members, after_a = u->pieces[a].next_member;
    if (u->pieces[a].n_members < u->pieces[b].n_members)
        shift_set(u, a, km_neg(shift));
    else
        shift_set(u, b, shift);
    u->pieces[a].next_member = u->pieces[b].next_member;
    u->pieces[b].next_member = after_a;
    km_unite(u->set, a, b);
    u->pieces[km_find_leader(u->set, a)].n_members = n_members;
}

/* The first piece's set goes back to where that piece was. Shifts count edges of the cell. */
static void gather_pieces(unwrapper *u)
{
    if (u->n_contacts > 0)
        qsort(u->contacts, (size_t)u->n_contacts, sizeof *u->contacts, compare_contacts);
    for (int k = 0; k < u->n_contacts; k++)
        put_together(u, &u->contacts[k].key);
    shift_set(u, 0, km_neg(u->pieces[0].shift));
    for (const piece *p = u->pieces; p < u->pieces + u->n_pieces; p++)
        move_atoms(u->structure, p->first_atom, p->end_atom, km_box_shift(&u->structure->box, p->shift));
}

static void unwrap(unwrapper *u, bool is_cut, const km_notes *notes)
{
    km_structure *s = u->structure;
    km_grid grid;
    km_vec3 *before = KM_NEW(u->arena, km_vec3, s->n_atoms);
    u->pieces = KM_NEW(u->arena, piece, s->n_residues);
    u->piece_of = KM_NEW(u->arena, int, s->n_residues);
    u->set = KM_NEW(u->arena, int, s->n_residues);
    if (u->arena->failed || !km_grid_start(&grid, u->arena, s->positions, s->n_atoms))
        return;
    memcpy(before, s->positions, (size_t)s->n_atoms * sizeof *before);
    if (is_cut)
        km_make_residues_whole(s, &u->structure->box);
    list_pieces(u);
    km_grid_reset(&grid, &u->structure->box, 2 * touching);
    find_contacts(u, &grid, false);
    if (is_cut || has_parted_chains(u)) {
        find_contacts(u, &grid, true);
        gather_pieces(u);
    }
    int n_moved = 0;
    for (int i = 0; i < s->n_atoms; i++)
        n_moved += km_distance(before[i], s->positions[i]) > narrowest_cell / 2;
    if (n_moved > 0)
        km_note(notes, KM_NOTE_INFO,
                "the file is wrapped into its cell: moved %d atoms across it, to make molecules and complexes whole",
                n_moved);
}

bool km_unwrap(km_structure *s, const km_notes *notes)
{
    if (!s->has_box || s->n_atoms == 0 || km_box_width(&s->box) < narrowest_cell ||
        km_box_check(&s->box, NULL) != KM_OK)
        return true;
    KM_SCRATCH km_arena scratch = {0};
    unwrapper u = {.structure = s, .arena = &scratch};
    const bool is_cut = has_cut_bond(s);
    if (is_cut || is_from_simulation(s))
        unwrap(&u, is_cut, notes);
    return !scratch.failed;
}
