/* An arena owns many allocations and frees them together, so an object with a dozen arrays has one check for
 * failure and one line of clean-up. A zeroed km_arena is empty. */
#ifndef KM_BASE_ARENA_H
#define KM_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct km_arena {
    struct km_arena_block *last;
    bool failed; /* some allocation has returned NULL */
} km_arena;

/* Zeroed, and aligned to 64 bytes. A count of 0 gives a valid pointer. */
void *km_arena_alloc(km_arena *arena, size_t count, size_t size);
#define KM_NEW(arena, type, count) ((type *)km_arena_alloc(arena, (size_t)(count), sizeof(type)))

char *km_arena_string(km_arena *arena, const char *text);

/* Makes room for `needed` items in the array whose pointer is at `items`: NULL, or one from this arena. Its capacity
 * at least doubles, new items are zeroed, and the old block is freed. On failure the array is unchanged. */
bool km_arena_reserve(km_arena *arena, void *items, size_t needed, size_t size);
#define KM_RESERVE(arena, array, needed) km_arena_reserve(arena, &(array), (size_t)(needed), sizeof *(array))

/* Leaves the arena empty and usable. */
void km_arena_free(km_arena *arena);
/* Goes before the declaration of a local arena, which is then freed on every way out of its block. */
#define KM_SCRATCH __attribute__((cleanup(km_arena_free)))

#endif
