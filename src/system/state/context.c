/* What a force may read and add to. */
#include "system/state/state.h"

double km_force_time(const km_force_context *context) { return context->state->time; }
const km_mat3 *km_force_box(const km_force_context *context) { return km_state_box(context->state); }
double *km_force_memory(km_force_context *context) { return context->state->memory + context->force->first_memory; }
uint64_t km_force_epoch(const km_force_context *context) { return context->state->epoch; }
bool km_force_wants_energy(const km_force_context *context) { return context->wants_energy; }

km_vec3 km_force_position(const km_force_context *context, km_point point)
{
    return km_position_of(context->state, point);
}

/* A force that did not declare its use of velocity would be reused after u changed. It gets NaN or NULL, not a number
 * that goes stale. */
static bool may_read_velocities(const km_force_context *context)
{
    return context->force->def.uses_velocity || !context->load;
}

km_vec3 km_force_velocity(const km_force_context *context, km_point point)
{
    return may_read_velocities(context) ? km_velocity_of(context->state, point) : (km_vec3){NAN, NAN, NAN};
}

const double *km_force_u(const km_force_context *context, int body)
{
    const km_kinematics *kin = &context->state->kin;
    return may_read_velocities(context) ? kin->u + kin->tree->joints[body].first_u : NULL;
}

const double *km_force_q(const km_force_context *context, int body)
{
    const km_kinematics *kin = &context->state->kin;
    return kin->q + kin->tree->joints[body].first_q;
}

void km_force_add_at_point(km_force_context *context, km_point point, km_vec3 force)
{
    km_load *load = context->load;
    if (point.is_atom)
        load->atom[point.index] = km_add(load->atom[point.index], force);
    else
        load->body[point.index] =
            km_spatial_add(load->body[point.index], km_force_at(km_arm_of(context->state, point), force));
}

void km_force_add_torque(km_force_context *context, km_point on, km_vec3 torque)
{
    const km_carrier carrier = km_carrier_of(context->state->system, on);
    if (!km_is_particle(carrier))
        context->load->body[carrier].angular = km_add(context->load->body[carrier].angular, torque);
}

void km_force_add_at_joint(km_force_context *context, int body, int coordinate, double force)
{
    context->load->mobility[context->state->kin.tree->joints[body].first_u + coordinate] += force;
}

void km_force_add_energy(km_force_context *context, int term, double energy)
{
    context->load->energy[context->force->term[term]] += energy;
}
