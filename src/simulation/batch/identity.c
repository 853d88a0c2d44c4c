#include "simulation/batch/identity.h"
#include "molecule/own_run.h"

#include "base/text/text.h"
#include "molecule/density/density.h"
#include "simulation/plumed/script.h"
#include "simulation/run/schedule.h"
#include "system/system.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { PATH_SIZE = 512, MOST_INCLUDED = 256 };

#define ATOM_COUNT "the number of atoms"
#define SQUARED_MASSES "the sum of the atoms' squared masses"
#define RAMP_LENGTH "duration, over which it ramps,"
#define INCLUDED_BY "what is included by "

typedef struct identity_builder {
    const km_input *input;
    json_t *entries;
    bool failed;
} identity_builder;

static void enter(identity_builder *into, const char *path, const char *format, ...) KM_PRINTF(3);

static void enter(identity_builder *into, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    into->failed |= json_object_set_new(into->entries, path, json_vsprintf(format, arguments)) != 0;
    va_end(arguments);
}

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* The seed is compared apart, since it may have been chosen. What build_seed decides, the checkpoint replaces. */
static bool may_change(const char *path, const km_node *node)
{
    return strcmp(path, "seed") == 0 || strcmp(path, "build_seed") == 0 || strcmp(path, "output.compress") == 0 ||
           starts_with(path, "output.checkpoint") ||
           (starts_with(path, "protocol.") && node->name &&
            (strcmp(node->name, "steps") == 0 || strcmp(node->name, "cycles") == 0));
}

static bool read_file(const char *file, km_arena *arena, km_text *out)
{
    struct stat found;
    return file && stat(file, &found) == 0 && S_ISREG(found.st_mode) &&
           km_text_read(file, (size_t)1 << 31, arena, out, NULL) == KM_OK;
}

static uLong add_lines(uLong sum, km_text *text)
{
    for (const char *line; (line = km_text_next_line(text));)
        sum = crc32_z(sum, (const Bytef *)line, strlen(line) + 1);
    return sum;
}

/* Adds the files that an XML file includes, directly or not. Those that are not found beside it are kinemol's own. */
static void add_included(const km_text *xml, km_arena *arena, uLong *sum, int *count)
{
    const char *slash = strrchr(xml->path, '/');
    for (const char *tag = xml->data; *count < MOST_INCLUDED && (tag = strstr(tag, "<Include")); tag++) {
        char name[1024], file[PATH_MAX];
        if (sscanf(tag, "<Include file = %*1[\"']%1023[^\"']", name) != 1)
            continue;
        snprintf(file, sizeof file, "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - xml->path) : 0, xml->path,
                 name);
        km_text text;
        if (!read_file(file, arena, &text))
            continue;
        ++*count;
        add_included(&text, arena, sum, count);
        *sum = add_lines(*sum, &text);
    }
}

static void enter_included(identity_builder *into, const char *path, const km_text *xml, km_arena *arena)
{
    uLong sum = 0;
    int count = 0;
    add_included(xml, arena, &sum, &count);
    char name[PATH_SIZE + sizeof INCLUDED_BY];
    snprintf(name, sizeof name, INCLUDED_BY "%s", path);
    if (count > 0)
        enter(into, name, "%d file%s with checksum %08lx", count, count == 1 ? "" : "s", sum);
}

/* A file is known by its contents, so it may move, be gzipped, or change the ends of its lines. */
static bool enter_file(identity_builder *into, const char *path, const char *name)
{
    KM_SCRATCH km_arena scratch = {0};
    km_text text;
    const bool is_file = read_file(km_input_resolve(into->input, name, &scratch), &scratch, &text);
    if (is_file && starts_with(path, "forcefield"))
        enter_included(into, path, &text, &scratch);
    if (is_file)
        enter(into, path, "a file with checksum %08lx", add_lines(0, &text));
    into->failed |= scratch.failed;
    return is_file;
}

static bool may_name_file(const char *path, const km_node *node)
{
    if (starts_with(path, "forcefield"))
        return strpbrk(node->text, "./") != NULL;
    const char *const keys[] = {"structure", "prmtop", "coordinates", "fasta",     "pae",
                                "top",       "mdp",    "reference",   "alignment", "plumed"};
    for (size_t i = 0; node->name && i < sizeof keys / sizeof *keys; i++)
        if (strcmp(node->name, keys[i]) == 0)
            return true;
    return starts_with(path, "molecules.") && node->name && strcmp(node->name, "file") == 0;
}

