/* A selection as it is parsed. */
#ifndef KM_MOLECULE_SELECTION_TREE_H
#define KM_MOLECULE_SELECTION_TREE_H

#include "molecule/selection/selection.h"

enum { KM_SELECTION_WORD_SIZE = 48 };

typedef enum km_clause_kind {
    KM_CLAUSE_CLASS, /* such as `protein` */
    KM_CLAUSE_VALUE, /* one value or range of a property */
    KM_CLAUSE_NOT,
    KM_CLAUSE_AND,
    KM_CLAUSE_OR,
    KM_CLAUSE_SECONDARY,
    KM_CLAUSE_WITHIN,
    KM_CLAUSE_SAME_RESIDUE
} km_clause_kind;

typedef struct km_clause {
    km_clause_kind kind;
    struct km_clause *first, *next; /* its operands are a list */
    const char *keyword;
    bool (*holds)(const km_structure *structure, int atom); /* of a class */

    /* Of a value */
    km_property property;
    char text[2 * KM_SELECTION_WORD_SIZE + 4];
    bool is_pattern;  /* the text has wildcards, and stands in for the range */
    int64_t range[2]; /* of keys */

    double distance;
    bool *chosen; /* each atom, for the last three kinds; the parser leaves it NULL */

    /* A list of a residue's values remembers its answer for the residue that was last asked about. */
    bool is_by_residue, last_answer;
    int last_residue;
} km_clause;

/* The tree lives in the arena. The structure tells a chain named A-B from a range. */
km_status km_parse_selection(const km_structure *structure, const char *selection, km_arena *arena, km_clause **out,
                             km_error *err);

/* A property of an atom as one integer, in the order that ranges follow. */
int64_t km_property_key(const km_structure *structure, km_property property, int atom);

#endif
