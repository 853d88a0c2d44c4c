/* Relaxes a piece in three steps. Minimization draws each gap nearly shut while first nucleotides, and then atoms, give
 * way to each other; assembly closes the gaps exactly; and minimization on the closed loops takes out the overlaps that
 * are left. */
#include "setup/builder/backbone.h"
#include "setup/builder/contacts.h"
#include "setup/builder/crowding.h"
#include "setup/builder/mechanism.h"
#include "setup/builder/pairs.h"

#include <kinemol/forces.h>
#include <kinemol/studies.h>
#include <string.h>

/* In kJ/mol and nm. The energy only has to lead to a fair start for the force field. */
static const double gap_force = 400, gap_softness = 0.1; /* a gap pulls evenly until it is about this narrow */
static const double epsilon_stiffness = 2000, tether_stiffness = 5000;
static const double coarse_repulsion = 100, open_repulsion = 2000, closed_repulsion = 20000;
/* The angles at an amino acid's gap are held by springs, since a short loop has too few torsions to meet them exactly.
 */
static const double angle_stiffness = 200000, angle_force = 4000, largest_misfit = 0.011; /* doubled by the slack */
static const double widest_gap = 0.5, deepest_open_overlap = 0.16; /* beyond these the later steps are not tried */
/* A bond through a ring brings one of its atoms within 0.21 nm of the ring's, so this rules that out too. */
static const double deepest_overlap = 0.04, slack_overlap = 0.015;
static const double slack_hydrogen_overlap = 0.045; /* in its place, in an insertion */

/* A turn q from where a bond was sketched costs single (1 - cos q) + triple (1 - cos 3q). */
typedef struct torsion {
    const char *name;
    double single, triple;
    bool gives_way; /* to the slack */
} torsion;

static const torsion torsions[] = {{"alpha", 2, 1.5, false},  {"beta", 25, 0, false},  {"gamma", 6, 4, false},
                                   {"epsilon", 20, 0, false}, {"zeta", 2, 1.5, false}, {"chi", 15, 0, false},
                                   {"chi1", 1, 5, false},     {"chi2", 1, 3, false},   {"chi3", 1, 3, false},
                                   {"chi4", 1, 3, false},     {"phi", 400, 0, true},   {"psi", 400, 0, true}};
static const torsion planar = {"", 1000, 0, false};
/* A loop between given residues has fewer ways to close, so its peptides twist as real ones do: by some 6 degrees. */
static const torsion peptide = {"omega", 400, 0, false};

typedef struct relaxation {
    km_structure_draft *draft;
    km_mechanism mechanism;
    km_contacts contacts;
    km_arena arena;
    km_system *systems[2]; /* with the gaps open, and closed */
    km_state *states[2];
    int n_bodies;
    const torsion **torsion_of;  /* for each body; NULL unless it is on a pin */
    km_vec3 *positions, *forces; /* of the mechanism's atoms */
    double repulsion, slack;
    double distant_share; /* of their force, that distant gaps have */
} relaxation;

/* Gaps */

/* The mechanism's atoms on the two sides of a gap. */
typedef struct gap_atoms {
    int tail, head, socket;
    int carbon;       /* C3', or N */
    int flanking[2];  /* C4' and C2', whose distances from P tell epsilon; or the other two atoms on CA */
    double length[3]; /* from the head to those three, in the ideal shape */
} gap_atoms;

