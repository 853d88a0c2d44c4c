/* Which points a scene has, and what they are. */
#include "simulation/report/scene.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"

enum { MOST_POINTS = 20000, MOST_FRAMES = 300, MOST_MOBILITIES = 16 };

static json_t *add_list(km_scene *scene, const char *name)
{
    return km_put(scene->builder, scene->json, name, json_array());
}
static void add_integer(km_scene *scene, json_t *list, int value)
{
    km_put(scene->builder, list, NULL, json_integer(value));
}
static void add_text(km_scene *scene, json_t *list, const char *text)
{
    km_put(scene->builder, list, NULL, km_json_any_text(text));
}

/* Molecules */

/* The atom through which a line along the chain passes. */
static int trace_atom(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    const int found =
        km_is_polymer_residue(r) ? km_find_atom(s, residue, r->kind == KM_RESIDUE_PROTEIN ? "CA" : "C4'") : -1;
    return found >= 0 ? found : r->first_atom;
}

static void list_atoms(km_scene *scene, bool with_water, int residues_apart)
{
    const km_structure *s = &scene->analysis->trajectory->structure;
    scene->n_points = 0;
    for (int r = 0, seen = 0; r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        if (residue->kind == KM_RESIDUE_WATER && !with_water)
            continue;
        if (residues_apart > 0 && seen++ % residues_apart == 0)
            scene->atoms[scene->n_points++] = trace_atom(s, r);
        for (int i = residue->first_atom; residues_apart == 0 && i < residue->first_atom + residue->n_atoms; i++)
            if (s->atoms[i].element != KM_HYDROGEN || residue->n_atoms == 1)
                scene->atoms[scene->n_points++] = i;
    }
}

/* Returns how many residues a point stands for, or 0 if every heavy atom is one. */
static int choose_atoms(km_scene *scene)
{
    const km_structure *s = &scene->analysis->trajectory->structure;
    const km_notes *notes = &scene->analysis->notes;
    const int most = (int)fmin(MOST_POINTS, ceil((double)KM_MOST_PLACES / scene->share));
    int waters = 0;
    for (int r = 0; r < s->n_residues; r++)
        waters += s->residues[r].kind == KM_RESIDUE_WATER;
    const bool with_water = waters == s->n_residues;
    list_atoms(scene, with_water, 0);
    if (scene->n_points <= most) {
        if (scene->n_points < s->n_atoms)
            km_note(notes, KM_NOTE_INFO, "picture: leaves out the %s",
                    scene->analysis->trajectory->record.has_own_beads ? "water"
                    : waters && !with_water                           ? "hydrogens and the water"
                                                                      : "hydrogens");
        return 0;
    }
    const int residues = s->n_residues - (with_water ? 0 : waters), apart = (residues + most - 1) / most;
    list_atoms(scene, with_water, apart);
    km_note(notes, KM_NOTE_INFO, "picture: thinned to one atom each of %d of the %d residues%s", scene->n_points,
            residues, waters && !with_water ? ", and no water" : "");
    return apart;
}

static void link_points(km_scene *scene, int residues_apart)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const km_structure *s = &t->structure;
    json_t *bonds = add_list(scene, "bonds"), *trace = add_list(scene, "trace");
    for (int b = 0; b < s->n_bonds && residues_apart == 0; b++)
        if (scene->point_of[s->bonds[b].atom[0]] >= 0 && scene->point_of[s->bonds[b].atom[1]] >= 0)
            for (int end = 0; end < 2; end++)
                add_integer(scene, bonds, scene->point_of[s->bonds[b].atom[end]]);
    for (int r = 0, last = -1; r < s->n_residues; r++) {
        const int atom = trace_atom(s, r);
        if (!km_is_polymer_residue(&s->residues[r]) || scene->point_of[atom] < 0)
            continue;
        const int64_t gap = last < 0 ? -1 : (int64_t)s->residues[r].number - s->residues[s->atoms[last].residue].number;
        if (gap >= 0 && gap <= (residues_apart > 1 ? residues_apart : 1) && t->molecule[last] == t->molecule[atom]) {
            add_integer(scene, trace, scene->point_of[last]);
            add_integer(scene, trace, scene->point_of[atom]);
        }
        last = atom;
    }
}

