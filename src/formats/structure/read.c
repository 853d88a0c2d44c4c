#include "formats/structure/files.h"

#include "formats/structure/sites.h"
#include "molecule/elements.h"
#include "molecule/residues/residue.h"

#include <string.h>
#include <strings.h>

static bool same_place(const km_residue *a, const km_residue *b)
{
    return a->number == b->number && a->insertion_code == b->insertion_code && strcmp(a->chain, b->chain) == 0;
}

/* The residue's name is no part of the key, since its locations may be different residues. */
static bool is_kept_location(km_site_reader *reader, const km_atom_site *site)
{
    const km_address key = km_address_of(&site->residue);
    const int *kept = km_map_find(&reader->kept_locations, &key, sizeof key);
    if (kept)
        return *kept == site->location;
    km_map_put(&reader->kept_locations, &reader->arena, &key, sizeof key, site->location);
    return true;
}

km_status km_add_site(km_site_reader *reader, const km_atom_site *site, km_error *err)
{
    km_structure *s = reader->structure;
    if (site->location && !reader->only_positions && !is_kept_location(reader, site)) {
        reader->n_dropped_locations++;
        return KM_OK;
    }
    const km_residue *last = s->n_residues > 0 ? &s->residues[s->n_residues - 1] : NULL;
    const bool continues = last && !reader->only_positions && !reader->chain_ended &&
                           same_place(last, &site->residue) && strcmp(last->name, site->residue.name) == 0 &&
                           strcmp(reader->segment, site->segment) == 0;
    if (continues && last->n_atoms == KM_MAX_RESIDUE_ATOMS)
        return km_fail(err, KM_ERR_INPUT, "%s has more than %d atoms; give its molecules numbers of their own",
                       km_residue_label(s, s->n_residues - 1).text, KM_MAX_RESIDUE_ATOMS);
    reader->n_chain_ends += reader->chain_ended;
    reader->chain_ended = false;
    km_residue residue = site->residue;
    residue.n_ends_before = reader->n_chain_ends;
    km_copy_name(reader->segment, site->segment);
    const km_vec3 position = {site->angstroms.x / 10, site->angstroms.y / 10, site->angstroms.z / 10};
    if ((continues || km_structure_add_residue(s, residue)) &&
        km_structure_add_atom(s, site->name, site->element, position))
        return KM_OK;
    return km_no_memory(err, "the atoms");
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
        km_structure_set_cell(reader->structure,
                              (double[]){cell[0] / 10, cell[1] / 10, cell[2] / 10, cell[3], cell[4], cell[5]});
}

static bool has_only_hydrogens(const km_structure *s, const km_residue *r)
{
    for (const km_atom *atom = s->atoms + r->first_atom; atom < s->atoms + r->first_atom + r->n_atoms; atom++)
        if ((atom->element ? atom->element : km_element_from_name(atom->name, false)) != KM_HYDROGEN)
            return false;
    return true;
}

/* Chains each run of stray hydrogens to the residue that it belongs to, and returns how many runs there are. */
static int find_strays(const km_structure *s, km_arena *scratch, int next[], bool is_stray[])
{
    km_map last_at = {0};
    int count = 0;
    for (int r = 0; r < s->n_residues; r++) {
        const km_address key = km_address_of(&s->residues[r]);
        const int *last = km_map_find(&last_at, &key, sizeof key);
        is_stray[r] =
            last && strcmp(s->residues[*last].name, s->residues[r].name) == 0 && has_only_hydrogens(s, &s->residues[r]);
        if (is_stray[r])
            next[*last] = r;
        count += is_stray[r];
        km_map_put(&last_at, scratch, &key, sizeof key, r);
    }
    return count;
}

