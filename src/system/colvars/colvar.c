#include "system/colvars/colvar.h"

#include "base/math/colvars.h"

#include <string.h>

static km_status weigh_atoms(km_system *system, const char *selection, km_resolved_site *out, km_error *err)
{
    KM_TRY(km_select_atom_set(system, selection, &system->arena, &out->set, err));
    out->shares = KM_NEW(&system->arena, double, out->set.count);
    if (!out->shares)
        return km_no_memory(err, "a centre of atoms");
    const km_atom_parameters *atoms = system->molecules->parameters.atoms;
    double mass = 0;
    for (int k = 0; k < out->set.count; k++)
        mass += atoms[out->set.atoms[k]].mass;
    if (!(mass > 0))
        return km_fail(err, KM_ERR_INPUT, "the atoms of '%.200s' have no mass, and so no centre",
                       selection ? selection : "the default");
    for (int k = 0; k < out->set.count; k++)
        out->shares[k] = atoms[out->set.atoms[k]].mass / mass;
    return KM_OK;
}

static km_status resolve_centre(km_system *system, const char *selection, km_resolved_site *site, km_error *err)
{
    KM_TRY(weigh_atoms(system, selection, site, err));
    km_arena scratch = {0};
    km_vec3 *edges;
    const km_status status = km_gather_images(system, site->set, &scratch, &edges, err);
    for (int k = 0; status == KM_OK && edges && k < site->set.count; k++)
        site->edges = km_add_scaled(site->edges, site->shares[k], edges[k]);
    km_arena_free(&scratch);
    return status;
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

static bool is_origin(km_site site)
{
    return !site.centre && !site.point.is_atom && site.point.index == KM_GROUND && km_norm(site.point.at) == 0;
}

km_status km_colvar_of_sites(km_system *system, int count, const km_site sites[], km_vec3 direction, km_colvar *out,
                             km_error *err)
{
    const bool is_projection = km_norm(direction) > 0;
    *out = (km_colvar){.kind = is_projection ? KM_COLVAR_PROJECTION : KM_COLVAR_INTERNAL,
                       .count = count,
                       .sites = KM_NEW(&system->arena, km_resolved_site, count),
                       .direction = is_projection ? km_unit(direction) : direction};
    if (!out->sites)
        return km_no_memory(err, "a force");
    km_start_place places[KM_MEASURE_TORSION] = {0};
    km_vec3 edges[KM_MEASURE_TORSION] = {0};
    for (int k = 0; k < count; k++) {
        out->sites[k].point = sites[k].point;
        KM_TRY(sites[k].centre ? resolve_centre(system, sites[k].centre, &out->sites[k], err)
                               : km_system_check_point(system, sites[k].point, err));
        places[k] = start_of(system, &out->sites[k]);
    }
    /* Along a direction from the origin, the value is a coordinate, which has no nearer image. */
    if (!is_projection || is_origin(sites[0]) == is_origin(sites[1]))
        KM_TRY(km_choose_restraint_images(system, count, places, edges, err));
    for (int k = 0; k < count; k++)
        out->sites[k].edges = km_add(out->sites[k].edges, edges[k]);
    return KM_OK;
}

km_status km_check_distinct_sites(const km_colvar *colvar, km_error *err)
{
    for (int k = 1; k < colvar->count; k++)
        for (int earlier = 0; earlier < k; earlier++)
            if (are_one(&colvar->sites[earlier], &colvar->sites[k]))
                return km_fail(err, KM_ERR_INPUT, "two of its sites are the same, so it could not act; change one");
    return KM_OK;
}

/* The reference may have its molecules together, or across the same faces as the model has. The better fit tells. */
km_status km_colvar_of_rmsd(km_system *system, km_atom_set set, km_vec3 reference[], km_colvar *out, km_error *err)
{
    *out = (km_colvar){.kind = KM_COLVAR_RMSD, .count = set.count, .atoms = set.atoms, .reference = reference};
    KM_TRY(km_gather_images(system, set, &system->arena, &out->edges, err));
    if (!out->edges)
        return KM_OK;
    km_vec3 *atoms = KM_NEW(&system->arena, km_vec3, set.count), *moved = KM_NEW(&system->arena, km_vec3, set.count);
    if (!atoms || !moved)
        return km_no_memory(err, "a template");
    for (int k = 0; k < set.count; k++) {
        const km_vec3 shift = km_box_shift(&system->box, out->edges[k]);
        atoms[k] = km_add(system->molecules->structure.positions[set.atoms[k]], shift);
        moved[k] = km_add(reference[k], shift);
    }
    km_superposition as_given, as_moved;
    KM_TRY(km_superpose(set.count, reference, atoms, NULL, &as_given, err));
    KM_TRY(km_superpose(set.count, moved, atoms, NULL, &as_moved, err));
    out->reference = as_moved.rmsd < as_given.rmsd ? moved : reference;
    return KM_OK;
}

km_status km_colvar_of_gyration(km_system *system, const char *selection, km_colvar *out, km_error *err)
{
    km_resolved_site all;
    KM_TRY(weigh_atoms(system, selection, &all, err));
    *out =
        (km_colvar){.kind = KM_COLVAR_GYRATION, .count = all.set.count, .atoms = all.set.atoms, .shares = all.shares};
    return km_gather_images(system, all.set, &system->arena, &out->edges, err);
}

KM_INLINE km_vec3 position_of(const km_state *state, const km_resolved_site *site)
{
    const km_vec3 at =
        site->set.count > 0 ? centre_of(site, state->atom_positions) : km_position_of(state, site->point);
    return km_image_of(state, at, site->edges);
}

double km_colvar_at_sites(const km_colvar *colvar, const km_state *state, km_vec3 gradient[])
{
    km_vec3 last = position_of(state, &colvar->sites[1]);
    const km_vec3 first_leg = km_sub(last, position_of(state, colvar->sites));
    if (colvar->kind == KM_COLVAR_PROJECTION) {
        gradient[0] = km_neg(colvar->direction);
        gradient[1] = colvar->direction;
        return km_dot(colvar->direction, first_leg);
    }
    if (colvar->count == 2) /* a network has thousands of these */
        return km_internal_coordinate(2, &first_leg, gradient);
    km_vec3 legs[KM_MEASURE_TORSION - 1] = {first_leg};
    for (int k = 2; k < colvar->count; k++) {
        const km_vec3 next = position_of(state, &colvar->sites[k]);
        legs[k - 1] = km_sub(next, last);
        last = next;
    }
    return km_internal_coordinate(colvar->count, legs, gradient);
}

km_status km_colvar_evaluate(const km_colvar *colvar, const km_state *state, km_vec3 gradient[], double *value,
                             km_error *err)
{
    if (colvar->kind == KM_COLVAR_CONTACTS) {
        *value = km_count_contacts(colvar, state, gradient);
        return KM_OK;
    }
    for (int k = 0; !colvar->sites && k < colvar->count; k++) {
        const km_vec3 at = state->atom_positions[colvar->atoms[k]];
        gradient[k] = colvar->edges ? km_image_of(state, at, colvar->edges[k]) : at;
    }
    if (colvar->kind == KM_COLVAR_RMSD)
        return km_rmsd_with_gradient(colvar->count, gradient, colvar->reference, value, err);
    *value = colvar->sites ? km_colvar_at_sites(colvar, state, gradient)
                           : km_gyration_with_gradient(colvar->count, gradient, colvar->shares);
    return KM_OK;
}

double km_colvar_rate(const km_colvar *colvar, const km_force_context *context, const km_vec3 gradient[])
{
    double rate = 0;
    for (int k = 0; !colvar->sites && k < colvar->count; k++)
        rate += km_dot(gradient[k], km_force_velocity(context, km_point_at_atom(colvar->atoms[k])));
    for (int s = 0; colvar->sites && s < colvar->count; s++) {
        const km_resolved_site *site = &colvar->sites[s];
        km_vec3 v = site->set.count == 0 ? km_force_velocity(context, site->point) : (km_vec3){0};
        for (int k = 0; k < site->set.count; k++)
            v = km_add_scaled(v, site->shares[k], km_force_velocity(context, km_point_at_atom(site->set.atoms[k])));
        rate += km_dot(gradient[s], v);
    }
    return rate;
}

void km_colvar_add_force(const km_colvar *colvar, km_force_context *context, const km_vec3 gradient[], double force)
{
    km_vec3 *on_atom = context->load->atom;
    for (int k = 0; !colvar->sites && k < colvar->count; k++)
        on_atom[colvar->atoms[k]] = km_add_scaled(on_atom[colvar->atoms[k]], force, gradient[k]);
    for (int s = 0; colvar->sites && s < colvar->count; s++) {
        const km_resolved_site *site = &colvar->sites[s];
        const km_vec3 on_site = km_scale(force, gradient[s]);
        if (site->set.count == 0)
            km_force_add_at_point(context, site->point, on_site);
        for (int k = 0; k < site->set.count; k++)
            on_atom[site->set.atoms[k]] = km_add_scaled(on_atom[site->set.atoms[k]], site->shares[k], on_site);
    }
}
