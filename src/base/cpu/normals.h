/* Standard normal numbers for the places first to first + count - 1 of a draw of base/math/random.h. They are made 64
 * at a time, so ask for many at once. */
#ifndef KM_BASE_CPU_NORMALS_H
#define KM_BASE_CPU_NORMALS_H

#include "base/cpu/instruction_set.h"
#include "base/math/random.h"

#include <stddef.h>

typedef struct km_random_kernel {
    void (*normals)(uint64_t seed, uint64_t draw, size_t first, size_t count, float out[]);
} km_random_kernel;

KM_DECLARE_KERNEL(km_random_kernel, km_random_kernels);

static inline void km_random_normals(uint64_t seed, uint64_t draw, size_t first, size_t count, float out[])
{
    const km_instruction_set set = km_instruction_set_in_use();
    KM_KERNEL_FOR(set, km_random_kernels)->normals(seed, draw, first, count, out);
}

#endif
