/* What a checkpoint says of its study. It is read before the model is loaded, since it decides which model that is. */
#ifndef KM_SIMULATION_BATCH_SAVED_STUDY_H
#define KM_SIMULATION_BATCH_SAVED_STUDY_H

#include "simulation/run/plan.h"

#include <jansson.h>

typedef struct km_saved_study {
    km_arena arena;
    const char *path; /* of the checkpoint to resume from; NULL if there is none */
    bool is_previous; /* the latest is damaged */
    int format;
    bool is_older;       /* another release wrote it */
    int furthest_step;   /* of the protocol */
    int slow_every;      /* in that step; 0 if that is not known */
    const char *starter; /* the text that a file of molecules stood for, or NULL */
    json_t *identity, *defaults;
    json_t *given, *todays_defaults; /* of this job's input */
} km_saved_study;

/* Finds the input's checkpoint, or the one before if that is damaged. Every rank calls it. Free the study whether or
 * not this succeeds. */
km_status km_saved_study_read(km_saved_study *saved, const km_input *input, const km_ranks *ranks,
                              const km_notes *notes, km_error *err);
void km_saved_study_free(km_saved_study *saved);

/* These make the model and the plan that the study began with, in this order, and do nothing if there is no
 * checkpoint. The first refuses an input that has changed, and fills the recorded defaults into one that has not. */
km_status km_saved_study_before_model(km_saved_study *saved, km_input *input, km_error *err);
km_status km_saved_study_before_plan(km_saved_study *saved, km_input *input, km_model *model, km_error *err);

/* Names the checkpoint in the message of a failure. */
km_status km_saved_study_blame(const km_saved_study *saved, km_status status, km_error *err);

#endif
