/* The files of parameters, each read when it is first needed. */
#include "formats/bead_file.h"
#include "formats/chemistry_file.h"
#include "formats/openmm/forcefield_xml.h"
#include "prepare/preparation.h"
#include "setup/shipped.h"

#include <stdlib.h>

km_status km_read_bead_model_if_named(km_preparation *p, km_error *err)
{
    km_path path;
    for (int k = 0; k < p->def.n_forcefields; k++) {
        KM_TRY(km_find_forcefield(p->def.forcefields[k], &path, err));
        bool is_bead_file;
        KM_TRY(km_is_bead_file(path.text, &is_bead_file, err));
        if (!is_bead_file)
            continue;
        km_bead_model *model = p->molecules->beads = malloc(sizeof *model);
        p->beads = (km_bead_loader){.def = &p->def, .model = model, .shapes = &p->shapes};
        return model ? km_load_bead_model(path.text, &p->def, model, err) : km_no_memory(err, "the bead model");
    }
    return km_refuse_bead_keys(&p->def, err);
}

static km_status read_shipped_chemistry(km_preparation *p, const char *name, km_error *err)
{
    km_path path;
    KM_TRY(km_find_shipped(name, &path, err));
    return km_read_chemistry(path.text, &p->chemistry, err);
}

km_status km_need_tables(km_preparation *p, km_entry *entry, km_error *err)
{
    entry->chemistry = (km_chemistry){.tables = &p->chemistry,
                                      .forcefield = &p->tables,
                                      .shapes = &p->shapes,
                                      .records = &entry->records,
                                      .entry = entry->def,
                                      .notes = &p->def.notes};
    if (p->has_tables)
        return KM_OK;
    p->has_tables = true;
    km_path path;
    const int n_files = p->def.n_forcefields > 0 ? p->def.n_forcefields : 1;
    const char **files = KM_NEW(&p->arena, const char *, n_files);
    for (int k = 0; files && k < n_files; k++) {
        KM_TRY(km_find_forcefield(p->def.n_forcefields > 0 ? p->def.forcefields[k] : "amber14", &path, err));
        files[k] = km_arena_string(&p->arena, path.text);
    }
    if (p->arena.failed)
        return km_no_memory(err, "the force field");
    KM_TRY(km_find_shipped(".", &path, err));
    KM_TRY(km_read_forcefield_xml(files, n_files, path.text, &p->tables, err));
    return read_shipped_chemistry(p, "chemistry.txt", err);
}

km_status km_need_generic_tables(km_preparation *p, km_error *err)
{
    if (p->has_generic_tables)
        return KM_OK;
    p->has_generic_tables = true;
    KM_TRY(read_shipped_chemistry(p, "components.txt", err));
    return read_shipped_chemistry(p, "sage.txt", err);
}
