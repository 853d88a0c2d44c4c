/* A unit is a polymer's chain, or any other residue. Units are placed in order of rank, and one that overlaps those
 * already placed is dropped. Only heavy atoms count. */
#include "molecule/assemble/overlaps.h"

#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/assemble/backbone.h"
#include "molecule/assemble/rearrange.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "molecule/space/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NEAR = 32 };

/* In nm: nearer than any bond, than any metal's contact, and than any two atoms that are not bonded. */
static const double coincident = 0.11, closest_to_metal = 0.16, closest_contact = 0.21;
static const double whole_occupancy = 0.99, share_of_chain = 0.3;

typedef enum unit_kind { CHAIN, LIGAND, WATER } unit_kind; /* in order of rank */

typedef struct unit {
    unit_kind kind;
    int first_atom, end_atom, n_heavy;
    double occupancy;
} unit;

typedef struct placer {
    km_structure *structure;
    const int *copy_of; /* or NULL */
    km_grid grid;
    int n_units, *replacement;
    unit *units;
    km_word_list dropped;
    int n_dropped, n_waters;
    bool dropped_whole; /* a chain that was not a partly occupied alternative */
} placer;

/* How many of a unit's atoms overlap placed ones. */
typedef struct overlap {
    int n_rival;      /* those of a unit that may be its alternative, and of its own kind or a lower one */
    int n_any;        /* those of any unit that may be its alternative, or that repeats it */
    int n_coincident; /* of the rivals */
    int twin;         /* an atom of the same element in the same place, or KM_DROPPED */
} overlap;

static const km_residue *residue_of(const km_structure *s, int atom) { return &s->residues[s->atoms[atom].residue]; }

static unit_kind kind_of(const km_residue *r)
{
    return km_is_polymer_residue(r) ? CHAIN : r->kind == KM_RESIDUE_WATER ? WATER : LIGAND;
}

static bool is_partial(double occupancy) { return occupancy > 0 && occupancy < whole_occupancy; }

static int compare_ranks(const void *first, const void *second)
{
    const unit *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->occupancy != b->occupancy)
        return a->occupancy > b->occupancy ? -1 : 1;
    return a->first_atom - b->first_atom;
}

/* A partly occupied stretch that is not bonded to the rest of its chain may be an alternative to some of that. */
static bool starts_unit(const placer *p, int r)
{
    const km_structure *s = p->structure;
    const km_residue *residue = &s->residues[r];
    if (kind_of(residue) != CHAIN || km_starts_chain(s, r) || kind_of(residue - 1) != CHAIN)
        return true;
    if (p->copy_of)
        return p->copy_of[r] != p->copy_of[r - 1];
    return (is_partial(s->atoms[residue->first_atom].occupancy) ||
            is_partial(s->atoms[residue[-1].first_atom].occupancy)) &&
           !km_follows_in_chain(s, r - 1, r);
}

/* Occupancies are rounded as files give them, so that equal ones tie. */
static void list_units(placer *p)
{
    const km_structure *s = p->structure;
    for (int r = 0; r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        if (starts_unit(p, r))
            p->units[p->n_units++] = (unit){.kind = kind_of(residue), .first_atom = residue->first_atom};
        unit *u = &p->units[p->n_units - 1];
        u->end_atom = residue->first_atom + residue->n_atoms;
        for (int i = residue->first_atom; i < u->end_atom; i++) {
            u->n_heavy += s->atoms[i].element != KM_HYDROGEN;
            u->occupancy += s->atoms[i].element != KM_HYDROGEN ? s->atoms[i].occupancy : 0;
        }
    }
    for (unit *u = p->units; u < p->units + p->n_units; u++)
        u->occupancy = u->n_heavy > 0 ? round(100 * u->occupancy / u->n_heavy) / 100 : 0;
    qsort(p->units, (size_t)p->n_units, sizeof *p->units, compare_ranks);
}

static bool may_be_alternatives(const placer *p, int i, int j)
{
    const km_atom *a = &p->structure->atoms[i], *b = &p->structure->atoms[j];
    return p->copy_of ? p->copy_of[a->residue] != p->copy_of[b->residue]
                      : is_partial(a->occupancy) && is_partial(b->occupancy);
}

static bool is_repeat(const km_structure *s, int i, int j)
{
    return strcmp(s->atoms[i].name, s->atoms[j].name) == 0 &&
           strcmp(residue_of(s, i)->name, residue_of(s, j)->name) == 0;
}

