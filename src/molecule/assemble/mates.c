#include "molecule/assemble/mates.h"

#include "base/math/vec3.h"
#include "molecule/space/grid.h"

enum { MAX_NEAR = 32 };
static const double longest_contact = 0.32, bond_slack = 0.06; /* nm; the first is for metals */

/* Each distinct end of a link has a number. */
typedef struct mates {
    km_arena *arena;
    km_map ends, links; /* the second by a pair of ends: 1 once a bond stands for it */
    int *end_of;        /* for each atom, or -1 */
    int *atom_of;       /* for each end, an atom plus one; or 0 */
} mates;

typedef struct pair {
    int of[2];
} pair;

static pair ordered(int a, int b) { return (pair){{a < b ? a : b, a < b ? b : a}}; }

static int number_end(mates *m, const km_mate_atom *end)
{
    const int *known = km_map_find(&m->ends, end, sizeof *end), number = known ? *known : (int)m->ends.count;
    if (!known)
        km_map_put(&m->ends, m->arena, end, sizeof *end, number);
    return number;
}

static pair ends_of(mates *m, const km_mate_link *link)
{
    const int first = number_end(m, &link->ends[0]);
    return ordered(first, number_end(m, &link->ends[1]));
}

static bool index_mates(mates *m, const km_records *records, const km_structure *s)
{
    for (int k = 0; k < records->n_mate_links; k++) {
        const pair key = ends_of(m, &records->mate_links[k]);
        km_map_put(&m->links, m->arena, &key, sizeof key, 0);
    }
    m->end_of = KM_NEW(m->arena, int, s->n_atoms);
    m->atom_of = KM_NEW(m->arena, int, m->ends.count);
    for (int i = s->n_atoms - 1; !m->arena->failed && i >= 0; i--) {
        const km_mate_atom key = km_mate_atom_of(s, i);
        const int *end = km_map_find(&m->ends, &key, sizeof key);
        m->end_of[i] = end ? *end : -1;
        if (end)
            m->atom_of[*end] = i + 1;
    }
    return !m->arena->failed;
}

static int *link_between(const mates *m, int i, int j)
{
    const pair key = ordered(m->end_of[i], m->end_of[j]);
    return key.of[0] < 0 ? NULL : km_map_find(&m->links, &key, sizeof key);
}

static bool has_metal(const km_structure *s, int i, int j)
{
    return km_is_metal(km_likely_element(s, i)) || km_is_metal(km_likely_element(s, j));
}

static bool is_within_reach(const km_structure *s, int i, int j)
{
    const double bond =
        km_covalent_radius(km_likely_element(s, i)) + km_covalent_radius(km_likely_element(s, j)) + bond_slack;
    return has_metal(s, i, j) || km_distance(s->positions[i], s->positions[j]) < bond;
}

static int add_bonds(mates *m, km_structure *s)
{
    km_grid grid;
    km_map bonds = {0};
    const int n_before = s->n_bonds;
    if (!km_grid_start(&grid, m->arena, s->positions, s->n_atoms))
        return 0;
    for (int b = 0; b < s->n_bonds; b++) {
        const pair key = ordered(s->bonds[b].atom[0], s->bonds[b].atom[1]);
        if (link_between(m, key.of[0], key.of[1]))
            km_map_put(&bonds, m->arena, &key, sizeof key, 0);
    }
    for (int i = 0; i < s->n_atoms; i++) {
        if (m->end_of[i] < 0)
            continue;
        int near[MAX_NEAR];
        const int n_near = km_grid_gather(&grid, s->positions[i], longest_contact, near, MAX_NEAR);
        for (int k = 0; k < n_near; k++) {
            const pair key = ordered(i, near[k]);
            if (link_between(m, i, near[k]) && is_within_reach(s, i, near[k]) && !km_map_find(&bonds, &key, sizeof key))
                km_structure_add_bond(s, near[k], i);
        }
        km_grid_add(&grid, i);
    }
    return s->n_bonds - n_before;
}

bool km_link_mates(const km_records *records, km_structure *s, const km_notes *notes)
{
    KM_SCRATCH km_arena scratch = {0};
    mates m = {.arena = &scratch};
    const int count = records->n_mate_links > 0 && index_mates(&m, records, s) ? add_bonds(&m, s) : 0;
    if (count > 0)
        km_note(notes, KM_NOTE_INFO, "made %d declared bond%s between the assembly's copies", count,
                count > 1 ? "s" : "");
    return !scratch.failed && !s->arena.failed;
}

static void note_absent(mates *m, const km_mate_link *link, const km_structure *s, const km_notes *notes)
{
    const pair key = ends_of(m, link);
    int *is_done = km_map_find(&m->links, &key, sizeof key);
    const int i = m->atom_of[key.of[0]] - 1, j = m->atom_of[key.of[1]] - 1;
    if (!is_done || *is_done || i < 0 || j < 0)
        return;
    *is_done = 1;
    const bool has_water = s->residues[s->atoms[i].residue].kind == KM_RESIDUE_WATER ||
                           s->residues[s->atoms[j].residue].kind == KM_RESIDUE_WATER;
    km_note(notes,
            has_water            ? KM_NOTE_DETAIL
            : has_metal(s, i, j) ? KM_NOTE_INFO
                                 : KM_NOTE_WARNING,
            "the file bonds %s to %s of a symmetry mate that is not here, so that bond is not made",
            km_atom_label(s, i).text, km_atom_label(s, j).text);
}

bool km_note_absent_mates(const km_records *records, const km_structure *s, const km_notes *notes)
{
    KM_SCRATCH km_arena scratch = {0};
    mates m = {.arena = &scratch};
    if (records->n_mate_links > 0 && index_mates(&m, records, s)) {
        for (int b = 0; b < s->n_bonds; b++) {
            int *is_made = link_between(&m, s->bonds[b].atom[0], s->bonds[b].atom[1]);
            if (is_made)
                *is_made = 1;
        }
        for (int k = 0; k < records->n_mate_links; k++)
            note_absent(&m, &records->mate_links[k], s, notes);
    }
    return !scratch.failed;
}
