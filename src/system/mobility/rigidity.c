#include "system/mobility/rigidity.h"

#include "base/disjoint_sets.h"
#include "molecule/elements.h"
#include "molecule/selection/selection.h"
#include "system/mobility/parts.h"

#include <string.h>

enum { LARGEST_RIGID_RING = 7 };

typedef struct finder {
    const km_structure *s;
    km_rigidity *out;
    int *set;            /* disjoint sets of atoms, by parent pointers */
    int *opened_partner; /* for each atom, the other end of an opened bond of its ring, or -1 */
    int *degree;         /* bonds that are neither springs nor opened */
    km_parts parts;
    bool *is_taken;       /* by a region */
    bool *is_in_region;   /* rigid or fixed by a region, or by the default */
    int *queue, *reached; /* of the search for rings */
    int search;
    bool periodic;
} finder;

static bool is_cartesian(const finder *f, int atom) { return f->out->leader[atom] < 0; }

static const char *cure_for_empty(const km_molecules *molecules, const char *selection)
{
    if (km_mentions(selection, "secondary"))
        return "`secondary` needs helices or sheets in a protein's backbone atoms; give the parts by `resid`";
    if (!km_mentions(selection, "helices"))
        return "check its chains and residue numbers";
    return molecules->is_coarse ? "beads have no `helices`, so give each stem as a region, by `resid`"
                                : "if the stems are not found, give them as `pairs`";
}

/* Gives the region's mobility to those of its atoms that no later region has taken, and unites each of its rigid parts.
 */
static bool apply_region(finder *f, const km_region *region, km_atom_set atoms)
{
    const km_structure *s = f->s;
    const bool is_own_body = region->as == KM_MOBILITY_TORSION || region->as == KM_MOBILITY_BENDING ||
                             region->as == KM_MOBILITY_INTERNAL ||
                             (region->as == KM_MOBILITY_RIGID && region->per_molecule);
    int n_rigid = 0;
    for (int k = 0; k < atoms.count; k++) {
        const int i = atoms.atoms[k];
        if (f->is_taken[i])
            continue;
        const km_residue *residue = &s->residues[s->atoms[i].residue];
        f->is_taken[i] = true;
        f->is_in_region[i] = region->as == KM_MOBILITY_RIGID || region->as == KM_MOBILITY_FIXED;
        f->out->bends[i] = region->as == KM_MOBILITY_BENDING || region->as == KM_MOBILITY_INTERNAL;
        f->out->is_internal[i] = region->as == KM_MOBILITY_INTERNAL;
        f->out->stays_rigid[i] = f->periodic && is_own_body && residue->kind == KM_RESIDUE_WATER &&
                                 km_count_real_atoms(s, residue->first_atom, residue->n_atoms) == 3;
        if (region->as == KM_MOBILITY_CARTESIAN || f->out->stays_rigid[i]) {
            f->out->leader[i] = -1;
        } else if (region->as == KM_MOBILITY_FIXED) {
            if (f->out->fixed_leader < 0)
                f->out->fixed_leader = i;
            km_unite(f->set, i, f->out->fixed_leader);
        } else if (region->as == KM_MOBILITY_RIGID) {
            atoms.atoms[n_rigid++] = i;
        }
    }
    return n_rigid == 0 || km_unite_parts(&f->parts, region, n_rigid, atoms.atoms, f->set);
}

static km_status select_regions(const km_molecules *molecules, const km_mobility_def *def, km_atom_index *index,
                                km_arena *arena, km_atom_set out[], km_error *err)
{
    for (int r = 0; r < def->n_regions; r++) {
        const km_region *region = def->regions ? &def->regions[r] : NULL;
        if (!region || !region->select || (unsigned)region->as > KM_MOBILITY_INTERNAL)
            return km_fail(err, KM_ERR_INPUT, "region %d needs a selection and a mobility", r);
        KM_TRY(km_look_up_atoms(index, region->select, arena, &out[r], err));
        if (out[r].count == 0)
            return km_fail(err, KM_ERR_INPUT, "the region \"%.200s\" selects no atoms; %s", region->select,
                           cure_for_empty(molecules, region->select));
    }
    return KM_OK;
}

static km_status apply_regions(finder *f, const km_molecules *molecules, const km_mobility_def *def, km_arena *arena,
                               km_error *err)
{
    km_atom_set *selected = KM_NEW(arena, km_atom_set, def->n_regions > 0 ? def->n_regions : 0);
    if (!selected)
        return km_no_memory(err, "the regions");
    km_atom_index index = {.structure = f->s};
    const km_status status = select_regions(molecules, def, &index, arena, selected, err);
    km_arena_free(&index.arena);
    KM_TRY(status);

    const km_atom_set all = {f->s->n_atoms, f->queue};
    for (int i = 0; i < all.count; i++) {
        all.atoms[i] = i;
        f->is_taken[i] = f->s->atoms[i].is_virtual; /* it goes wherever its parents do */
        f->out->leader[i] = f->is_taken[i] ? -1 : 0;
    }
    bool ok = true;
    for (int r = def->n_regions - 1; ok && r >= 0; r--)
        ok = apply_region(f, &def->regions[r], selected[r]);
    const km_region rest = {.select = "", .as = def->base, .per_molecule = true};
    return ok && apply_region(f, &rest, all) ? KM_OK : km_no_memory(err, "the regions");
}

