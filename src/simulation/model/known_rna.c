#include "simulation/model/known_rna.h"

#include "base/math/vec3.h"
#include "molecule/masses.h"
#include "molecule/molecules.h"
#include "molecule/residues/stems.h"
#include "molecule/selection/selection.h"
#include "simulation/model/restraints.h"

#include <string.h>

typedef struct reader {
    const km_structure *structure;
    km_arena *arena;
    km_rna *rna;
    km_base_contact *contacts;
    km_known_distance *distances;
} reader;

static km_status read_letter(const km_structure *s, const km_shapes *shapes, int residue, char *letter, km_error *err)
{
    const km_residue *r = &s->residues[residue];
    const km_meaning *meaning = km_find_meaning(shapes, r->name);
    const km_residue_shape *shape = meaning && !meaning->modified ? &shapes->shapes[meaning->shape] : NULL;
    bool is_standard =
        shape && shape->kind == KM_RESIDUE_NUCLEIC && km_find_row(shape, "O2'") >= 0 && km_has_atom(s, residue, "O2'");
    for (int atom = r->first_atom; is_standard && atom < r->first_atom + r->n_atoms; atom++)
        is_standard = km_find_row(shape, s->atoms[atom].name) >= 0;
    if (!is_standard)
        return km_fail(
            err, KM_ERR_INPUT,
            "`fold` takes only the ribonucleotides A, C, G and U, and %s is none of them; give the RNA alone, "
            "by its sequence, which `kinemol check` prints for a structure",
            km_residue_label(s, residue).text);
    *letter = shape->letter;
    return KM_OK;
}

static km_status read_strands(const reader *in, const km_shapes *shapes, km_error *err)
{
    const km_structure *s = in->structure;
    char *letters = KM_NEW(in->arena, char, s->n_residues + 1);
    bool *follows = KM_NEW(in->arena, bool, s->n_residues);
    if (in->arena->failed)
        return km_no_memory(err, "the RNA");
    for (int r = 0; r < s->n_residues; r++)
        KM_TRY(read_letter(s, shapes, r, &letters[r], err));
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++) {
        const int first = bond->atom[0] < bond->atom[1] ? bond->atom[0] : bond->atom[1],
                  last = bond->atom[0] + bond->atom[1] - first;
        const km_atom *a = &s->atoms[first], *b = &s->atoms[last];
        if (a->residue == b->residue)
            continue;
        if (b->residue != a->residue + 1 || strcmp(a->name, "O3'") != 0 || strcmp(b->name, "P") != 0)
            return km_fail(err, KM_ERR_INPUT, "`fold` takes only linear strands, and %s is bonded to %s",
                           km_atom_label(s, first).text, km_atom_label(s, last).text);
        follows[b->residue] = true;
    }
    *in->rna = (km_rna){.length = s->n_residues, .letters = letters, .follows = follows};
    return KM_OK;
}

/* Contacts */

static bool share_an_edge(const km_base_contact *first, const km_base_contact *second, int *nucleotide)
{
    for (int k = 0; k < 2; k++)
        for (int l = 0; l < 2; l++) {
            *nucleotide = k ? first->b : first->a;
            if (*nucleotide == (l ? second->b : second->a) && first->family.text[1 + k] == second->family.text[1 + l])
                return true;
        }
    return false;
}

/* One that is said twice counts once. */
static km_status add_contact(reader *to, km_base_contact contact, km_error *err)
{
    const char *f = contact.family.text;
    if (contact.a > contact.b)
        contact = (km_base_contact){contact.b, contact.a, {{f[0], f[2], f[1]}}};
    for (int k = 0; to->contacts && k < to->rna->n_contacts; k++) {
        const km_base_contact *old = &to->contacts[k];
        int shared;
        if (old->a == contact.a && old->b == contact.b && strcmp(old->family.text, f) == 0)
            return KM_OK;
        if (km_is_canonical_contact(to->rna, old) && km_is_canonical_contact(to->rna, &contact) &&
            share_an_edge(old, &contact, &shared))
            return km_fail(err, KM_ERR_INPUT, "%s is in two Watson-Crick pairs, with %s and with %s; keep one",
                           km_residue_label(to->structure, shared).text,
                           km_residue_label(to->structure, old->a + old->b - shared).text,
                           km_residue_label(to->structure, contact.a + contact.b - shared).text);
    }
    if (!KM_RESERVE(to->arena, to->contacts, to->rna->n_contacts + 1))
        return km_no_memory(err, "the pairs");
    to->contacts[to->rna->n_contacts++] = contact;
    return KM_OK;
}

/* The system was built from the same entry, so its selections are known to be sound. */
static km_status read_contact(reader *in, const km_node *entry, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_base_contact contact = {0};
    for (int side = 0; side < 2; side++) {
        km_nucleotide_text room;
        km_atom_set set;
        KM_TRY(
            km_list_selected(in->structure, km_read_nucleotide(entry, side ? "b" : "a", &room), &scratch, &set, err));
        *(side ? &contact.b : &contact.a) = in->structure->atoms[set.atoms[0]].residue;
    }
    if (km_node_find(entry, "family"))
        km_parse_family(km_get_text(entry, "family", ""), &contact.family);
    return add_contact(in, contact, err);
}

