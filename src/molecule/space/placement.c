/* A copy is laid down piece by piece, each at the end of its bond and in a random direction. A piece is a bead of a
 * random walk, a domain, or a whole structure. Where one finds no room, some of those before it are taken back. */
#include "molecule/space/placement.h"

#include "base/error.h"
#include "base/math/box.h"
#include "base/math/random.h"
#include "base/math/rotation.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <string.h>

#define ATOM_CLEARANCE 0.3 /* nm */
#define THERMAL_ENERGY 2.5 /* kJ/mol: how far a walk bends its angles */
#define ROOM_PER_ATOM 50   /* in cubes of the clearance, when there is no box */

#define CLASH 0.6 /* times the clearance: nearer than any contact, or a metal's bond */
#define ATOMS_PER_BEAD 8

enum { TRIES_PER_PIECE = 24, ROUNDS_PER_PIECE = 40, ROUNDS_PER_COPY = 400, MOST_NEAR = 64 };

typedef enum division { WHOLE, BY_DOMAINS } division;

typedef struct placer {
    const km_molecules_def *def;
    const km_parameters *parameters;
    km_vec3 *positions;
    km_arena arena;
    km_random random;
    double clearance;
    const km_mat3 *box; /* or NULL */
    km_vec3 centre;     /* of a cube in which copies start when there is no box */
    double edge;
    km_grid grid;

    /* For each atom: the bond and the angle that end at it, from 1, and the last atom that a network ties it to. */
    int *bond, *angle, *tied_to;

    /* The copy in hand. */
    int first_atom, n_pieces;
    int *piece_start; /* n_pieces + 1 atoms */
    km_vec3 *shape;   /* its positions as loaded */
} placer;

static double slab_middle(const km_molecules_def *def) { return def->box.row[2].z / 2; }

km_status km_check_slab(const km_molecules_def *def, km_error *err)
{
    if (def->slab == 0)
        return KM_OK;
    if (!km_given_box(def))
        return km_fail(err, KM_ERR_INPUT, "a slab lies across the middle of a box, and there is none; give `box`");
    if (!(def->slab > 0 && def->slab <= def->box.row[2].z))
        return km_fail(err, KM_ERR_INPUT, "the slab is %g nm thick; give up to the box's %g nm along z", def->slab,
                       def->box.row[2].z);
    return KM_OK;
}

bool km_leaves_slab(const km_molecules_def *def, const km_vec3 positions[], int count)
{
    for (int i = 0; def->slab > 0 && i < count; i++)
        if (fabs(positions[i].z - slab_middle(def)) > def->slab / 2)
            return true;
    return false;
}

static int parent_of(const placer *p, int atom)
{
    return p->bond[atom] ? p->parameters->bonds[p->bond[atom] - 1].atom[0] : -1;
}

/* An atom may be near its parent and the rest of its piece, but not near their periodic images. */
static bool is_clear(const placer *p, int atom, int piece_start)
{
    int near[MOST_NEAR];
    const int count = km_grid_gather(&p->grid, p->positions[atom], p->clearance, near, MOST_NEAR);
    for (int k = 0; k < count; k++) {
        const bool related = (near[k] >= piece_start && near[k] < atom) || near[k] == parent_of(p, atom);
        if (!related || km_distance(p->positions[near[k]], p->positions[atom]) > 1.001 * p->clearance)
            return false;
    }
    return true;
}

static void vacate(placer *p, int begin, int end)
{
    for (int atom = begin; atom < end; atom++)
        km_grid_remove(&p->grid, atom);
}

static km_vec3 draw_anywhere(placer *p)
{
    const double x = km_random_uniform(&p->random), y = km_random_uniform(&p->random);
    const km_vec3 share = {x, y, km_random_uniform(&p->random)};
    if (!p->box)
        return km_add_scaled(p->centre, p->edge, km_sub(share, (km_vec3){0.5, 0.5, 0.5}));
    km_vec3 place = km_mat3_apply_transposed(*p->box, share);
    if (p->def->slab > 0)
        place.z = slab_middle(p->def) + (share.z - 0.5) * p->def->slab;
    return place;
}

static km_vec3 draw_after_parent(placer *p, int atom)
{
    const km_bond_term *bond = &p->parameters->bonds[p->bond[atom] - 1];
    const km_vec3 parent = p->positions[bond->atom[0]];
    km_vec3 direction = km_unit(km_random_vector(&p->random));
    if (p->angle[atom]) {
        const km_angle_term *term = &p->parameters->angles[p->angle[atom] - 1];
        const km_vec3 back = km_unit(km_sub(p->positions[term->atom[0]], parent));
        const double angle = term->angle + sqrt(THERMAL_ENERGY / fmax(term->k, 1)) * km_random_normal(&p->random);
        direction = km_add_scaled(km_scale(cos(angle), back), sin(angle), km_unit(km_cross(back, direction)));
    }
    return km_add_scaled(parent, bond->length, direction);
}

