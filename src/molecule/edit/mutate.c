#include "molecule/edit/mutate.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "molecule/residues/rows.h"
#include "molecule/selection/selection.h"
#include "molecule/space/grid.h"

#include <string.h>

enum { MAX_CHI = 4, MAX_NEAR = 16, SCANNED_ANGLES = 12 };
static const double collision = 0.2; /* nm between heavy atoms: so deep that a bond may come to thread a ring */

typedef struct target {
    const km_residue_shape *shape; /* NULL if the residue stays */
    const char *name;              /* the shape's, or that of one of its states */
} target;

typedef struct mutator {
    const km_shapes *shapes;
    const km_structure *source;
    const km_notes *notes, *bond_notes;
    km_arena *arena;
    target *targets; /* for each residue */
    bool *chosen, *dropped;
    int *copy;    /* each atom's number in the result */
    km_grid grid; /* of the heavy atoms that stay, but for water */
} mutator;

/* Which residues become what */

static bool is_dna(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    return r->kind == KM_RESIDUE_NUCLEIC && (r->parent[0] ? r->parent[0] == 'D' : !km_has_atom(s, residue, "O2'"));
}

static bool has_deoxyribose(const km_residue_shape *shape)
{
    return shape->kind == KM_RESIDUE_NUCLEIC && km_find_row(shape, "O2'") < 0;
}

/* Whether it is an amino acid or a nucleotide, and no cap. */
static bool is_monomer(const km_residue_shape *shape) { return shape && shape->head >= 0 && shape->tail >= 0; }

static target find_target(const km_shapes *shapes, const char *to, km_residue_kind kind, bool dna)
{
    char name[KM_NAME_SIZE];
    km_copy_name_in_upper_case(name, to);
    const km_meaning *meaning = strlen(name) > 1 ? km_find_meaning(shapes, name) : NULL;
    for (const km_residue_shape *shape = shapes->shapes; shape < shapes->shapes + shapes->n_shapes; shape++) {
        if (!is_monomer(shape) || shape->kind != kind || has_deoxyribose(shape) != dna)
            continue;
        if (strlen(name) == 1 ? shape->letter == name[0] : strcmp(shape->name, name) == 0)
            return (target){shape, shape->name};
        if (meaning && meaning->state >= 0 && shape == &shapes->shapes[meaning->shape])
            return (target){shape, shape->states[meaning->state].name};
    }
    return (target){0};
}

static km_status set_target(mutator *m, int residue, const char *to, km_error *err)
{
    const km_structure *s = m->source;
    const km_residue_kind kind = s->residues[residue].kind;
    const target found = find_target(m->shapes, to, kind, is_dna(s, residue));
    if (!found.shape)
        return km_fail(err, KM_ERR_INPUT, "mutate: %s cannot become '%s'; give %s", km_residue_label(s, residue).text,
                       to,
                       kind == KM_RESIDUE_PROTEIN ? "a standard amino acid's name or letter, such as ALA or A"
                       : is_dna(s, residue)       ? "A, C, G or T, since it is DNA"
                                                  : "A, C, G or U, since it is RNA");
    if (m->targets[residue].shape && strcmp(m->targets[residue].name, found.name) != 0)
        return km_fail(err, KM_ERR_INPUT, "mutate: %s is to become both %s and %s; select it once",
                       km_residue_label(s, residue).text, m->targets[residue].name, found.name);
    m->targets[residue] = found;
    return KM_OK;
}

/* Waters and ligands often share their numbers with a chain's residues, so they are passed over. */
static km_status read_mutation(mutator *m, const km_mutation_def *def, km_error *err)
{
    const km_structure *s = m->source;
    if (!def->select || !def->to)
        return km_fail(err, KM_ERR_INPUT, "mutate: each entry needs both `select` and `to`");
    KM_TRY(km_select(s, def->select, m->chosen, err));
    KM_TRY(km_note_unmatched(s, def->select, m->notes, err));
    int last = -1;
    for (int i = 0; i < s->n_atoms; i++) {
        const int residue = s->atoms[i].residue;
        if (!m->chosen[i] || residue == last || !is_monomer(km_chain_shape(m->shapes, &s->residues[residue])))
            continue;
        KM_TRY(set_target(m, residue, def->to, err));
        last = residue;
    }
    if (last < 0)
        return km_fail(err, KM_ERR_INPUT,
                       "mutate: '%s' selects no amino acid or nucleotide; use the file's own chains and numbers",
                       def->select);
    return KM_OK;
}

