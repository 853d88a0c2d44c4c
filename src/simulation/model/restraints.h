/* The kinds of force that are restraints. */
#ifndef KM_SIMULATION_MODEL_RESTRAINTS_H
#define KM_SIMULATION_MODEL_RESTRAINTS_H

#include "simulation/model/builder.h"

/* A site is a point, or the `centre` of a selection. */
extern const km_key km_site_keys[];
km_status km_read_site(const km_builder *in, const km_node *section, km_site *out, km_error *err);

extern const km_key km_distance_keys[], km_angle_keys[], km_torsion_keys[], km_position_keys[], km_template_keys[],
    km_morph_keys[], km_base_pair_keys[], km_stack_keys[], km_helices_keys[], km_strands_keys[], km_stacking_keys[];

/* For a distance, an angle or a torsion, whose choice's value is its km_measure. */
km_status km_add_measured(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_position(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_template(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_morph(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_base_pair(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_stack(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_helices(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_strands(const km_builder *to, const km_node *entry, km_error *err);
km_status km_add_stacking(const km_builder *to, const km_node *entry, km_error *err);

/* Reads the structures that restraints refer to, once for all the systems of the protocol. */
km_status km_load_references(km_model *model, const km_notes *notes, km_error *err);
/* Those of one entry, for all atoms; NULL if it names no structure. */
const km_vec3 *km_loaded_positions(const km_model *model, const km_node *entry);

/* Of a distance, an angle or a torsion: all but its sites. */
km_restraint_def km_read_range_and_well(const km_node *entry);

typedef struct km_nucleotide_text {
    char by_number[48];
} km_nucleotide_text;

/* The selection that a pair's or a stack's `a` or `b` stands for. It may lie in `room`. */
const char *km_read_nucleotide(const km_node *entry, const char *key, km_nucleotide_text *room);

#endif
