/* The beads' own parameters, and the terms that are listed one by one. */
#include "molecule/beads/beads.h"

#include "base/error.h"
#include "base/math/angles.h"
#include "base/math/box.h"
#include "base/math/constants.h"
#include "molecule/complete/complete.h"
#include "molecule/elements.h"
#include "molecule/selection.h"
#include "molecule/space/grid.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEAR = 4096, GO_LEAST_SEPARATION = 4 };

typedef struct builder {
    const km_bead_job *job;
    const km_bead_model *model;
    km_structure *s;
    km_parameters *out;
    km_arena scratch;
    int *chain;      /* for each residue */
    bool *in_domain; /* for each bead */
    km_map tied;     /* pairs of beads */
    int *near;       /* room for MOST_NEAR */
} builder;

static int backbone(const builder *b, int residue) { return b->s->residues[residue].first_atom; }

/* Whether this many residues lie before one in its chain. */
static bool follows(const builder *b, int residue, int count)
{
    return residue >= count && b->chain[residue - count] == b->chain[residue];
}

static double distance(const builder *b, int i, int j) { return km_distance(b->s->positions[i], b->s->positions[j]); }

/* With the exclusion of its two ends. */
static void add_term(builder *b, km_form form, const int beads[], const double values[])
{
    km_parameters_add(b->out, form, beads, values);
    km_parameters_add(b->out, KM_EXCLUSION, (int[]){beads[0], beads[km_forms[form].n_atoms - 1]}, NULL);
}

static void add_bond(builder *b, int i, int j, km_bead_spring spring)
{
    km_structure_add_bond(b->s, i, j);
    add_term(b, KM_BOND, (int[]){i, j}, (double[]){spring.k, spring.rest});
}

static void add_angle(builder *b, int last_residue, km_bead_spring spring)
{
    const int i = backbone(b, last_residue - 2), j = backbone(b, last_residue - 1), k = backbone(b, last_residue);
    add_term(b, KM_ANGLE, (int[]){i, j, k}, (double[]){spring.k, spring.rest});
}

/* Once for a pair, at the distance that it has. */
static void tie(builder *b, km_form form, int i, int j, double strength)
{
    const int pair[] = {i, j};
    if (km_map_find(&b->tied, pair, sizeof pair) || !km_map_put(&b->tied, &b->scratch, pair, sizeof pair, 0))
        return;
    const bool nearest = form == KM_CONTACT || b->chain[b->s->atoms[i].residue] != b->chain[b->s->atoms[j].residue];
    const km_vec3 apart = km_sub(b->s->positions[j], b->s->positions[i]);
    add_term(b, form, pair,
             (double[]){strength, km_norm(nearest ? km_nearest_image(b->job->box, apart) : apart), nearest});
}

static void set_bead(builder *b, int bead, const char *type_name)
{
    const km_bead_type *type = km_find_bead_type(b->model, type_name);
    b->out->atoms[bead] = (km_atom_parameters){.mass = type->mass,
                                               .charge = type->charge / (1 + pow(10, b->job->ph - type->pka)),
                                               .sigma = type->sigma,
                                               .lambda = type->lambda,
                                               .only_listed_exclusions = true};
}

/* An empty grid for a structure's atoms, which is periodic if they were wrapped. */
static bool start_grid(builder *b, const km_structure *s, double radius, km_grid *grid)
{
    if (!km_grid_start(grid, &b->scratch, s->positions, s->n_atoms))
        return false;
    km_grid_reset(grid, b->job->wrapping, radius);
    return true;
}

