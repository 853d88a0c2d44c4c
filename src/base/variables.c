#include "base/variables.h"

#include <string.h>

void km_variables_add(km_variables *list, km_variable variable)
{
    variable.name = km_arena_string(list->arena, variable.name);
    if (variable.name && variable.count > 0 && KM_RESERVE(list->arena, list->items, list->count + 1))
        list->items[list->count++] = variable;
}

static double item_of(const km_variable *variable, size_t k)
{
    switch (variable->type) {
    case KM_DOUBLE:
        return ((const double *)variable->at)[k];
    case KM_INT:
        return ((const int *)variable->at)[k];
    case KM_INT64:
        return (double)((const int64_t *)variable->at)[k];
    case KM_UINT64:
        return (double)((const uint64_t *)variable->at)[k];
    default:
        return ((const unsigned char *)variable->at)[k];
    }
}

bool km_variable_is_in_range(const km_variable *variable)
{
    const double most = variable->type == KM_BOOL ? 1 : variable->most;
    for (size_t k = 0; (variable->least != 0 || most != 0) && k < variable->count; k++)
        if (!(item_of(variable, k) >= variable->least && item_of(variable, k) <= most))
            return false;
    return true;
}

size_t km_variable_bytes(const km_variable *variable)
{
    static const size_t sizes[] = {sizeof(double), sizeof(int), sizeof(int64_t), sizeof(uint64_t), sizeof(bool)};
    return variable->count * sizes[variable->type];
}

void km_variables_copy(const km_variables *to, const km_variables *from)
{
    for (int i = 0; i < from->count; i++)
        memcpy(to->items[i].at, from->items[i].at, km_variable_bytes(&from->items[i]));
}

size_t km_variables_bytes(const km_variables *list)
{
    size_t bytes = 0;
    for (int i = 0; i < list->count; i++)
        bytes += km_variable_bytes(&list->items[i]);
    return bytes;
}

void km_variables_pack(const km_variables *list, void *block)
{
    char *next = block;
    for (int i = 0; i < list->count; next += km_variable_bytes(&list->items[i++]))
        memcpy(next, list->items[i].at, km_variable_bytes(&list->items[i]));
}

void km_variables_unpack(const km_variables *list, const void *block)
{
    const char *next = block;
    for (int i = 0; i < list->count; next += km_variable_bytes(&list->items[i++]))
        memcpy(list->items[i].at, next, km_variable_bytes(&list->items[i]));
}
