/* The geometry of virtual sites: their positions, and the derivatives that carry forces and velocities. */
#include "molecule/virtual_sites.h"

#include "base/math/vec3.h"

KM_INLINE void add_parent(km_site_sums *sums, const km_site_parent *parent, km_vec3 value)
{
    sums->origin = km_add_scaled(sums->origin, parent->origin, value);
    sums->u = km_add_scaled(sums->u, parent->u, value);
    sums->v = km_add_scaled(sums->v, parent->v, value);
}

void km_add_to_site_sums(km_site_sums *sums, const km_site_parent *parent, km_vec3 value)
{
    add_parent(sums, parent, value);
}

/* Differences from the first parent keep their digits far from the origin. */
KM_INLINE km_site_sums sums_of(const km_virtual_sites *all, const km_virtual_site *site, const km_vec3 values[])
{
    const km_site_parent *parents = all->parents + site->first_parent;
    const km_vec3 first = values[parents[0].atom];
    km_site_sums sums = {.origin = first};
    for (int k = 1; k < site->n_parents; k++)
        add_parent(&sums, &parents[k], km_sub(values[parents[k].atom], first));
    return sums;
}

static km_vec3 offset_of(const km_virtual_site *site, km_vec3 u, km_vec3 v)
{
    if (site->offset == KM_OFFSET_ALONG)
        return km_scale(site->local.x, km_unit(u));
    if (site->offset == KM_OFFSET_CROSS)
        return km_scale(site->local.z, km_cross(u, v));
    const km_vec3 x = km_unit(u), z = km_unit(km_cross(u, v));
    return km_mat3_apply_transposed((km_mat3){{x, km_cross(z, x), z}}, site->local);
}

/* The force on a vector, from that on its unit vector. */
static km_vec3 through_unit(km_vec3 vector, km_vec3 force)
{
    const double inverse = 1 / km_norm(vector);
    return km_scale(inverse, km_add_scaled(force, -km_dot(vector, force) * inverse * inverse, vector));
}

/* The forces on the three sums that do the same work as `force` on the site. */
static km_site_sums forces_on_sums(const km_virtual_site *site, km_site_sums at, km_vec3 force)
{
    km_site_sums on = {.origin = force};
    km_vec3 on_normal = {0};
    if (site->offset == KM_OFFSET_ALONG) {
        on.u = through_unit(at.u, km_scale(site->local.x, force));
    } else if (site->offset == KM_OFFSET_CROSS) {
        on_normal = km_scale(site->local.z, force);
    } else if (site->offset == KM_OFFSET_FRAME) {
        const km_vec3 normal = km_cross(at.u, at.v), x = km_unit(at.u), z = km_unit(normal), c = site->local;
        on.u = through_unit(at.u, km_add_scaled(km_scale(c.x, force), c.y, km_cross(force, z)));
        on_normal = through_unit(normal, km_add_scaled(km_scale(c.z, force), c.y, km_cross(x, force)));
    }
    on.u = km_add(on.u, km_cross(at.v, on_normal));
    on.v = km_cross(on_normal, at.u);
    return on;
}

void km_place_virtual_sites(const km_virtual_sites *all, km_span sites, km_vec3 positions[])
{
    for (int k = sites.begin; k < sites.end; k++) {
        const km_virtual_site *site = &all->sites[k];
        if (site->offset == KM_OFFSET_NONE) {
            positions[site->atom] = sums_of(all, site, positions).origin;
        } else {
            const km_site_sums at = sums_of(all, site, positions);
            positions[site->atom] = km_add(at.origin, offset_of(site, at.u, at.v));
        }
    }
}

void km_pass_on_site_forces(const km_virtual_sites *all, km_span sites, const km_vec3 positions[], km_vec3 forces[])
{
    for (int k = sites.end - 1; k >= sites.begin; k--) {
        const km_virtual_site *site = &all->sites[k];
        const km_site_parent *first = all->parents + site->first_parent, *end = first + site->n_parents;
        const km_vec3 force = forces[site->atom];
        forces[site->atom] = (km_vec3){0};
        for (const km_site_parent *parent = first; parent < end; parent++)
            forces[parent->atom] = km_add_scaled(forces[parent->atom], parent->origin, force);
        if (site->offset == KM_OFFSET_NONE)
            continue;
        const km_site_sums on = forces_on_sums(site, sums_of(all, site, positions), force);
        for (const km_site_parent *parent = first; parent < end; parent++)
            forces[parent->atom] = km_add_scaled(km_add_scaled(forces[parent->atom], parent->u, on.u), parent->v, on.v);
    }
}

/* Each component is the power of a unit force along its axis. */
km_vec3 km_site_velocity(const km_virtual_site *site, km_site_sums positions, km_site_sums velocities)
{
    double power[3];
    for (int axis = 0; axis < 3; axis++) {
        const km_site_sums on = forces_on_sums(site, positions, km_mat3_identity().row[axis]);
        power[axis] = km_dot(on.origin, velocities.origin) + km_dot(on.u, velocities.u) + km_dot(on.v, velocities.v);
    }
    return (km_vec3){power[0], power[1], power[2]};
}

static km_site_sums moved(km_site_sums positions, double time, km_site_sums velocities)
{
    return (km_site_sums){.u = km_add_scaled(positions.u, time, velocities.u),
                          .v = km_add_scaled(positions.v, time, velocities.v)};
}

/* The part that is quadratic in the velocities is a central difference, good to about ten digits. */
km_vec3 km_site_acceleration(const km_virtual_site *site, km_site_sums positions, km_site_sums velocities,
                             km_site_sums accelerations)
{
    const km_vec3 linear = km_site_velocity(site, positions, accelerations);
    const double time =
        1e-5 * (km_norm(positions.u) + km_norm(positions.v)) / (km_norm(velocities.u) + km_norm(velocities.v));
    if (!(time > 0 && isfinite(time)))
        return linear;
    const km_vec3 later = km_site_velocity(site, moved(positions, time, velocities), velocities);
    const km_vec3 earlier = km_site_velocity(site, moved(positions, -time, velocities), velocities);
    return km_add_scaled(linear, 0.5 / time, km_sub(later, earlier));
}