/* What stays */

/* A residue as it is, seen through the shapes that it has and is to have. */
typedef struct site {
    int residue;
    const km_residue_shape *from, *to;
    int atoms[KM_MAX_SHAPE_ROWS]; /* by the old shape's rows */
} site;

static site site_at(const mutator *m, int residue)
{
    site at = {residue, km_chain_shape(m->shapes, &m->source->residues[residue]), m->targets[residue].shape, {0}};
    km_find_row_atoms(m->shapes, at.from, m->source, residue, at.atoms);
    return at;
}

static int atom_named(const site *at, const char *name)
{
    const int row = km_find_row(at->from, name);
    return row < 0 ? -1 : at->atoms[row];
}

static int chi_row(const km_residue_shape *shape, int k)
{
    static const char *const names[MAX_CHI] = {"chi1", "chi2", "chi3", "chi4"};
    if (k >= MAX_CHI || (shape->kind == KM_RESIDUE_NUCLEIC && k > 0))
        return -1;
    return km_find_turn(shape, shape->kind == KM_RESIDUE_NUCLEIC ? "chi" : names[k]);
}

/* CB, or the glycosidic nitrogen; -1 in glycine. */
static int root_row(const km_residue_shape *shape)
{
    return shape->kind == KM_RESIDUE_PROTEIN ? km_find_row(shape, "CB") : shape->rows[chi_row(shape, 0)].ref[0];
}

static km_rows side_chain_rows(const km_residue_shape *shape)
{
    km_rows rows = km_row_bit(root_row(shape));
    for (int k = 0; k < shape->n_rows; k++)
        if (rows & km_row_bit(shape->rows[k].ref[0]))
            rows |= km_row_bit(k);
    return rows;
}

static bool is_proline(const km_residue_shape *shape)
{
    return shape->kind == KM_RESIDUE_PROTEIN && km_find_turn(shape, "phi") < 0;
}

static double torsion_of(const km_structure *s, const int atoms[4])
{
    const km_vec3 *at = s->positions;
    if (atoms[0] < 0 || atoms[1] < 0 || atoms[2] < 0 || atoms[3] < 0)
        return NAN;
    return km_torsion_of((km_vec3[]){at[atoms[0]], at[atoms[1]], at[atoms[2]], at[atoms[3]]});
}

/* Whether the old CB is where an L amino acid has it, and the new one wants it. */
static bool keeps_beta_carbon(const mutator *m, const site *at)
{
    const int atoms[] = {atom_named(at, "C"), atom_named(at, "N"), atom_named(at, "CA"), atom_named(at, "CB")};
    return root_row(at->to) >= 0 && torsion_of(m->source, atoms) < 0;
}

/* Whether a heavy atom of the backbone will be bonded as it is now, so that its hydrogens still fit. */
static bool keeps_hydrogens(const mutator *m, const site *at, int carrier)
{
    if (carrier < 0 || m->dropped[carrier] || carrier == atom_named(at, "CB"))
        return false;
    if (carrier == atom_named(at, "N"))
        return !is_proline(at->from) && !is_proline(at->to);
    return carrier != atom_named(at, "CA") || keeps_beta_carbon(m, at);
}

static void drop_side_chain(mutator *m, const site *at)
{
    const km_structure *s = m->source;
    const int first = s->residues[at->residue].first_atom, end = first + s->residues[at->residue].n_atoms;
    const km_rows side_chain = side_chain_rows(at->from);
    for (int i = first; i < end; i++)
        m->dropped[i] = true;
    for (int row = 0; row < at->from->n_rows; row++)
        if (at->atoms[row] >= 0 && !(side_chain & km_row_bit(row)) &&
            km_find_row(at->to, at->from->rows[row].name) >= 0)
            m->dropped[at->atoms[row]] = false;
    if (keeps_beta_carbon(m, at))
        m->dropped[atom_named(at, "CB")] = false;
    for (int i = first; i < end; i++)
        if (s->atoms[i].element == KM_HYDROGEN)
            m->dropped[i] = !keeps_hydrogens(m, at, km_hydrogen_carrier(s, i));
}

