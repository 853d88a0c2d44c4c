/* Trajectories whose frames a test makes up. */
#ifndef KM_TESTS_MADE_TRAJECTORY_H
#define KM_TESTS_MADE_TRAJECTORY_H

#include "molecule/structure.h"

#include <kinemol/analysis.h>

typedef struct made_trajectory {
    km_structure structure; /* the test builds it; a box makes it periodic */
    int frames;             /* 1 ps apart */
    double *masses;         /* default 10 each */
    /* Gets the structure's positions to change. Default: they stay. */
    void (*move)(int frame, int n_atoms, km_vec3 positions[]);

    char folder[32];
    km_trajectory *trajectory;
    km_analysis *analysis;
    char notes[2000];
} made_trajectory;

void add_residue(made_trajectory *into, const char *name, const char *chain, int number);
/* Carbon, unless the name starts with another element. */
void add_atom(made_trajectory *into, const char *name, km_vec3 position);

/* Writes the trajectory and its topology to a scratch folder, and opens them. */
void make_trajectory(made_trajectory *made);
/* Writes a structure beside them, and returns its path, which lasts until the next call. */
const char *write_reference(const made_trajectory *made, km_structure *structure);
/* Creates and finishes made->analysis, in place of any before. */
km_status analyse(made_trajectory *made, km_analysis_def def);
void discard_trajectory(made_trajectory *made);

/* These fail the test if there is no such result. */
const km_mean *mean_of(const made_trajectory *made, const char *name);
const km_table *table_of(const made_trajectory *made, const char *name);
const km_table_column *column_of(const made_trajectory *made, const char *table, const char *name);

#endif
