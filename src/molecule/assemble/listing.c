#include "molecule/assemble/listing.h"

#include "base/map.h"
#include "base/math/vec3.h"
#include "molecule/assemble/backbone.h"
#include "molecule/assemble/rearrange.h"
#include "molecule/residue.h"
#include "molecule/space/grid.h"

#include <string.h>

enum { NONE = -1, MAX_NEAR = 16, LARGEST_SEARCHED = 256 }; /* the last is a residue's atoms, compared in pairs */
static const double longest_bond = 0.22, longest_link = 0.18, same_place = 0.01; /* nm */

/* Residues in lists. Each list goes where its first residue was. */
typedef struct lists {
    km_arena arena;
    int *next;
    bool *has_previous;
    int n_moved, first_moved;
} lists;

static bool start_lists(lists *l, const km_structure *s)
{
    l->next = KM_NEW(&l->arena, int, s->n_residues);
    l->has_previous = KM_NEW(&l->arena, bool, s->n_residues);
    for (int r = 0; l->next && r < s->n_residues; r++)
        l->next[r] = NONE;
    return l->next && l->has_previous;
}

static void put_after(lists *l, int first, int second)
{
    l->next[first] = second;
    l->has_previous[second] = true;
}

static void count_move(lists *l, int residue)
{
    if (l->n_moved++ == 0)
        l->first_moved = residue;
}

/* The lists must have no cycles. NULL if memory runs out. */
static int *order_of(lists *l, const km_structure *s)
{
    int *order = KM_NEW(&l->arena, int, s->n_residues);
    for (int first = 0, count = 0; order && first < s->n_residues; first++)
        for (int r = l->has_previous[first] ? NONE : first; r != NONE; r = l->next[r])
            order[count++] = r;
    return order;
}

static bool end_lists(lists *l, bool ok)
{
    ok = ok && !l->arena.failed;
    km_arena_free(&l->arena);
    return ok;
}

/* Split residues */

static bool completes(const km_structure *s, const lists *l, int first, int later)
{
    const km_residue *b = &s->residues[later];
    bool touches = false;
    for (int r = first, size = b->n_atoms; r != NONE; r = l->next[r]) {
        const km_residue *a = &s->residues[r];
        size += a->n_atoms;
        if (size > LARGEST_SEARCHED)
            return false;
        for (int i = a->first_atom; i < a->first_atom + a->n_atoms; i++)
            for (int j = b->first_atom; j < b->first_atom + b->n_atoms; j++) {
                if (strcmp(s->atoms[i].name, s->atoms[j].name) == 0)
                    return false;
                touches |= km_distance(s->positions[i], s->positions[j]) < longest_bond;
            }
    }
    return touches;
}

static void find_parts(lists *l, const km_structure *s)
{
    km_map first_at = {0};
    for (int r = 0; r < s->n_residues; r++) {
        struct {
            km_address address;
            char name[KM_NAME_SIZE];
        } key = {.address = km_address_of(&s->residues[r])};
        km_copy_name(key.name, s->residues[r].name);
        const int *first = km_map_find(&first_at, &key, sizeof key);
        if (!first || !completes(s, l, *first, r)) {
            km_map_put(&first_at, &l->arena, &key, sizeof key, r);
            continue;
        }
        int last = *first;
        while (l->next[last] != NONE)
            last = l->next[last];
        if (last == *first)
            count_move(l, r);
        put_after(l, last, r);
    }
}

bool km_join_split_residues(km_structure *s, const km_notes *notes)
{
    lists l = {0};
    if (start_lists(&l, s))
        find_parts(&l, s);
    if (l.n_moved == 0)
        return end_lists(&l, true);
    km_note(notes, KM_NOTE_INFO, "joined the atoms of %d residue%s that the file lists in parts, such as %s", l.n_moved,
            l.n_moved > 1 ? "s" : "", km_residue_label(s, l.first_moved).text);
    const int *order = order_of(&l, s);
    return end_lists(&l, order && km_rearrange(s, (km_rearrangement){.order = order, .continues = l.has_previous}));
}

/* Repeated atoms */

static bool is_partial(const km_atom *atom) { return atom->occupancy > 0 && atom->occupancy < 1; }

/* A ligand's atoms may all be named for their elements. */
static bool repeats(const km_structure *s, int i, int j)
{
    const km_atom *a = &s->atoms[i], *b = &s->atoms[j];
    return memcmp(a->name, b->name, KM_NAME_SIZE) == 0 &&
           (km_distance(s->positions[i], s->positions[j]) < same_place ||
            (km_is_polymer_residue(&s->residues[a->residue]) && is_partial(a) && is_partial(b)));
}

/* Returns how many atoms it drops. */
static int find_repeats(const km_structure *s, const km_residue *residue, int replacement[])
{
    const int first = residue->first_atom, end = first + residue->n_atoms;
    int count = 0;
    for (int i = first; i < end; i++)
        for (int j = first; j < i && replacement[i] == i; j++)
            if (replacement[j] == j && repeats(s, i, j)) {
                const bool wins = s->atoms[i].occupancy > s->atoms[j].occupancy;
                replacement[wins ? j : i] = wins ? i : j;
                count++;
            }
    for (int i = first; i < end; i++)
        while (replacement[replacement[i]] != replacement[i])
            replacement[i] = replacement[replacement[i]];
    return count;
}

