#include "molecule/chemistry/protonate.h"

#include "molecule/chemistry/open_babel.h"

#include <math.h>

static const double ph = 7;

/* A proton that can go or come. One rule's pKa may depend on those that did before it. */
typedef struct site {
    int atom;
    double pka;
} site;

typedef struct titration {
    const km_chemistry_tables *tables;
    const km_proton_role *roles;
    km_compound *compound;
    km_arena *arena;
    km_pattern_kind kind;
    site found;
    site *sites[2]; /* of acids and of bases, the strongest first */
    int n_sites[2], n_taken[2];
} titration;

static void move_proton(km_compound *c, int atom, int count)
{
    c->atoms[atom].charge += count;
    c->atoms[atom].n_hydrogens += count;
}

static void consider(void *user, int pattern, const int atoms[4])
{
    titration *t = user;
    const double pka = t->tables->patterns[t->kind].figures[pattern].value[0];
    const km_proton_role role = t->roles[atoms[0]];
    const bool is_open = t->kind == KM_ACID ? role != KM_PROTONS_FIXED
                                            : role == (t->kind == KM_BASE ? KM_PROTONS_FREE : KM_PROTONS_AT_METAL);
    if (is_open && (t->found.atom < 0 || (t->kind == KM_BASE ? pka > t->found.pka : pka < t->found.pka)))
        t->found = (site){atoms[0], pka};
}

static km_status find_strongest(titration *t, km_pattern_kind kind, km_error *err)
{
    const km_patterns *rules = &t->tables->patterns[kind];
    t->kind = kind;
    t->found.atom = -1;
    return km_match_smarts(t->compound, KM_DAYLIGHT, rules->smarts, rules->count, consider, t, err);
}

/* Lists the sites of one kind as far as they may be needed, and leaves the compound as it was. */
static km_status list_sites(titration *t, bool bases, bool beyond_ph, km_error *err)
{
    const int proton = bases ? 1 : -1;
    while (true) {
        KM_TRY(find_strongest(t, bases ? KM_BASE : KM_ACID, err));
        const bool is_charged = proton * (t->found.pka - ph) > 0;
        if (t->found.atom < 0 || !(is_charged || beyond_ph))
            break;
        if (!KM_RESERVE(t->arena, t->sites[bases], t->n_sites[bases] + 1))
            return km_no_memory(err, "a ligand");
        t->n_taken[bases] += is_charged;
        t->sites[bases][t->n_sites[bases]++] = t->found;
        move_proton(t->compound, t->found.atom, proton);
    }
    for (int k = 0; k < t->n_sites[bases]; k++)
        move_proton(t->compound, t->sites[bases][k].atom, -proton);
    return KM_OK;
}

/* Charges one more site of one kind or one fewer of the other, whichever is nearer to doing so of itself. */
static bool shift_charge(titration *t, bool upwards)
{
    const int more = upwards, fewer = !upwards;
    const double adding =
        t->n_taken[more] < t->n_sites[more] ? fabs(t->sites[more][t->n_taken[more]].pka - ph) : INFINITY;
    const double undoing = t->n_taken[fewer] > 0 ? fabs(t->sites[fewer][t->n_taken[fewer] - 1].pka - ph) : INFINITY;
    if (isinf(adding) && isinf(undoing))
        return false;
    t->n_taken[adding < undoing ? more : fewer] += adding < undoing ? 1 : -1;
    return true;
}

km_status km_protonate(const km_chemistry_tables *tables, const km_proton_role roles[], const int *change,
                       km_compound *compound, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    titration t = {.tables = tables, .roles = roles, .compound = compound, .arena = &scratch};
    int n_given_up = 0;
    while (true) {
        KM_TRY(find_strongest(&t, KM_DONOR, err));
        if (t.found.atom < 0)
            break;
        move_proton(compound, t.found.atom, -1);
        n_given_up++;
    }
    for (int bases = 0; bases < 2; bases++)
        KM_TRY(list_sites(&t, bases, change != NULL, err));
    for (int now; change && (now = t.n_taken[1] - t.n_taken[0] - n_given_up) != *change;)
        if (!shift_charge(&t, now < *change))
            return km_fail(err, KM_ERR_INPUT,
                           "it has too few acidic or basic groups for the `charge` in `ligands`; correct that, or give "
                           "its `smiles`");
    for (int bases = 0; bases < 2; bases++)
        for (int k = 0; k < t.n_taken[bases]; k++)
            move_proton(compound, t.sites[bases][k].atom, bases ? 1 : -1);
    return KM_OK;
}