static void name_atoms(km_scene *scene)
{
    const km_trajectory *t = scene->analysis->trajectory;
    json_t *indices = add_list(scene, "atoms"), *names = add_list(scene, "names"),
           *elements = add_list(scene, "elements");
    json_t *molecules = add_list(scene, "molecules"), *owners = add_list(scene, "owners"),
           *labels = add_list(scene, "labels");
    json_t *residues = add_list(scene, "residues"), *types = add_list(scene, "types");
    for (int p = 0; p < scene->n_points; p++) {
        const km_atom *atom = &t->structure.atoms[scene->atoms[p]];
        if (p == 0 || atom->residue != t->structure.atoms[scene->atoms[p - 1]].residue) {
            add_text(scene, labels, km_short_label(t, atom->residue).text);
            add_integer(scene, residues, atom->residue);
            add_integer(scene, types, (int)t->structure.residues[atom->residue].kind);
        }
        add_integer(scene, owners, (int)json_array_size(labels) - 1);
        add_integer(scene, indices, scene->atoms[p]);
        add_text(scene, names, atom->name);
        add_integer(scene, elements, atom->element);
        add_integer(scene, molecules, t->molecule[scene->atoms[p]]);
    }
}

/* A list of the points' bodies for each mobility, and each step's place among those lists. */
static void add_bodies(km_scene *scene)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const km_body_layout *layout = &t->record.body_layout;
    json_t *rows = add_list(scene, "bodies"), *steps = add_list(scene, "mobility_of_step");
    for (int m = 0; m < layout->n_mobilities && m < MOST_MOBILITIES; m++) {
        json_t *row = km_put(scene->builder, rows, NULL, json_array());
        for (int p = 0; p < scene->n_points; p++)
            add_integer(scene, row,
                        layout->body_of_atom[(size_t)m * (size_t)t->structure.n_atoms + (size_t)scene->atoms[p]]);
    }
    for (int s = 0; s < layout->n_steps; s++)
        add_integer(scene, steps, layout->mobility_of_step[s]);
    km_put(scene->builder, scene->json, "first_body", json_integer(1 + t->record.n_bodies));
    if (layout->n_mobilities == 0)
        km_note(&scene->analysis->notes, KM_NOTE_INFO,
                "picture: this trajectory does not say which atoms form rigid bodies");
    if (layout->n_mobilities > MOST_MOBILITIES)
        km_note(&scene->analysis->notes, KM_NOTE_INFO, "picture: has the rigid bodies of only the first %d mobilities",
                MOST_MOBILITIES);
}

static km_status describe_molecules(km_scene *scene, km_error *err)
{
    const km_trajectory *t = scene->analysis->trajectory;
    scene->atoms = KM_NEW(&scene->arena, int, t->structure.n_atoms);
    scene->point_of = KM_NEW(&scene->arena, int, t->structure.n_atoms);
    if (scene->arena.failed)
        return km_no_memory(err, "the picture");
    const int residues_apart = choose_atoms(scene);
    for (int i = 0, p = 0; i < t->structure.n_atoms; i++)
        scene->point_of[i] = p < scene->n_points && scene->atoms[p] == i ? p++ : -1;
    km_put(scene->builder, scene->json, "kind", json_string(t->is_coarse || residues_apart > 0 ? "beads" : "atoms"));
    for (int r = 0; r < t->structure.n_residues && !t->is_coarse && residues_apart <= 1; r++)
        scene->has_secondary |= t->structure.residues[r].kind == KM_RESIDUE_PROTEIN;
    link_points(scene, residues_apart);
    km_scene_add_chains(scene);
    name_atoms(scene);
    add_bodies(scene);
    return KM_OK;
}

