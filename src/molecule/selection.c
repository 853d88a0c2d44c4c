/* Recursive descent, evaluated as it is parsed:
 *
 *     either = both {"or" both}
 *     both   = single {"and" single}
 *     single = {"not"} ("(" either ")" | class | property value {value}) */
#include "molecule/selection.h"

#include "base/error.h"
#include "base/text/plain_locale.h"
#include "base/text/word_list.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEPTH = 32, MAX_LENGTH = 1 << 16, TOKEN_SIZE = 48 };

typedef struct parser {
    const km_structure *structure;
    const char *rest;
    char token[TOKEN_SIZE];
    bool quoted, ended;
    int depth;
    km_error *err;
} parser;

static const char *const blanks = " \t\r\n,";

static km_status advance(parser *p)
{
    const char *start = p->rest + strspn(p->rest, blanks);
    p->ended = !*start;
    p->quoted = *start == '"' || *start == '\'';
    size_t length = *start == '(' || *start == ')' ? 1 : strcspn(start, " \t\r\n,()");
    if (p->quoted) {
        const char *close = strchr(start + 1, *start);
        if (!close)
            return km_fail(p->err, KM_ERR_INPUT, "a quotation mark is not closed");
        length = (size_t)(close - ++start);
    }
    if (length >= TOKEN_SIZE)
        return km_fail(p->err, KM_ERR_INPUT, "the word that starts '%.20s' is too long", start);
    memcpy(p->token, start, length);
    p->token[length] = '\0';
    p->rest = start + length + p->quoted;
    return KM_OK;
}

static bool at(const parser *p, const char *word) { return !p->quoted && strcasecmp(p->token, word) == 0; }

/* Classes: keywords that stand alone */

static const km_residue *residue_of(const km_structure *s, int atom) { return &s->residues[s->atoms[atom].residue]; }
static bool is_any(const km_structure *s, int atom) { return atom < s->n_atoms; }
static bool is_protein(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_PROTEIN; }
static bool is_nucleic(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_NUCLEIC; }
static bool is_water(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_WATER; }
static bool is_in_stem(const km_structure *s, int atom) { return residue_of(s, atom)->stem >= 0; }

static bool is_backbone(const km_structure *s, int atom)
{
    static const char *const protein[] = {"N", "CA", "C", "O", "OXT", NULL};
    static const char *const nucleic[] = {"P", "OP1", "OP2", "OP3", "O5'", "C5'", "C4'", "C3'", "O3'", NULL};
    if (!is_protein(s, atom) && !is_nucleic(s, atom))
        return false;
    for (const char *const *name = is_protein(s, atom) ? protein : nucleic; *name; name++)
        if (strcmp(s->atoms[atom].name, *name) == 0)
            return true;
    return false;
}

/* Properties: each of these adds the atoms that fit the current value */

static void upper_case(char *to, const char *from)
{
    do
        *to++ = (char)toupper((unsigned char)*from);
    while (*from++);
}

static bool name_fits(const char *upper_pattern, const char *name)
{
    char upper[KM_NAME_SIZE];
    upper_case(upper, name);
    return fnmatch(upper_pattern, upper, 0) == 0;
}

static void choose_residue(const km_residue *residue, bool chosen[])
{
    memset(chosen + residue->first_atom, true, (size_t)residue->n_atoms);
}

static km_status by_name(parser *p, bool chosen[])
{
    upper_case(p->token, p->token);
    for (int i = 0; i < p->structure->n_atoms; i++)
        chosen[i] = chosen[i] || name_fits(p->token, p->structure->atoms[i].name);
    return advance(p);
}

static km_status by_residue_name(parser *p, bool chosen[])
{
    upper_case(p->token, p->token);
    for (int r = 0; r < p->structure->n_residues; r++)
        if (name_fits(p->token, p->structure->residues[r].name))
            choose_residue(&p->structure->residues[r], chosen);
    return advance(p);
}

