#include "simulation/json/builder.h"

#include "system/system.h"

#include <kinemol/open.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *km_put(km_json_builder *builder, json_t *parent, const char *key, json_t *value)
{
    if ((key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value)) == 0)
        return value;
    builder->failed = true;
    return NULL;
}

/* To the four decimals that force fields give. `present` may be NULL. */
static double net_charge(const km_molecules *molecules, const bool present[])
{
    double charge = 0;
    km_atom_info atom;
    for (int i = 0; i < km_molecules_atom_count(molecules); i++)
        if ((!present || present[i]) && km_molecules_atom(molecules, i, &atom, NULL) == KM_OK)
            charge += atom.charge;
    return round(1e4 * charge) / 1e4 + 0.0;
}

km_status km_start_report(km_json_builder *builder, km_state *state, km_error *err)
{
    const km_system_counts counts = km_system_count(km_state_system(state));
    builder->root = json_object();
    const km_molecules *molecules = km_state_system(state)->molecules;
    int independent;
    KM_TRY(km_state_realize(state, KM_STAGE_POSITION, err));
    KM_TRY(km_state_independent_constraints(state, &independent, err));
    km_put(builder, builder->root, "model",
           json_pack("{si si si si si si}", "atoms", counts.atoms, "bodies", counts.bodies, "mobilities",
                     counts.mobilities, "constraint_equations", counts.constraint_equations, "independent_constraints",
                     independent, "dof", counts.mobilities - independent - km_state_absent_freedoms(state)));
    if (molecules)
        km_put(builder, json_object_get(builder->root, "model"), "charge",
               km_json_real(net_charge(molecules, km_state_presence(state))));
    return KM_OK;
}

/* json_dumps leaves out a key, and says nothing, if it cannot grow its text just then. */
char *km_json_dump(const json_t *document, size_t flags)
{
    const size_t size = document ? json_dumpb(document, NULL, 0, flags) : 0;
    char *text = size > 0 ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(document, text, size, flags) == size)
        return text;
    free(text);
    return NULL;
}

km_status km_json_finish(km_json_builder *builder, km_status status, char **out, km_error *err)
{
    *out = status == KM_OK && !builder->failed ? km_json_dump(builder->root, 0) : NULL;
    json_decref(builder->root);
    return status == KM_OK && !*out ? km_no_memory(err, "the report") : status;
}

json_t *km_json_real(double value) { return isfinite(value) ? json_real(value) : json_null(); }

json_t *km_json_any_text(const char *text)
{
    errno = 0;
    json_t *value = json_string(text);
    char *plain = value || errno == ENOMEM ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *c = plain; *c; c++)
        *c = (unsigned char)*c < 0x80 ? *c : '?';
    value = json_string(plain);
    free(plain);
    return value;
}
