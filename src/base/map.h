/* A hash table from strings of bytes to integers. A zeroed km_map is empty. */
#ifndef KM_BASE_MAP_H
#define KM_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct km_map {
    struct km_map_slot *slots;
    size_t capacity, count;
    char *keys;
    size_t key_bytes;
} km_map;

/* The value stored under the key, or NULL. The pointer lasts until the next km_map_put. */
int *km_map_find(const km_map *map, const void *key, size_t size);

/* Copies the key, and replaces any value that it has. A map keeps to one arena. False if memory runs out. */
bool km_map_put(km_map *map, km_arena *arena, const void *key, size_t size, int value);

/* Scrambles the bits of a word, one to one. */
uint64_t km_hash_word(uint64_t word);

#endif
