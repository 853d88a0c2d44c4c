/* CALVADOS: a bead for each amino acid and two for each nucleotide, with elastic networks in folded domains. */
#include "molecule/beads/terms.h"
#include "molecule/selection.h"

#include <string.h>

typedef struct values {
    km_bead_spring bond, rna_bond, base_bond, angle;
    double electrostatic_cutoff, permittivity[5], terminal_mass[2];
    struct {
        double epsilon, cutoff;
    } vdw;
    struct {
        double k, reach;
    } network;
    struct {
        double factor, sigma, lambda;
    } stacking;
} values;

#define AT(field) KM_VALUE_AT(values, field)
static const km_bead_setting settings[] = {{"vdw", AT(vdw), "kl"},
                                           {"rna_bond", AT(rna_bond), "kl"},
                                           {"angle", AT(angle), "ka"},
                                           {"electrostatic", AT(electrostatic_cutoff), "l"},
                                           {"permittivity", AT(permittivity), "xxxxx"},
                                           {"bond", AT(bond), "kl"},
                                           {"termini", AT(terminal_mass), "kk"},
                                           {"network", AT(network), "ks"},
                                           {"base_bond", AT(base_bond), "kl"},
                                           {"stacking", AT(stacking), "ksx"},
                                           {0}};

static const values *values_of(const km_bead_builder *b) { return (const values *)b->model->values; }

static km_status add_network(km_bead_builder *b, const bool chosen[], km_grid *grid, km_error *err)
{
    const km_structure *s = b->s;
    for (int j = 0, count; j < s->n_atoms; j++) {
        if (!chosen[j])
            continue;
        b->in_domain[j] = true;
        KM_TRY(km_gather_near_beads(b, s, grid, j, values_of(b)->network.reach, &count, err));
        for (int k = 0; k < count; k++)
            if (b->near[k] <= j - 2)
                km_add_native_pair(b, KM_NETWORK, b->near[k], j, values_of(b)->network.k);
        km_grid_add(grid, j);
    }
    for (int j = 0; j < s->n_atoms; j++)
        km_grid_remove(grid, j);
    return KM_OK;
}

static km_status select_domain(const km_bead_builder *b, const char *selection, bool chosen[], km_error *err)
{
    const km_structure *s = b->s;
    KM_TRY(km_select(s, selection ? selection : "", chosen, err));
    if (!memchr(chosen, true, (size_t)s->n_atoms))
        return km_fail(err, KM_ERR_INPUT, "the domain \"%.200s\" selects nothing; check its chains and residue numbers",
                       selection);
    for (int j = 0; j < s->n_atoms; j++)
        if (chosen[j] && s->residues[s->atoms[j].residue].kind == KM_RESIDUE_NUCLEIC)
            return km_fail(err, KM_ERR_INPUT,
                           "the domain \"%.200s\" holds %s, but RNA takes no domains; add \"and protein\"", selection,
                           km_residue_label(s, s->atoms[j].residue).text);
    return km_note_unmatched(s, selection, b->job->notes, err);
}

static km_status add_found_networks(km_bead_builder *b, km_grid *grid, bool chosen[], km_error *err)
{
    enum { MOST_SHOWN = 12 };
    const km_bead_job *job = b->job;
    km_domains found;
    if (!km_find_domains(job->atoms, job->errors, &b->scratch, &found))
        return km_no_memory(err, "the domains");
    if (found.count == 0)
        km_note(job->notes, KM_NOTE_INFO, "%s: no folded domain was found from its %s, so it runs as disordered",
                job->entry->structure, found.evidence);
    else
        km_note(job->notes, KM_NOTE_INFO,
                "%s: %d folded domain%s found from its %s; to overrule that, give `domains`, or `domains: none`",
                job->entry->structure, found.count, found.count > 1 ? "s were" : " was", found.evidence);
    for (int d = 1; d <= found.count; d++) {
        const char *selection = km_describe_domain(job->atoms, &found, d, &b->scratch);
        if (!selection)
            return km_no_memory(err, "the domains");
        km_note(job->notes, d <= MOST_SHOWN ? KM_NOTE_INFO : KM_NOTE_DETAIL, "domain %d: %s", d, selection);
        for (int j = 0; j < b->s->n_atoms; j++)
            chosen[j] = found.of_residue[b->s->atoms[j].residue] == d;
        KM_TRY(add_network(b, chosen, grid, err));
    }
    return KM_OK;
}

