/* PDB, mmCIF and .gro files. */
#ifndef KM_FORMATS_STRUCTURE_FILES_H
#define KM_FORMATS_STRUCTURE_FILES_H

#include "molecule/records.h"

#include <kinemol/molecules.h>

#include <zlib.h>

/* Reads one model, counted from 1, with the file's own names, the elements that it gives (others are 0) and the bonds
 * of its CONECT records. The contents tell PDB from mmCIF, and the name a .gro file. `out` starts zeroed; free its
 * arena, also on failure. */
km_status km_read_structure(const char *path, int model, const km_notes *notes, km_structure *out, km_error *err);

/* The same for an entry's `structure` and `model`, with what the file's other records say. Unless `ignore_records` is
 * set, atoms have their formal charges, declared links are bonds and choose among alternate locations, and the models
 * of a .pdb1 file are read together. `records` starts zeroed too; free its arena, also on failure. */
km_status km_read_deposited(const km_molecule_def *entry, const km_notes *notes, km_structure *out, km_records *records,
                            km_error *err);

/* The positions of the same atoms in each model of a file. */
typedef struct km_models {
    int count;
    km_vec3 *positions; /* model after model */
} km_models;

/* One model as km_read_deposited gives it, or with a `model` of 0 the first. In that case `models` gets all that have
 * its atoms, and otherwise the one. They live in the structure's arena. */
km_status km_read_models(const char *path, int model, const km_notes *notes, km_structure *out, km_models *models,
                         km_error *err);

/* Like km_read_structure, but every record of the first model, in the file's order, and only its position. */
km_status km_read_positions(const char *path, const km_notes *notes, km_structure *out, km_error *err);

/* Like km_read_structure, for the first frame of a .gro file of any name. */
km_status km_read_gro(const char *path, const km_notes *notes, km_structure *out, km_error *err);

/* One model of a PDB file that has many, numbered from 1. `b_factors`, in A^2, and `box` may be NULL. Errors of writing
 * show in gzerror. */
km_status km_write_pdb_model(gzFile file, const km_structure *structure, const km_vec3 positions[],
                             const double b_factors[], const km_mat3 *box, int model, bool is_last, km_error *err);

#endif
