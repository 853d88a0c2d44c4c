#include "print.h"

#include "errors.h"

#include <kinemol/open.h>

#include <math.h>
#include <stdlib.h>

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

static json_malloc_t usual_malloc;
static bool was_refused;

static void *watched_malloc(size_t size)
{
    void *block = usual_malloc(size);
    was_refused |= !block;
    return block;
}

/* jansson's parser drops a character, and says nothing, if it cannot grow its buffer. */
static json_t *parse(const char *json)
{
    json_free_t usual_free;
    json_get_alloc_funcs(&usual_malloc, &usual_free);
    json_set_alloc_funcs(watched_malloc, usual_free);
    was_refused = false;
    json_t *document = json_loads(json, 0, NULL);
    json_set_alloc_funcs(usual_malloc, usual_free);
    return document;
}

km_status km_print_document(const char *json, km_printer *print, km_unit_names units, km_error *err)
{
    if (!print)
        return puts(json) != EOF ? KM_OK : CANNOT_PRINT(err);
    json_t *document = parse(json);
    const bool is_whole = document && !was_refused;
    if (is_whole)
        print(document, &units);
    json_decref(document);
    return is_whole ? KM_OK : NO_MEMORY(err, "the report");
}

void km_print_error(km_status status, int exit_status, km_error *err)
{
    const char *kind = status == KM_ERR_INPUT     ? "input"
                       : status == KM_ERR_MEMORY  ? "memory"
                       : status == KM_ERR_IO      ? "io"
                       : status == KM_ERR_NUMERIC ? "numeric"
                                                  : "other";
    json_t *message = json_string(err->message);
    for (char *c = err->message; !message && *c; c++) /* it quotes what is not UTF-8 */
        if ((unsigned char)*c > 127)
            *c = '?';
    json_t *document = json_pack("{s{ss si so}}", "error", "kind", kind, "exit_status", exit_status, "message",
                                 message ? message : json_string(err->message));
    if (document && json_dumpf(document, stdout, 0) == 0)
        putchar('\n');
    json_decref(document);
}

static json_t *real_or_null(double value) { return isfinite(value) ? json_real(value) : json_null(); }

static bool write_rows(const km_vec3 rows[], int count)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        json_t *row = json_pack("[ooo]", real_or_null(rows[i].x), real_or_null(rows[i].y), real_or_null(rows[i].z));
        ok = row && fputs(i > 0 ? ", " : "", stdout) != EOF && json_dumpf(row, stdout, 0) == 0;
        json_decref(row);
    }
    return ok;
}

km_status km_print_with_atoms(const char *json, km_simulation *simulation, km_error *err)
{
    static const char *const names[] = {"position", "force", "acceleration"};
    static km_status (*const readers[])(const km_state *, km_vec3[], km_error *) = {
        km_state_atom_positions, km_state_atom_forces, km_state_atom_accelerations};
    const km_state *state = km_simulation_state(simulation);
    const int count = km_system_count(km_state_system(state)).atoms;
    km_vec3 *rows = calloc((size_t)count + 1, sizeof *rows);
    bool ok = rows && fwrite(json, strlen(json) - strlen("}"), 1, stdout) == 1;
    for (int k = 0; ok && k < 3; k++)
        ok = readers[k](state, rows, NULL) == KM_OK &&
             printf("%s\"%s\": [", k == 0 ? ", \"atoms\": {" : "], ", names[k]) > 0 && write_rows(rows, count);
    free(rows);
    km_atom_info atom;
    for (int i = 0; ok && i < count; i++)
        ok = km_molecules_atom(km_simulation_molecules(simulation), i, &atom, NULL) == KM_OK &&
             printf("%s%.9g", i == 0 ? "], \"charge\": [" : ", ", atom.charge) > 0;
    const bool *present = km_state_presence(state);
    for (int i = 0; ok && present && i < count; i++)
        ok = printf("%s%s", i == 0 ? "], \"present\": [" : ", ", present[i] ? "true" : "false") > 0;
    return ok && puts("]}}") != EOF ? KM_OK : CANNOT_PRINT(err);
}
