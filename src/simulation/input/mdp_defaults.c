#include "simulation/input/mdp_defaults.h"

#include "base/text/word_list.h"
#include "formats/gromacs/mdp.h"
#include "formats/whole_file.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The files beside a topology */

/* The higher the better, and 0 for a file of another kind. grompp writes mdout.mdp, and mdrun confout.gro. */
static int rank_of(const char *name, const char *stem, size_t stem_length, const char *ending)
{
    static const char *const usual[] = {"conf.gro", "grompp.mdp", "md.mdp"};
    if (name[0] == '.' || !km_name_has_format(name, ending))
        return 0;
    if (strncmp(name, stem, stem_length) == 0 && km_length_before(name, ".gz") == stem_length + strlen(ending))
        return 4;
    for (size_t k = 0; k < sizeof usual / sizeof *usual; k++)
        if (strcmp(name, usual[k]) == 0)
            return 3;
    return strcmp(name, "mdout.mdp") == 0 || strcmp(name, "confout.gro") == 0 ? 1 : 2;
}

static km_status find_beside(km_input *input, km_node *entry, const char *key, const char *ending, km_error *err)
{
    if (km_node_find(entry, key))
        return KM_OK;
    km_arena *arena = &input->document.arena;
    const km_node *top = km_node_find(entry, "top");
    const char *slash = strrchr(top->text, '/'), *stem = slash ? slash + 1 : top->text;
    const char *folder = km_format(arena, "%.*s", (int)(stem - top->text), top->text);
    const char *resolved = folder ? km_input_resolve(input, *folder ? folder : ".", arena) : NULL;
    const size_t stem_length = km_length_before(stem, ".gz") - (km_name_has_format(stem, ".top") ? 4 : 0);
    struct dirent **names = NULL;
    const int count = resolved ? scandir(resolved, &names, NULL, alphasort) : 0;
    km_word_list best = {0};
    const char *found = NULL;
    for (int k = 0, best_rank = 1; k < count; k++) {
        const int rank = rank_of(names[k]->d_name, stem, stem_length, ending);
        if (rank > best_rank)
            best = (km_word_list){0}, best_rank = rank;
        if (rank == best_rank) {
            km_list_word(&best, ", ", names[k]->d_name);
            found = km_format(arena, "%s%s", folder, names[k]->d_name);
        }
        free(names[k]);
    }
    free((void *)names);
    if (arena->failed)
        return km_no_memory(err, "the input");
    if (best.count != 1)
        return km_node_fail(top, err, "%s %s files lie beside %.200s%s%s; name one, as in --set molecules.0.%s=FILE",
                            best.count ? "several" : "no", ending, top->text, best.count ? ": " : "", best.text, key);
    km_node *added;
    KM_TRY(km_document_default(&input->document, entry, key, "x", top->source, &added, err));
    if (added)
        added->text = found;
    return KM_OK;
}

/* Keys */

typedef struct filler {
    km_document *document;
    km_node *mapping;
    const char *source;
} filler;

/* `value` is NULL if there was no memory for it. */
static km_status fill(const filler *f, const char *key, const char *value, km_error *err)
{
    return value ? km_document_default(f->document, f->mapping, key, value, f->source, NULL, err)
                 : km_no_memory(err, "the input");
}

static km_status fill_number(const filler *f, const char *key, double value, km_error *err)
{
    return fill(f, key, km_format(&f->document->arena, "%.15g", value), err);
}

static bool says(const km_node *mapping, const char *key, const char *word)
{
    const km_node *node = km_node_find(mapping, key);
    return node && node->text && strcasecmp(node->text, word) == 0;
}

static int index_of(const km_node *step)
{
    int index = 0;
    for (const km_node *before = km_node_first(step->parent); before && before != step; before = before->next)
        index++;
    return index;
}

/* Either `pressure: null` or the option that removes that key keeps the volume. */
static bool keeps_volume(const km_input *input, const km_node *step)
{
    KM_EACH (key, step)
        if (key->shape == KM_NULL && strcmp(key->name, "pressure") == 0)
            return true;
    char option[64];
    snprintf(option, sizeof option, "protocol.%d.pressure=null", index_of(step));
    for (int k = 0; step->parent && k < input->n_settings; k++)
        if (strcasecmp(input->settings[k], option) == 0)
            return true;
    return km_node_find(km_node_find(input->root, "exchange"), "temperatures") ||
           km_node_find(input->root, "reservoir");
}