/* Whether a path of unopened bonds between non-Cartesian atoms makes this bond part of a ring of at most `size`. */
static bool in_ring(finder *f, const km_bond *bond, int size)
{
    const km_structure *s = f->s;
    const int start = bond->atom[0], goal = bond->atom[1];
    int next = 0, end = 0;
    f->queue[end++] = start;
    f->reached[start] = ++f->search;
    for (int length = 1; length < size; length++)
        for (const int layer_end = end; next < layer_end; next++) {
            const int atom = f->queue[next];
            for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++) {
                const int other = s->neighbours[k];
                if (f->reached[other] == f->search || is_cartesian(f, other) || f->opened_partner[atom] == other ||
                    km_is_coordination(s, atom, other))
                    continue;
                if (other != goal) {
                    f->reached[other] = f->search;
                    f->queue[end++] = other;
                } else if (atom != start) {
                    return true;
                }
            }
        }
    return false;
}

static bool joins(const km_structure *s, const km_bond *bond, const char *one, const char *other)
{
    const char *a = s->atoms[bond->atom[0]].name, *b = s->atoms[bond->atom[1]].name;
    return (strcmp(a, one) == 0 && strcmp(b, other) == 0) || (strcmp(a, other) == 0 && strcmp(b, one) == 0);
}

static bool is_within_a_set(finder *f, const km_bond *bond)
{
    return km_find_leader(f->set, bond->atom[0]) == km_find_leader(f->set, bond->atom[1]);
}

typedef bool bond_test(const finder *f, const km_bond *bond);

static void open_five_rings(finder *f, bond_test *is_chosen)
{
    for (int b = 0; b < f->s->n_bonds; b++) {
        const km_bond *bond = &f->s->bonds[b];
        const bool is_whole = f->opened_partner[bond->atom[0]] < 0 && f->opened_partner[bond->atom[1]] < 0;
        if (f->out->role[b] == KM_BOND_PIN && is_whole && is_chosen(f, bond) && !is_within_a_set(f, bond) &&
            in_ring(f, bond, 5) && !in_ring(f, bond, 4)) {
            f->out->role[b] = KM_BOND_OPENED;
            f->opened_partner[bond->atom[0]] = bond->atom[1];
            f->opened_partner[bond->atom[1]] = bond->atom[0];
        }
    }
}

static bool is_cut_for_puckering(const finder *f, const km_bond *bond)
{
    return joins(f->s, bond, "C4'", "O4'") || joins(f->s, bond, "CG", "CD");
}

/* Both ends keep other neighbours and so stay bodies of their own, which leaves all of the ring's angles free. */
static bool is_saturated_and_internal(const finder *f, const km_bond *bond)
{
    bool is_both = true;
    for (int end = 0; end < 2; end++) {
        const int atom = bond->atom[end];
        is_both &= f->out->is_internal[atom] && km_count_bonds(f->s, atom) == 4;
    }
    return is_both;
}

static bool is_far_from_backbone(const finder *f, const km_bond *bond)
{
    return is_saturated_and_internal(f, bond) && (joins(f->s, bond, "C2'", "C3'") || joins(f->s, bond, "CG", "CD"));
}

static bool turns_internal_atoms(const finder *f)
{
    for (int b = 0; b < f->s->n_bonds; b++)
        if (f->out->role[b] == KM_BOND_PIN && km_has_internal_end(f->out->is_internal, f->s->bonds[b].atom))
            return true;
    return false;
}

/* Of the bonds along one line only a triple bond turns, and only if there is something off the line on both sides. */
static bool is_in_line(const finder *f, const km_bond *bond)
{
    const km_structure *s = f->s;
    int n_linear = 0, n_bent_beyond = 0;
    for (int end = 0; end < 2; end++) {
        const int atom = bond->atom[end];
        n_linear += s->atoms[atom].is_linear;
        for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
            n_bent_beyond += !s->atoms[s->neighbours[k]].is_linear && f->degree[s->neighbours[k]] > 1;
    }
    return n_linear == 1 || (n_linear == 2 && n_bent_beyond < 2);
}

/* Of the bonds that are still pins, makes rigid those at the end of a branch, in a line, in a small ring or within a
 * set. */
static void freeze_bonds(finder *f)
{
    const km_structure *s = f->s;
    km_bond_role *role = f->out->role;
    memset(f->degree, 0, (size_t)s->n_atoms * sizeof *f->degree);
    for (int b = 0; b < s->n_bonds; b++)
        for (int end = 0; end < 2 && role[b] != KM_BOND_SPRING && role[b] != KM_BOND_OPENED; end++)
            f->degree[s->bonds[b].atom[end]]++;
    for (int b = 0; b < s->n_bonds; b++) {
        const km_bond *bond = &s->bonds[b];
        if (role[b] == KM_BOND_PIN && !is_within_a_set(f, bond) &&
            (f->degree[bond->atom[0]] == 1 || f->degree[bond->atom[1]] == 1 || is_in_line(f, bond) ||
             in_ring(f, bond, LARGEST_RIGID_RING)))
            km_unite(f->set, bond->atom[0], bond->atom[1]);
    }
    for (int b = 0; b < s->n_bonds; b++)
        if (role[b] == KM_BOND_PIN && is_within_a_set(f, &s->bonds[b]))
            role[b] = KM_BOND_RIGID;
}