static gap_atoms atoms_of_gap(const relaxation *s, int index)
{
    const km_structure_draft *draft = s->draft;
    const km_gap *gap = &draft->piece.gaps[index];
    const km_residue_shape *before = km_shape_at(draft, gap->residue - 1);
    const int head_row = km_gap_head_row(draft, gap);
    const km_shape_row *head = &before->rows[head_row];
    int rows[] = {head->ref[1], head->ref[2], km_find_row(before, "C2'")};
    for (int k = head_row + 1, count = 1; before->kind == KM_RESIDUE_PROTEIN && count < 3; k++)
        if (before->rows[k].ref[0] == head->ref[0])
            rows[count++] = k;
    gap_atoms atoms = {.tail = draft->local[km_gap_tail(draft, gap)] - 1,
                       .head = draft->local[km_gap_head(draft, gap)] - 1,
                       .socket = s->mechanism.first_socket + index};
    for (int k = 0; k < 3; k++) {
        *(k ? &atoms.flanking[k - 1] : &atoms.carbon) = draft->local[km_atom_at(draft, gap->residue - 1, rows[k])] - 1;
        atoms.length[k] = km_distance(head->ideal, before->rows[rows[k]].ideal);
        if (k > 0 && gap->to_phosphorus[k - 1] > 0)
            atoms.length[k] = gap->to_phosphorus[k - 1];
    }
    return atoms;
}

/* A spring whose force levels off at `limit`, once it is stretched by more than limit / stiffness. */
static double pull(relaxation *s, int a, int b, double length, double stiffness, double limit)
{
    const km_vec3 offset = km_sub(s->positions[b], s->positions[a]);
    const double distance = fmax(km_norm(offset), 1e-12), stretch = distance - length, knee = limit / stiffness;
    const double root = sqrt(stretch * stretch + knee * knee);
    const km_vec3 force = km_scale(limit * stretch / (root * distance), offset);
    s->forces[a] = km_add(s->forces[a], force);
    s->forces[b] = km_sub(s->forces[b], force);
    return limit * (root - knee);
}

static double pull_alpha_carbon(relaxation *s, const gap_atoms *atoms)
{
    const double share = s->repulsion / closed_repulsion, stiffness = share * angle_stiffness,
                 limit = share * angle_force;
    double energy = pull(s, atoms->tail, atoms->socket, 0, 2 * stiffness, 2 * limit);
    for (int k = 0; k < 3; k++)
        energy += pull(s, k ? atoms->flanking[k - 1] : atoms->carbon, atoms->head, atoms->length[k], stiffness, limit);
    return energy;
}

static double pull_gap(relaxation *s, int gap)
{
    const gap_atoms atoms = atoms_of_gap(s, gap);
    if (km_is_protein_insertion(s->draft))
        return pull_alpha_carbon(s, &atoms);
    const double force = (s->draft->piece.gaps[gap].is_distant ? s->distant_share : 1) * gap_force;
    const double stiffness = (s->draft->piece.n_tethers ? 10 : 1) * force / gap_softness;
    double energy = pull(s, atoms.tail, atoms.socket, 0, stiffness, force / 2) +
                    pull(s, atoms.carbon, atoms.head, atoms.length[0], stiffness, force / 2);
    for (int k = 0; k < 2; k++)
        energy += pull(s, atoms.flanking[k], atoms.head, atoms.length[k + 1], epsilon_stiffness, force / 4);
    return energy;
}

/* The socket and one distance leave a phosphate's link its two torsions. */
static km_status close_gap(const relaxation *s, int gap, km_system *system, km_error *err)
{
    const gap_atoms atoms = atoms_of_gap(s, gap);
    km_constraint_def ball = km_constraint_def_default(KM_CONSTRAINT_BALL);
    km_constraint_def angle = km_constraint_def_default(KM_CONSTRAINT_DISTANCE);
    ball.a = km_point_at_atom(atoms.tail);
    ball.b = km_point_at_atom(atoms.socket);
    angle.a = km_point_at_atom(atoms.carbon);
    angle.b = km_point_at_atom(atoms.head);
    angle.length = atoms.length[0];
    KM_TRY(km_system_add_constraint(system, &ball, err));
    return km_is_protein_insertion(s->draft) ? KM_OK : km_system_add_constraint(system, &angle, err);
}

/* The energy */

static bool take_positions(relaxation *s)
{
    const km_piece *piece = &s->draft->piece;
    for (int k = 0; k < piece->n_atoms; k++)
        s->draft->structure.positions[piece->atoms[k]] = s->positions[k];
    return piece->n_tethers > 0 || km_contacts_update(&s->contacts);
}

