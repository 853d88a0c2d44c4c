/* The single-interaction-site model of RNA. Bead r is residue r. */
#include "molecule/beads/terms.h"

typedef struct values {
    double epsilon, cutoff;
    km_bead_spring rna_bond, angle;
    km_base_pair_model base_pairs;
} values;

#define AT(field) KM_VALUE_AT(values, field)
static const km_bead_setting settings[] = {{"vdw", AT(epsilon), .ranges = "kl"},
                                           {"rna_bond", AT(rna_bond), .ranges = "kl"},
                                           {"angle", AT(angle), .ranges = "ka"},
                                           {"pair_energy", AT(base_pairs.pair_energy), .ranges = "k"},
                                           {"pair_bonds", AT(base_pairs.pair_bonds), .ranges = "kkk"},
                                           {"pair_loop", AT(base_pairs.pair_loop), .ranges = "p"},
                                           {"pair_distance", AT(base_pairs.pair_distance), .ranges = "pll"},
                                           {"pair_angles", AT(base_pairs.pair_angles), .ranges = "kaa"},
                                           {"pair_torsions", AT(base_pairs.pair_torsions), .ranges = "kxx"},
                                           {0}};

static const values *values_of(const km_bead_builder *b) { return (const values *)b->model->values; }

static km_status build(km_bead_builder *b, km_error *err)
{
    (void)err;
    const values *model = values_of(b);
    km_pair_model *pairs = &b->out->own_pairs;
    pairs->sums[pairs->n_sums++] =
        (km_pair_sum){KM_REPULSION, model->cutoff, model->epsilon, .constants = {model->cutoff, 2, 1}};
    pairs->sums[pairs->n_sums++] = (km_pair_sum){.potential = KM_BASE_PAIRING};
    pairs->base_pairs = model->base_pairs;
    for (int r = 0; r < b->s->n_residues; r++) {
        km_set_bead(b, r, b->s->residues[r].parent);
        if (km_follows_in_chain(b, r, 1))
            km_add_bead_bond(b, r - 1, r, model->rna_bond);
        if (km_follows_in_chain(b, r, 2))
            km_add_bead_angle(b, r, model->angle);
    }
    return KM_OK;
}

const km_bead_family km_sis_family = {.name = "sis",
                                      .settings = settings,
                                      .nucleotides = KM_SUGAR_BEAD,
                                      .pairs = {.energy_terms = "bond angle vdw basepair"},
                                      .build = build};
