/* The choice, at run time, among the builds of a kernel (see simd.h). */
#ifndef KM_BASE_INSTRUCTION_SET_H
#define KM_BASE_INSTRUCTION_SET_H

#include <kinemol/base.h>

/* A later one is preferred. */
typedef enum km_instruction_set { KM_PLAIN, KM_NEON, KM_AVX2, KM_AVX512, KM_N_INSTRUCTION_SETS } km_instruction_set;

enum { KM_MAX_LANES = 16 };

const char *km_instruction_set_name(km_instruction_set set);
int km_instruction_set_lanes(km_instruction_set set);
bool km_instruction_set_runs(km_instruction_set set);

/* The best that this processor runs, unless KINEMOL_KERNEL names another. On failure *out is still the best. */
km_status km_instruction_set_choose(km_instruction_set *out, km_error *err);
/* The same, for those who cannot fail. A wrong KINEMOL_KERNEL is reported when a force field is made. */
km_instruction_set km_instruction_set_in_use(void);

/* A *_kernel.c file defines a constant named KM_KERNEL(name), usually a table of functions. KM_DECLARE_KERNEL declares
 * all of its builds, and KM_KERNEL_FOR points to one. */
#define KM_DECLARE_KERNEL(type, name) extern const type name##_plain, name##_neon, name##_avx2, name##_avx512
#if defined(KM_WITHOUT_AVX512)
#define KM_KERNEL_FOR(set, name) ((set) == KM_AVX2 ? &name##_avx2 : &name##_plain)
#elif defined(__x86_64__)
#define KM_KERNEL_FOR(set, name) ((set) == KM_AVX512 ? &name##_avx512 : (set) == KM_AVX2 ? &name##_avx2 : &name##_plain)
#elif defined(__aarch64__)
#define KM_KERNEL_FOR(set, name) ((set) == KM_NEON ? &name##_neon : &name##_plain)
#else
#define KM_KERNEL_FOR(set, name) ((void)(set), &name##_plain)
#endif

#endif
