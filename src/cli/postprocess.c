/* The commands that read a trajectory or a structure. */
#include "commands.h"

#include "errors.h"
#include "log.h"
#include "print.h"

#include <kinemol/postprocess.h>

#include <stdlib.h>

typedef struct analyses {
    char text[1024];
} analyses;

/* The operands after the trajectory go into `names`. */
static km_status make_request(const km_invocation *given, analyses *names, km_analysis_request *out, km_error *err)
{
    size_t used = 0;
    for (int k = 1; k < given->operands.count && used < sizeof names->text; k++)
        used += (size_t)snprintf(names->text + used, sizeof names->text - used, "%s ", given->operands.items[k]);
    if (used >= sizeof names->text)
        return FAIL(err, KM_ERR_INPUT, "'%.40s...' is too long for a list of analyses", names->text);
    *out = km_analysis_request_default();
    out->trajectory = given->operands.items[0];
    out->topology = given->topology;
    out->analysis.analyses = used > 0 ? names->text : NULL;
    out->analysis.select = given->select;
    out->analysis.fit = given->fit;
    out->analysis.reference = given->reference;
    out->analysis.against = given->against;
    out->analysis.axis = given->axis;
    out->analysis.measures = given->measures.items;
    out->analysis.n_measures = given->measures.count;
    out->analysis.blocks = given->blocks;
    out->analysis.notes = km_log_open(given->verbose);
    out->cutoff = given->cutoff;
    out->bin = given->bin;
    out->from = given->from;
    out->to = given->to;
    out->output = given->output;
    out->overwrite = given->overwrite;
    out->omit_tables = !given->json;
    out->progress = km_log_progress;
    return KM_OK;
}

km_status km_command_analyze(km_invocation *given, km_error *err)
{
    analyses names;
    km_analysis_request request;
    char *json;
    TRY(make_request(given, &names, &request, err));
    TRY(km_write_analysis(&request, &json, err));
    const km_status status = km_print_document(json, given->json ? NULL : km_analysis_print, (km_unit_names){0}, err);
    free(json);
    return status;
}

km_status km_command_report(km_invocation *given, km_error *err)
{
    analyses names;
    km_analysis_request request;
    TRY(make_request(given, &names, &request, err));
    return km_write_report(&request, err);
}

km_status km_command_check(km_invocation *given, km_error *err)
{
    km_check_request request = km_check_request_default();
    request.structure = given->operands.items[0];
    request.model = given->model ? given->model : request.model;
    request.select = given->select;
    request.reference = given->reference;
    request.notes = km_log_open(given->verbose);
    char *json;
    TRY(km_check_structure(&request, &json, err));
    const km_status status = km_print_document(json, given->json ? NULL : km_check_print, (km_unit_names){0}, err);
    free(json);
    return status;
}

km_status km_command_convert(km_invocation *given, km_error *err)
{
    km_conversion_request request = km_conversion_request_default();
    request.trajectory = given->operands.items[0];
    request.topology = given->topology;
    request.output = given->output;
    request.from = given->from;
    request.to = given->to;
    request.stride = given->stride ? given->stride : request.stride;
    request.select = given->select;
    request.centre = given->centre;
    request.wrap = given->wrap;
    request.overwrite = given->overwrite;
    request.notes = km_log_open(given->verbose);
    return km_write_conversion(&request, err);
}

km_status km_command_map(km_invocation *given, km_error *err)
{
    const km_notes notes = km_log_open(given->verbose);
    return km_write_density_map(given->operands.items[0], given->output, given->resolution, given->spacing,
                                given->overwrite, &notes, err);
}
