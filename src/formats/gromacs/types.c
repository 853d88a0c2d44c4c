/* The force field's level of a topology: its types, and how a term finds its parameters among them. */
#include "formats/gromacs/top.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ANY = 0 }; /* the bonded type X */

km_status km_top_read_defaults(km_top *top, km_error *err)
{
    const km_top_source *s = &top->source;
    if (top->combination_rule != 0)
        return km_top_fail(s, err, "this is a second line of [ defaults ]; include one force field");
    int function, rule;
    double power = 12;
    KM_TRY(km_top_integer(top, 0, "nbfunc", &function, err));
    KM_TRY(km_top_integer(top, 1, "the combination rule", &rule, err));
    top->generates_pairs = s->n_words > 2 && toupper((unsigned char)s->word[2][0]) == 'Y';
    top->fudge_lj = top->fudge_qq = 1;
    double *const optional[] = {&top->fudge_lj, &top->fudge_qq, &power};
    for (int k = 0; k < 3 && 3 + k < s->n_words; k++)
        KM_TRY(km_top_real(top, 3 + k, (const char *[]){"fudgeLJ", "fudgeQQ", "the power"}[k], optional[k], err));
    if (function != 1)
        return km_top_fail(s, err, "nbfunc %d%s is not supported; only 1, Lennard-Jones, is", function,
                           function == 2 ? " (Buckingham)" : "");
    if (rule < 1 || rule > 3)
        return km_top_fail(s, err, "the combination rule is %d; give 1, 2 or 3", rule);
    if (power != 12)
        return km_top_fail(s, err, "a repulsion with the power %g is not supported; only 12 is", power);
    top->combination_rule = rule;
    return KM_OK;
}

/* -1 if memory runs out. */
static int intern(km_top *top, km_map *map, const char ***names, int *count, const char *name)
{
    const int *known = km_map_find(map, name, strlen(name));
    if (known)
        return *known;
    const char *copy = km_arena_string(&top->arena, name);
    if (!copy || !KM_RESERVE(&top->arena, *names, *count + 1) ||
        !km_map_put(map, &top->arena, name, strlen(name), *count))
        return -1;
    (*names)[*count] = copy;
    return (*count)++;
}

static int bonded_type_named(km_top *top, const char *name)
{
    if (top->n_bonded_names == 0 && intern(top, &top->bonded_type_names, &top->bonded_names, &top->n_bonded_names, "X"))
        return -1;
    return intern(top, &top->bonded_type_names, &top->bonded_names, &top->n_bonded_names, name);
}

static bool is_letter(const km_top_source *s, int word)
{
    return word < s->n_words && isalpha((unsigned char)s->word[word][0]) && !s->word[word][1];
}

static km_status read_lj(const km_top *top, int word, km_top_lj *out, km_error *err)
{
    KM_TRY(km_top_real(top, word, top->combination_rule == 1 ? "C6" : "sigma", &out->v, err));
    return km_top_real(top, word + 1, top->combination_rule == 1 ? "C12" : "epsilon", &out->w, err);
}

/* A bonded type and an atomic number may each follow the name. The place of the particle's letter tells which do. */
km_status km_top_read_atom_type(km_top *top, km_error *err)
{
    const km_top_source *s = &top->source;
    const int letter = is_letter(s, 5) ? 5 : is_letter(s, 3) ? 3 : 4;
    if (!is_letter(s, letter))
        return km_top_fail(s, err, "an atom type needs a name, a mass, a charge, a letter such as A, and two numbers");
    const bool has_bonded = letter == 5 || (letter == 4 && !km_parse_integer(s->word[1], &(int){0}));
    km_top_atom_type type = {.bonded = bonded_type_named(top, s->word[has_bonded]),
                             .is_shell = toupper((unsigned char)s->word[letter][0]) == 'S'};
    if (letter - has_bonded == 4)
        KM_TRY(km_top_integer(top, letter - 3, "the atomic number", &type.element, err));
    type.element = type.element > 0 && type.element < KM_N_ELEMENTS ? type.element : 0;
    KM_TRY(km_top_real(top, letter - 2, "the mass", &type.mass, err));
    KM_TRY(km_top_real(top, letter - 1, "the charge", &type.charge, err));
    KM_TRY(read_lj(top, letter + 1, &type.lj, err));

    const int known = top->n_atom_types;
    const int index = intern(top, &top->atom_type_names, &top->atom_names, &top->n_atom_types, s->word[0]);
    if (index < 0 || type.bonded < 0 || !KM_RESERVE(&top->arena, top->atom_types, top->n_atom_types))
        return km_no_memory(err, "the atom types");
    const km_top_lj was = top->atom_types[index].lj;
    top->n_redefined += index < known && (was.v != type.lj.v || was.w != type.lj.w);
    top->atom_types[index] = type;
    return KM_OK;
}

