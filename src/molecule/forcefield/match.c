#include "molecule/forcefield/match.h"

#include "base/error.h"
#include "molecule/elements.h"
#include "molecule/forcefield/graph.h"
#include "molecule/forcefield/patches.h"

#include <string.h>

enum { UNMATCHED = -1 };

typedef struct matcher {
    const km_forcefield_tables *tables;
    const km_structure *structure;
    const km_notes *notes;
    const km_template_atom **matched;
    km_arena arena, *kept; /* the second has the patched templates */
    km_graph *template_graphs;
    km_map seen; /* from a residue's description to the first residue like it, or UNMATCHED */
    char *description;
    size_t description_size;
} matcher;

static void describe(matcher *m, const void *bytes, size_t size)
{
    if (!KM_RESERVE(&m->arena, m->description, m->description_size + size))
        return;
    memcpy(m->description + m->description_size, bytes, size);
    m->description_size += size;
}

/* Residues with the same description match alike, so each kind is searched for only once. */
static void describe_residue(matcher *m, int residue)
{
    const km_structure *s = m->structure;
    const km_residue *r = &s->residues[residue];
    m->description_size = 0;
    describe(m, r->name, sizeof r->name);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const int atom[] = {s->atoms[i].element, km_count_bonds(s, i), s->atoms[i].charge};
        describe(m, s->atoms[i].name, sizeof s->atoms[i].name);
        describe(m, atom, sizeof atom);
        for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++) {
            const int neighbour = s->atoms[s->neighbours[k]].residue == residue ? s->neighbours[k] - r->first_atom : -1;
            describe(m, &neighbour, sizeof neighbour);
        }
    }
}

static bool same_parameters(const km_template_atom *const matched[], const km_template *other, const int image[])
{
    for (int i = 0; i < other->n_atoms; i++) {
        const km_template_atom *a = matched[i], *b = &other->atoms[image[i]];
        for (int v = 0; v < KM_N_PAIR_VALUES; v++)
            if (a->type != b->type || a->value[v] != b->value[v])
                return false;
    }
    return true;
}

static bool is_charged_ion(const matcher *m, const km_residue *r)
{
    return r->n_atoms == 1 && m->structure->atoms[r->first_atom].charge != 0;
}

/* Whatever a force field calls one, it can have only one charge. */
static bool is_salt_ion(const matcher *m, const km_residue *r)
{
    const int element = m->structure->atoms[r->first_atom].element;
    return r->n_atoms == 1 && (element == KM_SODIUM || element == KM_POTASSIUM || element == KM_CHLORINE);
}

/* A force field may scale the charge of an ion that it names, by 0.7 at the least. */
static bool has_charge_of(const matcher *m, const km_residue *r, const km_template *template)
{
    if (!is_charged_ion(m, r))
        return true;
    const double share = km_template_charge(template) / m->structure->atoms[r->first_atom].charge;
    return share > 0.69 && share < 1.01 && (share > 0.99 || template == km_find_template(m->tables, r->name));
}

/* Makes a template that fits the residue its match, unless another one does with other parameters. */
static km_status take_template(matcher *m, int residue, const km_template *template, const int image[],
                               const km_template **found, km_error *err)
{
    const km_residue *r = &m->structure->residues[residue];
    if (*found && !same_parameters(m->matched + r->first_atom, template, image))
        return km_fail(err, KM_ERR_INPUT,
                       "%s fits both the templates %s and %s, which differ; give it the name of the one you mean",
                       km_residue_label(m->structure, residue).text, (*found)->name, template->name);
    *found = template;
    for (int i = 0; i < r->n_atoms; i++)
        m->matched[r->first_atom + i] = &template->atoms[image[i]];
    return KM_OK;
}

/* As in OpenMM, patches that join residues are the last resort. Within each rank, the residue's namesake comes first.
 */
