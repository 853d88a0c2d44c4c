/* What all the families do in making a topology. */
#include "molecule/beads/terms.h"

#include "base/math/box.h"
#include "molecule/complete/complete.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEAR = 4096 };

void km_add_bead_term(km_bead_builder *b, km_form form, const int beads[], const double values[])
{
    km_parameters_add(b->out, form, beads, values);
    km_parameters_add(b->out, KM_EXCLUSION, (int[]){beads[0], beads[km_forms[form].n_atoms - 1]}, NULL);
}

void km_add_bead_bond(km_bead_builder *b, int i, int j, km_bead_spring spring)
{
    km_structure_add_bond(b->s, i, j);
    km_add_bead_term(b, KM_BOND, (int[]){i, j}, (double[]){spring.k, spring.rest});
}

void km_add_bead_angle(km_bead_builder *b, int last_residue, km_bead_spring spring)
{
    const int i = km_backbone_bead(b, last_residue - 2), j = km_backbone_bead(b, last_residue - 1),
              k = km_backbone_bead(b, last_residue);
    km_add_bead_term(b, KM_ANGLE, (int[]){i, j, k}, (double[]){spring.k, spring.rest});
}

void km_add_native_pair(km_bead_builder *b, km_form form, int i, int j, double strength)
{
    const int pair[] = {i, j};
    if (km_map_find(&b->tied, pair, sizeof pair) || !km_map_put(&b->tied, &b->scratch, pair, sizeof pair, 0))
        return;
    const bool nearest = form == KM_CONTACT || b->chain[b->s->atoms[i].residue] != b->chain[b->s->atoms[j].residue];
    const km_vec3 apart = km_sub(b->s->positions[j], b->s->positions[i]);
    km_add_bead_term(b, form, pair,
                     (double[]){strength, km_norm(nearest ? km_nearest_image(b->job->box, apart) : apart), nearest});
}

void km_set_bead(km_bead_builder *b, int bead, const char *type_name)
{
    const km_bead_type *type = km_find_bead_type(b->model, type_name);
    const double protons = (type->charge - type->deprotonated_charge) / (1 + pow(10, b->job->ph - type->pka));
    b->out->atoms[bead] = (km_atom_parameters){.mass = type->mass,
                                               .charge = type->deprotonated_charge + protons,
                                               .bead_type = (short)(type - b->model->types),
                                               .is_crowder = type->is_crowder,
                                               .sigma = type->sigma,
                                               .lambda = type->lambda,
                                               .only_listed_exclusions = true};
}

bool km_start_bead_grid(km_bead_builder *b, const km_structure *s, double radius, km_grid *grid)
{
    if (!km_grid_start(grid, &b->scratch, s->positions, s->n_atoms))
        return false;
    km_grid_reset(grid, b->job->wrapping, radius);
    return true;
}

/* Wrapped chains are made whole one by one, so then the others count at any image, and the atom's own as it lies. */
km_status km_gather_near_beads(km_bead_builder *b, const km_structure *s, const km_grid *grid, int atom, double radius,
                               int *count, km_error *err)
{
    const int n_found = km_grid_gather(grid, s->positions[atom], radius, b->near, MOST_NEAR);
    *count = 0;
    if (n_found == MOST_NEAR)
        return km_fail(err, KM_ERR_INPUT, "%d atoms lie within %g nm of one point; check the coordinates", MOST_NEAR,
                       radius);
    for (int k = 0; k < n_found; k++) {
        const int other = b->near[k];
        if (!grid->box || b->chain[s->atoms[atom].residue] != b->chain[s->atoms[other].residue] ||
            km_distance(s->positions[atom], s->positions[other]) <= radius)
            b->near[(*count)++] = other;
    }
    return KM_OK;
}

/* A short gap leaves its beads as near as neighbours are, so the atoms that would be bonded decide, or else the
 * numbers. */
static bool follows_gap(const km_bead_builder *b, int r)
{
    const double longest = 1;           /* nm: more than any two neighbours in a chain are apart */
    const double longest_of_cas = 0.45; /* likewise */
    const double apart = km_bead_distance(b, km_backbone_bead(b, r - 1), km_backbone_bead(b, r));
    int atoms[2];
    const double link = km_link_atoms(b->job->atoms, r - 1, r, atoms);
    if (isfinite(link))
        return link >= km_longest_link;
    const bool skips = b->s->residues[r].number > b->s->residues[r - 1].number + 1;
    return apart > (skips ? longest_of_cas : longest);
}

/* Consecutive residues are bonded whatever lies between them, which users of atomic structures may not expect. */
static void warn_of_gaps(const km_bead_builder *b)
{
    int count = 0, first = 0;
    for (int r = b->s->n_residues - 1; r > 0; r--)
        if (km_follows_in_chain(b, r, 1) && follows_gap(b, r)) {
            count++;
            first = r;
        }
    if (count > 0)
        km_note(b->job->notes, KM_NOTE_WARNING,
                "%s: %d bonds cross a gap, the first from %s to %s; fill such a gap, end the chain there "
                "with TER, or give the `box` that the file was wrapped into",
                b->job->entry->structure, count, km_residue_label(b->s, first - 1).text,
                km_residue_label(b->s, first).text);
}

/* In this order consecutive terms seldom share a bead, so one's force need not wait for the other's. */
static int compare_spans(const void *a, const void *b)
{
    const int *first = a, *second = b;
    const int by_span = (first[1] - first[0]) - (second[1] - second[0]);
    return by_span != 0 ? by_span : first[0] - second[0];
}

static km_status build(km_bead_builder *b, km_error *err)
{
    b->chain = KM_NEW(&b->scratch, int, b->s->n_residues);
    b->in_domain = KM_NEW(&b->scratch, bool, b->s->n_atoms);
    b->near = KM_NEW(&b->scratch, int, MOST_NEAR);
    b->out->atoms = KM_NEW(&b->out->arena, km_atom_parameters, b->s->n_atoms);
    if (b->scratch.failed || !b->out->atoms)
        return km_no_memory(err, "the beads");
    for (int r = 1; r < b->s->n_residues; r++)
        b->chain[r] = b->chain[r - 1] + km_starts_chain(b->s, r);
    b->out->own_pairs = b->model->family->pairs;
    memcpy(b->out->own_pairs.name, b->model->name, sizeof b->model->name);
    KM_TRY(b->model->family->build(b, err));
    for (km_form form = KM_NETWORK; form <= KM_CONTACT; form++)
        if (b->out->n_terms[form] > 0)
            qsort(b->out->terms[form], (size_t)b->out->n_terms[form], km_term_size(form), compare_spans);
    if (b->job->entry->structure)
        warn_of_gaps(b);
    return b->scratch.failed || b->out->arena.failed || b->s->arena.failed ? km_no_memory(err, "the beads") : KM_OK;
}

km_status km_assign_bead_parameters(const km_bead_job *job, km_error *err)
{
    km_bead_builder b = {.job = job, .model = job->model, .s = job->beads, .out = job->parameters};
    const km_status status = build(&b, err);
    km_arena_free(&b.scratch);
    return status;
}
