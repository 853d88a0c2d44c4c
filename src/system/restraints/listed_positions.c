/* They act from outside, also on a rigid body, so they are a force of their own and no part of the force field. */
#include "system/restraints/listed_positions.h"

#include "base/math/box.h"
#include "system/elements/element.h"

typedef struct position {
    int atom;
    km_vec3 stiffness;
    double radius;
    km_vec3 at, edges;
} position;

typedef struct positions {
    const position *terms;
    int count;
} positions;

/* As in GROMACS, however far an atom is. In a slanted box that need not be the image in the brick. */
static km_vec3 shortest_image(const km_mat3 *box, km_vec3 separation)
{
    const km_vec3 in_brick = km_nearest_image(box, separation);
    const bool is_slanted = box && (box->row[1].x != 0 || box->row[2].x != 0 || box->row[2].y != 0);
    return is_slanted && 2 * km_norm(in_brick) > km_box_width(box)
               ? km_add(in_brick, km_box_shift(box, km_box_nearest_edges(box, in_brick)))
               : in_brick;
}

static km_status apply(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const positions *all = data;
    const km_mat3 *box = km_force_box(context);
    double energy = 0;
    for (const position *t = all->terms; t < all->terms + all->count; t++) {
        const km_vec3 reference = box ? km_add(t->at, km_box_shift(box, t->edges)) : t->at, k = t->stiffness;
        const km_vec3 way = shortest_image(box, km_sub(reference, context->state->atom_positions[t->atom]));
        const km_vec3 pull = {k.x * way.x, k.y * way.y, k.z * way.z};
        double share = 1; /* of the way, that lies beyond the radius */
        if (t->radius != 0) {
            const double distance =
                km_norm((km_vec3){k.x != 0 ? way.x : 0, k.y != 0 ? way.y : 0, k.z != 0 ? way.z : 0});
            const bool is_held = t->radius > 0 ? distance > t->radius : distance < -t->radius && distance > 0;
            share = is_held ? 1 - fabs(t->radius) / distance : 0;
        }
        energy += 0.5 * share * share * km_dot(pull, way);
        context->load->atom[t->atom] = km_add_scaled(context->load->atom[t->atom], share, pull);
    }
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

km_status km_add_listed_positions(km_system *system, km_error *err)
{
    static const char *const terms[] = {"position-restraint"};
    const km_parameters *p = &system->molecules->parameters;
    const positions all = {(const position *)p->terms[KM_POSITION], p->n_terms[KM_POSITION]};
    const km_force_def force = {.terms = terms, .n_terms = 1, .apply = apply};
    return all.count > 0 ? km_add_element(system, force, &all, sizeof all, err) : KM_OK;
}
