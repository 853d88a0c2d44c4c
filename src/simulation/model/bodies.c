/* Named bodies, and the points and frames on them. */
#include "simulation/model/builder.h"

#include "base/math/rotation.h"
#include "system/restraints/well.h"

#include <stdlib.h>
#include <string.h>

km_status km_read_rotation(const km_node *section, km_quat *out, km_error *err)
{
    double q[4] = {1, 0, 0, 0};
    km_get_numbers(section, "quat", q);
    *out = (km_quat){q[0], q[1], q[2], q[3]};
    if (!isnormal(km_quat_norm(*out)))
        return km_node_fail(km_node_find(section, "quat"), err, "this is no rotation; [1, 0, 0, 0] means none");
    if (!km_node_find(section, "axis"))
        return KM_OK;
    const km_vec3 axis = km_get_vector(section, "axis");
    if (!isnormal(km_norm(axis)))
        return km_node_fail(km_node_find(section, "axis"), err, "an axis needs a direction, such as [0, 0, 1]");
    *out = km_quat_from_vector(km_scale(km_get_number(section, "angle", 0), km_unit(axis)));
    return KM_OK;
}

km_status km_read_body(const km_builder *in, const km_node *name, int *out, km_error *err)
{
    *out = strcmp(name->text, "ground") == 0 ? KM_GROUND : km_system_find_body(in->system, name->text);
    return *out >= 0 ? KM_OK : km_node_fail(name, err, "no body is named '%.80s'", name->text);
}

static km_status read_atom(const km_builder *in, const km_node *selection, km_arena *scratch, km_point *out,
                           km_error *err)
{
    km_atom_set set;
    KM_TRY(km_node_blame(selection, km_list_atoms(in->system, selection->text, scratch, &set, err), err));
    if (set.count != 1)
        return km_node_fail(selection, err, "'%.200s' selects %d atoms, and a point must be exactly one",
                            selection->text, set.count);
    *out = km_point_at_atom(set.atoms[0]);
    return KM_OK;
}

km_status km_read_point(const km_builder *in, const km_node *section, km_point *out, km_error *err)
{
    const km_node *selection = km_node_find(section, "atom");
    if (!selection) {
        *out = km_point_on_body(KM_GROUND, km_get_vector(section, "at"));
        return km_read_body(in, km_node_find(section, "body"), &out->index, err);
    }
    if (!in->model->molecules)
        return km_node_fail(selection, err, "there are no atoms, since the input has no 'molecules'");
    km_arena scratch = {0};
    const km_status status = read_atom(in, selection, &scratch, out, err);
    km_arena_free(&scratch);
    return status;
}

/* Every mobilizer lists its turns before its shifts. */
bool km_speed_is_angular(km_mobilizer mobilizer, int speed)
{
    switch (mobilizer) {
    case KM_MOBILIZER_SLIDER:
    case KM_MOBILIZER_TRANSLATION:
        return false;
    case KM_MOBILIZER_UNIVERSAL:
    case KM_MOBILIZER_BALL:
    case KM_MOBILIZER_FREE:
        return speed < 3;
    default:
        return speed < 1;
    }
}

static const char *unit_of(km_mobilizer mobilizer, bool is_speed, int place)
{
    if (is_speed)
        return km_speed_is_angular(mobilizer, place) ? "rad/ps" : "nm/ps";
    if (km_mobilizer_q_count(mobilizer) > km_mobilizer_u_count(mobilizer))
        return place < 4 ? "" : "nm"; /* a quaternion comes first */
    return km_speed_is_angular(mobilizer, place) ? "rad" : "nm";
}

static km_status read_joint_values(const km_builder *in, const km_node *list, km_mobilizer mobilizer, bool are_speeds,
                                   double out[], km_error *err)
{
    const int wanted = are_speeds ? km_mobilizer_u_count(mobilizer) : km_mobilizer_q_count(mobilizer);
    if (list && list->count != wanted)
        return km_node_fail(list, err, "this list has %d items, and the %s of a %s mobilizer has %d", list->count,
                            list->name, km_mobilizer_name(mobilizer), wanted);
    int place = 0;
    KM_EACH (item, list) {
        KM_TRY(
            km_convert(item, unit_of(mobilizer, are_speeds, place), in->model->input->units->system, &out[place], err));
        place++;
    }
    return KM_OK;
}