/* Wrapped chains are made whole one by one, so then the others count at any image, and the atom's own as it lies. */
static km_status gather_near(builder *b, const km_structure *s, const km_grid *grid, int atom, double radius,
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

/* CALVADOS */

static km_status add_network(builder *b, const bool chosen[], km_grid *grid, km_error *err)
{
    const km_structure *s = b->s;
    for (int j = 0, count; j < s->n_atoms; j++) {
        if (!chosen[j])
            continue;
        b->in_domain[j] = true;
        KM_TRY(gather_near(b, s, grid, j, b->model->network.reach, &count, err));
        for (int k = 0; k < count; k++)
            if (b->near[k] <= j - 2)
                tie(b, KM_NETWORK, b->near[k], j, b->model->network.k);
        km_grid_add(grid, j);
    }
    for (int j = 0; j < s->n_atoms; j++)
        km_grid_remove(grid, j);
    return KM_OK;
}

static km_status select_domain(const builder *b, const char *selection, bool chosen[], km_error *err)
{
    const km_structure *s = b->s;
    KM_TRY(km_select(s, selection ? selection : "", chosen, err));
    if (!memchr(chosen, true, (size_t)s->n_atoms))
        return km_fail(err, KM_ERR_INPUT, "the domain \"%.200s\" selects nothing; check its chains and residue numbers",
                       selection);
    for (int j = 0; j < s->n_atoms; j++)
        if (chosen[j] && s->residues[s->atoms[j].residue].kind == KM_RESIDUE_NUCLEIC)
            return km_fail(err, KM_ERR_INPUT,
                           "the domain \"%.200s\" holds %s, but RNA takes no domains; add \"and protein\"", selection,
                           km_residue_label(s, s->atoms[j].residue).text);
    return km_note_unmatched(s, selection, b->job->notes, err);
}

static km_status add_found_networks(builder *b, km_grid *grid, bool chosen[], km_error *err)
{
    enum { MOST_SHOWN = 12 };
    const km_bead_job *job = b->job;
    km_domains found;
    if (!km_find_domains(job->atoms, job->errors, &b->scratch, &found))
        return km_no_memory(err, "the domains");
    if (found.count == 0)
        km_note(job->notes, KM_NOTE_INFO, "%s: no folded domain was found from its %s, so it runs as disordered",
                job->entry->structure, found.evidence);
    else
        km_note(job->notes, KM_NOTE_INFO,
                "%s: %d folded domain%s found from its %s; to overrule that, give `domains`, or `domains: none`",
                job->entry->structure, found.count, found.count > 1 ? "s were" : " was", found.evidence);
    for (int d = 1; d <= found.count; d++) {
        const char *selection = km_describe_domain(job->atoms, &found, d, &b->scratch);
        if (!selection)
            return km_no_memory(err, "the domains");
        km_note(job->notes, d <= MOST_SHOWN ? KM_NOTE_INFO : KM_NOTE_DETAIL, "domain %d: %s", d, selection);
        for (int j = 0; j < b->s->n_atoms; j++)
            chosen[j] = found.of_residue[b->s->atoms[j].residue] == d;
        KM_TRY(add_network(b, chosen, grid, err));
    }
    return KM_OK;
}

static km_status add_networks(builder *b, km_error *err)
{
    const km_molecule_def *entry = b->job->entry;
    km_grid grid;
    bool *chosen = KM_NEW(&b->scratch, bool, b->s->n_atoms);
    if (!chosen || !start_grid(b, b->s, b->model->network.reach, &grid))
        return km_no_memory(err, "the domains");
    for (int d = 0; d < entry->n_domains; d++) {
        KM_TRY(select_domain(b, entry->domains[d], chosen, err));
        KM_TRY(add_network(b, chosen, &grid, err));
    }
    return entry->n_domains > 0 || entry->no_domains ? KM_OK : add_found_networks(b, &grid, chosen, err);
}

static void add_calvados_amino_acid(builder *b, int r)
{
    const int bead = backbone(b, r);
    const km_termini termini = b->job->entry->charged_termini;
    km_atom_parameters *own = &b->out->atoms[bead];
    set_bead(b, bead, b->s->residues[r].parent);
    if (!follows(b, r, 1) && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_AMINO)) {
        own->charge += 1;
        own->mass += b->model->terminal_mass[0];
    }
    const bool is_last = r + 1 == b->s->n_residues || !follows(b, r + 1, 1);
    if (is_last && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_CARBOXYL)) {
        own->charge -= 1;
        own->mass += b->model->terminal_mass[1];
    }
    if (!follows(b, r, 1))
        return;
    km_bead_spring spring = b->model->bond;
    if (b->in_domain[bead - 1] || b->in_domain[bead])
        spring.rest = distance(b, bead - 1, bead);
    add_bond(b, bead - 1, bead, spring);
}