static double hold_tethers(relaxation *s)
{
    const km_piece *piece = &s->draft->piece;
    double energy = 0;
    for (const km_tether *tether = piece->tethers; tether < piece->tethers + piece->n_tethers; tether++) {
        const int place = s->draft->local[tether->atom] - 1;
        const km_vec3 offset = km_sub(tether->target, s->positions[place]);
        s->forces[place] = km_add_scaled(s->forces[place], tether_stiffness, offset);
        energy += tether_stiffness * km_dot(offset, offset) / 2;
    }
    return energy;
}

static double hold_torsions(const relaxation *s, km_force_context *context)
{
    double energy = 0;
    for (int body = 1; body <= s->n_bodies; body++) {
        const torsion *t = s->torsion_of[body];
        if (!t || (t->gives_way && s->draft->piece.is_insertion)) /* there the Ramachandran plot holds them */
            continue;
        const double q = *km_force_q(context, body);
        const double single = t->single * (t->gives_way ? 1 - 0.95 * s->slack : 1);
        energy += single * (1 - cos(q)) + t->triple * (1 - cos(3 * q));
        km_force_add_at_joint(context, body, 0, -single * sin(q) - 3 * t->triple * sin(3 * q));
    }
    return energy;
}

static km_status apply_energy(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data;
    relaxation *s = workspace;
    const int n_atoms = s->mechanism.molecules.structure.n_atoms;
    for (int i = 0; i < n_atoms; i++) {
        s->positions[i] = km_force_position(context, km_point_at_atom(i));
        s->forces[i] = (km_vec3){0};
    }
    if (!take_positions(s))
        return km_no_memory(err, "building");
    double energy = km_contacts_repel(&s->contacts, s->repulsion, s->forces);
    energy += hold_tethers(s);
    energy += km_pairs_restrain(s->draft, s->forces);
    energy += s->draft->crowding ? km_keep_room(s->draft, s->forces) : 0;
    energy += hold_torsions(s, context);
    energy += km_backbone_restrain(s->draft, s->forces);
    for (int gap = 0; gap < s->draft->piece.n_gaps; gap++)
        energy += pull_gap(s, gap);
    for (int i = 0; i < n_atoms; i++)
        if (km_dot(s->forces[i], s->forces[i]) != 0)
            km_force_add_at_point(context, km_point_at_atom(i), s->forces[i]);
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

/* The states take turns, so both have the relaxation itself as their workspace. */
static km_status lend_relaxation(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    (void)err;
    *workspace = *(relaxation *const *)data;
    return KM_OK;
}

/* The systems */

static km_status make_system(relaxation **handle, bool closed, km_error *err)
{
    static const char *const terms[] = {"building"};
    relaxation *s = *handle;
    KM_TRY(km_system_create(&s->systems[closed], err));
    km_system *system = s->systems[closed];
    KM_TRY(km_system_add_molecules(system, &s->mechanism.molecules, &s->mechanism.mobility, NULL, err));
    for (int gap = 0; closed && gap < s->draft->piece.n_gaps; gap++)
        KM_TRY(close_gap(s, gap, system, err));
    km_force_def force = km_force_def_default();
    force.data = (void *)handle;
    force.terms = terms;
    force.n_terms = 1;
    force.apply = apply_energy;
    force.create_workspace = lend_relaxation;
    KM_TRY(km_system_add_force(system, &force, err));
    KM_TRY(km_system_finish(system, err));
    return km_state_create(system, 1, &s->states[closed], err);
}

/* A torsion is named at the row that hangs on the later atom of its bond. */
static const torsion *torsion_about(const relaxation *s, const int bond[2])
{
    const int a = s->mechanism.atoms[bond[0]], b = s->mechanism.atoms[bond[1]], later = a > b ? a : b;
    const km_residue_shape *shape = km_shape_at(s->draft, s->draft->structure.atoms[later].residue);
    for (const km_shape_row *row = shape->rows; row < shape->rows + shape->n_rows; row++)
        for (size_t k = 0; k < sizeof torsions / sizeof *torsions && row->ref[0] == s->draft->row[later]; k++)
            if (strcmp(row->turn, torsions[k].name) == 0)
                return &torsions[k];
    return s->draft->piece.is_insertion && s->draft->row[later] == shape->head ? &peptide : &planar;
}

static km_status describe_bodies(relaxation *s, km_error *err)
{
    const km_system_counts counts = km_system_count(s->systems[0]);
    int *body_of = KM_NEW(&s->arena, int, counts.atoms);
    s->n_bodies = counts.bodies;
    s->torsion_of = KM_NEW(&s->arena, const torsion *, counts.bodies + 1);
    s->positions = KM_NEW(&s->arena, km_vec3, counts.atoms);
    s->forces = KM_NEW(&s->arena, km_vec3, counts.atoms);
    if (s->arena.failed)
        return km_no_memory(err, "building");
    for (int i = 0; i < counts.atoms; i++)
        body_of[i] = km_system_body_of_atom(s->systems[0], i);
    s->contacts.body = body_of;
    for (int body = 1; body <= counts.bodies; body++) {
        km_body_info info;
        KM_TRY(km_system_body(s->systems[0], body, &info, err));
        if (info.mobilizer == KM_MOBILIZER_PIN)
            s->torsion_of[body] = torsion_about(s, info.bond);
    }
    return KM_OK;
}

/* The steps, and the checks between them */

static km_status minimize(relaxation *s, km_state *state, double repulsion, double tolerance, km_error *err)
{
    km_minimize_def def = km_minimize_def_default();
    def.tolerance = tolerance;
    def.max_iterations = 200;
    s->repulsion = repulsion;
    km_arena_free(&s->contacts.arena);
    s->contacts = (km_contacts){.draft = s->draft, .body = s->contacts.body, .coarse = repulsion < open_repulsion};
    km_state_set_time(state, 0); /* the energy has changed, and this drops what the state has computed */
    KM_TRY(km_minimize(state, &def, NULL, err));
    KM_TRY(km_state_realize(state, KM_STAGE_POSITION, err));
    KM_TRY(km_state_atom_positions(state, s->positions, err));
    return take_positions(s) ? KM_OK : km_no_memory(err, "building");
}

static km_status check_gaps(const relaxation *s, km_error *err)
{
    for (int gap = 0; gap < s->draft->piece.n_gaps; gap++) {
        const gap_atoms atoms = atoms_of_gap(s, gap);
        const double width = km_distance(s->positions[atoms.tail], s->positions[atoms.socket]);
        if (!(width < widest_gap))
            return km_fail(err, KM_ERR_NUMERIC, "the chain fell %.2f nm short at %s", width,
                           km_residue_label(&s->draft->structure, s->draft->piece.gaps[gap].residue).text);
    }
    return KM_OK;
}

static double total_gap(const relaxation *s)
{
    double sum = 0;
    for (int gap = 0; gap < s->draft->piece.n_gaps; gap++) {
        const gap_atoms atoms = atoms_of_gap(s, gap);
        sum += km_distance(s->positions[atoms.tail], s->positions[atoms.socket]);
    }
    return sum;
}

/* A gap's pull on a large piece is spread over so many atoms that it passes for none. While the gaps narrow, the
 * minimization goes on with a tolerance to match. Distant gaps start gently, so that only what bends easily gives way.
 */
static km_status draw_together(relaxation *s, km_error *err)
{
    enum { GENTLE_ROUNDS = 4, MOST_ROUNDS = 8 };
    const double least_gain = 0.9, tolerance = fmin(1, gap_force / 20 / s->draft->piece.n_atoms);
    const bool has_distant = s->draft->piece.gaps[s->draft->piece.n_gaps - 1].is_distant;
    for (int round = GENTLE_ROUNDS; round > 0 && has_distant; round--) {
        s->distant_share = pow(0.5, round);
        KM_TRY(minimize(s, s->states[0], coarse_repulsion, s->distant_share * tolerance, err));
    }
    s->distant_share = 1;
    KM_TRY(minimize(s, s->states[0], coarse_repulsion, 1, err));
    double before = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && check_gaps(s, NULL) != KM_OK && total_gap(s) < least_gain * before;
         round++) {
        before = total_gap(s);
        KM_TRY(minimize(s, s->states[0], coarse_repulsion, tolerance, err));
    }
    return check_gaps(s, err);
}