static km_status read_frame(const km_node *section, km_frame *out, km_error *err)
{
    out->at = km_get_vector(section, "at");
    return km_read_rotation(section, &out->rotation, err);
}

static km_status add_body(const km_builder *to, const km_node *entry, int parent, int *index, km_error *err)
{
    km_body_def def = km_body_def_default();
    def.name = km_get_text(entry, "name", NULL);
    def.parent = parent;
    def.mobilizer = km_get_choice(entry, "mobilizer", def.mobilizer);
    def.mass = km_get_number(entry, "mass", 0);
    def.com = km_get_vector(entry, "com");
    km_get_numbers(entry, "inertia", def.inertia);
    KM_TRY(read_frame(km_node_find(entry, "in_parent"), &def.in_parent, err));
    KM_TRY(read_frame(km_node_find(entry, "in_body"), &def.in_body, err));

    double q[7], u[6];
    KM_TRY(read_joint_values(to, km_node_find(entry, "q"), def.mobilizer, false, q, err));
    KM_TRY(read_joint_values(to, km_node_find(entry, "u"), def.mobilizer, true, u, err));
    def.q = km_node_find(entry, "q") ? q : NULL;
    def.u = km_node_find(entry, "u") ? u : NULL;
    return km_node_blame(entry, km_system_add_body(to->system, &def, index, err), err);
}

/* The library wants a parent before its children, and the input may list them in any order. */

typedef struct listed_body {
    const char *name;
    const km_node *entry;
    int index;                /* in the system; 0 until it is added */
    bool reached;             /* by a climb towards ground */
    struct listed_body *from; /* the child that the climb came from */
} listed_body;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const listed_body *)a)->name, ((const listed_body *)b)->name);
}

static listed_body *look_up(const char *name, listed_body sorted[], int n)
{
    return bsearch(&(listed_body){.name = name}, sorted, (size_t)n, sizeof *sorted, by_name);
}

/* Climbs to ground or to a body that has been added, then adds those on the way down. */
static km_status add_with_ancestors(const km_builder *to, listed_body *body, listed_body sorted[], int n, km_error *err)
{
    int parent_index = KM_GROUND;
    while (true) {
        body->reached = true;
        const km_node *name = km_node_find(body->entry, "parent");
        if (!name || strcmp(name->text, "ground") == 0)
            break;
        listed_body *parent = look_up(name->text, sorted, n);
        if (!parent)
            return km_node_fail(name, err, "no body is named '%.80s'", name->text);
        if (parent->index) {
            parent_index = parent->index;
            break;
        }
        if (parent->reached)
            return km_node_fail(name, err, "'%.80s' would be its own ancestor; close a loop with a constraint instead",
                                parent->name);
        parent->from = body;
        body = parent;
    }
    for (; body; body = body->from) {
        KM_TRY(add_body(to, body->entry, parent_index, &body->index, err));
        parent_index = body->index;
    }
    return KM_OK;
}

static km_status add_in_order(const km_builder *to, const km_node *list, listed_body sorted[], km_error *err)
{
    int n = 0;
    KM_EACH (entry, list)
        sorted[n++] = (listed_body){.name = km_get_text(entry, "name", NULL), .entry = entry};
    qsort(sorted, (size_t)n, sizeof *sorted, by_name);
    for (int i = 1; i < n; i++)
        if (by_name(&sorted[i - 1], &sorted[i]) == 0)
            return km_node_fail(sorted[i].entry, err, "two bodies are named '%.80s' (the other is on line %d)",
                                sorted[i].name, sorted[i - 1].entry->line);
    KM_EACH (entry, list) {
        listed_body *body = look_up(km_get_text(entry, "name", NULL), sorted, n);
        if (!body->index)
            KM_TRY(add_with_ancestors(to, body, sorted, n, err));
    }
    return KM_OK;
}

km_status km_add_bodies(const km_builder *to, km_error *err)
{
    const km_node *list = km_node_find(to->model->input->root, "bodies");
    if (!list || list->count == 0)
        return KM_OK;
    listed_body *sorted = calloc((size_t)list->count, sizeof *sorted);
    const km_status status = sorted ? add_in_order(to, list, sorted, err) : km_no_memory(err, "the bodies");
    free(sorted);
    return status;
}
