#include "setup/builder/contacts.h"

#include "molecule/elements.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NEAR = 4096, EXCLUDED_BONDS = 3 };
static const double largest_radius = 0.195, fine_skin = 0.24, hydrogen_bond = 0.28, disulfide = 0.205; /* nm */
static const double coarse_width = 0.7, coarse_skin = 0.5;
static const double spare_reach = 0.5; /* how far a group may move before it looks for placed atoms again */

typedef struct km_contact_group {
    int count, places[KM_MAX_SHAPE_ROWS]; /* in the piece, of its atoms that take part */
    int body;                             /* if they share one; or -1 */
    double radius;

    /* The placed atoms that take part, within some reach of where it once was */
    km_vec3 sought_at;
    double sought_reach;
    int n_placed, *placed;
} group;

static void mark_bonded(km_structure_draft *draft, int atom, int mark)
{
    const km_structure *s = &draft->structure;
    int queue[64], n_queued = 0, next = 0; /* no more than 1 + 4 + 12 + 36 atoms lie within three bonds */
    queue[n_queued++] = atom;
    draft->visited[atom] = mark;
    for (int bonds = 0; bonds < EXCLUDED_BONDS; bonds++)
        for (const int layer_end = n_queued; next < layer_end; next++)
            for (int k = s->first_neighbour[queue[next]]; k < s->first_neighbour[queue[next] + 1]; k++)
                if (draft->visited[s->neighbours[k]] != mark) {
                    draft->visited[s->neighbours[k]] = mark;
                    queue[n_queued++] = s->neighbours[k];
                }
}

static double closest_approach(const km_structure_draft *draft, int atom, int other)
{
    const int a = draft->structure.atoms[atom].element, b = draft->structure.atoms[other].element;
    if ((a == KM_NITROGEN && b == KM_OXYGEN) || (a == KM_OXYGEN && b == KM_NITROGEN))
        return hydrogen_bond;
    if (draft->piece.is_insertion && strcmp(draft->structure.atoms[atom].name, "SG") == 0 &&
        strcmp(draft->structure.atoms[other].name, "SG") == 0)
        return disulfide;
    return draft->radius[atom] + draft->radius[other];
}

static bool takes_part(const km_contacts *c, int atom)
{
    const char *name = c->draft->structure.atoms[atom].name;
    return !c->coarse || strcmp(name, "P") == 0 || strcmp(name, "C1'") == 0 || strcmp(name, "N3") == 0;
}

static double skin_of(const km_contacts *c) { return c->coarse ? coarse_skin : fine_skin; }

static double reach_of(const km_contacts *c) { return skin_of(c) + (c->coarse ? coarse_width : 2 * largest_radius); }
static bool is_within(km_vec3 a, km_vec3 b, double reach)
{
    return km_dot(km_sub(a, b), km_sub(a, b)) <= reach * reach;
}

static void list_contacts_of(km_contacts *c, int place, const int near[], int n_near)
{
    km_structure_draft *draft = c->draft;
    const km_structure *s = &draft->structure;
    const int atom = draft->piece.atoms[place];
    const double reach = reach_of(c);
    bool marked = false;
    if (!KM_RESERVE(&c->arena, c->list, c->count + n_near + 1))
        return;
    for (int k = 0; k < n_near; k++) {
        const int other = near[k];
        if (!is_within(s->positions[atom], s->positions[other], reach))
            continue;
        const int other_place = km_place_in_piece(draft, other);
        if (other_place >= place || (other_place >= 0 && c->body[other_place] == c->body[place]))
            continue;
        const double closest = c->coarse ? coarse_width : closest_approach(draft, atom, other);
        const bool adjacent = abs(s->atoms[other].residue - s->atoms[atom].residue) <= 1;
        if ((adjacent && c->coarse) || !is_within(s->positions[atom], s->positions[other], closest + skin_of(c)))
            continue;
        if (adjacent && !marked) {
            mark_bonded(draft, atom, 1);
            marked = true;
        }
        if (!adjacent || !draft->visited[other])
            c->list[c->count++] = (km_contact){atom, other, closest};
    }
    if (marked)
        mark_bonded(draft, atom, 0);
}

static void seek_placed(km_contacts *c, group *g, km_vec3 centre, double reach)
{
    if (km_distance(centre, g->sought_at) + reach <= g->sought_reach)
        return;
    int found[MAX_NEAR];
    g->sought_at = centre;
    g->sought_reach = reach + spare_reach;
    g->n_placed = 0;
    const int n_found = km_grid_gather(&c->draft->placed, centre, g->sought_reach, found, MAX_NEAR);
    if (n_found > 0 && KM_RESERVE(&c->arena, g->placed, n_found))
        for (int k = 0; k < n_found; k++)
            if (takes_part(c, found[k]))
                g->placed[g->n_placed++] = found[k];
}

