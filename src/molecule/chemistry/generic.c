/* Terms by SMIRNOFF's rule: of the patterns that match some atoms, the last holds. */
#include "molecule/chemistry/generic.h"

#include "base/math/vec3.h"
#include "molecule/chemistry/charges.h"
#include "molecule/chemistry/open_babel.h"
#include "molecule/metals/sites.h"

#include <stdlib.h>

/* For what no pattern covers, which is held as the file has it. In kJ/mol, nm and rad. */
static const double bond_stiffness = 200000, metal_bond_stiffness = 100000, angle_stiffness = 400;
static const double metal_sigma = 0.25, metal_epsilon = 0.05;

typedef struct term {
    int kind, atom[4]; /* in the structure; unused ones are -1 */
} term;

typedef struct assigner {
    const km_chemistry *chemistry;
    const km_structure *structure;
    const km_template_atom *const *matched;
    const km_template *const *nearest;
    km_parameters *out;
    km_fragment_walk walk;
    km_arena *arena;
    km_pattern_kind kind; /* being matched */
    km_map index;
    int n_terms;
    term *terms;
    const km_figures **figures; /* of each term */
} assigner;

/* Sage and MMFF94 lack these elements, so each is typed as the one that it is most like. */
static km_compound_atom typed_as(km_compound_atom atom)
{
    enum { BORON = 5, ARSENIC = 33, SELENIUM = 34 };
    if (atom.element == BORON)
        atom.charge++;
    if (km_is_metal(atom.element)) /* it has no bonds here, and a charge of its own */
        atom = (km_compound_atom){.element = KM_SODIUM, .charge = 1};
    atom.element = atom.element == BORON || atom.element == KM_SILICON ? KM_CARBON
                   : atom.element == ARSENIC                           ? KM_PHOSPHORUS
                   : atom.element == SELENIUM                          ? KM_SULFUR
                                                                       : atom.element;
    return atom;
}

static bool has_own_type(const km_atom *atom)
{
    return typed_as((km_compound_atom){.element = atom->element}).element == atom->element;
}

