/* A threaded model while it is being made. A position is a residue of the sequence, counted from 0. */
#ifndef KM_SETUP_THREAD_MODEL_H
#define KM_SETUP_THREAD_MODEL_H

#include "base/error.h"
#include "base/math/random.h"
#include "molecule/residues/align.h"
#include "molecule/residues/sequence.h"
#include "molecule/space/grid.h"

#include <kinemol/molecules.h>

typedef struct km_template_chain {
    int first, count; /* its residues in the template */
    char *letters, *pairing;
    km_gap_site *sites;
    int threaded; /* the chain of the sequence that lies on it, or -1 */
} km_template_chain;

typedef struct km_threaded_model {
    km_arena arena;
    const km_shapes *shapes;
    const km_notes *notes;
    km_random random;

    const km_structure *template;
    int *template_partner; /* for each residue, in a base pair */
    int n_chains;
    km_template_chain *chains;

    km_sequence sequence;
    bool has_pairs; /* the user's; otherwise the sequence's are inferred */
    bool has_alignment;
    int *aligned; /* for each position, a residue of the template or -1 */

    /* The template's other residues, and then the placed positions in order, each with its position as its number. */
    km_structure structure;
    int n_others;
    int *placed;    /* for each position, a residue of that structure or -1 */
    bool *released; /* for each position: km_model_update is to take it away */
} km_threaded_model;

/* After residues were added or released. False if memory runs out. */
bool km_model_update(km_threaded_model *m);

/* Whether two positions exist, and are of one chain. */
bool km_share_chain(const km_threaded_model *m, int a, int b);
bool km_is_placed(const km_threaded_model *m, int position);
/* The last of the unplaced positions that follow one in its chain, by steps of 1 or -1; that one if there are none. */
int km_end_of_unplaced(const km_threaded_model *m, int position, int step);

/* NaN if it is absent. */
km_vec3 km_model_atom(const km_threaded_model *m, int position, const char *name);
/* The atom by which a placed residue is bonded to the next or, with a step of -1, to the one before; or one near it. */
km_vec3 km_model_link(const km_threaded_model *m, int position, int step);
/* How far apart, in nm, a chain can easily take two such atoms with so many residues between them. */
double km_easy_span(const km_threaded_model *m, int position, int n_between);

/* Starts a residue for a position, which the atoms that are added next join. */
bool km_model_add_residue(km_threaded_model *m, int position);

/* The sum of the squared overlaps of an atom with the grid's, which it should clear by so much. */
double km_overlap_with(const km_grid *grid, km_vec3 position, double clearance);

/* The stages, in order. */

/* mapping.c: finds the template's chains, reads the sequence, and aligns them. */
km_status km_map_to_template(km_threaded_model *m, const km_thread_def *def, km_error *err);
/* stems.c: builds the base pairs that the template lacks. */
km_status km_build_new_stems(km_threaded_model *m, km_error *err);
/* tails.c: places `count` positions beyond a placed one, by steps of 1 or -1. They stay within reach of the placed
 * position `goal`, unless that is -1. An anchor that points into the molecule is built anew with them. */
km_status km_grow_tail(km_threaded_model *m, int anchor, int step, int count, int goal, km_error *err);
/* joins.c: places all that is left, and joins the pieces of each chain. */
km_status km_join_pieces(km_threaded_model *m, km_error *err);
/* summary.c: says what became of each residue. */
km_status km_summarize_threading(const km_threaded_model *m, km_error *err);

/* Whether two placed nucleotides lie as far apart as those of a helix's pair do. */
bool km_lie_paired(const km_threaded_model *m, int a, int b);
/* For each position, whether its pair is there for the finder of `kinemol check`: as in a helix, if its letters can be,
 * and otherwise in any family. NULL if memory runs out. */
bool *km_find_formed_pairs(const km_threaded_model *m, km_arena *arena);

#endif
