/* Residues, their virtual sites, and patches. */
#include "formats/openmm/reader.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef km_xml_reader reader;

enum { MOST_PATCH_RESIDUES = 9, MOST_PATCH_EDITS = 1000 };

km_status km_ff_on_residue(void *user)
{
    reader *r = user;
    const char *name;
    KM_TRY(km_ff_need_text(r, "name", &name));
    r->template = (km_template){.name = km_arena_string(&r->tables->arena, name)};
    if (!r->template.name)
        return km_ff_no_memory(r);
    return km_ff_attribute(r, "override") ? km_ff_need_index(r, "override", INT_MAX, &r->template.override) : KM_OK;
}

km_status km_ff_after_residue(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    const char *name = r->template.name;
    const int *old = km_map_find(&t->template_index, name, strlen(name));
    if (old && t->templates[*old].override == r->template.override)
        return km_fail(r->err, KM_ERR_INPUT, "the residue %s was defined before; rename it, or give it override=\"%d\"",
                       name, r->template.override + 1);
    if (old) {
        if (r->template.override > t->templates[*old].override)
            t->templates[*old] = r->template;
        return KM_OK;
    }
    if (!KM_RESERVE(&t->arena, t->templates, t->n_templates + 1) ||
        !km_map_put(&t->template_index, &t->arena, name, strlen(name), t->n_templates))
        return km_ff_no_memory(r);
    t->templates[t->n_templates++] = r->template;
    return KM_OK;
}

/* Among the open residue's; or -1. */
static int find_template_atom(const reader *r, const char *name)
{
    const int *place = km_map_find(&r->atom_named, name, strlen(name));
    return place && *place < r->template.n_atoms && strcmp(r->template.atoms[*place].name, name) == 0 ? *place : -1;
}

static km_status read_type_and_values(const reader *r, km_template_atom *atom)
{
    KM_TRY(km_ff_need_symbol(r, "type", false, &atom->type_name));
    for (int v = 0; v < KM_N_PAIR_VALUES; v++) {
        atom->value[v] = NAN;
        if (km_ff_attribute(r, km_pair_value_names[v]))
            KM_TRY(km_ff_need_number(r, km_pair_value_names[v], &atom->value[v]));
    }
    return KM_OK;
}

km_status km_ff_on_template_atom(void *user)
{
    reader *r = user;
    km_template *template = &r->template;
    km_template_atom atom = {0};
    const char *name;
    KM_TRY(km_ff_need_text(r, "name", &name));
    KM_TRY(read_type_and_values(r, &atom));
    if (find_template_atom(r, name) >= 0)
        return km_fail(r->err, KM_ERR_INPUT, "the residue %s has two atoms named %s", template->name, name);
    if (template->n_atoms == KM_MAX_RESIDUE_ATOMS)
        return km_fail(r->err, KM_ERR_INPUT, "a residue may have at most %d atoms", KM_MAX_RESIDUE_ATOMS);
    atom.name = km_arena_string(&r->tables->arena, name);
    if (!atom.name || !KM_RESERVE(&r->tables->arena, template->atoms, template->n_atoms + 1) ||
        !km_map_put(&r->atom_named, &r->arena, name, strlen(name), template->n_atoms))
        return km_ff_no_memory(r);
    template->atoms[template->n_atoms++] = atom;
    return KM_OK;
}

static km_status need_template_atom(const reader *r, const char *by_name, const char *by_index, int *out)
{
    if (km_ff_attribute(r, by_index))
        return km_ff_need_index(r, by_index, r->template.n_atoms, out);
    const char *name;
    KM_TRY(km_ff_need_text(r, by_name, &name));
    *out = find_template_atom(r, name);
    return *out >= 0 ? KM_OK : km_fail(r->err, KM_ERR_INPUT, "the residue %s lists no atom %s", r->template.name, name);
}

km_status km_ff_on_template_bond(void *user)
{
    reader *r = user;
    km_bond bond;
    KM_TRY(need_template_atom(r, "atomName1", "from", &bond.atom[0]));
    KM_TRY(need_template_atom(r, "atomName2", "to", &bond.atom[1]));
    if (bond.atom[0] == bond.atom[1])
        return km_fail(r->err, KM_ERR_INPUT, "an atom of the residue %s is bonded to itself", r->template.name);
    if (!KM_RESERVE(&r->tables->arena, r->template.bonds, r->template.n_bonds + 1))
        return km_ff_no_memory(r);
    r->template.bonds[r->template.n_bonds++] = bond;
    return KM_OK;
}

km_status km_ff_on_external_bond(void *user)
{
    reader *r = user;
    int atom;
    KM_TRY(need_template_atom(r, "atomName", "from", &atom));
    r->template.atoms[atom].n_external++;
    return KM_OK;
}

/* Virtual sites */

