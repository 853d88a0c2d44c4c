/* Vectors of doubles, as wide in bytes as those of floats, and 3-vectors of them. */
#ifndef KM_BASE_SIMD_DOUBLES_H
#define KM_BASE_SIMD_DOUBLES_H

#include "base/cpu/simd.h"

enum { KM_WIDTH = KM_LANES / 2 };
typedef double km_doubles __attribute__((vector_size(8 * KM_WIDTH)));

typedef struct km_doubles3 {
    km_doubles x, y, z;
} km_doubles3;

#define FOR_LANES _Pragma("GCC unroll 8") for (int lane = 0; lane < KM_WIDTH; lane++)

KM_INLINE km_doubles km_all_doubles(double a) { return a - (km_doubles){0}; }

KM_INLINE km_doubles km_root_of_doubles(km_doubles a)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_sqrt_pd(a);
#elif defined(KM_SIMD_AVX2)
    return _mm256_sqrt_pd(a);
#else
    return (km_doubles){sqrt(a[0]), sqrt(a[1])};
#endif
}

/* The largest of some numbers that are not negative. It is infinite if one is NaN. */
typedef int64_t km_longs __attribute__((vector_size(8 * KM_WIDTH)));
typedef struct km_peak {
    km_doubles largest, sum;
} km_peak;

KM_INLINE void km_raise_peak(km_peak *peak, km_doubles a)
{
    const km_longs is_larger = a > peak->largest;
    peak->largest = (km_doubles)((is_larger & (km_longs)a) | (~is_larger & (km_longs)peak->largest));
    peak->sum += a;
}

KM_INLINE double km_height_of(km_peak peak)
{
    double height = 0;
    FOR_LANES
        height = isnan(peak.sum[lane]) ? INFINITY : fmax(height, peak.largest[lane]);
    return height;
}

/* Rounds two vectors to one of floats, and gives what that leaves over. */
KM_INLINE void km_split_doubles(km_doubles first, km_doubles second, km_floats *high, km_floats *low)
{
    typedef float half __attribute__((vector_size(4 * KM_WIDTH)));
    const km_doubles whole[2] = {first, second};
    half rounded[2], rest[2];
    for (int k = 0; k < 2; k++) {
        rounded[k] = __builtin_convertvector(whole[k], half);
#if defined(KM_SIMD_AVX2)
        const km_doubles back = _mm256_cvtps_pd(rounded[k]); /* GCC would do it in halves */
#else
        const km_doubles back = __builtin_convertvector(rounded[k], km_doubles);
#endif
        rest[k] = __builtin_convertvector(whole[k] - back, half);
    }
#if defined(KM_SIMD_AVX2)
    *high = _mm256_set_m128(rounded[1], rounded[0]), *low = _mm256_set_m128(rest[1], rest[0]);
#else
    memcpy(high, rounded, sizeof rounded);
    memcpy(low, rest, sizeof rest);
#endif
}

KM_INLINE km_doubles3 km_gather_vec3(const km_vec3 from[], const int index[KM_WIDTH])
{
#if defined(KM_SIMD_AVX2)
    const km_vec3 *a = from + index[0], *b = from + index[1], *c = from + index[2], *d = from + index[3];
    const __m256d even = _mm256_loadu2_m128d(&c->x, &a->x), odd = _mm256_loadu2_m128d(&d->x, &b->x);
    return (km_doubles3){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd),
                         _mm256_unpackhi_pd(_mm256_loadu2_m128d(&c->y, &a->y), _mm256_loadu2_m128d(&d->y, &b->y))};
#else
    km_doubles x = {0}, y = {0}, z = {0};
    FOR_LANES
        x[lane] = from[index[lane]].x, y[lane] = from[index[lane]].y, z[lane] = from[index[lane]].z;
    return (km_doubles3){x, y, z};
#endif
}

KM_INLINE void km_scatter_vec3(km_doubles3 v, const int index[KM_WIDTH], km_vec3 to[])
{
#if defined(KM_SIMD_AVX2)
    _mm256_storeu2_m128d(&to[index[2]].x, &to[index[0]].x, _mm256_unpacklo_pd(v.x, v.y));
    _mm256_storeu2_m128d(&to[index[3]].x, &to[index[1]].x, _mm256_unpackhi_pd(v.x, v.y));
    FOR_LANES
        to[index[lane]].z = v.z[lane];
#else
    FOR_LANES
        to[index[lane]] = (km_vec3){v.x[lane], v.y[lane], v.z[lane]};
#endif
}

KM_INLINE km_doubles3 km_plus(km_doubles3 a, km_doubles3 b) { return (km_doubles3){a.x + b.x, a.y + b.y, a.z + b.z}; }
KM_INLINE km_doubles3 km_minus(km_doubles3 a, km_doubles3 b) { return (km_doubles3){a.x - b.x, a.y - b.y, a.z - b.z}; }
KM_INLINE km_doubles3 km_times(km_doubles s, km_doubles3 a) { return (km_doubles3){s * a.x, s * a.y, s * a.z}; }
KM_INLINE km_doubles km_dots(km_doubles3 a, km_doubles3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

KM_INLINE km_doubles3 km_crosses(km_doubles3 a, km_doubles3 b)
{
    return (km_doubles3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
