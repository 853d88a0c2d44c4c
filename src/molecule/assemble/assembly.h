/* Biological assemblies. */
#ifndef KM_MOLECULE_ASSEMBLE_ASSEMBLY_H
#define KM_MOLECULE_ASSEMBLE_ASSEMBLY_H

#include "base/error.h"
#include "molecule/records.h"

#include <kinemol/molecules.h>

enum {
    KM_MOST_AUTO_ASSEMBLY_ATOMS = 300000, /* with the hydrogens to come */
    KM_MOST_ASSEMBLY_ATOMS = 5000000,     /* as the file has them */
    KM_MOST_ASSEMBLY_COPIES = 2000
};

/* Makes an assembly of `source`, which is identified and need not be connected. `which` is its number,
 * KM_ASSEMBLY_AUTO, or KM_ASSEMBLY_NONE for a plain copy with the notes of km_note_assemblies. `out` starts zeroed;
 * free its arena, also on failure. */
km_status km_make_assembly(const km_records *records, const km_structure *source, int which, const km_notes *notes,
                           km_structure *out, km_error *err);

/* For a structure of which no assembly is made: says if it differs from the file's first assembly, and which declared
 * bonds lead to symmetry mates that it lacks. */
km_status km_note_assemblies(const km_records *records, const km_structure *structure, const km_notes *notes,
                             km_error *err);

#endif
