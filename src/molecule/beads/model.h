/* A bead model, as its file in forcefields/ gives it. docs/beads.md has the formulas. */
#ifndef KM_MOLECULE_BEADS_MODEL_H
#define KM_MOLECULE_BEADS_MODEL_H

#include "molecule/structure.h"

enum { KM_MAX_BEAD_TYPES = 128 };

/* The family decides the form of the terms, and so which of the figures below are used. */
typedef enum km_bead_family { KM_CALVADOS, KM_SIS, KM_GO, KM_N_BEAD_FAMILIES } km_bead_family;

typedef struct km_bead_type {
    char name[KM_NAME_SIZE]; /* a residue's, or RNA-P or RNA-B */
    double mass, sigma, lambda, charge;
    double pka; /* INFINITY if the charge does not depend on the pH */
} km_bead_type;

typedef struct km_bead_spring {
    double k, rest;
} km_bead_spring;

/* The figures of one line of the file are consecutive doubles. */
typedef struct km_bead_model {
    char name[64]; /* for messages */
    km_bead_family family;
    bool at_centre_of_mass; /* or on CA */
    double time_step, friction, clearance;
    km_bead_spring bond, rna_bond, base_bond, angle;
    struct {
        double epsilon, cutoff;
    } vdw;

    /* CALVADOS */
    double electrostatic_cutoff, permittivity[5], terminal_mass[2];
    struct {
        double k, reach;
    } network;
    struct {
        double factor, sigma, lambda;
    } stacking;

    /* The base pairs of the single-interaction-site model. Arrays of two are for the 5' and the 3' side. */
    double pair_energy, pair_bonds[3], pair_loop;
    struct {
        double k, rest, cutoff;
    } pair_distance;
    struct {
        double k, at[2];
    } pair_angles, pair_torsions;

    /* Go */
    double epsilon, contact_cutoff;
    struct {
        double sigma, cutoff;
    } repulsion;
    struct {
        double bond, angle, torsion[2], contact;
    } strengths;

    int n_types;
    km_bead_type types[KM_MAX_BEAD_TYPES];
} km_bead_model;

/* Or NULL. */
const km_bead_type *km_find_bead_type(const km_bead_model *model, const char *name);

#endif
