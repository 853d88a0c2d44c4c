/* A domain is a connected core of the graph of tertiary contacts. A collapsed disordered chain is as densely packed as
 * a fold, so a core must also have a predictor's confidence, or else helices and sheets. */
#include "molecule/beads/domains.h"

#include "base/disjoint_sets.h"
#include "base/math/box.h"
#include "molecule/beads/secondary.h"
#include "molecule/space/grid.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_NEAR = 256,
    LEAST_SEPARATION = 5, /* along the chain, in a tertiary contact */
    CORE_CONTACTS = 3,
    BURIED_CONTACTS = 7,
    LONGEST_LOOP = 20,
    LEAST_CORE = 10,
    ONE_MOTIF = 6,  /* the residues of the shortest helix or sheet */
    LEAST_PART = 40 /* of those into which a chain's core is cut */
};
static const double contact_distance = 1; /* nm, between alpha carbons */
static const double least_regular_share = 0.4;
static const double weak_interface = 0.15; /* as a share of the contacts within the smaller side */

typedef struct finder {
    const km_structure *s;
    const km_aligned_errors *errors;
    km_arena *arena;
    km_domains *out;
    km_trace trace;
    bool is_of_beads;
    int *first_contact, *contacts; /* residue r's are from first_contact[r] to first_contact[r + 1] */
    double *plddt;                 /* from 0 to 1; or NULL */
    bool *is_regular;
    int *part; /* the core or the piece of one that a residue is in, from 1; or 0 */
    int n_parts;
    int *scratch; /* for each residue, and one more */
} finder;

static int alpha_carbon(const km_structure *s, int r)
{
    return s->residues[r].kind == KM_RESIDUE_NUCLEIC ? -1 : km_find_atom(s, r, "CA");
}

/* Contacts */

static void lay_trace(finder *f)
{
    const km_structure *s = f->s;
    f->is_of_beads = s->n_atoms <= 2 * s->n_residues;
    for (int r = 0; r < s->n_residues; r++) {
        const int atom = alpha_carbon(s, r);
        f->trace.at[r] = atom >= 0 ? s->positions[atom] : (km_vec3){NAN, NAN, NAN};
        f->trace.chain[r] = r > 0 ? f->trace.chain[r - 1] + km_starts_chain(s, r) : 0;
    }
}

/* Chains of beads touch by chance, as in a snapshot of a condensate. */
static bool are_far_along(const finder *f, int a, int b, int separation)
{
    return f->trace.chain[a] == f->trace.chain[b] ? a - b >= separation || b - a >= separation : !f->is_of_beads;
}

/* Some small folds have little else to hold them. */
static void mark_if_disulfide(finder *f, int a, int b)
{
    const km_structure *s = f->s;
    const int i = s->residues[a].name[0] == 'C' ? km_find_atom(s, a, "SG") : -1,
              j = i >= 0 ? km_find_atom(s, b, "SG") : -1;
    if (j < 0 || !(km_distance(s->positions[i], s->positions[j]) < 0.25))
        return;
    for (int r = a > 0 ? a - 1 : a; r <= a + 1 && r < s->n_residues; r++)
        f->is_regular[r] = true;
}

/* Marks the sheets and disulfides on the way. */
static bool list_contacts(finder *f)
{
    const int n = f->trace.length;
    km_grid grid;
    if (!km_grid_start(&grid, f->arena, f->trace.at, n))
        return false;
    for (int r = 0; r < n; r++)
        if (km_is_finite(f->trace.at[r]))
            km_grid_add(&grid, r);
    for (int r = 0, count = 0, near[MOST_NEAR]; r < n; f->first_contact[++r] = count) {
        const int n_near =
            km_is_finite(f->trace.at[r]) ? km_grid_gather(&grid, f->trace.at[r], contact_distance, near, MOST_NEAR) : 0;
        if (!KM_RESERVE(f->arena, f->contacts, count + n_near + 1))
            return false;
        for (int k = 0; k < n_near; k++) {
            if (!are_far_along(f, r, near[k], 3))
                continue;
            km_mark_if_bridged(&f->trace, r, near[k], f->is_regular);
            mark_if_disulfide(f, r, near[k]);
            if (are_far_along(f, r, near[k], LEAST_SEPARATION))
                f->contacts[count++] = near[k];
        }
    }
    return true;
}

