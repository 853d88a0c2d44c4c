#include "formats/structure/files.h"

#include "formats/structure/links.h"
#include "formats/structure/missing.h"
#include "formats/structure/residues.h"
#include "formats/whole_file.h"
#include "molecule/assemble/chain_names.h"
#include "molecule/assemble/mates.h"

#include <string.h>
#include <strings.h>

static bool is_mmcif(const char *text)
{
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    return strncasecmp(text, "data_", 5) == 0 || strncasecmp(text, "loop_", 5) == 0;
}

/* NAME.pdb1, NAME.pdb2.gz and so on. */
static bool names_an_assembly(const char *path)
{
    size_t end = strlen(path);
    if (end > 3 && strcasecmp(path + end - 3, ".gz") == 0)
        end -= 3;
    size_t start = end;
    while (start > 0 && path[start - 1] >= '0' && path[start - 1] <= '9')
        start--;
    return start < end && start >= 4 && strncasecmp(path + start - 4, ".pdb", 4) == 0;
}

static bool lacks_memory(const km_site_reader *reader)
{
    return reader->arena.failed || reader->all.arena.failed || (reader->records && reader->records->arena.failed);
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
    if (lacks_memory(reader))
        return km_no_memory(err, path);
    if (reader->n_models == 0 && km_name_has_format(path, ".gro"))
        return km_fail(err, KM_ERR_INPUT,
                       "%s is a .gro file, which goes with its GROMACS topology, as in {top: system.top, coordinates: "
                       "conf.gro}; without one, give a PDB or mmCIF file",
                       path);
    if (reader->n_models == 0)
        return km_fail(err, KM_ERR_INPUT, "%s holds no atoms; give a PDB or mmCIF file", path);
    if (reader->all.n_atoms == 0)
        return km_fail(err, KM_ERR_INPUT, "%s has no model %d; its models run from 1 to %d", path, reader->wanted_model,
                       reader->n_models);
    return KM_OK;
}

/* The file's operators have been applied, and its cell is the crystal's. */
static void join_models(km_site_reader *reader, km_structure *s, const km_site_label labels[], const km_notes *notes)
{
    km_chain_names names = km_start_chain_names(s, &reader->arena);
    for (int r = 0; r < s->n_residues; r++)
        km_name_chain_copy(&names, labels[r].model, s->residues[r].chain);
    s->has_box &= reader->n_models == 1;
    reader->records->is_assembly = true;
    reader->records->n_assemblies = 0;
    reader->arena.failed |= !km_link_mates(reader->records, s, notes);
}

static void report(const km_site_reader *reader, const km_structure *s, const km_notes *notes)
{
    const char *path = reader->text.path;
    if (reader->missing_end)
        km_note(notes, KM_NOTE_WARNING, "%s stops among its atoms at line %d, %s; it may be cut short", path,
                reader->text.line, reader->missing_end);
    if (reader->n_unread > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%s, line %d: this record is damaged and was passed over (%d in all); mend it if its link, sequence, "
                "component or assembly matters",
                path, reader->first_unread_line, reader->n_unread);
    if (reader->n_models > 1 && reader->joins_models)
        km_note(notes, KM_NOTE_INFO, "%s: read its %d models as one assembly, with new names for repeated chains", path,
                reader->n_models);
    else if (reader->n_models > 1 && !reader->wants_frames)
        km_note(notes, KM_NOTE_INFO, "%s: read model %d of %d", path, reader->wanted_model, reader->n_models);
    if (reader->all.n_atoms > s->n_atoms)
        km_note(notes, KM_NOTE_INFO,
                "%s: kept each residue's first alternate location, and dropped %d atoms of the others", path,
                reader->all.n_atoms - s->n_atoms);
}

static km_status make_structure(km_site_reader *reader, const km_notes *notes, km_structure *out, km_error *err)
{
    if (reader->uses_links)
        km_apply_links(reader, notes);
    km_site_label *labels;
    const km_status status = km_gather_residues(reader, out, &labels, err);
    if (status != KM_OK) {
        km_error_prefix(err, "%s: ", reader->text.path);
        return status;
    }
    if (reader->joins_models)
        join_models(reader, out, labels, notes);
    km_find_missing_residues(reader, out, labels, notes);
    if (lacks_memory(reader) || out->arena.failed)
        return km_no_memory(err, reader->text.path);
    report(reader, out, notes);
    return KM_OK;
}

static km_status read_file(const char *path, km_site_reader reader, const km_notes *notes, km_structure *out,
                           km_error *err)
{
    km_status status = read_sites(&reader, path, err);
    if (status == KM_OK)
        status = make_structure(&reader, notes, out, err);
    km_arena_free(&reader.arena);
    km_arena_free(&reader.all.arena);
    return status;
}

