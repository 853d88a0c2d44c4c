#include "base/map.h"

#include <string.h>

typedef struct km_map_slot {
    uint64_t hash; /* 0 in a free slot */
    size_t key, size;
    int value;
} slot;

/* The finalizer of SplitMix64: Steele, Lea and Flood, OOPSLA 2014. */
uint64_t km_hash_word(uint64_t word)
{
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

static uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = size;
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + done, size - done < sizeof word ? size - done : sizeof word);
        hash = km_hash_word(hash + word);
    }
    return hash ? hash : 1;
}

/* The slot that holds the key, or the free one where it belongs. */
static slot *probe(const km_map *map, uint64_t hash, const void *key, size_t size)
{
    for (size_t i = hash;; i++) {
        slot *s = &map->slots[i & (map->capacity - 1)];
        if (!s->hash || (s->hash == hash && s->size == size && memcmp(map->keys + s->key, key, size) == 0))
            return s;
    }
}

static bool grow(km_map *map, km_arena *arena)
{
    km_map grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : 64;
    grown.slots = KM_NEW(arena, slot, grown.capacity);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const slot *s = &map->slots[i];
        if (s->hash)
            *probe(&grown, s->hash, map->keys + s->key, s->size) = *s;
    }
    *map = grown;
    return true;
}

int *km_map_find(const km_map *map, const void *key, size_t size)
{
    if (map->count == 0)
        return NULL;
    slot *s = probe(map, hash_bytes(key, size), key, size);
    return s->hash ? &s->value : NULL;
}

bool km_map_put(km_map *map, km_arena *arena, const void *key, size_t size, int value)
{
    if (!KM_RESERVE(arena, map->keys, map->key_bytes + size) || (2 * map->count >= map->capacity && !grow(map, arena)))
        return false;
    const uint64_t hash = hash_bytes(key, size);
    slot *s = probe(map, hash, key, size);
    if (!s->hash) {
        *s = (slot){.hash = hash, .key = map->key_bytes, .size = size};
        memcpy(map->keys + map->key_bytes, key, size);
        map->key_bytes += size;
        map->count++;
    }
    s->value = value;
    return true;
}