static km_status read_helices(reader *in, const km_node *entry, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_structure *s = in->structure;
    km_atom_set set;
    km_dot_bracket brackets;
    int *residues = KM_NEW(&scratch, int, s->n_residues), count = 0;
    if (!residues)
        return km_no_memory(err, "the pairs");
    KM_TRY(km_list_selected(s, km_get_text(entry, "select", "nucleic"), &scratch, &set, err));
    for (int k = 0; k < set.count; k++)
        if (count == 0 || residues[count - 1] != s->atoms[set.atoms[k]].residue)
            residues[count++] = s->atoms[set.atoms[k]].residue;
    KM_TRY(km_parse_dot_bracket(km_get_text(entry, "pairs", ""), count, &scratch, &brackets, err));
    for (int k = 0; k < count; k++)
        if (brackets.partner[k] > k)
            KM_TRY(add_contact(in, (km_base_contact){residues[k], residues[brackets.partner[k]], {"cWW"}}, err));
    return KM_OK;
}

/* Distances */

static bool is_of_phosphate(const km_atom *atom) { return strchr(atom->name, 'P') || strcmp(atom->name, "O5'") == 0; }

static km_status share_out(const reader *in, const char *selection, int *count, const km_site_share **out,
                           km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_structure *s = in->structure;
    km_atom_set set;
    KM_TRY(km_list_selected(s, selection, &scratch, &set, err));
    km_site_share *shares = KM_NEW(in->arena, km_site_share, set.count);
    if (!shares)
        return km_no_memory(err, "the distances");
    double total = 0;
    for (int k = 0; k < set.count; k++)
        total += km_atomic_mass(s->atoms[set.atoms[k]].element);
    for (int k = 0; k < set.count; k++) {
        const km_atom *atom = &s->atoms[set.atoms[k]];
        const double part = km_atomic_mass(atom->element) / total;
        km_base base;
        if (*count == 0 || shares[*count - 1].nucleotide != atom->residue)
            shares[(*count)++].nucleotide = atom->residue;
        km_site_share *share = &shares[*count - 1];
        if (is_of_phosphate(atom) || !km_find_base(s, atom->residue, &base)) {
            share->on_phosphate += part;
            continue;
        }
        const km_vec3 at = km_pose_apply_inverse(km_base_pose(&base, s->positions), s->positions[set.atoms[k]]);
        share->on_base += part;
        share->at = km_add_scaled(share->at, part / share->on_base, km_sub(at, share->at));
    }
    *out = shares;
    return KM_OK;
}

static km_status read_distance(reader *in, const km_node *entry, km_error *err)
{
    km_known_distance d = {.restraint = km_read_range_and_well(entry)};
    for (int side = 0; side < 2; side++) {
        const km_node *site = km_node_find(entry, side ? "b" : "a");
        d.restraint.sites[side].centre = km_get_text(site, "centre", km_get_text(site, "atom", NULL));
        if (!d.restraint.sites[side].centre)
            return km_node_fail(site, err, "`fold` takes distances only within the RNA; give an `atom` or a `centre`");
        KM_TRY(share_out(in, d.restraint.sites[side].centre, &d.n_shares[side], &d.shares[side], err));
    }
    if (!KM_RESERVE(in->arena, in->distances, in->rna->n_distances + 1))
        return km_no_memory(err, "the distances");
    in->distances[in->rna->n_distances++] = d;
    return KM_OK;
}

static km_status read_force(reader *in, const km_node *entry, int index, const km_notes *notes, km_error *err)
{
    const km_choice *type = km_node_find(entry, "type")->value.choice;
    if (type->keys != km_base_pair_keys && type->keys != km_stack_keys && type->keys != km_helices_keys &&
        type->keys != km_distance_keys) {
        km_note(notes, KM_NOTE_WARNING,
                "forces.%d: `%s` plays no part in `fold`, which heeds `base-pair`, `stack`, `helices` and `distance`",
                index, type->name);
        return KM_OK;
    }
    if (km_get_number(entry, "stiffness", 1) == 0)
        return KM_OK;
    if (type->keys == km_helices_keys)
        return km_node_find(entry, "pairs") ? read_helices(in, entry, err) : KM_OK;
    return type->keys == km_distance_keys ? read_distance(in, entry, err) : read_contact(in, entry, err);
}

km_status km_read_known_rna(const km_model *model, const km_shapes *shapes, const km_notes *notes, km_arena *arena,
                            km_rna *out, km_error *err)
{
    reader in = {.structure = &model->molecules->structure, .arena = arena, .rna = out};
    const int *partner = model->molecules->partner;
    KM_TRY(read_strands(&in, shapes, err));
    for (int r = 0; partner && r < out->length; r++)
        if (partner[r] > r)
            KM_TRY(add_contact(&in, (km_base_contact){r, partner[r], {"cWW"}}, err));
    int index = 0;
    KM_EACH (entry, km_node_find(model->input->root, "forces"))
        KM_TRY(km_node_blame(entry, read_force(&in, entry, index++, notes, err), err));
    out->contacts = in.contacts;
    out->distances = in.distances;
    return KM_OK;
}