/* Case counts here: large entries have both a chain A and a chain a. */
static km_status by_chain(parser *p, bool chosen[])
{
    for (int r = 0; r < p->structure->n_residues; r++)
        if (fnmatch(p->token, p->structure->residues[r].chain, 0) == 0)
            choose_residue(&p->structure->residues[r], chosen);
    return advance(p);
}

static km_status by_element(parser *p, bool chosen[])
{
    const int element = km_element_from_symbol(p->token);
    if (!element)
        return km_fail(p->err, KM_ERR_INPUT, "'%s' is not the symbol of an element", p->token);
    for (int i = 0; i < p->structure->n_atoms; i++)
        chosen[i] = chosen[i] || p->structure->atoms[i].element == element;
    return advance(p);
}

/* A number and its insertion code as one integer, so that 8 < 8A < 8B < 9. */
enum { CODES = 256 };
static int64_t place_of(int64_t number, char code) { return number * CODES + toupper((unsigned char)code); }

/* Returns what follows the place, or NULL if there is none. */
static const char *read_place(const char *text, int64_t *place)
{
    char *end;
    const long long number = strtoll(text, &end, 10);
    if (end == text || number < INT32_MIN || number > INT32_MAX)
        return NULL;
    const bool coded = isalpha((unsigned char)*end);
    *place = coded ? place_of(number, *end) : place_of(number, '\0');
    return end + coded;
}

/* Takes 5, 5-9, 5:9 or 5 to 9. */
static km_status read_range(parser *p, int64_t range[2])
{
    const char *rest = read_place(p->token, &range[0]);
    range[1] = range[0];
    if (rest && (*rest == '-' || *rest == ':'))
        rest = read_place(rest + 1, &range[1]);
    if (!rest || *rest)
        return km_fail(p->err, KM_ERR_INPUT, "'%s' is not a number or a range such as 1-70", p->token);
    KM_TRY(advance(p));
    if (range[0] == range[1] && (at(p, "to") || at(p, "-"))) {
        KM_TRY(advance(p));
        rest = read_place(p->token, &range[1]);
        if (!rest || *rest)
            return km_fail(p->err, KM_ERR_INPUT, "a range lacks its last number");
        KM_TRY(advance(p));
    }
    if (range[1] < range[0])
        return km_fail(p->err, KM_ERR_INPUT, "a range runs backwards; put the smaller number first");
    return KM_OK;
}

static km_status by_residue_number(parser *p, bool chosen[])
{
    int64_t range[2] = {0};
    KM_TRY(read_range(p, range));
    for (int r = 0; r < p->structure->n_residues; r++) {
        const km_residue *residue = &p->structure->residues[r];
        const int64_t place = place_of(residue->number, residue->insertion_code);
        if (place >= range[0] && place <= range[1])
            choose_residue(residue, chosen);
    }
    return KM_OK;
}

static km_status by_index(parser *p, bool chosen[])
{
    int64_t range[2] = {0};
    KM_TRY(read_range(p, range));
    if (range[0] < 0 || range[0] % CODES || range[1] % CODES)
        return km_fail(p->err, KM_ERR_INPUT, "an index is a whole number, counted from 0");
    for (int64_t i = range[0] / CODES; i <= range[1] / CODES && i < p->structure->n_atoms; i++)
        chosen[i] = true;
    return KM_OK;
}

typedef struct keyword {
    const char *word;
    bool (*holds)(const km_structure *structure, int atom);
    km_status (*add_value)(parser *p, bool chosen[]);
} keyword;

static const keyword keywords[] = {
    {"all", is_any, NULL},     {"protein", is_protein, NULL},      {"nucleic", is_nucleic, NULL},
    {"water", is_water, NULL}, {"backbone", is_backbone, NULL},    {"helices", is_in_stem, NULL},
    {"name", NULL, by_name},   {"resname", NULL, by_residue_name}, {"resid", NULL, by_residue_number},
    {"chain", NULL, by_chain}, {"index", NULL, by_index},          {"element", NULL, by_element},
};
enum { N_KEYWORDS = sizeof keywords / sizeof *keywords };

