/* The chains of HPS and Mpipi, in which bead r is residue r. */
#include "molecule/beads/terms.h"

#include <string.h>

static km_status add_electrostatics(km_bead_builder *b, const km_one_bead_values *model, km_error *err)
{
    km_pair_model *pairs = &b->out->own_pairs;
    pairs->sums[pairs->n_sums++] = (km_pair_sum){.potential = b->model->has_yukawa ? KM_YUKAWA : KM_DEBYE_HUCKEL,
                                                 .cutoff = model->electrostatic_cutoff,
                                                 .strength = 1,
                                                 .constants = {model->kappa, 1},
                                                 .table = b->model->has_yukawa ? &b->model->pairs : NULL};
    const double *factors = memcpy(pairs->permittivity, model->permittivity, sizeof model->permittivity);
    pairs->uses_salt = model->kappa == 0;
    if (!pairs->uses_salt &&
        (factors[1] < 1 || factors[0] != 0 || factors[2] != 0 || factors[3] != 0 || factors[4] != 0))
        return km_fail(
            err, KM_ERR_INPUT,
            "%s has a fixed kappa, so its permittivity must be a constant of 1 or more, as in `permittivity 0 "
            "80 0 0 0`",
            b->model->name);
    return KM_OK;
}

km_status km_add_one_bead_chains(km_bead_builder *b, km_bead_spring rna_bond, km_pair_sum vdw, km_error *err)
{
    const km_one_bead_values *model = (const km_one_bead_values *)b->model->values;
    b->out->own_pairs.sums[b->out->own_pairs.n_sums++] = vdw;
    KM_TRY(add_electrostatics(b, model, err));
    KM_TRY(km_add_networks(b, model->network, NULL, err));
    for (int r = 0; r < b->s->n_residues; r++) {
        km_set_bead(b, r, b->s->residues[r].parent);
        if (!km_follows_in_chain(b, r, 1))
            continue;
        km_bead_spring spring = b->s->residues[r].kind == KM_RESIDUE_NUCLEIC ? rna_bond : model->bond;
        if (b->in_domain[r - 1] && b->in_domain[r])
            spring.rest = km_bead_distance(b, r - 1, r);
        km_add_bead_bond(b, r - 1, r, spring);
    }
    return KM_OK;
}
