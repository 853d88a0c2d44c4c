#include "molecule/forcefield/assign.h"

#include "base/error.h"
#include "base/text/word_list.h"
#include "molecule/elements.h"
#include "molecule/forcefield/nbfix.h"
#include "molecule/forcefield/template_sites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct assigner {
    const km_forcefield_tables *tables;
    const km_structure *structure;
    const km_template_atom *const *matched;
    km_parameters *out;
    km_arena arena;
    km_map chosen_rules; /* from a kind and a tuple of types to a rule, or -1 */
    int *grid_in_use;    /* 1 + the number that each of the force field's grids has in `out`, or 0 */
    int *last_near;      /* for each atom, 1 + the last one that was found to be within three bonds of it */
    km_site_lists sites;
} assigner;

/* Rules */

/* NOLINTBEGIN(clang-analyzer-core.*): this deep in calls it forgets a rule's width, and so which atoms were checked. */
static const km_atom_type *type_of(const assigner *a, int atom) { return &a->tables->types[a->matched[atom]->type]; }

static bool fits_types(const assigner *a, const km_rule *rule, const int types[], int width, bool backwards)
{
    for (int k = 0; k < width; k++)
        if (!km_fills_slot(&a->tables->types[types[backwards ? width - 1 - k : k]], rule->slot[k]))
            return false;
    return true;
}

static bool fits(const assigner *a, const km_rule *rule, const int atoms[], int width, bool backwards)
{
    int types[5];
    for (int k = 0; k < width; k++)
        types[k] = a->matched[atoms[k]]->type;
    return fits_types(a, rule, types, width, backwards);
}