/* In a file of beads at their residues' centres of mass, helices are hard to see. But a domain's bonds have kept the
 * structure's lengths, and a free chain's are all near 0.38 nm. */
static void mark_held_bonds(finder *f)
{
    for (int r = 1; r < f->trace.length; r++) {
        const double length = km_distance(f->trace.at[r - 1], f->trace.at[r]);
        f->is_regular[r] |= f->trace.chain[r - 1] == f->trace.chain[r] && length > 0.47 && length < 0.9;
    }
}

/* Confidence */

static bool has_one_value_per_residue(const finder *f)
{
    const km_atom *atoms = f->s->atoms;
    for (int i = 1; i < f->s->n_atoms; i++)
        if (atoms[i].residue == atoms[i - 1].residue && atoms[i].b_factor != atoms[i - 1].b_factor)
            return false;
    return !f->is_of_beads;
}

/* The column of B-factors holds pLDDT if it is in range and rises with burial, where a B-factor falls. Written as
 * AlphaFold 2 writes it, it need only not fall much. */
static bool holds_plddt(const finder *f, double *highest)
{
    double n = 0, b = 0, c = 0, bb = 0, cc = 0, bc = 0, lowest = INFINITY;
    *highest = 0;
    for (int r = 0; r < f->trace.length; r++) {
        const int atom = alpha_carbon(f->s, r);
        if (atom < 0)
            continue;
        const double value = f->s->atoms[atom].b_factor, contacts = f->first_contact[r + 1] - f->first_contact[r];
        n++, b += value, c += contacts, bb += value * value, cc += contacts * contacts, bc += value * contacts;
        lowest = fmin(lowest, value);
        *highest = fmax(*highest, value);
    }
    if (!(lowest > 0 && *highest > lowest && *highest <= 100))
        return false;
    const bool is_crystal = f->s->has_box && km_box_width(&f->s->box) >= 1;
    const double least_correlation = has_one_value_per_residue(f) ? -0.15 : 0.2;
    return f->errors || (!is_crystal && n * bc - b * c > least_correlation * sqrt((n * bb - b * b) * (n * cc - c * c)));
}

static void read_plddt(finder *f)
{
    double highest;
    if (holds_plddt(f, &highest))
        f->plddt = KM_NEW(f->arena, double, f->trace.length);
    for (int r = 0; f->plddt && r < f->trace.length; r++)
        if (alpha_carbon(f->s, r) >= 0)
            f->plddt[r] = f->s->atoms[alpha_carbon(f->s, r)].b_factor / (highest > 1 ? 100.0 : 1.0);
}

static double logistic(double x) { return 1 / (1 + exp(-x)); }

/* Whether CALVADOS would restrain the two (von Buelow et al., 2025). */
static bool is_confident(const finder *f, int a, int b)
{
    double weight = f->plddt ? logistic(50 * (fmin(f->plddt[a], f->plddt[b]) - 0.8)) : 1;
    if (f->errors) {
        const size_t i = (size_t)f->errors->row_of_residue[a], j = (size_t)f->errors->row_of_residue[b];
        const size_t size = (size_t)f->errors->size;
        weight *= logistic(-15 * ((f->errors->values[i * size + j] + f->errors->values[j * size + i]) / 2 - 0.3));
    }
    return weight >= 0.05;
}

static bool is_predicted(const finder *f) { return f->plddt || f->errors; }

static void drop_unsure_contacts(finder *f)
{
    for (int r = 0, k = 0, count = 0; r < f->trace.length; f->first_contact[++r] = count)
        for (const int end = f->first_contact[r + 1]; k < end; k++)
            if (is_confident(f, r, f->contacts[k]))
                f->contacts[count++] = f->contacts[k];
}

/* Cores */

static int count_contacts_in(const finder *f, int r, int part)
{
    int count = 0;
    for (int k = f->first_contact[r]; k < f->first_contact[r + 1]; k++)
        count += f->part[f->contacts[k]] == part;
    return count;
}