static km_status fill_barostat(const filler *f, const km_dynamics_def *def, km_error *err)
{
    km_arena *arena = &f->document->arena;
    const double *p = def->axis_pressures;
    const bool *fixed = def->fixed_axes, is_own = km_node_find(f->mapping, "coupling") != NULL;
    if (!is_own && (p[0] != p[2] || p[1] != p[2]))
        KM_TRY(fill(f, "pressure", km_format(arena, "[%.15g, %.15g, %.15g]", p[0], p[1], p[2]), err));
    KM_TRY(fill_number(f, "pressure", def->pressure, err));
    if (is_own || def->coupling == KM_ISOTROPIC)
        return KM_OK;
    KM_TRY(fill(f, "coupling", def->coupling == KM_SEMI_ISOTROPIC ? "semi-isotropic" : "anisotropic", err));
    if (fixed[0] || fixed[1] || fixed[2])
        KM_TRY(fill(f, "fixed_axes",
                    km_format(arena, "[%s%s%s]", fixed[0] ? "x," : "", fixed[1] ? "y," : "", fixed[2] ? "z," : ""),
                    err));
    return def->surface_tension != 0 ? fill_number(f, "surface_tension", def->surface_tension, err) : KM_OK;
}

/* The .mdp's, unless the input has a key that belongs to another. */
static const char *choose_integrator(const km_input *input, const km_node *step)
{
    const km_method own = input->mdp->dynamics.method;
    const bool needs_bath = km_node_find(step, "temperature") || km_node_find(step, "pressure") ||
                            km_node_find(input->root, "reservoir") || input->mdp->minimizes;
    if (km_node_find(step, "friction") || km_node_find(input->root, "exchange"))
        return "langevin";
    if (km_node_find(step, "coupling_time") || own == KM_METHOD_BUSSI)
        return "bussi";
    return own == KM_METHOD_LANGEVIN || needs_bath ? "langevin" : "verlet";
}

static const char *source_of(const km_input *input)
{
    return km_node_find(km_node_first(km_node_find(input->root, "molecules")), "mdp")->text;
}

static km_status fill_minimization(const filler *f, const km_mdp *mdp, km_error *err)
{
    const double unlimited = 1e9;
    if (!km_node_find(f->mapping, "tolerance"))
        KM_TRY(fill_number(f, "max_force", mdp->max_force, err));
    return fill_number(f, "max_iterations", mdp->steps < 0 ? unlimited : fmin(mdp->steps, unlimited), err);
}

/* An .mdp of no steps is there for a single energy, which is all that its topology alone then gives. */
static km_status fill_length(const filler *f, const km_mdp *mdp, km_error *err)
{
    if (km_node_find(f->mapping, "duration") || km_node_find(f->mapping, "steps"))
        return KM_OK;
    if (!mdp->minimizes && mdp->steps > 0)
        return fill_number(f, "steps", mdp->steps, err);
    if (!mdp->minimizes && mdp->steps == 0 && km_input_is_silent(f->mapping, "do"))
        return fill_number(f, "duration", 0, err);
    return km_node_fail(f->mapping, err,
                        "%.200s %s; give a `duration` or `steps`, as in --set protocol.%d.duration=10ns", f->source,
                        mdp->minimizes   ? "is for a minimization, so its nsteps is no length of dynamics"
                        : mdp->steps < 0 ? "has nsteps = -1, and a run needs an end"
                                         : "gives no nsteps",
                        index_of(f->mapping));
}

