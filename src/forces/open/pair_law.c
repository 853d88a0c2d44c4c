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
                               s->info.name, molecules->beads->name);
    return KM_OK;
}

km_status km_pair_law_make(const km_molecules *molecules, const km_forcefield_def *def, km_pair_law *out, km_error *err)
{
    *out = (km_pair_law){.cutoff = def->cutoff, .table = &molecules->parameters.table};
    if (molecules->beads) {
        out->n_layers = km_choose_layers(molecules->beads, def, out->layers);
        for (int k = 0; k < out->n_layers; k++)
            if (out->layers[k].form != KM_PAIRING)
                out->cutoff = fmax(out->cutoff, out->layers[k].cutoff);
        return molecules->beads->family == KM_SIS ? refuse_base_pairs(molecules, err) : KM_OK;
    }
    if (def->solvent != KM_SOLVENT_VACUUM && def->solvent != KM_SOLVENT_SCREENED)
        return km_fail(err, KM_ERR_INPUT,
                       "an open system cannot have this solvent: in generalized Born, each new atom changes the radii "
                       "of all the others; use `screened`, or explicit water");
    out->is_screened = def->solvent == KM_SOLVENT_SCREENED;
    out->kappa = km_debye_kappa(def);
    out->dielectric = def->dielectric;
    out->shift = exp(-out->kappa * def->cutoff) / def->cutoff;
    out->softening = km_softening_for(def);
    return KM_OK;
}

static double cube(double x) { return x * x * x; }

/* For a depth of 1. */
static double lennard_jones(double sigma, double square)
{
    const double sixth = cube(sigma * sigma / square);
    return 4 * sixth * (sixth - 1);
}

static double screened(double kappa, double shift, double square)
{
    const double r = sqrt(square);
    return exp(-kappa * r) / r - shift;
}

static double sticky(const km_layer_model *layer, const km_atom_parameters *a, const km_atom_parameters *b,
                     double square)
{
    const double sigma = (a->sigma + b->sigma) / 2, lambda = (a->lambda + b->lambda) / 2;
    const double scale = square < cbrt(2) * sigma * sigma ? 1 : lambda;
    return scale * (lennard_jones(sigma, square) + 1) -
           lambda * (lennard_jones(sigma, layer->cutoff * layer->cutoff) + 1);
}

/* For a strength of 1. */
static double layer_energy(const km_layer_model *layer, const km_atom_parameters *a, const km_atom_parameters *b,
                           double square)
{
    if (layer->form == KM_PAIRING || square >= layer->cutoff * layer->cutoff)
        return 0;
    if (layer->form == KM_STICKY)
        return sticky(layer, a, b, square);
    if (layer->form == KM_SCREENED)
        return a->charge * b->charge == 0 ? 0 : a->charge * b->charge * screened(layer->kappa, layer->shift, square);
    const double sixth = cube(layer->sigma * layer->sigma / square);
    return sixth * (sixth - layer->attraction) + layer->shift;
}

double km_softening_energy(const km_pair_law *law, double square)
{
    const double t = square - law->cutoff * law->cutoff / 2;
    double sum = 0;
    for (int power = law->softening.n_terms; power >= 0; power--)
        sum = sum * t + law->softening.energy[power];
    return KM_COULOMB * sum;
}

double km_pair_energy(const km_pair_law *law, const km_atom_parameters *a, const km_atom_parameters *b, double square)
{
    square = square > KM_LEAST_SQUARED_DISTANCE ? square : KM_LEAST_SQUARED_DISTANCE;
    double energy = 0;
    for (const km_layer_model *layer = law->layers; layer < law->layers + law->n_layers; layer++)
        energy += layer->strength * layer_energy(layer, a, b, square);
    if (law->n_layers > 0)
        return energy;

    const km_lj_parameters lj = km_lj_between(law->table, a, b);
    const double sigma = lj.sigma, charges = a->charge * b->charge;
    energy = lennard_jones(sigma, square) - (law->is_screened ? lennard_jones(sigma, law->cutoff * law->cutoff) : 0);
    energy *= lj.epsilon;
    if (charges == 0)
        return energy;
    if (law->is_screened)
        return energy + charges * KM_COULOMB / law->dielectric * screened(law->kappa, law->shift, square);
    return energy + charges * (KM_COULOMB / sqrt(square) - km_softening_energy(law, square));
}