/* Some programs, Open Babel among them, list the hydrogens that they add after all other atoms. */
static void gather_stray_hydrogens(km_structure *s, km_arena *scratch)
{
    int *next = KM_NEW(scratch, int, s->n_residues), *moved = KM_NEW(scratch, int, s->n_atoms);
    bool *is_stray = KM_NEW(scratch, bool, s->n_residues);
    if (scratch->failed || s->arena.failed || find_strays(s, scratch, next, is_stray) == 0)
        return;
    km_structure sorted = {.has_box = s->has_box, .box = s->box};
    for (int r = 0; r < s->n_residues; r++) {
        if (is_stray[r] || !km_structure_add_residue(&sorted, s->residues[r]))
            continue;
        for (int part = r; part >= r; part = next[part] ? next[part] : -1)
            for (int i = s->residues[part].first_atom; i < s->residues[part].first_atom + s->residues[part].n_atoms;
                 i++) {
                moved[i] = sorted.n_atoms;
                km_structure_add_atom(&sorted, s->atoms[i].name, s->atoms[i].element, s->positions[i]);
            }
    }
    for (int b = 0; b < s->n_bonds; b++)
        km_structure_add_bond(&sorted, moved[s->bonds[b].atom[0]], moved[s->bonds[b].atom[1]]);
    km_arena_free(&s->arena);
    *s = sorted;
}

static bool is_mmcif(const char *text)
{
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    return strncasecmp(text, "data_", 5) == 0 || strncasecmp(text, "loop_", 5) == 0;
}

static km_status read_sites(km_site_reader *reader, const char *path, km_error *err)
{
    KM_TRY(km_text_read(path, KM_MAX_STRUCTURE_BYTES, &reader->arena, &reader->text, err));
    const km_status status =
        is_mmcif(reader->text.data) ? km_read_mmcif_sites(reader, err) : km_read_pdb_sites(reader, err);
    if (status != KM_OK) {
        km_error_prefix(err, "%s, line %d: ", path, reader->text.line);
        return status;
    }
    if (!reader->only_positions)
        gather_stray_hydrogens(reader->structure, &reader->arena);
    if (reader->arena.failed || reader->structure->arena.failed)
        return km_no_memory(err, path);
    if (reader->n_models == 0)
        return km_fail(err, KM_ERR_INPUT, "%s holds no atoms; give a PDB or mmCIF file", path);
    if (reader->structure->n_atoms == 0)
        return km_fail(err, KM_ERR_INPUT, "%s has no model %d; its models run from 1 to %d", path, reader->wanted_model,
                       reader->n_models);
    for (int r = 0; r < reader->structure->n_residues; r++) {
        km_residue *residue = &reader->structure->residues[r];
        const int *packed = km_map_find(&reader->parents, residue->name, strlen(residue->name));
        if (packed)
            memcpy(residue->parent, packed, sizeof *packed);
    }
    return KM_OK;
}

static km_status read_file(const char *path, km_site_reader reader, const km_notes *notes, km_error *err)
{
    const km_status status = read_sites(&reader, path, err);
    km_arena_free(&reader.arena);
    KM_TRY(status);
    if (reader.missing_end)
        km_note(notes, KM_NOTE_WARNING, "%s stops among its atoms at line %d, %s; it may be cut short", path,
                reader.text.line, reader.missing_end);
    if (reader.n_models > 1)
        km_note(notes, KM_NOTE_INFO, "%s: read model %d of %d", path, reader.wanted_model, reader.n_models);
    if (reader.n_dropped_locations > 0)
        km_note(notes, KM_NOTE_INFO,
                "%s: kept each residue's first alternate location, and dropped %d atoms of the others", path,
                reader.n_dropped_locations);
    return KM_OK;
}

km_status km_read_structure(const char *path, int model, const km_notes *notes, km_structure *out, km_error *err)
{
    return read_file(path, (km_site_reader){.structure = out, .wanted_model = model}, notes, err);
}

km_status km_read_positions(const char *path, const km_notes *notes, km_structure *out, km_error *err)
{
    return read_file(path, (km_site_reader){.structure = out, .wanted_model = 1, .only_positions = true}, notes, err);
}