bool km_drop_repeated_atoms(km_structure *s, const km_notes *notes)
{
    KM_SCRATCH km_arena arena = {0};
    int *replacement = km_keep_every_atom(s, &arena), count = 0, first = 0;
    for (int r = 0; replacement && r < s->n_residues; r++) {
        first = count > 0 ? first : r;
        if (s->residues[r].n_atoms <= LARGEST_SEARCHED)
            count += find_repeats(s, &s->residues[r], replacement);
    }
    if (count > 0)
        km_note(notes, KM_NOTE_INFO, "dropped %d atom%s that the file repeats with no alternate location, first in %s",
                count, count > 1 ? "s" : "", km_residue_label(s, first).text);
    return replacement && (count == 0 || km_rearrange(s, (km_rearrangement){.replacement = replacement}));
}

/* The order of chains */

/* The atom by which a residue is bonded to the one before it in a chain, or to the one after; or NONE. */
static int linking_atom(const km_structure *s, int r, bool is_tail)
{
    if (km_has_atom(s, r, "C4'"))
        return km_find_atom(s, r, is_tail ? "O3'" : "P");
    return km_has_atom(s, r, "CA") ? km_find_atom(s, r, is_tail ? "C" : "N") : NONE;
}

static int find_follower(const km_structure *s, const km_grid *heads, int r)
{
    const int tail = linking_atom(s, r, true);
    int near[MAX_NEAR];
    const int n_near = tail == NONE ? 0 : km_grid_gather(heads, s->positions[tail], longest_link, near, MAX_NEAR);
    for (int k = 0; k < n_near; k++) {
        const int other = s->atoms[near[k]].residue;
        if (km_is_chain_link(s->atoms[tail].name, s->atoms[near[k]].name) &&
            strcmp(s->residues[r].chain, s->residues[other].chain) == 0 &&
            (km_is_polymer_residue(&s->residues[r]) || km_is_polymer_residue(&s->residues[other])))
            return near[k];
    }
    return NONE;
}

/* other_end[] leads from either end of a list to the other, so that a cyclic chain is not closed. */
static void join_ends(lists *l, const km_structure *s, km_grid *heads, int other_end[])
{
    for (int r = 0; r < s->n_residues; r++) {
        const int head = l->next[r] == NONE ? find_follower(s, heads, r) : NONE;
        if (head == NONE || other_end[r] == s->atoms[head].residue)
            continue;
        const int follower = s->atoms[head].residue, first = other_end[r], last = other_end[follower];
        other_end[first] = last;
        other_end[last] = first;
        put_after(l, r, follower);
        count_move(l, follower);
        km_grid_remove(heads, head);
    }
}

static void find_links(lists *l, const km_structure *s)
{
    km_grid heads;
    int *other_end = KM_NEW(&l->arena, int, s->n_residues);
    if (!other_end || !km_grid_start(&heads, &l->arena, s->positions, s->n_atoms))
        return;
    for (int r = 0, first = 0; r < s->n_residues; r++) {
        if (r > 0 && km_follows_in_chain(s, r - 1, r)) {
            put_after(l, r - 1, r);
        } else {
            first = r;
            if (linking_atom(s, r, false) != NONE)
                km_grid_add(&heads, linking_atom(s, r, false));
        }
        other_end[first] = r;
        other_end[r] = first;
    }
    join_ends(l, s, &heads, other_end);
}

/* A residue that was listed apart is now known to be in a polymer, with no gap or end before it. */
static void adopt_moved_residues(const lists *l, km_structure *s)
{
    for (int first = 0; first < s->n_residues; first++) {
        bool has_moved = false;
        for (int r = first; !l->has_previous[first] && l->next[r] != NONE; r = l->next[r]) {
            km_residue *a = &s->residues[r], *b = &s->residues[l->next[r]];
            has_moved |= l->next[r] != r + 1;
            b->n_ends_before = has_moved ? a->n_ends_before : b->n_ends_before;
            b->n_missing = 0;
            if (l->next[r] != r + 1)
                a->kind = b->kind = km_is_polymer_residue(a) ? a->kind : b->kind;
        }
    }
}

bool km_order_chains(km_structure *s, const km_notes *notes)
{
    lists l = {0};
    if (start_lists(&l, s))
        find_links(&l, s);
    if (l.n_moved == 0)
        return end_lists(&l, true);
    km_note(
        notes, KM_NOTE_INFO,
        "put chains in the order of their bonds, 5' to 3' or N to C: the file lists %d residue%s elsewhere, such as "
        "%s",
        l.n_moved, l.n_moved > 1 ? "s" : "", km_residue_label(s, l.first_moved).text);
    adopt_moved_residues(&l, s);
    const int *order = order_of(&l, s);
    return end_lists(&l, order && km_rearrange(s, (km_rearrangement){.order = order}));
}
