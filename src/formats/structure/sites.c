#include "formats/structure/sites.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool is_first_location(km_site_reader *reader, const km_atom_site *site)
{
    const km_location_key key = {km_address_of(&site->residue), site->label.model};
    const int *first = km_map_find(&reader->locations, &key, sizeof key);
    if (first)
        return *first == site->label.location;
    km_map_put(&reader->locations, &reader->arena, &key, sizeof key, site->label.location);
    return true;
}

km_location_key km_location_key_of(const km_site_reader *reader, int site)
{
    const km_structure *s = &reader->all;
    return (km_location_key){km_address_of(&s->residues[s->atoms[site].residue]), reader->labels[site].model};
}

int *km_chosen_location(const km_site_reader *reader, int site)
{
    const km_location_key key = km_location_key_of(reader, site);
    return km_map_find(&reader->locations, &key, sizeof key);
}

bool km_is_one_residue(const km_residue *a, const km_site_label *a_label, const km_residue *b,
                       const km_site_label *b_label)
{
    return a->number == b->number && a->insertion_code == b->insertion_code && a->n_ends_before == b->n_ends_before &&
           a_label->model == b_label->model && strcmp(a->chain, b->chain) == 0 && strcmp(a->name, b->name) == 0 &&
           strcmp(a_label->segment_id, b_label->segment_id) == 0;
}

km_status km_refuse_large_residue(const km_structure *s, int residue, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT, "%s has more than %d atoms; give its molecules numbers of their own",
                   km_residue_label(s, residue).text, KM_MAX_RESIDUE_ATOMS);
}

km_status km_add_site(km_site_reader *reader, const km_atom_site *site, km_error *err)
{
    km_structure *s = &reader->all;
    if (reader->joins_models && !reader->wants_frames && site->label.model > KM_MOST_JOINED_MODELS)
        return km_fail(err, KM_ERR_INPUT, "an assembly may have %d models; rename the file .pdb to read one of them",
                       KM_MOST_JOINED_MODELS);
    const int index = s->n_atoms;
    reader->n_chain_ends += reader->chain_ended || (index > 0 && reader->labels[index - 1].model != site->label.model);
    reader->chain_ended = false;
    km_residue residue = site->residue;
    residue.n_ends_before = reader->n_chain_ends;
    const bool continues =
        index > 0 && !reader->only_positions &&
        km_is_one_residue(&s->residues[s->n_residues - 1], &reader->labels[index - 1], &residue, &site->label);
    if (continues && s->residues[s->n_residues - 1].n_atoms == KM_MAX_RESIDUE_ATOMS)
        return km_refuse_large_residue(s, s->n_residues - 1, err);

    const km_vec3 position = {site->angstroms.x / 10, site->angstroms.y / 10, site->angstroms.z / 10};
    if (!KM_RESERVE(&reader->arena, reader->labels, index + 1) ||
        !(continues || km_structure_add_residue(s, residue)) || !km_structure_add_atom(s, "", 0, position))
        return km_no_memory(err, "the atoms");
    s->atoms[index] = site->atom;
    s->atoms[index].residue = s->n_residues - 1;
    if (!reader->uses_links)
        s->atoms[index].charge = 0;
    reader->labels[index] = site->label;
    reader->labels[index].is_kept = !site->label.location || reader->only_positions || is_first_location(reader, site);
    return KM_OK;
}

bool km_bond_sites(km_site_reader *reader, int a, int b)
{
    const int pair[] = {a < b ? a : b, a < b ? b : a};
    if (a == b || km_map_find(&reader->bonds, pair, sizeof pair))
        return true;
    return km_structure_add_bond(&reader->all, pair[0], pair[1]) &&
           km_map_put(&reader->bonds, &reader->arena, pair, sizeof pair, reader->all.n_bonds - 1);
}

float km_optional_real(const char *text)
{
    double value;
    return text[0] && km_parse_real(text, &value) && fabs(value) < FLT_MAX ? (float)value : 0;
}

/* The map's values are integers, so the parent's name, of three letters at most, is packed into one. */
void km_add_parent(km_site_reader *reader, const char *name, const char *parent)
{
    int packed = 0;
    if (strlen(parent) >= sizeof packed)
        return;
    memcpy(&packed, parent, strlen(parent));
    km_map_put(&reader->parents, &reader->arena, name, strlen(name), packed);
}

void km_set_cell_in_angstroms(km_site_reader *reader, const double cell[6])
{
    if (cell[0] != 1 || cell[1] != 1 || cell[2] != 1)
        km_structure_set_cell(&reader->all,
                              (double[]){cell[0] / 10, cell[1] / 10, cell[2] / 10, cell[3], cell[4], cell[5]});
}

void km_add_link(km_site_reader *reader, const km_declared_link *link)
{
    if (reader->uses_links && KM_RESERVE(&reader->arena, reader->links, reader->n_links + 1))
        reader->links[reader->n_links++] = *link;
}

void km_pass_over_record(km_site_reader *reader, int line)
{
    if (reader->n_unread++ == 0)
        reader->first_unread_line = line;
}

km_biological_assembly *km_add_assembly(km_site_reader *reader, int number)
{
    km_records *records = reader->records;
    const int *known = km_map_find(&reader->assembly_index, &number, sizeof number);
    if (known)
        return &records->assemblies[*known];
    if (!KM_RESERVE(&records->arena, records->assemblies, records->n_assemblies + 1) ||
        !km_map_put(&reader->assembly_index, &reader->arena, &number, sizeof number, records->n_assemblies))
        return NULL;
    records->assemblies[records->n_assemblies].number = number;
    return &records->assemblies[records->n_assemblies++];
}

typedef struct sequence_key {
    char kind, owner[KM_NAME_SIZE];
} sequence_key;

static sequence_key key_of_sequence(km_sequence_kind kind, const char *owner)
{
    sequence_key key = {.kind = (char)kind};
    km_copy_name(key.owner, owner);
    return key;
}

const km_listed_sequence *km_find_sequence(const km_site_reader *reader, km_sequence_kind kind, const char *owner)
{
    const sequence_key key = key_of_sequence(kind, owner);
    const int *known = km_map_find(&reader->sequence_index, &key, sizeof key);
    return known ? &reader->sequences[*known] : NULL;
}

km_listed_sequence *km_add_sequence(km_site_reader *reader, km_sequence_kind kind, const char *owner)
{
    const sequence_key key = key_of_sequence(kind, owner);
    const int *known = km_map_find(&reader->sequence_index, &key, sizeof key);
    if (known)
        return &reader->sequences[*known];
    if (!KM_RESERVE(&reader->arena, reader->sequences, reader->n_sequences + 1) ||
        !km_map_put(&reader->sequence_index, &reader->arena, &key, sizeof key, reader->n_sequences))
        return NULL;
    return &reader->sequences[reader->n_sequences++];
}

void km_extend_sequence(km_site_reader *reader, km_listed_sequence *sequence, km_listed_residue residue)
{
    if (KM_RESERVE(&reader->arena, sequence->residues, sequence->length + 1))
        sequence->residues[sequence->length++] = residue;
}
