/* A study: one or more replicas of a run, shared among ranks and threads.
 *
 * They advance in rounds of a fraction of a second. Between rounds all stand still and the ranks confer, so that is
 * where replicas are exchanged, checkpoints are written, and a stop or a failure reaches everyone. */
#ifndef KM_SIMULATION_BATCH_ENSEMBLE_H
#define KM_SIMULATION_BATCH_ENSEMBLE_H

#include "simulation/batch/saved_study.h"
#include "simulation/run/run.h"

typedef struct km_job_options {
    int threads; /* of this rank */
    bool overwrite;
    const km_saved_study *resume; /* NULL without --resume */
    bool wants_checkpoint;        /* even if the output names none */
    int64_t seed;                 /* the input's, or the one to take if the protocol needs one */
    km_run *first;                /* optional: replica 0 starts from its state, which has that seed, and may take it */
} km_job_options;

/* The record of a replica exchange. Every rank keeps the same one. A replica keeps its temperature and its energy
 * function; a walker is a state, which moves between replicas and is numbered by the one where it began. */
typedef struct km_exchange {
    int64_t rounds;
    int64_t *attempts, *accepted; /* between each replica and the next */
    int *walker;                  /* at each replica */
    int *leg;                     /* of each walker: how far it is through a round trip */
    int64_t *round_trips;         /* of each walker */
} km_exchange;

/* What is reported of each replica. */
enum {
    KM_STATISTIC_POTENTIAL,
    KM_STATISTIC_MEAN_POTENTIAL,
    KM_STATISTIC_MEAN_TEMPERATURE,
    KM_STATISTIC_NS_PER_DAY,
    KM_STATISTICS
};

typedef struct km_ensemble {
    km_arena arena;
    const km_plan *plan;
    km_monitor *monitor;
    const km_ranks *ranks;
    km_job_options options;
    double deadline; /* by km_clock; infinite if there is none */
    int64_t seed;
    json_t *identity, *defaults;
    char *identity_text, *defaults_text;
    const char *checkpoint, *previous; /* NULL if none is kept */
    bool has_checkpoint;               /* the one on the disk is sound, and of this study */

    km_run *runs; /* this rank's, which are the replicas from `first` on */
    int first, n_runs;
    km_model *models; /* one for each run, with its plan, if the replicas' systems differ; or else NULL */
    km_plan *plans;
    int side_by_side; /* how many of them advance at once */
    km_exchange exchange;
    double *statistics; /* KM_STATISTICS for each replica of every rank */

    int furthest_step;      /* of the protocol, among all replicas, at the last checkpoint */
    bool finished;          /* the final structures are written */
    bool stopped;           /* early, with its files closed */
    double next_checkpoint; /* by km_clock */
} km_ensemble;

/* Checks the outputs, or restores the checkpoint. Every rank gets the same status. Free the ensemble whether or not
 * this succeeds. */
km_status km_ensemble_start(km_ensemble *ensemble, const km_plan *plan, km_job_options options, const km_ranks *ranks,
                            km_monitor *monitor, km_error *err);
/* Carries out what is left of the protocol, until it is finished or stopped. */
km_status km_ensemble_advance(km_ensemble *ensemble, double deadline, km_error *err);
void km_ensemble_free(km_ensemble *ensemble);

/* The seed of a replica. That of replica 0 is the study's own. */
int64_t km_replica_seed(int64_t seed, int replica);

/* For the ensemble's own parts. Every rank calls each of them, and gets the same status. */

/* This rank's run of a replica, or NULL. It needs no other rank. */
km_run *km_ensemble_find(const km_ensemble *ensemble, int replica);

/* Gives each of this rank's runs to `work`, by its index, on the run's own threads. It needs no other rank. */
void km_ensemble_for_each(const km_ensemble *ensemble, void (*work)(void *context, int run), void *context);

/* One round of attempts between neighbours, once every replica waits for it or has finished. It lets them go on. */
km_status km_ensemble_exchange(km_ensemble *ensemble, km_error *err);

/* With `closing`, the outputs are closed first, which spares the next job a copy of them. */
km_status km_ensemble_save(km_ensemble *ensemble, bool closing, km_error *err);
km_status km_ensemble_restore(km_ensemble *ensemble, km_error *err);
/* After dynamics has failed: leaves a checkpoint from which a shorter time step can go on, and says so. */
void km_ensemble_roll_back(const km_ensemble *ensemble, km_error *err);

#endif
