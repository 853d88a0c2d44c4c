#include "molecule/metals/sites.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/elements.h"

enum { MAX_NEAR = 256, FEWEST_TO_HOLD = 3, MOST_HOLDS = 8, LARGEST_COMPLEX_ION = 25 /* atoms: a hexammine */ };

/* In kJ/mol, nm and rad. A bond is as stiff as the long steps allow: a metal between two ligands of 40 Da vibrates at
 * 80 rad/ps, or 425 / cm. That is 60000 for magnesium and 115000 for zinc, of the size that bonded models have. */
static const double bond_frequency = 80, ligand_mass = 40, angle_stiffness = 250, tether_stiffness = 10000;
static const double most_transferred = 0.25; /* e, along one bond */
static const double shortest_bond = 0.19, longest_bond = 0.36, second_shell = 0.52;

bool km_is_alkali(int element)
{
    return element == 3 || element == 11 || element == 19 || element == 37 || element == 55;
}

/* To oxygen or nitrogen: the usual length (Harding, Acta Cryst. D 62, 678, 2006), and about 0.05 nm for poor maps. */
static double reach_of(int metal)
{
    enum { CALCIUM = 20, RUBIDIUM = 37, STRONTIUM = 38, CAESIUM = 55, BARIUM = 56, THALLIUM = 81 };
    if (metal == KM_POTASSIUM || metal == RUBIDIUM || metal == CAESIUM || metal == BARIUM || metal == THALLIUM)
        return 0.33;
    return metal == KM_SODIUM || metal == CALCIUM || metal >= STRONTIUM ? 0.29 : 0.275;
}

bool km_coordinates(const km_structure *s, int metal, int atom)
{
    const int element = s->atoms[atom].element;
    if (!km_is_metal(s->atoms[metal].element) || element == KM_HYDROGEN || km_covalent_radius(element) == 0)
        return false;
    const double reach = element == KM_CARBON || element == KM_PHOSPHORUS
                             ? 0.215
                             : reach_of(s->atoms[metal].element) + (element > KM_FLUORINE ? 0.02 : 0);
    return km_distance(s->positions[metal], s->positions[atom]) < reach;
}

static bool is_water(const km_structure *s, int atom)
{
    return s->residues[s->atoms[atom].residue].kind == KM_RESIDUE_WATER;
}

int km_list_donors(const km_structure *s, const km_grid *grid, int metal, bool with_water, int donors[KM_MOST_DONORS])
{
    int near[MAX_NEAR], count = 0;
    const int n_near = km_grid_gather(grid, s->positions[metal], longest_bond, near, MAX_NEAR);
    for (int k = 0; k < n_near && count < KM_MOST_DONORS; k++) {
        const km_atom *atom = &s->atoms[near[k]];
        const bool is_clash = atom->element == KM_CARBON && s->residues[atom->residue].kind != KM_RESIDUE_OTHER;
        if (atom->residue != s->atoms[metal].residue && !is_clash && (with_water || !is_water(s, near[k])) &&
            km_coordinates(s, metal, near[k]))
            donors[count++] = near[k];
    }
    return count;
}

/* The nearest nitrogens and oxygens of other residues than water, beyond the donors, and the nearest first. */
static int list_second_shell(const km_structure *s, const km_grid *grid, int metal, int shell[MOST_HOLDS])
{
    int near[MAX_NEAR], count = 0;
    const km_vec3 *x = s->positions;
    for (int k = km_grid_gather(grid, x[metal], second_shell, near, MAX_NEAR) - 1; k >= 0; k--) {
        const int atom = near[k], element = s->atoms[atom].element;
        if ((element != KM_NITROGEN && element != KM_OXYGEN) || is_water(s, atom) ||
            s->atoms[atom].residue == s->atoms[metal].residue || km_coordinates(s, metal, atom))
            continue;
        int place = count < MOST_HOLDS ? count++ : MOST_HOLDS;
        for (; place > 0 && km_distance(x[metal], x[atom]) < km_distance(x[metal], x[shell[place - 1]]); place--)
            if (place < MOST_HOLDS)
                shell[place] = shell[place - 1];
        if (place < MOST_HOLDS)
            shell[place] = atom;
    }
    return count;
}

bool km_is_bound(const km_structure *s, const km_grid *grid, int metal)
{
    int atoms[KM_MOST_DONORS];
    const int n_donors = km_list_donors(s, grid, metal, false, atoms);
    if (km_is_alkali(s->atoms[metal].element))
        return n_donors >= FEWEST_TO_HOLD;
    return n_donors > 0 || list_second_shell(s, grid, metal, atoms) >= 2;
}

static bool fill_grid(const km_structure *s, km_arena *arena, km_grid *grid)
{
    if (!km_grid_start(grid, arena, s->positions, s->n_atoms))
        return false;
    for (int i = 0; i < s->n_atoms; i++)
        km_grid_add(grid, i);
    return true;
}

static bool is_candidate(const km_structure *s, int atom, bool implicit_solvent)
{
    bool is = km_is_metal(s->atoms[atom].element) && (implicit_solvent || !km_is_alkali(s->atoms[atom].element));
    for (int k = s->first_neighbour[atom]; is && k < s->first_neighbour[atom + 1]; k++)
        is = s->atoms[s->neighbours[k]].residue == s->atoms[atom].residue;
    return is;
}

