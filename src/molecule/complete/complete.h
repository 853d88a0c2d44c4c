/* From the atoms of a file to whole molecules: standard names, bonds, ends, protonation, and the missing atoms. */
#ifndef KM_MOLECULE_COMPLETE_COMPLETE_H
#define KM_MOLECULE_COMPLETE_COMPLETE_H

#include "molecule/forcefield/tables.h"
#include "molecule/records.h"
#include "molecule/residues/shapes.h"

#include <kinemol/molecules.h>

/* Sets each residue's kind and parent and each atom's element, so that selections work. Names stay, but for O5* and
 * the like, which become O5'. `tables`, which may be NULL, knows the elements in ligands. */
void km_identify_residues(const km_shapes *shapes, const km_forcefield_tables *tables, km_structure *structure);

/* Corrects that for a structure of beads, which are of no element. Martini's residues are known by their beads. */
void km_identify_beads(km_structure *structure);

/* Gives each ligand without a template the bonds that the file's tables list. False if memory runs out. */
bool km_bond_by_tables(const km_records *records, const km_forcefield_tables *tables, km_structure *structure);

/* Completes an identified structure by the entry's choices; ligands get only their bonds. Of the bonds in `source`,
 * those within standard residues do not count. `wrapping` is a box that its chains may have been wrapped into,
 * or NULL; a disulfide may then cross it. `out` starts zeroed and ends connected; free its arena, also on failure. */
km_status km_complete(const km_shapes *shapes, const km_forcefield_tables *tables, const km_structure *source,
                      const km_mat3 *wrapping, const km_molecule_def *entry, const km_notes *notes, km_structure *out,
                      km_error *err);

/* The two atoms by which one residue is, or would be, bonded to the next: C and N, or O3' and P. Returns their
 * distance, or infinity if there are no such atoms. */
double km_link_atoms(const km_structure *structure, int first, int second, int atoms[2]);
extern const double km_longest_link;

/* Whether a residue is a HETATM that is bonded to neither neighbour, as a free amino acid is. */
bool km_stands_alone(const km_structure *structure, int residue);

#endif