static bool try_piece(placer *p, int begin, int end)
{
    const km_vec3 start = p->bond[begin] ? draw_after_parent(p, begin) : draw_anywhere(p);
    const km_mat3 R = end - begin > 1 ? km_quat_to_matrix(km_random_rotation(&p->random)) : km_mat3_identity();
    const km_vec3 *shape = p->shape + (begin - p->first_atom);
    for (int atom = begin; atom < end; atom++) {
        p->positions[atom] = km_add(start, km_mat3_apply(R, km_sub(shape[atom - begin], shape[0])));
        if (km_leaves_slab(p->def, &p->positions[atom], 1) || !is_clear(p, atom, begin)) {
            vacate(p, begin, atom);
            if (!p->bond[begin])
                p->edge *= 1.001;
            return false;
        }
        km_grid_add(&p->grid, atom);
    }
    return true;
}

static bool place_piece(placer *p, int piece)
{
    for (int attempt = 0; attempt < TRIES_PER_PIECE; attempt++)
        if (try_piece(p, p->piece_start[piece], p->piece_start[piece + 1]))
            return true;
    return false;
}

static void divide(placer *p, int n_atoms, division by)
{
    const int end = p->first_atom + n_atoms;
    p->n_pieces = 0;
    for (int atom = p->first_atom, last = -1; atom < end; atom++) {
        if (atom > last)
            p->piece_start[p->n_pieces++] = atom;
        const int reach = by == WHOLE ? end : p->tied_to[atom];
        last = reach > last ? reach : last;
    }
    p->piece_start[p->n_pieces] = end;
}

/* The longer the walk gets no further, the more of it is taken back. */
static bool place_pieces(placer *p, int n_atoms, division by)
{
    divide(p, n_atoms, by);
    int piece = 0, furthest = 0, stalls = 0;
    for (int64_t rounds = ROUNDS_PER_COPY + (int64_t)ROUNDS_PER_PIECE * p->n_pieces; rounds > 0; rounds--) {
        if (!place_piece(p, piece)) {
            stalls++;
            const int back = 1 + stalls * stalls / 16, earlier = piece > back ? piece - back : 0;
            vacate(p, p->piece_start[earlier], p->piece_start[piece]);
            piece = earlier;
            if (piece == 0)
                furthest = stalls = 0;
        } else if (++piece == p->n_pieces) {
            return true;
        } else if (piece > furthest) {
            furthest = piece;
            stalls = 0;
        }
    }
    vacate(p, p->first_atom, p->piece_start[piece]);
    return false;
}

static bool has_network(const placer *p, const km_batch *batch)
{
    for (int i = 0; i < batch->n_atoms; i++)
        if (p->tied_to[batch->first_atom + i] > 0)
            return true;
    return false;
}

static km_status place_batch(placer *p, const km_batch *batch, int number, km_error *err)
{
    if (!KM_RESERVE(&p->arena, p->shape, batch->n_atoms) || !KM_RESERVE(&p->arena, p->piece_start, batch->n_atoms + 1))
        return km_no_memory(err, "placing the molecules");
    memcpy(p->shape, p->positions + batch->first_atom, (size_t)batch->n_atoms * sizeof *p->shape);
    division by = batch->has_shape ? WHOLE : BY_DOMAINS;
    for (int copy = batch->n_kept; copy < batch->copies; copy++) {
        p->first_atom = batch->first_atom + copy * batch->n_atoms;
        if (place_pieces(p, batch->n_atoms, by))
            continue;
        if (by == WHOLE && has_network(p, batch) && place_pieces(p, batch->n_atoms, by = BY_DOMAINS)) {
            km_note(&p->def->notes, KM_NOTE_INFO,
                    "molecules.%d: from copy %d on, the linkers between the domains were grown anew to find room",
                    number, copy + 1);
            continue;
        }
        return km_fail(err, KM_ERR_INPUT,
                       "there is no room for copy %d of the %d in molecules.%d with %g nm between atoms; give a larger "
                       "%s, or fewer copies",
                       copy + 1, batch->copies, number, p->clearance, p->def->slab > 0 ? "slab" : "box");
    }
    return KM_OK;
}

static void index_bead_terms(placer *p)
{
    const km_parameters *terms = p->parameters;
    for (int t = terms->n_bonds - 1; t >= 0; t--)
        p->bond[terms->bonds[t].atom[1]] = t + 1;
    for (int t = terms->n_angles - 1; t >= 0; t--)
        p->angle[terms->angles[t].atom[2]] = t + 1;
    for (int t = 0; t < terms->n_terms[KM_NETWORK]; t++) {
        const int *atom = km_term_atoms(terms, KM_NETWORK, t);
        if (atom[1] > p->tied_to[atom[0]])
            p->tied_to[atom[0]] = atom[1];
    }
}