km_status km_top_read_type_pair(km_top *top, km_error *err)
{
    km_top_type_pair pair;
    int function;
    KM_TRY(km_top_atom_type_named(top, 0, &pair.type[0], err));
    KM_TRY(km_top_atom_type_named(top, 1, &pair.type[1], err));
    KM_TRY(km_top_integer(top, 2, "the function type", &function, err));
    if (function != 1)
        return km_top_fail(&top->source, err, "function %d of [ nonbond_params ] is not supported; only 1 is",
                           function);
    KM_TRY(read_lj(top, 3, &pair.lj, err));
    if (!KM_RESERVE(&top->arena, top->type_pairs, top->n_type_pairs + 1))
        return km_no_memory(err, "the atom types");
    top->type_pairs[top->n_type_pairs++] = pair;
    return KM_OK;
}

/* Bonded types */

/* A key leads to twice the index of its first line, plus 1 if that gives the types in reverse. */
typedef struct key {
    int list, number, type[4];
} key;

static key key_of(const km_top_function *function, const int type[], bool reversed)
{
    const int n = km_top_directives[function->list].n_atoms;
    const bool is_multiple = function->list == KM_TOP_DIHEDRALS && function->number == 9;
    key k = {function->list, is_multiple ? 1 : function->number, {0}};
    for (int a = 0; a < n; a++)
        k.type[a] = type[reversed ? n - 1 - a : a];
    return k;
}

static bool has_same_values(const km_top_bonded_type *a, const km_top_bonded_type *b)
{
    for (int k = 0; k < KM_TOP_MOST_VALUES; k++)
        if (a->value[k] != b->value[k])
            return false;
    return true;
}

/* A later line replaces an earlier one. With function 9, lines in a row add up. */
static km_status store(km_top *top, const km_top_function *function, km_top_bonded_type line, km_error *err)
{
    enum { MOST_IN_A_ROW = 100 };
    if (!KM_RESERVE(&top->arena, top->bonded_types, top->n_bonded_types + 1))
        return km_no_memory(err, "the bonded types");
    const key forward = key_of(function, line.type, false), backward = key_of(function, line.type, true);
    const int *found = km_map_find(&top->bonded_keys, &forward, sizeof forward), index = top->n_bonded_types;
    if (!found) {
        top->bonded_types[top->n_bonded_types++] = line;
        const bool ok = km_map_put(&top->bonded_keys, &top->arena, &backward, sizeof backward, 2 * index + 1) &&
                        km_map_put(&top->bonded_keys, &top->arena, &forward, sizeof forward, 2 * index);
        return ok ? KM_OK : km_no_memory(err, "the bonded types");
    }
    km_top_bonded_type *first = &top->bonded_types[*found / 2], *last = first;
    bool is_repeated = has_same_values(first, &line);
    while (last->next) {
        last = &top->bonded_types[last->next];
        is_repeated |= has_same_values(last, &line);
    }
    if (forward.number == function->number) {
        memcpy(first->value, line.value, sizeof line.value);
        top->n_redefined += !is_repeated;
    } else if (last == &top->bonded_types[index - 1] && last - first < MOST_IN_A_ROW) {
        last->next = index;
        top->bonded_types[top->n_bonded_types++] = line;
        top->n_repeated += is_repeated;
    } else if (!is_repeated) {
        return km_top_fail(&top->source, err,
                           "these types have other parameters of function 9 further up; give up to %d lines, in a row",
                           MOST_IN_A_ROW);
    }
    return KM_OK;
}