/* Loops are best cut at a disulfide, and else between residues: heavy groups lie on both sides, so a bond that is left
 * to the force field vibrates slowly. Before either comes a bond of an internal atom, whose cut freezes no angle. */
enum { BETWEEN_RESIDUES = 1, DISULFIDE = 2, INTERNAL = 3 };

static int fitness_for_cutting(const finder *f, const km_bond *bond)
{
    const km_atom *a = &f->s->atoms[bond->atom[0]], *b = &f->s->atoms[bond->atom[1]];
    const int fitness = a->element == KM_SULFUR && b->element == KM_SULFUR ? DISULFIDE
                        : a->residue != b->residue                         ? BETWEEN_RESIDUES
                                                                           : 0;
    return km_has_internal_end(f->out->is_internal, bond->atom) ? INTERNAL + fitness : fitness;
}

/* Kruskal's spanning tree: a pin that joins what is already joined closes a loop. Returns whether any is opened. */
static bool cut_loops(finder *f, const km_mobility_def *def)
{
    int *joined = memcpy(f->queue, f->set, (size_t)f->s->n_atoms * sizeof *joined);
    bool any = false;
    for (int fitness = 0; fitness <= INTERNAL + DISULFIDE; fitness++)
        for (int b = 0; b < f->s->n_bonds; b++) {
            const km_bond *bond = &f->s->bonds[b];
            if (f->out->role[b] == KM_BOND_PIN && fitness_for_cutting(f, bond) == fitness &&
                !km_unite(joined, bond->atom[0], bond->atom[1])) {
                const bool opens = def->loops_by_forces || (fitness >= INTERNAL && !def->loops_by_constraints);
                f->out->role[b] = opens ? KM_BOND_OPENED : KM_BOND_CLOSES;
                any |= opens;
            }
        }
    return any;
}

km_status km_rigidity_find(const km_molecules *molecules, const km_mobility_def *def, km_arena *arena, km_rigidity *out,
                           km_error *err)
{
    const km_structure *s = &molecules->structure;
    const int n = s->n_atoms;
    *out = (km_rigidity){.leader = KM_NEW(arena, int, n),
                         .fixed_leader = -1,
                         .role = KM_NEW(arena, km_bond_role, s->n_bonds),
                         .stays_rigid = KM_NEW(arena, bool, n),
                         .bends = KM_NEW(arena, bool, n),
                         .is_internal = KM_NEW(arena, bool, n)};
    finder f = {.s = s,
                .out = out,
                .set = KM_NEW(arena, int, n),
                .opened_partner = KM_NEW(arena, int, n),
                .degree = KM_NEW(arena, int, n),
                .parts = {.structure = s, .arena = arena},
                .periodic = molecules->periodic,
                .is_taken = KM_NEW(arena, bool, n),
                .is_in_region = KM_NEW(arena, bool, n),
                .queue = KM_NEW(arena, int, n),
                .reached = KM_NEW(arena, int, n)};
    if (arena->failed)
        return km_no_memory(err, "the bodies");
    for (int i = 0; i < n; i++) {
        f.set[i] = i;
        f.opened_partner[i] = -1;
    }
    KM_TRY(apply_regions(&f, molecules, def, arena, err));
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        /* A bond between beads has no angles to hold, so one that leaves a rigid region is not made a hinge. */
        const bool leaves_region = molecules->is_coarse && (f.is_in_region[atom[0]] || f.is_in_region[atom[1]]) &&
                                   !is_within_a_set(&f, &s->bonds[b]);
        const bool is_spring = leaves_region || km_is_coordination(s, atom[0], atom[1]) || is_cartesian(&f, atom[0]) ||
                               is_cartesian(&f, atom[1]);
        out->role[b] = is_spring ? KM_BOND_SPRING : KM_BOND_PIN;
    }
    if (!def->rigid_rings) {
        open_five_rings(&f, is_far_from_backbone);
        open_five_rings(&f, is_saturated_and_internal);
    }
    if (def->puckering)
        open_five_rings(&f, is_cut_for_puckering);
    freeze_bonds(&f);
    if (!turns_internal_atoms(&f))
        out->is_internal = NULL;
    if (cut_loops(&f, def))
        freeze_bonds(&f); /* an opened bond leaves new ends of branches */

    for (int i = 0; i < n; i++)
        out->leader[i] = is_cartesian(&f, i) ? -1 : km_find_leader(f.set, i);
    if (out->fixed_leader >= 0)
        out->fixed_leader = out->leader[out->fixed_leader];
    return KM_OK;
}
