#include "system/restraints/site.h"

#include <string.h>

static km_status gather_centre(km_system *system, km_resolved_site *site, km_error *err)
{
    km_arena scratch = {0};
    km_vec3 *edges;
    const km_status status = km_gather_images(system, site->set, &scratch, &edges, err);
    for (int k = 0; status == KM_OK && edges && k < site->set.count; k++)
        site->edges = km_add_scaled(site->edges, site->shares[k], edges[k]);
    km_arena_free(&scratch);
    return status;
}

static km_status resolve_site(km_system *system, km_site site, km_resolved_site *out, km_error *err)
{
    *out = (km_resolved_site){.point = site.point};
    if (!site.centre)
        return km_system_check_point(system, site.point, err);
    KM_TRY(km_select_atom_set(system, site.centre, &system->arena, &out->set, err));
    out->shares = KM_NEW(&system->arena, double, out->set.count);
    if (!out->shares)
        return km_no_memory(err, "a centre of atoms");
    const km_atom_parameters *atoms = system->molecules->parameters.atoms;
    double mass = 0;
    for (int k = 0; k < out->set.count; k++)
        mass += atoms[out->set.atoms[k]].mass;
    if (!(mass > 0))
        return km_fail(err, KM_ERR_INPUT, "the atoms of '%.200s' have no mass, and so no centre", site.centre);
    for (int k = 0; k < out->set.count; k++)
        out->shares[k] = atoms[out->set.atoms[k]].mass / mass;
    return gather_centre(system, out, err);
}

static bool are_one(const km_resolved_site *a, const km_resolved_site *b)
{
    if (a->set.count != b->set.count)
        return false;
    if (a->set.count > 0)
        return memcmp(a->set.atoms, b->set.atoms, (size_t)a->set.count * sizeof *a->set.atoms) == 0;
    return a->point.is_atom == b->point.is_atom && a->point.index == b->point.index &&
           (a->point.is_atom || km_distance(a->point.at, b->point.at) == 0);
}

static km_vec3 centre_of(const km_resolved_site *site, const km_vec3 positions[])
{
    km_vec3 centre = {0};
    for (int k = 0; k < site->set.count; k++)
        centre = km_add_scaled(centre, site->shares[k], positions[site->set.atoms[k]]);
    return centre;
}

static km_start_place start_of(const km_system *system, const km_resolved_site *site)
{
    if (site->set.count == 0)
        return km_start_of_point(system, site->point);
    const km_vec3 centre = centre_of(site, system->molecules->structure.positions);
    return (km_start_place){km_add(centre, km_box_shift(&system->box, site->edges)), site->set.atoms[0]};
}

km_status km_resolve_sites(km_system *system, int count, const km_site sites[], km_resolved_site out[], km_error *err)
{
    km_start_place places[KM_MEASURE_TORSION] = {0};
    km_vec3 edges[KM_MEASURE_TORSION];
    for (int k = 0; k < count; k++) {
        KM_TRY(resolve_site(system, sites[k], &out[k], err));
        for (int earlier = 0; earlier < k; earlier++)
            if (are_one(&out[earlier], &out[k]))
                return km_fail(err, KM_ERR_INPUT, "two of its sites are the same, so it could not act; change one");
        places[k] = start_of(system, &out[k]);
        edges[k] = out[k].edges;
    }
    KM_TRY(km_choose_restraint_images(system, count, places, edges, err));
    for (int k = 0; k < count; k++)
        out[k].edges = edges[k];
    return KM_OK;
}

km_vec3 km_site_position(const km_force_context *context, const km_resolved_site *site)
{
    const km_state *state = context->state;
    const km_vec3 at =
        site->set.count > 0 ? centre_of(site, state->atom_positions) : km_position_of(state, site->point);
    return km_image_of(state, at, site->edges);
}

void km_add_at_site(km_force_context *context, const km_resolved_site *site, km_vec3 force)
{
    if (site->set.count == 0)
        km_force_add_at_point(context, site->point, force);
    for (int k = 0; k < site->set.count; k++) {
        km_vec3 *on_atom = &context->load->atom[site->set.atoms[k]];
        *on_atom = km_add_scaled(*on_atom, site->shares[k], force);
    }
}
