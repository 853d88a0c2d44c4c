/* Decides each fragment's bond orders, charges and hydrogens, and then gives the structure those hydrogens. */
#include "base/math/frames.h"
#include "molecule/chemistry/drawing.h"
#include "molecule/chemistry/fragment.h"
#include "molecule/chemistry/grow.h"
#include "molecule/chemistry/ligand_notes.h"
#include "molecule/chemistry/overlay.h"
#include "molecule/chemistry/protonate.h"
#include "molecule/chemistry/valence.h"
#include "molecule/residue.h"
#include "molecule/selection/selection.h"

#include <string.h>

typedef struct completer {
    km_chemistry *chemistry;
    km_structure *structure;
    const bool *generic;
    km_arena arena;
    km_fragment_walk walk;
    km_drawings drawings;
    const km_ligand_def **user; /* for each residue; or NULL */
    km_ligand_origin *origins;  /* likewise */
    km_growth *growth;          /* for each atom */
    km_compound multiple;       /* only bonds: those of a higher order, by the structure's numbers */

    /* For each atom of the present fragment. */
    int *given; /* its hydrogens in the file */
    km_proton_role *roles;
} completer;

static km_status find_users_ligands(completer *c, km_error *err)
{
    const km_molecule_def *entry = c->chemistry->entry;
    const km_structure *s = c->structure;
    bool *chosen = KM_NEW(&c->arena, bool, s->n_atoms);
    if (!chosen)
        return km_no_memory(err, "the ligands");
    for (const km_ligand_def *def = entry->ligands; def && def < entry->ligands + entry->n_ligands; def++) {
        KM_TRY(km_select(s, def->select, chosen, err));
        for (int i = 0; i < s->n_atoms; i++)
            if (chosen[i])
                c->user[s->atoms[i].residue] = def;
    }
    return KM_OK;
}

/* A modified residue that ends its chain lacks the oxygen in whose place its neighbour would be. */
static bool lacks_terminal_oxygen(const completer *c, int atom)
{
    const km_structure *s = c->structure;
    const km_residue *r = &s->residues[s->atoms[atom].residue];
    const bool is_carbonyl = r->kind == KM_RESIDUE_PROTEIN && strcmp(s->atoms[atom].name, "C") == 0;
    const bool is_phosphate = r->kind == KM_RESIDUE_NUCLEIC && strcmp(s->atoms[atom].name, "P") == 0;
    if (!(is_carbonyl || is_phosphate) || km_is_standard(c->chemistry->shapes, r) ||
        km_count_bonds(s, atom) != (is_carbonyl ? 2 : 3))
        return false;
    const int oxygen = km_find_atom(s, s->atoms[atom].residue, "O");
    return is_phosphate || (oxygen >= 0 && km_are_bonded(s, atom, oxygen) && km_count_bonds(s, oxygen) == 1 &&
                            km_has_atom(s, s->atoms[atom].residue, "CA"));
}

static km_status finish_ends(completer *c, km_error *err)
{
    km_structure *s = c->structure;
    km_growth *growth = KM_NEW(&c->arena, km_growth, s->n_atoms);
    int *place = KM_NEW(&c->arena, int, s->n_atoms);
    bool any = false;
    for (int i = 0; !c->arena.failed && i < s->n_atoms; i++)
        if (c->generic[s->atoms[i].residue] && lacks_terminal_oxygen(c, i)) {
            growth[i] = (km_growth){1, KM_OXYGEN, s->atoms[i].element == KM_CARBON ? KM_SP2 : KM_SP3, false};
            km_note(c->chemistry->notes, KM_NOTE_DETAIL, "%s ends its chain, so it gets an oxygen",
                    km_atom_label(s, i).text);
            any = true;
        }
    const bool done = !c->arena.failed && (!any || km_grow_atoms(c->chemistry->shapes, growth, s, place));
    return done ? KM_OK : km_no_memory(err, "the ligands");
}

/* One residue of a fragment */

static int partner_outside(const km_structure *s, int atom)
{
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        if (s->atoms[s->neighbours[k]].residue != s->atoms[atom].residue)
            return s->neighbours[k];
    return -1;
}

/* Bonds to the metals of other residues are not made yet. */
static bool is_at_metal(const km_structure *s, int atom)
{
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        if (km_is_metal(s->atoms[s->neighbours[k]].element))
            return true;
    return s->atoms[atom].is_donor;
}

static void set_order(km_compound *compound, int a, int b, int order)
{
    for (km_compound_bond *bond = compound->bonds; bond < compound->bonds + compound->n_bonds; bond++)
        if ((bond->atom[0] == a && bond->atom[1] == b) || (bond->atom[0] == b && bond->atom[1] == a))
            bond->order = order;
}

