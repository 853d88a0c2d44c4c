/* The names of a trajectory's files, atoms and residues. */
#include "analysis/opening.h"

#include "formats/gromacs/copies.h"
#include "formats/whole_file.h"
#include "molecule/complete/complete.h"
#include "molecule/virtual_sites.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool km_names_a_structure(const char *path)
{
    static const char *const formats[] = {".pdb", ".ent", ".pdb1", ".cif", ".mmcif", ".gro"};
    for (size_t k = 0; k < sizeof formats / sizeof *formats; k++)
        if (km_name_has_format(path, formats[k]))
            return true;
    return false;
}

bool km_names_a_frame_file(const char *path) { return km_name_ends_in(path, ".dcd") || km_name_ends_in(path, ".xtc"); }

size_t km_trajectory_stem(const char *path)
{
    if (!km_names_a_structure(path) && !km_names_a_frame_file(path))
        return km_length_before(path, ".h5md");
    size_t length = km_length_before(path, ".gz") - 1;
    while (path[length] != '.')
        length--;
    return length;
}

km_status km_find_topology(km_trajectory *t, km_error *err)
{
    const char *const formats[] = {"pdb", "cif", "pdb.cif", "psf"};
    for (size_t i = 0; !t->topology && i < sizeof formats / sizeof *formats; i++) {
        km_path beside;
        snprintf(beside.text, sizeof beside.text, "%.*s-topology.%s", (int)km_trajectory_stem(t->path), t->path,
                 formats[i]);
        if (access(beside.text, F_OK) == 0)
            t->topology = km_arena_string(&t->arena, beside.text);
    }
    return t->arena.failed ? km_no_memory(err, "a trajectory") : KM_OK;
}

static km_status copy_top(km_trajectory *t, km_top *top, km_molecules *all, km_error *err)
{
    KM_TRY(km_top_open(&top->source, t->topology, err));
    KM_TRY(km_top_read(top, err));
    const int n = t->frames.n_particles;
    if (top->between.n_atoms != n)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms and %s has %d; list just its molecules in [ molecules ]",
                       t->topology, top->between.n_atoms, t->path, n);
    const km_structure nowhere = {.n_atoms = n, .positions = KM_NEW(&top->arena, km_vec3, n)};
    if (!nowhere.positions)
        return km_no_memory(err, t->topology);
    km_status status = km_top_make_copies(top, &(km_mdp){.mass_factor = 1}, &nowhere, &nowhere, all, err);
    if (status == KM_OK)
        status = km_finish_virtual_sites(&all->structure, &all->parameters, NULL, err);
    if (status != KM_OK) {
        km_error_prefix(err, "%s: ", t->topology);
        return status;
    }
    km_psf *psf = &t->psf;
    psf->masses = KM_NEW(&psf->structure.arena, double, n);
    psf->charges = KM_NEW(&psf->structure.arena, double, n);
    if (psf->structure.arena.failed || !km_structure_append(&psf->structure, &all->structure, NULL))
        return km_no_memory(err, t->topology);
    for (int i = 0; i < n; i++) {
        psf->masses[i] = all->parameters.atoms[i].mass, psf->charges[i] = all->parameters.atoms[i].charge;
        psf->structure.positions[i] = (km_vec3){0};
    }
    return KM_OK;
}

/* A GROMACS topology says all that a PSF file does. */
static km_status read_top(km_trajectory *t, km_error *err)
{
    km_top top = {0};
    km_molecules all = {0};
    const km_status status = copy_top(t, &top, &all, err);
    km_top_close(&top.source);
    km_arena_free(&top.arena);
    km_arena_free(&all.structure.arena);
    km_arena_free(&all.parameters.arena);
    return status;
}

km_status km_trajectory_read_psf(km_trajectory *t, km_error *err)
{
    if (km_name_ends_in(t->topology, ".top"))
        return t->psf.masses ? KM_OK : read_top(t, err);
    km_path beside;
    if (km_name_has_format(t->topology, ".psf"))
        snprintf(beside.text, sizeof beside.text, "%s", t->topology);
    else
        snprintf(beside.text, sizeof beside.text, "%.*s.psf", (int)km_trajectory_stem(t->topology), t->topology);
    if (t->psf.masses || (!km_name_has_format(t->topology, ".psf") && access(beside.text, F_OK) != 0))
        return KM_OK;
    KM_TRY(km_read_psf(beside.text, &t->psf, err));
    if (t->psf.structure.n_atoms != t->frames.n_particles)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms and %s has %d; pass the topology that was written with it",
                       beside.text, t->psf.structure.n_atoms, t->path, t->frames.n_particles);
    return KM_OK;
}

km_status km_read_topology(km_trajectory *t, km_error *err)
{
    km_structure *s = &t->structure;
    if (km_name_has_format(t->topology, ".psf") || km_name_ends_in(t->topology, ".top")) {
        KM_TRY(km_trajectory_read_psf(t, err));
        KM_TRY(km_read_shipped_shapes(&t->shapes, err));
        if (!km_structure_append(s, &t->psf.structure, NULL))
            return km_no_memory(err, t->topology);
        km_identify_residues(&t->shapes, NULL, s);
        return KM_OK;
    }
    KM_TRY(km_read_bare_structure(t->topology, 1, NULL, &t->shapes, s, err));
    if (s->n_atoms != t->frames.n_particles)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms and %s has %d; pass the topology that was written with it",
                       t->topology, s->n_atoms, t->path, t->frames.n_particles);
    return KM_OK;
}

void km_number_particles(km_trajectory *t)
{
    for (int i = 0; i < t->frames.n_particles; i++)
        if (km_structure_add_residue(&t->structure, (km_residue){.number = i}))
            km_structure_add_atom(&t->structure, t->record.has_atoms ? "" : t->record.body_names[i], 0, (km_vec3){0});
}

bool km_count_residue_copies(km_trajectory *t)
{
    KM_SCRATCH km_arena scratch = {0};
    km_map counts = {0};
    t->copy = KM_NEW(&t->arena, int, t->structure.n_residues);
    for (int r = 0; t->copy && r < t->structure.n_residues; r++) {
        const km_label label = km_short_label(t, r);
        const int *before = km_map_find(&counts, label.text, strlen(label.text));
        t->copy[r] = before ? *before + 1 : 0;
        km_map_put(&counts, &scratch, label.text, strlen(label.text), t->copy[r]);
    }
    return t->copy && !scratch.failed;
}

km_label km_short_label(const km_trajectory *trajectory, int residue)
{
    const km_residue *r = &trajectory->structure.residues[residue];
    const bool ends_in_digit = r->name[0] && isdigit((unsigned char)r->name[strlen(r->name) - 1]);
    km_label label;
    const int length = snprintf(label.text, sizeof label.text, "%s%s%s%s%d%.1s", r->chain, r->chain[0] ? ":" : "",
                                r->name, ends_in_digit ? "/" : "", r->number, &r->insertion_code);
    if (trajectory->copy[residue] > 0)
        snprintf(label.text + length, sizeof label.text - (size_t)length, "#%d", trajectory->copy[residue] + 1);
    return label;
}
