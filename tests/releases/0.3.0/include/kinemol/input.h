/* Help with writing an input: a template, its molecules as they are built, and its keys for editors and shells.
 * Release each `char **` result with free. */
#ifndef KINEMOL_INPUT_H
#define KINEMOL_INPUT_H

#include <kinemol/simulation.h>

#include <stdio.h>

/* The commented input of `kinemol init` for a structure or sequence file, which may be NULL. `destination` is the path
 * at which it will be saved, or NULL; nothing is written. */
KM_API km_status km_input_template(const char *file, const char *destination, char **text, km_error *err);

/* As `kinemol build`: writes the completed molecules as .pdb or .cif, and builds no system. The def's notes get every
 * change. `n_atoms` may be NULL. */
KM_API km_status km_input_write_molecules(const km_simulation_def *def, const char *output, int *n_atoms,
                                          km_error *err);

/* A JSON Schema that accepts all that the reader does. It leaves units and the rules between sections to the reader. */
KM_API km_status km_input_schema(char **json, km_error *err);

/* Offers `name`, and then `ending`, in place of `rest`, which is the end of what was typed. Not every name that is
 * offered begins with `rest`, and some come twice. */
typedef void km_completion(void *user, const char *rest, const char *name, const char *ending, const char *help);
/* The ways to go on with the start of a "path.to.key=value". */
KM_API void km_input_complete(const char *typed, km_completion *offer, void *user);

/* Parts of a man page, in roff: the section on the keys; and one entry, or without a heading a paragraph. */
KM_API void km_man_write_keys(FILE *to);
KM_API void km_man_write_entry(FILE *to, const char *heading, const char *text);

#endif
