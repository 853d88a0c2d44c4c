#include "formats/structure/links.h"

#include "base/math/vec3.h"
#include "formats/structure/locations.h"
#include "molecule/assemble/backbone.h"

#include <string.h>

enum { MOST_NAMESAKES = 16 };                                  /* sites that one end of a link may mean */
static const double bond_slack = 0.06, longest_contact = 0.35; /* nm; the second is for metals */

typedef enum naming { BY_AUTHOR_AND_SEGMENT, BY_AUTHOR, BY_LABEL, N_NAMINGS } naming;

/* It has no padding. */
typedef struct site_key {
    char name[KM_NAME_SIZE], residue_name[KM_NAME_SIZE], chain[KM_NAME_SIZE], segment_id[KM_NAME_SIZE];
    int naming, model, number, insertion_code;
} site_key;

typedef struct linker {
    km_site_reader *reader;
    km_location_choice *choice;
    km_map last_entry; /* by site_key */
    int n_entries;
    struct entry {
        int site, previous;
    } * entries;
} linker;

/* The sites that a link's two ends may mean in one model. */
typedef struct candidates {
    const km_declared_link *link;
    int count[2], sites[2][MOST_NAMESAKES];
} candidates;

typedef struct pair {
    int site[2];
    double length; /* infinite if there is no pair */
} pair;

static site_key key_of(const km_link_end *end, naming how, int model)
{
    site_key key = {.naming = (int)how, .model = model, .number = how == BY_LABEL ? end->place : end->number};
    km_copy_name(key.name, end->name);
    km_copy_name(key.residue_name, end->residue_name);
    km_copy_name(key.chain, how == BY_LABEL ? "" : end->chain);
    km_copy_name(key.segment_id, how == BY_AUTHOR ? "" : end->segment_id);
    key.insertion_code = how == BY_LABEL ? 0 : (unsigned char)end->insertion_code;
    return key;
}

static void index_site(linker *l, int site)
{
    km_site_reader *reader = l->reader;
    const km_residue *residue = &reader->all.residues[reader->all.atoms[site].residue];
    const km_site_label *label = &reader->labels[site];
    km_link_end end = {.number = residue->number, .place = label->place, .insertion_code = residue->insertion_code};
    km_copy_name(end.name, reader->all.atoms[site].name);
    km_copy_name(end.residue_name, residue->name);
    km_copy_name(end.chain, residue->chain);
    km_copy_name(end.segment_id, label->segment_id);
    for (naming how = 0; how < N_NAMINGS && KM_RESERVE(&reader->arena, l->entries, l->n_entries + 1); how++) {
        const site_key key = key_of(&end, how, label->model);
        const int *last = km_map_find(&l->last_entry, &key, sizeof key);
        l->entries[l->n_entries] = (struct entry){site, last ? *last : -1};
        km_map_put(&l->last_entry, &reader->arena, &key, sizeof key, l->n_entries++);
    }
}

/* Only the sites whose own and residue's names are in some link. */
static void index_sites(linker *l)
{
    km_site_reader *reader = l->reader;
    km_map named = {0};
    char key[2][KM_NAME_SIZE];
    for (int k = 0; k < 2 * reader->n_links; k++) {
        km_copy_name(key[0], reader->links[k / 2].ends[k % 2].name);
        km_copy_name(key[1], reader->links[k / 2].ends[k % 2].residue_name);
        km_map_put(&named, &reader->arena, key, sizeof key, 0);
    }
    for (int i = 0; i < reader->all.n_atoms; i++) {
        memcpy(key[0], reader->all.atoms[i].name, KM_NAME_SIZE);
        memcpy(key[1], reader->all.residues[reader->all.atoms[i].residue].name, KM_NAME_SIZE);
        if (km_map_find(&named, key, sizeof key))
            index_site(l, i);
    }
}

static int find_sites(const linker *l, const km_link_end *end, int model, int sites[MOST_NAMESAKES])
{
    const int *last = NULL;
    for (naming how = 0; how < N_NAMINGS && !last; how++) {
        const site_key key = key_of(end, how, model);
        if ((how == BY_LABEL || end->has_number) && (how == BY_AUTHOR || end->segment_id[0]))
            last = km_map_find(&l->last_entry, &key, sizeof key);
    }
    int count = 0;
    for (int k = last && l->entries ? *last : -1; k >= 0 && count < MOST_NAMESAKES; k = l->entries[k].previous)
        sites[count++] = l->entries[k].site;
    return count;
}

typedef bool site_test(const linker *l, int site);

static bool is_kept(const linker *l, int site) { return km_is_in_chosen_location(l->reader, site); }
static bool can_be_kept(const linker *l, int site) { return km_can_choose_location(l->choice, site); }

static pair nearest_pair(const linker *l, const candidates *c, site_test *passes)
{
    const km_vec3 *positions = l->reader->all.positions;
    pair best = {.length = INFINITY};
    for (int a = 0; a < c->count[0]; a++)
        for (int b = 0; b < c->count[1]; b++) {
            const int i = c->sites[0][a], j = c->sites[1][b];
            const double length = km_distance(positions[i], positions[j]);
            if (i != j && length < best.length && passes(l, i) && passes(l, j))
                best = (pair){{i, j}, length};
        }
    return best;
}

