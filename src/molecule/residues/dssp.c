#include "molecule/residues/dssp.h"

#include "base/disjoint_sets.h"
#include "base/math/vec3.h"
#include "molecule/residue.h"
#include "molecule/space/grid.h"

#include <string.h>

#define DIPOLES 2.7888       /* kcal/mol nm: the product of the partial charges, with Coulomb's constant */
#define WEAKEST_BOND (-0.5)  /* kcal/mol */
#define REACH 0.9            /* nm, between alpha carbons */
#define LONGEST_PEPTIDE 0.25 /* nm */

enum { MOST_NEAR = 128, WIDEST_BULGE = 4 };

typedef struct peptide {
    km_vec3 N, H, C, O;
    int piece; /* the first residue of its unbroken stretch of backbone; -1 if it has none */
    bool donates, is_in_helix, is_in_alpha, is_in_sheet, is_bridged;
    int acceptors[2]; /* of its NH: the two strongest, or -1 */
    double energies[2];
} peptide;

/* Two residues that lie side by side; the first is the earlier. */
typedef struct bridge {
    int first, second;
    bool is_parallel;
} bridge;

typedef struct finder {
    int count;
    peptide *residues;
    km_vec3 *CA;
    int n_bridges;
    bridge *bridges; /* in the order of their first residues */
    int *set;        /* disjoint sets of residues */
    km_arena scratch;
} finder;

/* The amide's hydrogen is placed opposite the oxygen before it. */
static void read_backbone(finder *f, const km_structure *s, int r)
{
    peptide *own = &f->residues[r];
    *own = (peptide){.piece = -1, .acceptors = {-1, -1}, .energies = {WEAKEST_BOND, WEAKEST_BOND}};
    if (s->residues[r].kind != KM_RESIDUE_PROTEIN)
        return;
    static const char *const names[] = {"N", "CA", "C", "O"};
    km_vec3 *const places[] = {&own->N, &f->CA[r], &own->C, &own->O};
    for (int k = 0; k < 4; k++) {
        const int atom = km_find_atom(s, r, names[k]);
        if (atom < 0)
            return;
        *places[k] = s->positions[atom];
    }
    const bool goes_on = r > 0 && own[-1].piece >= 0 && km_distance(own[-1].C, own->N) < LONGEST_PEPTIDE;
    own->piece = goes_on ? own[-1].piece : r;
    own->donates = goes_on && strcmp(km_residue_type(&s->residues[r]), "PRO") != 0;
    if (goes_on)
        own->H = km_add_scaled(own->N, 0.1, km_unit(km_sub(own[-1].C, own[-1].O)));
}

static void try_bond(peptide *donor, const peptide *acceptor, int number)
{
    const double energy = DIPOLES * (1 / km_distance(donor->N, acceptor->O) + 1 / km_distance(donor->H, acceptor->C) -
                                     1 / km_distance(donor->H, acceptor->O) - 1 / km_distance(donor->N, acceptor->C));
    const int weaker = donor->energies[1] > donor->energies[0];
    if (energy < donor->energies[weaker]) {
        donor->energies[weaker] = energy;
        donor->acceptors[weaker] = number;
    }
}

static void find_hydrogen_bonds(finder *f)
{
    km_grid grid;
    if (!km_grid_start(&grid, &f->scratch, f->CA, f->count))
        return;
    for (int r = 0; r < f->count; r++)
        if (f->residues[r].piece >= 0)
            km_grid_add(&grid, r);
    for (int r = 0, near[MOST_NEAR]; r < f->count; r++) {
        const int n_near = f->residues[r].donates ? km_grid_gather(&grid, f->CA[r], REACH, near, MOST_NEAR) : 0;
        for (int k = 0; k < n_near; k++)
            if (near[k] != r && near[k] != r - 1)
                try_bond(&f->residues[r], &f->residues[near[k]], near[k]);
    }
}

static bool is_unbroken(const finder *f, int first, int last)
{
    return first >= 0 && last < f->count && f->residues[last].piece >= 0 && f->residues[last].piece <= first;
}

/* From the CO of one residue to the NH of the other. */
static bool is_bonded(const finder *f, int acceptor, int donor)
{
    return f->residues[donor].acceptors[0] == acceptor || f->residues[donor].acceptors[1] == acceptor;
}

/* Sheets */

static void try_bridge(finder *f, int i, int j)
{
    if (j < i + 3 || !is_unbroken(f, j - 1, j + 1))
        return;
    const bool is_parallel =
        (is_bonded(f, i - 1, j) && is_bonded(f, j, i + 1)) || (is_bonded(f, j - 1, i) && is_bonded(f, i, j + 1));
    const bool is_antiparallel =
        (is_bonded(f, i, j) && is_bonded(f, j, i)) || (is_bonded(f, i - 1, j + 1) && is_bonded(f, j - 1, i + 1));
    if (!(is_parallel || is_antiparallel) || !KM_RESERVE(&f->scratch, f->bridges, f->n_bridges + 1))
        return;
    f->bridges[f->n_bridges++] = (bridge){i, j, is_parallel};
    f->residues[i].is_bridged = f->residues[j].is_bridged = true;
}

