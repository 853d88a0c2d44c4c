/* An input file, read, amended by --set options, and checked against the table of keys. */
#ifndef KM_SIMULATION_INPUT_INPUT_H
#define KM_SIMULATION_INPUT_INPUT_H

#include "simulation/input/keys.h"

#include <kinemol/quantities.h>
#include <kinemol/simulation.h>

/* What results are in, and how they are labelled. */
typedef struct km_units {
    km_unit_system system;
    const char *length, *time, *mass, *energy, *drift, *force;
    double nanometres, nanoseconds; /* in the unit of length, and in that of time */
    double drift_time;              /* the time that energy drift is given per */
    double kelvin;                  /* 1 K as the library takes it, whose Boltzmann constant is in kJ/mol */
} km_units;

/* "" for a pure number. */
const char *km_unit_of(const km_units *units, km_dimension dimension);

typedef struct km_input {
    km_document document;
    const km_node *root;
    const km_units *units;
    const char *path;
    const char *const *settings; /* the --set options */
    int n_settings;
    const km_topology_def *arrays; /* the caller's, which last only while the model is loaded */
    int n_arrays;
    const struct km_mdp *mdp; /* of a GROMACS system, or NULL */
} km_input;

/* Borrows the path and the settings. Free the input whether or not this succeeds. */
km_status km_input_read(km_input *input, const char *path, const char *const settings[], int n_settings, km_error *err);
/* The same, where a file of molecules stands for this text and not for today's starter, unless it is NULL. */
km_status km_input_read_with_starter(km_input *input, const char *path, const char *starter,
                                     const char *const settings[], int n_settings, km_error *err);
/* From the def's path or text, with its settings, all of which it borrows. */
km_status km_input_open(km_input *input, const km_simulation_def *def, km_error *err);
/* Checks the document again, after km_document_fill. */
km_status km_input_check(km_input *input, km_error *err);
void km_input_free(km_input *input);

/* Whether the user left this key to a default, to the starter or to a checkpoint. */
bool km_input_is_silent(const km_node *mapping, const char *name);

/* A text in the arena, such as a file's name; NULL if that has failed. */
char *km_format(km_arena *arena, const char *format, ...) KM_PRINTF(2);
/* Puts the home folder in place of the ~ of a leading ~/. NULL if `name` is, or if the arena has failed. */
const char *km_expand_home(const char *name, km_arena *arena);
/* Where a file that the input names is: relative to the input. NULL if `name` is, or if the arena has failed. */
const char *km_input_resolve(const km_input *input, const char *name, km_arena *arena);

bool km_input_is_periodic(const km_node *root);

#endif
