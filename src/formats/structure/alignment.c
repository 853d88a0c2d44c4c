/* Dynamic programming over each residue's shift: how many residues of the sequence before it have no atoms. */
#include "formats/structure/alignment.h"

#include <string.h>

enum { MOST_CELLS = 16000000 };

/* A gap at a bond costs more than one wrong name, so that a mutated residue beside a gap stays on its own side. */
enum { WRONG_NAME = 4, GAP_AT_BOND = 6, UNEXPECTED_LENGTH = 1 };

/* One row. `before` holds the least costs of the last residue at each shift, and from[] gets its best shift. */
static void extend(const km_observed_residue *residue, int width, const int before[], int cost[], int from[])
{
    const long long expected = residue->is_bonded || residue->n_skipped < 0 ? 0 : residue->n_skipped;
    const int any_gap = residue->is_bonded ? GAP_AT_BOND : UNEXPECTED_LENGTH;
    for (int shift = 0, cheapest = 0; shift < width; shift++) {
        if (before[shift] <= before[cheapest])
            cheapest = shift;
        const bool as_expected = expected <= shift && before[shift - expected] <= before[cheapest] + any_gap;
        from[shift] = as_expected ? shift - (int)expected : cheapest;
        cost[shift] = before[from[shift]] + (as_expected ? 0 : any_gap);
    }
}

bool km_align_residues(const km_listed_sequence *sequence, km_observed_residue observed[], int count, km_arena *arena)
{
    const int width = sequence->length - count + 1;
    if (width < 1 || (double)width * count > MOST_CELLS)
        return false;
    const size_t row = (size_t)width;
    int *from = KM_NEW(arena, int, row *(size_t)count), *cost = KM_NEW(arena, int, row);
    int *before = KM_NEW(arena, int, row);
    if (!from || !cost || !before)
        return false;
    for (int k = 0; k < count; k++) {
        if (k > 0)
            extend(&observed[k], width, before, cost, from + row * (size_t)k);
        for (int shift = 0; shift < width; shift++)
            before[shift] =
                cost[shift] + (strcmp(observed[k].name, sequence->residues[k + shift].name) ? WRONG_NAME : 0);
    }
    int shift = 0;
    for (int other = 1; other < width; other++)
        if (before[other] < before[shift])
            shift = other;
    for (int k = count - 1; k >= 0; k--) {
        observed[k].place = k + shift;
        shift = from[row * (size_t)k + (size_t)shift];
    }
    return true;
}
