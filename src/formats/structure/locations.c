#include "formats/structure/locations.h"

bool km_is_in_chosen_location(const km_site_reader *reader, int site)
{
    const char location = reader->labels[site].location;
    const int *chosen = location ? km_chosen_location(reader, site) : NULL;
    return !chosen || *chosen == location;
}

bool km_can_choose_location(const km_location_choice *choice, int site)
{
    const km_location_key key = km_location_key_of(choice->reader, site);
    return km_is_in_chosen_location(choice->reader, site) || !km_map_find(&choice->settled, &key, sizeof key);
}

void km_choose_location(km_location_choice *choice, int site, const char *reason)
{
    km_site_reader *reader = choice->reader;
    const char location = reader->labels[site].location;
    int *chosen = location ? km_chosen_location(reader, site) : NULL;
    if (!chosen)
        return;
    if (*chosen != location && reason)
        km_note(choice->notes, KM_NOTE_INFO, "%s: kept location %c of %s, which %s", reader->text.path, location,
                km_residue_label(&reader->all, reader->all.atoms[site].residue).text, reason);
    *chosen = (int)location;
    const km_location_key key = km_location_key_of(reader, site);
    km_map_put(&choice->settled, &reader->arena, &key, sizeof key, 0);
}

void km_finish_location_choice(km_location_choice *choice)
{
    km_site_reader *reader = choice->reader;
    for (int i = 0; i < reader->all.n_atoms; i++)
        reader->labels[i].is_kept = km_is_in_chosen_location(reader, i);
}
