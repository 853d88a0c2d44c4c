#include "base/cpu/profile.h"

#include <omp.h>

/* In a shared library, the default model of thread-local storage costs a call at each use, which small systems feel. */
static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    double *seconds, since;
    km_phase phase;
} watch;

km_phase km_enter_phase(km_phase phase)
{
    if (!watch.seconds)
        return phase;
    const km_phase left = watch.phase;
    const double now = omp_get_wtime();
    watch.seconds[left] += now - watch.since;
    watch.since = now;
    watch.phase = phase;
    return left;
}

void km_profile_into(double seconds[KM_PHASES])
{
    km_enter_phase(KM_PHASE_INTEGRATOR);
    watch.seconds = seconds;
    watch.since = omp_get_wtime();
    watch.phase = KM_PHASE_INTEGRATOR;
}
