#include "setup/residue_mapping.h"

#include "base/map.h"
#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "molecule/residue.h"

#include <string.h>

/* Residues */

/* Every program numbers ions and solvent anew, so they pair only with their like. */
typedef struct place {
    km_address address;
    char ligand[KM_NAME_SIZE];
    int occurrence; /* how many such came before it */
} place;

static place place_of(const km_residue *residue, bool by_chain, km_map *counts, km_arena *arena)
{
    place key = {.address = km_address_of(residue)};
    km_copy_name(key.address.chain, by_chain ? residue->chain : "");
    km_copy_name(key.ligand, km_is_polymer_residue(residue) ? "" : km_residue_type(residue));
    const int *found = km_map_find(counts, &key, sizeof key), occurrence = found ? *found : 0;
    km_map_put(counts, arena, &key, sizeof key, occurrence + 1);
    key.occurrence = occurrence;
    return key;
}

static int find_match(const km_map *residues, place key, bool is_taken[])
{
    const int *found = km_map_find(residues, &key, sizeof key);
    key.occurrence = 0;
    found = found ? found : km_map_find(residues, &key, sizeof key);
    if (!found || is_taken[*found])
        return -1;
    is_taken[*found] = true;
    return *found;
}

bool km_pair_by_number(const km_structure *model, const km_structure *file, bool by_chain, const bool is_wanted[],
                       int mapping[])
{
    KM_SCRATCH km_arena scratch = {0};
    km_map residues = {0}, file_counts = {0}, model_counts = {0};
    bool *is_taken = KM_NEW(&scratch, bool, file->n_residues);
    for (int r = 0; r < file->n_residues; r++) {
        const place key = place_of(&file->residues[r], by_chain, &file_counts, &scratch);
        km_map_put(&residues, &scratch, &key, sizeof key, r);
    }
    for (int r = 0; is_taken && r < model->n_residues; r++) {
        const place key = place_of(&model->residues[r], by_chain, &model_counts, &scratch);
        mapping[r] = !is_wanted || is_wanted[r] ? find_match(&residues, key, is_taken) : -1;
    }
    return !scratch.failed;
}

/* Atoms */

/* A residue's own renamings come first, since those of pseudouridine exchange names that both exist. They apply only
 * if the model has another residue in its place. */
static const char *current_name(const km_shapes *shapes, const km_residue *own, const km_residue *other,
                                const char *name)
{
    const char *const places[] = {strcmp(own->name, other->name) != 0 ? other->name : "", other->parent,
                                  km_kind_name(other->kind)};
    for (size_t k = 0; k < sizeof places / sizeof *places; k++)
        for (const km_renaming *rule = shapes->renamings; rule < shapes->renamings + shapes->n_renamings; rule++)
            if (strcmp(rule->old_name, name) == 0 && strcmp(rule->where, places[k]) == 0)
                return rule->new_name;
    return name;
}

static bool is_backbone(km_residue_kind kind, const char *name)
{
    static const char *const of_protein[] = {"N", "CA", "C", "O", "OXT", "CB"};
    for (size_t k = 0; kind == KM_RESIDUE_PROTEIN && k < sizeof of_protein / sizeof *of_protein; k++)
        if (strcmp(name, of_protein[k]) == 0)
            return true;
    return kind == KM_RESIDUE_NUCLEIC && strpbrk(name, "'P");
}

static bool changes_a_bond(const km_structure *model, const km_residue *residue, const km_vec3 places[])
{
    const double most_change = 0.06; /* nm; an atom two bonds away is 0.09 nm farther than one that is bonded */
    for (int i = residue->first_atom; i < residue->first_atom + residue->n_atoms; i++)
        for (int k = model->first_neighbour[i]; k < model->first_neighbour[i + 1]; k++) {
            const int j = model->neighbours[k];
            const bool is_heavy = model->atoms[i].element != KM_HYDROGEN && model->atoms[j].element != KM_HYDROGEN;
            if (is_heavy && model->atoms[j].residue == model->atoms[i].residue &&
                km_distance(places[i], places[j]) > km_distance(model->positions[i], model->positions[j]) + most_change)
                return true;
        }
    return false;
}

/* In another side chain or base the same name means another atom, and in a modified one it may. */
static void drop_false_matches(const km_structure *model, const km_residue *own, const km_residue *other, km_vec3 out[])
{
    if (strcmp(own->name, other->name) == 0 ||
        (strcmp(km_residue_type(own), km_residue_type(other)) == 0 && !changes_a_bond(model, own, out)))
        return;
    for (int i = own->first_atom; i < own->first_atom + own->n_atoms; i++)
        if (own->kind != other->kind || !is_backbone(own->kind, model->atoms[i].name))
            out[i] = (km_vec3){NAN, NAN, NAN};
}

void km_copy_matching_positions(const km_structure *model, const km_structure *file, const km_shapes *shapes,
                                const int mapping[], km_vec3 out[])
{
    for (int i = 0; i < model->n_atoms; i++)
        out[i] = (km_vec3){NAN, NAN, NAN};
    for (int r = 0; r < model->n_residues; r++) {
        if (mapping[r] < 0)
            continue;
        const km_residue *own = &model->residues[r], *other = &file->residues[mapping[r]];
        for (int i = other->first_atom; i < other->first_atom + other->n_atoms; i++) {
            const char *name = file->atoms[i].name;
            const int renamed = km_find_atom(model, r, current_name(shapes, own, other, name));
            const int atom = renamed >= 0 ? renamed : km_find_atom(model, r, name);
            if (atom >= 0 && isnan(out[atom].x))
                out[atom] = file->positions[i];
        }
        drop_false_matches(model, own, other, out);
    }
}
