/* The distances, in nm, are about those of P-SEA (Labesse et al., CABIOS 13, 291, 1997). Each pattern must hold twice
 * in a row, which a random coil seldom manages. */
#include "molecule/beads/secondary.h"

#include "base/math/vec3.h"

#include <string.h>

static bool spans(const km_trace *t, int first, int last, double least, double most)
{
    if (first < 0 || last >= t->length || t->chain[first] != t->chain[last])
        return false;
    const double distance = km_distance(t->at[first], t->at[last]);
    return distance > least && distance < most;
}

static bool starts_turn_of_helix(const km_trace *t, int i)
{
    if (!spans(t, i, i + 2, 0.48, 0.62) || !spans(t, i, i + 3, 0.45, 0.62) || !spans(t, i, i + 4, 0.55, 0.7))
        return false;
    const km_vec3 *x = t->at + i;
    return km_dot(km_cross(km_sub(x[1], x[0]), km_sub(x[2], x[1])), km_sub(x[3], x[2])) > 0;
}

void km_mark_helices(const km_trace *trace, bool is_regular[])
{
    for (int i = 0; i < trace->length; i++)
        if (starts_turn_of_helix(trace, i) && starts_turn_of_helix(trace, i + 1))
            memset(is_regular + i, true, 6);
}

static bool is_extended(const km_trace *t, int i) { return spans(t, i - 1, i + 1, 0.58, 0.735); }
static bool are_across(const km_trace *t, int i, int j) { return km_distance(t->at[i], t->at[j]) < 0.6; }

void km_mark_if_bridged(const km_trace *t, int i, int j, bool is_regular[])
{
    if (!(km_distance(t->at[i], t->at[j]) < 0.57) || !is_extended(t, i) || !is_extended(t, j))
        return;
    for (int sense = -1; sense <= 1; sense += 2) {
        const bool goes_on = (is_extended(t, i + 1) && is_extended(t, j + sense)) ||
                             (is_extended(t, i - 1) && is_extended(t, j - sense));
        if (goes_on && are_across(t, i + 1, j + sense) && are_across(t, i - 1, j - sense)) {
            memset(is_regular + i - 1, true, 3);
            memset(is_regular + j - 1, true, 3);
        }
    }
}
