/* Random torsions for a residue of a loop, from those that such residues are found to have. */
#ifndef KM_SETUP_GAPS_CONFORMERS_H
#define KM_SETUP_GAPS_CONFORMERS_H

#include "setup/builder/ramachandran.h"

enum { KM_MAX_TURNS = 6 };

typedef struct km_conformer_source {
    const km_residue_shape *shape;
    const km_ramachandran *plot; /* NULL for a nucleotide */
    /* The rows of phi, psi and chi1 to chi4, or of zeta, alpha, beta, gamma, epsilon and chi; -1 where it has none. */
    int turns[KM_MAX_TURNS];
    bool is_dna, is_purine;
    double south[KM_MAX_SHAPE_ROWS]; /* a nucleotide's torsions with a south sugar, as DNA's shapes have it */
} km_conformer_source;

/* `next` is the residue after it, or NULL. */
km_conformer_source km_conformers_of(const km_residue_shape *shape, const km_residue_shape *next);

/* Gives each row a torsion; a side chain keeps its commonest rotamer. *is_south says whether the sugar before is
 * C2'-endo, and then whether its own is. */
void km_draw_backbone(const km_conformer_source *source, km_random *random, bool *is_south, double torsions[]);

/* The epsilon that suits a sugar. */
double km_draw_epsilon(const km_conformer_source *source, km_random *random, bool is_south);

/* Changes the chi angles of an amino acid, and returns how rare they are, in units of kT. */
double km_draw_rotamer(const km_conformer_source *source, km_random *random, double torsions[]);

#endif