/* Each kind of bridge has a bond from the NH of i or i + 1 to the CO of j or j - 1. Some are listed twice. */
static void find_bridges(finder *f)
{
    for (int i = 0; i < f->count; i++)
        for (int k = 0; k < 8 && is_unbroken(f, i - 1, i + 1); k++)
            try_bridge(f, i, f->residues[i + k / 4].acceptors[k % 2] + k / 2 % 2);
}

static void add_strand(finder *f, int first, int last, int member)
{
    for (int r = first; r <= last; r++) {
        f->residues[r].is_in_sheet = true;
        km_unite(f->set, r, member);
    }
}

/* Two bridges are of one ladder if they follow each other, or if a bulge lies between them: at most one more residue on
 * one strand and four on the other. A bridge that stays alone makes no sheet. */
static void try_ladder(finder *f, bridge a, bridge b)
{
    const int low = a.is_parallel ? a.second : b.second, high = a.is_parallel ? b.second : a.second;
    const int along = b.first - a.first, across = high - low;
    if (a.is_parallel != b.is_parallel || along < 1 || across < 0 || across > WIDEST_BULGE + 1 ||
        (along > 2 && across > 2) || !is_unbroken(f, a.first, b.first) || !is_unbroken(f, low, high))
        return;
    add_strand(f, a.first, b.first, low);
    add_strand(f, low, high, low);
}

static void find_sheets(finder *f)
{
    for (int a = 0; a < f->n_bridges; a++)
        for (int b = a + 1; b < f->n_bridges && f->bridges[b].first <= f->bridges[a].first + WIDEST_BULGE + 1; b++)
            try_ladder(f, f->bridges[a], f->bridges[b]);
}

/* Helices */

static bool starts_turn(const finder *f, int r, int span)
{
    return is_unbroken(f, r, r + span) && is_bonded(f, r, r + span);
}

/* Two turns in a row make one. An alpha helix may take residues from a sheet. The others yield to a sheet or a lone
 * bridge, and a 3-10 helix also to an alpha helix. */
static void find_helices(finder *f, int span)
{
    for (int r = 1; r < f->count; r++) {
        bool is_helix = starts_turn(f, r - 1, span) && starts_turn(f, r, span);
        for (int k = r; is_helix && span != 4 && k < r + span; k++)
            is_helix =
                !f->residues[k].is_in_sheet && !f->residues[k].is_bridged && (span == 5 || !f->residues[k].is_in_alpha);
        for (int k = r; is_helix && k < r + span; k++) {
            f->residues[k].is_in_helix = true;
            f->residues[k].is_in_alpha |= span == 4;
        }
    }
}

static void number_parts(finder *f, int out[])
{
    const peptide *all = f->residues;
    int *first_of_sheet = KM_NEW(&f->scratch, int, f->count); /* by its leader, from 1 */
    for (int r = 0; first_of_sheet && r < f->count; r++) {
        if (all[r].is_in_helix) {
            out[r] = is_unbroken(f, r - 1, r) && all[r - 1].is_in_helix ? out[r - 1] : r;
        } else if (all[r].is_in_sheet) {
            int *first = &first_of_sheet[km_find_leader(f->set, r)];
            *first = *first ? *first : r + 1;
            out[r] = *first - 1;
        } else {
            out[r] = -1;
        }
    }
}

/* The last two may be NULL. */
static int *assign(const km_structure *structure, km_arena *arena, int acceptors[], char letters[])
{
    finder f = {.count = structure->n_residues};
    f.residues = KM_NEW(&f.scratch, peptide, f.count);
    f.CA = KM_NEW(&f.scratch, km_vec3, f.count);
    f.set = KM_NEW(&f.scratch, int, f.count);
    int *out = KM_NEW(arena, int, f.count);
    if (out && !f.scratch.failed) {
        for (int r = 0; r < f.count; r++) {
            f.set[r] = r;
            read_backbone(&f, structure, r);
        }
        find_hydrogen_bonds(&f);
        find_bridges(&f);
        find_sheets(&f);
        find_helices(&f, 4);
        find_helices(&f, 3);
        find_helices(&f, 5);
        number_parts(&f, out);
        for (int r = 0; letters && r < f.count; r++)
            letters[r] = (char)(f.residues[r].is_in_helix ? 'H' : f.residues[r].is_in_sheet ? 'E' : '-');
        for (int r = 0; acceptors && r < f.count; r++)
            acceptors[r] = f.residues[r].acceptors[f.residues[r].energies[1] < f.residues[r].energies[0]];
    }
    const bool failed = f.scratch.failed;
    km_arena_free(&f.scratch);
    return failed ? NULL : out;
}

int *km_find_secondary(const km_structure *structure, km_arena *arena) { return assign(structure, arena, NULL, NULL); }

int *km_find_secondary_with_bonds(const km_structure *structure, km_arena *arena, int acceptors[])
{
    return assign(structure, arena, acceptors, NULL);
}

char *km_secondary_letters(const km_structure *structure, km_arena *arena)
{
    char *letters = KM_NEW(arena, char, structure->n_residues + 1);
    return letters && assign(structure, arena, NULL, letters) ? letters : NULL;
}
