/* How each missing atom is built on its known neighbours, as its shape has it. */
#include "base/math/frames.h"
#include "molecule/complete/placer.h"
#include "molecule/complete/refine.h"
#include "molecule/elements.h"

#include <string.h>

/* Frames */

static km_mat3 frame_for(method how, km_vec3 centre, const km_vec3 ref[3])
{
    if (how == BY_TORSION)
        return km_axes_along(km_sub(centre, ref[0]), km_sub(ref[1], ref[0]));
    km_vec3 away[3];
    for (int k = 0; k < 3; k++)
        away[k] = km_unit_or(km_sub(centre, ref[k]), (km_vec3){0});
    const km_vec3 sum = km_add(km_add(away[0], away[1]), away[2]);
    /* Three neighbours in a plane with their centre leave only the normal. */
    if (how == OPPOSITE && km_norm(sum) < 0.2)
        return km_axes_along(km_cross(away[0], away[1]), away[0]);
    return km_axes_along(sum, away[0]);
}

void km_take_step(placer *p, const step *s, const double angles[])
{
    km_vec3 *at = p->structure->positions, local = s->local;
    if (s->method == ANYWHERE) {
        const double z = 0.85 * sin(angles[s->turn]), azimuth = angles[s->turn + 1] + angles[s->turn] / 2;
        const km_vec3 direction = {sqrt(1 - z * z) * cos(azimuth), sqrt(1 - z * z) * sin(azimuth), z};
        at[s->atom] = km_add_scaled(at[s->centre], km_norm(local), direction);
        return;
    }
    if (s->turn != NONE) {
        const double cosine = s->planar ? copysign(1, cos(angles[s->turn])) : cos(angles[s->turn]);
        const double sine = s->planar ? 0 : sin(angles[s->turn]);
        local = (km_vec3){local.x, cosine * local.y - sine * local.z, sine * local.y + cosine * local.z};
    }
    km_vec3 ref[3];
    for (int k = 0; k < 3; k++)
        ref[k] = at[s->ref[k] == NONE ? s->centre : s->ref[k]];
    at[s->atom] = km_add(at[s->centre], km_mat3_apply_transposed(frame_for(s->method, at[s->centre], ref), local));
}

/* Planning */

/* The row of a hydrogen that the atom lacks, whose place a ligand or a cross-link may have; or NONE. */
static int replaced_hydrogen(const placer *p, int centre)
{
    const km_structure *s = p->structure;
    const km_residue_shape *shape = p->origins[centre].shape;
    km_rows lacking = shape->rows[p->origins[centre].row].bonded & shape->hydrogens;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        if (s->atoms[s->neighbours[k]].residue == s->atoms[centre].residue && p->origins[s->neighbours[k]].shape)
            lacking &= ~km_row_bit(p->origins[s->neighbours[k]].row);
    return lacking ? __builtin_ctzll(lacking) : NONE;
}

/* The row that an atom has in the shape of `centre`, which may be in the residue before or after it; or NONE. */
static int row_seen_from(const placer *p, int centre, int atom)
{
    const km_residue_shape *shape = p->origins[centre].shape, *other = p->origins[atom].shape;
    const km_structure *s = p->structure;
    const int row = p->origins[centre].row;
    if (other && s->atoms[atom].residue == s->atoms[centre].residue)
        return p->origins[atom].row;
    if (km_are_bonded(s, centre, atom))
        return row == shape->head ? 1 : row == shape->tail ? shape->next : replaced_hydrogen(p, centre);
    if (row == shape->head && strcmp(s->atoms[atom].name, shape->rows[0].name + 1) == 0)
        return 0;
    const bool follows_head = other ? p->origins[atom].row == 3 : strcmp(s->atoms[atom].name, "CA") == 0;
    return row == shape->tail && follows_head ? km_find_row(shape, "+CA") : NONE;
}

/* Lists up to three known neighbours of `atom` that the centre's shape has, other than the centre. */
static int known_neighbours(const placer *p, int centre, int atom, int found[3])
{
    int count = 0;
    for (int k = p->structure->first_neighbour[atom]; k < p->structure->first_neighbour[atom + 1] && count < 3; k++) {
        const int neighbour = p->structure->neighbours[k];
        if (neighbour != centre && p->known[neighbour] &&
            (!p->origins[centre].shape || row_seen_from(p, centre, neighbour) != NONE))
            found[count++] = neighbour;
    }
    return count;
}

