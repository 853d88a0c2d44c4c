/* The places of the energy terms in km_field_evaluate's `energies`. */
#ifndef KM_FORCES_BONDED_TERMS_H
#define KM_FORCES_BONDED_TERMS_H

enum {
    KM_TERM_BOND,
    KM_TERM_ANGLE,
    KM_TERM_TORSION,
    KM_TERM_CMAP,
    KM_TERM_VDW,
    KM_TERM_ELECTROSTATIC,
    KM_TERM_SOLVENT,
    KM_N_TERMS,

    /* Bead models have these too, and report only some of the whole, in the order that km_field_terms gives. */
    KM_TERM_STACKING = KM_N_TERMS,
    KM_TERM_NETWORK,
    KM_TERM_CONTACT,
    KM_TERM_BASE_PAIR,
    KM_MOST_TERMS
};

#endif
