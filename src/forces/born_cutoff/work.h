/* Generalized Born in linear time: a sum over the pairs within a cutoff, and multilevel summation for the rest.
 *
 * Inside a body only the Born radii change, and noticeably only near other atoms. So the whole sum is taken once, at a
 * reference configuration, and afterwards:
 * - A passive cluster keeps its reference radii. It adds to the energy its reference dE/dI times the change in I.
 * - An active cluster has its true radii. Its near pairs with the body's other active clusters are summed, and those
 *   with passive ones are taken as linear in its radii.
 * - The fixed body's far field is solved once. Its active clusters put only their changes on the grids, and its
 *   passive ones are visited only by moving neighbours.
 * The result is one function of the positions, with the forces as its gradient, which agrees with the whole sum at the
 * reference. It changes only when a passive cluster is approached, and the active ones are chosen again. */
#ifndef KM_FORCES_BORN_CUTOFF_WORK_H
#define KM_FORCES_BORN_CUTOFF_WORK_H

#include "forces/born_cutoff/neighbours.h"
#include "forces/multilevel/grids.h"

typedef enum km_born_mode {
    KM_WHOLE_SUM,   /* bodies are treated as loose atoms */
    KM_CALIBRATING, /* at the reference: sets the offsets that make the next mode agree with it */
    KM_HOLDING
} km_born_mode;

/* Some clusters and their atoms' slots. */
typedef struct km_cluster_set {
    int n_clusters, *clusters, n_slots, *slots;
} km_cluster_set;

/* Arrays of floats are indexed by slot. */
typedef struct km_born_work {
    km_arena arena;
    const km_born_cutoff_model *model;
    const struct km_born_pair_kernels *pair_kernels;
    const struct km_born_atom_kernels *atom_kernels;
    int threads;

    km_cluster_places places;
    km_cluster_tree moving_tree, fixed_tree, other_tree;
    km_near_list near, nearest, within; /* to the cutoff; for the fast forces; among active clusters */
    km_arena stencil_arena;
    km_stencils stencils;
    km_grids grids, fixed_grids;
    km_cluster_set all, tracked; /* the second are the moving clusters, and then the fixed ones that are active */

    float *born_radius, *inverse_born_radius, *born_slope; /* the last is dB/dI */
    float *burial, *burial_slope;                          /* y, and d(ln y)/d(ln B) */
    float *dE_dI, *fast_dE_dI;
    float *buried_charge[KM_BURIAL_POWERS],
        *buried_slope[KM_BURIAL_POWERS]; /* q y^(k + 2), and its derivative by ln B */
    float *from_grids, *grid_force[3];
    km_channel_values sources;
    float *changes[KM_FAR_CHANNELS]; /* the sources less what the fixed grids have; NULL without a fixed body */

    /* With bodies. */
    km_vec3 *reference, *anchors; /* of all atoms; of the moving ones, when the active clusters were chosen */
    bool is_calibrated;
    uint8_t *is_active, *is_active_at_reference;
    float *reference_integral, *reference_radius, *reference_burial, *reference_by_log, *reference_dE_dI;
    float *integral_offset, *linear_in_radius;
    km_pair_energies reference_energies, energy_offset;

    /* The call in progress. */
    km_born_mode mode;
    bool wants_energies;
    km_vec3 *forces;
    double scale;                    /* of the forces being added */
    km_pair_energies *part_energies; /* for each thread's part of the clusters */
} km_born_work;

static inline bool km_has_bodies(const km_born_cutoff_model *m) { return m->n_clusters > m->n_loose; }
static inline bool km_has_fixed_body(const km_born_cutoff_model *m) { return m->n_clusters > m->n_moving; }

typedef void km_born_pair_pass(const km_born_work *work, km_near_part *part);

typedef struct km_born_pair_kernels {
    /* Over `near`, in this order. */
    km_born_pair_pass *descreen, *add_pairs, *add_chain_forces;
    km_born_pair_pass *add_radii_terms; /* over `within`: only the energy and its derivatives by the radii */
    km_born_pair_pass *add_fast_forces; /* over `nearest` */
    /* Whether an atom is within the reach of one of a cluster that `is_active` lacks. With `marks`, sets all such. */
    bool (*find_approached)(const km_born_work *work, km_near_part *part, float reach, uint8_t is_active[], bool marks);
} km_born_pair_kernels;

typedef struct km_born_atom_kernels {
    void (*find_radii)(const km_born_work *work, int cluster, km_pair_energies *energies);
    void (*find_dE_dI)(const km_born_work *work, int cluster, km_pair_energies *energies);
    void (*restore)(const km_born_work *work, int cluster); /* to the reference */
    /* Adds a list's forces, and with `adds_grids` those from the grids, which it clears. */
    void (*add_forces)(const km_born_work *work, const km_near_list *list, int cluster, bool adds_grids);
    /* The energy of the descreening that a part gives to the fixed body's passive clusters. */
    double (*passive_energy)(const km_born_work *work, const km_near_part *part);
} km_born_atom_kernels;

KM_DECLARE_KERNEL(km_born_pair_kernels, km_born_pair_kernels);
KM_DECLARE_KERNEL(km_born_atom_kernels, km_born_atom_kernels);

/* evaluate.c. These need the clusters placed, and except in a whole sum over bodies the moving tree built. */

/* Adds `scale` times the forces, unless `forces` is NULL, and the energies unless they are. */
km_status km_born_evaluate(km_born_work *work, km_born_mode mode, const km_vec3 positions[], km_vec3 forces[],
                           double scale, km_pair_energies *energies, km_error *err);
/* After an evaluation with KM_HOLDING, adds the forces on the fixed body. */
km_status km_born_add_fixed_forces(km_born_work *work, const km_vec3 positions[], km_error *err);
/* Needs `nearest`. */
void km_born_add_fast_forces(km_born_work *work, km_vec3 forces[], double scale, bool on_fixed);
/* Places the moving clusters and builds their tree. */
km_status km_born_place_moving(km_born_work *work, const km_vec3 positions[], km_error *err);

/* bodies.c */

/* Takes the whole sum at work->reference. */
km_status km_born_take_reference(km_born_work *work, km_error *err);
/* Chooses the active clusters for work->anchors, and calibrates. The moving clusters must be placed again after. */
km_status km_born_choose_active(km_born_work *work, km_error *err);
/* Whether `nearest` has a passive cluster that is too near another atom. */
bool km_born_is_approached(km_born_work *work);

#endif
