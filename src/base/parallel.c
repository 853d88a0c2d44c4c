#include "base/parallel.h"

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
static const uint64_t flush_bits = 0x8040; /* flush to zero, and denormals are zero */
static uint64_t get_mode(void) { return _mm_getcsr(); }
static void set_mode(uint64_t mode) { _mm_setcsr((unsigned)mode); }
#elif defined(__aarch64__)
static const uint64_t flush_bits = 1U << 24;
static uint64_t get_mode(void)
{
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void set_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
static const uint64_t flush_bits = 0;
static uint64_t get_mode(void) { return 0; }
static void set_mode(uint64_t mode) { (void)mode; }
#endif

/* Returns the mode to restore. */
static uint64_t flush_denormals(void)
{
    const uint64_t mode = get_mode();
    set_mode(mode | flush_bits);
    return mode;
}

void km_run_tasks(int threads, int count, void (*task)(void *context, int k), void *context)
{
    if (threads <= 1 || count <= 1) {
        const uint64_t mode = flush_denormals();
        for (int k = 0; k < count; k++)
            task(context, k);
        set_mode(mode);
        return;
    }
#pragma omp parallel num_threads(threads)
    {
        const uint64_t mode = flush_denormals();
#pragma omp for schedule(dynamic) nowait
        for (int k = 0; k < count; k++)
            task(context, k);
        set_mode(mode);
    }
}