/* The new side chain */

typedef struct side_chain {
    const mutator *m;
    const site *at;
    km_pose X_GS; /* from the new shape's frame, by the atoms that chi is measured from */
    double torsions[KM_MAX_SHAPE_ROWS];
    km_vec3 positions[KM_MAX_SHAPE_ROWS];
    int struck; /* the atom of the last collision */
} side_chain;

static int count_bonds(const km_residue_shape *shape, int row) { return __builtin_popcountll(shape->rows[row].bonded); }

static bool is_beta_branched(const km_residue_shape *shape) { return km_find_row(shape, "CG2") >= 0; }

/* NAN if the old residue has no such angle, or has it about another kind of bond. */
static double old_chi(const mutator *m, const site *at, int k)
{
    const int old_row = chi_row(at->from, k), new_row = chi_row(at->to, k);
    if (old_row < 0 || new_row < 0)
        return NAN;
    const int *ref = at->from->rows[old_row].ref;
    if (k > 0 && (count_bonds(at->from, ref[0]) == 3) != (count_bonds(at->to, at->to->rows[new_row].ref[0]) == 3))
        return NAN;
    const double chi =
        torsion_of(m->source, (int[]){at->atoms[ref[2]], at->atoms[ref[1]], at->atoms[ref[0]], at->atoms[old_row]});
    if (k > 0 || !is_beta_branched(at->from) || !is_beta_branched(at->to))
        return chi;
    /* Valine's chi1 is measured to the other of the two branches than isoleucine's and threonine's. */
    return chi + 2 * KM_PI / 3 * ((at->from->letter == 'V') - (at->to->letter == 'V'));
}

/* The heavy atoms of the side chain that the first `n_chi` angles place. */
static km_rows placed_rows(const km_residue_shape *shape, int n_chi)
{
    return side_chain_rows(shape) & ~shape->hydrogens & ~km_rows_turning_with(shape, chi_row(shape, n_chi));
}

static void place_side_chain(side_chain *c)
{
    const km_residue_shape *shape = c->at->to;
    for (int k = 0; k < 3; k++)
        c->positions[k] = km_pose_apply(c->X_GS, shape->rows[k].ideal);
    km_shape_positions(shape, c->torsions, c->positions);
}

static bool collides(side_chain *c, km_rows rows)
{
    int near[MAX_NEAR];
    for (int row = 0; row < c->at->to->n_rows; row++) {
        const int n_near =
            rows & km_row_bit(row) ? km_grid_gather(&c->m->grid, c->positions[row], collision, near, MAX_NEAR) : 0;
        for (int k = 0; k < n_near; k++)
            if (c->m->source->atoms[near[k]].residue != c->at->residue) {
                c->struck = near[k];
                return true;
            }
    }
    return false;
}

/* Whether, with the first `n_chi` angles as they are, some values of the others avoid a collision. */
static bool has_room(side_chain *c, int n_chi)
{
    const int row = chi_row(c->at->to, n_chi);
    place_side_chain(c);
    if (collides(c, placed_rows(c->at->to, n_chi)))
        return false;
    for (int step = 0; row >= 0 && step < SCANNED_ANGLES; step++) {
        c->torsions[row] = 2 * KM_PI * step / SCANNED_ANGLES;
        if (has_room(c, n_chi + 1))
            return true;
    }
    return row < 0;
}

