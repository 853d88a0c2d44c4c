#include "setup/builder/contacts.h"

#include "molecule/elements.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NEAR = 4096, EXCLUDED_BONDS = 3 };
static const double largest_radius = 0.195, fine_skin = 0.24, hydrogen_bond = 0.28, disulfide = 0.205; /* nm */
static const double coarse_width = 0.7, coarse_skin = 0.5;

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

static void list_contacts_of(km_contacts *c, int atom, const int near[], int n_near)
{
    km_structure_draft *draft = c->draft;
    const km_structure *s = &draft->structure;
    bool marked = false;
    if (!takes_part(c, atom) || !KM_RESERVE(&c->arena, c->list, c->count + n_near + 1))
        return;
    for (int k = 0; k < n_near; k++) {
        const int other = near[k];
        const km_vec3 offset = km_sub(s->positions[atom], s->positions[other]);
        const double closest = c->coarse ? coarse_width : closest_approach(draft, atom, other);
        if (km_dot(offset, offset) > (closest + skin_of(c)) * (closest + skin_of(c)))
            continue;
        const bool adjacent = abs(s->atoms[other].residue - s->atoms[atom].residue) <= 1;
        if (adjacent && !c->coarse && !marked) {
            mark_bonded(draft, atom, 1);
            marked = true;
        }
        if (!adjacent || (!c->coarse && !draft->visited[other]))
            c->list[c->count++] = (km_contact){atom, other, closest};
    }
    if (marked)
        mark_bonded(draft, atom, 0);
}

/* Atoms of one body and one residue share a search. Then they join the grid for a while, for later ones to find. */
static void list_group(km_contacts *c, int first, int end)
{
    km_structure_draft *draft = c->draft;
    const int *atoms = draft->piece.atoms;
    km_vec3 centre = {0};
    double radius = 0;
    for (int k = first; k < end; k++)
        centre = km_add_scaled(centre, 1.0 / (end - first), c->listed_at[k]);
    for (int k = first; k < end; k++)
        if (takes_part(c, atoms[k]))
            radius = fmax(radius, km_distance(centre, c->listed_at[k]) + skin_of(c));
    if (radius == 0)
        return;
    radius += c->coarse ? coarse_width : 2 * largest_radius;
    int near[MAX_NEAR], n_near = 0;
    const int n_found = km_grid_gather(&draft->placed, centre, radius, near, MAX_NEAR);
    for (int k = 0; k < n_found; k++) {
        const int place = km_place_in_piece(draft, near[k]);
        if (place < 0 ? takes_part(c, near[k]) : c->body[place] != c->body[first])
            near[n_near++] = near[k];
    }
    for (int k = first; k < end; k++) {
        list_contacts_of(c, atoms[k], near, n_near);
        if (takes_part(c, atoms[k]))
            km_grid_add(&draft->placed, atoms[k]);
    }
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
    km_structure_draft *draft = c->draft;
    const km_piece *piece = &draft->piece;
    if (c->listed_at && !is_stale(c))
        return true;
    if (!KM_RESERVE(&c->arena, c->listed_at, piece->n_atoms))
        return false;
    c->count = 0;
    const km_atom *atoms = draft->structure.atoms;
    for (int k = 0, first = 0; k < piece->n_atoms; k++) {
        c->listed_at[k] = draft->structure.positions[piece->atoms[k]];
        if (k + 1 == piece->n_atoms || c->body[k + 1] != c->body[k] ||
            atoms[piece->atoms[k + 1]].residue != atoms[piece->atoms[k]].residue) {
            list_group(c, first, k + 1);
            first = k + 1;
        }
    }
    for (int k = piece->n_atoms - 1; k >= 0; k--)
        km_grid_remove(&draft->placed, piece->atoms[k]);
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

double km_contacts_worst(const km_contacts *c, double hydrogen_allowance, const km_contact **worst)
{
    const km_vec3 *positions = c->draft->structure.positions;
    const km_atom *atoms = c->draft->structure.atoms;
    double deepest = 0;
    *worst = NULL;
    for (int k = 0; k < c->count; k++) {
        const km_contact *contact = &c->list[k];
        const bool has_hydrogen =
            atoms[contact->atom].element == KM_HYDROGEN || atoms[contact->other].element == KM_HYDROGEN;
        const double overlap = contact->closest - km_distance(positions[contact->atom], positions[contact->other]) -
                               (has_hydrogen ? hydrogen_allowance : 0);
        if (overlap > deepest) {
            deepest = overlap;
            *worst = contact;
        }
    }
    return deepest;
}
