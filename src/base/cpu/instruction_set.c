#include "base/cpu/instruction_set.h"

#include "base/error.h"

#include <stdlib.h>
#include <strings.h>

static const struct {
    const char *name;
    int lanes;
} sets[KM_N_INSTRUCTION_SETS] = {
    [KM_PLAIN] = {"plain", 4}, [KM_NEON] = {"neon", 4}, [KM_AVX2] = {"avx2", 8}, [KM_AVX512] = {"avx512", 16}};

const char *km_instruction_set_name(km_instruction_set set) { return sets[set].name; }

int km_instruction_set_lanes(km_instruction_set set) { return sets[set].lanes; }

bool km_instruction_set_runs(km_instruction_set set)
{
#if defined(__x86_64__)
    if (set == KM_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#ifndef KM_WITHOUT_AVX512
    if (set == KM_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#endif
#elif defined(__aarch64__)
    if (set == KM_NEON)
        return true;
#endif
    return set == KM_PLAIN;
}

km_status km_instruction_set_choose(km_instruction_set *out, km_error *err)
{
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++)
        if (km_instruction_set_runs(set))
            *out = set;

    const char *wanted = getenv("KINEMOL_KERNEL");
    if (!wanted || !*wanted)
        return KM_OK;
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++)
        if (km_instruction_set_runs(set) && strcasecmp(wanted, sets[set].name) == 0) {
            *out = set;
            return KM_OK;
        }
    km_write_error(err,
                   "KINEMOL_KERNEL is \"%.40s\", which this processor cannot run; unset it, or use one of:", wanted);
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++)
        if (km_instruction_set_runs(set))
            km_error_append(err, " %s", sets[set].name);
    return KM_ERR_INPUT;
}

km_instruction_set km_instruction_set_in_use(void)
{
    km_instruction_set set = KM_PLAIN;
    km_instruction_set_choose(&set, NULL);
    return set;
}
