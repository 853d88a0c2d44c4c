/* A structure's models as frames. */
#include "analysis/opening.h"

#include "molecule/assemble/repair.h"
#include "molecule/check/bonds.h"
#include "molecule/complete/complete.h"
#include "molecule/selection/selection.h"

static km_status keep_selected(km_trajectory *t, const char *select, const km_notes *notes, km_error *err)
{
    km_structure whole = t->structure;
    t->structure = (km_structure){0};
    km_status status =
        km_structure_connect(&whole) ? km_note_unmatched(&whole, select, notes, err) : km_no_memory(err, "the atoms");
    if (status == KM_OK)
        status = km_keep_selected(&whole, select, &t->structure, err);
    km_arena_free(&whole.arena);
    if (status != KM_OK)
        km_error_prefix(err, "%s: select: ", t->path);
    return status;
}

/* One model need not keep the file's atoms in their order, as several must. */
static km_status tidy_model(km_trajectory *t, const char *select, const km_notes *notes, km_error *err)
{
    if (select)
        KM_TRY(keep_selected(t, select, notes, err));
    if (!t->is_coarse) {
        KM_TRY(km_repair_structure(&t->structure, notes, err));
        km_identify_residues(&t->shapes, NULL, &t->structure);
    }
    t->models = (km_models){1, t->structure.positions};
    return KM_OK;
}

km_status km_open_models(km_trajectory *t, int model, const char *select, const km_notes *notes, km_error *err)
{
    km_structure *s = &t->structure;
    t->source = KM_FROM_MODELS;
    KM_TRY(km_read_models(t->path, model, notes, s, &t->models, err));
    KM_TRY(km_read_shipped_shapes(&t->shapes, err));
    km_identify_residues(&t->shapes, NULL, s);
    km_tell_beads_from_atoms(t);
    if (model > 0)
        KM_TRY(tidy_model(t, select, notes, err));
    if (!km_infer_bonds(&t->shapes, s))
        return km_no_memory(err, t->path);
    t->frames = (km_frames){.count = t->models.count, .n_particles = s->n_atoms, .picoseconds = 1};
    t->topology = t->path;
    t->time_unit = "model";
    return km_weigh_and_group(t, model > 0 ? NULL : notes, err);
}