static const keyword *keyword_at(const parser *p)
{
    for (int k = 0; k < N_KEYWORDS; k++)
        if (at(p, keywords[k].word))
            return &keywords[k];
    return NULL;
}

static bool at_value(const parser *p)
{
    return !p->ended && !keyword_at(p) && !at(p, "and") && !at(p, "or") && !at(p, "not") && !at(p, "(") && !at(p, ")");
}

static km_status fail_for_keyword(const parser *p)
{
    km_word_list known = {0};
    for (int k = 0; k < N_KEYWORDS; k++)
        km_list_word(&known, ", ", keywords[k].word);
    if (p->ended)
        return km_fail(p->err, KM_ERR_INPUT, "it ends where a keyword is needed; these are %s", known.text);
    return km_fail(p->err, KM_ERR_INPUT, "'%s' is not a keyword; these are %s", p->token, known.text);
}

/* These would pass for names that nothing has, and "chain A & resi 1-5" for all of chain A. */
static km_status refuse_foreign_word(const parser *p)
{
    static const char *const words[] = {"resi",  "resn",    "resnum", "residue", "segi",
                                        "segid", "segname", "around", "within",  NULL};
    if (at(p, "!="))
        return km_fail(p->err, KM_ERR_INPUT, "there is no '!='; put 'not' before the keyword");
    for (const char *const *word = words; *word; word++)
        if (at(p, *word))
            return fail_for_keyword(p);
    return KM_OK;
}

static km_status parse_keyword(parser *p, bool chosen[])
{
    const keyword *key = keyword_at(p);
    if (!key)
        return fail_for_keyword(p);
    KM_TRY(advance(p));
    for (int i = 0; i < p->structure->n_atoms; i++)
        chosen[i] = key->holds && key->holds(p->structure, i);
    if (key->holds)
        return KM_OK;
    if (!at_value(p))
        return km_fail(p->err, KM_ERR_INPUT, "'%s' needs a value", key->word);
    while (at_value(p)) {
        KM_TRY(refuse_foreign_word(p));
        KM_TRY(key->add_value(p, chosen));
    }
    return KM_OK;
}

typedef km_status rule(parser *p, bool chosen[]);
static rule parse_either;

static km_status fail_for_operator(const parser *p)
{
    if (p->ended || at(p, ")"))
        return km_fail(p->err, KM_ERR_INPUT, "its parentheses do not match");
    return km_fail(p->err, KM_ERR_INPUT, "'and' or 'or' is needed before '%s'", p->token);
}

static km_status parse_group(parser *p, bool chosen[])
{
    if (++p->depth > MAX_DEPTH)
        return km_fail(p->err, KM_ERR_INPUT, "parentheses are nested more than %d deep", MAX_DEPTH);
    KM_TRY(advance(p));
    KM_TRY(parse_either(p, chosen));
    p->depth--;
    return at(p, ")") ? advance(p) : fail_for_operator(p);
}

static km_status parse_single(parser *p, bool chosen[])
{
    bool negated = false;
    for (; at(p, "not"); negated = !negated)
        KM_TRY(advance(p));
    KM_TRY(at(p, "(") ? parse_group(p, chosen) : parse_keyword(p, chosen));
    for (int i = 0; negated && i < p->structure->n_atoms; i++)
        chosen[i] = !chosen[i];
    return KM_OK;
}