static int compare_numbers(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

/* One order for the same atoms. An improper's centre, its second atom, comes first. */
static term make_term(km_pattern_kind kind, const int atoms[4])
{
    const int width = kind == KM_GENERIC_IMPROPER ? 4 : (int)kind - KM_GENERIC_ATOM + 1;
    const bool backwards = kind != KM_GENERIC_IMPROPER && atoms[0] > atoms[width - 1];
    term t = {kind, {-1, -1, -1, -1}};
    for (int k = 0; k < width; k++)
        t.atom[k] = atoms[backwards ? width - 1 - k : k];
    if (kind == KM_GENERIC_IMPROPER) {
        t.atom[0] = atoms[1];
        t.atom[1] = atoms[0];
        qsort(t.atom + 1, 3, sizeof *t.atom, compare_numbers);
    }
    return t;
}

static void record_match(void *user, int pattern, const int local[4])
{
    assigner *a = user;
    const km_fragment *f = &a->walk.fragment;
    int atoms[4] = {-1, -1, -1, -1};
    bool is_generic = false;
    for (int k = 0; k < 4 && local[k] >= 0; k++) {
        atoms[k] = f->atoms[local[k]];
        if (atoms[k] < 0 || (a->kind == KM_GENERIC_BOND && !has_own_type(&a->structure->atoms[atoms[k]])))
            return;
        is_generic |= !a->matched[atoms[k]];
    }
    const term t = make_term(a->kind, atoms);
    const int *known = is_generic ? km_map_find(&a->index, &t, sizeof t) : NULL;
    const int place = known ? *known : a->n_terms;
    if (!is_generic || !KM_RESERVE(a->arena, a->terms, place + 1) || !KM_RESERVE(a->arena, a->figures, place + 1) ||
        !km_map_put(&a->index, a->arena, &t, sizeof t, place))
        return;
    a->n_terms += !known;
    a->terms[place] = t;
    a->figures[place] = &a->chemistry->tables->patterns[a->kind].figures[pattern];
}

static km_status match_fragment(void *user, km_error *err)
{
    assigner *a = user;
    km_fragment *f = &a->walk.fragment;
    km_compound typed = f->compound;
    typed.atoms = KM_NEW(&f->arena, km_compound_atom, typed.n_atoms);
    if (!typed.atoms)
        return km_no_memory(err, "a ligand's parameters");
    for (int atom = 0; atom < typed.n_atoms; atom++)
        typed.atoms[atom] = typed_as(f->compound.atoms[atom]);
    for (a->kind = KM_GENERIC_ATOM; a->kind <= KM_GENERIC_IMPROPER; a->kind++) {
        const km_patterns *patterns = &a->chemistry->tables->patterns[a->kind];
        KM_TRY(km_match_smarts(&typed, KM_MDL, patterns->smarts, patterns->count, record_match, a, err));
    }
    return km_charge_fragment(&a->walk, &typed, a->matched, a->nearest, a->out->atoms, err);
}

/* The figures are a periodicity, a height and a phase for each wave. */
static void add_waves(km_parameters *out, const km_figures *figures, int i, int j, int k, int l, double share)
{
    for (const double *wave = figures->value; wave + 3 <= figures->value + figures->count; wave += 3)
        km_parameters_add_torsion(out, (km_torsion_term){{i, j, k, l}, (int)wave[0], share * wave[1], wave[2]});
}

static void add_term(km_parameters *out, const term *t, const km_figures *figures)
{
    const int *at = t->atom;
    const double *value = figures->value;
    if (t->kind == KM_GENERIC_ATOM) {
        out->atoms[at[0]].sigma = value[0];
        out->atoms[at[0]].epsilon = value[1];
    } else if (t->kind == KM_GENERIC_BOND) {
        km_parameters_add_bond(out, (km_bond_term){{at[0], at[1]}, value[1], value[0]});
    } else if (t->kind == KM_GENERIC_ANGLE) {
        km_parameters_add_angle(out, (km_angle_term){{at[0], at[1], at[2]}, value[1], value[0]});
    } else if (t->kind == KM_GENERIC_PROPER) {
        add_waves(out, figures, at[0], at[1], at[2], at[3], 1);
    } else {
        for (int k = 0; k < 3; k++)
            add_waves(out, figures, at[0], at[1 + k], at[1 + (k + 1) % 3], at[1 + (k + 2) % 3], 1.0 / 3);
    }
}

/* The size of kinemol's own ion of that charge, or else of the force field's that is nearest in charge. */
static void size_metal(const assigner *a, const km_atom *metal, km_atom_parameters *out)
{
    const km_forcefield_tables *forcefield = a->chemistry->forcefield;
    const km_chemistry_tables *tables = a->chemistry->tables;
    double least = INFINITY;
    out->sigma = metal_sigma;
    out->epsilon = metal_epsilon;
    for (const km_template *t = forcefield->templates; t < forcefield->templates + forcefield->n_templates; t++)
        if (t->n_atoms == 1 && forcefield->types[t->atoms->type].element == metal->element &&
            fabs(t->atoms->value[KM_CHARGE] - metal->charge) < least) {
            least = fabs(t->atoms->value[KM_CHARGE] - metal->charge);
            out->sigma = t->atoms->value[KM_SIGMA];
            out->epsilon = t->atoms->value[KM_EPSILON];
        }
    for (const km_ion *ion = tables->ions; ion < tables->ions + tables->n_ions; ion++)
        if (ion->element == metal->element && ion->charge == metal->charge && ion->sigma > 0) {
            out->sigma = ion->sigma;
            out->epsilon = ion->epsilon;
        }
}

static bool is_uncovered(const assigner *a, km_pattern_kind kind, const int atoms[4])
{
    const term t = make_term(kind, atoms);
    bool is_generic = !a->matched[atoms[0]];
    for (int k = 1; k < 4 && atoms[k] >= 0; k++) {
        if (km_is_coordination(a->structure, atoms[k - 1], atoms[k]))
            return false;
        is_generic |= !a->matched[atoms[k]];
    }
    return is_generic && !km_map_find(&a->index, &t, sizeof t);
}

static void hold_uncovered_at(const assigner *a, int centre)
{
    const km_structure *s = a->structure;
    for (int m = s->first_neighbour[centre]; m < s->first_neighbour[centre + 1]; m++) {
        const int i = s->neighbours[m];
        const bool at_metal = km_is_metal(s->atoms[i].element) || km_is_metal(s->atoms[centre].element);
        if (i < centre && is_uncovered(a, KM_GENERIC_BOND, (int[]){i, centre, -1, -1}))
            km_parameters_add_bond(a->out, (km_bond_term){{i, centre},
                                                          at_metal ? metal_bond_stiffness : bond_stiffness,
                                                          km_distance(s->positions[i], s->positions[centre])});
        for (int n = m + 1; n < s->first_neighbour[centre + 1]; n++)
            if (is_uncovered(a, KM_GENERIC_ANGLE, (int[]){i, centre, s->neighbours[n], -1}))
                km_hold_angle(s, i, centre, s->neighbours[n], angle_stiffness, a->out);
    }
}

km_status km_assign_generic(const km_chemistry *chemistry, const km_structure *structure, const bool generic[],
                            const km_template_atom *const matched[], const km_template *const nearest[],
                            km_parameters *parameters, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    assigner a = {.chemistry = chemistry,
                  .structure = structure,
                  .matched = matched,
                  .nearest = nearest,
                  .arena = &scratch,
                  .out = parameters,
                  .walk = {.chemistry = chemistry, .structure = structure, .generic = generic, .with_hydrogens = true}};
    KM_TRY(km_visit_fragments(&a.walk, match_fragment, &a, err));
    for (int t = 0; t < a.n_terms; t++)
        add_term(parameters, &a.terms[t], a.figures[t]);
    for (int i = 0; i < structure->n_atoms; i++) {
        hold_uncovered_at(&a, i);
        if (matched[i])
            continue;
        parameters->atoms[i].mass = km_element_mass(structure->atoms[i].element);
        if (km_is_metal(structure->atoms[i].element) || parameters->atoms[i].sigma == 0)
            size_metal(&a, &structure->atoms[i], &parameters->atoms[i]);
    }
    return scratch.failed || parameters->arena.failed ? km_no_memory(err, "the ligands' parameters") : KM_OK;
}