static km_status check_alpha_carbon(const relaxation *s, km_error *err)
{
    const gap_atoms atoms = atoms_of_gap(s, 0);
    double misfit = 1.5 * km_distance(s->positions[atoms.tail], s->positions[atoms.socket]);
    for (int k = 0; k < 3; k++) {
        const km_vec3 other = s->positions[k ? atoms.flanking[k - 1] : atoms.carbon];
        misfit = fmax(misfit, fabs(km_distance(other, s->positions[atoms.head]) - atoms.length[k]));
    }
    if (!(misfit < (1 + s->slack) * largest_misfit))
        return km_fail(err, KM_ERR_NUMERIC, "the chain was strained before %s",
                       km_residue_label(&s->draft->structure, s->draft->piece.gaps[0].residue).text);
    return KM_OK;
}

double km_deepest_overlap(double slack) { return deepest_overlap + slack * slack_overlap; }

static km_status blame_clash(const relaxation *s, const km_contact *clash, km_error *err)
{
    const km_structure *structure = &s->draft->structure;
    return km_fail(err, KM_ERR_NUMERIC, "%s clashed with %s", km_atom_label(structure, clash->atom).text,
                   km_atom_label(structure, clash->other).text);
}

static bool is_in_strand(const relaxation *s, int atom)
{
    const km_structure_draft *draft = s->draft;
    return km_place_in_piece(draft, atom) >= 0 &&
           (draft->node[atom] < 0 || !draft->layout.nodes[draft->node[atom]].is_stem);
}

