/* The time step, and the masses, that kinemol picks when the user gives none. docs/validation.md has the evidence. */
#include "molecule/elements.h"
#include "molecule/own_run.h"
#include "molecule/residue.h"
#include "system/mobility/rigidity.h"
#include "system/system.h"

#include <math.h>

#define HEAVY_HYDROGEN 3.0 /* Da */
#define ADDED_INERTIA 0.1  /* Da nm^2 */
/* Nucleic acids in torsion space have modes that resonate with the slow forces unless their bodies are heavier. */
#define NUCLEIC_HYDROGEN 4.0
#define NUCLEIC_INERTIA 0.15
#define STEP_IN_WATER (1.0 / 150)

/* Rigid water, and atoms that have no bonds. */
static bool frees_only_solvent(const km_structure *s, const km_cut *cut)
{
    int n_bonded = 0;
    for (int p = 0; p < cut->n_free; p++)
        n_bonded += s->first_neighbour[cut->free_atoms[p]] < s->first_neighbour[cut->free_atoms[p] + 1];
    return cut->n_waters > 0 && n_bonded == 3 * cut->n_waters;
}

/* The longest step that the fastest vibration of any bond left to the force field allows. */
static double step_for_springs(const km_molecules *molecules, const km_mobility_def *mobility, const km_cut *cut)
{
    const km_structure *s = &molecules->structure;
    double step = cut->n_free == 0                           ? INFINITY
                  : mobility->hydrogen_mass < HEAVY_HYDROGEN ? 0.002
                  : frees_only_solvent(s, cut)               ? STEP_IN_WATER
                                                             : 0.004;
    /* Water that is rigid whatever `constrain` says has three rods for its two bonds. */
    int held_bonds = mobility->constrain == KM_CONSTRAIN_NONE ? 2 * cut->n_waters : 0;
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        if (km_has_virtual_end(s, atom[0], atom[1]))
            continue;
        const int free_ends = (cut->owner[atom[0]] < 0) + (cut->owner[atom[1]] < 0);
        const bool to_hydrogen = s->atoms[atom[0]].element == KM_HYDROGEN || s->atoms[atom[1]].element == KM_HYDROGEN;
        if (free_ends == 2 && s->residues[s->atoms[atom[0]].residue].kind == KM_RESIDUE_WATER && held_bonds-- > 0)
            continue;
        if (free_ends == 1 || (free_ends == 2 && mobility->constrain == KM_CONSTRAIN_NONE))
            step = fmin(step, to_hydrogen ? 0.001 : 0.002);
    }
    return step;
}

/* Neither this nor the next counts what `internal` opens, where the cut bonds are held and the bodies are heavier. */
static bool opens_loops(const km_cut *cut)
{
    for (int l = 0; l < cut->n_loops; l++)
        if (cut->loops[l].by_forces && !km_has_internal_end(cut->is_internal, cut->loops[l].bond))
            return true;
    return false;
}

static bool has_ball_joints(const km_cut *cut)
{
    for (int g = 0; g < cut->n_groups; g++)
        if (cut->groups[g].kind == KM_MOBILIZER_BALL && !km_is_internal_ball(cut, &cut->groups[g]))
            return true;
    return false;
}

/* A ligand or a bound ion. Water and free ions collide too hard for the long steps. */
static bool is_held(const km_structure *s, const km_residue *r)
{
    return r->n_atoms == 1 ? s->atoms[r->first_atom].is_coordinated : r->is_generic;
}

static bool is_all_nucleic(const km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++)
        if (s->residues[r].kind != KM_RESIDUE_NUCLEIC)
            return false;
    return true;
}

static bool is_nucleic_tree(const km_structure *s, const km_cut *cut)
{
    return cut->n_free == 0 && cut->n_loops == 0 && !cut->is_internal && !has_ball_joints(cut) && is_all_nucleic(s);
}

static double step_for_bodies(const km_structure *s, const km_mobility_def *mobility, const km_cut *cut)
{
    const bool opened = opens_loops(cut), bends = has_ball_joints(cut);
    bool takes_long_steps = true;
    for (int r = 0; r < s->n_residues; r++)
        takes_long_steps &= km_is_polymer_residue(&s->residues[r]) || is_held(s, &s->residues[r]);
    if (cut->n_groups == 0)
        return INFINITY;
    if (mobility->hydrogen_mass < HEAVY_HYDROGEN || mobility->added_inertia < ADDED_INERTIA)
        return opened || bends ? 0.002 : 0.004;
    if (!takes_long_steps)
        return 0.008;
    if (bends || (opened && !is_all_nucleic(s)))
        return 0.010;
    /* Whole picoseconds fall on steps. */
    const bool is_heavier = mobility->hydrogen_mass >= NUCLEIC_HYDROGEN && mobility->added_inertia >= NUCLEIC_INERTIA;
    return is_heavier && is_nucleic_tree(s, cut) ? 1.0 / 60 : 1.0 / 72;
}

