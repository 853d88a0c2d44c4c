/* The validation of one structure, as its file has it: nothing is completed, and no force field is needed. */
#include "simulation/check/check.h"

#include "base/math/superpose.h"
#include "base/plain_locale.h"
#include "molecule/check/clashes.h"
#include "molecule/complete/complete.h"
#include "molecule/complete/faults.h"
#include "molecule/elements.h"
#include "molecule/selection/selection.h"

#include <kinemol/postprocess.h>

#include <string.h>

km_check_request km_check_request_default(void) { return (km_check_request){.model = 1}; }

static json_t *atom_name(const km_check *check, int atom)
{
    const km_atom *a = &check->structure->atoms[atom];
    char text[sizeof(km_label) + KM_NAME_SIZE];
    snprintf(text, sizeof text, "%s %s", km_short_label(check->file, a->residue).text, a->name);
    return km_json_any_text(text);
}

/* Adds a section with its count, and returns its list. */
static json_t *put_section(km_check *check, const char *name, json_t *section, int count)
{
    section = km_put(&check->json, check->json.root, name, section);
    km_put(&check->json, section, "count", json_integer(count));
    return km_put(&check->json, section, "list", json_array());
}

/* Returns the number of nucleotides. */
static int put_contents(km_check *check)
{
    const km_structure *s = check->structure;
    int counts[KM_RESIDUE_WATER + 1] = {0};
    for (int r = 0; r < s->n_residues; r++) {
        const bool is_free = km_is_polymer_residue(&s->residues[r]) && km_stands_alone(s, r);
        const km_residue_kind kind = is_free ? KM_RESIDUE_OTHER : s->residues[r].kind;
        check->in_strand[r] = kind == KM_RESIDUE_NUCLEIC;
        counts[kind]++;
    }
    km_put(&check->json, check->json.root, "structure", km_json_any_text(check->file->path));
    km_put(&check->json, check->json.root, "contents",
           json_pack("{si si si si si}", "atoms", s->n_atoms, "amino_acids", counts[KM_RESIDUE_PROTEIN], "nucleotides",
                     counts[KM_RESIDUE_NUCLEIC], "waters", counts[KM_RESIDUE_WATER], "others",
                     counts[KM_RESIDUE_OTHER]));
    return counts[KM_RESIDUE_NUCLEIC];
}

static void put_clashes(km_check *check)
{
    const km_vec3 *at = check->structure->positions;
    km_clashes found;
    check->json.failed |= !km_find_clashes(check->structure, &check->arena, &found);
    const double share = found.n_atoms > 0 ? 1000.0 * found.count / found.n_atoms : NAN;
    json_t *list = put_section(check, "clashes", json_pack("{so}", "per_1000_atoms", km_json_real(share)), found.count);
    for (int k = 0; k < found.count; k++) {
        const int a = found.list[k].atoms[0], b = found.list[k].atoms[1];
        km_put(&check->json, list, NULL,
               json_pack("{so so sf sf}", "a", atom_name(check, a), "b", atom_name(check, b), "distance",
                         km_distance(at[a], at[b]), "overlap", found.list[k].overlap));
    }
}

static void put_stretched_bonds(km_check *check)
{
    const double most_stretch = 0.03; /* nm, beyond the sum of the covalent radii */
    const km_structure *s = check->structure;
    json_t *list = put_section(check, "stretched_bonds", json_object(), 0);
    for (int k = 0; k < s->n_bonds; k++) {
        const int a = s->bonds[k].atom[0], b = s->bonds[k].atom[1];
        const double length = km_distance(s->positions[a], s->positions[b]);
        if (length > km_covalent_radius(s->atoms[a].element) + km_covalent_radius(s->atoms[b].element) + most_stretch)
            km_put(&check->json, list, NULL,
                   json_pack("{so so sf}", "a", atom_name(check, a), "b", atom_name(check, b), "length", length));
    }
    km_put(&check->json, json_object_get(check->json.root, "stretched_bonds"), "count",
           json_integer((json_int_t)json_array_size(list)));
}

static void put_faults(km_check *check)
{
    km_json_builder *json = &check->json;
    const km_structure *s = check->structure;
    km_model_faults found;
    json->failed |= !km_find_model_faults(&check->file->shapes, s, &check->arena, &found);
    json_t *list =
        put_section(check, "inverted_centres", json_pack("{si}", "judged", found.n_centres), found.n_inverted);
    for (int k = 0; k < found.n_inverted; k++)
        km_put(json, list, NULL, json_pack("{so}", "atom", atom_name(check, found.inverted[k])));
    list = put_section(check, "cis_peptides", json_object(), found.n_cis_peptides);
    for (int k = 0; k < found.n_cis_peptides; k++) {
        const int *atoms = found.cis_peptides[k].atom;
        km_put(json, list, NULL,
               json_pack("{so so sb}", "a", km_json_residue(check, s->atoms[atoms[0]].residue), "b",
                         km_json_residue(check, s->atoms[atoms[1]].residue), "before_proline",
                         km_is_tertiary_amide(s, atoms[1])));
    }
    list = put_section(check, "threaded_rings", json_object(), found.n_threaded_rings);
    for (int k = 0; k < found.n_threaded_rings; k++) {
        const km_threaded_ring *t = &found.threaded_rings[k];
        km_put(json, list, NULL,
               json_pack("{so so so}", "a", atom_name(check, t->bond[0]), "b", atom_name(check, t->bond[1]), "ring",
                         km_json_residue(check, s->atoms[t->ring].residue)));
    }
}

/* The reference */

typedef struct deviation {
    int n_atoms, n_missing;
    double rmsd;
} deviation;

