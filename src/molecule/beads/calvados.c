/* CALVADOS: a bead for each amino acid and two for each nucleotide, with elastic networks in folded domains. */
#include "base/math/angles.h"
#include "molecule/beads/terms.h"

#include <string.h>

typedef struct values {
    km_bead_spring bond, rna_bond, base_bond, angle;
    double electrostatic_cutoff, permittivity[5], terminal_mass[2];
    struct {
        double epsilon, cutoff;
    } vdw;
    km_network_def network, rna_network;
    struct {
        double factor, sigma, lambda;
    } stacking;
} values;

#define AT(field) KM_VALUE_AT(values, field)
static const km_bead_setting settings[] = {{"vdw", AT(vdw), .ranges = "kl"},
                                           {"rna_bond", AT(rna_bond), .ranges = "kl"},
                                           {"angle", AT(angle), .ranges = "ka"},
                                           {"electrostatic", AT(electrostatic_cutoff), .ranges = "l"},
                                           {"permittivity", AT(permittivity), .ranges = "xxxxx"},
                                           {"bond", AT(bond), .ranges = "kl"},
                                           {"termini", AT(terminal_mass), .ranges = "kk"},
                                           {"network", AT(network), .ranges = "ks"},
                                           {"rna_network", AT(rna_network), "ks", .is_optional = true},
                                           {"base_bond", AT(base_bond), .ranges = "kl"},
                                           {"stacking", AT(stacking), .ranges = "ksx"},
                                           {0}};

static const values *values_of(const km_bead_builder *b) { return (const values *)b->model->values; }

/* Within a domain, and where it leaves one, a bond rests as the structure has it. */
static void add_bond(km_bead_builder *b, int i, int j, km_bead_spring spring)
{
    if (b->in_domain[i] || b->in_domain[j])
        spring.rest = km_bead_distance(b, i, j);
    km_add_bead_bond(b, i, j, spring);
}

static double bond_length_of(const km_bead_builder *b, int bead)
{
    return b->out->atoms[bead].is_crowder ? b->model->crowder.bond_length : values_of(b)->bond.rest;
}

static void add_calvados_amino_acid(km_bead_builder *b, int r)
{
    const int bead = km_backbone_bead(b, r);
    km_atom_parameters *own = &b->out->atoms[bead];
    km_set_bead(b, bead, b->s->residues[r].parent);
    const km_termini termini = own->is_crowder ? KM_TERMINI_NONE : b->job->entry->charged_termini;
    if (!km_follows_in_chain(b, r, 1) && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_AMINO)) {
        own->charge += 1;
        own->mass += values_of(b)->terminal_mass[0];
    }
    const bool is_last = r + 1 == b->s->n_residues || !km_follows_in_chain(b, r + 1, 1);
    if (is_last && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_CARBOXYL)) {
        own->charge -= 1;
        own->mass += values_of(b)->terminal_mass[1];
    }
    if (km_follows_in_chain(b, r, 1))
        add_bond(b, bead - 1, bead,
                 (km_bead_spring){values_of(b)->bond.k, (bond_length_of(b, bead - 1) + bond_length_of(b, bead)) / 2});
}

static double stacking_lambda_of(const km_bead_builder *b, int base)
{
    return b->in_domain[base] ? b->out->atoms[base].lambda : values_of(b)->stacking.lambda;
}

static void add_stacking(km_bead_builder *b, int i, int j)
{
    const values *model = values_of(b);
    const bool is_folded = b->in_domain[i] || b->in_domain[j];
    const double sigma = is_folded ? km_bead_distance(b, i, j) / pow(2, 1.0 / 6) : model->stacking.sigma;
    const double strength = model->stacking.factor * model->vdw.epsilon, sixth = pow(sigma / model->vdw.cutoff, 6);
    const double lambda = (stacking_lambda_of(b, i) + stacking_lambda_of(b, j)) / 2;
    km_add_bead_term(b, KM_STACKING, (int[]){i, j},
                     (double[]){strength, sigma, lambda, 4 * strength * lambda * sixth * (1 - sixth)});
}

static void add_calvados_nucleotide(km_bead_builder *b, int r)
{
    const values *model = values_of(b);
    const int phosphate = km_backbone_bead(b, r), base = phosphate + 1;
    km_set_bead(b, phosphate, "RNA-P");
    km_set_bead(b, base, b->in_domain[base] ? "RNA-S" : "RNA-B");
    if (km_follows_in_chain(b, r, 1)) {
        add_bond(b, phosphate - 2, phosphate, model->rna_bond);
        add_stacking(b, base - 2, base);
    }
    add_bond(b, phosphate, base, model->base_bond);
    if (!km_follows_in_chain(b, r, 2))
        return;
    km_bead_spring angle = model->angle;
    const km_vec3 *x = b->s->positions;
    if (b->in_domain[phosphate - 4] || b->in_domain[phosphate])
        angle.rest =
            km_measure_bend(km_sub(x[phosphate - 4], x[phosphate - 2]), km_sub(x[phosphate], x[phosphate - 2])).angle;
    km_add_bead_angle(b, r, angle);
}

static km_status build(km_bead_builder *b, km_error *err)
{
    const values *model = values_of(b);
    km_pair_model *pairs = &b->out->own_pairs;
    pairs->sums[pairs->n_sums++] =
        (km_pair_sum){KM_HYDROPATHY, model->vdw.cutoff, model->vdw.epsilon, .constants = {b->model->crowder.lambda}};
    pairs->sums[pairs->n_sums++] = (km_pair_sum){KM_DEBYE_HUCKEL, model->electrostatic_cutoff, .strength = 1};
    memcpy(pairs->permittivity, model->permittivity, sizeof model->permittivity);
    const km_network_def *of_rna = model->rna_network.reach > 0 ? &model->rna_network : &model->network;
    KM_TRY(km_add_networks(b, model->network, km_find_bead_type(b->model, "RNA-S") ? of_rna : NULL, err));
    for (int r = 0; r < b->s->n_residues; r++)
        (b->s->residues[r].kind == KM_RESIDUE_NUCLEIC ? add_calvados_nucleotide : add_calvados_amino_acid)(b, r);
    return KM_OK;
}

const km_bead_family km_calvados_family = {.name = "calvados",
                                           .settings = settings,
                                           .has_amino_acids = true,
                                           .has_site = true,
                                           .nucleotides = KM_PHOSPHATE_AND_BASE,
                                           .has_hydropathy = true,
                                           .has_charges = true,
                                           .has_termini = true,
                                           .has_crowders = true,
                                           .has_domains = true,
                                           .has_calvados_letters = true,
                                           .pairs = {.energy_terms = "bond angle vdw electrostatic stacking network",
                                                     .has_slow_part = true,
                                                     .uses_salt = true},
                                           .build = build};
