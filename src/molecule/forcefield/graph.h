/* Residues and templates as graphs, and the search for the atoms that correspond. */
#ifndef KM_MOLECULE_FORCEFIELD_GRAPH_H
#define KM_MOLECULE_FORCEFIELD_GRAPH_H

#include "molecule/forcefield/tables.h"

typedef struct km_graph {
    km_structure atoms; /* one residue, connected; it owns the memory */
    int *n_external;    /* for each atom, its bonds to other residues */
    uint64_t *colour;   /* for each atom, a hash of its surroundings, equal in atoms that can correspond */
    uint64_t signature; /* equal in graphs that can match */
} km_graph;

/* These return false if memory runs out. Free graph->atoms.arena in either case. */
bool km_graph_of_residue(const km_structure *structure, int residue, km_graph *graph);
bool km_graph_of_template(const km_forcefield_tables *tables, const km_template *template, km_graph *graph);

/* Looks for an image in `b` of each atom of `a` that keeps elements and bonds, and names where it can. */
bool km_graph_match(const km_graph *a, const km_graph *b, km_arena *scratch, int image[]);

#endif