static void occupy_kept(placer *p, const km_batch batches[], int n_batches)
{
    int count = 0;
    for (const km_batch *batch = batches; batch < batches + n_batches; batch++)
        for (int i = batch->first_atom; i < batch->first_atom + batch->n_kept * batch->n_atoms; i++) {
            km_grid_add(&p->grid, i);
            p->centre = km_add_scaled(p->centre, 1.0 / ++count, km_sub(p->positions[i], p->centre));
        }
}

/* A file's water often lies where another file has a ligand. */
static bool can_clash(const km_structure *s, int atom)
{
    return s->atoms[atom].element != KM_HYDROGEN && s->residues[s->atoms[atom].residue].kind != KM_RESIDUE_WATER;
}

/* Parts that were docked or fitted in one frame clash along their interface, which grows more slowly than they do.
 * Where two files merely share a place, most of the atoms in the common volume clash. */
static bool interpenetrate(int n_clashing, int n_smaller, double weight)
{
    return 2 * n_clashing > n_smaller || weight * n_clashing > 5 + 1.5 * sqrt(weight * n_smaller);
}

/* An entry that interpenetrates those before it is no longer kept where it is. Leaves the grid empty. */
static void release_overlapping(placer *p, const km_molecules *molecules, km_batch batches[], int n_batches)
{
    const km_structure *s = &molecules->structure;
    for (int k = 0, n_earlier = 0, near; k < n_batches; k++) {
        const int begin = batches[k].first_atom, end = begin + batches[k].n_kept * batches[k].n_atoms;
        int n_own = 0, n_clashing = 0;
        for (int i = begin; i < end; i++)
            if (can_clash(s, i)) {
                n_own++;
                n_clashing +=
                    n_earlier > 0 && km_grid_gather(&p->grid, p->positions[i], CLASH * p->clearance, &near, 1);
            }
        if (!p->def->entries[k].keep_overlap &&
            interpenetrate(n_clashing, n_own < n_earlier ? n_own : n_earlier, molecules->beads ? ATOMS_PER_BEAD : 1)) {
            km_note(&p->def->notes, KM_NOTE_INFO,
                    "molecules.%d overlaps the entries before it with %d of its %d %s, so it is turned and placed "
                    "clear of them; `overlap: keep` leaves it where it is",
                    k, n_clashing, n_own, molecules->beads ? "beads" : "heavy atoms");
            batches[k].n_kept = 0;
            continue;
        }
        for (int i = begin; i < end; i++)
            if (can_clash(s, i))
                km_grid_add(&p->grid, i);
        n_earlier += n_own;
    }
    km_grid_reset(&p->grid, p->box, p->clearance);
}

static bool are_all_kept(const km_batch batches[], int n_batches)
{
    for (int k = 0; k < n_batches; k++)
        if (batches[k].n_kept < batches[k].copies)
            return false;
    return true;
}

static km_status place(placer *p, const km_molecules *molecules, const km_batch given[], int n_batches, km_error *err)
{
    const int n_atoms = molecules->structure.n_atoms;
    km_batch *batches = KM_NEW(&p->arena, km_batch, n_batches);
    p->bond = KM_NEW(&p->arena, int, n_atoms);
    p->angle = KM_NEW(&p->arena, int, n_atoms);
    p->tied_to = KM_NEW(&p->arena, int, n_atoms);
    if (!km_grid_start(&p->grid, &p->arena, p->positions, n_atoms) || p->arena.failed)
        return km_no_memory(err, "placing the molecules");
    km_grid_reset(&p->grid, p->box, p->clearance);
    memcpy(batches, given, (size_t)n_batches * sizeof *batches);
    if (n_batches > 1)
        release_overlapping(p, molecules, batches, n_batches);
    if (are_all_kept(batches, n_batches))
        return KM_OK;
    if (molecules->beads)
        index_bead_terms(p);
    p->edge = p->clearance * cbrt((double)ROOM_PER_ATOM * n_atoms);
    occupy_kept(p, batches, n_batches);
    for (int shaped = 1; shaped >= 0; shaped--) /* walks find their way round structures, but not the reverse */
        for (int k = 0; k < n_batches; k++)
            if (batches[k].has_shape == shaped)
                KM_TRY(place_batch(p, &batches[k], k, err));
    return KM_OK;
}

km_status km_place_copies(km_molecules *molecules, const km_batch batches[], int n_batches, const km_molecules_def *def,
                          km_error *err)
{
    if (n_batches == 1 && are_all_kept(batches, n_batches))
        return KM_OK;
    placer p = {.def = def,
                .parameters = &molecules->parameters,
                .positions = molecules->structure.positions,
                .random = {.seed = def->seed, .draw = UINT64_MAX - 1}, /* a draw that no step of dynamics reaches */
                .clearance = molecules->beads ? molecules->beads->clearance : ATOM_CLEARANCE,
                .box = km_molecules_box(molecules)};
    const km_status status = place(&p, molecules, batches, n_batches, err);
    km_arena_free(&p.arena);
    return status;
}
