#include "base/cpu/simd_tables.h"

/* Each level, from the highest bit down, puts its place in front of those above it, or does not. */
#define BIT_0(above) (above), (above) << 8
#define BIT_1(above) BIT_0(above), BIT_0((above) << 8 | 1)
#define BIT_2(above) BIT_1(above), BIT_1((above) << 8 | 2)
#define BIT_3(above) BIT_2(above), BIT_2((above) << 8 | 3)
#define BIT_4(above) BIT_3(above), BIT_3((above) << 8 | 4)
#define BIT_5(above) BIT_4(above), BIT_4((above) << 8 | 5)
#define BIT_6(above) BIT_5(above), BIT_5((above) << 8 | 6)

const uint64_t km_places_of_bits[256] = {BIT_6(UINT64_C(0)), BIT_6(UINT64_C(7))};
