/* From a checked input to the library's molecules and systems. */
#ifndef KM_SIMULATION_MODEL_MODEL_H
#define KM_SIMULATION_MODEL_MODEL_H

#include "simulation/input/input.h"

#include <kinemol/kinemol.h>

typedef struct km_loaded_map {
    const km_node *entry; /* of `forces` */
    km_density *map;
    km_map_force_def force; /* with what was chosen by default */
} km_loaded_map;

typedef struct km_loaded_reference {
    const km_node *entry;
    const km_vec3 *positions; /* of all atoms */
} km_loaded_reference;

/* Of umbrella sampling. */
typedef struct km_windows {
    int count;
    double *centres, *stiffnesses;
    int symmetry; /* along the distance between two partners, 1, or 2 if they are alike; otherwise 0 */
} km_windows;

/* What all the systems of one input share. */
typedef struct km_model {
    km_arena arena;
    const km_input *input;
    km_molecules *molecules;        /* NULL if there are none */
    const km_molecule_def *entries; /* one for each of `molecules`, with what was chosen by default */
    km_forcefield_def surroundings; /* likewise */
    unsigned long arrays_checksum;  /* of the entries that came as arrays; 0 if there are none */
    bool *chosen;                   /* room for a selection */
    km_loaded_map *maps;
    int n_maps;
    km_loaded_reference *references;
    int n_references;
    const struct km_plumed_script *plumed; /* read with the plan; or NULL */
    km_windows windows;
    double replica_temperature, solute_scale; /* 0, unless the model is that of one replica, which has its own */
    km_status (*add_forces)(void *user, km_system *system, km_error *err); /* the caller's own, or NULL */
    void *user;
} km_model;

/* Loads the molecules. Free the model whether or not this succeeds. */
km_status km_model_load(km_model *model, const km_input *input, km_notes notes, km_error *err);
void km_model_free(km_model *model);

/* Marks the atoms of `exchange.solute` in model->chosen. */
km_status km_model_choose_solute(const km_model *model, km_error *err);

/* Reads a `mobility` section, which may be NULL. It takes the masses that it does not give from `inherited`, if that
 * is not NULL, and nothing else. */
km_status km_model_mobility(km_model *model, const km_node *section, const km_mobility_def *inherited,
                            km_mobility_def *out, km_error *err);

void km_note_default_mobility(const km_model *model, const km_notes *notes);
/* For the studies that have no use for opened angles. */
km_status km_take_internal_as_torsion(km_model *model, km_mobility_def *def, bool *changed, km_error *err);

/* A finished system, read from `section`. Bodies, constraints and forces are the same in every mobility. `fixman` is
 * the temperature of that correction, or 0 for none. With `soft`, the soft model stands in for the force field. */
km_status km_model_build(const km_model *model, const km_mobility_def *mobility, const km_node *section, double fixman,
                         bool soft, km_system **out, km_error *err);

#endif