km_status km_read_structure(const char *path, int model, const km_notes *notes, km_structure *out, km_error *err)
{
    if (km_name_has_format(path, ".gro"))
        return model == 1 ? km_read_gro(path, notes, out, err)
                          : km_fail(err, KM_ERR_INPUT, "only the first frame of %s can be read; give no model", path);
    return read_file(path, (km_site_reader){.wanted_model = model}, notes, out, err);
}

km_status km_read_deposited(const km_molecule_def *entry, const km_notes *notes, km_structure *out, km_records *records,
                            km_error *err)
{
    const km_site_reader reader = {.wanted_model = entry->model,
                                   .joins_models = !entry->ignore_records && names_an_assembly(entry->structure),
                                   .uses_links = !entry->ignore_records,
                                   .skips_damage = entry->ignore_records,
                                   .records = records};
    if (reader.joins_models && entry->model != 1)
        return km_fail(err, KM_ERR_INPUT,
                       "the models of %s are one assembly, so its entry takes no `model`; choose chains with `select`",
                       entry->structure);
    return read_file(entry->structure, reader, notes, out, err);
}

km_status km_read_positions(const char *path, const km_notes *notes, km_structure *out, km_error *err)
{
    return read_file(path, (km_site_reader){.wanted_model = 1, .only_positions = true}, notes, out, err);
}

/* Models as frames */

static bool has_same_atoms(const km_structure *first, const km_structure *all, int start, int end)
{
    bool is_alike = end - start == first->n_atoms;
    for (int i = 0; is_alike && i < first->n_atoms; i++)
        is_alike =
            strcmp(first->atoms[i].name, all->atoms[start + i].name) == 0 &&
            first->residues[first->atoms[i].residue].number == all->residues[all->atoms[start + i].residue].number;
    return is_alike;
}

static km_status add_later_models(km_site_reader *reader, const char *path, km_structure *all, const km_notes *notes,
                                  km_structure *first, km_models *models, km_error *err)
{
    km_site_label *labels;
    KM_TRY(read_sites(reader, path, err));
    KM_TRY(km_gather_residues(reader, all, &labels, err));
    for (int r = 0, start = 0; r < all->n_residues; r++) {
        if (r + 1 < all->n_residues && labels[r + 1].model == labels[r].model)
            continue;
        const int end = all->residues[r].first_atom + all->residues[r].n_atoms;
        if (start > 0 && !has_same_atoms(first, all, start, end)) {
            km_note(notes, KM_NOTE_WARNING,
                    "%s: model %d has other atoms than the first, so it and those after it are left out; put them in "
                    "files of their own",
                    path, labels[r].model);
            break;
        }
        if (start > 0) {
            if (!KM_RESERVE(&first->arena, models->positions, (size_t)(models->count + 1) * (size_t)first->n_atoms))
                return km_no_memory(err, path);
            memcpy(models->positions + (size_t)models->count++ * (size_t)first->n_atoms, all->positions + start,
                   (size_t)first->n_atoms * sizeof(km_vec3));
        }
        start = end;
    }
    return KM_OK;
}

static km_status read_first_of_models(const char *path, int model, const km_notes *notes, km_structure *out,
                                      int *n_models, km_error *err)
{
    if (km_name_has_format(path, ".gro"))
        return km_read_structure(path, model ? model : 1, notes, out, err);
    km_records records = {0};
    km_site_reader reader = {.wanted_model = model ? model : 1,
                             .joins_models = model <= 1 && names_an_assembly(path),
                             .wants_frames = model == 0 && !names_an_assembly(path),
                             .uses_links = true,
                             .records = &records};
    km_status status = read_sites(&reader, path, err);
    if (status == KM_OK)
        status = make_structure(&reader, notes, out, err);
    *n_models = reader.wants_frames ? reader.n_models : 1;
    km_arena_free(&reader.arena);
    km_arena_free(&reader.all.arena);
    km_arena_free(&records.arena);
    return status;
}

km_status km_read_models(const char *path, int model, const km_notes *notes, km_structure *out, km_models *models,
                         km_error *err)
{
    int n_models = 1;
    KM_TRY(read_first_of_models(path, model, notes, out, &n_models, err));
    *models = (km_models){.count = 1};
    if (!KM_RESERVE(&out->arena, models->positions, out->n_atoms))
        return km_no_memory(err, path);
    memcpy(models->positions, out->positions, (size_t)out->n_atoms * sizeof(km_vec3));
    if (n_models == 1)
        return KM_OK;
    km_structure all = {0};
    km_site_reader reader = {.wanted_model = 1, .joins_models = true, .wants_frames = true};
    const km_status status = add_later_models(&reader, path, &all, notes, out, models, err);
    km_arena_free(&reader.arena);
    km_arena_free(&reader.all.arena);
    km_arena_free(&all.arena);
    return status;
}
