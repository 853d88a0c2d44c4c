#include "simulation/input/options.h"

static km_status read_quantity(const char *name, const char *text, const char *unit, km_unit_system units, double *out,
                               km_error *err)
{
    const km_status status = text ? km_parse_quantity(text, unit, units, out, err) : KM_OK;
    if (status != KM_OK)
        km_error_prefix(err, "--%s: ", name);
    return status;
}

static km_status read_positive(const char *name, const char *text, const char *unit, km_unit_system units, double *out,
                               km_error *err)
{
    KM_TRY(read_quantity(name, text, unit, units, out, err));
    return text && *out <= 0 ? km_fail(err, KM_ERR_INPUT, "--%s: '%s' is not positive", name, text) : KM_OK;
}

km_status km_read_positive_option(const char *name, const char *text, const char *unit, double *out, km_error *err)
{
    return read_positive(name, text, unit, KM_UNITS_MOLECULAR, out, err);
}

km_status km_read_length_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err)
{
    return read_positive(name, text, "nm", units, out, err);
}

km_status km_read_time_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err)
{
    return read_quantity(name, text, "ps", units, out, err);
}
