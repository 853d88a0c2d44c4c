/* Whether a file's particles are beads, and what those weigh and stand for, where no run has said so. */
#include "analysis/opening.h"

#include "base/math/vec3.h"
#include "formats/bead_file.h"
#include "molecule/beads/beads.h"
#include "molecule/complete/complete.h"

#include <stdio.h>
#include <string.h>

bool km_is_a_trace(const km_structure *s)
{
    int residues = 0, atoms = 0;
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        residues += km_is_polymer_residue(r);
        atoms += km_is_polymer_residue(r) ? r->n_atoms : 0;
    }
    return residues > 0 && atoms <= 2 * residues;
}

/* Beads or atoms */

static bool has_backbone_beads(const km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++)
        if (s->residues[r].kind == KM_RESIDUE_PROTEIN && km_has_atom(s, r, "BB"))
            return true;
    return false;
}

static bool is_beyond_bonding(const km_structure *s, int atom)
{
    enum { REACH = 32 };
    const double longest_bond = 0.19; /* nm */
    const km_residue *r = &s->residues[s->atoms[atom].residue];
    for (int i = atom - REACH; i <= atom + REACH; i++)
        if (i != atom && i >= r->first_atom && i < r->first_atom + r->n_atoms &&
            km_distance(s->positions[i], s->positions[atom]) < longest_bond)
            return false;
    return true;
}

/* A poor model of a protein or a nucleic acid is one of atoms, however its bonds are stretched. */
static bool has_backbone_atoms(const km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++)
        if (km_is_polymer_residue(&s->residues[r]) &&
            (km_has_atom(s, r, "O4'") || (km_has_atom(s, r, "N") && km_has_atom(s, r, "C"))))
            return true;
    return false;
}

/* Most beads outweigh sulfur, and lie further from the rest of their residue than a bond is long. Ions and waters say
 * nothing of that, so a solvent alone is known by its name. */
static bool look_like_beads(const km_trajectory *t)
{
    const double sulfur = 33; /* Da */
    const km_structure *s = &t->structure;
    const bool has_masses = t->psf.masses != NULL;
    int beads = 0, atoms = 0, waters = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue *r = &s->residues[s->atoms[i].residue];
        if (strcmp(s->atoms[r->first_atom].name, "W") == 0 && r->n_atoms <= 3)
            waters++;
        else if (r->n_atoms > 1 && !(has_masses && t->psf.masses[i] == 0))
            ++*((has_masses ? t->psf.masses[i] > sulfur : is_beyond_bonding(s, i)) ? &beads : &atoms);
    }
    return beads + atoms > 0 ? beads > atoms : waters > 0;
}

void km_tell_beads_from_atoms(km_trajectory *t)
{
    const bool is_trace = km_is_a_trace(&t->structure);
    const bool has_own_beads =
        has_backbone_beads(&t->structure) || (!is_trace && !has_backbone_atoms(&t->structure) && look_like_beads(t));
    t->record = (km_record){.has_atoms = true, .has_own_beads = has_own_beads, .protocol_step = -1};
    km_record *r = &t->record;
    r->version = r->kernel = r->input = r->settings = r->forcefield = r->ensemble = "";
    if (has_own_beads)
        km_identify_beads(&t->structure);
    t->is_coarse = has_own_beads || is_trace;
}

/* Masses */

/* *out stays NULL if the force field is not to be found, or is one of atoms. */
static km_status read_model(const char *name, km_arena *arena, km_bead_model **out, km_error *err)
{
    km_path path;
    bool has_beads = false;
    *out = NULL;
    if (km_find_forcefield(name, &path, NULL) != KM_OK)
        return KM_OK;
    KM_TRY(km_is_bead_file(path.text, &has_beads, err));
    if (!has_beads)
        return KM_OK;
    *out = KM_NEW(arena, km_bead_model, 1);
    return *out ? km_read_bead_model(path.text, *out, err) : km_no_memory(err, name);
}

