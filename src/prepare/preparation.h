/* What the stages of kinemol/prepare.h share. */
#ifndef KM_PREPARE_PREPARATION_H
#define KM_PREPARE_PREPARATION_H

#include "molecule/chemistry/chemistry.h"
#include "molecule/molecules.h"
#include "molecule/residues/sequence.h"
#include "molecule/space/placement.h"
#include "setup/bead_entry.h"

#include <kinemol/prepare.h>

typedef struct km_entry {
    const km_molecule_def *def;
    km_molecules atoms; /* as they stand, and connected */
    bool is_finished;   /* it came with its parameters: a prmtop's or a top's atoms, or beads */
    bool has_shape;     /* see km_batch */
    km_sequence sequence;
    km_records records;
    km_chemistry chemistry;
    bool is_wrapped; /* its molecules may have been wrapped into `wrapping` */
    km_mat3 wrapping;
} km_entry;

struct km_preparation {
    km_molecules_def def; /* with the surroundings that were chosen */
    int n_stages_done;
    bool has_failed;
    bool builds_unpaired; /* see km_molecules_create_unpaired */
    km_arena arena;
    km_shapes shapes;
    km_forcefield_tables tables;
    km_chemistry_tables chemistry;
    bool has_tables, has_generic_tables; /* they are read when an entry first needs them */
    km_bead_loader beads;                /* its model is NULL for atoms */
    km_entry *entries;
    km_molecules *molecules; /* filled when the entries are placed */
    int *partner;            /* each residue's in a base pair */
    int n_unwrapped, n_built_chains;
};

/* As km_molecules_create, for an RNA that is about to be folded. Sequences keep their pairs, but are built as open
 * strands, which takes no time and cannot fail as a tight pseudoknot can. */
km_status km_molecules_create_unpaired(const km_molecules_def *def, km_molecules **out, km_error *err);

/* The stages of one entry, in order. */
km_status km_read_entry_atoms(km_preparation *p, km_entry *entry, km_error *err);
km_status km_assemble_entry(km_preparation *p, km_entry *entry, km_error *err);
km_status km_edit_entry(km_preparation *p, km_entry *entry, km_error *err);
km_status km_complete_entry(km_preparation *p, km_entry *entry, km_error *err);
km_status km_parameterize_entry(km_preparation *p, km_entry *entry, km_error *err);
void km_entry_free(km_entry *entry);

/* The stages of them all. */
km_status km_choose_surroundings(km_preparation *p, km_error *err);
km_status km_place_entries(km_preparation *p, km_error *err);
km_status km_add_solvent(km_preparation *p, km_error *err);

/* Reads the force field, if that is not done, and readies the entry's `chemistry`. */
km_status km_need_tables(km_preparation *p, km_entry *entry, km_error *err);
/* Reads the components and the generic terms, likewise. */
km_status km_need_generic_tables(km_preparation *p, km_error *err);
km_status km_read_bead_model_if_named(km_preparation *p, km_error *err);

/* After a call that made `made` from the entry's structure: on success that takes its place, connected. */
km_status km_replace_structure(km_entry *entry, km_structure *made, km_status status, km_error *err);

/* The box in which a structure is periodic, and that into which its molecules may have been wrapped; or NULL. */
const km_mat3 *km_periodic_box(const km_preparation *p, const km_structure *structure);
const km_mat3 *km_wrapping_box(const km_preparation *p, const km_structure *structure);

#endif