/* No repair would part stems that are deep in each other. */
static km_status check_stems(const relaxation *s, km_error *err)
{
    for (int k = 0; k < s->contacts.count; k++) {
        const km_contact *contact = &s->contacts.list[k];
        if (!is_in_strand(s, contact->atom) && !is_in_strand(s, contact->other) &&
            km_overlap_of(s->draft, contact) > deepest_open_overlap)
            return blame_clash(s, contact, err);
    }
    return KM_OK;
}

static km_status list_clashes(const relaxation *s, km_error *err)
{
    km_piece *piece = &s->draft->piece;
    for (int k = 0; k < s->contacts.count; k++) {
        if (!(km_overlap_of(s->draft, &s->contacts.list[k]) > km_deepest_overlap(s->slack)))
            continue;
        if (!KM_RESERVE(&s->draft->arena, piece->clashes, piece->n_clashes + 1))
            return km_no_memory(err, "building");
        piece->clashes[piece->n_clashes++] = s->contacts.list[k];
    }
    return KM_OK;
}

static km_status check_overlaps(const relaxation *s, double limit, km_error *err)
{
    const km_contact *worst;
    const double allowance = s->draft->piece.is_insertion ? s->slack * slack_hydrogen_overlap : 0;
    return km_contacts_worst(&s->contacts, allowance, &worst) > limit ? blame_clash(s, worst, err) : KM_OK;
}

static double handedness(km_vec3 centre, const km_vec3 around[3])
{
    return km_dot(km_sub(around[0], centre), km_cross(km_sub(around[1], centre), km_sub(around[2], centre)));
}