static void enter_value(identity_builder *into, const char *path, const km_node *node)
{
    const km_kind kind = node->key ? node->key->kind : KM_TEXT;
    if (kind == KM_NUMBER)
        enter(into, path, "%.13g", node->value.number);
    else if (kind == KM_INTEGER)
        enter(into, path, "%lld", (long long)node->value.integer);
    else if (kind == KM_CHOICE)
        enter(into, path, "%s", node->value.choice->name);
    else if (!may_name_file(path, node) || !enter_file(into, path, node->text))
        enter(into, path, "%s", node->text);
}

static void enter_children(identity_builder *into, const char *path, const km_node *node)
{
    int index = 0;
    KM_EACH (child, node) {
        char inner[PATH_SIZE];
        if (node->shape == KM_LIST)
            snprintf(inner, sizeof inner, "%s.%d", path, index++);
        else
            snprintf(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", child->name);
        if (may_change(inner, child) || child->is_recorded)
            continue;
        if (child->shape == KM_SCALAR)
            enter_value(into, inner, child);
        enter_children(into, inner, child);
    }
}

/* What kinemol chose or derived, and a later release or a later step of the protocol might change. */
static void enter_derived(identity_builder *into, const km_plan *plan)
{
    char path[PATH_SIZE];
    for (int i = 0; i < plan->n_steps; i++) {
        const km_step *step = &plan->steps[i];
        if (!km_step_is_timed(step))
            continue;
        snprintf(path, sizeof path, "protocol.%d.duration", i);
        enter(into, path, "%.13g", step->duration);
        snprintf(path, sizeof path, "protocol.%d.timestep", i);
        enter(into, path, "%.13g", step->time_step);
        snprintf(path, sizeof path, "protocol.%d." RAMP_LENGTH, i);
        if (km_step_has_ramp(step))
            enter(into, path, "%.13g", step->duration);
    }
    const km_system *system = plan->system;
    double squares = 0;
    for (int i = 0; i < system->n_atoms; i++)
        squares += system->cut.mass[i] * system->cut.mass[i];
    if (system->molecules && system->molecules->run)
        enter(into, "the topology with its includes", "lines with checksum %08lx", system->molecules->run->checksum);
    if (plan->model->arrays_checksum)
        enter(into, "the topology from arrays", "numbers with checksum %08lx", plan->model->arrays_checksum);
    if (plan->model->plumed)
        enter(into, "the input of PLUMED with its includes", "actions with checksum %08lx",
              plan->model->plumed->checksum);
    enter(into, ATOM_COUNT, "%d", system->n_atoms);
    enter(into, SQUARED_MASSES, "%.9g", squares);
    enter(into, "mobility.added_inertia", "%.13g", system->cut.added_inertia);
}

/* A map is known by its values and where they lie. One that is computed is known by its structure. */
static void enter_maps(identity_builder *into, const km_model *model)
{
    int index = 0, found = 0;
    KM_EACH (entry, km_node_find(model->input->root, "forces")) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "forces.%d.file", index++);
        if (found == model->n_maps || model->maps[found].entry != entry)
            continue;
        const km_density *map = model->maps[found++].map;
        const uLong sum = crc32_z(0, (const Bytef *)map->values, km_density_count(map) * sizeof *map->values);
        const double extent =
            km_norm(km_mat3_apply_transposed(map->steps, (km_vec3){map->size[0], map->size[1], map->size[2]}));
        if (km_node_find(entry, "file"))
            enter(into, path, "a map with checksum %08lx, %.5g across from %.5g %.5g %.5g", sum, extent, map->origin.x,
                  map->origin.y, map->origin.z);
    }
}

/* A resumed run replaces its outputs unasked, so they may move to another folder but not take other files' names. */
static void enter_outputs(identity_builder *into)
{
    const char *const paths[] = {"output.trajectory", "output.energies", "output.topology", "output.final",
                                 "output.modes"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const char *file = km_get_text(km_node_find(into->input->root, "output"), strchr(paths[i], '.') + 1, NULL);
        if (file && strrchr(file, '/'))
            enter(into, paths[i], "%s", strrchr(file, '/') + 1);
    }
}

static km_status make_identity(const km_input *input, const km_plan *plan, json_t **out, km_error *err)
{
    identity_builder all = {.input = input, .entries = *out = json_object()};
    enter_children(&all, "", input->root);
    if (plan) {
        enter_derived(&all, plan);
        enter_maps(&all, plan->model);
    }
    enter_outputs(&all);
    return all.failed ? km_no_memory(err, "a description of the study") : KM_OK;
}

km_status km_identity_make(const km_plan *plan, json_t **out, km_error *err)
{
    return make_identity(plan->model->input, plan, out, err);
}

