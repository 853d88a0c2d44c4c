/* k (1 + cos(periodicity phi - phase)) */
#include "forces/bonded/form.h"

#include <stdlib.h>
#include <string.h>

/* k + cosine cos(periodicity phi) + sine sin(periodicity phi) */
typedef struct harmonic {
    int periodicity; /* not negative */
    double k, cosine, sine;
} harmonic;

/* Consecutive terms on the same four atoms, by rising periodicity. */
typedef struct torsion {
    int atom[4], begin, end;
} torsion;

static int compare_periodicities(const void *a, const void *b)
{
    return ((const harmonic *)a)->periodicity - ((const harmonic *)b)->periodicity;
}

static bool prepare(const km_parameters *p, double coulomb, km_arena *arena, km_form_terms *all)
{
    (void)coulomb;
    torsion *torsions = KM_NEW(arena, torsion, p->n_torsions);
    harmonic *harmonics = KM_NEW(arena, harmonic, p->n_torsions);
    int count = 0;
    for (int k = 0, n = 0; torsions && harmonics && k < p->n_torsions; k++) {
        const km_torsion_term *t = &p->torsions[k];
        if (t->k == 0)
            continue;
        if (count == 0 || memcmp(torsions[count - 1].atom, t->atom, sizeof t->atom) != 0)
            torsions[count++] = (torsion){{t->atom[0], t->atom[1], t->atom[2], t->atom[3]}, n, n};
        const double phase = t->periodicity < 0 ? -t->phase : t->phase;
        harmonics[n++] = (harmonic){abs((int)t->periodicity), t->k, t->k * cos(phase), t->k * sin(phase)};
        torsions[count - 1].end = n;
    }
    for (int k = 0; k < count; k++)
        qsort(harmonics + torsions[k].begin, (size_t)(torsions[k].end - torsions[k].begin), sizeof *harmonics,
              compare_periodicities);
    *all = (km_form_terms){count, sizeof *torsions, torsions, harmonics};
    return torsions && harmonics;
}

static double evaluate(km_target to, km_form_terms all, km_term_list list)
{
    double total = 0;
    for (int k = 0; k < list.count; k++) {
        const torsion *t = (const torsion *)all.terms + list.terms[k];
        const km_dihedral angle = km_dihedral_of(to, t->atom);
        double cosine = 1, sine = 0, energy = 0, slope = 0; /* of n times the angle */
        for (int h = t->begin, n = 0; h < t->end; h++) {
            const harmonic *term = (const harmonic *)all.tables + h;
            for (; n < term->periodicity; n++) {
                const double next_cosine = cosine * angle.cosine - sine * angle.sine;
                sine = sine * angle.cosine + cosine * angle.sine;
                cosine = next_cosine;
            }
            energy += term->k + term->cosine * cosine + term->sine * sine;
            slope += n * (term->sine * cosine - term->cosine * sine);
        }
        km_add_dihedral_force(to, t->atom, &angle, slope);
        total += km_counted_once(to, t->atom, energy);
    }
    return total;
}

const km_evaluator km_torsion_form = {KM_TERM_TORSION, evaluate, prepare};
