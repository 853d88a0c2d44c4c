/* A Go model with a bead on each alpha carbon. Bead r is residue r. */
#include "base/math/angles.h"
#include "base/math/box.h"
#include "base/math/constants.h"
#include "molecule/beads/terms.h"
#include "molecule/elements.h"

#include <string.h>

enum { LEAST_SEPARATION = 4 };

typedef struct values {
    double epsilon, contact_cutoff, sigma, cutoff;
    struct {
        double bond, angle, torsion[2], contact;
    } strengths;
} values;

#define AT(field) KM_VALUE_AT(values, field)
static const km_bead_setting settings[] = {{"epsilon", AT(epsilon), .ranges = "p"},
                                           {"contact_cutoff", AT(contact_cutoff), .ranges = "s"},
                                           {"repulsion", AT(sigma), .ranges = "sl"},
                                           {"strengths", AT(strengths), .ranges = "kkkkk"},
                                           {0}};

static const values *values_of(const km_bead_builder *b) { return (const values *)b->model->values; }

static void add_backbone(km_bead_builder *b, int r)
{
    const values *model = values_of(b);
    const km_vec3 *x = b->s->positions;
    if (km_follows_in_chain(b, r, 1))
        km_add_bead_bond(b, r - 1, r,
                         (km_bead_spring){2 * model->strengths.bond * model->epsilon, km_bead_distance(b, r - 1, r)});
    if (!km_follows_in_chain(b, r, 2))
        return;
    const km_vec3 axis = km_sub(x[r - 1], x[r - 2]), last = km_sub(x[r], x[r - 1]);
    const double angle = km_measure_bend(km_neg(axis), last).angle;
    km_add_bead_angle(b, r, (km_bead_spring){2 * model->strengths.angle * model->epsilon, angle});
    if (!km_follows_in_chain(b, r, 3))
        return;
    const double torsion = km_dihedral_angle(km_measure_dihedral(km_sub(x[r - 2], x[r - 3]), axis, last));
    for (int k = 0, period = 1; k < 2; k++, period += 2)
        km_add_bead_term(b, KM_TORSION, (int[]){r - 3, r - 2, r - 1, r},
                         (double[]){period, model->strengths.torsion[k] * model->epsilon, period * torsion + KM_PI});
}

static km_status add_contacts(km_bead_builder *b, km_error *err)
{
    const km_structure *atoms = b->job->atoms;
    const double cutoff = values_of(b)->contact_cutoff,
                 strength = values_of(b)->strengths.contact * values_of(b)->epsilon;
    km_grid grid;
    if (!km_start_bead_grid(b, atoms, cutoff, &grid))
        return km_no_memory(err, "the contacts");
    for (int i = 0, count; i < atoms->n_atoms; i++) {
        if (atoms->atoms[i].element == KM_HYDROGEN)
            continue;
        KM_TRY(km_gather_near_beads(b, atoms, &grid, i, cutoff, &count, err));
        for (int k = 0; k < count; k++) {
            const int own = atoms->atoms[i].residue, other = atoms->atoms[b->near[k]].residue;
            if ((own - other >= LEAST_SEPARATION || b->chain[own] != b->chain[other]) &&
                km_norm(km_nearest_image(b->job->wrapping, km_sub(atoms->positions[i], atoms->positions[b->near[k]]))) <
                    cutoff)
                km_add_native_pair(b, KM_CONTACT, other, own, strength);
        }
        km_grid_add(&grid, i);
    }
    return KM_OK;
}

static km_status build(km_bead_builder *b, km_error *err)
{
    const values *model = values_of(b);
    km_pair_model *pairs = &b->out->own_pairs;
    pairs->sums[pairs->n_sums++] =
        (km_pair_sum){KM_REPULSION, model->cutoff, model->epsilon, .constants = {model->sigma}};
    int n_bare = 0;
    for (int r = 0; r < b->s->n_residues; r++) {
        km_set_bead(b, r, b->s->residues[r].parent);
        add_backbone(b, r);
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

const km_bead_family km_go_family = {.name = "go",
                                     .settings = settings,
                                     .has_amino_acids = true,
                                     .needs_native_structure = true,
                                     .pairs = {.energy_terms = "bond angle torsion vdw contact"},
                                     .build = build};