static km_status measure_deviation(km_check *check, const char *selection, const km_vec3 reference[], deviation *out,
                                   km_error *err)
{
    const km_structure *s = check->structure;
    km_atom_set set;
    KM_TRY(km_list_selected(s, selection, &check->arena, &set, err));
    km_vec3 *moving = KM_NEW(&check->arena, km_vec3, set.count), *fixed = KM_NEW(&check->arena, km_vec3, set.count);
    if (!moving || !fixed)
        return km_no_memory(err, "the RMSD");
    *out = (deviation){.rmsd = NAN};
    for (int k = 0; k < set.count; k++) {
        const int atom = set.atoms[k];
        if (s->atoms[atom].element == KM_HYDROGEN)
            continue;
        moving[out->n_atoms] = s->positions[atom];
        fixed[out->n_atoms] = reference[atom];
        *(km_is_finite(reference[atom]) ? &out->n_atoms : &out->n_missing) += 1;
    }
    km_superposition best = {.rmsd = NAN};
    if (out->n_atoms > 0)
        KM_TRY(km_superpose(out->n_atoms, moving, fixed, NULL, &best, err));
    out->rmsd = best.rmsd;
    return KM_OK;
}

/* The fidelity is the geometric mean of precision and recall (Parisien et al., RNA 15, 1875, 2009). */
static json_t *compare_pairs(km_check *check, const km_base_pairs *native, bool canonical)
{
    km_map known = {0};
    int n_native = 0, n_own = 0, n_shared = 0;
    for (int k = 0; k < native->count; k++)
        if (native->list[k].is_canonical == canonical) {
            km_map_put(&known, &check->arena, native->list[k].residues, sizeof native->list[k].residues, k);
            n_native++;
        }
    for (int k = 0; k < check->pairs.count; k++) {
        const km_base_pair *pair = &check->pairs.list[k];
        const int *found = km_map_find(&known, pair->residues, sizeof pair->residues);
        n_own += pair->is_canonical == canonical;
        n_shared += pair->is_canonical == canonical && found &&
                    strcmp(native->list[*found].family.text, pair->family.text) == 0;
    }
    const double fidelity = n_shared > 0 ? n_shared / sqrt((double)n_own * n_native) : n_own + n_native > 0 ? 0 : NAN;
    return json_pack("{si si si so}", "model", n_own, "reference", n_native, "shared", n_shared, "inf",
                     km_json_real(fidelity));
}

static km_status put_reference(km_check *check, const char *path, km_error *err)
{
    km_structure other = *check->structure;
    other.positions = KM_NEW(&check->arena, km_vec3, other.n_atoms);
    if (!other.positions)
        return km_no_memory(err, "the reference");
    KM_TRY(km_read_reference(check->file, path, check->notes, other.positions, NULL, err));
    deviation heavy, backbone;
    KM_TRY(measure_deviation(check, "protein or nucleic", other.positions, &heavy, err));
    if (heavy.n_atoms + heavy.n_missing == 0)
        KM_TRY(measure_deviation(check, "not water", other.positions, &heavy, err));
    KM_TRY(measure_deviation(check, "backbone", other.positions, &backbone, err));
    if (heavy.n_atoms == 0)
        return km_fail(err, KM_ERR_INPUT, "%s has no heavy atom of %s by name; give a structure of the same molecules",
                       path, check->file->path);
    json_t *section = km_put(&check->json, check->json.root, "reference",
                             json_pack("{so so si si so}", "structure", km_json_any_text(path), "rmsd",
                                       km_json_real(heavy.rmsd), "atoms", heavy.n_atoms, "missing_atoms",
                                       heavy.n_missing, "backbone_rmsd", km_json_real(backbone.rmsd)));
    km_base_pairs native;
    if (!check->pairs.bases)
        return KM_OK;
    if (!km_find_base_pairs(&other, check->in_strand, NULL, &check->arena, &native))
        return km_no_memory(err, "the reference");
    km_put(&check->json, section, "canonical_pairs", compare_pairs(check, &native, true));
    km_put(&check->json, section, "other_pairs", compare_pairs(check, &native, false));
    return KM_OK;
}

static bool lacks_memory(const km_check *check) { return check->arena.failed || check->json.failed; }

static km_status fill(km_check *check, const km_check_request *request, km_error *err)
{
    if (!request->structure)
        return km_fail(err, KM_ERR_INPUT, "give the path of a structure");
    if (request->model < 1)
        return km_fail(err, KM_ERR_INPUT, "model is %d; they are counted from 1", request->model);
    KM_TRY(km_trajectory_of_structure(request->structure, request->model, request->select, check->notes, &check->file,
                                      err));
    check->structure = &check->file->structure;
    check->in_strand = KM_NEW(&check->arena, bool, check->structure->n_residues);
    if (check->file->is_coarse)
        km_note(check->notes, KM_NOTE_WARNING,
                "%s has beads or a trace, so its pairs, suites, clashes and chirality cannot be judged",
                request->structure);
    if (check->in_strand && put_contents(check) > 0) {
        km_put_secondary_structure(check);
        km_put_backbone(check);
    }
    if (!check->file->is_coarse) {
        put_clashes(check);
        put_stretched_bonds(check);
        put_faults(check);
    }
    if (request->reference && !lacks_memory(check))
        KM_TRY(put_reference(check, request->reference, err));
    return lacks_memory(check) ? km_no_memory(err, "the check") : KM_OK;
}

km_status km_check_structure(const km_check_request *request, char **json, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    *json = NULL;
    km_check check = {.json.root = json_object(), .notes = &request->notes};
    const km_status status = km_json_finish(&check.json, fill(&check, request, err), json, err);
    km_trajectory_close(check.file);
    km_arena_free(&check.arena);
    return status;
}