/* Sets the old angles, and returns how many there are. */
static int take_old_angles(side_chain *c)
{
    const site *at = c->at;
    const km_shape_row *rows = at->to->rows;
    const km_vec3 *positions = c->m->source->positions;
    int n_chi = 0;
    for (int row = 0; row < at->to->n_rows; row++)
        c->torsions[row] = rows[row].torsion;
    for (; !isnan(old_chi(c->m, at, n_chi)); n_chi++)
        c->torsions[chi_row(at->to, n_chi)] = old_chi(c->m, at, n_chi);
    if (n_chi == 0 || (at->to->kind == KM_RESIDUE_PROTEIN && !keeps_beta_carbon(c->m, at)))
        return 0;
    const int *from = at->from->rows[chi_row(at->from, 0)].ref, *to = rows[chi_row(at->to, 0)].ref;
    const km_pose X_GA =
        km_frame_through(positions[at->atoms[from[1]]], positions[at->atoms[from[0]]], positions[at->atoms[from[2]]]);
    const km_pose X_SA = km_frame_through(rows[to[1]].ideal, rows[to[0]].ideal, rows[to[2]].ideal);
    c->X_GS = km_pose_multiply(X_GA, km_pose_inverse(X_SA));
    return n_chi;
}

/* Gives up the last angles of an amino acid if that makes room. A base stays in its stack regardless. */
static int choose_angles(side_chain *c)
{
    const int n_old = take_old_angles(c), fewest = c->at->to->kind == KM_RESIDUE_NUCLEIC ? 1 : 0;
    for (int n_chi = n_old; n_old > 0 && n_chi >= fewest; n_chi--)
        if (has_room(c, n_chi))
            return n_chi;
    if (n_old > 0)
        km_note(c->m->notes, KM_NOTE_WARNING,
                "%s has no room for %s, which collides with %s; minimize with `mobility: {default: cartesian}` first",
                km_residue_label(c->m->source, c->at->residue).text, c->at->to->name,
                km_atom_label(c->m->source, c->struck).text);
    return fewest ? take_old_angles(c) : 0;
}

static int add_side_chain(const mutator *m, const site *at, km_structure *out)
{
    side_chain c = {.m = m, .at = at};
    const int n_chi = choose_angles(&c);
    if (n_chi == 0)
        return 0;
    place_side_chain(&c);
    const km_rows rows = placed_rows(at->to, n_chi) & ~km_row_bit(km_find_row(at->to, "CB"));
    for (int row = 0; row < at->to->n_rows; row++)
        if (rows & km_row_bit(row))
            km_structure_add_atom(out, at->to->rows[row].name, at->to->rows[row].element, c.positions[row]);
    return n_chi;
}

/* Notes */

static void warn_of_strained_proline(const mutator *m, const site *at)
{
    const km_structure *s = m->source;
    const int atoms[] = {at->residue > 0 ? km_find_atom(s, at->residue - 1, "C") : -1, atom_named(at, "N"),
                         atom_named(at, "CA"), atom_named(at, "C")};
    const double phi = torsion_of(s, atoms) / KM_DEGREE;
    if (is_proline(at->to) && (phi < -110 || phi > -30) && !km_starts_chain(s, at->residue))
        km_note(m->notes, KM_NOTE_WARNING,
                "%s has a phi of %.0f degrees, but proline's ring needs about -65; minimize with `mobility: {default: "
                "cartesian}` first",
                km_residue_label(s, at->residue).text, phi);
}

static void report(const mutator *m, const site *at, int n_chi)
{
    static const char *const kept[MAX_CHI + 1] = {"", ", keeping chi1", ", keeping chi1 and chi2",
                                                  ", keeping chi1 to chi3", ", keeping chi1 to chi4"};
    km_note(m->notes, KM_NOTE_INFO, "mutated %s to %s%s", km_residue_label(m->source, at->residue).text,
            m->targets[at->residue].name,
            n_chi > 0 && at->to->kind == KM_RESIDUE_NUCLEIC ? ", keeping chi" : kept[n_chi]);
    warn_of_strained_proline(m, at);
}

static void report_broken_bond(const mutator *m, const int atoms[2])
{
    const km_structure *s = m->source;
    if (s->atoms[atoms[0]].residue != s->atoms[atoms[1]].residue)
        km_note(m->bond_notes, KM_NOTE_WARNING, "a mutation breaks the bond from %s to %s",
                km_atom_label(s, atoms[0]).text, km_atom_label(s, atoms[1]).text);
}

/* The result */