static km_status read_local_frame(const reader *r, km_template_site *site)
{
    int *count = &site->form.n_parents;
    for (km_site_parent *weights = site->weights; km_ff_attribute(r, km_ff_numbered("wo", *count + 1).text);
         weights++) {
        if (++*count > KM_MOST_TEMPLATE_PARENTS)
            return km_fail(r->err, KM_ERR_INPUT, "a virtual site may have up to %d parents", KM_MOST_TEMPLATE_PARENTS);
        KM_TRY(km_ff_need_number(r, km_ff_numbered("wo", *count).text, &weights->origin));
        KM_TRY(km_ff_need_number(r, km_ff_numbered("wx", *count).text, &weights->u));
        KM_TRY(km_ff_need_number(r, km_ff_numbered("wy", *count).text, &weights->v));
    }
    site->form.offset = KM_OFFSET_FRAME;
    KM_TRY(km_ff_need_number(r, "p1", &site->form.local.x));
    KM_TRY(km_ff_need_number(r, "p2", &site->form.local.y));
    return km_ff_need_number(r, "p3", &site->form.local.z);
}

static km_status read_weights(const reader *r, km_template_site *site)
{
    const char *type;
    km_site_parent *weights = site->weights;
    KM_TRY(km_ff_need_text(r, "type", &type));
    if (strcmp(type, "localCoords") == 0)
        return read_local_frame(r, site);
    site->form.n_parents = strcmp(type, "average2") == 0 ? 2 : 3;
    if (strcmp(type, "outOfPlane") == 0) {
        site->form.offset = KM_OFFSET_CROSS;
        KM_TRY(km_ff_need_number(r, "weight12", &weights[1].origin));
        KM_TRY(km_ff_need_number(r, "weight13", &weights[2].origin));
        weights[0] = (km_site_parent){.origin = 1 - weights[1].origin - weights[2].origin, .u = -1, .v = -1};
        weights[1].u = weights[2].v = 1;
        return km_ff_need_number(r, "weightCross", &site->form.local.z);
    }
    if (strcmp(type, "average2") != 0 && strcmp(type, "average3") != 0)
        return km_fail(r->err, KM_ERR_INPUT,
                       "the type '%.40s' is none of average2, average3, outOfPlane and localCoords", type);
    for (int k = 0; k < site->form.n_parents; k++)
        KM_TRY(km_ff_need_number(r, km_ff_numbered("weight", k + 1).text, &weights[k].origin));
    return KM_OK;
}

/* Its atoms are among those of r->template. */
km_status km_ff_on_virtual_site(void *user)
{
    reader *r = user;
    km_template_site *site = KM_NEW(&r->tables->arena, km_template_site, 1);
    if (!site)
        return km_ff_no_memory(r);
    KM_TRY(read_weights(r, site));
    const bool by_name = km_ff_attribute(r, "siteName") != NULL;
    km_site_parent sum = {0};
    int atom = 0;
    for (int k = 0; k < site->form.n_parents; k++) {
        KM_TRY(need_template_atom(r, km_ff_numbered("atomName", k + 1).text,
                                  by_name ? "" : km_ff_numbered("atom", k + 1).text, &atom));
        site->parents[k] = r->template.atoms[atom].name;
        sum.origin += site->weights[k].origin, sum.u += site->weights[k].u, sum.v += site->weights[k].v;
    }
    if (!(fabs(sum.origin - 1) + fabs(sum.u) + fabs(sum.v) < 1e-5))
        return km_fail(r->err, KM_ERR_INPUT, "a virtual site's weights must sum to 1, and those of its axes to 0");
    site->host = site->parents[0];
    if (km_ff_attribute(r, "excludeWith")) {
        KM_TRY(km_ff_need_index(r, "excludeWith", r->template.n_atoms, &atom));
        site->host = r->template.atoms[atom].name;
    }
    KM_TRY(need_template_atom(r, "siteName", by_name ? "" : "index", &atom));
    r->template.atoms[atom].site = site;
    return KM_OK;
}

/* Patches */

/* Of NAME or 2:NAME, where the number is that of a patch's residue. */
static km_status need_side_and_name(const reader *r, const char *attribute, int *side, const char **name)
{
    KM_TRY(km_ff_need_text(r, attribute, name));
    const bool has_side = **name >= '1' && **name <= '9' && (*name)[1] == ':';
    *side = has_side ? **name - '1' : 0;
    if (*side >= r->tables->patches[r->tables->n_patches - 1].n_residues)
        return km_fail(r->err, KM_ERR_INPUT, "'%.40s' is in a residue that the patch lacks; raise `residues`", *name);
    *name = km_arena_string(&r->tables->arena, *name + (has_side ? 2 : 0));
    return *name ? KM_OK : km_ff_no_memory(r);
}

