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
} km_symbol;

typedef struct km_atom_type {
    int name, class_name; /* symbols */
    int element;
    double mass;
} km_atom_type;

enum { KM_CHARGE, KM_SIGMA, KM_EPSILON, KM_N_PAIR_VALUES };

typedef struct km_pair_rule {
    double value[KM_N_PAIR_VALUES]; /* NaN for one that the residue gives */
    double coulomb_scale, vdw_scale;
} km_pair_rule;

typedef struct km_template_atom {
    const char *name;
    int type_name;
    int n_external;                 /* bonds to other residues */
    double value[KM_N_PAIR_VALUES]; /* NaN where absent */
    int type, pair_rule;            /* set by km_forcefield_finish, which also fills in `value` */
} km_template_atom;

typedef struct km_template {
    const char *name;
    int override; /* of two with one name, the higher holds */
    int n_atoms, n_bonds;
    km_template_atom *atoms;
    km_bond *bonds;
} km_template;

typedef enum km_rule_kind {
    KM_RULE_BOND,
    KM_RULE_ANGLE,
    KM_RULE_PROPER,
    KM_RULE_IMPROPER,
    KM_RULE_CMAP,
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
} km_forcefield_tables;

/* How many atoms a rule of this kind names. */
static inline int km_rule_width(km_rule_kind kind)
{
    return kind == KM_RULE_BOND ? 2 : kind == KM_RULE_ANGLE ? 3 : kind == KM_RULE_CMAP ? 5 : 4;
}

/* The symbol of a type's or a class's name: KM_ANY_TYPE for "", and -1 if memory runs out. */
int km_forcefield_symbol(km_forcefield_tables *tables, const char *text, bool is_class);

/* Call once, after the last file. */
km_status km_forcefield_finish(km_forcefield_tables *tables, km_error *err);

/* The template of this name or, failing that, of this name in upper case; or NULL. */
const km_template *km_find_template(const km_forcefield_tables *tables, const char *name);

double km_template_charge(const km_template *template);

/* The atom of this name in a template, or -1. */
int km_template_atom_named(const km_template *template, const char *name);

#endif
