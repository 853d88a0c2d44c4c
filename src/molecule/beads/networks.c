/* The elastic networks of folded domains. */
#include "molecule/beads/terms.h"
#include "molecule/selection/selection.h"

#include <string.h>

/* The ends of a bond, an angle or a stack of two-bead RNA. */
static bool is_held_in_rna(const km_bead_builder *b, int i, int j)
{
    const int first = b->s->atoms[i].residue, second = b->s->atoms[j].residue;
    return b->s->residues[first].n_atoms == 2 && b->chain[first] == b->chain[second] &&
           (j == i + 2 || (j == i + 4 && i == km_backbone_bead(b, first)));
}

static bool holds_rna(const km_structure *s, const bool chosen[])
{
    for (int j = 0; j < s->n_atoms; j++)
        if (chosen[j] && s->residues[s->atoms[j].residue].kind == KM_RESIDUE_NUCLEIC)
            return true;
    return false;
}

static km_status add_network(km_bead_builder *b, km_network_def def, const bool chosen[], km_grid *grid, km_error *err)
{
    const km_structure *s = b->s;
    km_grid_reset(grid, b->job->wrapping, def.reach);
    for (int j = 0, count; j < s->n_atoms; j++) {
        if (!chosen[j])
            continue;
        b->in_domain[j] = true;
        KM_TRY(km_gather_near_beads(b, s, grid, j, def.reach, &count, err));
        for (int k = 0; k < count; k++)
            if (b->near[k] <= j - 2 && !is_held_in_rna(b, b->near[k], j))
                km_add_native_pair(b, KM_NETWORK, b->near[k], j, def.k);
        km_grid_add(grid, j);
    }
    return KM_OK;
}

static km_status select_domain(const km_bead_builder *b, const char *selection, bool takes_rna, bool chosen[],
                               km_error *err)
{
    const km_structure *s = b->s;
    KM_TRY(km_select(s, selection ? selection : "", chosen, err));
    if (!memchr(chosen, true, (size_t)s->n_atoms))
        return km_fail(err, KM_ERR_INPUT, "the domain \"%.200s\" selects nothing; check its chains and residue numbers",
                       selection);
    if (!takes_rna && holds_rna(s, chosen))
        return km_fail(err, KM_ERR_INPUT,
                       "the domain \"%.200s\" holds RNA, which %s does not fold; add \"and protein\"", selection,
                       b->model->name);
    return km_note_unmatched(s, selection, b->job->notes, err);
}

static km_status add_found_networks(km_bead_builder *b, km_network_def def, km_grid *grid, bool chosen[], km_error *err)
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
        KM_TRY(add_network(b, def, chosen, grid, err));
    }
    return KM_OK;
}

km_status km_add_networks(km_bead_builder *b, km_network_def def, const km_network_def *of_rna, km_error *err)
{
    const km_molecule_def *entry = b->job->entry;
    if (!entry->structure)
        return KM_OK;
    km_grid grid;
    bool *chosen = KM_NEW(&b->scratch, bool, b->s->n_atoms);
    if (!chosen || !km_start_bead_grid(b, b->s, def.reach, &grid))
        return km_no_memory(err, "the domains");
    for (int d = 0; d < entry->n_domains; d++) {
        KM_TRY(select_domain(b, entry->domains[d], of_rna != NULL, chosen, err));
        KM_TRY(add_network(b, of_rna && holds_rna(b->s, chosen) ? *of_rna : def, chosen, &grid, err));
    }
    return entry->n_domains > 0 || entry->no_domains ? KM_OK : add_found_networks(b, def, &grid, chosen, err);
}