static bool is_near_regular(const finder *f, int r)
{
    for (int k = r - LONGEST_LOOP / 2; k <= r + LONGEST_LOOP / 2; k++)
        if (k >= 0 && k < f->trace.length && f->trace.chain[k] == f->trace.chain[r] && f->is_regular[k])
            return true;
    return false;
}

static void find_cores(finder *f)
{
    const int n = f->trace.length;
    for (int r = 0; r < n; r++)
        f->part[r] = is_predicted(f) || is_near_regular(f, r);
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (int r = 0; r < n; r++)
            if (f->part[r] && count_contacts_in(f, r, 1) < CORE_CONTACTS) {
                f->part[r] = 0;
                shrank = true;
            }
    }
    int *set = f->scratch;
    for (int r = 0; r < n; r++)
        set[r] = r;
    for (int r = 0; r < n; r++)
        for (int k = f->first_contact[r]; f->part[r] && k < f->first_contact[r + 1]; k++)
            if (f->part[f->contacts[k]])
                km_unite(set, r, f->contacts[k]);
    for (int r = 0; r < n; r++)
        if (f->part[r])
            f->part[r] = set[r] == r ? ++f->n_parts : f->part[km_find_leader(set, r)];
}

/* Where along its residues a part has the fewest contacts across, for its size; 0 if it holds together. */
static int find_weakest_cut(finder *f, const int members[], int count)
{
    const int part = f->part[members[0]];
    int total = 0, within_first = 0, across = 0, best = 0;
    double least = weak_interface;
    for (int m = 0; m < count; m++)
        total += count_contacts_in(f, members[m], part);
    for (int cut = 1; cut < count; cut++) {
        const int r = members[cut - 1];
        for (int k = f->first_contact[r]; k < f->first_contact[r + 1]; k++)
            if (f->part[f->contacts[k]] == part) {
                across += f->contacts[k] > r ? 1 : -1;
                within_first += f->contacts[k] < r;
            }
        const bool may_cut =
            f->trace.chain[r] != f->trace.chain[members[cut]] || (cut >= LEAST_PART && count - cut >= LEAST_PART);
        const double share = across / fmax(1, fmin(within_first, 0.5 * total - within_first - across));
        if (may_cut && share < least) {
            least = share;
            best = cut;
        }
    }
    return best;
}

/* Domains */

static bool is_folded(const finder *f, const int members[], int count)
{
    int n_regular = 0;
    for (int m = 0; m < count; m++)
        n_regular += f->is_regular[members[m]];
    const int least_regular =
        f->is_of_beads ? 2 * ONE_MOTIF : ONE_MOTIF; /* free beads now and then form one by chance */
    return count >= LEAST_CORE && (is_predicted(f) || n_regular >= fmax(least_regular, least_regular_share * count));
}

static bool is_near_chain_end(const finder *f, int r)
{
    const int before = r - LONGEST_LOOP / 2, after = r + LONGEST_LOOP / 2;
    return before < 0 || after >= f->trace.length || f->trace.chain[before] != f->trace.chain[after];
}

/* A linker or a long tail may lie on a domain's surface in one structure, and is left free. */
static bool may_end_domain(const finder *f, int r)
{
    return is_predicted(f) || f->is_regular[r] || is_near_chain_end(f, r);
}

static bool is_loop_between(const finder *f, int first, int last)
{
    for (int r = first + 1; r < last && last - first <= LONGEST_LOOP; r++)
        if (f->out->of_residue[r] || alpha_carbon(f->s, r) < 0)
            return false;
    return last - first <= LONGEST_LOOP && f->trace.chain[first] == f->trace.chain[last];
}

static void add_domain(finder *f, const int members[], int count)
{
    int last = -1;
    f->out->count++;
    while (count > 0 && !may_end_domain(f, members[count - 1]))
        count--;
    for (int m = 0; m < count; m++) {
        const int r = members[m];
        if (!may_end_domain(f, r) && (last < 0 || count_contacts_in(f, r, f->part[r]) < BURIED_CONTACTS))
            continue;
        for (int k = last >= 0 && is_loop_between(f, last, r) ? last + 1 : r; k <= r; k++)
            if (is_confident(f, k, k))
                f->out->of_residue[k] = f->out->count;
        last = r;
    }
}

