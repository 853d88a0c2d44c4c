/* Mpipi: a bead for each amino acid or nucleotide, with Wang and Frenkel's potential from a table of pairs. */
#include "molecule/beads/terms.h"

typedef struct values {
    km_one_bead_values chains;
    km_bead_spring rna_bond;
    double range_in_sigmas, folded_factor;
} values;

static const km_bead_setting settings[] = {KM_ONE_BEAD_SETTINGS,
                                           {"rna_bond", KM_VALUE_AT(values, rna_bond), .ranges = "kl"},
                                           {"vdw", KM_VALUE_AT(values, range_in_sigmas), .ranges = "r"},
                                           {"folded", KM_VALUE_AT(values, folded_factor), .ranges = "f"},
                                           {0}};

static km_status build(km_bead_builder *b, km_error *err)
{
    const values *model = (const values *)b->model->values;
    const km_bead_table *table = &b->model->pairs;
    km_pair_sum vdw = {KM_WANG_FRENKEL, .strength = 1, .range_in_sigmas = model->range_in_sigmas, .table = table};
    for (int t = 0; t < b->model->n_types; t++)
        for (int other = 0; other <= t; other++)
            vdw.cutoff = fmax(vdw.cutoff, model->range_in_sigmas * table->of[t][other].sigma);
    KM_TRY(km_add_one_bead_chains(b, model->rna_bond, vdw, err));
    for (int i = 0; i < b->s->n_atoms; i++) {
        km_atom_parameters *bead = &b->out->atoms[i];
        bead->sigma = table->of[bead->bead_type][bead->bead_type].sigma;
        bead->epsilon = b->in_domain[i] ? sqrt(model->folded_factor) : 1;
    }
    return KM_OK;
}

const km_bead_family km_mpipi_family = {.name = "mpipi",
                                        .settings = settings,
                                        .has_amino_acids = true,
                                        .has_site = true,
                                        .nucleotides = KM_SUGAR_BEAD,
                                        .has_charges = true,
                                        .has_pair_lines = true,
                                        .has_domains = true,
                                        .pairs = {.energy_terms = "bond vdw electrostatic", .has_slow_part = true},
                                        .build = build};
