/* The stages of km_molecules_create, one at a time, so that a program can look at the atoms or change them in between.
 *
 * Each call first carries out the earlier stages that are still to do. After a failure, only destroy the preparation.
 */
#ifndef KINEMOL_PREPARE_H
#define KINEMOL_PREPARE_H

#include <kinemol/molecules.h>

typedef struct km_preparation km_preparation;

/* Reads the files and builds the sequences. It borrows all that `def` points to, until it is destroyed. */
KM_API km_status km_prepare_read(const km_molecules_def *def, km_preparation **out, km_error *err);
/* Repairs each structure, applies its `select`, and makes its biological assembly. */
KM_API km_status km_prepare_assemble(km_preparation *preparation, km_error *err);
/* Drops additives and bulk ions, builds missing residues, and mutates. */
KM_API km_status km_prepare_edit(km_preparation *preparation, km_error *err);
/* Gives standard names, bonds, protonation, missing atoms and the ligands' chemistry, and checks the model. */
KM_API km_status km_prepare_complete(km_preparation *preparation, km_error *err);
/* Gives every atom its parameters, and bonds metals to their sites. */
KM_API km_status km_prepare_parameterize(km_preparation *preparation, km_error *err);
/* Joins the entries, and places their copies. */
KM_API km_status km_prepare_place(km_preparation *preparation, km_error *err);
/* Adds water and ions, if the def asks for them. */
KM_API km_status km_prepare_solvate(km_preparation *preparation, km_error *err);
/* Hands the molecules over to the caller. */
KM_API km_status km_prepare_finish(km_preparation *preparation, km_molecules **out, km_error *err);
KM_API void km_preparation_destroy(km_preparation *preparation);

/* An entry's atoms as they stand, for km_molecules_atom, km_molecules_select and km_molecules_write. They last until
 * the next stage. Until they are parameterized their masses and charges are 0, and no system takes them. Once they are
 * placed, entry 0 is all of them. NULL if there is no such entry. */
KM_API const km_molecules *km_preparation_entry(const km_preparation *preparation, int entry);
/* Moves that entry's atoms. */
KM_API km_status km_preparation_move(km_preparation *preparation, int entry, const km_vec3 positions[], km_error *err);
/* Drops its atoms that are not chosen; only before completion, and not from a prmtop or beads. */
KM_API km_status km_preparation_keep(km_preparation *preparation, int entry, const bool chosen[], km_error *err);

#endif