km_status km_fill_step_from_mdp(const km_input *input, km_document *document, km_node *step, km_error *err)
{
    if (!input->mdp || step->shape != KM_MAPPING)
        return KM_OK;
    const km_dynamics_def *def = &input->mdp->dynamics;
    const filler f = {document, step, source_of(input)};
    if (says(step, "do", "minimize") && input->mdp->minimizes)
        return fill_minimization(&f, input->mdp, err);
    if (!says(step, "do", "dynamics"))
        return KM_OK;
    KM_TRY(fill(&f, "integrator", choose_integrator(input, step), err));
    if (says(step, "integrator", "adaptive"))
        return KM_OK;
    KM_TRY(fill_number(&f, "timestep", def->time_step, err));
    KM_TRY(fill_length(&f, input->mdp, err));
    const bool is_langevin = says(step, "integrator", "langevin"), is_bussi = says(step, "integrator", "bussi");
    if (is_langevin && def->method == KM_METHOD_LANGEVIN)
        KM_TRY(fill_number(&f, "friction", def->friction, err));
    if (is_bussi && def->method == KM_METHOD_BUSSI)
        KM_TRY(fill_number(&f, "coupling_time", def->coupling_time, err));
    return (is_langevin || is_bussi) && def->barostat_every > 0 && !keeps_volume(input, step)
               ? fill_barostat(&f, def, err)
               : KM_OK;
}

static km_node *child_of(km_node *mapping, const char *name, km_node_shape shape)
{
    for (km_node *child = mapping->shape == KM_MAPPING ? mapping->first : NULL; child; child = child->next)
        if (strcmp(child->name, name) == 0 && child->shape == shape)
            return child;
    return NULL;
}

/* A topology that is run with no input does what its .mdp says. The text of the default input is shown and saved, so it
 * changes too. */
static km_status follow_mdp(km_input *input, km_node *protocol, km_error *err)
{
    km_document *document = &input->document;
    km_node *kind = protocol && protocol->first ? child_of(protocol->first, "do", KM_SCALAR) : NULL;
    const char *old = strstr(document->text, "{do: dynamics}");
    if (!kind || !old || !input->mdp->minimizes || !km_input_is_silent(protocol->first, "do"))
        return KM_OK;
    kind->text = "minimize";
    document->text = km_format(&document->arena, "%.*s{do: minimize%s", (int)(old - document->text), document->text,
                               strchr(old, '}'));
    return document->text ? KM_OK : km_no_memory(err, "the input");
}

static km_status fill_output(km_input *input, km_error *err)
{
    const km_mdp *mdp = input->mdp;
    km_node *output = child_of(input->document.root, "output", KM_MAPPING);
    if (!km_node_find(output, "trajectory") || mdp->minimizes || !(mdp->frame_steps > 0))
        return KM_OK;
    return fill_number(&(filler){&input->document, output, source_of(input)}, "every",
                       mdp->frame_steps * mdp->dynamics.time_step, err);
}

km_status km_fill_from_mdp(km_input *input, km_error *err)
{
    km_document *document = &input->document;
    km_node *list = child_of(document->root, "molecules", KM_LIST), *entry = list ? list->first : NULL;
    if (!entry || !child_of(entry, "top", KM_SCALAR))
        return KM_OK;
    KM_TRY(find_beside(input, entry, "coordinates", ".gro", err));
    KM_TRY(find_beside(input, entry, "mdp", ".mdp", err));
    if (!child_of(entry, "mdp", KM_SCALAR)) /* the check will refuse it */
        return KM_OK;
    const char *path = km_input_resolve(input, source_of(input), &document->arena);
    km_mdp *mdp = KM_NEW(&document->arena, km_mdp, 1);
    if (!path || !mdp)
        return km_no_memory(err, "the input");
    KM_TRY(km_read_mdp(path, NULL, &document->arena, mdp, err));
    input->mdp = mdp;

    km_node *protocol = child_of(document->root, "protocol", KM_LIST);
    KM_TRY(fill_number(&(filler){document, document->root, source_of(input)}, "temperature", mdp->dynamics.temperature,
                       err));
    km_node *nonbonded = child_of(document->root, "nonbonded", KM_MAPPING);
    if (nonbonded)
        KM_TRY(fill(&(filler){document, nonbonded, source_of(input)}, "method",
                    (const char *[]){"all-pairs", "cutoff", "pme"}[mdp->forcefield.nonbonded], err));
    KM_TRY(follow_mdp(input, protocol, err));
    KM_TRY(fill_output(input, err));
    for (km_node *step = protocol ? protocol->first : NULL; step; step = step->next)
        KM_TRY(km_fill_step_from_mdp(input, document, step, err));
    return KM_OK;
}