static bool is_flat(const km_compound *compound, int atom)
{
    km_vec3 sum = {0};
    int count = 0;
    for (const km_compound_bond *b = compound->bonds; b < compound->bonds + compound->n_bonds; b++)
        if (b->atom[0] == atom || b->atom[1] == atom) {
            const km_vec3 bond =
                km_sub(compound->atoms[b->atom[0] + b->atom[1] - atom].position, compound->atoms[atom].position);
            sum = km_add(sum, km_unit_or(bond, (km_vec3){0}));
            count++;
        }
    return count == 3 && km_norm(sum) < 0.5; /* 1 at a tetrahedral atom */
}

/* A drawing is of the free molecule. A carbon of it that is bonded to another residue has lost a single bond to it; or
 * a double one, to become a Schiff base as retinal does; or nothing, where a thiol has added to a double bond as in
 * haem c. */
static void fit_linked_carbon(completer *c, int atom, const km_compound *drawing, int drawn)
{
    km_fragment *f = &c->walk.fragment;
    km_compound *compound = &f->compound;
    const int partner = partner_outside(c->structure, f->atoms[atom]),
              other = partner < 0 ? -1 : c->walk.local[partner] - 1;
    if (other < 0 || compound->atoms[atom].element != KM_CARBON)
        return;
    const int lost = km_bond_order_sum(drawing, drawn) - km_bond_order_sum(compound, atom) + 1;
    if (lost == 2 && other < f->n_own && compound->atoms[other].element == KM_NITROGEN &&
        km_bond_order_sum(compound, other) == 2)
        set_order(compound, atom, other, 2);
    for (km_compound_bond *b = compound->bonds; lost == 0 && b < compound->bonds + compound->n_bonds; b++)
        if (b->order == 2 && (b->atom[0] == atom || b->atom[1] == atom) && !is_flat(compound, atom) &&
            compound->atoms[b->atom[0] + b->atom[1] - atom].element == KM_CARBON)
            b->order = 1;
}

static int charge_of_atom(const completer *c, const km_atom *atom, const km_compound_atom *drawn, bool is_users)
{
    const int charge = atom->charge && !is_users ? atom->charge : drawn->charge;
    return charge || !km_is_metal(atom->element) ? charge : c->chemistry->tables->usual_charge[atom->element];
}

static km_status apply_drawing(completer *c, int residue, int first, int end, km_error *err)
{
    km_fragment *f = &c->walk.fragment;
    km_compound *compound = &f->compound;
    km_drawing drawing;
    int *image = KM_NEW(&f->arena, int, end - first);
    if (!image)
        return km_no_memory(err, "a ligand");
    if (end - first > KM_MOST_LIGAND_ATOMS)
        return km_fail(err, KM_ERR_INPUT, "it has %d heavy atoms, and a ligand may have %d; give it a force field",
                       end - first, KM_MOST_LIGAND_ATOMS);
    KM_TRY(km_draw_residue(&c->drawings, residue, c->user[residue], &drawing, image, err));
    for (km_compound_bond *b = compound->bonds; b < compound->bonds + compound->n_bonds; b++)
        if (b->atom[0] >= first && b->atom[0] < end && b->atom[1] >= first && b->atom[1] < end)
            b->order = km_order_between(&drawing.compound, image[b->atom[0] - first], image[b->atom[1] - first]);
    int n_absent = drawing.compound.n_atoms - (end - first);
    for (int atom = first; atom < end; atom++) {
        const int i = f->atoms[atom], drawn = image[atom - first];
        compound->atoms[atom].charge =
            charge_of_atom(c, &c->structure->atoms[i], &drawing.compound.atoms[drawn], drawing.is_users);
        fit_linked_carbon(c, atom, &drawing.compound, drawn);
        c->roles[atom] = is_at_metal(c->structure, i) ? KM_PROTONS_AT_METAL : KM_PROTONS_FREE;
        n_absent -= partner_outside(c->structure, i) >= 0 && compound->atoms[atom].element != KM_NITROGEN &&
                    compound->atoms[atom].element != KM_OXYGEN;
    }
    c->origins[residue] = (km_ligand_origin){.source = drawing.source,
                                             .n_absent = n_absent,
                                             .misses_formula = drawing.misses_formula,
                                             .is_users = drawing.is_users};
    return KM_OK;
}

/* Of a standard residue, only an atom that is bonded to another residue is open to change. */
static void open_linked_atoms(completer *c, int first, int end)
{
    km_fragment *f = &c->walk.fragment;
    for (int atom = first; atom < end; atom++)
        if (partner_outside(c->structure, f->atoms[atom]) >= 0) {
            f->compound.atoms[atom].charge = 0;
            c->roles[atom] = KM_PROTONS_FREE;
        }
}

