/* Physical constants in nm, ps, Da, kJ/mol, e and K. */
#ifndef KM_BASE_CONSTANTS_H
#define KM_BASE_CONSTANTS_H

#define KM_PI 3.14159265358979323846
#define KM_DEGREE (KM_PI / 180) /* rad */
#define KM_BOLTZMANN 0.00831446261815324
#define KM_COULOMB 138.935458
#define KM_KJ_PER_KCAL 4.184
#define KM_PER_NM3_IN_A_MOLAR 0.602214076

#endif