/* A name may end in a hyphen and that of a residue, or * for any. */
static km_status read_cmap_type(km_top *top, km_error *err)
{
    const km_top_source *s = &top->source;
    km_top_cmap_type type = {0};
    const km_top_function *function;
    int size, other_size;
    KM_TRY(km_top_function_at(top, KM_TOP_CMAP, 5, &function, err));
    KM_TRY(km_top_integer(top, 6, "the grid's size", &size, err));
    KM_TRY(km_top_integer(top, 7, "the grid's size", &other_size, err));
    if (size != other_size || size < 4 || (double)size * size != s->n_words - 8)
        return km_top_fail(s, err, "this grid of %d by %d has %d values; give a square one of 4 or more, in full", size,
                           other_size, s->n_words - 8);
    for (int a = 0; a < 5; a++) {
        char *name = s->word[a], *hyphen = strchr(name, '-');
        if (hyphen && !km_map_find(&top->bonded_type_names, name, strlen(name))) {
            *hyphen = '\0';
            km_copy_name(type.residue[a], strcmp(hyphen + 1, "*") == 0 ? "" : hyphen + 1);
        }
        type.type[a] = bonded_type_named(top, name);
    }
    type.grid = (km_cmap_grid){size, KM_NEW(&top->arena, double, s->n_words - 8)};
    if (!KM_RESERVE(&top->arena, top->cmap_types, top->n_cmap_types + 1) || top->arena.failed)
        return km_no_memory(err, "the CMAP types");
    for (int k = 8; k < s->n_words; k++)
        KM_TRY(km_top_real(top, k, "an energy", &type.grid.energy[k - 8], err));
    top->cmap_types[top->n_cmap_types++] = type;
    return KM_OK;
}

km_status km_top_read_bonded_type(km_top *top, km_top_list list, km_error *err)
{
    const km_top_source *s = &top->source;
    if (list == KM_TOP_CMAP)
        return read_cmap_type(top, err);
    /* A dihedral's type may name only two atoms: an improper's outer ones, or else the inner ones. */
    const bool is_short =
        list == KM_TOP_DIHEDRALS && s->n_words > 2 && isdigit((unsigned char)s->word[2][0]) && !s->word[2][1];
    const int n = is_short ? 2 : km_top_directives[list].n_atoms;
    if (s->n_words <= n)
        return km_top_fail(s, err, "a line of [ %s ] needs %d types, a function type and its parameters",
                           km_top_directives[list].other_name, n);
    const km_top_function *function;
    km_top_bonded_type line = {0};
    KM_TRY(km_top_function_at(top, list, n, &function, err));
    if (function->flags & KM_TOP_UNSUPPORTED) /* refused where it is used */
        return KM_OK;
    KM_TRY(km_top_values(top, function, n + 1, line.value, err));
    for (int a = 0; a < n; a++) {
        int *type = &line.type[!is_short ? a : function->number == 2 ? 3 * a : a + 1];
        if (list == KM_TOP_PAIRS)
            KM_TRY(km_top_atom_type_named(top, a, type, err));
        else if ((*type = bonded_type_named(top, s->word[a])) < 0)
            return km_no_memory(err, "the bonded types");
    }
    return store(top, function, line, err);
}

/* The line with the fewest wildcards, and of those the first; coded as in a key's value. -1 if there is none. */
static int find_line(const km_top *top, const km_top_function *function, const int type[])
{
    int best = -1, fewest = 4;
    for (unsigned mask = 0; mask < (function->list == KM_TOP_DIHEDRALS ? 16 : 1); mask++) {
        key k = key_of(function, type, false);
        int wildcards = 0;
        for (int a = 0; a < 4; a++)
            if (mask >> a & 1)
                k.type[a] = ANY, wildcards++;
        const int *found = wildcards <= fewest ? km_map_find(&top->bonded_keys, &k, sizeof k) : NULL;
        if (found && (best < 0 || wildcards < fewest || *found < best))
            best = *found, fewest = wildcards;
    }
    return best;
}

static void swap_atoms(int atom[4], int type[4], int a, int b)
{
    const int was_atom = atom[a], was_type = type[a];
    atom[a] = atom[b], type[a] = type[b];
    atom[b] = was_atom, type[b] = was_type;
}