static void find_atoms_of(const completer *c, int residue, int *first, int *end)
{
    const km_fragment *f = &c->walk.fragment;
    for (*first = *end; *end < f->n_own && c->structure->atoms[f->atoms[*end]].residue == residue;)
        ++*end;
}

/* Protons */

/* A hydrogen of the file's stays on an acid, and on a base unless it shows only another tautomer. */
static void keep_given_protons(completer *c, int first, int end, bool is_users)
{
    km_compound_atom *atoms = c->walk.fragment.compound.atoms;
    bool lacks_one = false;
    for (int atom = first; atom < end; atom++)
        lacks_one |= atoms[atom].element == KM_NITROGEN && c->given[atom] < atoms[atom].n_hydrogens;
    for (int atom = first; atom < end; atom++) {
        km_compound_atom *a = &atoms[atom];
        if (c->roles[atom] == KM_PROTONS_FIXED)
            continue;
        if (!is_users && c->given[atom] == a->n_hydrogens + 1 && a->element != KM_CARBON &&
            (a->charge < 0 || (a->element == KM_NITROGEN && a->charge == 0 && !lacks_one))) {
            a->n_hydrogens++;
            a->charge++;
        }
        const bool is_acid = a->element != KM_NITROGEN || a->charge > 0;
        if (is_users || (c->roles[atom] == KM_PROTONS_FREE && is_acid && c->given[atom] > 0))
            c->roles[atom] = KM_PROTONS_FIXED;
    }
}

/* The net charge of a residue with a metal tells that metal's. */
static km_status meet_users_charge(completer *c, int first, int end, int wanted, km_error *err)
{
    km_fragment *f = &c->walk.fragment;
    km_proton_role *roles = KM_NEW(&f->arena, km_proton_role, f->compound.n_atoms);
    if (!roles)
        return km_no_memory(err, "a ligand");
    int metal = -1;
    for (int atom = first; atom < end; atom++) {
        metal = km_is_metal(f->compound.atoms[atom].element) ? atom : metal;
        roles[atom] = c->roles[atom] == KM_PROTONS_AT_METAL ? KM_PROTONS_AT_METAL : KM_PROTONS_FREE;
        c->roles[atom] = KM_PROTONS_FIXED;
    }
    const km_compound own = {.n_atoms = end - first, .atoms = f->compound.atoms + first};
    const int change = wanted - km_net_charge(&own);
    KM_TRY(km_protonate(c->chemistry->tables, roles, metal < 0 ? &change : NULL, &f->compound, err));
    if (metal >= 0)
        f->compound.atoms[metal].charge += wanted - km_net_charge(&own);
    return KM_OK;
}

/* The result */

static bool has_multiple_bond(const km_compound *compound, int atom, int *n_extra)
{
    *n_extra = 0;
    for (const km_compound_bond *b = compound->bonds; b < compound->bonds + compound->n_bonds; b++)
        *n_extra += b->atom[0] == atom || b->atom[1] == atom ? b->order - 1 : 0;
    return *n_extra > 0 && compound->atoms[atom].element <= KM_OXYGEN;
}

/* A nitrogen next to a double bond is flat, as in an amide. */
static km_hybridization hybridization_of(const km_compound *compound, int atom)
{
    int n_extra;
    if (has_multiple_bond(compound, atom, &n_extra))
        return n_extra > 1 ? KM_SP : KM_SP2;
    const km_compound_atom *a = &compound->atoms[atom];
    for (const km_compound_bond *b = compound->bonds; b < compound->bonds + compound->n_bonds; b++)
        if (a->element == KM_NITROGEN && a->charge <= 0 && (b->atom[0] == atom || b->atom[1] == atom) &&
            has_multiple_bond(compound, b->atom[0] + b->atom[1] - atom, &n_extra))
            return KM_SP2;
    return KM_SP3;
}

static void record_fragment(completer *c)
{
    const km_fragment *f = &c->walk.fragment;
    km_structure *s = c->structure;
    for (int atom = 0; atom < f->n_own; atom++) {
        const int i = f->atoms[atom];
        int surplus = c->given[atom] - f->compound.atoms[atom].n_hydrogens;
        c->growth[i] =
            (km_growth){surplus < 0 ? -surplus : 0, KM_HYDROGEN, hybridization_of(&f->compound, atom), false};
        s->atoms[i].charge = (signed char)f->compound.atoms[atom].charge;
        s->atoms[i].is_linear = c->growth[i].hybridization == KM_SP;
        for (int k = s->first_neighbour[i + 1] - 1; k >= s->first_neighbour[i]; k--)
            if (s->atoms[s->neighbours[k]].element == KM_HYDROGEN)
                c->growth[s->neighbours[k]].is_dropped = surplus-- > 0;
    }
    for (const km_compound_bond *b = f->compound.bonds; b < f->compound.bonds + f->compound.n_bonds; b++)
        if (b->order > 1 && b->atom[0] < f->n_own && b->atom[1] < f->n_own)
            km_compound_add_bond(&c->multiple, &c->arena, f->atoms[b->atom[0]], f->atoms[b->atom[1]], b->order);
}