/* Aligned errors tell by themselves which domains move apart. */
static void divide_part(finder *f, int part)
{
    int *members = f->scratch, count = 0;
    for (int r = 0; r < f->trace.length; r++)
        if (f->part[r] == part)
            members[count++] = r;
    for (int cut; !f->errors && count > 0 && (cut = find_weakest_cut(f, members, count)) > 0; count = cut) {
        f->n_parts++;
        for (int m = cut; m < count; m++)
            f->part[members[m]] = f->n_parts;
    }
    if (is_folded(f, members, count))
        add_domain(f, members, count);
}

static void number_in_order(finder *f)
{
    int *number = f->scratch, *domain = f->out->of_residue;
    memset(number, 0, ((size_t)f->trace.length + 1) * sizeof *number);
    f->out->count = 0;
    for (int r = 0; r < f->trace.length; r++) {
        if (domain[r] && !number[domain[r]])
            number[domain[r]] = ++f->out->count;
        domain[r] = number[domain[r]];
    }
}

bool km_find_domains(const km_structure *structure, const km_aligned_errors *errors, km_arena *arena, km_domains *out)
{
    const int n = structure->n_residues;
    *out = (km_domains){.of_residue = KM_NEW(arena, int, n)};
    finder f = {.s = structure,
                .errors = errors,
                .arena = arena,
                .out = out,
                .trace = {n, KM_NEW(arena, km_vec3, n), KM_NEW(arena, int, n)},
                .first_contact = KM_NEW(arena, int, n + 1),
                .is_regular = KM_NEW(arena, bool, n),
                .part = KM_NEW(arena, int, n),
                .scratch = KM_NEW(arena, int, n + 1)};
    if (arena->failed)
        return false;
    lay_trace(&f);
    if (!list_contacts(&f))
        return false;
    km_mark_helices(&f.trace, f.is_regular);
    if (f.is_of_beads)
        mark_held_bonds(&f);
    read_plddt(&f);
    drop_unsure_contacts(&f);
    find_cores(&f);
    for (int part = 1; part <= f.n_parts; part++)
        divide_part(&f, part);
    number_in_order(&f);
    out->evidence = errors ? (f.plddt ? "pLDDT and PAE" : "PAE") : f.plddt ? "pLDDT" : "contacts";
    return !arena->failed;
}

/* As a selection */

static bool continues_range(const km_structure *s, const int domain[], int r)
{
    return r > 0 && r < s->n_residues && domain[r] == domain[r - 1] && !km_starts_chain(s, r) &&
           s->residues[r].number >= s->residues[r - 1].number;
}

static int write_range(char *text, size_t room, const km_residue *first, const km_residue *last)
{
    const char codes[2][2] = {{first->insertion_code}, {last->insertion_code}};
    return first == last ? snprintf(text, room, " %d%s", first->number, codes[0])
                         : snprintf(text, room, " %d%s-%d%s", first->number, codes[0], last->number, codes[1]);
}

const char *km_describe_domain(const km_structure *s, const km_domains *domains, int domain, km_arena *arena)
{
    enum { ROOM = 64 }; /* for a chain's name and a range */
    bool has_chains = false;
    for (int r = 1; r < s->n_residues; r++)
        has_chains |= strcmp(s->residues[r].chain, s->residues[0].chain) != 0;
    char *text = NULL;
    const char *chain = NULL;
    for (int r = 0, length = 0; r < s->n_residues; r++) {
        const km_residue *first = &s->residues[r];
        if (domains->of_residue[r] != domain)
            continue;
        while (continues_range(s, domains->of_residue, r + 1))
            r++;
        if (!KM_RESERVE(arena, text, length + 2 * ROOM))
            return NULL;
        if (!has_chains && !chain)
            length += snprintf(text + length, ROOM, "resid");
        else if (!chain || strcmp(chain, first->chain) != 0)
            length += snprintf(text + length, ROOM, "%schain %s and resid", chain ? " or " : "",
                               first->chain[0] ? first->chain : "\"\"");
        chain = first->chain;
        length += write_range(text + length, ROOM, first, &s->residues[r]);
    }
    return text;
}