static void add_calvados_nucleotide(builder *b, int r)
{
    const km_bead_model *model = b->model;
    const int phosphate = backbone(b, r), base = phosphate + 1;
    set_bead(b, phosphate, "RNA-P");
    set_bead(b, base, "RNA-B");
    if (follows(b, r, 1)) {
        const double strength = model->stacking.factor * model->vdw.epsilon, lambda = model->stacking.lambda;
        const double sixth = pow(model->stacking.sigma / model->vdw.cutoff, 6);
        add_bond(b, phosphate - 2, phosphate, model->rna_bond);
        add_term(b, KM_STACKING, (int[]){base - 2, base},
                 (double[]){strength, model->stacking.sigma, lambda, 4 * strength * lambda * sixth * (1 - sixth)});
    }
    add_bond(b, phosphate, base, model->base_bond);
    if (follows(b, r, 2))
        add_angle(b, r, model->angle);
}

static km_status build_calvados(builder *b, km_error *err)
{
    if (b->job->entry->structure)
        KM_TRY(add_networks(b, err));
    for (int r = 0; r < b->s->n_residues; r++)
        (b->s->residues[r].kind == KM_RESIDUE_NUCLEIC ? add_calvados_nucleotide : add_calvados_amino_acid)(b, r);
    return KM_OK;
}

/* In the other two families, bead r is residue r. */

static km_status build_sis(builder *b, km_error *err)
{
    (void)err;
    for (int r = 0; r < b->s->n_residues; r++) {
        set_bead(b, r, b->s->residues[r].parent);
        if (follows(b, r, 1))
            add_bond(b, r - 1, r, b->model->rna_bond);
        if (follows(b, r, 2))
            add_angle(b, r, b->model->angle);
    }
    return KM_OK;
}

static void add_go_backbone(builder *b, int r)
{
    const km_bead_model *model = b->model;
    const km_vec3 *x = b->s->positions;
    if (follows(b, r, 1))
        add_bond(b, r - 1, r, (km_bead_spring){2 * model->strengths.bond * model->epsilon, distance(b, r - 1, r)});
    if (!follows(b, r, 2))
        return;
    const km_vec3 axis = km_sub(x[r - 1], x[r - 2]), last = km_sub(x[r], x[r - 1]);
    const double angle = km_measure_bend(km_neg(axis), last).angle;
    add_angle(b, r, (km_bead_spring){2 * model->strengths.angle * model->epsilon, angle});
    if (!follows(b, r, 3))
        return;
    const double torsion = km_dihedral_angle(km_measure_dihedral(km_sub(x[r - 2], x[r - 3]), axis, last));
    for (int k = 0, period = 1; k < 2; k++, period += 2)
        add_term(b, KM_TORSION, (int[]){r - 3, r - 2, r - 1, r},
                 (double[]){period, model->strengths.torsion[k] * model->epsilon, period * torsion + KM_PI});
}

static km_status add_contacts(builder *b, km_error *err)
{
    const km_structure *atoms = b->job->atoms;
    const double cutoff = b->model->contact_cutoff, strength = b->model->strengths.contact * b->model->epsilon;
    km_grid grid;
    if (!start_grid(b, atoms, cutoff, &grid))
        return km_no_memory(err, "the contacts");
    for (int i = 0, count; i < atoms->n_atoms; i++) {
        if (atoms->atoms[i].element == KM_HYDROGEN)
            continue;
        KM_TRY(gather_near(b, atoms, &grid, i, cutoff, &count, err));
        for (int k = 0; k < count; k++) {
            const int own = atoms->atoms[i].residue, other = atoms->atoms[b->near[k]].residue;
            if ((own - other >= GO_LEAST_SEPARATION || b->chain[own] != b->chain[other]) &&
                km_norm(km_nearest_image(b->job->wrapping, km_sub(atoms->positions[i], atoms->positions[b->near[k]]))) <
                    cutoff)
                tie(b, KM_CONTACT, other, own, strength);
        }
        km_grid_add(&grid, i);
    }
    return KM_OK;
}

