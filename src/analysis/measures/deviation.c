/* RMSD and RMSF, after a superposition in which every atom counts alike. */
#include "analysis/analysis.h"
#include "base/math/superpose.h"

/* Those atoms of a set that have a position in the target, with these positions and room for a frame's. */
typedef struct fitter {
    km_atom_set atoms;
    km_vec3 *fixed, *moving;
} fitter;

static fitter make_fitter(km_analysis *analysis, km_atom_set set, const km_vec3 target[])
{
    km_arena *arena = &analysis->arena;
    fitter f = {
        {0, KM_NEW(arena, int, set.count)}, KM_NEW(arena, km_vec3, set.count), KM_NEW(arena, km_vec3, set.count)};
    for (int k = 0; !arena->failed && k < set.count; k++)
        if (km_is_finite(target[set.atoms[k]])) {
            f.fixed[f.atoms.count] = target[set.atoms[k]];
            f.atoms.atoms[f.atoms.count++] = set.atoms[k];
        }
    return f;
}

static km_status fit(const fitter *f, const km_structure *frame, km_superposition *out, km_error *err)
{
    for (int k = 0; k < f->atoms.count; k++) {
        f->moving[k] = frame->positions[f->atoms.atoms[k]];
        if (!km_is_finite(f->moving[k]))
            return km_fail(err, KM_ERR_INPUT, "fit: %s is absent from some frames; choose atoms that stay",
                           km_atom_label(frame, f->atoms.atoms[k]).text);
    }
    return km_superpose(f->atoms.count, f->moving, f->fixed, NULL, out, err);
}

/* RMSD */

typedef struct rmsd {
    fitter fitter, compared;
    int series;
} rmsd;

static void note_atoms(const km_analysis *analysis, const km_analysis_def *def, km_atom_set found)
{
    const km_atom_set wanted = analysis->compared;
    km_note(&analysis->notes, KM_NOTE_INFO, "rmsd: %d %satoms, from %s", found.count,
            def->select || wanted.count == analysis->selected.count ? "" : "backbone ",
            def->reference ? def->reference : "the first frame");
    int k = 0;
    while (k < found.count && found.atoms[k] == wanted.atoms[k])
        k++;
    if (k < wanted.count)
        km_note(&analysis->notes, KM_NOTE_WARNING, "rmsd: left out %d atoms that the reference lacks, such as %s",
                wanted.count - found.count, km_atom_label(&analysis->trajectory->structure, wanted.atoms[k]).text);
}

static km_status start_rmsd(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    rmsd *r = data;
    r->fitter = make_fitter(analysis, analysis->fitted, analysis->reference);
    r->compared = make_fitter(analysis, analysis->compared, analysis->reference);
    if (r->compared.atoms.count == 0 || r->fitter.atoms.count == 0)
        return km_fail(err, KM_ERR_INPUT, "rmsd: the reference has none of the %s atoms, such as %s; choose others",
                       r->compared.atoms.count ? "fitted" : "selected",
                       km_atom_label(&analysis->trajectory->structure,
                                     (r->compared.atoms.count ? analysis->fitted : analysis->compared).atoms[0])
                           .text);
    if (def->fit && r->fitter.atoms.count < 3)
        return km_fail(err, KM_ERR_INPUT, "fit: %d atoms do not fix a rotation; choose three or more",
                       r->fitter.atoms.count);
    note_atoms(analysis, def, r->compared.atoms);
    r->series = km_add_series(analysis, "series", "rmsd", analysis->trajectory->length_unit, false);
    return KM_OK;
}

static km_status measure_rmsd(km_analysis *analysis, void *data, km_error *err)
{
    const rmsd *r = data;
    const km_vec3 *positions = analysis->trajectory->structure.positions;
    km_superposition best;
    KM_TRY(fit(&r->fitter, &analysis->trajectory->structure, &best, err));
    const fitter *c = &r->compared;
    for (int k = 0; k < c->atoms.count; k++)
        c->moving[k] = positions[c->atoms.atoms[k]];
    analysis->values[r->series] = km_rmsd_after(best.motion, c->atoms.count, c->moving, c->fixed, NULL);
    return KM_OK;
}

const km_measurer km_measure_rmsd = {"rmsd", sizeof(rmsd), km_is_one_piece, start_rmsd, measure_rmsd, NULL};

/* RMSF */

typedef struct rmsf {
    fitter fitter;
    km_atom_set atoms;
    km_vec3 *means;
    double *squares; /* about the running mean, as in Welford's method */
} rmsf;

static km_status start_rmsf(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    rmsf *r = data;
    r->fitter = make_fitter(analysis, analysis->fitted, analysis->trajectory->structure.positions);
    if (r->fitter.atoms.count == 0)
        return km_fail(err, KM_ERR_INPUT, "rmsf: the atoms to fit are absent from the first frame; choose others");
    r->atoms = def->select ? analysis->selected : km_heavy_atoms(analysis, analysis->selected);
    r->means = KM_NEW(&analysis->arena, km_vec3, r->atoms.count);
    r->squares = KM_NEW(&analysis->arena, double, r->atoms.count);
    return KM_OK;
}

static km_status measure_rmsf(km_analysis *analysis, void *data, km_error *err)
{
    const rmsf *r = data;
    const km_vec3 *positions = analysis->trajectory->structure.positions;
    km_superposition best;
    KM_TRY(fit(&r->fitter, &analysis->trajectory->structure, &best, err));
    for (int k = 0; k < r->atoms.count; k++) {
        const km_vec3 p = km_pose_apply(best.motion, positions[r->atoms.atoms[k]]), from_mean = km_sub(p, r->means[k]);
        r->means[k] = km_add_scaled(r->means[k], 1 / (double)(analysis->done + 1), from_mean);
        r->squares[k] += km_dot(from_mean, km_sub(p, r->means[k]));
    }
    return KM_OK;
}

static km_status finish_rmsf(km_analysis *analysis, void *data, km_error *err)
{
    const rmsf *r = data;
    const km_structure *s = &analysis->trajectory->structure;
    km_add_table(analysis, "rmsf", r->atoms.count);
    double *indices = km_add_numbers(analysis, "index", "");
    const char **residues = km_add_texts(analysis, "residue"), **names = km_add_texts(analysis, "atom");
    double *values = km_add_numbers(analysis, "rmsf", analysis->trajectory->length_unit);
    if (analysis->arena.failed)
        return km_no_memory(err, "the RMSF");
    for (int k = 0; k < r->atoms.count; k++) {
        const km_atom *atom = &s->atoms[r->atoms.atoms[k]];
        const bool same_residue = k > 0 && s->atoms[r->atoms.atoms[k - 1]].residue == atom->residue;
        indices[k] = r->atoms.atoms[k];
        residues[k] = same_residue
                          ? residues[k - 1]
                          : km_arena_string(&analysis->arena, km_short_label(analysis->trajectory, atom->residue).text);
        names[k] = atom->name;
        values[k] = sqrt(fabs(r->squares[k]) / (double)analysis->done);
    }
    return KM_OK;
}

const km_measurer km_measure_rmsf = {"rmsf", sizeof(rmsf), km_is_one_piece, start_rmsf, measure_rmsf, finish_rmsf};
