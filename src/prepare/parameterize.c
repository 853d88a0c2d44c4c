/* The stages that make an entry's atoms a model: complete and parameterize. */
#include "base/text/word_list.h"
#include "molecule/chemistry/fragment.h"
#include "molecule/chemistry/generic.h"
#include "molecule/complete/complete.h"
#include "molecule/complete/faults.h"
#include "molecule/forcefield/assign.h"
#include "molecule/forcefield/match.h"
#include "molecule/forcefield/partial.h"
#include "molecule/forcefield/template_sites.h"
#include "molecule/metals/sites.h"
#include "molecule/residue.h"
#include "molecule/selection/selection.h"
#include "molecule/space/whole.h"
#include "prepare/preparation.h"

#include <math.h>

/* Which of an entry's residues have templates. */
typedef struct matching {
    km_arena arena;
    const km_template_atom **matched;
    bool *generic, any_generic;
} matching;

/* Generic terms are made to go with Amber's proteins and nucleic acids, whose 1-4 pairs they scale alike. */
static bool takes_generic_terms(const km_forcefield_tables *tables)
{
    const km_template *template = km_find_template(tables, km_find_template(tables, "ALA") ? "ALA" : "G");
    const km_pair_rule *rule =
        template && template->n_atoms > 0 ? &tables->pair_rules[template->atoms->pair_rule] : NULL;
    return rule && fabs(rule->coulomb_scale - 1 / 1.2) < 1e-3 && fabs(rule->vdw_scale - 0.5) < 1e-3;
}

static bool shares_most_names(const km_template *template, const km_structure *s, const km_residue *r)
{
    int count = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        count += km_template_atom_named(template, s->atoms[i].name) >= 0;
    return 2 * count > r->n_atoms;
}

/* A ligand is meant to have the template of its own name, unless that is another molecule's, as with NHE. */
static bool can_be_generic(const km_preparation *p, const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    const km_template *namesake =
        r->kind == KM_RESIDUE_OTHER && !km_find_shape(&p->shapes, r->name) && !r->parent[0] && r->n_atoms > 1
            ? km_find_template(&p->tables, r->name)
            : NULL;
    bool can = r->kind != KM_RESIDUE_WATER && (!namesake || !shares_most_names(namesake, s, r));
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        can &= s->atoms[i].element > 0;
    return can;
}

static km_status match(km_preparation *p, km_entry *e, const km_notes *notes, matching *m, km_error *err)
{
    const km_structure *s = &e->atoms.structure;
    m->matched = KM_NEW(&m->arena, const km_template_atom *, s->n_atoms);
    m->generic = KM_NEW(&m->arena, bool, s->n_residues);
    if (m->arena.failed)
        return km_no_memory(err, "the atoms");
    KM_TRY(km_find_templates(&p->tables, s, notes, &m->arena, m->matched, err));
    for (int r = 0; r < s->n_residues; r++) {
        m->generic[r] =
            !m->matched[s->residues[r].first_atom] && takes_generic_terms(&p->tables) && can_be_generic(p, s, r);
        m->any_generic |= m->generic[r];
    }
    KM_TRY(km_refuse_unmatched(&p->tables, s, m->matched, m->generic, e->def->select, &p->def.notes, err));
    return m->any_generic ? km_need_generic_tables(p, err) : KM_OK;
}

static km_status check_users_ligands(const km_entry *e, matching *m, km_error *err)
{
    const km_structure *s = &e->atoms.structure;
    bool *chosen = KM_NEW(&m->arena, bool, s->n_atoms);
    if (!chosen)
        return km_no_memory(err, "the ligands");
    for (int k = 0; k < e->def->n_ligands; k++) {
        KM_TRY(km_select(s, e->def->ligands[k].select, chosen, err));
        for (int i = 0; i < s->n_atoms; i++)
            if (chosen[i] && (!m->generic[s->atoms[i].residue] ||
                              km_is_standard(e->chemistry.shapes, &s->residues[s->atoms[i].residue])))
                return km_fail(err, KM_ERR_INPUT,
                               "\"%.200s\" in ligands chooses %s, which is standard or has a template; narrow that "
                               "selection, or use `states`",
                               e->def->ligands[k].select, km_residue_label(s, s->atoms[i].residue).text);
    }
    return KM_OK;
}

