/* A bead model, as its file in forcefields/ gives it. docs/beads.md has the formulas. */
#ifndef KM_MOLECULE_BEAD_MODEL_H
#define KM_MOLECULE_BEAD_MODEL_H

#include "molecule/parameters.h"
#include "molecule/structure.h"

enum { KM_MAX_BEAD_TYPES = 128, KM_MAX_BEAD_VALUES = 48 };

/* A line of a model's file. Its numbers, which have a letter each for their range, are consecutive doubles. */
typedef struct km_bead_setting {
    const char *keyword;
    int first; /* among the model's `values` */
    const char *ranges;
    bool is_optional; /* then its values are 0 */
} km_bead_setting;

#define KM_VALUE_AT(type, field) (int)(offsetof(type, field) / sizeof(double))

typedef enum km_nucleotide_beads { KM_NO_NUCLEOTIDES, KM_SUGAR_BEAD, KM_PHOSPHATE_AND_BASE } km_nucleotide_beads;

/* Models with the same forms of terms. All that a family does is to make a topology. */
struct km_bead_builder;
typedef struct km_bead_family {
    const char *name;
    const km_bead_setting *settings; /* up to one without a keyword */
    bool has_amino_acids, has_site;  /* `site` says where their beads lie */
    km_nucleotide_beads nucleotides;
    /* After its mass, a bead's line has its sigma and lambda, and then its charge and perhaps a pKa. */
    bool has_hydropathy, has_charges;
    bool has_pair_lines;
    bool has_domains; /* it reads an entry's domains and pae */
    bool has_termini, has_crowders;
    bool has_calvados_letters, needs_native_structure;
    km_pair_model pairs; /* what `build` starts from */
    km_status (*build)(struct km_bead_builder *builder, km_error *err);
} km_bead_family;

/* molecule/beads/NAME.c defines each. */
#define KM_BEAD_FAMILIES(ROW) ROW(calvados) ROW(hps) ROW(mpipi) ROW(sis) ROW(go)
#define KM_DECLARE_FAMILY(name) extern const km_bead_family km_##name##_family;
KM_BEAD_FAMILIES(KM_DECLARE_FAMILY)

typedef struct km_bead_type {
    char name[KM_NAME_SIZE]; /* a residue's, or RNA-P, RNA-B or RNA-S */
    double mass, sigma, lambda, charge;
    double pka; /* INFINITY if the charge does not depend on the pH */
    double deprotonated_charge;
    char letter; /* in a sequence, unless it is a standard residue; or '\0' */
    bool is_crowder;
} km_bead_type;

typedef struct km_bead_model {
    char name[64]; /* for messages */
    const km_bead_family *family;
    bool at_centre_of_mass; /* or on CA */
    double time_step, friction, clearance;
    double values[KM_MAX_BEAD_VALUES]; /* laid out as a struct of the family's */
    int n_types;
    km_bead_type types[KM_MAX_BEAD_TYPES];
    struct {
        double bond_length, lambda;
    } crowder;
    km_bead_table pairs;
    bool has_yukawa; /* its pairs have their own electrostatics, in place of the charges' */
} km_bead_model;

/* Each returns NULL if there is none. */
double *km_find_bead_setting(km_bead_model *model, const char *keyword);
const km_bead_type *km_find_bead_type(const km_bead_model *model, const char *name);

#endif