static km_status search_patched(matcher *m, int residue, km_graph *graph, int image[], const km_template **found,
                                km_error *err)
{
    const km_template *namesake = km_find_template(m->tables, m->structure->residues[residue].name);
    km_patched_templates all = {0};
    KM_TRY(km_patch_templates(m->tables, &graph->atoms, m->kept, &all, err));
    for (int rank = 0; rank < 4 && !*found; rank++)
        for (const km_patched *p = all.items; p && p < all.items + all.count; p++) {
            if (2 * p->joins_residues + (p->base != namesake) != rank)
                continue;
            km_graph own;
            const bool has_room = km_graph_of_template(m->tables, p->template, &own);
            const bool fits = has_room && km_graph_match(graph, &own, &graph->atoms.arena, image);
            km_arena_free(&own.atoms.arena);
            if (!has_room)
                return km_no_memory(err, "matching templates");
            if (fits)
                KM_TRY(take_template(m, residue, p->template, image, found, err));
        }
    return KM_OK;
}

/* Sets *found to the residue's template, or to NULL. */
static km_status search(matcher *m, int residue, km_graph *graph, const km_template **found, km_error *err)
{
    const km_residue *r = &m->structure->residues[residue];
    const km_template *templates = m->tables->templates, *namesake = km_find_template(m->tables, r->name);
    km_arena *scratch = &graph->atoms.arena;
    int *image = KM_NEW(scratch, int, r->n_atoms);
    if (!image)
        return km_no_memory(err, "matching templates");
    const bool by_name = namesake && has_charge_of(m, r, namesake) &&
                         km_graph_match(graph, &m->template_graphs[namesake - templates], scratch, image);
    for (int t = 0; t < m->tables->n_templates; t++)
        if (by_name
                ? &templates[t] == namesake
                : has_charge_of(m, r, &templates[t]) && km_graph_match(graph, &m->template_graphs[t], scratch, image))
            KM_TRY(take_template(m, residue, &templates[t], image, found, err));
    if (!*found && m->tables->n_patches > 0)
        KM_TRY(search_patched(m, residue, graph, image, found, err));
    return scratch->failed ? km_no_memory(err, "matching templates") : KM_OK;
}

static km_status match_new_kind(matcher *m, int residue, km_error *err)
{
    const km_residue *r = &m->structure->residues[residue];
    const km_template *found = NULL;
    km_graph graph;
    const km_status status = km_graph_of_residue(m->structure, residue, &graph)
                                 ? search(m, residue, &graph, &found, err)
                                 : km_no_memory(err, "matching templates");
    km_arena_free(&graph.atoms.arena);
    KM_TRY(status);

    if (found && r->kind == KM_RESIDUE_OTHER && found != km_find_template(m->tables, r->name) &&
        !is_charged_ion(m, r) && !is_salt_ion(m, r))
        km_note(m->notes, KM_NOTE_WARNING,
                "%s is taken for the force field's %s (charge %+.2f), which has the same atoms and bonds", r->name,
                found->name, km_template_charge(found));
    km_map_put(&m->seen, &m->arena, m->description, m->description_size, found ? residue : UNMATCHED);
    return KM_OK;
}

static km_status match_residues(matcher *m, km_error *err)
{
    const km_structure *s = m->structure;
    for (int t = 0; t < m->tables->n_templates; t++)
        if (!km_graph_of_template(m->tables, &m->tables->templates[t], &m->template_graphs[t]))
            return km_no_memory(err, "matching templates");
    for (int r = 0; r < s->n_residues && !m->arena.failed; r++) {
        describe_residue(m, r);
        const int *like = km_map_find(&m->seen, m->description, m->description_size);
        if (!like)
            KM_TRY(match_new_kind(m, r, err));
        for (int i = 0; like && *like != UNMATCHED && i < s->residues[r].n_atoms; i++)
            m->matched[s->residues[r].first_atom + i] = m->matched[s->residues[*like].first_atom + i];
    }
    return m->arena.failed ? km_no_memory(err, "matching templates") : KM_OK;
}

km_status km_find_templates(const km_forcefield_tables *tables, const km_structure *structure, const km_notes *notes,
                            km_arena *arena, const km_template_atom *matched[], km_error *err)
{
    matcher m = {.kept = arena, .tables = tables, .structure = structure, .notes = notes, .matched = matched};
    m.template_graphs = KM_NEW(&m.arena, km_graph, tables->n_templates);
    if (!m.template_graphs)
        return km_no_memory(err, "matching templates");
    const km_status status = match_residues(&m, err);
    for (int t = 0; t < tables->n_templates; t++)
        km_arena_free(&m.template_graphs[t].atoms.arena);
    km_arena_free(&m.arena);
    return status;
}
