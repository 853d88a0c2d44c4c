/* Which beads a residue gets, and where. */
#include "molecule/beads/beads.h"

#include "base/error.h"
#include "base/math/vec3.h"
#include "molecule/elements.h"

#include <string.h>

const km_bead_type *km_find_bead_type(const km_bead_model *model, const char *name)
{
    for (int t = 0; t < model->n_types; t++)
        if (strcmp(model->types[t].name, name) == 0)
            return &model->types[t];
    return NULL;
}

double *km_find_bead_setting(km_bead_model *model, const char *keyword)
{
    for (const km_bead_setting *setting = model->family->settings; setting->keyword; setting++)
        if (strcmp(setting->keyword, keyword) == 0)
            return &model->values[setting->first];
    return NULL;
}

typedef struct mapper {
    const km_bead_model *model;
    const km_structure *atoms;
    int residue;
    km_structure *beads;
} mapper;

static km_status add_bead(const mapper *m, const char *name, km_vec3 position, km_error *err)
{
    return km_structure_add_atom(m->beads, name, 0, position) ? KM_OK : km_no_memory(err, "the beads");
}

static km_status lacks(const mapper *m, const char *what, const char *bead, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT,
                   "%s has no %s to place its bead %s by; complete it, or leave it out with `select`",
                   km_residue_label(m->atoms, m->residue).text, what, bead);
}

/* On the atom of its own name, as in a file of beads, or else on the other. */
static km_status add_bead_on_atom(const mapper *m, const char *name, const char *other, km_error *err)
{
    if (m->atoms->residues[m->residue].n_atoms == 0)
        return add_bead(m, name, (km_vec3){0}, err);
    int atom = km_find_atom(m->atoms, m->residue, name);
    if (atom < 0)
        atom = km_find_atom(m->atoms, m->residue, other);
    return atom < 0 ? lacks(m, other, name, err) : add_bead(m, name, m->atoms->positions[atom], err);
}

static double mass_in_a_protein(const km_atom *atom)
{
    static const double masses[] = {[KM_HYDROGEN] = 1.008, [KM_CARBON] = 12.011,     [KM_NITROGEN] = 14.007,
                                    [KM_OXYGEN] = 15.999,  [KM_PHOSPHORUS] = 30.974, [KM_SULFUR] = 32.06};
    return atom->element <= KM_SULFUR ? masses[atom->element] : 0;
}

static double weight_in_a_sugar(const km_atom *atom)
{
    return atom->element != KM_HYDROGEN && strchr(atom->name, '\'');
}

/* Returns false if no atom has a weight. */
static bool find_centre(const mapper *m, double (*weight)(const km_atom *), km_vec3 *centre)
{
    const km_residue *r = &m->atoms->residues[m->residue];
    km_vec3 sum = {0};
    double total = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        sum = km_add_scaled(sum, weight(&m->atoms->atoms[i]), m->atoms->positions[i]);
        total += weight(&m->atoms->atoms[i]);
    }
    *centre = km_scale(1 / total, sum);
    return total > 0;
}

static km_status map_amino_acid(const mapper *m, km_error *err)
{
    km_vec3 centre;
    if (m->model->at_centre_of_mass && m->atoms->residues[m->residue].n_atoms > 1 &&
        find_centre(m, mass_in_a_protein, &centre))
        return add_bead(m, "CA", centre, err);
    return add_bead_on_atom(m, "CA", "CA", err);
}

static km_status map_nucleotide(const mapper *m, const char *base, km_error *err)
{
    if (m->model->family->nucleotides == KM_PHOSPHATE_AND_BASE) {
        KM_TRY(add_bead_on_atom(m, "P", "O5'", err));
        return add_bead_on_atom(m, "B", strchr("AG", base[0]) ? "N9" : "N1", err);
    }
    km_vec3 centre;
    return find_centre(m, weight_in_a_sugar, &centre) ? add_bead(m, "S", centre, err)
                                                      : add_bead_on_atom(m, "S", "C4'", err);
}

/* The standard residue that this is, in whatever state or under whatever name; or the residue itself, where a user's
 * model has a bead for it; or "". */
static const char *type_of(const km_bead_model *model, const km_shapes *shapes, const km_residue *residue)
{
    const km_meaning *meaning = km_find_meaning(shapes, residue->name);
    const km_bead_type *own = km_find_bead_type(model, residue->name);
    if (own && own->is_crowder) /* with atoms, PEG is a crystal's additive and no monomer */
        return residue->n_atoms <= 1 ? residue->name : "";
    if (own && model->family->has_amino_acids && residue->kind != KM_RESIDUE_NUCLEIC)
        return residue->name;
    if (!meaning || meaning->modified)
        return "";
    if (model->family->nucleotides == KM_PHOSPHATE_AND_BASE && residue->kind == KM_RESIDUE_NUCLEIC) {
        const bool has_beads = km_find_bead_type(model, "RNA-P") && km_find_bead_type(model, "RNA-B");
        return has_beads && strlen(residue->parent) == 1 && strchr("ACGU", residue->parent[0]) ? residue->parent : "";
    }
    const bool suits = residue->kind == KM_RESIDUE_NUCLEIC ? model->family->nucleotides == KM_SUGAR_BEAD
                                                           : model->family->has_amino_acids;
    return suits && km_find_bead_type(model, residue->parent) ? residue->parent : "";
}

static const char *cure_for(const km_residue *residue, const km_shapes *shapes)
{
    const km_meaning *meaning = km_find_meaning(shapes, residue->name);
    if (residue->parent[0] && (!meaning || meaning->modified))
        return "give `modified: parent`, or leave it out with `select`";
    return residue->n_atoms > 0 ? "leave it out with `select`, or choose another model" : "choose another model";
}

km_status km_map_to_beads(const km_bead_model *model, const km_shapes *shapes, const km_structure *atoms,
                          km_structure *out, km_error *err)
{
    for (mapper m = {model, atoms, 0, out}; m.residue < atoms->n_residues; m.residue++) {
        const km_residue *source = &atoms->residues[m.residue];
        km_residue residue = *source;
        km_copy_name(residue.parent, type_of(model, shapes, source));
        if (!residue.parent[0])
            return km_fail(err, KM_ERR_INPUT, "the model %s has no bead for %s%s; %s", model->name,
                           km_residue_label(atoms, m.residue).text,
                           source->kind == KM_RESIDUE_NUCLEIC && source->parent[0] == 'D' ? ", which is DNA" : "",
                           cure_for(source, shapes));
        if (residue.kind != KM_RESIDUE_NUCLEIC)
            residue.kind = km_find_bead_type(model, residue.parent)->is_crowder ? KM_RESIDUE_OTHER : KM_RESIDUE_PROTEIN;
        if (!km_structure_add_residue(out, residue))
            return km_no_memory(err, "the beads");
        KM_TRY(residue.kind != KM_RESIDUE_NUCLEIC ? map_amino_acid(&m, err) : map_nucleotide(&m, residue.parent, err));
    }
    return KM_OK;
}
