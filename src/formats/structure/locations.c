#include "formats/structure/locations.h"

#include "base/math/vec3.h"
#include "molecule/assemble/backbone.h"
#include "molecule/space/grid.h"

#include <string.h>

enum { NONE = -1, MAX_NEAR = 32 };
static const double closest_contact = 0.24, closest_to_ion = 0.18, longest_link = 0.17; /* nm */

bool km_is_in_chosen_location(const km_site_reader *reader, int site)
{
    const char location = reader->labels[site].location;
    const int *chosen = location ? km_chosen_location(reader, site) : NULL;
    return !chosen || *chosen == location;
}

bool km_can_choose_location(const km_location_choice *choice, int site)
{
    const km_location_key key = km_location_key_of(choice->reader, site);
    return km_is_in_chosen_location(choice->reader, site) || !km_map_find(&choice->settled, &key, sizeof key);
}

void km_choose_location(km_location_choice *choice, int site, const char *reason)
{
    km_site_reader *reader = choice->reader;
    const char location = reader->labels[site].location;
    int *chosen = location ? km_chosen_location(reader, site) : NULL;
    if (!chosen)
        return;
    if (*chosen != location && reason)
        km_note(choice->notes, KM_NOTE_INFO, "%s: kept location %c of %s, which %s", reader->text.path, location,
                km_residue_label(&reader->all, reader->all.atoms[site].residue).text, reason);
    *chosen = (int)location;
    const km_location_key key = km_location_key_of(reader, site);
    km_map_put(&choice->settled, &reader->arena, &key, sizeof key, 0);
}

/* A site in this location, of the same run as the given one; or NONE. */
static int site_in_location(const km_site_reader *reader, int site, char location)
{
    const km_residue *run = &reader->all.residues[reader->all.atoms[site].residue];
    for (int i = run->first_atom; i < run->first_atom + run->n_atoms; i++)
        if (reader->labels[i].location == location)
            return i;
    return NONE;
}

static bool is_heavy(const km_structure *all, int site) { return km_likely_element(all, site) != KM_HYDROGEN; }

static bool is_water(const km_residue *run) { return strcmp(run->name, "HOH") == 0 || strcmp(run->name, "DOD") == 0; }

static void make_room_for(km_location_choice *choice, const km_grid *grid, int site)
{
    const km_site_reader *reader = choice->reader;
    const km_structure *all = &reader->all;
    const km_site_label *label = &reader->labels[site];
    int near[MAX_NEAR];
    const double reach = km_is_metal(km_likely_element(all, site)) ? closest_to_ion : closest_contact;
    const int n_near = km_grid_gather(grid, all->positions[site], reach, near, MAX_NEAR);
    for (int k = 0; k < n_near; k++) {
        const km_site_label *other = &reader->labels[near[k]];
        if (other->location == label->location || other->model != label->model ||
            !km_is_in_chosen_location(reader, near[k]))
            continue;
        const int fitting = site_in_location(reader, near[k], label->location);
        if (fitting != NONE && km_can_choose_location(choice, fitting))
            km_choose_location(choice, fitting,
                               is_water(&all->residues[all->atoms[fitting].residue]) ? NULL
                                                                                     : "leaves room for a ligand");
    }
}

/* A ligand may be bound only where the side chains around it are in a later location, which then has its label. */
static void make_room_for_ligands(km_location_choice *choice)
{
    km_site_reader *reader = choice->reader;
    const km_structure *all = &reader->all;
    km_grid grid;
    if (!km_grid_start(&grid, &reader->arena, all->positions, all->n_atoms))
        return;
    for (int i = 0; i < all->n_atoms; i++)
        if (reader->labels[i].location && is_heavy(all, i))
            km_grid_add(&grid, i);
    for (int i = 0; i < all->n_atoms; i++) {
        const km_residue *run = &all->residues[all->atoms[i].residue];
        if (reader->labels[i].location && run->is_hetero && !is_water(run) && is_heavy(all, i) &&
            km_is_in_chosen_location(reader, i)) {
            km_choose_location(choice, i, NULL);
            make_room_for(choice, &grid, i);
        }
    }
}

static bool may_link(const km_atom *atom)
{
    return km_is_chain_link(atom->name, "N") || km_is_chain_link(atom->name, "P") ||
           km_is_chain_link("C", atom->name) || km_is_chain_link("O3'", atom->name);
}

/* A site of the run `other` that continues the chain from this site: one that is kept if any is, else one that could
 * be.
 */
static int continuing_site(const km_location_choice *choice, int site, int other)
{
    const km_structure *all = &choice->reader->all;
    const km_residue *run = &all->residues[other];
    int found = NONE;
    for (int i = run->first_atom; i < run->first_atom + run->n_atoms; i++) {
        const int first = i < site ? i : site, second = i < site ? site : i;
        if (!km_is_chain_link(all->atoms[first].name, all->atoms[second].name) ||
            km_distance(all->positions[i], all->positions[site]) > longest_link)
            continue;
        if (km_is_in_chosen_location(choice->reader, i))
            return i;
        if (found == NONE && km_can_choose_location(choice, i))
            found = i;
    }
    return found;
}

/* Where the backbone itself has alternatives, each residue must be in one that joins its neighbour's. */
static void keep_chains_whole(km_location_choice *choice, int step)
{
    const km_site_reader *reader = choice->reader;
    const km_structure *all = &reader->all;
    for (int i = step > 0 ? 0 : all->n_atoms - 1; i >= 0 && i < all->n_atoms; i += step) {
        const int other = all->atoms[i].residue + step;
        if (!reader->labels[i].location || other < 0 || other == all->n_residues || !may_link(&all->atoms[i]) ||
            !km_is_in_chosen_location(reader, i))
            continue;
        const int next = continuing_site(choice, i, other);
        if (next != NONE && !km_is_in_chosen_location(reader, next)) {
            km_choose_location(choice, i, NULL);
            km_choose_location(choice, next, "keeps its chain whole");
        }
    }
}

void km_finish_location_choice(km_location_choice *choice)
{
    km_site_reader *reader = choice->reader;
    make_room_for_ligands(choice);
    keep_chains_whole(choice, 1);
    keep_chains_whole(choice, -1);
    for (int i = 0; i < reader->all.n_atoms; i++)
        reader->labels[i].is_kept = km_is_in_chosen_location(reader, i);
}
