/* Recursive descent:
 *
 *     either = both {"or" both}
 *     both   = single {"and" single}
 *     single = {"not"} ("(" either ")" | class | property value {value} | "within" length "of" either |
 *                       "same residue as" either) */
#include "molecule/selection/tree.h"

#include "base/error.h"
#include "base/text/units.h"
#include "base/text/word_list.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEPTH = 32, MAX_LENGTH = 1 << 16, TOKEN_SIZE = KM_SELECTION_WORD_SIZE };

typedef struct parser {
    const km_structure *structure;
    const char *rest;
    char token[TOKEN_SIZE];
    bool quoted, ended;
    int depth;
    km_arena *arena;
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

static km_status add_clause(const parser *p, km_clause clause, km_clause **out)
{
    *out = KM_NEW(p->arena, km_clause, 1);
    if (!*out)
        return km_no_memory(p->err, "a selection");
    **out = clause;
    return KM_OK;
}

/* Classes: keywords that stand alone */

static const km_residue *residue_of(const km_structure *s, int atom) { return &s->residues[s->atoms[atom].residue]; }
static bool is_any(const km_structure *s, int atom) { return atom < s->n_atoms; }
static bool is_protein(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_PROTEIN; }
static bool is_nucleic(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_NUCLEIC; }
static bool is_water(const km_structure *s, int atom) { return residue_of(s, atom)->kind == KM_RESIDUE_WATER; }
static bool is_in_stem(const km_structure *s, int atom) { return residue_of(s, atom)->stem >= 0; }

static bool is_backbone(const km_structure *s, int atom)
{
    static const char *const protein[] = {"N", "CA", "C", "O", "OXT", "BB", NULL};
    static const char *const nucleic[] = {"P",   "OP1", "OP2", "OP3", "O5'", "C5'", "C4'",
                                          "C3'", "O3'", "BB1", "BB2", "BB3", NULL};
    if (!is_protein(s, atom) && !is_nucleic(s, atom))
        return false;
    for (const char *const *name = is_protein(s, atom) ? protein : nucleic; *name; name++)
        if (strcmp(s->atoms[atom].name, *name) == 0)
            return true;
    return false;
}

/* Keys */

enum { NO_KEY = -1 };

/* Shorter names come first, so that Z is before AA, and numbers before the rest. */
static int64_t key_of_name(const char *name, bool ignores_case)
{
    int64_t key = 0, length = 0;
    bool is_number = true;
    for (; name[length]; length++) {
        const int c = (unsigned char)name[length];
        if (length == KM_NAME_SIZE - 1)
            return NO_KEY;
        key = key << 8 | (ignores_case && c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
        is_number &= c >= '0' && c <= '9';
    }
    return key | (length + (is_number ? 0 : KM_NAME_SIZE)) << 8 * (KM_NAME_SIZE - 1);
}

/* A number and its insertion code as one integer, so that 8 < 8A < 8B < 9. */
enum { CODES = 256 };
static int64_t place_of(int64_t number, char code) { return number * CODES + toupper((unsigned char)code); }

int64_t km_property_key(const km_structure *s, km_property property, int atom)
{
    switch (property) {
    case KM_PROPERTY_RESID:
        return place_of(residue_of(s, atom)->number, residue_of(s, atom)->insertion_code);
    case KM_PROPERTY_CHAIN: /* case counts here: large entries have both a chain A and a chain a */
        return key_of_name(residue_of(s, atom)->chain, false);
    case KM_PROPERTY_RESNAME:
        return key_of_name(residue_of(s, atom)->name, true);
    case KM_PROPERTY_NAME:
        return key_of_name(s->atoms[atom].name, true);
    case KM_PROPERTY_ELEMENT:
        return s->atoms[atom].element;
    default:
        return atom;
    }
}

/* Values: each of these reads one, whose text starts as the current word */

static bool at_range_word(const parser *p) { return at(p, "to") || at(p, "-"); }

/* Moves from the word `to` on to the range's last value. */
static km_status reach_range_end(parser *p, km_clause *value)
{
    KM_TRY(advance(p));
    const size_t length = strlen(value->text);
    snprintf(value->text + length, sizeof value->text - length, " to %s", p->token);
    return KM_OK;
}

static bool has_wildcard(const char *text) { return strpbrk(text, "*?[\\") != NULL; }

static km_status read_name(parser *p, km_clause *value)
{
    if (at(p, "to"))
        return km_fail(p->err, KM_ERR_INPUT, "only resid, index and chain take a range; list the names");
    for (char *c = value->text; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    value->is_pattern = has_wildcard(value->text);
    value->range[0] = value->range[1] = key_of_name(value->text, true);
    return advance(p);
}

static bool has_chain(const km_structure *s, const char *name)
{
    for (int r = 0; r < s->n_residues; r++)
        if (strcmp(s->residues[r].chain, name) == 0)
            return true;
    return false;
}

/* A-C and A:C are ranges, unless a chain has that name, as an assembly's A-2 does. */
static void read_chains_in_one_word(parser *p, km_clause *value)
{
    char *mark = strpbrk(p->token, "-:");
    if (!mark || mark == p->token || p->quoted || has_chain(p->structure, p->token))
        return;
    *mark = '\0';
    const int64_t first = key_of_name(p->token, false), last = key_of_name(mark + 1, false);
    if (first != NO_KEY && first <= last) {
        value->range[0] = first;
        value->range[1] = last;
    }
}

static bool at_value(const parser *p);

static km_status read_chains(parser *p, km_clause *value)
{
    value->is_pattern = has_wildcard(p->token);
    value->range[0] = value->range[1] = key_of_name(p->token, false);
    read_chains_in_one_word(p, value);
    KM_TRY(advance(p));
    if (!at_range_word(p))
        return KM_OK;
    KM_TRY(reach_range_end(p, value));
    value->range[1] = key_of_name(p->token, false);
    if (!at_value(p) || has_wildcard(value->text) || value->range[0] == NO_KEY || value->range[1] == NO_KEY)
        return km_fail(p->err, KM_ERR_INPUT, "a range of chains needs a plain name at each end, as in A to C");
    if (value->range[1] < value->range[0])
        return km_fail(p->err, KM_ERR_INPUT, "a range runs backwards; put the earlier chain first");
    return advance(p);
}

static km_status read_element(parser *p, km_clause *value)
{
    value->range[0] = value->range[1] = km_element_from_symbol(p->token);
    if (!value->range[0])
        return km_fail(p->err, KM_ERR_INPUT, "'%s' is not the symbol of an element", p->token);
    return advance(p);
}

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
static km_status read_numbers(parser *p, km_clause *value)
{
    int64_t *range = value->range;
    const char *rest = read_place(p->token, &range[0]);
    range[1] = range[0];
    if (rest && (*rest == '-' || *rest == ':'))
        rest = read_place(rest + 1, &range[1]);
    if (!rest || *rest)
        return km_fail(p->err, KM_ERR_INPUT, "'%s' is not a number or a range such as 1-70", p->token);
    KM_TRY(advance(p));
    if (range[0] == range[1] && at_range_word(p)) {
        KM_TRY(reach_range_end(p, value));
        rest = read_place(p->token, &range[1]);
        if (!rest || *rest)
            return km_fail(p->err, KM_ERR_INPUT, "a range lacks its last number");
        KM_TRY(advance(p));
    }
    if (range[1] < range[0])
        return km_fail(p->err, KM_ERR_INPUT, "a range runs backwards; put the smaller number first");
    return KM_OK;
}

static km_status read_indices(parser *p, km_clause *value)
{
    KM_TRY(read_numbers(p, value));
    if (value->range[0] < 0 || value->range[0] % CODES || value->range[1] % CODES)
        return km_fail(p->err, KM_ERR_INPUT, "an index is a whole number, counted from 0");
    value->range[0] /= CODES;
    value->range[1] /= CODES;
    return KM_OK;
}

/* Keywords */

typedef km_status rule(parser *p, km_clause **out);
static rule parse_either, parse_secondary, parse_within, parse_same_residue;

typedef struct keyword {
    const char *word;
    bool (*holds)(const km_structure *structure, int atom);
    km_status (*read_value)(parser *p, km_clause *value);
    km_property property;
    rule *parse;
} keyword;

static const keyword keywords[] = {
    {"all", .holds = is_any},
    {"protein", .holds = is_protein},
    {"nucleic", .holds = is_nucleic},
    {"water", .holds = is_water},
    {"backbone", .holds = is_backbone},
    {"helices", .holds = is_in_stem},
    {"secondary", .parse = parse_secondary},
    {"name", .read_value = read_name, .property = KM_PROPERTY_NAME},
    {"resname", .read_value = read_name, .property = KM_PROPERTY_RESNAME},
    {"resid", .read_value = read_numbers, .property = KM_PROPERTY_RESID},
    {"chain", .read_value = read_chains, .property = KM_PROPERTY_CHAIN},
    {"index", .read_value = read_indices, .property = KM_PROPERTY_INDEX},
    {"element", .read_value = read_element, .property = KM_PROPERTY_ELEMENT},
    {"within", .parse = parse_within},
    {"same", .parse = parse_same_residue},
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
                                        "segid", "segname", "around", NULL};
    if (at(p, "!="))
        return km_fail(p->err, KM_ERR_INPUT, "there is no '!='; put 'not' before the keyword");
    for (const char *const *word = words; *word; word++)
        if (at(p, *word))
            return fail_for_keyword(p);
    return KM_OK;
}

static km_status parse_values(parser *p, const keyword *key, km_clause **out)
{
    if (!at_value(p))
        return km_fail(p->err, KM_ERR_INPUT, "'%s' needs a value", key->word);
    const bool is_by_residue = key->property <= KM_PROPERTY_RESNAME;
    KM_TRY(add_clause(p, (km_clause){.kind = KM_CLAUSE_OR, .is_by_residue = is_by_residue, .last_residue = -1}, out));
    for (km_clause **value = &(*out)->first; at_value(p); value = &(*value)->next) {
        KM_TRY(refuse_foreign_word(p));
        KM_TRY(add_clause(p, (km_clause){.kind = KM_CLAUSE_VALUE, .keyword = key->word, .property = key->property},
                          value));
        memcpy((*value)->text, p->token, sizeof p->token);
        KM_TRY(key->read_value(p, *value));
    }
    return KM_OK;
}

static km_status parse_keyword(parser *p, km_clause **out)
{
    const keyword *key = keyword_at(p);
    if (!key)
        return fail_for_keyword(p);
    KM_TRY(advance(p));
    if (key->holds)
        return add_clause(p, (km_clause){.kind = KM_CLAUSE_CLASS, .holds = key->holds}, out);
    return key->parse ? key->parse(p, out) : parse_values(p, key, out);
}

static km_status parse_nested(parser *p, km_clause **out)
{
    if (++p->depth > MAX_DEPTH)
        return km_fail(p->err, KM_ERR_INPUT, "its parts are nested more than %d deep", MAX_DEPTH);
    KM_TRY(advance(p));
    KM_TRY(parse_either(p, out));
    p->depth--;
    return KM_OK;
}

static km_status parse_secondary(parser *p, km_clause **out)
{
    return add_clause(p, (km_clause){.kind = KM_CLAUSE_SECONDARY}, out);
}

/* A bare number would be nanometres here and angstroms in other programs, so the unit must be given. */
static km_status parse_within(parser *p, km_clause **out)
{
    char length[2 * TOKEN_SIZE] = "", *unit;
    for (int words = 0; words < 2 && at_value(p) && !at(p, "of"); words++) {
        snprintf(length + strlen(length), TOKEN_SIZE + 1, words ? " %s" : "%s", p->token);
        KM_TRY(advance(p));
    }
    double distance = strtod(length, &unit);
    if (!at(p, "of") || !*unit || km_parse_quantity(length, "nm", KM_UNITS_MOLECULAR, &distance, NULL) != KM_OK ||
        distance < 0)
        return km_fail(p->err, KM_ERR_INPUT, "'within' needs a length with its unit, as in `within 0.5 nm of chain A`");
    KM_TRY(add_clause(p, (km_clause){.kind = KM_CLAUSE_WITHIN, .distance = distance}, out));
    return parse_nested(p, &(*out)->first);
}

static km_status parse_same_residue(parser *p, km_clause **out)
{
    const bool names_residue = at(p, "residue");
    KM_TRY(advance(p));
    if (!names_residue || !at(p, "as"))
        return km_fail(p->err, KM_ERR_INPUT, "'same' must be followed by 'residue as'");
    KM_TRY(add_clause(p, (km_clause){.kind = KM_CLAUSE_SAME_RESIDUE}, out));
    return parse_nested(p, &(*out)->first);
}

/* Operators */

static km_status fail_for_operator(const parser *p)
{
    if (p->ended || at(p, ")"))
        return km_fail(p->err, KM_ERR_INPUT, "its parentheses do not match");
    return km_fail(p->err, KM_ERR_INPUT, "'and' or 'or' is needed before '%s'", p->token);
}

static km_status parse_group(parser *p, km_clause **out)
{
    KM_TRY(parse_nested(p, out));
    return at(p, ")") ? advance(p) : fail_for_operator(p);
}

static km_status parse_single(parser *p, km_clause **out)
{
    bool negated = false;
    for (; at(p, "not"); negated = !negated)
        KM_TRY(advance(p));
    if (negated) {
        KM_TRY(add_clause(p, (km_clause){.kind = KM_CLAUSE_NOT}, out));
        out = &(*out)->first;
    }
    return at(p, "(") ? parse_group(p, out) : parse_keyword(p, out);
}

static km_status parse_joined(parser *p, const char *word, km_clause_kind kind, rule *operand, km_clause **out)
{
    KM_TRY(operand(p, out));
    if (!at(p, word))
        return KM_OK;
    KM_TRY(add_clause(p, (km_clause){.kind = kind, .first = *out}, out));
    for (km_clause *last = (*out)->first; at(p, word); last = last->next) {
        KM_TRY(advance(p));
        KM_TRY(operand(p, &last->next));
    }
    return KM_OK;
}

static km_status parse_both(parser *p, km_clause **out)
{
    return parse_joined(p, "and", KM_CLAUSE_AND, parse_single, out);
}
static km_status parse_either(parser *p, km_clause **out)
{
    return parse_joined(p, "or", KM_CLAUSE_OR, parse_both, out);
}

km_status km_parse_selection(const km_structure *structure, const char *selection, km_arena *arena, km_clause **out,
                             km_error *err)
{
    if (strnlen(selection, MAX_LENGTH + 1) > MAX_LENGTH)
        return km_fail(err, KM_ERR_INPUT, "it is longer than %d characters; use ranges", MAX_LENGTH);
    parser p = {.structure = structure, .rest = selection, .arena = arena, .err = err};
    KM_TRY(advance(&p));
    KM_TRY(parse_either(&p, out));
    return p.ended ? KM_OK : fail_for_operator(&p);
}
