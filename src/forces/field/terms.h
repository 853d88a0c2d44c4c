/* The places of the energy terms in km_field_evaluate's `energies`. */
#ifndef KM_FORCES_FIELD_TERMS_H
#define KM_FORCES_FIELD_TERMS_H

enum {
    KM_TERM_BOND,
    KM_TERM_ANGLE,
    KM_TERM_TORSION,
    KM_TERM_CMAP,
    KM_TERM_VDW,
    KM_TERM_ELECTROSTATIC,
    KM_TERM_SOLVENT,
    KM_N_TERMS
};

#endif
