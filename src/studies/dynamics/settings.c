/* The settings of dynamics: their defaults, and which go together. */
#include "studies/dynamics/driver.h"

enum { MOST_SLOW_STEPS = 100 };

km_dynamics_def km_dynamics_def_default(void)
{
    return (km_dynamics_def){.method = KM_METHOD_VERLET,
                             .temperature = 300,
                             .friction = 1,
                             .accuracy = 1e-6,
                             .coupling_time = 1,
                             .pressure = 1,
                             .axis_pressures = {NAN, NAN, NAN}};
}

static km_status check_method(const km_dynamics_def *def, km_error *err)
{
    const bool is_custom = def->method == KM_METHOD_CUSTOM;
    if ((unsigned)def->method > KM_METHOD_BUSSI || (is_custom && !def->custom.step))
        return km_fail(err, KM_ERR_INPUT, "choose a known method, or give a custom integrator its `step` function");
    const bool adaptive = def->method == KM_METHOD_ADAPTIVE || (is_custom && def->custom.adaptive);
    if (!isfinite(def->time_step) || def->time_step < 0 || (def->time_step == 0 && !adaptive))
        return km_fail(err, KM_ERR_INPUT, "the time step is %g; give a positive, finite one", def->time_step);
    if (def->method == KM_METHOD_ADAPTIVE && !(def->accuracy >= 1e-15 && def->accuracy < 1))
        return km_fail(err, KM_ERR_INPUT, "accuracy is %g; give a value from 1e-15 to below 1", def->accuracy);
    if (def->method == KM_METHOD_LANGEVIN &&
        !(isfinite(def->temperature + def->friction) && def->temperature >= 0 && def->friction >= 0))
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g and the friction %g; give finite values of 0 or more",
                       def->temperature, def->friction);
    return KM_OK;
}

static km_status check_baths(const km_dynamics_def *def, const km_system *system, km_error *err)
{
    const bool is_warm = isfinite(def->temperature) && def->temperature > 0;
    if (def->method == KM_METHOD_BUSSI && !(is_warm && def->coupling_time > 0))
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g and the coupling time %g; give positive values",
                       def->temperature, def->coupling_time);
    if (def->barostat_every == 0)
        return KM_OK;
    if (def->barostat_every < 0 || !isfinite(def->pressure))
        return km_fail(err, KM_ERR_INPUT,
                       "the pressure is %g bar, tried every %d steps; give a finite one and a positive count",
                       def->pressure, def->barostat_every);
    if (!system->periodic || !system->molecules)
        return km_fail(err, KM_ERR_INPUT, "constant pressure needs molecules in a periodic box");
    if (!is_warm || !(def->method == KM_METHOD_BUSSI || (def->method == KM_METHOD_LANGEVIN && def->friction > 0)))
        return km_fail(err, KM_ERR_INPUT, "constant pressure needs a thermostat; use bussi, or langevin with friction");
    return km_barostat_check(def, err);
}

km_status km_check_dynamics_def(const km_dynamics_def *def, const km_system *system, km_error *err)
{
    KM_TRY(check_method(def, err));
    if (def->pressure_every < 0 || (def->pressure_every > 0 && def->method == KM_METHOD_ADAPTIVE))
        return km_fail(err, KM_ERR_INPUT, "pressure_every is %d; give 0 or, with a fixed step, a positive count",
                       def->pressure_every);
    if (def->pressure_every > 0)
        KM_TRY(km_check_pressure_is_defined(system, err));
    return check_baths(def, system, err);
}

km_status km_check_slow_every(const km_system *system, km_method method, int steps, km_error *err)
{
    if (steps < 1 || steps > MOST_SLOW_STEPS)
        return km_fail(err, KM_ERR_INPUT, "slow_every is %d; give from 1 to %d", steps, MOST_SLOW_STEPS);
    if (steps > 1 && (method == KM_METHOD_ADAPTIVE || method == KM_METHOD_CUSTOM))
        return km_fail(err, KM_ERR_INPUT, "slow_every needs the langevin, bussi or verlet integrator");
    if (steps > 1 && system->pools)
        return km_fail(err, KM_ERR_INPUT, "an open system sums all its forces at every step; leave slow_every out");
    if (steps > 1 && !system->has_slow_forces)
        return km_fail(err, KM_ERR_INPUT,
                       "only generalized Born, CALVADOS, HPS and Mpipi have slow forces; leave slow_every out");
    return KM_OK;
}
