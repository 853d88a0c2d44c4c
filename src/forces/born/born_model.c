#include "forces/born/born_model.h"

#include "base/error.h"
#include "forces/born/born_atoms.h"
#include "forces/born/neck.h"

#include <math.h>

enum { MAX_NECK_CLASSES = 64 };

/* A sphere s that does not touch an atom descreens it by H, where H r^4 is this function of w = 1/r^2. */
static double far_descreening(double s, double w)
{
    const int terms = 16; /* enough for double precision wherever it is used */
    double sum = 0;
    for (int k = terms - 1; k >= 0; k--)
        sum = sum * s * s * w + (k + 1.0) / (2 * k + 3);
    return s * s * s * sum;
}

/* The parabola through that function at the three Chebyshev nodes between w = 0 and the near distance. */
static void fit_far_descreening(km_born_model *born, int atom)
{
    const double middle = 0.5 * born->near_w, step = middle * sqrt(0.75), s = born->scaled_radius[atom];
    const double below = far_descreening(s, middle - step), above = far_descreening(s, middle + step);
    const double value = far_descreening(s, middle), slope = (above - below) / (2 * step);
    const double curvature = (above - 2 * value + below) / (2 * step * step);
    born->far[0][atom] = (float)(value - middle * (slope - middle * curvature));
    born->far[1][atom] = (float)(slope - 2 * middle * curvature);
    born->far[2][atom] = (float)curvature;
}

static int atom_in(const km_born_model *born, int slot)
{
    return born->atom_of ? born->atom_of[slot] : slot < born->n_atoms ? slot : -1;
}

/* At the near distance r the parabola is off by s^9 / (72 r^10). */
static double near_distance(const km_born_model *born, double step)
{
    double s = 0, rho = 0;
    for (int i = 0; i < born->n_slots; i++) {
        s = fmax(s, fabsf(born->scaled_radius[i]));
        rho = fmax(rho, born->inner_radius[i]);
    }
    return fmax(pow(pow(s, 9) / (72 * step), 0.1), rho + s);
}

static void find_saved_w(km_born_model *born, km_solvent solvent)
{
    double largest = 0;
    for (int i = 0; i < born->n_slots; i++)
        largest = fmax(largest, born->radius[i]);
    for (int i = 0; i < born->n_slots; i++) {
        const float neck_w = (float)pow(born->radius[i] + largest + KM_NECK_GAP, -2);
        born->saved_w[i] = solvent == KM_SOLVENT_GBN2 ? fminf(born->near_w, neck_w) : born->near_w;
    }
}

static km_status describe_atom(km_born_model *born, const km_pair_input *input, int i, km_error *err)
{
    born->radius[i] = born->inner_radius[i] = 0.1F;
    if (atom_in(born, i) < 0)
        return KM_OK;
    const km_born_atom atom = km_born_atom_of(input->molecules, input->def, atom_in(born, i));
    if (!(atom.inner_radius > 0 && atom.radius < 10 && fabs(atom.scaled_radius) < 10))
        return km_fail(err, KM_ERR_INPUT,
                       "%s has a Born radius of %g nm and a screening radius of %g nm, which the solvent model cannot "
                       "use; give the atoms a standard set of radii, such as mbondi2",
                       km_atom_label(&input->molecules->structure, atom_in(born, i)).text, atom.radius,
                       atom.scaled_radius);
    const double probe = 0.14, tension = 28.3919551; /* Schaefer, Bartels and Karplus, J. Mol. Biol. 284, 835 (1998) */
    born->radius[i] = (float)atom.radius;
    born->inner_radius[i] = (float)atom.inner_radius;
    born->scaled_radius[i] = (float)atom.scaled_radius;
    born->alpha[i] = (float)atom.alpha;
    born->beta[i] = (float)atom.beta;
    born->gamma[i] = (float)atom.gamma;
    born->surface[i] = input->def->surface ? (float)(tension * pow(atom.radius + probe, 2)) : 0;
    return KM_OK;
}

