/* Which of a trajectory's atoms make a molecule, and what they weigh. */
#include "analysis/opening.h"

#include "base/disjoint_sets.h"
#include "base/math/box.h"
#include "molecule/complete/complete.h"
#include "molecule/elements.h"
#include "molecule/masses.h"

#include <string.h>

/* Whether a residue is too far from the one before it to be linked, by the best pair of atoms that was recorded. */
static bool is_out_of_reach(const km_trajectory *t, int residue)
{
    static const struct {
        const char *tail, *head;
        double reach; /* nm */
    } links[] = {{"C", "N", 0.25},    {"CA", "CA", 0.6}, {"O3'", "O5'", 0.35},
                 {"C4'", "C4'", 0.8}, {"BB", "BB", 0.7}, {"BB2", "BB2", 0.9}};
    const km_structure *s = &t->structure;
    const bool may_be_wrapped = t->source != KM_FROM_H5MD && s->has_box; /* a run writes whole molecules */
    for (size_t k = 0; k < sizeof links / sizeof *links; k++) {
        const int tail = km_find_atom(s, residue - 1, links[k].tail), head = km_find_atom(s, residue, links[k].head);
        if (tail >= 0 && head >= 0)
            return km_norm(km_nearest_image(may_be_wrapped ? &s->box : NULL,
                                            km_sub(s->positions[tail], s->positions[head]))) > links[k].reach;
    }
    return false;
}

/* How far a residue is along the chain from the one before it, by their numbers; 0 if it starts another chain. Copies
 * keep the chain's name, but start their numbers again. A prmtop names no chains, and numbers them all in a row. */
static int64_t steps_along_chain(const km_trajectory *t, int residue)
{
    const km_residue *r = &t->structure.residues[residue], *before = r - 1;
    const int64_t steps =
        r->number == before->number ? r->insertion_code > before->insertion_code : (int64_t)r->number - before->number;
    if (!km_is_polymer_residue(r) || r->kind != before->kind || strcmp(r->chain, before->chain) != 0 || steps < 1)
        return 0;
    return steps == 1 && is_out_of_reach(t, residue) ? 0 : steps;
}

int km_residues_apart(const km_trajectory *trajectory, int residue, int most)
{
    const km_structure *s = &trajectory->structure;
    const km_residue *r = &s->residues[residue];
    if (!km_is_polymer_residue(r) || !km_is_polymer_residue(r - 1) || km_residues_are_bonded(s, residue, residue - 1))
        return 1;
    const int64_t steps = steps_along_chain(trajectory, residue);
    return steps > 0 && steps < most ? (int)steps : most;
}

static void find_molecules(km_trajectory *t)
{
    const km_structure *s = &t->structure;
    int *set = t->molecule;
    for (int i = 0; i < s->n_atoms; i++)
        set[i] = s->residues[s->atoms[i].residue].first_atom;
    for (int b = 0; b < s->n_bonds; b++)
        km_unite(set, s->bonds[b].atom[0], s->bonds[b].atom[1]);
    for (int r = 1; r < s->n_residues; r++)
        if (steps_along_chain(t, r) > 0)
            km_unite(set, s->residues[r - 1].first_atom, s->residues[r].first_atom);
    for (int i = 0; i < s->n_atoms; i++) /* a set's earlier members have their numbers already */
        set[i] = set[i] == i ? t->n_molecules++ : set[set[i]];
}

/* Early trajectories have only the masses of the dynamics, in which hydrogens have borrowed from their neighbours. */
static void give_back_hydrogens_mass(const km_structure *s, double masses[])
{
    const double hydrogen = 1.008, heaviest_own = 1.1;
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].element == KM_HYDROGEN && masses[i] > heaviest_own &&
            s->first_neighbour[i + 1] > s->first_neighbour[i]) {
            masses[s->neighbours[s->first_neighbour[i]]] += masses[i] - hydrogen;
            masses[i] = hydrogen;
        }
}

km_status km_describe_recorded_atoms(km_trajectory *t, km_error *err)
{
    km_structure *s = &t->structure;
    s->n_bonds = 0; /* the trajectory has them all, which a structure file may not */
    for (int b = 0; b < t->record.n_bonds; b++)
        km_structure_add_bond(s, t->record.bonds[2 * b], t->record.bonds[2 * b + 1]);
    t->molecule = KM_NEW(&t->arena, int, s->n_atoms);
    if (t->arena.failed || s->arena.failed || !km_structure_connect(s) || !km_count_residue_copies(t))
        return km_no_memory(err, "the topology");
    if (t->record.has_own_beads)
        km_identify_beads(s);
    find_molecules(t);
    t->is_coarse = t->record.has_own_beads || km_is_a_trace(s);
    t->masses = t->record.body_layout.masses ? t->record.body_layout.masses : t->record.masses;
    if (!t->record.body_layout.masses)
        give_back_hydrogens_mass(s, t->record.masses);
    return KM_OK;
}

void km_check_atom_order(const km_trajectory *t, const km_notes *notes)
{
    const double heaviest_hydrogen = 6; /* Da, with all that it may have borrowed */
    for (int i = 0; i < t->structure.n_atoms; i++)
        if (t->structure.atoms[i].element == KM_HYDROGEN && t->masses[i] > heaviest_hydrogen) {
            km_note(
                notes, KM_NOTE_WARNING,
                "%s of %s has a mass of %g Da in %s, so the names may be of other atoms; pass the topology that was "
                "written with it",
                km_atom_label(&t->structure, i).text, t->topology, t->masses[i], t->path);
            return;
        }
}

km_status km_weigh_and_group(km_trajectory *t, const km_notes *notes, km_error *err)
{
    const km_structure *s = &t->structure;
    t->length_unit = "nm";
    t->masses = t->record.masses = KM_NEW(&t->arena, double, s->n_atoms);
    t->molecule = KM_NEW(&t->arena, int, s->n_atoms);
    if (t->arena.failed || !km_count_residue_copies(t))
        return km_no_memory(err, t->path);
    const bool are_given = t->psf.masses != NULL;
    for (int i = 0; i < s->n_atoms; i++)
        t->record.masses[i] = are_given ? t->psf.masses[i] : km_atomic_mass(s->atoms[i].element);
    if (t->is_coarse && !are_given)
        KM_TRY(km_weigh_beads(t, t->record.masses, err));
    if (t->lacks_masses)
        km_note(notes, KM_NOTE_WARNING, "%s gives no masses, so all beads weigh the same%s", t->topology,
                t->source == KM_FROM_MODELS ? "" : "; pass --topology with a .top or .psf file");
    find_molecules(t);
    return KM_OK;
}
