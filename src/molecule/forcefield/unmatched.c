/* Says why residues have no template. */
#include "base/text/word_list.h"
#include "molecule/forcefield/match.h"
#include "molecule/refusal.h"

static int count_bonds(const km_template *template, int atom)
{
    int count = template->atoms[atom].n_external;
    for (int b = 0; b < template->n_bonds; b++)
        count += template->bonds[b].atom[0] == atom || template->bonds[b].atom[1] == atom;
    return count;
}

/* The residue's namesake if it is a ligand; otherwise the template that differs from it in the fewest names. */
static const km_template *nearest_template(const km_forcefield_tables *tables, const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    const km_template *nearest = km_find_template(tables, r->name);
    int fewest = INT32_MAX;
    for (int t = 0; r->kind != KM_RESIDUE_OTHER && t < tables->n_templates; t++) {
        const km_template *template = &tables->templates[t];
        int shared = 0;
        for (int i = 0; i < template->n_atoms; i++)
            shared += km_has_atom(s, residue, template->atoms[i].name);
        const int differences = r->n_atoms + template->n_atoms - 2 * shared;
        if (2 * shared > r->n_atoms && differences < fewest) {
            fewest = differences;
            nearest = template;
        }
    }
    return nearest;
}

static void list_differences(const km_forcefield_tables *tables, const km_structure *s, int residue,
                             const km_template *template, km_error *err)
{
    const km_residue *r = &s->residues[residue];
    km_word_list missing = {0}, extra = {0}, unlike = {0};
    for (int t = 0; t < template->n_atoms; t++)
        if (!km_has_atom(s, residue, template->atoms[t].name))
            km_list_word(&missing, " ", template->atoms[t].name);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const int t = km_template_atom_named(template, s->atoms[i].name);
        if (t < 0 || km_find_atom(s, residue, s->atoms[i].name) != i)
            km_list_word(&extra, " ", s->atoms[i].name);
        else if (s->atoms[i].element != tables->types[template->atoms[t].type].element ||
                 km_count_bonds(s, i) != count_bonds(template, t))
            km_list_word(&unlike, " ", s->atoms[i].name);
    }
    km_error_append(err, ": compared with %s,", template->name);
    if (missing.count)
        km_error_append(err, " it is missing %s%s", missing.text, extra.count ? " and" : "");
    if (extra.count)
        km_error_append(err, " it has the extra %s %s", extra.count > 1 ? "atoms" : "atom", extra.text);
    if (!missing.count && !extra.count)
        km_error_append(err, " it has other bonds or elements%s%s", unlike.count ? " at " : "", unlike.text);
}

static void find_cause(const km_forcefield_tables *tables, const km_structure *s, int residue, km_error *cause)
{
    const km_residue *r = &s->residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (s->atoms[i].element == 0) {
            km_write_error(cause, "has the atom %s, of no known element; give it one", s->atoms[i].name);
            return;
        }
    if (r->kind == KM_RESIDUE_OTHER && !km_find_template(tables, r->name)) {
        km_write_error(cause, "has no parameters in the force field, and generic ones go only with Amber's; add a "
                              "force-field file that has them, or start from a prmtop");
        return;
    }
    const km_template *nearest = nearest_template(tables, s, residue);
    km_write_error(cause, "matches no template of the force field");
    if (nearest)
        list_differences(tables, s, residue, nearest, cause);
    km_error_append(cause, "; correct it, or add a force-field file that has it");
}

km_status km_refuse_unmatched(const km_forcefield_tables *tables, const km_structure *structure,
                              const km_template_atom *const matched[], const bool excused[], const char *selection,
                              const km_notes *notes, km_error *err)
{
    km_refusal refusal = {.structure = structure};
    for (int r = 0; r < structure->n_residues; r++)
        if (!matched[structure->residues[r].first_atom] && !(excused && excused[r])) {
            km_error cause;
            find_cause(tables, structure, r, &cause);
            km_refuse_residue(&refusal, r, cause.message);
        }
    return km_refusal_finish(&refusal, selection, notes, err);
}
