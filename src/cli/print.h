/* The library's JSON documents as text, on standard output. */
#ifndef KM_CLI_PRINT_H
#define KM_CLI_PRINT_H

#include <kinemol/simulation.h>

#include <jansson.h>

enum { KM_ROWS_SHOWN = 20 }; /* of a table; the JSON has them all */

typedef void km_printer(const json_t *document, const km_unit_names *units);
km_printer km_result_print, km_info_print, km_bench_print, km_analysis_print, km_check_print;

/* With no printer, the JSON is printed as it is. */
km_status km_print_document(const char *json, km_printer *print, km_unit_names units, km_error *err);
/* Prints a result as JSON, with the atoms of the simulation. As part of the document, their rows would take more memory
 * than the run. */
km_status km_print_with_atoms(const char *json, km_simulation *simulation, km_error *err);

/* For the printers. What is absent is NaN, or "". */
double km_json_number(const json_t *object, const char *key);
const char *km_json_text(const json_t *object, const char *key);
void km_print_counts(const json_t *document);

/* As a JSON document. It may change the message. */
void km_print_error(km_status status, int exit_status, km_error *err);

#endif