/* Finds the first order of an improper's outer atoms, atoms[1] to atoms[3], that fits the rule. */
static bool fits_improper(const assigner *a, const km_rule *rule, const int atoms[4], int ordered[4])
{
    static const int permutations[6][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    ordered[0] = atoms[0];
    for (int p = 0; p < 6; p++) {
        for (int k = 0; k < 3; k++)
            ordered[k + 1] = atoms[permutations[p][k]];
        if (fits(a, rule, ordered, 4, false))
            return true;
    }
    return false;
}

/* OpenMM's precedence. Bonds and angles take the first rule that fits. The others take the first with wildcards only
 * if none without fits; of those without, impropers take the last and the rest the first. */
static int choose_rule(const assigner *a, km_rule_kind kind, const int atoms[], const int types[])
{
    const int width = km_rule_width(kind);
    int chosen = -1, ordered[4];
    for (int r = 0; r < a->tables->n_rules[kind]; r++) {
        const km_rule *rule = &a->tables->rules[kind][r];
        if (chosen >= 0 && rule->has_wildcard)
            continue;
        if (km_is_improper(kind)) {
            chosen = fits_improper(a, rule, atoms, ordered) ? r : chosen;
        } else if (fits_types(a, rule, types, width, false) || fits_types(a, rule, types, width, true)) {
            chosen = r;
            if (width < 4 || !rule->has_wildcard)
                break;
        }
    }
    return chosen;
}

/* The type of this name in the part of the force field whose types start with `part`, such as "RNA-"; or -1. */
static int type_in_part(const km_forcefield_tables *tables, int type, const char part[4])
{
    const char *own = tables->symbols[tables->types[type].name].text;
    char name[32];
    if (strncmp(own, "DNA-", 4) != 0 && strncmp(own, "RNA-", 4) != 0)
        return -1;
    snprintf(name, sizeof name, "%.4s%s", part, own + 4);
    const int *symbol = km_map_find(&tables->symbol_index, name, strlen(name));
    return symbol ? tables->symbols[*symbol].type : -1;
}

/* Amber's DNA and RNA share most types, which OpenMM's files give each a copy of. Across a junction, either's serve. */
static int choose_rule_at_junction(const assigner *a, km_rule_kind kind, const int atoms[], const int types[])
{
    int chosen = -1;
    for (int part = 0; part < 2 && chosen < 0; part++) {
        int shared[5], n_foreign = 0, n_lacking = 0;
        for (int k = 0; k < km_rule_width(kind); k++) {
            shared[k] = type_in_part(a->tables, types[k], part ? "DNA-" : "RNA-");
            n_foreign += shared[k] != types[k];
            n_lacking += shared[k] < 0;
        }
        if (n_lacking == 0 && n_foreign > 0 && n_foreign < km_rule_width(kind))
            chosen = choose_rule(a, kind, atoms, shared);
    }
    return chosen;
}

/* Whether these atoms' term is the force field's to give. An improper's first atom is bonded to each other one. */
static bool is_templated(const assigner *a, km_rule_kind kind, const int atoms[])
{
    for (int k = 0; k < km_rule_width(kind); k++)
        if (!a->matched[atoms[k]] ||
            (k > 0 && km_is_coordination(a->structure, atoms[km_is_improper(kind) ? 0 : k - 1], atoms[k])))
            return false;
    return true;
}

static const km_rule *rule_for(assigner *a, km_rule_kind kind, const int atoms[])
{
    if (a->tables->n_rules[kind] == 0 || !is_templated(a, kind, atoms))
        return NULL;
    int key[6] = {(int)kind};
    for (int k = 0; k < km_rule_width(kind); k++)
        key[k + 1] = a->matched[atoms[k]]->type;
    const int *known = km_map_find(&a->chosen_rules, key, sizeof key);
    int rule = known ? *known : choose_rule(a, kind, atoms, key + 1);
    if (!known && !km_is_improper(kind) && (rule < 0 || a->tables->rules[kind][rule].has_wildcard)) {
        const int shared = choose_rule_at_junction(a, kind, atoms, key + 1);
        rule = shared >= 0 ? shared : rule;
    }
    if (!known)
        km_map_put(&a->chosen_rules, &a->arena, key, sizeof key, rule);
    return rule >= 0 ? &a->tables->rules[kind][rule] : NULL;
}
/* NOLINTEND(clang-analyzer-core.*) */

static km_status refuse_without_rule(const assigner *a, const char *term, const int atoms[], int width, km_error *err)
{
    km_word_list names = {0}, types = {0};
    for (int k = 0; k < width; k++) {
        km_list_word(&names, ", ", km_atom_label(a->structure, atoms[k]).text);
        km_list_word(&types, ", ", a->tables->symbols[type_of(a, atoms[k])->name].text);
    }
    return km_fail(err, KM_ERR_INPUT,
                   "the force field has no <%s> for the types %s, which these atoms need: %s; add a force-field file "
                   "that has it, or start from a prmtop",
                   term, types.text, names.text);
}

/* Bonds and angles */

static km_status assign_bonds(assigner *a, km_error *err)
{
    for (int b = 0; b < a->structure->n_bonds; b++) {
        const int *atoms = a->structure->bonds[b].atom;
        const km_rule *rule = rule_for(a, KM_RULE_BOND, atoms);
        if (rule)
            km_parameters_add_bond(a->out, (km_bond_term){{atoms[0], atoms[1]}, rule->k, rule->rest});
        else if (is_templated(a, KM_RULE_BOND, atoms))
            return refuse_without_rule(a, "Bond", atoms, 2, err);
    }
    return KM_OK;
}

static km_status assign_angles_at(assigner *a, int centre, km_error *err)
{
    const km_structure *s = a->structure;
    for (int i = s->first_neighbour[centre]; i < s->first_neighbour[centre + 1]; i++)
        for (int j = i + 1; j < s->first_neighbour[centre + 1]; j++) {
            const int atoms[] = {s->neighbours[i], centre, s->neighbours[j]};
            const km_rule *rule = rule_for(a, KM_RULE_ANGLE, atoms);
            if (rule)
                km_parameters_add_angle(a->out, (km_angle_term){{atoms[0], atoms[1], atoms[2]}, rule->k, rule->rest});
            else if (is_templated(a, KM_RULE_ANGLE, atoms))
                return refuse_without_rule(a, "Angle", atoms, 3, err);
            rule = rule_for(a, KM_RULE_UREY_BRADLEY, atoms);
            if (rule && rule->k != 0)
                km_parameters_add(a->out, KM_UREY_BRADLEY, (int[]){atoms[0], atoms[2]},
                                  (double[]){rule->k, rule->rest});
        }
    return KM_OK;
}

/* Impropers */

/* A rule without waves is harmonic. */
static void add_torsions(assigner *a, const km_rule *rule, int first, int second, int third, int fourth)
{
    if (rule->count == 0 && rule->k != 0)
        km_parameters_add(a->out, KM_IMPROPER, (int[]){first, second, third, fourth}, (double[]){rule->k, rule->rest});
    for (int w = rule->first; w < rule->first + rule->count; w++) {
        const km_wave wave = a->tables->waves[w];
        if (wave.k != 0)
            km_parameters_add_torsion(
                a->out, (km_torsion_term){{first, second, third, fourth}, wave.periodicity, wave.k, wave.phase});
    }
}

/* Amber ranks atoms by residue and then by their place in the template; the other orderings go by the file. */
static bool ranks_later(const assigner *a, km_improper_order order, int i, int j)
{
    const bool by_template =
        order == KM_ORDER_AMBER && a->structure->atoms[i].residue == a->structure->atoms[j].residue;
    return by_template ? a->matched[i] > a->matched[j] : i > j;
}

static void swap_if(bool condition, int *i, int *j)
{
    const int first = *i;
    if (condition) {
        *i = *j;
        *j = first;
    }
}

static bool amber_swaps(const assigner *a, const km_rule *rule, int i, int j)
{
    const bool alike =
        rule->has_wildcard ? type_of(a, i)->element == type_of(a, j)->element : type_of(a, i) == type_of(a, j);
    return alike && ranks_later(a, KM_ORDER_AMBER, i, j);
}

static bool default_swaps(const assigner *a, int i, int j)
{
    const int first = type_of(a, i)->element, second = type_of(a, j)->element;
    return (first == second && i > j) || (first != KM_CARBON && (second == KM_CARBON || first < second));
}

/* atoms[0] is the centre. */
static void assign_improper(assigner *a, km_rule_kind kind, int atoms[4])
{
    const km_rule *rule = rule_for(a, kind, atoms);
    if (!rule)
        return;
    swap_if(ranks_later(a, rule->order, atoms[1], atoms[2]), &atoms[1], &atoms[2]);
    swap_if(ranks_later(a, rule->order, atoms[2], atoms[3]), &atoms[2], &atoms[3]);
    swap_if(ranks_later(a, rule->order, atoms[1], atoms[2]), &atoms[1], &atoms[2]);
    int at[4];
    fits_improper(a, rule, atoms, at);

    if (rule->order == KM_ORDER_SMIRNOFF) {
        for (int k = 0; k < 3; k++)
            add_torsions(a, rule, at[0], at[1 + k], at[1 + (k + 1) % 3], at[1 + (k + 2) % 3]);
    } else if (rule->order == KM_ORDER_CHARMM && !rule->has_wildcard) {
        add_torsions(a, rule, at[0], at[1], at[2], at[3]);
    } else if (rule->order == KM_ORDER_AMBER) {
        swap_if(amber_swaps(a, rule, at[1], at[3]), &at[1], &at[3]);
        swap_if(amber_swaps(a, rule, at[2], at[3]), &at[2], &at[3]);
        swap_if(rule->has_wildcard ? ranks_later(a, rule->order, at[1], at[2]) : amber_swaps(a, rule, at[1], at[2]),
                &at[1], &at[2]);
        add_torsions(a, rule, at[1], at[2], at[0], at[3]);
    } else {
        swap_if(default_swaps(a, at[1], at[2]), &at[1], &at[2]);
        add_torsions(a, rule, at[1], at[2], at[0], at[3]);
    }
}

static void assign_impropers_at(assigner *a, int centre)
{
    const int *neighbours = a->structure->neighbours, end = a->structure->first_neighbour[centre + 1];
    for (int i = a->structure->first_neighbour[centre]; i < end; i++)
        for (int j = i + 1; j < end; j++)
            for (int k = j + 1; k < end; k++) {
                int atoms[] = {centre, neighbours[i], neighbours[j], neighbours[k]};
                assign_improper(a, KM_RULE_IMPROPER, atoms);
                assign_improper(a, KM_RULE_HARMONIC_IMPROPER, atoms);
            }
}

/* Paths of three and four bonds */

static void assign_cmaps_beyond(assigner *a, const int path[4])
{
    const km_structure *s = a->structure;
    for (int k = s->first_neighbour[path[3]]; k < s->first_neighbour[path[3] + 1]; k++) {
        const int atoms[] = {path[0], path[1], path[2], path[3], s->neighbours[k]};
        const km_rule *rule = atoms[4] == path[2] ? NULL : rule_for(a, KM_RULE_CMAP, atoms);
        /* Each path is met from both ends. Take it in the rule's direction, since phi and psi differ. */
        if (!rule || !fits(a, rule, atoms, 5, false) || (fits(a, rule, atoms, 5, true) && path[1] > path[3]))
            continue;
        if (!a->grid_in_use[rule->first]) {
            km_parameters_add_cmap_grid(a->out, a->tables->grids[rule->first].size,
                                        a->tables->grids[rule->first].energy);
            a->grid_in_use[rule->first] = a->out->n_cmap_grids;
        }
        km_parameters_add(a->out, KM_CMAP, atoms, (double[]){a->grid_in_use[rule->first] - 1});
    }
}

/* A <LennardJonesForce> has its own scale, and may have other parameters for these pairs, unless an NBFIX holds. */
static void add_scaled_pair(assigner *a, const int atoms[2], double coulomb_scale, double vdw_scale)
{
    const km_forcefield_tables *t = a->tables;
    km_lj_rule own[2];
    bool differs = false;
    for (int k = 0; k < 2; k++) {
        const km_template_atom *atom = a->matched[atoms[k]];
        const int rule = atom ? t->types[atom->type].lj_rule : -1;
        const double sigma = atom ? atom->value[KM_SIGMA] : 0, epsilon = atom ? atom->value[KM_EPSILON] : 0;
        own[k] = rule >= 0 ? t->lj_rules[rule] : (km_lj_rule){sigma, epsilon, sigma, epsilon, vdw_scale};
        vdw_scale = own[k].scale;
        differs |= own[k].sigma14 != sigma || own[k].epsilon14 != epsilon;
    }
    const km_template_atom *first = a->matched[atoms[0]], *second = a->matched[atoms[1]];
    if (!differs || !first || !second || km_has_nbfix(t, first->type, second->type))
        km_parameters_add(a->out, KM_PAIR, atoms, (double[]){coulomb_scale, vdw_scale});
    else
        km_parameters_add(a->out, KM_EXPLICIT_PAIR, atoms,
                          (double[]){coulomb_scale * first->value[KM_CHARGE] * second->value[KM_CHARGE],
                                     (own[0].sigma14 + own[1].sigma14) / 2,
                                     vdw_scale * sqrt(own[0].epsilon14 * own[1].epsilon14)});
}

/* Of i and j, which are the ends of the path or their virtual sites. */
static km_status assign_scaled_pair(assigner *a, const int path[4], int i, int j, km_error *err)
{
    static const km_pair_rule amber = {.coulomb_scale = 1 / 1.2, .vdw_scale = 0.5};
    const bool are_typed = a->matched[i] && a->matched[j] && !a->structure->atoms[i].is_coordinated &&
                           !a->structure->atoms[j].is_coordinated;
    const km_pair_rule *first = are_typed ? &a->tables->pair_rules[a->matched[i]->pair_rule] : &amber;
    const km_pair_rule *second = are_typed ? &a->tables->pair_rules[a->matched[j]->pair_rule] : &amber;
    const double rounding = 1e-5; /* files spell 1/1.2 to various lengths */
    if (fabs(first->coulomb_scale - second->coulomb_scale) > rounding ||
        fabs(first->vdw_scale - second->vdw_scale) > rounding)
        return km_fail(err, KM_ERR_INPUT,
                       "%s and %s are three bonds apart, but their force-field files scale such pairs differently; "
                       "make coulomb14scale and lj14scale agree",
                       km_atom_label(a->structure, i).text, km_atom_label(a->structure, j).text);
    const km_rule *coulomb = rule_for(a, KM_RULE_COULOMB_SCALE, path), *vdw = rule_for(a, KM_RULE_VDW_SCALE, path);
    add_scaled_pair(a, (int[]){i, j}, coulomb ? coulomb->k : first->coulomb_scale, vdw ? vdw->k : first->vdw_scale);
    return KM_OK;
}

/* An atom's virtual sites count as that atom. */
static km_status assign_scaled_pairs(assigner *a, const int path[4], km_error *err)
{
    for (int i = path[0]; i >= 0; i = km_next_site(&a->sites, i))
        for (int j = path[3]; j >= 0; j = km_next_site(&a->sites, j))
            KM_TRY(assign_scaled_pair(a, path, i, j, err));
    return KM_OK;
}

/* The hydrogen of a water or a hydroxyl has no Lennard-Jones wall but its oxygen's, and that is excluded from the other
 * ligands of a metal. It would fall onto one of them, so a donor's hydrogens are excluded from them too. */
static bool is_hydrogen_across_metal(const km_atom atoms[], const int path[4])
{
    return (atoms[path[0]].element == KM_HYDROGEN && atoms[path[2]].is_coordinated) ||
           (atoms[path[3]].element == KM_HYDROGEN && atoms[path[1]].is_coordinated);
}

static km_status assign_path(assigner *a, const int path[4], km_error *err)
{
    if (a->tables->n_rules[KM_RULE_CMAP] > 0)
        assign_cmaps_beyond(a, path);
    if (path[3] < path[0])
        return KM_OK;
    const km_rule *rule = rule_for(a, KM_RULE_PROPER, path);
    if (rule)
        add_torsions(a, rule, path[0], path[1], path[2], path[3]);
    if (a->last_near[path[3]] == path[0] + 1) /* a ring offers a shorter path, or has offered another */
        return KM_OK;
    a->last_near[path[3]] = path[0] + 1;
    return is_hydrogen_across_metal(a->structure->atoms, path) ? KM_OK : assign_scaled_pairs(a, path, err);
}

static km_status assign_paths_from(assigner *a, int start, km_error *err)
{
    const int *first = a->structure->first_neighbour, *neighbours = a->structure->neighbours;
    for (int i = first[start]; i < first[start + 1]; i++) {
        a->last_near[neighbours[i]] = start + 1;
        for (int j = first[neighbours[i]]; j < first[neighbours[i] + 1]; j++)
            a->last_near[neighbours[j]] = start + 1;
    }
    for (int i = first[start]; i < first[start + 1]; i++)
        for (int j = first[neighbours[i]]; j < first[neighbours[i] + 1]; j++)
            for (int k = first[neighbours[j]]; k < first[neighbours[j] + 1]; k++) {
                const int path[] = {start, neighbours[i], neighbours[j], neighbours[k]};
                if (path[2] != path[0] && path[3] != path[1] && path[3] != path[0])
                    KM_TRY(assign_path(a, path, err));
            }
    return KM_OK;
}

/* Growing the arrays as they fill would cost more in a large structure than finding the terms does. */
static bool reserve_terms(const km_structure *s, km_parameters *out)
{
    size_t n_angles = 0, n_paths = 0;
    for (int b = 0; b < s->n_bonds; b++) {
        const km_bond *bond = &s->bonds[b];
        const size_t left = (size_t)(km_count_bonds(s, bond->atom[0]) - 1);
        const size_t right = (size_t)(km_count_bonds(s, bond->atom[1]) - 1);
        n_angles += left + right; /* each is counted at both its bonds */
        n_paths += left * right;
    }
    return KM_RESERVE(&out->arena, out->atoms, s->n_atoms) && KM_RESERVE(&out->arena, out->bonds, s->n_bonds) &&
           KM_RESERVE(&out->arena, out->angles, n_angles / 2) && KM_RESERVE(&out->arena, out->pairs, n_paths) &&
           KM_RESERVE(&out->arena, out->torsions, n_paths * 3 / 2);
}

static km_status assign_all(assigner *a, km_error *err)
{
    KM_TRY(assign_bonds(a, err));
    if (a->tables->has_sites && !km_construct_template_sites(a->structure, a->matched, &a->arena, &a->sites, a->out))
        return km_no_memory(err, "the virtual sites");
    km_copy_nbfix(a->tables, a->out);
    a->out->omits_dispersion = a->tables->omits_dispersion;
    for (int i = 0; i < a->structure->n_atoms; i++) {
        const double *value = a->matched[i] ? a->matched[i]->value : NULL;
        if (value)
            a->out->atoms[i] = (km_atom_parameters){.mass = type_of(a, i)->mass,
                                                    .charge = value[KM_CHARGE],
                                                    .sigma = value[KM_SIGMA],
                                                    .epsilon = value[KM_EPSILON],
                                                    .type = type_of(a, i)->table_type};
        KM_TRY(assign_angles_at(a, i, err));
        KM_TRY(assign_paths_from(a, i, err));
        assign_impropers_at(a, i);
    }
    return KM_OK;
}

km_status km_assign_parameters(const km_forcefield_tables *tables, const km_structure *structure,
                               const km_template_atom *const matched[], km_parameters *out, km_error *err)
{
    assigner a = {.tables = tables, .structure = structure, .matched = matched, .out = out};
    a.grid_in_use = KM_NEW(&a.arena, int, tables->n_grids);
    a.last_near = KM_NEW(&a.arena, int, structure->n_atoms);
    km_status status = KM_OK;
    if (!a.arena.failed && reserve_terms(structure, out))
        status = assign_all(&a, err);
    if (a.arena.failed || out->arena.failed)
        status = km_no_memory(err, "the force field's terms");
    km_arena_free(&a.arena);
    return status;
}
