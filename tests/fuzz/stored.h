/* The readers of what users have stored. The text's first line names one of a release's kept studies, and the other
 * lines are edits (see support/edits.h) to a copy of its file. */
#ifndef KM_TESTS_FUZZ_STORED_H
#define KM_TESTS_FUZZ_STORED_H

#include <kinemol/base.h>

/* Makes a report of the trajectory, which reads and analyses all of it, and converts it. */
km_status fuzz_read_trajectory(const char *text, km_error *err);
/* Resumes from the checkpoint with a longer last step, and stops at the first chance. */
km_status fuzz_resume(const char *text, km_error *err);

#endif
