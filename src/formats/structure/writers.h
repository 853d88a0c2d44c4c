/* What the PDB, mmCIF and .gro writers share. They take a connected structure. */
#ifndef KM_FORMATS_STRUCTURE_WRITERS_H
#define KM_FORMATS_STRUCTURE_WRITERS_H

#include "base/error.h"
#include "molecule/structure.h"

#include <zlib.h>

/* Whether a residue is part of a polymer, as a free amino acid that its file called a ligand is not. */
bool km_is_in_polymer(const km_structure *structure, int residue);

/* Whether a residue is the last of its chain or of its polymer. */
bool km_ends_chain(const km_structure *structure, int residue);

/* Whether it is a modified residue of a polymer, and its parent is known. */
bool km_has_parent(const km_structure *structure, int residue);

/* "ATOM" or "HETATM". */
const char *km_record_name(const km_structure *structure, int residue);

km_status km_check_pdb_columns(const km_structure *structure, const km_vec3 positions[], km_error *err);

/* `b_factors` may be NULL. Errors of writing show in gzerror. */
km_status km_write_pdb(gzFile file, const km_structure *structure, const km_vec3 positions[], const double b_factors[],
                       km_error *err);
km_status km_write_mmcif(gzFile file, const km_structure *structure, const km_vec3 positions[],
                         const double b_factors[], km_error *err);
/* km_molecules_write_in_box, with B-factors or NULL. */
km_status km_write_structure(const km_structure *structure, const km_vec3 positions[], const double b_factors[],
                             const km_mat3 *box, const char *path, km_error *err);

/* `box` may be NULL, and the time, in ps, NaN. */
km_status km_check_gro_columns(const km_structure *structure, const km_vec3 positions[], km_error *err);
void km_write_gro_frame(gzFile file, const km_structure *structure, const km_vec3 positions[], const km_mat3 *box,
                        double time);

#endif
