#include "studies/folding/library.h"

#include "base/math/rotation.h"

static km_vec3 in_nm(const short pm[3]) { return km_scale(1e-3, (km_vec3){pm[0], pm[1], pm[2]}); }

bool km_unpack_library(km_arena *arena, km_library *out)
{
    char *letters = KM_NEW(arena, char, km_library_length + 1);
    bool *follows = KM_NEW(arena, bool, km_library_length);
    *out = (km_library){.rna = {.length = km_library_length,
                                .letters = letters,
                                .follows = follows,
                                .n_contacts = km_library_n_contacts,
                                .contacts = km_library_contacts},
                        .nucleotides = KM_NEW(arena, km_coarse_nucleotide, km_library_length)};
    for (int k = 0; !arena->failed && k < km_library_length; k++) {
        const km_library_row *row = &km_library_rows[k];
        const km_quat rotation = {row->rotation[0], row->rotation[1], row->rotation[2], row->rotation[3]};
        letters[k] = row->letter;
        follows[k] = row->follows;
        out->nucleotides[k] = (km_coarse_nucleotide){in_nm(row->origin), km_quat_normalize(rotation),
                                                     km_add(in_nm(row->origin), in_nm(row->phosphorus))};
    }
    return !arena->failed;
}
