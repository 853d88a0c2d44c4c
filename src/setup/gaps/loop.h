/* One loop, from its two anchors and their surroundings to its atoms in the edited structure. */
#ifndef KM_SETUP_GAPS_LOOP_H
#define KM_SETUP_GAPS_LOOP_H

#include "base/error.h"
#include "base/math/random.h"
#include "setup/gaps/edited.h"
#include "setup/gaps/gaps.h"

/* The residues between the two anchors are built: the missing ones, and any given ones on either side of those. */
typedef struct km_loop {
    int start, end; /* the anchors */
    int after_gap;  /* the given residue that the missing ones go before */
    int n_missing;
    km_residue missing[KM_LONGEST_BUILT_GAP]; /* each has the name of a shape */
    bool frees_link;                          /* the start's carbonyl oxygen, or the end's phosphate, is built too */
} km_loop;

/* Whether a residue has the atoms that a loop must hang on, at its start or at its end. */
bool km_can_anchor(const km_edited_structure *edited, int residue, bool at_end);

/* Makes up to so many tries, and puts the first that succeeds into the structure. If none does, the status is
 * KM_ERR_NUMERIC and the message says what was wrong with the last. */
km_status km_build_loop(km_edited_structure *edited, const km_loop *loop, int tries, km_random *random, km_error *err);

#endif
