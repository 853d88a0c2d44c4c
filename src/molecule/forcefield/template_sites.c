#include "molecule/forcefield/template_sites.h"

#include "base/error.h"
#include "molecule/virtual_sites.h"

#include <string.h>

/* M, MW, EPW, LP1, OM and the like. */
static bool is_named_as_water_site(const char *name)
{
    return name[0] == 'M' || !strncmp(name, "EP", 2) || !strncmp(name, "LP", 2) || !strcmp(name, "OM");
}

static bool is_given_site(const km_forcefield_tables *tables, const km_residue *residue, const char *name)
{
    if (residue->kind == KM_RESIDUE_WATER)
        return is_named_as_water_site(name);
    const km_template *template = km_find_template(tables, residue->name);
    for (int k = 0; template && k < template->n_sites; k++)
        if (strcmp(template->atoms[template->n_atoms + k].name, name) == 0)
            return true;
    return false;
}

static bool replace_structure(km_structure *s, km_structure *made, bool is_whole)
{
    is_whole = is_whole && km_structure_connect(made);
    km_arena_free(is_whole ? &s->arena : &made->arena);
    if (is_whole)
        *s = *made;
    return is_whole;
}

bool km_drop_given_sites(const km_forcefield_tables *tables, km_structure *s, const km_notes *notes)
{
    km_arena scratch = {0};
    bool *kept = KM_NEW(&scratch, bool, s->n_atoms), ok = kept != NULL;
    int count = 0;
    for (int i = 0; ok && i < s->n_atoms; i++) {
        const km_residue *residue = &s->residues[s->atoms[i].residue];
        kept[i] = residue->n_atoms == 1 || !is_given_site(tables, residue, s->atoms[i].name);
        count += !kept[i];
    }
    if (count > 0) {
        km_structure made = {0};
        ok = replace_structure(s, &made, km_structure_append(&made, s, kept));
        km_note(notes, KM_NOTE_INFO, "the file's %d virtual sites give way to the force field's", count);
    }
    km_arena_free(&scratch);
    return ok;
}

static const km_template *template_of(const km_residue *r, const km_template_atom *const matched[])
{
    return r->is_generic ? NULL : matched[r->first_atom]->template;
}

bool km_insert_template_sites(km_structure *s, km_arena *arena, const km_template_atom ***matched)
{
    const km_template_atom **old = *matched, **all = NULL;
    km_structure made = {.has_box = s->has_box, .box = s->box};
    int *place = KM_NEW(arena, int, s->n_atoms);
    bool ok = place != NULL;
    for (const km_residue *r = s->residues; ok && r < s->residues + s->n_residues; r++) {
        const km_template *template = template_of(r, old);
        const int n_sites = template ? template->n_sites : 0;
        ok = km_structure_add_residue(&made, *r) &&
             km_arena_reserve(arena, &all, (size_t)made.n_atoms + (size_t)(r->n_atoms + n_sites), sizeof(void *));
        for (int i = r->first_atom; ok && i < r->first_atom + r->n_atoms; i++) {
            all[place[i] = made.n_atoms] = old[i];
            ok = km_structure_copy_atom(&made, s, i);
        }
        for (int k = 0; ok && k < n_sites; k++) {
            const km_template_atom *site = all[made.n_atoms] = &template->atoms[template->n_atoms + k];
            ok = km_structure_add_atom(&made, site->name, 0, s->positions[r->first_atom]);
        }
    }
    for (const km_bond *bond = s->bonds; ok && bond < s->bonds + s->n_bonds; bond++)
        ok = km_structure_add_bond(&made, place[bond->atom[0]], place[bond->atom[1]]);
    *matched = all;
    return replace_structure(s, &made, ok);
}

/* The atom of a site's residue that has this name in its template. */
static int atom_beside(const km_structure *s, const km_template_atom *const matched[], int site, const char *name)
{
    int atom = s->residues[s->atoms[site].residue].first_atom;
    while (atom < site && strcmp(matched[atom]->name, name) != 0)
        atom++;
    return atom;
}

typedef struct excluder {
    const km_structure *s;
    const km_site_lists *lists;
    km_parameters *out;
    int *queue, *reached_from;
} excluder;

/* A site counts as its host. Its bond to that will exclude all but the farthest. */
static void exclude_around(const excluder *e, int site, int host)
{
    const km_structure *s = e->s;
    e->queue[0] = host;
    e->reached_from[host] = site + 1;
    for (int depth = 1, next = 0, end = 1; depth <= 3; depth++)
        for (const int level_end = end; next < level_end; next++)
            for (int k = s->first_neighbour[e->queue[next]]; k < s->first_neighbour[e->queue[next] + 1]; k++) {
                const int atom = s->neighbours[k];
                if (e->reached_from[atom] == site + 1)
                    continue;
                e->reached_from[e->queue[end++] = atom] = site + 1;
                for (int other = atom; other >= 0; other = km_next_site(e->lists, other))
                    if (other == atom ? depth == 3 : depth >= 2 && other < site)
                        km_parameters_add(e->out, KM_EXCLUSION, (int[]){other, site}, NULL);
            }
}

bool km_construct_template_sites(const km_structure *s, const km_template_atom *const matched[], km_arena *arena,
                                 km_site_lists *lists, km_parameters *out)
{
    const excluder e = {s, lists, out, KM_NEW(arena, int, s->n_atoms), KM_NEW(arena, int, s->n_atoms)};
    lists->next = KM_NEW(arena, int, s->n_atoms);
    for (int i = 0; !arena->failed && i < s->n_atoms; i++) {
        if (!matched[i] || !matched[i]->site)
            continue;
        km_template_site site = *matched[i]->site;
        for (int k = 0; k < site.form.n_parents; k++)
            site.weights[k].atom = atom_beside(s, matched, i, site.parents[k]);
        site.form.atom = i;
        km_parameters_add_site(out, site.form, site.weights);
        const int host = atom_beside(s, matched, i, site.host);
        lists->next[i] = lists->next[host];
        lists->next[host] = i + 1;
        exclude_around(&e, i, host);
    }
    return !arena->failed;
}

km_status km_finish_template_sites(km_structure *s, const km_template_atom *const matched[], km_parameters *parameters,
                                   km_error *err)
{
    for (int i = 0; i < s->n_atoms; i++)
        if (matched[i] && matched[i]->site)
            km_structure_add_bond(s, atom_beside(s, matched, i, matched[i]->site->host), i);
    return km_finish_virtual_sites(s, parameters, NULL, err);
}