/* Mechanisms */

/* Without lines in the trajectory, each body is its three axes. */
static km_status draw_axes(km_scene *scene, km_error *err)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const int n = 3 * t->record.n_bodies;
    int *bodies = KM_NEW(&scene->arena, int, 2 * n);
    km_vec3 *ends = KM_NEW(&scene->arena, km_vec3, 2 * n);
    if (!bodies || !ends)
        return km_no_memory(err, "the picture");
    double reach = 0;
    for (int b = 0; b < t->record.n_bodies; b++)
        reach = fmax(reach, km_norm(t->structure.positions[b]));
    for (int k = 0; k < n; k++) {
        bodies[2 * k] = bodies[2 * k + 1] = k / 3;
        ends[2 * k + 1] = km_scale(reach > 0 ? reach / 5 : 1, km_mat3_identity().row[k % 3]);
    }
    scene->lines = (km_body_layout){.n_lines = n, .line_bodies = bodies, .line_ends = ends};
    km_note(&scene->analysis->notes, KM_NOTE_INFO,
            "picture: this trajectory does not have the joints, so each body is drawn as its axes");
    return KM_OK;
}

static km_status describe_mechanism(km_scene *scene, km_error *err)
{
    const km_record *record = &scene->analysis->trajectory->record;
    scene->lines = record->body_layout;
    if (scene->lines.n_lines == 0)
        KM_TRY(draw_axes(scene, err));
    scene->n_points = scene->lines.n_lines <= MOST_POINTS / 2 ? 2 * scene->lines.n_lines : MOST_POINTS;
    if (scene->lines.n_lines > MOST_POINTS / 2)
        km_note(&scene->analysis->notes, KM_NOTE_INFO, "picture: has only the first %d of %d lines", MOST_POINTS / 2,
                scene->lines.n_lines);
    km_put(scene->builder, scene->json, "kind", json_string("mechanism"));
    json_t *bonds = add_list(scene, "bonds"), *owners = add_list(scene, "owners"), *labels = add_list(scene, "labels");
    int n_labels = 0;
    for (int p = 0; p < scene->n_points; p++) {
        add_integer(scene, bonds, p);
        add_integer(scene, owners, scene->lines.line_bodies[p]);
        for (; n_labels <= scene->lines.line_bodies[p] && n_labels < MOST_POINTS; n_labels++)
            add_text(scene, labels, record->body_names[n_labels]);
    }
    return KM_OK;
}

km_status km_scene_make(km_scene *scene, km_analysis *analysis, int share, km_json_builder *builder, km_error *err)
{
    *scene = (km_scene){.analysis = analysis,
                        .share = share,
                        .builder = builder,
                        .json = km_put(builder, builder->root, "scene", json_object())};
    KM_TRY(km_analysis_load(analysis, 0, err));
    KM_TRY(analysis->trajectory->record.has_atoms ? describe_molecules(scene, err) : describe_mechanism(scene, err));
    scene->n_ends = 2 * analysis->trajectory->record.body_layout.springs.count;
    km_put(builder, scene->json, "springs", json_integer(scene->n_ends / 2));
    scene->points = KM_NEW(&scene->arena, km_vec3, scene->n_points + scene->n_ends);
    const double all = (double)analysis->blocks.frames,
                 room = (double)KM_MOST_PLACES / share / (scene->n_points + scene->n_ends);
    scene->n_frames = (int)fmin(all, fmin(fmax(MOST_FRAMES / 10.0, (double)MOST_FRAMES / share), fmax(1, room)));
    if (scene->n_frames < all)
        km_note(&analysis->notes, KM_NOTE_INFO, "picture: thinned to %d of the %.0f frames", scene->n_frames, all);
    return scene->arena.failed ? km_no_memory(err, "the picture") : KM_OK;
}