/* Compares every tetrahedral centre with its shape, by its last three neighbours in its own residue. */
static km_status check_chirality(const relaxation *s, km_error *err)
{
    const km_structure_draft *draft = s->draft;
    const km_structure *structure = &draft->structure;
    for (int place = 0; place < draft->piece.n_atoms; place++) {
        const int atom = draft->piece.atoms[place], residue = structure->atoms[atom].residue;
        const int first = structure->first_neighbour[atom], n_neighbours = km_count_bonds(structure, atom);
        const km_shape_row *rows = km_shape_at(draft, residue)->rows;
        km_vec3 actual[3], ideal[3];
        int count = 0;
        for (int k = first; k < first + n_neighbours && n_neighbours == 4 && count < 3; k++) {
            const int other = structure->neighbours[k];
            if (draft->local[other]) {
                actual[count] = structure->positions[other];
                ideal[count++] = rows[structure->atoms[other].residue == residue ? draft->row[other] : 1].ideal;
            }
        }
        if (count == 3 &&
            handedness(structure->positions[atom], actual) * handedness(rows[draft->row[atom]].ideal, ideal) <= 0)
            return km_fail(err, KM_ERR_NUMERIC, "%s came out inverted", km_atom_label(structure, atom).text);
    }
    return KM_OK;
}

static km_status assemble(relaxation **handle, km_error *err)
{
    relaxation *s = *handle;
    KM_TRY(make_system(handle, true, err));
    km_state_set_q(s->states[1], km_state_q(s->states[0]));
    km_assembly_def assembly = km_assembly_def_default();
    assembly.restarts = 0; /* a new sketch is the better restart */
    const km_status assembled = km_assemble(s->states[1], &assembly, err);
    if (assembled == KM_ERR_NUMERIC)
        return km_fail(err, KM_ERR_NUMERIC, "the chain did not close at %s",
                       km_residue_label(&s->draft->structure, s->draft->piece.gaps[0].residue).text);
    return assembled;
}

static km_status relax(relaxation **handle, km_error *err)
{
    relaxation *s = *handle;
    const km_piece *piece = &s->draft->piece;
    const double tolerance = piece->n_tethers ? 0.5 : 1; /* kJ/mol/nm on each atom */
    KM_TRY(make_system(handle, false, err));
    KM_TRY(describe_bodies(s, err));
    if (piece->n_gaps > 0 && piece->n_tethers == 0 && !piece->is_insertion)
        KM_TRY(draw_together(s, err));
    KM_TRY(minimize(s, s->states[0], open_repulsion, tolerance, err));
    KM_TRY(check_gaps(s, err));
    KM_TRY(piece->can_be_repaired ? check_stems(s, err) : check_overlaps(s, deepest_open_overlap, err));

    /* A lone amino acid between two others has no torsion that could change its length, so springs must do. */
    const bool assembles = !km_is_protein_insertion(s->draft) || s->draft->sequence->length > 3;
    if (assembles)
        KM_TRY(assemble(handle, err));
    KM_TRY(minimize(s, s->states[assembles], closed_repulsion, tolerance, err));
    if (km_is_protein_insertion(s->draft))
        KM_TRY(check_alpha_carbon(s, err));
    KM_TRY(check_chirality(s, err));
    KM_TRY(km_pairs_check(s->draft, err));
    if (piece->can_be_repaired)
        KM_TRY(list_clashes(s, err));
    KM_TRY(check_overlaps(s, km_deepest_overlap(piece->is_insertion ? 0 : s->slack), err));
    return km_backbone_check(s->draft, s->slack, err);
}

km_status km_relax_piece(km_structure_draft *draft, double slack, km_error *err)
{
    relaxation s = {.draft = draft, .slack = slack, .distant_share = 1}, *handle = &s;
    draft->piece.n_clashes = 0;
    const km_status status =
        km_mechanism_start(draft, &s.mechanism) ? relax(&handle, err) : km_no_memory(err, "building");
    for (int closed = 0; closed < 2; closed++) {
        km_state_destroy(s.states[closed]);
        km_system_destroy(s.systems[closed]);
    }
    km_mechanism_free(draft, &s.mechanism);
    km_arena_free(&s.contacts.arena);
    km_arena_free(&s.arena);
    return status;
}
