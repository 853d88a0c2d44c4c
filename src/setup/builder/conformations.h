/* The figures of forcefields/conformations.txt, which explains them. Here they are in nm and rad. */
#ifndef KM_SETUP_BUILDER_CONFORMATIONS_H
#define KM_SETUP_BUILDER_CONFORMATIONS_H

#include "molecule/structure.h"

typedef struct km_helix_form {
    double twist, rise, inclination, displacement;
} km_helix_form;

typedef struct km_pair_form {
    double shear, stretch, propeller;
} km_pair_form;

typedef struct km_base_form {
    char atom[3][KM_NAME_SIZE];
    km_vec3 position[3];
} km_base_form;

typedef struct km_backbone_form {
    bool is_given;
    double phi, psi;
} km_backbone_form;

/* Each table is indexed by capital letters, from 0 for A. */
enum { KM_N_LETTERS = 26 };
typedef struct km_conformations {
    km_helix_form helix[KM_N_LETTERS];
    km_pair_form pair[KM_N_LETTERS][KM_N_LETTERS];
    km_base_form base[KM_N_LETTERS];
    km_backbone_form backbone[KM_N_LETTERS];
} km_conformations;

/* `out` starts zeroed. */
km_status km_read_conformations(km_conformations *out, km_error *err);

#endif
