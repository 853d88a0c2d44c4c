/* Comparisons between whole studies, each of which wrote its files under its own name. */
#ifndef KM_TESTS_STUDY_H
#define KM_TESTS_STUDY_H

#include "app/command.h"

/* Whether KINEMOL_THOROUGH asks for the long form of a test, from which docs/validation.md takes its figures. */
bool is_thorough(void);

/* For a test of statistics whose code shorter tests also reach. */
void skip_if_sanitized(void);

/* The result document of the last command, without its timings. The caller frees it. */
char *timeless_result(void);
/* Frees `wanted`. */
void assert_same_result(char *wanted);

/* NAME.h5md and NAME-energies.csv of two runs hold the same bits. */
void assert_same_frames(const char *name, const char *other);
int count_frames(const char *trajectory);

/* Runs a study as NAME-whole, and again as NAME in many short jobs. `first` is "" or, with replicas, "-000". */
void assert_resumes_exactly(const char *name, const char *first, const char *arguments);

void nap(double seconds);
/* Returns once the file is there. */
void await_file(const char *path);

#endif
