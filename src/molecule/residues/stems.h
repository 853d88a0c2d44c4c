/* Base pairs of RNA and DNA, and the stems that they stack into. */
#ifndef KM_MOLECULE_STEMS_H
#define KM_MOLECULE_STEMS_H

#include "molecule/structure.h"

enum { KM_UNPAIRED = -1, KM_PAIRING_UNKNOWN = -2 };

typedef struct km_dot_bracket {
    int length;          /* nucleotides */
    int *partner;        /* for each, another or KM_UNPAIRED */
    bool *starts_strand; /* the first, and each that follows a separator */
} km_dot_bracket;

/* A dot is unpaired; (), [], {}, <> and Aa to Zz pair, and different kinds may cross. & or + separates strands, and
 * blanks are ignored. Fails unless there is a character for each nucleotide. */
km_status km_parse_dot_bracket(const char *text, int n_nucleotides, km_arena *arena, km_dot_bracket *out,
                               km_error *err);

/* The bracket of that list's kind, counted from 0; or '\0' past the last. */
char km_bracket(int kind, bool opens);

/* Sets partner[r], another residue or KM_UNPAIRED, for the residues from `first` on, by a dot-bracket string that has a
 * character for each nucleotide among them. */
km_status km_pair_as_given(const km_structure *structure, int first, const char *text, const km_notes *notes,
                           int partner[], km_error *err);

/* Looks for Watson-Crick and G-U pairs among the residues whose partner is KM_PAIRING_UNKNOWN. False if memory runs
 * out. */
bool km_find_canonical_pairs(const km_structure *s, int partner[]);

/* Does that, and then numbers each run of two or more stacked pairs in the residues' `stem`. The structure must be
 * connected. False if memory runs out. */
bool km_find_stems(km_structure *structure, int partner[]);

#endif
