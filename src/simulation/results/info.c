/* `kinemol info`: what the input was cut into. */
#include "simulation/results/results.h"

#include "molecule/molecules.h"

#include <stdlib.h>
#include <string.h>

/* Consecutive residues of one chain that have atoms in one body. */
typedef struct span {
    int first, last;
    json_t *list; /* the body's spans so far */
} span;

static void put_span(km_json_builder *builder, const km_structure *structure, const span *run)
{
    const km_residue *first = &structure->residues[run->first], *last = &structure->residues[run->last];
    km_error text;
    km_write_error(&text, "%s:%d%.1s", first->chain, first->number, &first->insertion_code);
    if (last != first)
        km_error_append(&text, "-%d%.1s", last->number, &last->insertion_code);
    km_put(builder, run->list, NULL, km_json_any_text(text.message));
}

static km_status put_residues(km_json_builder *builder, const km_system *system, const km_structure *structure,
                              km_error *err)
{
    const int n_bodies = km_system_count(system).bodies;
    span *spans = calloc((size_t)n_bodies + 1, sizeof *spans);
    if (!spans)
        return km_no_memory(err, "the report");
    for (int atom = 0; atom < structure->n_atoms; atom++) {
        const int body = km_system_body_of_atom(system, atom), residue = structure->atoms[atom].residue;
        if (body <= KM_GROUND)
            continue;
        span *open = &spans[body];
        if (!open->list) {
            json_t *row = json_array_get(json_object_get(builder->root, "bodies"), (size_t)body - 1);
            open->list = km_put(builder, row, "residues", json_array());
            open->first = residue;
        } else if (residue > open->last + 1 ||
                   strcmp(structure->residues[residue].chain, structure->residues[open->last].chain) != 0) {
            put_span(builder, structure, open);
            open->first = residue;
        }
        open->last = residue;
    }
    for (int body = 1; body <= n_bodies; body++)
        if (spans[body].list)
            put_span(builder, structure, &spans[body]);
    free(spans);
    return KM_OK;
}

static void put_bond(km_json_builder *builder, json_t *row, const km_molecules *molecules, const int bond[2])
{
    km_put(builder, row, "bond", json_pack("[ii]", bond[0], bond[1]));
    km_put(builder, row, "between",
           json_pack("[oo]", km_json_any_text(km_atom_label(&molecules->structure, bond[0]).text),
                     km_json_any_text(km_atom_label(&molecules->structure, bond[1]).text)));
}

km_status km_put_info(km_json_builder *builder, km_run *run, km_error *err)
{
    const km_system *system = run->plan->system;
    const km_molecules *molecules = run->plan->model->molecules;
    const km_system_counts counts = km_system_count(system);
    KM_TRY(km_start_report(builder, run->state, err));
    km_put(builder, builder->root, "cartesian_atoms", json_integer(counts.cartesian_atoms));

    json_t *bodies = km_put(builder, builder->root, "bodies", json_array());
    for (int index = 1; index <= counts.bodies; index++) {
        km_body_info body;
        KM_TRY(km_system_body(system, index, &body, err));
        json_t *row =
            km_put(builder, bodies, NULL,
                   json_pack("{si ss? si ss sf si}", "index", index, "name", body.name, "parent", body.parent,
                             "mobilizer", km_mobilizer_name(body.mobilizer), "mass", body.mass, "atoms", body.n_atoms));
        if (molecules && body.bond[0] >= 0)
            put_bond(builder, row, molecules, body.bond);
    }
    json_t *loops = km_put(builder, builder->root, "loops", json_array());
    for (int index = 0; molecules && index < counts.loops; index++) {
        km_loop_info loop;
        KM_TRY(km_system_loop(system, index, &loop, err));
        json_t *row =
            km_put(builder, loops, NULL, json_pack("{ss}", "closed_by", loop.by_forces ? "forces" : "constraints"));
        put_bond(builder, row, molecules, loop.bond);
    }
    json_t *constraints = km_put(builder, builder->root, "constraints", json_array());
    KM_EACH (entry, km_node_find(run->plan->model->input->root, "constraints"))
        km_put(builder, constraints, NULL, json_pack("{ss}", "type", km_node_find(entry, "type")->value.choice->name));
    return molecules ? put_residues(builder, system, &molecules->structure, err) : KM_OK;
}
