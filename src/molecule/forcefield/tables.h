/* A force field as its files give it: atom types, residue templates, and rules that give terms to types. */
#ifndef KM_MOLECULE_FORCEFIELD_TABLES_H
#define KM_MOLECULE_FORCEFIELD_TABLES_H

#include "base/map.h"
#include "molecule/parameters.h"
#include "molecule/structure.h"

/* Rules name types and classes by symbol, so a file may use one that a later file defines. */
enum { KM_ANY_TYPE = 0 };

typedef struct km_symbol {
    const char *text;
    int type;      /* the type of this name, or -1 */
    int pair_rule; /* the last that names it, or -1 */
    int lj_rule;   /* likewise */
} km_symbol;

typedef struct km_atom_type {
    int name, class_name; /* symbols */
    int element;
    double mass;
    int lj_rule, table_type; /* set by km_forcefield_finish; -1 and 0 for none */
} km_atom_type;

enum { KM_CHARGE, KM_SIGMA, KM_EPSILON, KM_N_PAIR_VALUES };
extern const char *const km_pair_value_names[KM_N_PAIR_VALUES];

typedef struct km_pair_rule {
    double value[KM_N_PAIR_VALUES]; /* NaN for one that the residue gives */
    double coulomb_scale, vdw_scale;
} km_pair_rule;

/* Of a <LennardJonesForce>, which takes the place of the <NonbondedForce>'s sigma and epsilon. */
typedef struct km_lj_rule {
    double sigma, epsilon, sigma14, epsilon14, scale;
} km_lj_rule;

/* The construction of a virtual site, from atoms of its residue. */
enum { KM_MOST_TEMPLATE_PARENTS = 8 };
typedef struct km_template_site {
    km_virtual_site form;
    km_site_parent weights[KM_MOST_TEMPLATE_PARENTS];
    const char *parents[KM_MOST_TEMPLATE_PARENTS];
    const char *host; /* whose exclusions and 1-4 pairs it shares */
} km_template_site;

typedef struct km_template_atom {
    const char *name;
    const km_template_site *site;       /* or NULL */
    const struct km_template *template; /* set by km_template_finish */
    int type_name;
    int n_external;                 /* bonds to other residues */
    double value[KM_N_PAIR_VALUES]; /* NaN where absent */
    int type, pair_rule;            /* set by km_forcefield_finish, which also fills in `value` */
} km_template_atom;

typedef struct km_template {
    const char *name;
    int override; /* of two with one name, the higher holds */
    int n_atoms, n_sites, n_bonds;
    km_template_atom *atoms; /* the virtual sites follow the n_atoms real ones */
    km_bond *bonds;
    int n_patches;
    struct km_allowed_patch *patches;
} km_template;

typedef enum km_edit_kind {
    KM_REMOVE_ATOM,
    KM_ADD_ATOM,
    KM_CHANGE_ATOM,
    KM_REMOVE_BOND,
    KM_ADD_BOND,
    KM_REMOVE_EXTERNAL_BOND,
    KM_ADD_EXTERNAL_BOND
} km_edit_kind;

typedef struct km_patch_edit {
    km_edit_kind kind;
    int side[2]; /* the residue, from 0, of `atom` and of `other` */
    km_template_atom atom;
    const char *other; /* the second atom of a bond */
} km_patch_edit;

typedef struct km_patch {
    const char *name;
    int n_residues, n_edits;
    km_patch_edit *edits;
} km_patch;

/* That a residue may be this side of a patch, as a file says it. */
typedef struct km_patch_use {
    const char *residue, *patch;
    int side;
} km_patch_use;

typedef enum km_rule_kind {
    KM_RULE_BOND,
    KM_RULE_ANGLE,
    KM_RULE_PROPER,
    KM_RULE_IMPROPER,
    KM_RULE_CMAP,
    KM_RULE_UREY_BRADLEY,
    KM_RULE_HARMONIC_IMPROPER,
    KM_RULE_NBFIX,         /* k is epsilon, and rest is sigma */
    KM_RULE_COULOMB_SCALE, /* k is the factor on the 1-4 pair of a torsion */
    KM_RULE_VDW_SCALE,
    KM_N_RULE_KINDS
} km_rule_kind;

typedef enum km_improper_order {
    KM_ORDER_DEFAULT,
    KM_ORDER_CHARMM,
    KM_ORDER_AMBER,
    KM_ORDER_SMIRNOFF
} km_improper_order;

typedef struct km_rule {
    int slot[5]; /* symbols */
    bool has_wildcard;
    double k, rest;   /* bonds and angles */
    int first, count; /* torsions: a run of `waves`; CMAP: `first` is the grid */
    km_improper_order order;
} km_rule;

typedef struct km_wave {
    int periodicity;
    double k, phase;
} km_wave;

/* Starts zeroed. */
typedef struct km_forcefield_tables {
    km_arena arena;
    km_map symbol_index, template_index;
    int n_symbols, n_types, n_pair_rules, n_templates, n_waves, n_grids, n_rules[KM_N_RULE_KINDS];
    km_symbol *symbols;
    km_atom_type *types;
    km_pair_rule *pair_rules;
    km_template *templates;
    km_wave *waves;
    km_cmap_grid *grids;
    km_rule *rules[KM_N_RULE_KINDS];
    int n_lj_rules, n_patches, n_patch_uses;
    km_lj_rule *lj_rules;
    km_patch *patches;
    km_patch_use *patch_uses;
    km_map patch_index;
    bool omits_dispersion, has_sites;
    km_pair_table table; /* of the types that some NBFIX names, so that every entry has the same one */
    bool *is_fixed_pair; /* for each of its pairs */
} km_forcefield_tables;

/* How many atoms a rule of this kind names. */
static inline int km_rule_width(km_rule_kind kind)
{
    if (kind == KM_RULE_BOND || kind == KM_RULE_NBFIX)
        return 2;
    return kind == KM_RULE_ANGLE || kind == KM_RULE_UREY_BRADLEY ? 3 : kind == KM_RULE_CMAP ? 5 : 4;
}

static inline bool km_is_improper(km_rule_kind kind)
{
    return kind == KM_RULE_IMPROPER || kind == KM_RULE_HARMONIC_IMPROPER;
}

static inline bool km_fills_slot(const km_atom_type *type, int slot)
{
    return slot == KM_ANY_TYPE || slot == type->name || slot == type->class_name;
}

/* The symbol of a type's or a class's name: KM_ANY_TYPE for "", and -1 if memory runs out. */
int km_forcefield_symbol(km_forcefield_tables *tables, const char *text, bool is_class);

/* Call once, after the last file. */
km_status km_forcefield_finish(km_forcefield_tables *tables, km_error *err);

/* For a template that has its sites among its n_atoms, and is where it will stay: moves them to the end, and drops
 * their bonds. Returns the name of a site that lacks a real parent or host, or is bonded to another atom than that; or
 * NULL. */
const char *km_template_finish(km_template *template, km_arena *arena);

/* The template of this name or, failing that, of this name in upper case; or NULL. */
const km_template *km_find_template(const km_forcefield_tables *tables, const char *name);

double km_template_charge(const km_template *template);

/* The atom of this name in a template, or -1. */
int km_template_atom_named(const km_template *template, const char *name);

#endif