static km_status blame(const completer *c, int residue, km_status status, km_error *err)
{
    if (status == KM_ERR_INPUT)
        km_error_prefix(err, "%s: ", km_residue_label(c->structure, residue).text);
    return status;
}

static km_status complete_fragment(void *user, km_error *err)
{
    completer *c = user;
    km_fragment *f = &c->walk.fragment;
    c->given = KM_NEW(&f->arena, int, f->n_own);
    c->roles = KM_NEW(&f->arena, km_proton_role, f->compound.n_atoms);
    if (f->arena.failed)
        return km_no_memory(err, "a ligand");
    for (int atom = 0; atom < f->n_own; atom++)
        c->given[atom] = f->compound.atoms[atom].n_hydrogens;
    for (int k = 0, first = 0, end = 0; k < f->n_generic; k++) {
        find_atoms_of(c, f->residues[k], &first, &end);
        if (km_is_standard(c->chemistry->shapes, &c->structure->residues[f->residues[k]]))
            open_linked_atoms(c, first, end);
        else
            KM_TRY(blame(c, f->residues[k], apply_drawing(c, f->residues[k], first, end, err), err));
    }
    for (int atom = 0; atom < f->n_own; atom++)
        if (c->roles[atom] != KM_PROTONS_FIXED)
            km_fill_valence(&f->compound, atom);
    for (int k = 0, first = 0, end = 0; k < f->n_generic; k++) {
        const km_ligand_def *def = c->user[f->residues[k]];
        find_atoms_of(c, f->residues[k], &first, &end);
        keep_given_protons(c, first, end, c->origins[f->residues[k]].is_users);
        if (def && def->has_charge)
            KM_TRY(blame(c, f->residues[k], meet_users_charge(c, first, end, def->charge, err), err));
    }
    KM_TRY(km_protonate(c->chemistry->tables, c->roles, NULL, &f->compound, err));
    record_fragment(c);
    return KM_OK;
}

static km_status complete(completer *c, km_error *err)
{
    km_structure *s = c->structure;
    KM_TRY(finish_ends(c, err));
    c->user = KM_NEW(&c->arena, const km_ligand_def *, s->n_residues);
    c->origins = KM_NEW(&c->arena, km_ligand_origin, s->n_residues);
    c->growth = KM_NEW(&c->arena, km_growth, s->n_atoms);
    int *place = KM_NEW(&c->arena, int, s->n_atoms);
    if (c->arena.failed)
        return km_no_memory(err, "the ligands");
    KM_TRY(find_users_ligands(c, err));
    for (int i = 0; i < s->n_atoms; i++) /* a hydrogen that sits on no atom has no place */
        c->growth[i].is_dropped = c->generic[s->atoms[i].residue] && s->atoms[i].element == KM_HYDROGEN;
    KM_TRY(km_visit_fragments(&c->walk, complete_fragment, c, err));
    for (int i = 0; i < s->n_atoms; i++) {
        c->origins[s->atoms[i].residue].n_added += c->growth[i].count;
        c->origins[s->atoms[i].residue].n_dropped += c->growth[i].is_dropped;
    }
    if (c->arena.failed || !km_grow_atoms(c->chemistry->shapes, c->growth, s, place))
        return km_no_memory(err, "the ligands");
    for (int b = 0; b < c->multiple.n_bonds; b++) {
        const km_compound_bond *bond = &c->multiple.bonds[b];
        const int i = place[bond->atom[0]], j = place[bond->atom[1]];
        km_map_put(&c->chemistry->orders, &c->chemistry->arena, (int[]){i < j ? i : j, i < j ? j : i}, 2 * sizeof i,
                   bond->order);
    }
    const bool noted = km_note_ligands(s, c->origins, c->chemistry->records, c->chemistry->notes);
    return noted && !c->chemistry->arena.failed ? KM_OK : km_no_memory(err, "the ligands");
}

km_status km_complete_ligands(km_chemistry *chemistry, const bool generic[], km_structure *structure, km_error *err)
{
    completer c = {.chemistry = chemistry,
                   .structure = structure,
                   .generic = generic,
                   .walk = {.chemistry = chemistry, .structure = structure, .generic = generic},
                   .drawings = {.chemistry = chemistry, .structure = structure}};
    const km_status status = complete(&c, err);
    km_arena_free(&c.drawings.arena);
    km_arena_free(&c.arena);
    return status;
}