static int compare_types(const km_top *top, int a, int b)
{
    return strcmp(a == ANY ? "" : top->bonded_names[a], b == ANY ? "" : top->bonded_names[b]);
}

/* Amber's LEaP sorts an improper's outer atoms by the types of its line, except in the first improper that has those
 * types. This changes the angle, so grompp does likewise for the force fields that ask for it. */
static void order_as_leap(km_top *top, int found, km_top_term *term)
{
    const km_top_bonded_type *line = &top->bonded_types[found / 2];
    key k = key_of(term->function, line->type, found % 2);
    int *type = k.type, *atom = term->atom;
    const int ends = compare_types(top, type[0], type[3]);
    if (line->value[1] != 0 && (ends > 0 || (ends == 0 && compare_types(top, type[1], type[2]) > 0))) {
        swap_atoms(atom, type, 0, 3);
        swap_atoms(atom, type, 1, 2);
    }
    static const int comparisons[3][2] = {{0, 1}, {1, 3}, {0, 1}};
    const bool is_first = !km_map_find(&top->impropers_seen, &k, sizeof k);
    for (int c = 0; !is_first && c < 3; c++) {
        const int a = comparisons[c][0], b = comparisons[c][1], order = compare_types(top, type[a], type[b]);
        if (order > 0 || (order == 0 && atom[a] > atom[b]))
            swap_atoms(atom, type, a, b);
    }
    km_map_put(&top->impropers_seen, &top->arena, &k, sizeof k, 0);
}

static int find_cmap(const km_top *top, const km_top_molecule *molecule, const int atom[5], const int type[5])
{
    for (int c = 0; c < top->n_cmap_types; c++) {
        const km_top_cmap_type *line = &top->cmap_types[c];
        int a = 0;
        while (a < 5 && line->type[a] == type[a] &&
               (!line->residue[a][0] || strcmp(line->residue[a], molecule->atoms[atom[a]].residue) == 0))
            a++;
        if (a == 5)
            return c;
    }
    return -1;
}

static km_status refuse_missing(const km_top *top, const km_top_function *function, const int type[], km_error *err)
{
    const km_top_directive *directive = &km_top_directives[function->list];
    char names[KM_TOP_MOST_ATOMS * 24] = "";
    for (int a = 0; a < directive->n_atoms; a++)
        strncat(strncat(names, " ", 2), (function->list == KM_TOP_PAIRS ? top->atom_names : top->bonded_names)[type[a]],
                20);
    return km_top_fail(&top->source, err, "[ %s ] has no line of function %d for%s; add one%s", directive->other_name,
                       function->number, names, function->list == KM_TOP_CMAP ? "" : ", or give the parameters here");
}

km_status km_top_add_by_types(km_top *top, km_top_molecule *molecule, km_top_term term, bool has_values, km_error *err)
{
    const km_top_function *function = term.function;
    int type[KM_TOP_MOST_ATOMS] = {0};
    for (int a = 0; a < km_top_directives[function->list].n_atoms; a++) {
        const int own = molecule->atoms[term.atom[a]].type;
        type[a] = function->list == KM_TOP_PAIRS ? own : top->atom_types[own].bonded;
    }
    const bool is_cmap = function->list == KM_TOP_CMAP;
    term.index = is_cmap ? find_cmap(top, molecule, term.atom, type) : find_line(top, function, type);
    if (term.index >= 0 && function->list == KM_TOP_DIHEDRALS && (function->number == 2 || function->number == 4) &&
        km_top_is_defined(&top->source, "_FF_AMBER_LEAP_ATOM_REORDERING"))
        order_as_leap(top, term.index, &term);
    if (has_values)
        return km_top_add(top, molecule, term, err);
    term.is_generated =
        term.index < 0 && function->list == KM_TOP_PAIRS && function->number == 1 && top->generates_pairs;
    if (term.index < 0 && !term.is_generated)
        return refuse_missing(top, function, type, err);
    if (is_cmap || term.is_generated)
        return km_top_add(top, molecule, term, err);

    int line = term.index / 2;
    do {
        memcpy(term.value, top->bonded_types[line].value, sizeof term.value);
        KM_TRY(km_top_add(top, molecule, term, err));
        line = top->bonded_types[line].next;
    } while (line > 0);
    return KM_OK;
}
