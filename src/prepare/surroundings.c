/* The solvent of molecules that were given none. */
#include "base/math/box.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "molecule/selection/selection.h"
#include "prepare/preparation.h"

/* For each nm^3. Liquid water has 33 molecules, a protein 55 heavy atoms, and a crystal's model under 10 waters. A box
 * fresh from tleap may have only 20, and a droplet that touches the faces of its cell has 17. */
static const double fewest_waters = 12, fewest_heavy_atoms = 24, enough_waters = 18;

typedef struct census {
    bool has_polymer;
    int n_waters, n_heavy_atoms;
} census;

static km_status count_entry(const km_entry *e, census *c, km_error *err)
{
    const km_structure *s = &e->atoms.structure;
    KM_SCRATCH km_arena scratch = {0};
    bool *chosen = e->def->select ? KM_NEW(&scratch, bool, s->n_atoms) : NULL;
    if (scratch.failed)
        return km_no_memory(err, "the molecules");
    /* A faulty selection is refused by the next stage. */
    const bool all = !chosen || km_select(s, e->def->select, chosen, NULL) != KM_OK;
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue *r = &s->residues[s->atoms[i].residue];
        if (!(all || chosen[i]) || s->atoms[i].element <= KM_HYDROGEN)
            continue;
        c->has_polymer |= km_is_polymer_residue(r);
        c->n_waters += r->kind == KM_RESIDUE_WATER;
        c->n_heavy_atoms++;
    }
    return KM_OK;
}

km_status km_choose_surroundings(km_preparation *p, km_error *err)
{
    if (!p->def.choose_surroundings || p->def.periodic || p->def.implicit_solvent || p->beads.model)
        return KM_OK;
    census c = {0};
    const km_mat3 *cell = NULL;
    for (const km_entry *e = p->entries; e < p->entries + p->def.n_entries; e++) {
        KM_TRY(count_entry(e, &c, err));
        cell = cell || !e->atoms.structure.has_box ? cell : &e->atoms.structure.box;
    }
    const double volume = cell && km_box_width(cell) >= 1 ? km_box_volume(cell) : INFINITY;
    p->def.periodic = c.n_waters > enough_waters * volume ||
                      (c.n_waters > fewest_waters * volume && c.n_heavy_atoms > fewest_heavy_atoms * volume);
    p->def.implicit_solvent = !p->def.periodic && c.has_polymer;
    return KM_OK;
}
