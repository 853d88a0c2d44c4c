/* The hydropathy-scale models: a bead for each amino acid, with Ashbaugh and Hatch's potential. */
#include "molecule/beads/terms.h"

typedef struct values {
    km_one_bead_values chains;
    double epsilon, range_in_sigmas, lambda_shift;
} values;

static const km_bead_setting settings[] = {KM_ONE_BEAD_SETTINGS,
                                           {"vdw", KM_VALUE_AT(values, epsilon), .ranges = "kr"},
                                           {"lambda_shift", KM_VALUE_AT(values, lambda_shift), .ranges = "x"},
                                           {0}};

static km_status build(km_bead_builder *b, km_error *err)
{
    const values *model = (const values *)b->model->values;
    km_pair_sum vdw = {KM_HYDROPATHY, .strength = model->epsilon, .range_in_sigmas = model->range_in_sigmas};
    for (int t = 0; t < b->model->n_types; t++)
        vdw.cutoff = fmax(vdw.cutoff, model->range_in_sigmas * b->model->types[t].sigma);
    KM_TRY(km_add_one_bead_chains(b, model->chains.bond, vdw, err));
    for (int i = 0; i < b->s->n_atoms; i++)
        b->out->atoms[i].lambda += model->lambda_shift;
    return KM_OK;
}

const km_bead_family km_hps_family = {.name = "hps",
                                      .settings = settings,
                                      .has_amino_acids = true,
                                      .has_site = true,
                                      .has_hydropathy = true,
                                      .has_charges = true,
                                      .has_domains = true,
                                      .pairs = {.energy_terms = "bond vdw electrostatic", .has_slow_part = true},
                                      .build = build};