bool km_can_spare_mass(const km_molecules *molecules, double hydrogen_mass)
{
    const km_structure *s = &molecules->structure;
    bool any_hydrogen = false;
    for (int i = 0; i < s->n_atoms; i++) {
        double mass = molecules->parameters.atoms[i].mass;
        for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1] && s->atoms[i].element != KM_HYDROGEN; k++)
            if (s->atoms[s->neighbours[k]].element == KM_HYDROGEN && !km_has_virtual_end(s, i, s->neighbours[k])) {
                mass -= hydrogen_mass - molecules->parameters.atoms[s->neighbours[k]].mass;
                any_hydrogen = true;
                if (mass < fmin(hydrogen_mass, HEAVY_HYDROGEN))
                    return false;
            }
    }
    return any_hydrogen;
}

km_status km_choose_time_step(const km_molecules *molecules, km_mobility_def *mobility, bool may_set_mass,
                              bool may_set_inertia, double *time_step, km_error *err)
{
    km_cut cut;
    const km_status status = km_cut_create(molecules, mobility, &cut, err);
    if (status == KM_OK && molecules->beads) {
        *time_step = molecules->beads->time_step;
    } else if (status == KM_OK && molecules->run) {
        *time_step = molecules->run->dynamics.time_step;
    } else if (status == KM_OK) {
        const bool is_nucleic = is_nucleic_tree(&molecules->structure, &cut);
        const double hydrogen_mass = is_nucleic ? NUCLEIC_HYDROGEN : HEAVY_HYDROGEN;
        if (may_set_mass && km_can_spare_mass(molecules, hydrogen_mass))
            mobility->hydrogen_mass = hydrogen_mass;
        if (may_set_inertia && cut.n_groups > 0)
            mobility->added_inertia = is_nucleic ? NUCLEIC_INERTIA : ADDED_INERTIA;
        *time_step =
            fmin(step_for_springs(molecules, mobility, &cut), step_for_bodies(&molecules->structure, mobility, &cut));
    }
    km_arena_free(&cut.arena);
    return status;
}

/* Of the steps at which every second one may leave the slow forces out. It is 0 unless the bodies are heavy, with no
 * stiff spring between them. */
static double longest_split_step(const km_system *system)
{
    const km_cut *cut = &system->cut;
    const km_structure *s = &system->molecules->structure;
    bool is_heavy =
        cut->n_free == 0 && cut->added_inertia >= ADDED_INERTIA && !opens_loops(cut) && !has_ball_joints(cut);
    bool is_heavier = cut->added_inertia >= NUCLEIC_INERTIA;
    for (int i = 0; i < system->n_atoms; i++)
        if (!km_is_virtual(system, i)) {
            is_heavy &= cut->mass[i] >= HEAVY_HYDROGEN;
            is_heavier &= cut->mass[i] >= NUCLEIC_HYDROGEN || s->atoms[i].element != KM_HYDROGEN;
        }
    return !is_heavy ? 0 : is_heavier && is_nucleic_tree(s, cut) ? 0.017 : 0.016;
}

/* In ps. Beads collide too hard for 40 fs where the wall of a Wang-Frenkel pair is steeper than r^-18. */
static double longest_between_bead_sums(const km_molecules *molecules)
{
    const km_bead_table *table = molecules->parameters.own_pairs.sums[0].table;
    bool is_present[KM_MOST_TABLED_BEADS] = {false};
    for (int i = 0; table && i < molecules->structure.n_atoms; i++)
        is_present[molecules->parameters.atoms[i].bead_type] = true;
    for (int a = 0; table && a < KM_MOST_TABLED_BEADS; a++)
        for (int b = 0; b <= a; b++)
            if (is_present[a] && is_present[b] && table->of[a][b].mu > 3)
                return 0.0201;
    return 0.0401;
}

int km_choose_slow_every(const km_system *system, double time_step)
{
    enum { FEWEST_ATOMS = 200 }; /* among fewer, most pairs are in the fast part */
    if (!system->has_slow_forces || !(time_step > 0))
        return 1;
    if (system->molecules->beads)
        return (int)fmax(1, fmin(4, floor(longest_between_bead_sums(system->molecules) / time_step)));
    return system->n_atoms >= FEWEST_ATOMS && time_step <= longest_split_step(system) ? 2 : 1;
}