/* A group meets the placed atoms, itself, and the groups before it, none of which is wider than `widest`. */
static void list_group(km_contacts *c, int index, double widest)
{
    const km_vec3 *at = c->draft->structure.positions, centre = c->centres[index];
    group *g = &c->groups[index];
    const double reach = g->radius + reach_of(c);
    int near[MAX_NEAR], n_near = 0, neighbours[MAX_NEAR / 8];
    seek_placed(c, g, centre, reach);
    for (int k = 0; k < g->n_placed; k++)
        if (is_within(at[g->placed[k]], centre, reach))
            near[n_near++] = g->placed[k];
    km_grid_add(&c->grid, index);
    for (int k = km_grid_gather(&c->grid, centre, reach + widest, neighbours, MAX_NEAR / 8) - 1; k >= 0; k--) {
        const group *other = &c->groups[neighbours[k]];
        if ((g->body >= 0 && g->body == other->body) ||
            !is_within(c->centres[neighbours[k]], centre, reach + other->radius))
            continue;
        for (int m = 0; m < other->count && n_near < MAX_NEAR; m++)
            if (is_within(c->listed_at[other->places[m]], centre, reach))
                near[n_near++] = c->draft->piece.atoms[other->places[m]];
    }
    for (int m = 0; m < g->count && n_near > 0; m++)
        list_contacts_of(c, g->places[m], near, n_near);
}

static bool make_groups(km_contacts *c)
{
    const km_piece *piece = &c->draft->piece;
    for (int k = 0, residue = -1; k < piece->n_atoms; k++) {
        const int own = c->draft->structure.atoms[piece->atoms[k]].residue;
        if (!takes_part(c, piece->atoms[k]))
            continue;
        if (own != residue || c->groups[c->n_groups - 1].count == KM_MAX_SHAPE_ROWS) {
            if (!KM_RESERVE(&c->arena, c->groups, c->n_groups + 1))
                return false;
            c->groups[c->n_groups++].body = c->body[k];
        }
        group *g = &c->groups[c->n_groups - 1];
        g->places[g->count++] = k;
        g->body = g->body == c->body[k] ? g->body : -1;
        residue = own;
    }
    c->listed_at = KM_NEW(&c->arena, km_vec3, piece->n_atoms);
    c->centres = KM_NEW(&c->arena, km_vec3, c->n_groups);
    return !c->arena.failed && km_grid_start(&c->grid, &c->arena, c->centres, c->n_groups);
}

static void enclose_group(km_contacts *c, int index)
{
    group *g = &c->groups[index];
    km_vec3 centre = {0};
    double square = 0;
    for (int m = 0; m < g->count; m++)
        centre = km_add_scaled(centre, 1.0 / g->count, c->listed_at[g->places[m]]);
    for (int m = 0; m < g->count; m++) {
        const km_vec3 arm = km_sub(c->listed_at[g->places[m]], centre);
        square = km_dot(arm, arm) > square ? km_dot(arm, arm) : square;
    }
    c->centres[index] = centre;
    g->radius = sqrt(square);
}

static bool is_stale(const km_contacts *c)
{
    const km_piece *piece = &c->draft->piece;
    const double reach = skin_of(c) / 2;
    for (int k = 0; k < piece->n_atoms; k++) {
        const km_vec3 shift = km_sub(c->draft->structure.positions[piece->atoms[k]], c->listed_at[k]);
        if (km_dot(shift, shift) > reach * reach)
            return true;
    }
    return false;
}

bool km_contacts_update(km_contacts *c)
{
    const km_piece *piece = &c->draft->piece;
    if (c->listed_at ? !is_stale(c) : !make_groups(c))
        return !c->arena.failed;
    for (int k = 0; k < piece->n_atoms; k++)
        c->listed_at[k] = c->draft->structure.positions[piece->atoms[k]];
    double widest = 0;
    for (int k = 0; k < c->n_groups; k++) {
        enclose_group(c, k);
        widest = fmax(widest, c->groups[k].radius);
    }
    km_grid_reset(&c->grid, NULL, 2 * (2 * widest + reach_of(c)));
    c->count = 0;
    for (int k = 0; k < c->n_groups; k++)
        list_group(c, k, widest);
    return !c->arena.failed;
}

double km_contacts_repel(const km_contacts *c, double stiffness, km_vec3 forces[])
{
    const km_vec3 *positions = c->draft->structure.positions;
    double energy = 0;
    for (int k = 0; k < c->count; k++) {
        const km_contact *contact = &c->list[k];
        const km_vec3 offset = km_sub(positions[contact->atom], positions[contact->other]);
        if (km_dot(offset, offset) >= contact->closest * contact->closest)
            continue;
        const double distance = fmax(km_norm(offset), 1e-9), overlap = contact->closest - distance;
        const km_vec3 force = km_scale(stiffness * overlap / distance, offset);
        const int place = km_place_in_piece(c->draft, contact->atom),
                  other = km_place_in_piece(c->draft, contact->other);
        energy += stiffness * overlap * overlap / 2;
        forces[place] = km_add(forces[place], force);
        if (other >= 0)
            forces[other] = km_sub(forces[other], force);
    }
    return energy;
}

double km_overlap_of(const km_structure_draft *draft, const km_contact *contact)
{
    const km_vec3 *at = draft->structure.positions;
    return contact->closest - km_distance(at[contact->atom], at[contact->other]);
}

double km_contacts_worst(const km_contacts *c, double hydrogen_allowance, const km_contact **worst)
{
    const km_atom *atoms = c->draft->structure.atoms;
    double deepest = 0;
    *worst = NULL;
    for (int k = 0; k < c->count; k++) {
        const km_contact *contact = &c->list[k];
        const bool has_hydrogen =
            atoms[contact->atom].element == KM_HYDROGEN || atoms[contact->other].element == KM_HYDROGEN;
        const double overlap = km_overlap_of(c->draft, contact) - (has_hydrogen ? hydrogen_allowance : 0);
        if (overlap > deepest) {
            deepest = overlap;
            *worst = contact;
        }
    }
    return deepest;
}
