/* The bases of RNA and DNA as rigid plates: their frames, their edges, and how they lie in ideal pairs and helices.
 *
 * A base's frame is the standard one (Olson et al., J. Mol. Biol. 313, 229, 2001): x points to the major groove, y to
 * its own sugar, and z to the 3' side in a helix. Edges and families are those of Leontis and Westhof (RNA 7, 499,
 * 2001). Letters are A, C, G and U; T counts as U. */
#ifndef KM_MOLECULE_BASES_H
#define KM_MOLECULE_BASES_H

#include "molecule/structure.h"

/* Three atoms that fix a base's frame, and points in that frame. */
typedef struct km_base_form {
    char atom[3][KM_NAME_SIZE];
    km_vec3 position[3];
    km_vec3 centre; /* of its ring atoms */
} km_base_form;

const km_base_form *km_base_form_of(char letter);

typedef struct km_base {
    char letter;
    int atom[3]; /* in the order of its form */
} km_base;

/* False unless the residue is a nucleotide that has those atoms. A modified base counts as its parent. */
bool km_find_base(const km_structure *structure, int residue, km_base *out);
/* Whether a pyrimidine does, like pseudouridine, whose ring is a uracil's read the other way round. */
bool km_hangs_on_c5(const km_structure *structure, int residue);
km_pose km_base_pose(const km_base *base, const km_vec3 positions[]);

/* The name of a family, such as "tWH": cis or trans, then the first base's edge and the second's, each of which is the
 * Watson-Crick, the Hoogsteen or the sugar edge. */
typedef struct km_family {
    char text[4];
} km_family;

/* Takes any letter case. False if the text names no family. */
bool km_parse_family(const char *text, km_family *out);

/* X_AB, for bases A and B of these letters. All pairs have one, though some are unknown in nature. */
km_pose km_ideal_pair(km_family family, char a, char b);

/* The RMS distance, in nm, between each base's three atoms and where the other base would have them in the ideal. */
double km_pair_deviation(km_pose ideal, km_pose X_AB, char a, char b);

/* The family whose ideal pair is nearest to X_AB. In real pairs *deviation is seldom above KM_PAIR_DEVIATION. */
km_family km_nearest_family(km_pose X_AB, char a, char b, double *deviation);
#define KM_PAIR_DEVIATION 0.25

/* Whether the two pair in a helix: G-C, A-U or G-U. */
bool km_is_canonical(char a, char b);

/* The frame of one base (side 0 or 1) of pair number `level`, in an ideal helix about z of the A or the B form. The
 * levels rise from 5' to 3' along side 0. A pair that is not canonical is laid out flat. */
km_pose km_base_in_helix(bool b_form, int level, const char letters[2], int side);

#endif
