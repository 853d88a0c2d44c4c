/* Minimization one iteration at a time, for a caller that stops it and takes it up again. */
#ifndef KM_STUDIES_MINIMIZE_H
#define KM_STUDIES_MINIMIZE_H

#include "base/variables.h"

#include <kinemol/studies.h>

typedef struct km_minimizer km_minimizer;

/* Borrows `state`, and leaves it as it is until the first iteration. The def's `progress` is not used. */
km_status km_minimizer_create(km_state *state, const km_minimize_def *def, km_minimizer **out, km_error *err);
void km_minimizer_destroy(km_minimizer *m);

/* Makes it go on until no atom, and no body as a whole, bears more than this force. The def's tolerance then counts
 * only with `by_force_alone`. */
void km_minimizer_set_max_force(km_minimizer *m, double force);
double km_minimizer_largest_force(const km_minimizer *m);

/* The first call only stops the system and measures where it stands. */
km_status km_minimizer_iterate(km_minimizer *m, km_error *err);
bool km_minimizer_is_done(const km_minimizer *m);
km_minimize_report km_minimizer_report(const km_minimizer *m);

/* With those of its state, these are all that the rest of the search depends on. */
const km_variables *km_minimizer_variables(const km_minimizer *m);
/* Forgets them. */
void km_minimizer_restart(km_minimizer *m);

/* Whether some force acts that has no energy to descend. */
bool km_has_force_without_energy(const km_state *state);

#endif
