#include "molecule/complete/plan.h"
#include "molecule/elements.h"

#include <string.h>

static bool has_sugar(const km_structure *s, int residue)
{
    return km_has_atom(s, residue, "C1'") || km_has_atom(s, residue, "C4'");
}

/* The kind of polymer that a residue is bonded into, if any. */
static km_residue_kind kind_by_links(const km_structure *s, int residue)
{
    int atoms[2];
    if ((residue > 0 && km_link_atoms(s, residue - 1, residue, atoms) < km_longest_link) ||
        (residue + 1 < s->n_residues && km_link_atoms(s, residue, residue + 1, atoms) < km_longest_link))
        return strcmp(s->atoms[atoms[1]].name, "P") == 0 ? KM_RESIDUE_NUCLEIC : KM_RESIDUE_PROTEIN;
    return KM_RESIDUE_OTHER;
}

static void tidy_atom_names(km_structure *s, int residue, bool standard)
{
    for (int i = 0; i < s->residues[residue].n_atoms; i++) {
        char *name = s->atoms[s->residues[residue].first_atom + i].name;
        if (standard)
            km_copy_name_in_upper_case(name, name);
        for (char *star = strchr(name, '*'); star; star = strchr(star, '*'))
            *star = '\'';
    }
}

/* Whether the run of residues that starts here, in one chain, is DNA by its atoms. Sets *end past the run. */
static bool chain_is_dna(const km_structure *s, int first, int *end)
{
    bool has_deoxyribose = false, is_rna = false;
    for (*end = first; *end < s->n_residues; ++*end) {
        const km_residue *r = &s->residues[*end];
        if (r->kind != KM_RESIDUE_NUCLEIC || (*end > first && (km_starts_chain(s, *end) || r->number < r[-1].number)))
            break;
        is_rna = is_rna || km_has_atom(s, *end, "O2'") || strcmp(r->parent, "U") == 0;
        has_deoxyribose = has_deoxyribose || km_has_atom(s, *end, "C2'");
    }
    return has_deoxyribose && !is_rna;
}

static void tell_dna_from_rna(const km_shapes *shapes, km_structure *s)
{
    bool is_dna = false;
    for (int r = 0, end = 0; r < s->n_residues; r++) {
        if (r >= end)
            is_dna = chain_is_dna(s, r, &end);
        const km_meaning *meaning = is_dna ? km_find_meaning(shapes, s->residues[r].name) : NULL;
        if (meaning && meaning->dna_shape >= 0)
            km_copy_name(s->residues[r].parent, shapes->shapes[meaning->dna_shape].name);
    }
}

static bool knows_name(const km_shapes *shapes, const km_residue_shape *shape, const char *name)
{
    for (int k = 0; k < shapes->n_renamings; k++)
        if (strcmp(shapes->renamings[k].old_name, name) == 0 && km_find_row(shape, shapes->renamings[k].new_name) >= 0)
            return true;
    return km_find_row(shape, name) >= 0;
}

/* Another program's name for a residue may be the wwPDB's for a ligand: ADE is adenosine to CHARMM but free adenine to
 * the archive, NHE a cap or a buffer, CYN a cysteine or cyanide, and HSE a histidine or homoserine. */
static bool bears_out_alias(const km_shapes *shapes, const km_residue_shape *shape, const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    if (shape->kind == KM_RESIDUE_NUCLEIC)
        return has_sugar(s, residue);
    if (shape->kind == KM_RESIDUE_WATER && r->n_atoms <= 5)
        return true;
    int n_heavy = 0, n_unknown = 0;
    for (const km_atom *atom = s->atoms + r->first_atom; atom < s->atoms + r->first_atom + r->n_atoms; atom++)
        if (km_element_from_name(atom->name, false) != KM_HYDROGEN) {
            n_heavy++;
            n_unknown += !knows_name(shapes, shape, atom->name);
        }
    const bool lacks_centre = r->is_hetero && shape->letter && !km_has_atom(s, residue, "CA");
    return (n_unknown < 2 || 3 * n_unknown <= n_heavy) && !lacks_centre;
}

