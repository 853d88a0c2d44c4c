/* The fast part of the pair forces, for steps that leave the slow part out: what acts between atoms within
 * KM_FAST_REACH, with Coulomb's law screened about as the solvent screens it. With t = r^2 / reach^2, a pair's force
 * over r is (1 - t^8) (Lennard-Jones's + the descreening's) + q q' (1/r^3 - p(t) / reach^3), where p is the start of
 * the series of t^(-3/2) about 1, so that both fade to zero. Bonded pairs keep only the term in p, as they keep only
 * the solvent's term in the whole sum. The descreening's part is its leading term, with each atom's dE/dI held at a
 * recent value. Without it, the modes of RNA near 65/ps resonate with the slow part.
 *
 * The slow part is by definition the whole sum less this one. So this need not be accurate: it need only derive from a
 * potential, as every function of distance does, and take the stiffness out of the rest. */
#ifndef KM_FORCES_BORN_FAST_FORCES_H
#define KM_FORCES_BORN_FAST_FORCES_H

#include "forces/born/held_dE_dI.h"
#include "forces/potentials/lennard_jones.h"

/* A sphere descreens by far[0] / r^4 and more. This is 4 for the slope, and a fifth more for the higher terms. */
#define KM_FAST_VOLUME 4.8F

typedef struct km_fast_atoms {
    km_floats charge, half_sigma, root_epsilon, dE_dI, volume; /* the last is KM_FAST_VOLUME far[0] */
} km_fast_atoms;

KM_INLINE km_floats km_fast_force_over_r(km_fast_atoms row, km_fast_atoms column, km_floats r2, km_ints unbonded)
{
    const float contact_w = 16; /* 1/r^2 at 0.25 nm, where atoms' spheres touch and the descreening stops growing */
    const float scale = 1 / (16 * KM_FAST_REACH * KM_FAST_REACH * KM_FAST_REACH);
    const km_floats w = km_inverse(r2), t = r2 * (1 / (KM_FAST_REACH * KM_FAST_REACH)), t4 = (t * t) * (t * t);
    const km_floats fade = km_fma(t4, -t4, km_all(1)), apart = km_min(w, km_all(contact_w));
    const km_floats descreening =
        km_fma(column.volume, row.dE_dI, column.dE_dI * row.volume) * (apart * apart) * (apart * fade);
    const km_floats depth = column.root_epsilon * row.root_epsilon * fade, qq = column.charge * row.charge;
    const km_floats direct = km_lj_virial(km_lj_at(column.half_sigma + row.half_sigma, depth, w), qq * km_root(w)) * w;
    const km_floats screening = km_fma(
        km_fma(km_fma(km_all(-35 * scale), t, km_all(135 * scale)), t, km_all(-189 * scale)), t, km_all(105 * scale));
    return km_keep(t < 1, km_fma(-qq, screening, km_keep(unbonded, direct) + descreening));
}

#endif
