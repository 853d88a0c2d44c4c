/* What is known about an RNA before it is folded. Nucleotides count from 0. */
#ifndef KM_STUDIES_FOLDING_RNA_H
#define KM_STUDIES_FOLDING_RNA_H

#include "molecule/residues/bases.h"

#include <kinemol/restraints.h>
#include <string.h>

/* A base pair or, if the family is "", a stack. */
typedef struct km_base_contact {
    int a, b;
    km_family family;
} km_base_contact;

static inline bool km_is_stack(const km_base_contact *contact) { return !contact->family.text[0]; }

/* A nucleotide's part in the centre of some atoms. Those of its phosphate count as lying at the phosphorus. */
typedef struct km_site_share {
    int nucleotide;
    double on_base, on_phosphate; /* fractions of the whole */
    km_vec3 at;                   /* the centre of the first, in the base's standard frame */
} km_site_share;

typedef struct km_known_distance {
    int n_shares[2];
    const km_site_share *shares[2];
    km_restraint_def restraint; /* the same, on the atoms */
} km_known_distance;

typedef struct km_rna {
    int length;
    const char *letters; /* A, C, G and U */
    const bool *follows; /* whether each is bonded to the one before it */
    int n_contacts, n_distances;
    const km_base_contact *contacts;
    const km_known_distance *distances;
} km_rna;

static inline bool km_is_canonical_contact(const km_rna *rna, const km_base_contact *contact)
{
    return strcmp(contact->family.text, "cWW") == 0 &&
           km_is_canonical(rna->letters[contact->a], rna->letters[contact->b]);
}

/* A nucleotide of the coarse model: a base that carries its sugar, and a phosphate that moves on its own. */
typedef struct km_coarse_nucleotide {
    km_vec3 origin;   /* of a frame with the base's standard axes, at KM_COARSE_ORIGIN */
    km_quat rotation; /* of that frame */
    km_vec3 phosphorus;
} km_coarse_nucleotide;

/* In the standard frame. It is about the nitrogen that bears the sugar, so bases of any kind can be compared. */
#define KM_COARSE_ORIGIN ((km_vec3){-0.13, 0.455, 0})

#endif