/* Returns whether it is a standard residue, under whatever name. */
static bool identify(const km_shapes *shapes, km_structure *s, int residue)
{
    km_residue *r = &s->residues[residue];
    const km_meaning *meaning = km_find_meaning(shapes, r->name);
    const km_residue_shape *shape = meaning ? &shapes->shapes[meaning->shape] : km_find_shape(shapes, r->parent);
    const bool standard = meaning && !meaning->modified &&
                          (strcmp(shape->name, r->name) == 0 || bears_out_alias(shapes, shape, s, residue));
    /* GTP is the first residue of many an RNA, but a ligand where it is not bonded to one. */
    r->kind = standard ? shape->kind : kind_by_links(s, residue);
    const bool is_namesake = meaning && !meaning->modified && !standard;
    km_copy_name(r->parent, shape && shape->kind == r->kind && !is_namesake ? shape->name : "");
    return standard;
}

static void set_elements(const km_forcefield_tables *tables, km_structure *s, int residue, bool standard)
{
    const km_residue *r = &s->residues[residue];
    const km_template *template = tables && !standard ? km_find_template(tables, r->name) : NULL;
    for (km_atom *atom = s->atoms + r->first_atom; atom < s->atoms + r->first_atom + r->n_atoms; atom++) {
        /* Programs that guess the element column make calcium of CA and mercury of HG. */
        if (atom->is_virtual || (atom->element && (!standard || km_covalent_radius(atom->element) > 0)))
            continue;
        const int namesake = template ? km_template_atom_named(template, atom->name) : -1;
        atom->element = namesake >= 0 ? tables->types[template->atoms[namesake].type].element
                                      : km_element_from_name(atom->name, !standard && r->n_atoms == 1);
    }
}

/* A PDB file's column 21 holds either the fourth letter of a residue's name or the first of a chain's two. */
static void recover_long_chain(const km_shapes *shapes, const km_forcefield_tables *tables, km_residue *r)
{
    if (strlen(r->name) != 4 || strlen(r->chain) != 1 || km_find_meaning(shapes, r->name) ||
        km_find_template(tables, r->name))
        return;
    const char name[] = {r->name[0], r->name[1], r->name[2], '\0'}, chain[] = {r->name[3], r->chain[0], '\0'};
    if (km_find_shape(shapes, name)) {
        km_copy_name(r->name, name);
        km_copy_name(r->chain, chain);
    }
}

void km_identify_residues(const km_shapes *shapes, const km_forcefield_tables *tables, km_structure *s)
{
    for (int r = 0; tables && r < s->n_residues; r++)
        recover_long_chain(shapes, tables, &s->residues[r]);
    for (int r = 0; r < s->n_residues; r++)
        tidy_atom_names(s, r, km_find_meaning(shapes, s->residues[r].name) != NULL);
    for (int r = 0; r < s->n_residues; r++)
        set_elements(tables, s, r, identify(shapes, s, r));
    tell_dna_from_rna(shapes, s);
}

/* Martini has names of its own for some amino acids, which their backbone beads give away. Its Go models list a virtual
 * site CA for each of those after the chain, and these are no second protein. */
void km_identify_beads(km_structure *s)
{
    static const char *const waters[] = {"W", "SW", "TW", "WF", "PW"};
    bool is_martini = false;
    for (int i = 0; i < s->n_atoms; i++) {
        s->atoms[i].element = 0;
        is_martini |= strcmp(s->atoms[i].name, "BB") == 0;
    }
    for (int r = 0; r < s->n_residues; r++) {
        km_residue *residue = &s->residues[r];
        if (is_martini && residue->kind != KM_RESIDUE_NUCLEIC && residue->kind != KM_RESIDUE_WATER)
            residue->kind = km_has_atom(s, r, "BB") ? KM_RESIDUE_PROTEIN : KM_RESIDUE_OTHER;
        for (size_t k = 0; k < sizeof waters / sizeof *waters; k++)
            if (strcmp(residue->name, waters[k]) == 0)
                residue->kind = KM_RESIDUE_WATER;
    }
}