/* Operands joined by `word`. One that has the `decisive` value gives that value to the whole. */
static km_status parse_joined(parser *p, const char *word, bool decisive, rule *operand, bool chosen[])
{
    KM_TRY(operand(p, chosen));
    while (at(p, word)) {
        KM_TRY(advance(p));
        bool *next = calloc((size_t)p->structure->n_atoms + 1, sizeof *next);
        if (!next)
            return km_no_memory(p->err, "a selection");
        const km_status status = operand(p, next);
        for (int i = 0; i < p->structure->n_atoms; i++)
            if (next[i] == decisive)
                chosen[i] = decisive;
        free(next);
        KM_TRY(status);
    }
    return KM_OK;
}

static km_status parse_both(parser *p, bool chosen[]) { return parse_joined(p, "and", false, parse_single, chosen); }
static km_status parse_either(parser *p, bool chosen[]) { return parse_joined(p, "or", true, parse_both, chosen); }

static km_status parse_whole(parser *p, bool chosen[])
{
    if (strnlen(p->rest, MAX_LENGTH + 1) > MAX_LENGTH)
        return km_fail(p->err, KM_ERR_INPUT, "it is longer than %d characters; use ranges", MAX_LENGTH);
    KM_TRY(advance(p));
    KM_TRY(parse_either(p, chosen));
    return p->ended ? KM_OK : fail_for_operator(p);
}

km_status km_select(const km_structure *structure, const char *selection, bool chosen[], km_error *err)
{
    if (!selection)
        return km_fail(err, KM_ERR_INPUT, "no selection was given");
    parser p = {.structure = structure, .rest = selection, .err = err};
    const km_locale locale = km_enter_plain_locale();
    const km_status status = parse_whole(&p, chosen);
    km_leave_plain_locale(locale);
    if (status != KM_OK)
        km_error_prefix(err, "in the selection \"%.200s\": ", selection);
    return status;
}

static bool is_lone(const km_structure *s, int atom)
{
    return s->first_neighbour[atom] == s->first_neighbour[atom + 1];
}

km_status km_select_or_solute(const km_structure *structure, const char *selection, bool chosen[], km_error *err)
{
    if (selection)
        return km_select(structure, selection, chosen, err);
    KM_TRY(km_select(structure, "not element H and not water", chosen, err));
    bool has_bonded = false;
    for (int i = 0; i < structure->n_atoms; i++)
        has_bonded |= chosen[i] && !is_lone(structure, i);
    for (int i = 0; has_bonded && i < structure->n_atoms; i++)
        chosen[i] &= !is_lone(structure, i);
    return KM_OK;
}

static km_status list_chosen(const bool chosen[], int n_atoms, km_arena *arena, km_atom_set *out, km_error *err)
{
    int count = 0;
    for (int i = 0; i < n_atoms; i++)
        count += chosen[i];
    *out = (km_atom_set){.atoms = KM_NEW(arena, int, count)};
    if (!out->atoms)
        return km_no_memory(err, "a selection");
    for (int i = 0; i < n_atoms; i++)
        if (chosen[i])
            out->atoms[out->count++] = i;
    return KM_OK;
}

km_status km_list_selected(const km_structure *structure, const char *selection, km_arena *arena, km_atom_set *out,
                           km_error *err)
{
    *out = (km_atom_set){0};
    bool *chosen = calloc((size_t)structure->n_atoms + 1, sizeof *chosen);
    if (!chosen)
        return km_no_memory(err, "a selection");
    km_status status = km_select_or_solute(structure, selection, chosen, err);
    if (status == KM_OK)
        status = list_chosen(chosen, structure->n_atoms, arena, out, err);
    free(chosen);
    return status;
}

km_status km_keep_selected(const km_structure *structure, const char *selection, km_structure *out, km_error *err)
{
    selection = selection ? selection : "all";
    bool *chosen = KM_NEW(&out->arena, bool, structure->n_atoms);
    if (!chosen)
        return km_no_memory(err, "the atoms");
    KM_TRY(km_select(structure, selection, chosen, err));
    if (!km_structure_append(out, structure, chosen))
        return km_no_memory(err, "the atoms");
    return out->n_atoms > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "the selection \"%s\" matches no atom", selection);
}