static void bond_metal(km_structure *s, const km_grid *grid, int metal, bool implicit_solvent, const km_notes *notes)
{
    int donors[KM_MOST_DONORS];
    const int count = km_list_donors(s, grid, metal, implicit_solvent, donors);
    km_word_list names = {0};
    s->atoms[metal].is_coordinated = count > 0 || implicit_solvent;
    for (int k = 0; k < count; k++) {
        km_structure_add_bond(s, metal, donors[k]);
        km_list_word(&names, ", ", km_atom_label(s, donors[k]).text);
    }
    if (s->atoms[metal].is_coordinated)
        km_note(notes, KM_NOTE_DETAIL, "%s: held by %s", km_atom_label(s, metal).text,
                count ? names.text : "its second shell");
}

bool km_bond_metals(km_structure *s, bool implicit_solvent, const km_notes *notes)
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid = {0};
    const int n_bonds = s->n_bonds;
    int n_held = 0;
    for (int i = 0; i < s->n_atoms; i++)
        if (is_candidate(s, i, implicit_solvent) && (grid.positions || fill_grid(s, &scratch, &grid)) &&
            !scratch.failed && km_is_bound(s, &grid, i)) {
            bond_metal(s, &grid, i, implicit_solvent, notes);
            n_held += s->atoms[i].is_coordinated;
        }
    if (n_held > 0)
        km_note(notes, KM_NOTE_INFO, "%d metal%s held in %s by %d bonds, at the file's lengths and angles", n_held,
                n_held > 1 ? "s are" : " is", n_held > 1 ? "their sites" : "its site", s->n_bonds - n_bonds);
    return !scratch.failed && !s->arena.failed && (s->n_bonds == n_bonds || km_structure_connect(s));
}

void km_hold_angle(const km_structure *s, int a, int centre, int b, double stiffness, km_parameters *parameters)
{
    const km_vec3 first = km_sub(s->positions[a], s->positions[centre]),
                  last = km_sub(s->positions[b], s->positions[centre]);
    const double angle = atan2(km_norm(km_cross(first, last)), km_dot(first, last));
    if (angle < 150 * KM_DEGREE || km_count_bonds(s, centre) == 2 || !km_is_metal(s->atoms[centre].element))
        km_parameters_add_angle(parameters, (km_angle_term){{a, centre, b}, stiffness, angle});
}

static void hold_angles_at(const km_structure *s, int centre, km_parameters *parameters)
{
    for (int m = s->first_neighbour[centre]; m < s->first_neighbour[centre + 1]; m++)
        for (int n = m + 1; n < s->first_neighbour[centre + 1]; n++)
            if (km_is_coordination(s, centre, s->neighbours[m]) || km_is_coordination(s, centre, s->neighbours[n]))
                km_hold_angle(s, s->neighbours[m], centre, s->neighbours[n], angle_stiffness, parameters);
}

static void hold_distance(const km_structure *s, int a, int b, double stiffness, km_parameters *parameters)
{
    const double length = fmax(shortest_bond, km_distance(s->positions[a], s->positions[b]));
    km_parameters_add_bond(parameters, (km_bond_term){{a, b}, stiffness, length});
}

/* Up to half of the metal's charge goes to its ligands, as in bonded models that are fitted to quantum chemistry. With
 * all of it, the solvent would tear at the site. */
static void hold_ligands(const km_structure *s, int metal, km_parameters *parameters)
{
    km_atom_parameters *atoms = parameters->atoms;
    const double stiffness = bond_frequency * bond_frequency / (2 / atoms[metal].mass + 1 / ligand_mass);
    int count = 0;
    for (int k = s->first_neighbour[metal]; k < s->first_neighbour[metal + 1]; k++)
        count += km_is_coordination(s, metal, s->neighbours[k]);
    const double share = count ? fmin(most_transferred, atoms[metal].charge / 2 / count) : 0;
    for (int k = s->first_neighbour[metal]; k < s->first_neighbour[metal + 1]; k++)
        if (km_is_coordination(s, metal, s->neighbours[k])) {
            hold_distance(s, metal, s->neighbours[k], stiffness, parameters);
            atoms[metal].charge -= share;
            atoms[s->neighbours[k]].charge += share;
        }
}

static void tether(const km_structure *s, const km_grid *grid, int metal, km_parameters *parameters)
{
    int atoms[KM_MOST_DONORS], n_holds = km_list_donors(s, grid, metal, false, atoms);
    if (n_holds > FEWEST_TO_HOLD || s->residues[s->atoms[metal].residue].n_atoms > LARGEST_COMPLEX_ION)
        return;
    const int count = list_second_shell(s, grid, metal, atoms);
    for (int k = 0; k < count && n_holds < MOST_HOLDS; k++)
        if (!km_share_a_neighbour(s, metal, atoms[k])) {
            hold_distance(s, metal, atoms[k], tether_stiffness, parameters);
            n_holds++;
        }
}

bool km_hold_metals(const km_structure *s, bool implicit_solvent, km_parameters *parameters)
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid = {0};
    bool any = false;
    for (int i = 0; i < s->n_atoms; i++)
        any |= s->atoms[i].is_coordinated;
    if (any && fill_grid(s, &scratch, &grid)) {
        for (int i = 0; i < s->n_atoms; i++) {
            hold_angles_at(s, i, parameters);
            if (s->atoms[i].is_coordinated)
                hold_ligands(s, i, parameters);
            if (implicit_solvent && s->atoms[i].is_coordinated)
                tether(s, &grid, i, parameters);
        }
    }
    return !scratch.failed && !parameters->arena.failed;
}