static km_status add_networks(km_bead_builder *b, km_error *err)
{
    const km_molecule_def *entry = b->job->entry;
    km_grid grid;
    bool *chosen = KM_NEW(&b->scratch, bool, b->s->n_atoms);
    if (!chosen || !km_start_bead_grid(b, b->s, values_of(b)->network.reach, &grid))
        return km_no_memory(err, "the domains");
    for (int d = 0; d < entry->n_domains; d++) {
        KM_TRY(select_domain(b, entry->domains[d], chosen, err));
        KM_TRY(add_network(b, chosen, &grid, err));
    }
    return entry->n_domains > 0 || entry->no_domains ? KM_OK : add_found_networks(b, &grid, chosen, err);
}

static void add_calvados_amino_acid(km_bead_builder *b, int r)
{
    const int bead = km_backbone_bead(b, r);
    const km_termini termini = b->job->entry->charged_termini;
    km_atom_parameters *own = &b->out->atoms[bead];
    km_set_bead(b, bead, b->s->residues[r].parent);
    if (!km_follows_in_chain(b, r, 1) && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_AMINO)) {
        own->charge += 1;
        own->mass += values_of(b)->terminal_mass[0];
    }
    const bool is_last = r + 1 == b->s->n_residues || !km_follows_in_chain(b, r + 1, 1);
    if (is_last && (termini == KM_TERMINI_BOTH || termini == KM_TERMINI_CARBOXYL)) {
        own->charge -= 1;
        own->mass += values_of(b)->terminal_mass[1];
    }
    if (!km_follows_in_chain(b, r, 1))
        return;
    km_bead_spring spring = values_of(b)->bond;
    if (b->in_domain[bead - 1] || b->in_domain[bead])
        spring.rest = km_bead_distance(b, bead - 1, bead);
    km_add_bead_bond(b, bead - 1, bead, spring);
}

static void add_calvados_nucleotide(km_bead_builder *b, int r)
{
    const values *model = values_of(b);
    const int phosphate = km_backbone_bead(b, r), base = phosphate + 1;
    km_set_bead(b, phosphate, "RNA-P");
    km_set_bead(b, base, "RNA-B");
    if (km_follows_in_chain(b, r, 1)) {
        const double strength = model->stacking.factor * model->vdw.epsilon, lambda = model->stacking.lambda;
        const double sixth = pow(model->stacking.sigma / model->vdw.cutoff, 6);
        km_add_bead_bond(b, phosphate - 2, phosphate, model->rna_bond);
        km_add_bead_term(
            b, KM_STACKING, (int[]){base - 2, base},
            (double[]){strength, model->stacking.sigma, lambda, 4 * strength * lambda * sixth * (1 - sixth)});
    }
    km_add_bead_bond(b, phosphate, base, model->base_bond);
    if (km_follows_in_chain(b, r, 2))
        km_add_bead_angle(b, r, model->angle);
}

static km_status build(km_bead_builder *b, km_error *err)
{
    const values *model = values_of(b);
    km_pair_model *pairs = &b->out->own_pairs;
    pairs->sums[pairs->n_sums++] = (km_pair_sum){KM_ASHBAUGH_HATCH, model->vdw.cutoff, model->vdw.epsilon, {0}};
    pairs->sums[pairs->n_sums++] = (km_pair_sum){KM_DEBYE_HUCKEL, model->electrostatic_cutoff, 1, {0}};
    memcpy(pairs->permittivity, model->permittivity, sizeof model->permittivity);
    if (b->job->entry->structure)
        KM_TRY(add_networks(b, err));
    for (int r = 0; r < b->s->n_residues; r++)
        (b->s->residues[r].kind == KM_RESIDUE_NUCLEIC ? add_calvados_nucleotide : add_calvados_amino_acid)(b, r);
    return KM_OK;
}

const km_bead_family km_calvados_family = {.name = "calvados",
                                           .settings = settings,
                                           .has_amino_acids = true,
                                           .has_site = true,
                                           .nucleotides = KM_PHOSPHATE_AND_BASE,
                                           .has_bead_parameters = true,
                                           .has_domains = true,
                                           .has_calvados_letters = true,
                                           .pairs = {.energy_terms = "bond angle vdw electrostatic stacking network",
                                                     .has_slow_part = true,
                                                     .uses_salt = true},
                                           .build = build};