static void write_residue(mutator *m, int residue, km_structure *out)
{
    const target *to = &m->targets[residue];
    const km_residue *old = &m->source->residues[residue];
    km_residue written = *old;
    if (to->shape) {
        km_copy_name(written.name, to->name);
        km_copy_name(written.parent, to->shape->name);
        written.is_hetero = false;
    }
    if (!km_structure_add_residue(out, written))
        return;
    for (int i = old->first_atom; i < old->first_atom + old->n_atoms; i++) {
        m->copy[i] = out->n_atoms;
        if (!m->dropped[i])
            km_structure_copy_atom(out, m->source, i);
    }
    if (to->shape) {
        const site at = site_at(m, residue);
        report(m, &at, add_side_chain(m, &at, out));
    }
}

static bool write_structure(mutator *m, km_structure *out)
{
    const km_structure *s = m->source;
    for (int r = 0; r < s->n_residues && !out->arena.failed; r++)
        write_residue(m, r, out);
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds && !out->arena.failed; bond++)
        if (m->dropped[bond->atom[0]] || m->dropped[bond->atom[1]])
            report_broken_bond(m, bond->atom);
        else
            km_structure_add_bond(out, m->copy[bond->atom[0]], m->copy[bond->atom[1]]);
    out->has_box = s->has_box;
    out->box = s->box;
    return !out->arena.failed && km_structure_connect(out);
}

static void drop_side_chains(mutator *m)
{
    const km_structure *s = m->source;
    for (int r = 0; r < s->n_residues; r++) {
        if (m->targets[r].shape && strcmp(m->targets[r].name, s->residues[r].name) == 0) {
            km_note(m->notes, KM_NOTE_INFO, "%s is left as it is by `mutate`", km_residue_label(s, r).text);
            m->targets[r] = (target){0};
        } else if (m->targets[r].shape) {
            const site at = site_at(m, r);
            drop_side_chain(m, &at);
        }
    }
    for (int i = 0; i < s->n_atoms; i++)
        if (!m->dropped[i] && s->atoms[i].element != KM_HYDROGEN &&
            s->residues[s->atoms[i].residue].kind != KM_RESIDUE_WATER)
            km_grid_add(&m->grid, i);
}

static bool start(mutator *m)
{
    const km_structure *s = m->source;
    m->targets = KM_NEW(m->arena, target, s->n_residues);
    m->chosen = KM_NEW(m->arena, bool, s->n_atoms);
    m->dropped = KM_NEW(m->arena, bool, s->n_atoms);
    m->copy = KM_NEW(m->arena, int, s->n_atoms);
    return km_grid_start(&m->grid, m->arena, s->positions, s->n_atoms) && !m->arena->failed;
}

km_status km_mutate(const km_shapes *shapes, const km_structure *source, const km_mutation_def mutations[], int count,
                    const km_notes *notes, km_structure *out, km_error *err)
{
    if (count > 0 && !mutations)
        return km_fail(err, KM_ERR_INPUT, "n_mutations is %d, but mutations is NULL", count);
    KM_SCRATCH km_arena scratch = {0};
    mutator m = {.shapes = shapes, .source = source, .notes = notes, .bond_notes = notes, .arena = &scratch};
    if (!start(&m))
        return km_no_memory(err, "the mutations");
    for (int k = 0; k < count; k++)
        KM_TRY(read_mutation(&m, &mutations[k], err));
    drop_side_chains(&m);
    return write_structure(&m, out) ? KM_OK : km_no_memory(err, "the mutations");
}

km_status km_mutate_residues(const km_shapes *shapes, const km_structure *source, const km_residue_shape *const to[],
                             const km_notes *notes, km_structure *out, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    mutator m = {.shapes = shapes, .source = source, .bond_notes = notes, .arena = &scratch};
    if (!start(&m))
        return km_no_memory(err, "the mutations");
    for (int r = 0; r < source->n_residues; r++)
        m.targets[r] = (target){to[r], to[r] ? to[r]->name : NULL};
    drop_side_chains(&m);
    return write_structure(&m, out) ? KM_OK : km_no_memory(err, "the mutations");
}
