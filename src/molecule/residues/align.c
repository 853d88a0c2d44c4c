/* Dynamic programming with affine gaps (Needleman and Wunsch, 1970; Gotoh, 1982). */
#include "molecule/residues/align.h"

#include "base/arena.h"

#include <limits.h>
#include <string.h>

enum { N_AMINO_ACIDS = 20, N_LETTERS = 'Z' - 'A' + 1, NEVER = INT_MIN / 2, FAVOUR = 10 };

/* The lower triangle of BLOSUM62 (Henikoff and Henikoff, 1992). */
static const char amino_acids[] = "ARNDCQEGHILKMFPSTWYV";
static const short blosum[N_AMINO_ACIDS][N_AMINO_ACIDS] = {
    {4},
    {-1, 5},
    {-2, 0, 6},
    {-2, -2, 1, 6},
    {0, -3, -3, -3, 9},
    {-1, 1, 0, 0, -3, 5},
    {-1, 0, 0, 2, -4, 2, 5},
    {0, -2, 0, -1, -3, -2, -2, 6},
    {-2, 0, 1, -1, -3, 0, 0, -2, 8},
    {-1, -3, -3, -3, -1, -3, -3, -4, -3, 4},
    {-1, -2, -3, -4, -1, -2, -3, -4, -3, 2, 4},
    {-1, 2, 0, -1, -3, 1, 1, -2, -1, -3, -2, 5},
    {-1, -1, -2, -3, -1, 0, -2, -3, -2, 1, 2, -1, 5},
    {-2, -3, -3, -3, -2, -3, -3, -3, -1, 0, 0, -3, 0, 6},
    {-1, -2, -2, -1, -3, -1, -1, -2, -2, -3, -3, -1, -2, -4, 7},
    {1, -1, 1, 0, -1, 0, 0, 0, -1, -2, -2, 0, -1, -2, -1, 4},
    {0, -1, 0, -1, -1, -1, -1, -2, -2, -1, -1, -1, -1, -2, -1, 1, 5},
    {-3, -3, -4, -4, -2, -2, -3, -2, -2, -3, -2, -3, -1, 1, -4, -3, -2, 11},
    {-2, -2, -2, -3, -2, -1, -2, -3, 2, -1, -1, -2, -1, 3, -3, -2, -2, 2, 7},
    {0, -3, -3, -3, -1, -2, -2, -3, -3, 3, 1, -2, 1, -1, -2, -2, 0, -3, -1, 4},
};

/* Two unrelated bases score nothing on average. */
static int score_letters(char a, char b, bool is_nucleic)
{
    const char *letters = is_nucleic ? "AGCU" : amino_acids, *first = strchr(letters, a), *second = strchr(letters, b);
    if (!first || !second)
        return 0;
    const long i = first - letters, j = second - letters;
    if (is_nucleic)
        return i == j ? 5 : i / 2 == j / 2 ? -1 : -2;
    return i > j ? blosum[i][j] : blosum[j][i];
}

/* A stem outlasts its letters. A dot in the query may only mean that nothing is known, so it is never penalized. */
static int score_pairing(char query, char subject)
{
    if (query == subject)
        return query == '.' ? 1 : 5;
    if (query == '.')
        return 0;
    return subject == '.' ? -2 : query == '|' || subject == '|' ? 0 : -5;
}

typedef struct gap_cost {
    int first, further;
} gap_cost;

static gap_cost cost_in(const km_align_def *def, bool is_secondary)
{
    return (gap_cost){(def->is_nucleic ? 17 : 12) + (is_secondary ? 7 : 0), 1};
}

/* Of residues that the query has before the subject's residue j. */
static gap_cost cost_of_insertion(const km_align_def *def, int j)
{
    if (j == 0 || j == def->n_subject || def->sites[j] == KM_AFTER_BREAK)
        return (gap_cost){0, 0};
    return cost_in(def, def->sites[j - 1] == KM_IN_SECONDARY && def->sites[j] == KM_IN_SECONDARY);
}

/* Of the subject's residue j, before the query's residue i. */
static gap_cost cost_of_deletion(const km_align_def *def, int i, int j)
{
    return i == 0 || i == def->n_query ? (gap_cost){0, 0} : cost_in(def, def->sites[j] == KM_IN_SECONDARY);
}

/* What a cell remembers: how its best alignment ends, and whether its best gaps of each kind began earlier. */
enum { PAIRED, INSERTED, DELETED, ENDING = 3, INSERTION_GOES_ON = 4, DELETION_GOES_ON = 8 };

static int extend_gap(int in_gap, int best, gap_cost cost, unsigned flag, unsigned *step)
{
    const int longer = in_gap - cost.further, opened = best - cost.first;
    *step |= longer > opened ? flag : 0;
    return longer > opened ? longer : opened;
}

/* `best` and `inserted` hold the row before, and then this one. */
static void fill_row(const km_align_def *def, int i, int best[], int inserted[], unsigned char steps[])
{
    int scores[N_LETTERS] = {0}, diagonal = NEVER, deleted = NEVER;
    for (int k = 0; i > 0 && k < N_LETTERS; k++)
        scores[k] = score_letters(def->query[i - 1], (char)('A' + k), def->is_nucleic);
    for (int j = 0; j <= def->n_subject; j++) {
        unsigned step = 0;
        int paired = i > 0 && j > 0 ? diagonal + scores[def->subject[j - 1] - 'A'] : i + j == 0 ? 0 : NEVER;
        if (i > 0 && j > 0 && def->query_pairing)
            paired += score_pairing(def->query_pairing[i - 1], def->subject_pairing[j - 1]);
        if (i > 0 && j > 0 && def->favoured && def->favoured[i - 1] == j - 1)
            paired += FAVOUR;
        diagonal = best[j];
        inserted[j] =
            i > 0 ? extend_gap(inserted[j], best[j], cost_of_insertion(def, j), INSERTION_GOES_ON, &step) : NEVER;
        if (j > 0)
            deleted = extend_gap(deleted, best[j - 1], cost_of_deletion(def, i, j - 1), DELETION_GOES_ON, &step);
        const int gapped = inserted[j] >= deleted ? inserted[j] : deleted;
        best[j] = paired >= gapped ? paired : gapped;
        steps[j] = (unsigned char)(step | (paired >= gapped ? PAIRED : gapped == inserted[j] ? INSERTED : DELETED));
    }
}

bool km_align_sequences(const km_align_def *def, int match[], int *score)
{
    KM_SCRATCH km_arena scratch = {0};
    const size_t width = (size_t)def->n_subject + 1;
    unsigned char *steps = KM_NEW(&scratch, unsigned char, width *((size_t)def->n_query + 1));
    int *best = KM_NEW(&scratch, int, width), *inserted = KM_NEW(&scratch, int, width);
    if (!steps || !best || !inserted)
        return false;
    for (int i = 0; i <= def->n_query; i++)
        fill_row(def, i, best, inserted, steps + width * (size_t)i);
    *score = best[def->n_subject];
    unsigned gap = PAIRED; /* the one that the path is in */
    for (int i = def->n_query, j = def->n_subject; i > 0;) {
        const unsigned step = steps[width * (size_t)i + (size_t)j], kind = gap != PAIRED ? gap : step & ENDING;
        j -= kind != INSERTED;
        if (kind != DELETED)
            match[--i] = kind == PAIRED ? j : -1;
        gap = step & (kind == INSERTED ? INSERTION_GOES_ON : DELETION_GOES_ON) ? kind : PAIRED;
    }
    return true;
}