km_status km_identity_of_input(const km_input *input, json_t **out, km_error *err)
{
    return make_identity(input, NULL, out, err);
}

/* Comparing */

static const char *text_at(const json_t *identity, const char *path)
{
    return json_string_value(json_object_get(identity, path));
}

static double number_at(const json_t *identity, const char *path)
{
    return text_at(identity, path) ? strtod(text_at(identity, path), NULL) : 0;
}

double km_identity_time_step(const json_t *identity, int step)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "protocol.%d.timestep", step);
    return number_at(identity, path);
}

double km_identity_squared_masses(const json_t *identity) { return number_at(identity, SQUARED_MASSES); }

/* The step of the protocol that a path lies in, and the rest of the path; or -1. */
static long step_of(const char *path, const char **key)
{
    *key = path;
    if (!starts_with(path, "protocol."))
        return -1;
    char *rest;
    const long index = strtol(path + strlen("protocol."), &rest, 10);
    *key = *rest ? rest + 1 : rest;
    return index;
}

/* Whether an identity that was made without a plan cannot tell what stands at this path. */
static bool needs_plan(const char *path, const json_t *now)
{
    const char *key, *last = strrchr(path, '.');
    if (step_of(path, &key) >= 0)
        return starts_with(key, "duration") || (strcmp(key, "timestep") == 0 && !text_at(now, path));
    return starts_with(path, "the ") || strcmp(path, "mobility.added_inertia") == 0 ||
           (starts_with(path, "forces.") && strcmp(last, ".file") == 0);
}

static bool differs(const char *path, const json_t *before, const json_t *now)
{
    const char *was = text_at(before, path), *is = text_at(now, path);
    if ((!text_at(now, ATOM_COUNT) && needs_plan(path, now)) || (!was && starts_with(path, INCLUDED_BY)))
        return false;
    return !was || !is || strcmp(was, is) != 0;
}

static bool is_still_open(const char *path, const json_t *before, const json_t *now, int step)
{
    const char *key;
    const long index = step_of(path, &key);
    if (index != step)
        return index > step;
    if (strcmp(key, RAMP_LENGTH) == 0) { /* which another time step rounds differently */
        const double rounding = (km_identity_time_step(before, step) + km_identity_time_step(now, step)) / 2;
        return km_identity_time_step(before, step) != km_identity_time_step(now, step) &&
               fabs(number_at(before, path) - number_at(now, path)) <= rounding;
    }
    return strcmp(key, "duration") == 0 || strcmp(key, "timestep") == 0 || strcmp(key, "slow_every") == 0;
}

bool km_identity_step_differs(const json_t *before, const json_t *now, int step)
{
    const json_t *const both[] = {before, now}, *value;
    const char *path, *key;
    for (int k = 0; k < 2; k++)
        json_object_foreach ((json_t *)both[k], path, value)
            if (step_of(path, &key) == step && !starts_with(key, "duration") && differs(path, before, now))
                return true;
    return false;
}

static void compare_entry(const char *path, const json_t *before, const json_t *now, int step, int *count,
                          km_error *err)
{
    enum { MOST_SHOWN = 6 };
    const char *was = text_at(before, path), *is = text_at(now, path);
    if (differs(path, before, now) && !is_still_open(path, before, now, step) && ++*count <= MOST_SHOWN)
        km_error_append(err, "\n  %s was %.80s, and is now %.80s", path, was ? was : "absent", is ? is : "absent");
}

/* The likeliest change to an .mdp is a larger nsteps. */
static void suggest_duration(const json_t *before, const json_t *now, int step, km_error *err)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "protocol.%d.duration", step);
    if (text_at(before, path) && text_at(before, "molecules.0.mdp") && differs("molecules.0.mdp", before, now))
        km_error_append(err, "\n  To run longer, leave the .mdp's nsteps as it was, and add --set %s=TIME", path);
}

km_status km_identity_compare(const json_t *before, const json_t *now, int step, km_error *err)
{
    const json_t *value;
    const char *path;
    int count = 0;
    km_write_error(err, "the input differs from the one that wrote it:");
    json_object_foreach ((json_t *)before, path, value)
        compare_entry(path, before, now, step, &count, err);
    json_object_foreach ((json_t *)now, path, value)
        if (!json_object_get(before, path))
            compare_entry(path, before, now, step, &count, err);
    suggest_duration(before, now, step, err);
    km_error_append(err,
                    "\n  Undo the change, or start afresh under other names or with --overwrite in place of --resume");
    return count == 0 ? KM_OK : KM_ERR_INPUT;
}