static km_status classify_radii(km_born_model *born, float radii[MAX_NECK_CLASSES], km_error *err)
{
    for (int i = 0; i < born->n_slots; i++) {
        if (atom_in(born, i) < 0)
            continue;
        int found = 0;
        while (found < born->n_neck_classes && radii[found] != born->radius[i])
            found++;
        if (found == MAX_NECK_CLASSES)
            return km_fail(err, KM_ERR_INPUT,
                           "the atoms have more than %d different Born radii, which is too many for gbn2; give them "
                           "the mbondi3 radii that it was fitted with, or use obc2",
                           MAX_NECK_CLASSES);
        if (found == born->n_neck_classes)
            radii[born->n_neck_classes++] = born->radius[i];
        born->neck_class[i] = found;
    }
    return KM_OK;
}

static km_status tabulate_necks(km_born_model *born, km_arena *arena, km_error *err)
{
    float radii[MAX_NECK_CLASSES] = {0};
    KM_TRY(classify_radii(born, radii, err));
    const size_t lanes = (size_t)born->lanes, per_atom = (size_t)born->n_neck_classes * KM_NECK_VECTORS;
    born->necks = KM_NEW(arena, float, per_atom *(size_t)born->n_slots);
    if (!born->necks)
        return km_no_memory(err, "the solvent");

    for (int j = 0; j < born->n_slots; j++) {
        if (atom_in(born, j) < 0)
            continue;
        const size_t lane = (size_t)j % lanes;
        float *entry = born->necks + ((size_t)j - lane) * per_atom + lane;
        for (int row = 0; row < born->n_neck_classes; row++, entry += KM_NECK_VECTORS * lanes) {
            const km_neck on_row = km_neck_between(radii[row], born->radius[j]);
            const km_neck on_column = km_neck_between(born->radius[j], radii[row]);
            entry[KM_NECK_ROW_DISTANCE * lanes] = (float)on_row.distance;
            entry[KM_NECK_ROW_HEIGHT * lanes] = (float)on_row.height;
            entry[KM_NECK_COLUMN_DISTANCE * lanes] = (float)on_column.distance;
            entry[KM_NECK_COLUMN_HEIGHT * lanes] = (float)on_column.height;
        }
    }
    return KM_OK;
}

km_status km_born_model_create(const km_pair_input *input, km_born_layout layout, km_arena *arena,
                               const km_born_model **out, km_error *err)
{
    km_born_model *born = KM_NEW(arena, km_born_model, 1);
    if (!born)
        return km_no_memory(err, "the solvent");
    *born = (km_born_model){.n_atoms = input->molecules->structure.n_atoms,
                            .n_slots = layout.n_slots,
                            .lanes = layout.lanes,
                            .atom_of = layout.atom_of};
    *out = born;
    float **arrays[] = {&born->radius, &born->inner_radius, &born->scaled_radius, &born->alpha,
                        &born->beta,   &born->gamma,        &born->surface,       &born->far[0],
                        &born->far[1], &born->far[2],       &born->saved_w};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        *arrays[k] = KM_NEW(arena, float, layout.n_slots);
    born->neck_class = KM_NEW(arena, int, layout.n_slots);
    if (arena->failed)
        return km_no_memory(err, "the solvent");

    for (int i = 0; i < born->n_slots; i++)
        KM_TRY(describe_atom(born, input, i, err));
    born->near_w = (float)pow(near_distance(born, layout.step), -2);
    find_saved_w(born, input->def->solvent);
    for (int i = 0; i < born->n_slots; i++)
        fit_far_descreening(born, i);

    /* Amber's kappa: 0.73 of Debye's, for the layer that ions cannot enter, with Amber's own rounding of the rest. */
    const km_forcefield_def *def = input->def;
    born->kappa = def->salt > 0 ? (float)(367.4349 * sqrt(def->salt / (def->dielectric * def->temperature))) : 0;
    born->inverse_dielectric = (float)(1 / def->dielectric);
    return def->solvent == KM_SOLVENT_GBN2 ? tabulate_necks(born, arena, err) : KM_OK;
}

double km_born_reach(const km_born_model *born)
{
    float least = born->near_w;
    for (int i = 0; i < born->n_slots; i++)
        least = fminf(least, born->saved_w[i]);
    return 1 / sqrtf(least);
}
