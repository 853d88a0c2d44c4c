#include "forces/open/pair_law.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "forces/beads/base_pairs.h"
#include "molecule/species.h"

static km_status refuse_base_pairs(const km_molecules *molecules, km_error *err)
{
    for (const km_species *s = molecules->species; s < molecules->species + molecules->n_species; s++)
        for (int k = 0; k < s->info.atoms; k++)
            if (km_may_pair(&molecules->structure, s->info.first_atom[0] + k))
                return km_fail(err, KM_ERR_INPUT,
                               "the species %s can form base pairs, whose energy is no sum over pairs of beads, so "
                               "it cannot be traded; with %s a species has at most two beads",
                               s->info.name, molecules->parameters.own_pairs.name);
    return KM_OK;
}

km_status km_pair_law_make(const km_molecules *molecules, const km_forcefield_def *def, km_pair_law *out, km_error *err)
{
    const km_pair_model *own = &molecules->parameters.own_pairs;
    *out = (km_pair_law){.cutoff = def->cutoff};
    for (const km_pair_sum *sum = own->sums; sum < own->sums + own->n_sums; sum++) {
        if (sum->potential == KM_BASE_PAIRING)
            KM_TRY(refuse_base_pairs(molecules, err));
        else
            out->layers[out->n_layers++] = km_layer_of(*sum, def, KM_PLAIN);
        out->cutoff = fmax(out->cutoff, sum->cutoff);
    }
    if (own->n_sums > 0)
        return KM_OK;
    if (def->solvent != KM_SOLVENT_VACUUM && def->solvent != KM_SOLVENT_SCREENED)
        return km_fail(err, KM_ERR_INPUT,
                       "an open system cannot have this solvent: in generalized Born, each new atom changes the radii "
                       "of all the others; use `screened`, or explicit water");
    km_forcefield_def own_end = *def;
    if (def->solvent == KM_SOLVENT_SCREENED) {
        out->layers[out->n_layers++] =
            km_layer_of((km_pair_sum){KM_DEBYE_HUCKEL, def->cutoff, .strength = 1}, def, KM_PLAIN);
        own_end.vdw_modifier = KM_VDW_POTENTIAL_SHIFT;
    } else {
        out->coulomb = KM_COULOMB / def->epsilon_r;
        out->coulomb_cutoff = def->cutoff;
        out->softening = km_softening_for(def);
    }
    out->cutoff = fmax(def->cutoff, def->vdw_cutoff);
    out->table = &molecules->parameters.table;
    out->vdw = km_vdw_for(&own_end, KM_PLAIN);
    return KM_OK;
}

double km_softening_energy(const km_pair_law *law, double square)
{
    const double t = square - law->coulomb_cutoff * law->coulomb_cutoff / 2;
    double sum = 0;
    for (int power = law->softening.n_terms; power >= 0; power--)
        sum = sum * t + law->softening.energy[power];
    return law->coulomb * sum;
}

double km_pair_energy(const km_pair_law *law, const km_atom_parameters *a, const km_atom_parameters *b, double square)
{
    square = square > KM_LEAST_SQUARED_DISTANCE ? square : KM_LEAST_SQUARED_DISTANCE;
    const double charges = a->charge * b->charge;
    double energy = 0;
    for (const km_layer_model *layer = law->layers; layer < law->layers + law->n_layers; layer++)
        if (square < layer->cutoff * layer->cutoff && (charges != 0 || !layer->potential->is_electrostatic))
            energy += layer->strength * layer->potential->energy(layer->constants, a, b, (float)square);
    if (law->table && square < law->vdw.cutoff * law->vdw.cutoff)
        energy += km_vdw_energy(&law->vdw, km_lj_between(law->table, a, b), square);
    if (charges != 0 && square < law->coulomb_cutoff * law->coulomb_cutoff)
        energy +=
            charges * (law->coulomb * (1 / sqrt(square) - law->softening.shift) - km_softening_energy(law, square));
    return energy;
}