static km_status build_go(builder *b, km_error *err)
{
    int n_bare = 0;
    for (int r = 0; r < b->s->n_residues; r++) {
        set_bead(b, r, b->s->residues[r].parent);
        add_go_backbone(b, r);
        n_bare += strcmp(b->s->residues[r].parent, "GLY") != 0 && !km_has_atom(b->job->atoms, r, "CB");
    }
    KM_TRY(add_contacts(b, err));
    if (n_bare > 0)
        km_note(
            b->job->notes, KM_NOTE_WARNING,
            "%s: %d residues have no side chain, so native contacts are missed; give a structure with all heavy atoms",
            b->job->entry->structure, n_bare);
    km_note(b->job->notes, KM_NOTE_INFO, "%s: %d native contacts", b->job->entry->structure,
            b->out->n_terms[KM_CONTACT]);
    return KM_OK;
}

/* A short gap leaves its beads as near as neighbours are, so the atoms that would be bonded decide, or else the
 * numbers. */
static bool follows_gap(const builder *b, int r)
{
    const double longest = 1;           /* nm: more than any two neighbours in a chain are apart */
    const double longest_of_cas = 0.45; /* likewise */
    const double apart = distance(b, backbone(b, r - 1), backbone(b, r));
    int atoms[2];
    const double link = km_link_atoms(b->job->atoms, r - 1, r, atoms);
    if (isfinite(link))
        return link >= km_longest_link;
    const bool skips = b->s->residues[r].number > b->s->residues[r - 1].number + 1;
    return apart > (skips ? longest_of_cas : longest);
}

/* Consecutive residues are bonded whatever lies between them, which users of atomic structures may not expect. */
static void warn_of_gaps(const builder *b)
{
    int count = 0, first = 0;
    for (int r = b->s->n_residues - 1; r > 0; r--)
        if (follows(b, r, 1) && follows_gap(b, r)) {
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

/* In this order consecutive ties seldom share a bead, so one's force need not wait for the other's. */
static int compare_ties(const void *a, const void *b)
{
    const int *first = a, *second = b;
    const int by_span = (first[1] - first[0]) - (second[1] - second[0]);
    return by_span != 0 ? by_span : first[0] - second[0];
}

static km_status build(builder *b, km_error *err)
{
    static km_status (*const builders[])(builder *, km_error *) = {
        [KM_CALVADOS] = build_calvados, [KM_SIS] = build_sis, [KM_GO] = build_go};
    b->chain = KM_NEW(&b->scratch, int, b->s->n_residues);
    b->in_domain = KM_NEW(&b->scratch, bool, b->s->n_atoms);
    b->near = KM_NEW(&b->scratch, int, MOST_NEAR);
    b->out->atoms = KM_NEW(&b->out->arena, km_atom_parameters, b->s->n_atoms);
    if (b->scratch.failed || !b->out->atoms)
        return km_no_memory(err, "the beads");
    for (int r = 1; r < b->s->n_residues; r++)
        b->chain[r] = b->chain[r - 1] + km_starts_chain(b->s, r);
    KM_TRY(builders[b->model->family](b, err));
    for (km_form form = KM_NETWORK; form <= KM_CONTACT; form++)
        if (b->out->n_terms[form] > 0)
            qsort(b->out->terms[form], (size_t)b->out->n_terms[form], km_term_size(form), compare_ties);
    if (b->job->entry->structure)
        warn_of_gaps(b);
    return b->scratch.failed || b->out->arena.failed || b->s->arena.failed ? km_no_memory(err, "the beads") : KM_OK;
}

km_status km_assign_bead_parameters(const km_bead_job *job, km_error *err)
{
    builder b = {.job = job, .model = job->model, .s = job->beads, .out = job->parameters};
    const km_status status = build(&b, err);
    km_arena_free(&b.scratch);
    return status;
}