/* Chooses the atom that a torsion is measured from, and says whether the torsion is ours to choose. */
static bool plan_torsion(const placer *p, step *s)
{
    if (!p->origins[s->centre].shape)
        return true;
    const km_shape_row *rows = p->origins[s->centre].shape->rows;
    int beyond[3];
    for (int k = known_neighbours(p, s->centre, s->ref[0], beyond) - 1; k >= 0; k--)
        if (s->ref[1] == NONE ||
            row_seen_from(p, s->centre, beyond[k]) == rows[row_seen_from(p, s->centre, s->atom)].ref[2])
            s->ref[1] = beyond[k];
    const bool across_link = p->structure->atoms[s->ref[0]].residue != p->structure->atoms[s->centre].residue;
    const km_rows turnable = across_link ? 0 : rows[p->origins[s->centre].row].turnable; /* a peptide stays trans */
    return s->ref[1] == NONE || (turnable & km_row_bit(row_seen_from(p, s->centre, s->ref[0])));
}

/* In a ring an atom may have two known neighbours. One that fixes its place outright keeps its chirality that way. */
static int best_centre(const placer *p, int reached_from, int atom)
{
    int ignored[3];
    if (known_neighbours(p, reached_from, reached_from, ignored) >= BY_BISECTOR)
        return reached_from;
    for (int k = p->structure->first_neighbour[atom]; k < p->structure->first_neighbour[atom + 1]; k++) {
        const int other = p->structure->neighbours[k];
        if (p->origins[other].shape && !p->origins[other].missing &&
            p->structure->atoms[other].residue == p->structure->atoms[atom].residue &&
            known_neighbours(p, other, other, ignored) >= BY_BISECTOR)
            return other;
    }
    return reached_from;
}

static km_vec3 place_in_shape(const placer *p, const step *s)
{
    const km_atom_origin *origin = &p->origins[s->centre];
    const km_vec3 centre = km_ideal_position(origin, origin->row);
    const km_vec3 bond = km_sub(km_ideal_position(origin, row_seen_from(p, s->centre, s->atom)), centre);
    km_vec3 ref[3];
    for (int k = 0; k < 3; k++)
        ref[k] = s->ref[k] == NONE ? centre : km_ideal_position(origin, row_seen_from(p, s->centre, s->ref[k]));
    return s->method == OPPOSITE ? (km_vec3){km_norm(bond), 0, 0}
                                 : km_mat3_apply(frame_for(s->method, centre, ref), bond);
}

/* A cap on a residue that has no shape. Its bond is a peptide's, so the centre is planar. */
static km_vec3 place_on_ligand(const placer *p, const step *s)
{
    const km_atom_origin *origin = &p->origins[s->atom];
    const int row = row_seen_from(p, s->atom, s->centre);
    const double length =
        km_distance(km_ideal_position(origin, origin->row),
                    km_ideal_position(origin, row == NONE ? origin->shape->rows[origin->row].ref[0] : row));
    return km_scale(length, s->method == BY_TORSION ? (km_vec3){0.5, sqrt(0.75), 0} : (km_vec3){1, 0, 0});
}

static void plan_step(placer *p, group *g, int reached_from, int atom)
{
    const km_structure *structure = p->structure;
    const int centre = best_centre(p, reached_from, atom);
    step s = {.atom = atom, .centre = centre, .ref = {NONE, NONE, NONE}, .turn = NONE};
    s.method = (method)known_neighbours(p, centre, centre, s.ref);
    const int n_turns = s.method == ANYWHERE ? 2 : s.method == BY_TORSION && plan_torsion(p, &s);
    if (n_turns > 0) { /* past the limit, angles are shared */
        g->n_turns = g->n_turns + n_turns < MAX_TURNS ? g->n_turns + n_turns : MAX_TURNS;
        s.turn = g->n_turns - n_turns;
        s.planar = s.method == BY_TORSION && structure->atoms[centre].element == KM_OXYGEN &&
                   km_count_bonds(structure, s.ref[0]) == 3;
    }

    s.local = p->origins[centre].shape ? place_in_shape(p, &s) : place_on_ligand(p, &s);
    p->known[atom] = true;
    p->depth[atom] = p->depth[reached_from] + km_norm(s.local);
    g->reach = fmax(g->reach, p->depth[atom]);
    g->count++;
    p->steps[p->n_steps++] = s;
}

static void plan_neighbours(placer *p, group *g, int centre)
{
    const km_structure *s = p->structure;
    for (int k = s->first_neighbour[centre]; k < s->first_neighbour[centre + 1]; k++)
        if (!p->known[s->neighbours[k]] && p->stage_of[s->neighbours[k]] == p->stage)
            plan_step(p, g, centre, s->neighbours[k]);
}

void km_plan_groups(placer *p)
{
    p->n_steps = p->n_groups = 0;
    for (int anchor = 0; anchor < p->structure->n_atoms; anchor++) {
        if (!p->known[anchor])
            continue;
        group g = {.anchor = anchor, .first = p->n_steps, .strain = INFINITY};
        p->depth[anchor] = 0;
        plan_neighbours(p, &g, anchor);
        for (int k = g.first; k < p->n_steps; k++)
            plan_neighbours(p, &g, p->steps[k].atom);
        if (g.count > 0)
            p->groups[p->n_groups++] = g;
    }
}
