/* The potentials that take a pair's c6 and c12 and end at a cutoff. forces/vdw has a file for each. */
#ifndef KM_FORCES_CUTOFF_VDW_H
#define KM_FORCES_CUTOFF_VDW_H

#include "forces/pairs/method.h"

struct km_walk;

typedef struct km_vdw_kernel {
    void (*set_constants)(double switch_from, double cutoff, float constants[]);
    float (*energy)(const float constants[], float c6, float c12, float square);
    void (*sum_rows)(struct km_walk *walk, unsigned lanes);
} km_vdw_kernel;

#define KM_DECLARE_VDW(constant, name, ...) KM_DECLARE_KERNEL(km_vdw_kernel, km_##name##_vdw);
KM_VDW_MODIFIERS(KM_DECLARE_VDW)

enum { KM_MOST_VDW_CONSTANTS = 12 };
typedef struct km_vdw {
    const km_vdw_kernel *kernel;
    float cutoff, constants[KM_MOST_VDW_CONSTANTS];
} km_vdw;

/* For resolved settings. */
km_vdw km_vdw_for(const km_forcefield_def *def, km_instruction_set set);

/* For a pair within the cutoff. `square` is that of the distance. */
static inline double km_vdw_energy(const km_vdw *vdw, km_lj_pair pair, double square)
{
    return vdw->kernel->energy(vdw->constants, (float)pair.c6, (float)pair.c12, (float)square);
}

/* The pair table as the kernels read it. Atoms are of one class if they have the same type or, without one, the same
 * sigma and epsilon. The commonest classes come first.
 *
 * A lookup within one vector is several times faster than a gather. So each half of a row ends in palettes: vectors
 * that hold the commonest classes and, in the last lane, one of the next few. */
enum { KM_PALETTES = 8, KM_PALETTE_SHIFT = 4 };
#define KM_RARE_CLASS INT32_MIN
typedef struct km_vdw_table {
    int n_classes;   /* 0 without a pair table */
    int spare_class; /* of lanes that hold no atom */
    int *class_of;   /* each atom */
    size_t length;   /* of a row's half */
    int palettes;    /* where they start in it */
    /* For each class that has a type, 6 c6 and then 12 c12 with every class. NULL for one that has no type. */
    const float **rows;
    bool *is_inert; /* of each class: it has no Lennard-Jones with any */
} km_vdw_table;

/* If `as_sigma`, rows hold what km_pair_atom_for gives instead. Returns false if memory runs out. */
bool km_vdw_table_create(const km_molecules *molecules, bool as_sigma, int lanes, km_arena *arena, km_vdw_table *out);

/* Turns a vector of classes into codes: a lane of a palette, below that palette's place in a row shifted by
 * KM_PALETTE_SHIFT. If no palette has them all, they only get KM_RARE_CLASS. */
void km_encode_classes(const km_vdw_table *table, int lanes, int32_t classes[]);

static inline int km_class_of_code(const km_vdw_table *table, int32_t code, int lanes)
{
    const int lane = code & (lanes - 1);
    return code < 0           ? code & ~KM_RARE_CLASS
           : lane < lanes - 1 ? lane
                              : lane + ((code >> KM_PALETTE_SHIFT) - table->palettes) / lanes;
}

#endif
