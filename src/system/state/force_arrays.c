/* What a force may read and add to, for all the atoms at once. */
#include "system/state/state.h"

#include <kinemol/force_arrays.h>

int km_force_atom_count(const km_force_context *context) { return context->state->system->n_atoms; }
const km_vec3 *km_force_atom_positions(const km_force_context *context) { return context->state->atom_positions; }

void km_force_add_at_atoms(km_force_context *context, const km_vec3 forces[])
{
    km_vec3 *sum = context->load->atom;
    for (int i = 0; i < context->state->system->n_atoms; i++)
        sum[i] = km_add(sum[i], forces[i]);
}
