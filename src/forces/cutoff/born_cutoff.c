#include "forces/cutoff/born_cutoff.h"

#include "base/error.h"

km_status km_born_cutoff_create(const km_pair_input *input, km_arena *arena, km_cutoff_model *model, km_error *err)
{
    const int n_atoms = input->molecules->structure.n_atoms;
    /* With one lane, each atom's necks lie together. */
    KM_TRY(km_born_model_create(input, n_atoms + 1, 1, arena, &model->born, err));
    const double cutoff = input->def->cutoff;
    model->n_vectors = KM_NECKS + KM_NECK_VECTORS * model->born->n_neck_classes;
    model->coulomb_shift = (float)(exp(-model->born->kappa * cutoff) / (input->def->dielectric * cutoff));
    return KM_OK;
}

void km_born_cutoff_load(const km_cutoff_model *model, int atom, float lane[])
{
    const km_born_model *born = model->born;
    const size_t lanes = (size_t)model->plan.lanes, n_necks = (size_t)born->n_neck_classes * KM_NECK_VECTORS;
    const size_t i = (size_t)(atom >= 0 ? atom : model->plan.n_atoms); /* the padding does nothing */
    const float *arrays[] = {born->radius, born->inner_radius, born->scaled_radius, born->alpha,  born->beta,
                             born->gamma,  born->surface,      born->far[0],        born->far[1], born->far[2]};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        lane[(KM_RADIUS + k) * lanes] = arrays[k][i];
    lane[KM_NECK_CLASS * lanes] = (float)born->neck_class[i];
    for (size_t k = 0; k < n_necks; k++)
        lane[(KM_NECKS + k) * lanes] = born->necks[i * n_necks + k];
}
