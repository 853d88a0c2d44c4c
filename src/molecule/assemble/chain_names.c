#include "molecule/assemble/chain_names.h"

#include <string.h>

km_chain_names km_start_chain_names(const km_structure *s, km_arena *arena)
{
    km_chain_names names = {.arena = arena};
    for (int r = 0; r < s->n_residues; r++)
        km_map_put(&names.taken, arena, s->residues[r].chain, KM_NAME_SIZE, 0);
    return names;
}

static void spell(int place, char name[KM_NAME_SIZE])
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    const int base = sizeof letters - 1;
    memset(name, 0, KM_NAME_SIZE);
    for (; place >= 0; place = place / base - 1) {
        memmove(name + 1, name, KM_NAME_SIZE - 2);
        name[0] = letters[place % base];
    }
}

static int choose_name(km_chain_names *names, const char chain[KM_NAME_SIZE])
{
    int *is_given = km_map_find(&names->taken, chain, KM_NAME_SIZE);
    if (is_given && !*is_given) {
        *is_given = 1;
        return -1;
    }
    char name[KM_NAME_SIZE];
    do
        spell(names->next++, name);
    while (km_map_find(&names->taken, name, sizeof name));
    return names->next - 1;
}

void km_name_chain_copy(km_chain_names *names, int copy, char chain[KM_NAME_SIZE])
{
    struct {
        char chain[KM_NAME_SIZE];
        int copy;
    } key = {.copy = copy};
    km_copy_name(key.chain, chain);
    const int *known = km_map_find(&names->given, &key, sizeof key);
    const int place = known ? *known : choose_name(names, key.chain);
    if (!known)
        km_map_put(&names->given, names->arena, &key, sizeof key, place);
    if (place >= 0)
        spell(place, chain);
}
