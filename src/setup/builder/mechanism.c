#include "setup/builder/mechanism.h"

#include "molecule/elements.h"

enum { ANCHOR_BONDS = 3 };
static const double atom_mass = 12, added_inertia = 0.02; /* they only weigh the solvers' steps */

static bool add_member(km_structure_draft *draft, km_mechanism *m, int atom)
{
    if (!KM_RESERVE(&m->molecules.structure.arena, m->atoms, m->first_socket + 1))
        return false;
    m->atoms[m->first_socket++] = atom;
    draft->local[atom] = m->first_socket;
    return true;
}

static bool choose_members(km_structure_draft *draft, km_mechanism *m)
{
    const km_structure *s = &draft->structure;
    for (int k = 0; k < draft->piece.n_atoms; k++)
        if (!add_member(draft, m, draft->piece.atoms[k]))
            return false;
    for (int bonds = 0, next = 0; bonds < ANCHOR_BONDS; bonds++)
        for (const int layer_end = m->first_socket; next < layer_end; next++)
            for (int k = s->first_neighbour[m->atoms[next]]; k < s->first_neighbour[m->atoms[next] + 1]; k++) {
                const int other = s->neighbours[k];
                if (!draft->local[other] && draft->placed.cell[other] && !add_member(draft, m, other))
                    return false;
            }
    return true;
}

/* The O3' or C5' at which a linker leaves a sugar. It lies on the axis of a bond that must be free to turn. */
static bool is_hinge(const km_structure_draft *draft, int atom)
{
    const km_structure *s = &draft->structure;
    if (draft->piece.is_insertion)
        return atom == draft->piece.hinges[0] || atom == draft->piece.hinges[1];
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++) {
        const int other = s->neighbours[k];
        if (draft->node[other] != draft->node[atom] && draft->local[other] && !draft->placed.cell[other])
            return s->residues[s->atoms[atom].residue].kind == KM_RESIDUE_NUCLEIC;
    }
    return false;
}

/* Each atom gets a residue of its own, so that the regions' selections can tell which body it is meant for. */
static bool add_atom(km_mechanism *m, km_vec3 position, bool fixed, int stem)
{
    km_structure *s = &m->molecules.structure;
    if (!km_structure_add_residue(s, (km_residue){.number = fixed}) ||
        !km_structure_add_atom(s, "C", KM_CARBON, position))
        return false;
    s->residues[s->n_residues - 1].stem = stem;
    return true;
}

static bool add_members(km_structure_draft *draft, km_mechanism *m)
{
    int n_stems = 0, last_stem = -1; /* a stem's atoms are consecutive in the piece */
    bool any_fixed = false;
    for (int k = 0; k < m->first_socket; k++) {
        const int atom = m->atoms[k], node = draft->node[atom];
        const bool fixed = k >= draft->piece.n_atoms && !is_hinge(draft, atom);
        const bool rigid = k < draft->piece.n_atoms && draft->piece.n_tethers == 0 && node >= 0 &&
                           draft->layout.nodes[node].is_stem && !is_hinge(draft, atom);
        if (rigid && node != last_stem) {
            last_stem = node;
            n_stems++;
        }
        any_fixed = any_fixed || fixed;
        if (!add_atom(m, draft->structure.positions[atom], fixed, rigid ? n_stems - 1 : -1))
            return false;
    }
    m->mobility = km_mobility_def_default();
    m->mobility.added_inertia = added_inertia;
    m->mobility.regions = m->regions;
    if (n_stems > 0)
        m->regions[m->mobility.n_regions++] = (km_region){.select = "helices", .as = KM_MOBILITY_RIGID};
    if (any_fixed)
        m->regions[m->mobility.n_regions++] = (km_region){.select = "resid 1", .as = KM_MOBILITY_FIXED};
    return true;
}

/* A gap's head is bonded to its socket in place of its tail. */
static bool add_bonds_and_sockets(km_structure_draft *draft, km_mechanism *m)
{
    const km_structure *s = &draft->structure;
    km_structure *own = &m->molecules.structure;
    int *cut_from = KM_NEW(&own->arena, int, m->first_socket); /* for a head, its tail's `local` */
    for (int g = 0; cut_from && g < draft->piece.n_gaps; g++) {
        const km_gap *gap = &draft->piece.gaps[g];
        const int head = draft->local[km_gap_head(draft, gap)] - 1;
        cut_from[head] = draft->local[km_gap_tail(draft, gap)];
        add_atom(m, gap->socket, false, -1);
        km_structure_add_bond(own, head, m->first_socket + g);
    }
    for (int place = 0; cut_from && place < m->first_socket; place++) {
        const int atom = m->atoms[place];
        for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++) {
            const int other = s->neighbours[k];
            if (other < atom && draft->local[other] && draft->local[other] != cut_from[place])
                km_structure_add_bond(own, draft->local[other] - 1, place);
        }
    }
    return !own->arena.failed;
}

bool km_mechanism_start(km_structure_draft *draft, km_mechanism *out)
{
    km_structure *own = &out->molecules.structure;
    if (!choose_members(draft, out) || !add_members(draft, out) || !add_bonds_and_sockets(draft, out))
        return false;
    km_atom_parameters *atoms = out->molecules.parameters.atoms = KM_NEW(&own->arena, km_atom_parameters, own->n_atoms);
    for (int i = 0; atoms && i < own->n_atoms; i++)
        atoms[i].mass = atom_mass;
    return atoms && km_structure_connect(own);
}

void km_mechanism_free(km_structure_draft *draft, km_mechanism *mechanism)
{
    for (int k = 0; k < mechanism->first_socket; k++)
        draft->local[mechanism->atoms[k]] = 0;
    km_arena_free(&mechanism->molecules.structure.arena);
}
