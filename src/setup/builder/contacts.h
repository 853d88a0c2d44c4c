/* Soft repulsion between the atoms of the piece, and between them and the placed atoms. */
#ifndef KM_SETUP_BUILDER_CONTACTS_H
#define KM_SETUP_BUILDER_CONTACTS_H

#include "setup/builder/draft.h"

/* Set the first three fields and zero the rest; free the arena. */
typedef struct km_contacts {
    km_structure_draft *draft;
    const int *body; /* of each atom of the piece; atoms of one body do not meet */
    bool coarse; /* a few wide atoms stand for each nucleotide, so that helices slide off each other and do not hook */
    km_arena arena;
    km_vec3 *listed_at; /* where the piece's atoms were when the list was made */
    km_contact *list;
    int count;

    int n_groups;
    struct km_contact_group *groups; /* the piece's atoms, residue by residue */
    km_vec3 *centres;
    km_grid grid; /* of those */
} km_contacts;

/* Brings the list up to date with the draft's positions. False if memory runs out. */
bool km_contacts_update(km_contacts *contacts);

/* Adds to a force for each atom of the piece, and returns the energy: stiffness overlap^2 / 2 for each contact. */
double km_contacts_repel(const km_contacts *contacts, double stiffness, km_vec3 forces[]);

/* In nm; negative if the two are clear of each other. */
double km_overlap_of(const km_structure_draft *draft, const km_contact *contact);

/* The deepest overlap, in nm, and its contact, which is NULL if none overlaps. A hydrogen's counts less by the
 * allowance. */
double km_contacts_worst(const km_contacts *contacts, double hydrogen_allowance, const km_contact **worst);

#endif