static double radius_of(const km_structure *s, int site) { return km_covalent_radius(km_likely_element(s, site)); }

static bool is_covalent(const linker *l, pair p)
{
    if (isinf(p.length))
        return false;
    const double first = radius_of(&l->reader->all, p.site[0]), second = radius_of(&l->reader->all, p.site[1]);
    return first > 0 && second > 0 && p.length < first + second + bond_slack;
}

/* Every location of a residue is in its chain, though the file declares that only of the nonstandard ones. */
static bool may_choose(const km_declared_link *link)
{
    const char *first = link->ends[0].name, *second = link->ends[1].name;
    return !link->is_to_mate && !km_is_chain_link(first, second) && !km_is_chain_link(second, first);
}

static void hold_locations(linker *l, const candidates *c)
{
    const pair kept = nearest_pair(l, c, is_kept);
    for (int k = 0; k < 2 && may_choose(c->link) && is_covalent(l, kept); k++)
        km_choose_location(l->choice, kept.site[k], NULL);
}

static void change_locations(linker *l, const candidates *c)
{
    if (!may_choose(c->link) || is_covalent(l, nearest_pair(l, c, is_kept)))
        return;
    const pair other = nearest_pair(l, c, can_be_kept);
    for (int k = 0; k < 2 && is_covalent(l, other); k++)
        km_choose_location(l->choice, other.site[k], "makes a declared bond");
}

/* A link may hold for only some locations of its atoms. */
static bool holds_for(const linker *l, const candidates *c, pair kept)
{
    bool has_alternatives = false, is_of_another = false;
    for (int k = 0; k < 2; k++) {
        const char location = l->reader->labels[kept.site[k]].location;
        has_alternatives |= location != '\0';
        is_of_another |= location && c->link->ends[k].location && location != c->link->ends[k].location;
    }
    if (!has_alternatives || is_covalent(l, kept))
        return true;
    const bool has_metal = !radius_of(&l->reader->all, kept.site[0]) || !radius_of(&l->reader->all, kept.site[1]);
    return has_metal && !is_of_another && kept.length < longest_contact;
}

/* The archive repeats a link to a mate in CONECT, as though it joined the file's own two atoms. */
static void cancel_connections(linker *l, const candidates *c)
{
    km_structure *all = &l->reader->all;
    for (int a = 0; a < c->count[0]; a++)
        for (int b = 0; b < c->count[1]; b++) {
            const int i = c->sites[0][a], j = c->sites[1][b], ends[] = {i < j ? i : j, i < j ? j : i};
            const int *bond = km_map_find(&l->reader->bonds, ends, sizeof ends);
            if (bond && km_distance(all->positions[i], all->positions[j]) > longest_contact)
                all->bonds[*bond].atom[1] = all->bonds[*bond].atom[0];
        }
}

static void make_bond(linker *l, const candidates *c)
{
    const pair kept = nearest_pair(l, c, is_kept);
    if (c->link->is_to_mate)
        cancel_connections(l, c);
    else if (!isinf(kept.length) && holds_for(l, c, kept))
        km_bond_sites(l->reader, kept.site[0], kept.site[1]);
}

static candidates find_candidates(const linker *l, const km_declared_link *link, int model)
{
    candidates c = {.link = link};
    for (int k = 0; k < 2; k++)
        c.count[k] = find_sites(l, &link->ends[k], model, c.sites[k]);
    return c;
}

static void for_each_link(linker *l, void (*visit)(linker *l, const candidates *c))
{
    const km_site_reader *reader = l->reader;
    for (int model = reader->wanted_model; model <= reader->n_models && km_wants_model(reader, model); model++)
        for (int k = 0; k < reader->n_links; k++) {
            const candidates c = find_candidates(l, &reader->links[k], model);
            visit(l, &c);
        }
}

static void record_mate_link(const linker *l, const km_declared_link *link)
{
    km_records *records = l->reader->records;
    const candidates c = find_candidates(l, link, l->reader->wanted_model);
    if (!c.count[0] || !c.count[1] || !KM_RESERVE(&records->arena, records->mate_links, records->n_mate_links + 1))
        return;
    for (int k = 0; k < 2; k++)
        records->mate_links[records->n_mate_links].ends[k] = km_mate_atom_of(&l->reader->all, c.sites[k][0]);
    records->n_mate_links++;
}

void km_apply_links(km_site_reader *reader, const km_notes *notes)
{
    km_location_choice choice = {.reader = reader, .notes = notes};
    linker l = {.reader = reader, .choice = &choice};
    if (reader->n_links > 0)
        index_sites(&l);
    if (reader->locations.count > 0) {
        for_each_link(&l, hold_locations);
        for_each_link(&l, change_locations);
        km_finish_location_choice(&choice);
    }
    for_each_link(&l, make_bond);
    for (int k = 0; k < reader->n_links; k++)
        if (reader->links[k].is_to_mate)
            record_mate_link(&l, &reader->links[k]);
}
