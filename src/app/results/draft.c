#include "app/results/draft.h"

#include "system/system.h"

#include <kinemol/open.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *km_put(km_draft *draft, json_t *parent, const char *key, json_t *value)
{
    if ((key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value)) == 0)
        return value;
    draft->failed = true;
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

km_status km_draft_start(km_draft *draft, km_state *state, km_error *err)
{
    const km_system_counts counts = km_system_count(km_state_system(state));
    *draft = (km_draft){.root = json_object()};
    const km_molecules *molecules = km_state_system(state)->molecules;
    int independent;
    KM_TRY(km_state_realize(state, KM_STAGE_POSITION, err));
    KM_TRY(km_state_independent_constraints(state, &independent, err));
    km_put(draft, draft->root, "model",
           json_pack("{si si si si si si}", "atoms", counts.atoms, "bodies", counts.bodies, "mobilities",
                     counts.mobilities, "constraint_equations", counts.constraint_equations, "independent_constraints",
                     independent, "dof", counts.mobilities - independent - km_state_absent_freedoms(state)));
    if (molecules)
        km_put(draft, json_object_get(draft->root, "model"), "charge",
               km_json_real(net_charge(molecules, km_state_presence(state))));
    return KM_OK;
}

km_status km_cannot_print(km_error *err)
{
    return km_fail(err, KM_ERR_IO, "cannot write to standard output: %s", strerror(errno));
}

km_status km_print_json(const json_t *document, size_t flags, km_error *err)
{
    return json_dumpf(document, stdout, flags) == 0 && putchar('\n') != EOF ? KM_OK : km_cannot_print(err);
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

double km_json_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *km_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void km_print_counts(const json_t *document)
{
    const json_t *model = json_object_get(document, "model");
    printf("%-22s %.0f\n", "atoms", km_json_number(model, "atoms"));
    if (json_object_get(model, "charge"))
        printf("%-22s %g\n", "charge", km_json_number(model, "charge"));
    printf("%-22s %.0f\n", "bodies", km_json_number(model, "bodies"));
    printf("%-22s %.0f\n", "mobilities", km_json_number(model, "mobilities"));
    printf("%-22s %.0f (%.0f independent)\n", "constraint equations", km_json_number(model, "constraint_equations"),
           km_json_number(model, "independent_constraints"));
    printf("%-22s %.0f\n", "degrees of freedom", km_json_number(model, "dof"));
}