static km_status complete_ligands(km_preparation *p, km_entry *e, matching *m, km_error *err)
{
    KM_TRY(match(p, e, &p->def.notes, m, err));
    KM_TRY(check_users_ligands(e, m, err));
    return m->any_generic ? km_complete_ligands(&e->chemistry, m->generic, &e->atoms.structure, err) : KM_OK;
}

km_status km_complete_entry(km_preparation *p, km_entry *e, km_error *err)
{
    km_structure *s = &e->atoms.structure, made = {0};
    const km_mat3 *wrapping = e->is_wrapped ? &e->wrapping : NULL;
    if (!km_bond_by_tables(&e->records, &p->tables, s))
        return km_no_memory(err, "the ligands' bonds");
    KM_TRY(km_replace_structure(
        e, &made, km_complete(&p->shapes, &p->tables, s, wrapping, e->def, &p->def.notes, &made, err), err));
    if (wrapping)
        KM_TRY(km_make_molecules_whole(s, wrapping, &p->n_unwrapped, err));
    matching m = {0};
    const km_status status = complete_ligands(p, e, &m, err);
    km_arena_free(&m.arena);
    KM_TRY(status);
    return e->def->structure ? km_check_model(&p->shapes, s, !e->def->skip_repairs, &p->def.notes, err) : KM_OK;
}

static void note_generic(const km_structure *s, const km_template *const nearest[], matching *m, const km_notes *notes)
{
    km_word_list names[2] = {0};
    km_map listed[2] = {0};
    for (int r = 0; r < s->n_residues; r++) {
        const int in_part = nearest[r] != NULL;
        const char *name = s->residues[r].name;
        if (m->generic[r] && s->residues[r].n_atoms > 1 && !km_map_find(&listed[in_part], name, KM_NAME_SIZE) &&
            km_map_put(&listed[in_part], &m->arena, name, KM_NAME_SIZE, 0))
            km_list_word(&names[in_part], " ", name);
    }
    if (names[0].count > 0)
        km_note(notes, KM_NOTE_INFO, "generic parameters (OpenFF Sage with MMFF94's charges) are given to %s",
                names[0].text);
    if (names[1].count > 0)
        km_note(notes, KM_NOTE_INFO,
                "generic parameters are given to the atoms by which these differ from a standard residue: %s",
                names[1].text);
}

static km_status parameterize(km_preparation *p, km_entry *e, matching *m, km_error *err)
{
    km_structure *s = &e->atoms.structure;
    km_parameters *parameters = &e->atoms.parameters;
    KM_TRY(match(p, e, NULL, m, err));
    const km_template **nearest = KM_NEW(&m->arena, const km_template *, s->n_residues);
    for (int r = 0; nearest && r < s->n_residues; r++) {
        s->residues[r].is_generic = m->generic[r];
        if (m->generic[r] && (km_is_polymer_residue(&s->residues[r]) || s->residues[r].parent[0]))
            nearest[r] = km_match_in_part(&p->tables, s, r, m->matched);
    }
    if (!nearest || (!e->def->free_metals && !km_bond_metals(s, p->def.implicit_solvent, &p->def.notes)))
        return km_no_memory(err, "the parameters");
    const int n_real = s->n_atoms;
    if (p->tables.has_sites && !km_insert_template_sites(s, &m->arena, &m->matched))
        return km_no_memory(err, "the virtual sites");
    if (s->n_atoms > n_real)
        km_note(&p->def.notes, KM_NOTE_INFO, "added the force field's %d virtual sites", s->n_atoms - n_real);
    KM_TRY(km_assign_parameters(&p->tables, s, m->matched, parameters, err));
    if (m->any_generic)
        KM_TRY(km_assign_generic(&e->chemistry, s, m->generic, m->matched, nearest, parameters, err));
    note_generic(s, nearest, m, &p->def.notes);
    if (!km_hold_metals(s, p->def.implicit_solvent, parameters) || m->arena.failed)
        return km_no_memory(err, "the parameters");
    return s->n_atoms > n_real ? km_finish_template_sites(s, m->matched, parameters, err) : KM_OK;
}

km_status km_parameterize_entry(km_preparation *p, km_entry *e, km_error *err)
{
    matching m = {0};
    const km_status status = parameterize(p, e, &m, err);
    km_arena_free(&m.arena);
    return status;
}
