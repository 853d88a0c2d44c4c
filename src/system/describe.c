/* What a system says about itself. */
#include "system/system.h"

#include <stdio.h>

km_system_counts km_system_count(const km_system *system)
{
    return (km_system_counts){.atoms = system->n_atoms,
                              .cartesian_atoms = system->cut.n_free,
                              .named_bodies = system->n_named - 1,
                              .bodies = system->n_named - 1 + system->cut.n_groups,
                              .coordinates = system->tree.nq,
                              .mobilities = system->tree.nu,
                              .constraints = system->n_constraints,
                              .constraint_equations = system->tree.n_rows,
                              .loops = system->cut.n_loops,
                              .energy_terms = system->n_terms};
}

km_status km_system_body(const km_system *system, int body, km_body_info *out, km_error *err)
{
    if (body < 0 || body >= (system->finished ? system->tree.n_bodies : system->n_named))
        return km_fail(err, KM_ERR_INPUT, "there is no body %d", body);
    *out = (km_body_info){.first_q = -1, .first_u = -1, .bond = {-1, -1}};
    if (system->finished) {
        const km_joint *joint = &system->tree.joints[body];
        out->parent = joint->parent;
        out->mobilizer = joint->kind;
        out->first_q = joint->first_q;
        out->first_u = joint->first_u;
    }
    if (body < system->n_named) {
        const km_named_body *named = &system->named[body];
        out->name = named->name;
        out->parent = named->parent;
        out->mobilizer = named->kind;
        out->mass = named->shape.mass;
        return KM_OK;
    }
    const km_cut *cut = &system->cut;
    const int g = body - system->n_named;
    out->n_atoms = cut->groups[g].n_owned;
    out->bond[0] = cut->groups[g].bond[0];
    out->bond[1] = cut->groups[g].bond[1];
    for (int m = 0; m < out->n_atoms; m++) /* a group's own atoms are its first members */
        out->mass += cut->mass[cut->members[cut->first_member[g] + m]];
    return KM_OK;
}

km_status km_system_loop(const km_system *system, int loop, km_loop_info *out, km_error *err)
{
    if (loop < 0 || loop >= system->cut.n_loops)
        return km_fail(err, KM_ERR_INPUT, "there is no loop %d; the system has %d", loop, system->cut.n_loops);
    *out = system->cut.loops[loop];
    return KM_OK;
}

int km_system_body_of_atom(const km_system *system, int atom)
{
    if (atom < 0 || atom >= system->n_atoms || system->cut.owner[atom] < 0)
        return -1;
    return system->n_named + system->cut.owner[atom];
}

const char *km_system_energy_term(const km_system *system, int term)
{
    return term >= 0 && term < system->n_terms ? system->terms[term] : NULL;
}

const double *km_system_atom_masses(const km_system *system) { return system->cut.mass; }

km_description km_describe_body(const km_system *system, int body)
{
    km_description d;
    if (body < system->n_named) {
        snprintf(d.text, sizeof d.text, "body \"%.60s\"", system->named[body].name);
    } else {
        const int atom = system->cut.members[system->cut.first_member[body - system->n_named]];
        snprintf(d.text, sizeof d.text, "the body that holds %s",
                 km_atom_label(&system->molecules->structure, atom).text);
    }
    return d;
}

static km_label point_label(const km_system *system, km_point point)
{
    if (point.is_atom)
        return km_atom_label(&system->molecules->structure, point.index);
    km_label label;
    snprintf(label.text, sizeof label.text, "\"%.60s\"", system->named[point.index].name);
    return label;
}

km_description km_describe_constraint(const km_system *system, int constraint)
{
    static const char *const types[] = {[KM_CONSTRAINT_DISTANCE] = "distance",
                                        [KM_CONSTRAINT_BALL] = "ball",
                                        [KM_CONSTRAINT_WELD] = "weld",
                                        [KM_CONSTRAINT_PIN] = "pin"};
    km_description d;
    if (constraint < system->n_constraints) {
        const km_constraint_def *c = &system->constraints[constraint];
        snprintf(d.text, sizeof d.text, "constraint %d (%s, between %s and %s)", constraint, types[c->type],
                 point_label(system, c->a).text, point_label(system, c->b).text);
        return d;
    }
    const int loop = constraint - system->n_constraints, rod = loop - system->n_pinned_loops;
    const int *atom = rod < 0 ? system->cut.loops[system->pinned_loops[loop]].bond : system->cut.rods[rod].atom;
    const km_structure *s = &system->molecules->structure;
    snprintf(d.text, sizeof d.text, "the %s between %s and %s", rod < 0 ? "loop that closes" : "fixed distance",
             km_atom_label(s, atom[0]).text, km_atom_label(s, atom[1]).text);
    return d;
}
