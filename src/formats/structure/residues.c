#include "formats/structure/residues.h"

#include "molecule/residue.h"

#include <string.h>

/* A run of sites, as a part of its residue. */
typedef struct run {
    int next, last;      /* the residue's next run, or 0; and in its first run, its last */
    bool starts;         /* it is a residue's first */
    bool has_heavy_atom; /* its residue has, if it starts one */
} run;

static const km_site_label *label_of(const km_site_reader *reader, int r)
{
    return &reader->labels[reader->all.residues[r].first_atom];
}

static void join(run runs[], int first, int second)
{
    runs[runs[first].last].next = second;
    runs[first].last = runs[second].last;
    runs[first].has_heavy_atom |= runs[second].has_heavy_atom;
    runs[second].starts = false;
}

static run describe_run(const km_site_reader *reader, int r)
{
    const km_residue *residue = &reader->all.residues[r];
    run out = {.last = r};
    for (int i = residue->first_atom; i < residue->first_atom + residue->n_atoms && !out.has_heavy_atom; i++) {
        const km_atom *atom = &reader->all.atoms[i];
        out.starts |= reader->labels[i].is_kept;
        out.has_heavy_atom = reader->labels[i].is_kept &&
                             (atom->element ? atom->element : km_element_from_name(atom->name, false)) != KM_HYDROGEN;
    }
    return out;
}

/* Two residues that are each other's alternatives may have their atoms listed in turn. */
static void join_across_dropped_sites(const km_site_reader *reader, run runs[])
{
    const km_residue *residues = reader->all.residues;
    for (int r = 0, open = -1; r < reader->all.n_residues; r++) {
        runs[r] = describe_run(reader, r);
        if (!runs[r].starts || reader->only_positions)
            continue;
        if (open >= 0 && km_is_one_residue(&residues[open], label_of(reader, open), &residues[r], label_of(reader, r)))
            join(runs, open, r);
        else
            open = r;
    }
}

/* Some programs, Open Babel among them, list the hydrogens that they add after all other atoms. */
static void join_stray_hydrogens(km_site_reader *reader, run runs[])
{
    const km_residue *residues = reader->all.residues;
    km_map last_at = {0};
    for (int r = 0; r < reader->all.n_residues; r++) {
        if (!runs[r].starts)
            continue;
        const km_address key = km_address_of(&residues[r]);
        const int *last = runs[r].has_heavy_atom ? NULL : km_map_find(&last_at, &key, sizeof key);
        if (last && strcmp(residues[*last].name, residues[r].name) == 0)
            join(runs, *last, r);
        else
            km_map_put(&last_at, &reader->arena, &key, sizeof key, r);
    }
}

static bool copy_residue(const km_site_reader *reader, const run runs[], int first, int copy[], km_structure *out)
{
    const km_structure *all = &reader->all;
    km_residue residue = all->residues[first];
    const int *parent = km_map_find(&reader->parents, residue.name, strlen(residue.name));
    if (parent)
        memcpy(residue.parent, parent, sizeof *parent);
    bool ok = km_structure_add_residue(out, residue);
    for (int r = first; r >= 0; r = runs[r].next ? runs[r].next : -1)
        for (int i = all->residues[r].first_atom; i < all->residues[r].first_atom + all->residues[r].n_atoms; i++)
            if (ok && reader->labels[i].is_kept) {
                copy[i] = out->n_atoms;
                ok = km_structure_copy_atom(out, all, i);
            }
    return ok;
}

km_status km_gather_residues(km_site_reader *reader, km_structure *out, km_site_label **labels, km_error *err)
{
    const km_structure *all = &reader->all;
    run *runs = KM_NEW(&reader->arena, run, all->n_residues);
    int *copy = KM_NEW(&reader->arena, int, all->n_atoms);
    *labels = KM_NEW(&reader->arena, km_site_label, all->n_residues);
    if (!runs || !copy || !*labels || !KM_RESERVE(&out->arena, out->atoms, all->n_atoms) ||
        !KM_RESERVE(&out->arena, out->positions, all->n_atoms))
        return km_no_memory(err, "the atoms");
    join_across_dropped_sites(reader, runs);
    if (!reader->only_positions)
        join_stray_hydrogens(reader, runs);
    for (int r = 0; r < all->n_residues; r++) {
        if (!runs[r].starts)
            continue;
        (*labels)[out->n_residues] = *label_of(reader, r);
        if (!copy_residue(reader, runs, r, copy, out))
            return km_no_memory(err, "the atoms");
        if (out->residues[out->n_residues - 1].n_atoms > KM_MAX_RESIDUE_ATOMS)
            return km_refuse_large_residue(out, out->n_residues - 1, err);
    }
    for (const km_bond *bond = all->bonds; bond && bond < all->bonds + all->n_bonds; bond++)
        if (bond->atom[0] != bond->atom[1] && reader->labels[bond->atom[0]].is_kept &&
            reader->labels[bond->atom[1]].is_kept &&
            !km_structure_add_bond(out, copy[bond->atom[0]], copy[bond->atom[1]]))
            return km_no_memory(err, "the bonds");
    out->has_box = all->has_box;
    out->box = all->box;
    return KM_OK;
}
