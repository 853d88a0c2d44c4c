/* Where a step's time goes. Code says which phase it enters, which costs a test unless this thread is being timed. */
#ifndef KM_BASE_PROFILE_H
#define KM_BASE_PROFILE_H

typedef enum km_phase {
    KM_PHASE_NEIGHBOURS,
    KM_PHASE_PAIRS,
    KM_PHASE_MESH,
    KM_PHASE_BONDED,
    KM_PHASE_OTHER_FORCES,
    KM_PHASE_POSITIONS,
    KM_PHASE_FACTOR,
    KM_PHASE_DRIFT,
    KM_PHASE_INTEGRATOR, /* all that is in no other phase */
    KM_PHASES
} km_phase;

/* Adds this thread's time to `seconds` until it is called with NULL. */
void km_profile_into(double seconds[KM_PHASES]);
/* Returns the phase that it leaves. */
km_phase km_enter_phase(km_phase phase);

#endif
