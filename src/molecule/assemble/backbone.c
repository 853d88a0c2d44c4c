#include "molecule/assemble/backbone.h"

#include "base/math/vec3.h"

#include <string.h>

static const struct {
    const char *first, *second;
    double reach; /* nm */
} links[] = {{"C", "N", 0.25}, {"O3'", "P", 0.25}, {"O3*", "P", 0.25}, {"CA", "CA", 0.43}};

enum { N_BONDS = 3, N_LINKS = sizeof links / sizeof *links };

bool km_is_chain_link(const char *first, const char *second)
{
    for (int k = 0; k < N_BONDS; k++)
        if (strcmp(first, links[k].first) == 0 && strcmp(second, links[k].second) == 0)
            return true;
    return false;
}

bool km_follows_in_chain(const km_structure *s, int first, int second)
{
    const bool is_calcium = strcmp(s->residues[first].name, "CA") == 0 || strcmp(s->residues[second].name, "CA") == 0;
    for (int k = 0; k < N_LINKS && !is_calcium; k++) {
        const int i = km_find_atom(s, first, links[k].first);
        const int j = i < 0 ? -1 : km_find_atom(s, second, links[k].second);
        if (j >= 0)
            return km_distance(s->positions[i], s->positions[j]) < links[k].reach;
    }
    return false;
}