static const km_bead_type *type_of(const km_bead_model *model, const km_structure *s, int atom)
{
    const km_residue *r = &s->residues[s->atoms[atom].residue];
    char name[KM_NAME_SIZE + 4];
    snprintf(name, sizeof name, "RNA-%s", s->atoms[atom].name);
    if (!model || r->n_atoms > 1)
        return model && r->kind == KM_RESIDUE_NUCLEIC ? km_find_bead_type(model, name) : NULL;
    const km_bead_type *own = km_find_bead_type(model, r->name);
    return own ? own : km_find_bead_type(model, r->parent);
}

km_status km_weigh_beads(km_trajectory *t, double masses[], km_error *err)
{
    const km_structure *s = &t->structure;
    KM_SCRATCH km_arena scratch = {0};
    km_bead_model *proteins = NULL, *nucleotides = NULL;
    if (!t->record.has_own_beads) {
        KM_TRY(read_model("calvados2", &scratch, &proteins, err));
        KM_TRY(read_model("sis-rna", &scratch, &nucleotides, err));
    }
    for (int i = 0; i < s->n_atoms && !t->lacks_masses; i++) {
        const km_bead_type *type = type_of(proteins, s, i);
        type = type ? type : type_of(nucleotides, s, i);
        t->lacks_masses = !type;
        masses[i] = type ? type->mass : 1;
    }
    for (int i = 0; i < s->n_atoms && t->lacks_masses; i++)
        masses[i] = 1;
    return KM_OK;
}

/* A structure of atoms as beads */

/* Successive alpha carbons are 0.38 nm apart. In a folded domain the centres of mass are mostly over 0.5 nm apart. */
static bool lie_at_centres_of_mass(const km_trajectory *t)
{
    const km_structure *s = &t->structure;
    int links = 0, long_links = 0;
    for (int r = 1; r < s->n_residues; r++) {
        const km_residue *own = &s->residues[r], *before = own - 1;
        if (own->kind != KM_RESIDUE_PROTEIN || own->n_atoms != 1 || own->number != before->number + 1 ||
            km_starts_chain(s, r))
            continue;
        const double length = km_distance(s->positions[own->first_atom], s->positions[before->first_atom]);
        links++;
        long_links += length > 0.5 && length < 0.9;
    }
    return long_links >= 5 && 20 * long_links > links;
}

static km_status map_residue(const km_trajectory *t, const km_bead_model *model, const km_structure *file, int other,
                             int own, km_vec3 positions[], km_error *err)
{
    km_residue residue = file->residues[other];
    km_copy_name(residue.name, residue.parent);
    km_structure one = *file, beads = {0};
    one.residues = &residue, one.n_residues = 1;
    const km_status status = km_map_to_beads(model, &t->shapes, &one, &beads, NULL);
    const km_residue *r = &t->structure.residues[own];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const int bead = status == KM_OK ? km_find_atom(&beads, 0, t->structure.atoms[i].name) : -1;
        positions[i] = bead >= 0 ? beads.positions[bead] : (km_vec3){NAN, NAN, NAN};
    }
    km_arena_free(&beads.arena);
    return status == KM_ERR_MEMORY ? km_no_memory(err, "the reference") : KM_OK;
}

km_status km_map_reference_to_beads(const km_trajectory *t, const km_structure *file, const int mapping[],
                                    const km_notes *notes, km_vec3 positions[], km_error *err)
{
    if (!t->is_coarse || t->record.has_own_beads || km_is_a_trace(file))
        return KM_OK;
    KM_SCRATCH km_arena scratch = {0};
    km_bead_model *model = NULL;
    km_path name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(t->record.forcefield, "\n"), t->record.forcefield);
    if (*name.text)
        KM_TRY(read_model(name.text, &scratch, &model, err));
    if (!model && lie_at_centres_of_mass(t))
        KM_TRY(read_model("calvados3", &scratch, &model, err));
    for (int r = 0; model && r < t->structure.n_residues; r++)
        if (mapping[r] >= 0 && km_is_polymer_residue(&file->residues[mapping[r]]))
            KM_TRY(map_residue(t, model, file, mapping[r], r, positions, err));
    if (model && model->at_centre_of_mass)
        km_note(notes, KM_NOTE_INFO, "took the reference's residues at their centres of mass, where the beads lie");
    return KM_OK;
}