static void count_overlap(const placer *p, const unit *u, int i, overlap *total)
{
    const km_structure *s = p->structure;
    int near[MAX_NEAR];
    const int n_near = km_grid_gather(&p->grid, s->positions[i], closest_contact, near, MAX_NEAR);
    bool any = false, rival = false, same_place = false;
    for (int k = 0; k < n_near; k++) {
        const int j = near[k];
        const double distance = km_distance(s->positions[i], s->positions[j]);
        if (km_is_metal(s->atoms[i].element) != km_is_metal(s->atoms[j].element) && distance > closest_to_metal)
            continue;
        const bool alternative = may_be_alternatives(p, i, j);
        const bool is_rival = alternative && (kind_of(residue_of(s, j)) == u->kind || u->kind == WATER);
        any |= alternative || (!p->copy_of && distance < coincident && is_repeat(s, i, j));
        rival |= is_rival;
        same_place |= is_rival && distance < coincident;
        if (distance < coincident && s->atoms[i].element == s->atoms[j].element)
            total->twin = j;
    }
    total->n_any += any;
    total->n_rival += rival;
    total->n_coincident += same_place;
}

/* One close pair between ligands may be a bond. A ligand yields to a chain only if the chain takes most of its place,
 * since a side chain can move. */
static bool cannot_be_placed(const unit *u, overlap o)
{
    if (u->kind == CHAIN)
        return o.n_any > 2 && o.n_any >= share_of_chain * u->n_heavy;
    return o.n_coincident > 0 || o.n_rival > 2 || (2 * o.n_any > u->n_heavy);
}

static void drop(placer *p, const unit *u, int twin)
{
    const km_structure *s = p->structure;
    for (int i = u->first_atom; i < u->end_atom; i++) /* an ion on an axis is bonded to every copy around it */
        p->replacement[i] = u->end_atom - u->first_atom == 1 ? twin : KM_DROPPED;
    if (u->kind == WATER) {
        p->n_waters++;
        return;
    }
    char text[128];
    const km_label first = km_residue_label(s, s->atoms[u->first_atom].residue);
    const int used = snprintf(text, sizeof text, "%s%s", u->kind == CHAIN ? "the polymer from " : "", first.text);
    if (!p->copy_of && is_partial(u->occupancy))
        snprintf(text + used, sizeof text - (size_t)used, " (occupancy %.2f)", u->occupancy);
    km_list_word(&p->dropped, ", ", text);
    p->n_dropped++;
    p->dropped_whole |= u->kind == CHAIN && (p->copy_of || !is_partial(u->occupancy));
}

static void place(placer *p, const unit *u)
{
    const km_structure *s = p->structure;
    overlap total = {.twin = KM_DROPPED};
    for (int i = u->first_atom; i < u->end_atom; i++)
        if (s->atoms[i].element != KM_HYDROGEN)
            count_overlap(p, u, i, &total);
    if (cannot_be_placed(u, total)) {
        drop(p, u, total.twin);
        return;
    }
    for (int i = u->first_atom; i < u->end_atom; i++)
        if (s->atoms[i].element != KM_HYDROGEN)
            km_grid_add(&p->grid, i);
}

static void report(const placer *p, const km_notes *notes)
{
    char waters[48] = "";
    if (p->n_waters > 0)
        snprintf(waters, sizeof waters, "%s%d water%s", p->n_dropped ? " and " : "", p->n_waters,
                 p->n_waters > 1 ? "s" : "");
    km_note(notes, p->dropped_whole ? KM_NOTE_WARNING : KM_NOTE_INFO, "%s, and left out %s%s",
            p->copy_of ? "kept one copy of what lies on a symmetry axis or on its own image"
                       : "kept the most occupied of overlapping alternatives",
            p->dropped.text, waters);
}

static bool drop_overlaps(km_structure *s, const int copy_of[], const km_notes *notes)
{
    KM_SCRATCH km_arena scratch = {0};
    placer p = {.structure = s, .copy_of = copy_of};
    p.units = KM_NEW(&scratch, unit, s->n_residues);
    p.replacement = km_keep_every_atom(s, &scratch);
    if (!p.units || !p.replacement || !km_grid_start(&p.grid, &scratch, s->positions, s->n_atoms))
        return false;
    km_grid_reset(&p.grid, NULL, 4 * closest_contact);
    list_units(&p);
    for (int k = 0; k < p.n_units; k++)
        place(&p, &p.units[k]);
    if (p.n_dropped + p.n_waters == 0)
        return true;
    report(&p, notes);
    return km_rearrange(s, (km_rearrangement){.replacement = p.replacement});
}

bool km_drop_overlapping_alternatives(km_structure *s, const km_notes *notes) { return drop_overlaps(s, NULL, notes); }

bool km_drop_overlapping_images(km_structure *s, const int copy_of[], const km_notes *notes)
{
    return drop_overlaps(s, copy_of, notes);
}
