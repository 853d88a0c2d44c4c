#include "molecule/molecules.h"

#include "base/error.h"
#include "molecule/elements.h"
#include "molecule/own_run.h"

#include <stdlib.h>

void km_molecules_destroy(km_molecules *molecules)
{
    if (!molecules)
        return;
    km_arena_free(&molecules->structure.arena);
    km_arena_free(&molecules->parameters.arena);
    free(molecules->beads);
    free(molecules);
}

int km_molecules_atom_count(const km_molecules *molecules) { return molecules->structure.n_atoms; }

int km_molecules_bond_count(const km_molecules *molecules) { return molecules->structure.n_bonds; }

void km_molecules_bonds(const km_molecules *molecules, int atoms[])
{
    for (int k = 0; k < 2 * molecules->structure.n_bonds; k++)
        atoms[k] = molecules->structure.bonds[k / 2].atom[k % 2];
}

const km_mat3 *km_molecules_box(const km_molecules *molecules)
{
    return molecules->periodic ? &molecules->structure.box : NULL;
}

bool km_molecules_in_implicit_solvent(const km_molecules *molecules) { return molecules->implicit_solvent; }

bool km_molecules_bead_model(const km_molecules *molecules, km_bead_model_info *out)
{
    const km_bead_model *model = molecules->beads;
    if (model && out)
        *out = (km_bead_model_info){model->name, model->time_step, model->friction,
                                    molecules->parameters.own_pairs.uses_salt};
    return model != NULL;
}

bool km_molecules_run_parameters(const km_molecules *molecules, km_forcefield_def *forcefield,
                                 km_dynamics_def *dynamics)
{
    if (molecules->run && forcefield)
        *forcefield = molecules->run->forcefield;
    if (molecules->run && dynamics)
        *dynamics = molecules->run->dynamics;
    return molecules->run != NULL;
}

km_status km_molecules_atom(const km_molecules *molecules, int atom, km_atom_info *out, km_error *err)
{
    const km_structure *s = &molecules->structure;
    if (atom < 0 || atom >= s->n_atoms)
        return km_fail(err, KM_ERR_INPUT, "there is no atom %d; they run from 0 to %d", atom, s->n_atoms - 1);
    const km_residue *residue = &s->residues[s->atoms[atom].residue];
    const km_atom_parameters given =
        molecules->parameters.atoms ? molecules->parameters.atoms[atom] : (km_atom_parameters){0};
    *out = (km_atom_info){.name = s->atoms[atom].name,
                          .element = km_element_symbol(s->atoms[atom].element),
                          .residue_name = residue->name,
                          .chain = residue->chain,
                          .residue_number = residue->number,
                          .insertion_code = residue->insertion_code,
                          .mass = given.mass,
                          .charge = given.charge,
                          .position = s->positions[atom]};
    return KM_OK;
}
