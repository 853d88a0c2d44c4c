/* What the parts of the document of `check` share. A lack of memory shows in the arena or in the builder. */
#ifndef KM_SIMULATION_CHECK_CHECK_H
#define KM_SIMULATION_CHECK_CHECK_H

#include "analysis/trajectory.h"
#include "molecule/residues/base_pairs.h"
#include "simulation/json/builder.h"

typedef struct km_check {
    km_arena arena;
    km_json_builder json;
    const km_notes *notes;
    km_trajectory *file;
    km_structure *structure; /* the file's */
    bool *in_strand;         /* for each residue: a nucleotide, and no free ligand */
    km_base_pairs pairs;
} km_check;

/* A residue as tables name it, such as "A:G12". */
static inline json_t *km_json_residue(const km_check *check, int residue)
{
    return km_json_any_text(km_short_label(check->file, residue).text);
}

/* Finds the pairs, and adds `polymer`, `sequence`, `dot_bracket`, `restraints`, `pairs` and `entanglements`. */
void km_put_secondary_structure(km_check *check);
/* Adds `nucleotides`, `suites` and `puckers`. */
void km_put_backbone(km_check *check);

#endif