static km_status add_patch_use(const reader *r, km_patch_use use)
{
    km_forcefield_tables *t = r->tables;
    if (!use.patch || !KM_RESERVE(&t->arena, t->patch_uses, t->n_patch_uses + 1))
        return km_ff_no_memory(r);
    t->patch_uses[t->n_patch_uses++] = use;
    return KM_OK;
}

/* Here the number follows the name, as in DISU:2. */
km_status km_ff_on_allowed_patch(void *user)
{
    reader *r = user;
    const char *given;
    KM_TRY(km_ff_need_text(r, "name", &given));
    char *name = km_arena_string(&r->tables->arena, given), *colon = name ? strchr(name, ':') : NULL;
    if (colon && !(colon[1] >= '1' && colon[1] <= '9' && colon[2] == '\0'))
        return km_fail(r->err, KM_ERR_INPUT, "'%.40s' needs a number from 1 to 9 after its colon", given);
    if (colon)
        *colon = '\0';
    return add_patch_use(r, (km_patch_use){r->template.name, name, colon ? colon[1] - '1' : 0});
}

km_status km_ff_on_patched_residue(void *user)
{
    reader *r = user;
    km_patch_use use = {.patch = r->template.name};
    KM_TRY(need_side_and_name(r, "name", &use.side, &use.residue));
    return add_patch_use(r, use);
}

km_status km_ff_on_patch(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    KM_TRY(km_ff_on_residue(r));
    km_patch patch = {.name = r->template.name, .n_residues = 1};
    if (km_ff_attribute(r, "residues"))
        KM_TRY(km_ff_need_index(r, "residues", MOST_PATCH_RESIDUES + 1, &patch.n_residues));
    if (!KM_RESERVE(&t->arena, t->patches, t->n_patches + 1) ||
        !km_map_put(&t->patch_index, &t->arena, patch.name, strlen(patch.name), t->n_patches))
        return km_ff_no_memory(r);
    t->patches[t->n_patches++] = patch;
    return KM_OK;
}

km_status km_ff_on_patch_edit(void *user)
{
    static const char *const tags[] = {"RemoveAtom",         "AddAtom",        "ChangeAtom", "RemoveBond", "AddBond",
                                       "RemoveExternalBond", "AddExternalBond"};
    reader *r = user;
    km_patch *patch = &r->tables->patches[r->tables->n_patches - 1];
    km_patch_edit edit = {0};
    while (edit.kind < KM_ADD_EXTERNAL_BOND && strcmp(tags[edit.kind], r->at.tag) != 0)
        edit.kind++;
    const bool is_bond = edit.kind == KM_REMOVE_BOND || edit.kind == KM_ADD_BOND;
    const char *attribute = is_bond ? "atomName1" : edit.kind <= KM_CHANGE_ATOM ? "name" : "atomName";
    KM_TRY(need_side_and_name(r, attribute, &edit.side[0], &edit.atom.name));
    if (is_bond)
        KM_TRY(need_side_and_name(r, "atomName2", &edit.side[1], &edit.other));
    if (edit.kind == KM_ADD_ATOM || edit.kind == KM_CHANGE_ATOM)
        KM_TRY(read_type_and_values(r, &edit.atom));
    if (patch->n_edits == MOST_PATCH_EDITS)
        return km_fail(r->err, KM_ERR_INPUT, "a patch may have at most %d elements", MOST_PATCH_EDITS);
    if (!KM_RESERVE(&r->tables->arena, patch->edits, patch->n_edits + 1))
        return km_ff_no_memory(r);
    patch->edits[patch->n_edits++] = edit;
    return KM_OK;
}

/* Its atoms are those that the patch adds to its first residue, and then those that it changes there. */
km_status km_ff_on_patch_site(void *user)
{
    reader *r = user;
    const km_patch *patch = &r->tables->patches[r->tables->n_patches - 1];
    km_template *own = &r->template;
    int edit_of_atom[MOST_PATCH_EDITS];
    if (!KM_RESERVE(&r->arena, own->atoms, patch->n_edits + 1))
        return km_ff_no_memory(r);
    own->n_atoms = 0;
    for (km_edit_kind kind = KM_ADD_ATOM; kind <= KM_CHANGE_ATOM; kind++)
        for (int k = 0; k < patch->n_edits; k++) {
            const km_template_atom *atom = &patch->edits[k].atom;
            if (patch->edits[k].kind != kind || patch->edits[k].side[0] != 0)
                continue;
            if (!km_map_put(&r->atom_named, &r->arena, atom->name, strlen(atom->name), own->n_atoms))
                return km_ff_no_memory(r);
            edit_of_atom[own->n_atoms] = k;
            own->atoms[own->n_atoms++] = *atom;
        }
    const int count = own->n_atoms;
    KM_TRY(km_ff_on_virtual_site(r));
    for (int i = 0; i < count; i++)
        patch->edits[edit_of_atom[i]].atom.site = own->atoms[i].site;
    return KM_OK;
}
