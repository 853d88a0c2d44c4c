#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, LARGE = 1 << 20 };

/* Sits in the ALIGNMENT bytes before what the caller sees. */
typedef struct km_arena_block {
    struct km_arena_block *previous, *next;
    size_t bytes;
    void *memory; /* what to free */
} block;

/* A large block comes from calloc, whose pages take no memory until they are written to. */
static block *allocate_zeros(size_t bytes)
{
    void *memory = NULL;
    if (bytes >= LARGE)
        memory = calloc(1, bytes + ALIGNMENT);
    else if (posix_memalign(&memory, ALIGNMENT, bytes) == 0)
        memset(memory, 0, bytes);
    if (!memory)
        return NULL;
    block *added = (block *)((char *)memory + (ALIGNMENT - (uintptr_t)memory % ALIGNMENT) % ALIGNMENT);
    added->memory = memory;
    return added;
}

void *km_arena_alloc(km_arena *arena, size_t count, size_t size)
{
    block *added = size && count > (SIZE_MAX / 2) / size ? NULL : allocate_zeros(ALIGNMENT + count * size);
    if (!added) {
        arena->failed = true;
        return NULL;
    }
    added->previous = arena->last;
    added->bytes = count * size;
    if (arena->last)
        arena->last->next = added;
    arena->last = added;
    return (char *)added + ALIGNMENT;
}

char *km_arena_string(km_arena *arena, const char *text)
{
    const size_t bytes = strlen(text) + 1;
    char *copy = km_arena_alloc(arena, bytes, 1);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

bool km_arena_reserve(km_arena *arena, void *items, size_t needed, size_t size)
{
    char *old_items;
    memcpy(&old_items, items, sizeof old_items);
    block *old = old_items ? (block *)(old_items - ALIGNMENT) : NULL;
    const size_t capacity = old ? old->bytes / size : 0;
    if (old && needed <= capacity)
        return true;

    char *grown = km_arena_alloc(arena, needed > 2 * capacity ? needed : 2 * capacity, size);
    if (!grown)
        return false;
    if (old) {
        memcpy(grown, old_items, old->bytes);
        old->next->previous = old->previous; /* it has a successor: at least the block just added */
        if (old->previous)
            old->previous->next = old->next;
        free(old->memory);
    }
    memcpy(items, &grown, sizeof grown);
    return true;
}

void km_arena_free(km_arena *arena)
{
    block *last = arena->last;
    *arena = (km_arena){0};
    while (last) {
        block *previous = last->previous;
        free(last->memory);
        last = previous;
    }
}
