#include "molecule/residues/bases.h"

#include "base/math/constants.h"
#include "base/math/frames.h"
#include "base/math/rotation.h"
#include "molecule/residues/pair_table.h"

#include <ctype.h>
#include <string.h>

/* Bases */

const km_base_form *km_base_form_of(char letter)
{
    static const km_base_form forms[] = {
        {{"N1", "N9", "N7"}, {{-0.0668, 0.0532, 0}, {-0.1291, 0.4498, 0}, {0.0877, 0.3902, 0}}, {-0.068, 0.272, 0}},
        {{"N3", "N1", "C5"}, {{-0.0391, 0.2344, 0}, {-0.1285, 0.4542, 0}, {0.1056, 0.4275, 0}}, {-0.021, 0.371, 0}},
        {{"N1", "N9", "N7"}, {{-0.0700, 0.0641, 0}, {-0.1289, 0.4551, 0}, {0.0870, 0.3969, 0}}, {-0.069, 0.278, 0}},
        {{"N3", "N1", "C5"}, {{-0.0302, 0.2397, 0}, {-0.1284, 0.4500, 0}, {0.1089, 0.4311, 0}}, {-0.017, 0.371, 0}}};
    return &forms[letter == 'A' ? 0 : letter == 'C' ? 1 : letter == 'G' ? 2 : 3];
}

bool km_hangs_on_c5(const km_structure *s, int residue)
{
    const int sugar = km_find_atom(s, residue, "C1'"), c5 = km_find_atom(s, residue, "C5"),
              n1 = km_find_atom(s, residue, "N1");
    const km_vec3 *at = s->positions;
    return sugar >= 0 && c5 >= 0 && n1 >= 0 && km_distance(at[sugar], at[c5]) < km_distance(at[sugar], at[n1]);
}

bool km_find_base(const km_structure *s, int residue, km_base *out)
{
    if (s->residues[residue].kind != KM_RESIDUE_NUCLEIC)
        return false;
    if (km_has_atom(s, residue, "N9"))
        out->letter = km_has_atom(s, residue, "O6") ? 'G' : 'A';
    else
        out->letter = km_has_atom(s, residue, "N4") ? 'C' : 'U';
    for (int k = 0; k < 3; k++) {
        out->atom[k] = km_find_atom(s, residue, km_base_form_of(out->letter)->atom[k]);
        if (out->atom[k] < 0)
            return false;
    }
    if (out->letter == 'U' && km_hangs_on_c5(s, residue))
        *out = (km_base){'U', {out->atom[0], out->atom[2], out->atom[1]}};
    return true;
}

km_pose km_base_pose(const km_base *base, const km_vec3 positions[])
{
    const km_vec3 *own = km_base_form_of(base->letter)->position;
    const km_pose X_GH = km_frame_through(positions[base->atom[0]], positions[base->atom[1]], positions[base->atom[2]]);
    return km_pose_multiply(X_GH, km_pose_inverse(km_frame_through(own[0], own[1], own[2])));
}

/* Pairs */

bool km_parse_family(const char *text, km_family *out)
{
    if (strlen(text) != 3)
        return false;
    const unsigned char *given = (const unsigned char *)text;
    *out = (km_family){{(char)tolower(given[0]), (char)toupper(given[1]), (char)toupper(given[2])}};
    return strchr("ct", out->text[0]) && strchr("WHS", out->text[1]) && strchr("WHS", out->text[2]);
}

static km_family reversed(km_family family) { return (km_family){{family.text[0], family.text[2], family.text[1]}}; }

static bool joins(const km_planar_pair *pair, char a, char b)
{
    return pair->letters[0] == (a == 'T' ? 'U' : a) && pair->letters[1] == (b == 'T' ? 'U' : b);
}

static km_pose pose_of(const km_planar_pair *pair)
{
    const double c = cos(pair->degrees * KM_DEGREE), s = sin(pair->degrees * KM_DEGREE), face = pair->flipped ? -1 : 1;
    return (km_pose){{{{c, -face * s, 0}, {s, face * c, 0}, {0, 0, face}}}, {pair->x, pair->y, 0}};
}

km_pose km_ideal_pair(km_family family, char a, char b)
{
    for (const km_planar_pair *pair = km_planar_pairs; pair->family[0]; pair++) {
        if (joins(pair, a, b) && strcmp(pair->family, family.text) == 0)
            return pose_of(pair);
        if (joins(pair, b, a) && strcmp(pair->family, reversed(family).text) == 0)
            return km_pose_inverse(pose_of(pair));
    }
    return (km_pose){.p = {NAN, NAN, NAN}};
}

double km_pair_deviation(km_pose ideal, km_pose X_AB, char a, char b)
{
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        const km_vec3 on_a = km_base_form_of(a)->position[k], on_b = km_base_form_of(b)->position[k];
        const km_vec3 miss_b = km_sub(km_pose_apply(X_AB, on_b), km_pose_apply(ideal, on_b));
        const km_vec3 miss_a = km_sub(km_pose_apply_inverse(X_AB, on_a), km_pose_apply_inverse(ideal, on_a));
        sum += km_dot(miss_a, miss_a) + km_dot(miss_b, miss_b);
    }
    return sqrt(sum / 6);
}

/* Second arrangements, which one pose for each family cannot give. The sheared pair that closes a GNRA loop mostly
 * keeps only its N7-N2 bond, with water between N6 and N3. This is the mean of eight such loops in 16S rRNA. */
static const km_planar_pair opened_pairs[] = {{"tHS", "AG", 0.517, 0.757, 36, true}, {.family = ""}};

static void find_nearer(const km_planar_pair *table, km_pose X_AB, char a, char b, km_family *nearest,
                        double *deviation)
{
    for (const km_planar_pair *pair = table; pair->family[0]; pair++)
        for (int swap = 0; swap < 2; swap++) {
            if (!(swap ? joins(pair, b, a) : joins(pair, a, b)))
                continue;
            const double found = km_pair_deviation(swap ? km_pose_inverse(pose_of(pair)) : pose_of(pair), X_AB, a, b);
            if (found < *deviation) {
                *deviation = found;
                memcpy(nearest->text, pair->family, sizeof nearest->text);
                *nearest = swap ? reversed(*nearest) : *nearest;
            }
        }
}

km_family km_nearest_family(km_pose X_AB, char a, char b, double *deviation)
{
    km_family nearest = {"cWW"};
    *deviation = INFINITY;
    find_nearer(km_planar_pairs, X_AB, a, b, &nearest, deviation);
    find_nearer(opened_pairs, X_AB, a, b, &nearest, deviation);
    return nearest;
}

/* Helices */

/* The first base relative to the second: along x, along y, and about y; and the pair's own turn in its helix. */
typedef struct pair_form {
    double shear, stretch, propeller, turn;
} pair_form;

/* Means over RNA crystals (Olson, Esguerra, Xin and Lu, Methods 47, 177, 2009), which serve for DNA too. A wobble
 * pair turns so that its sugars stay in line: in 16S rRNA the twist is 40 degrees on one side of it and 23 on the
 * other. */
static pair_form form_of_pair(char a, char b)
{
    static const km_planar_pair names[] = {{.letters = "GC"}, {.letters = "AU"}, {.letters = "GU"}};
    static const pair_form forms[] = {
        {-0.020, -0.015, -8.7, 0}, {0.004, -0.014, -9.0, 0}, {-0.211, -0.052, -7.4, -8.7}};
    for (int k = 0; k < 3; k++)
        if (joins(&names[k], a, b) || joins(&names[k], b, a)) {
            const double sign = joins(&names[k], a, b) ? 1 : -1;
            return (pair_form){sign * forms[k].shear, forms[k].stretch, forms[k].propeller * KM_DEGREE,
                               sign * forms[k].turn * KM_DEGREE};
        }
    return (pair_form){0};
}

bool km_is_canonical(char a, char b) { return form_of_pair(a, b).propeller != 0; }

/* The turn and the shift from one pair to the next, the pair's turn about its x axis, and its shift along that axis.
 * A has the twist and rise of A-RNA fibres, as Arnott and others measured them. The other figures are means
 * over A-DNA and B-DNA crystals (Olson et al., 2001). */
static const struct helix_form {
    double twist, rise, inclination, displacement;
} helix_forms[] = {{32.7, 0.281, 14.7, -0.417}, {36.5, 0.329, 2.1, 0.005}};

km_pose km_base_in_helix(bool b_form, int level, const char letters[2], int side)
{
    const km_vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const struct helix_form *helix = &helix_forms[b_form];
    const pair_form pair = form_of_pair(letters[0], letters[1]);
    const double half = side ? -0.5 : 0.5;
    const km_pose X_GA = {km_rotation_about(z, level * (helix->twist * KM_DEGREE)), km_scale(level * helix->rise, z)};
    const km_pose X_AP = {
        km_mat3_multiply(km_rotation_about(x, helix->inclination * KM_DEGREE), km_rotation_about(z, pair.turn)),
        km_scale(helix->displacement, x)};
    const km_pose X_PB = {
        km_mat3_multiply(km_rotation_about(y, half * pair.propeller), km_rotation_about(x, side * KM_PI)),
        {half * pair.shear, half * pair.stretch, 0}};
    return km_pose_multiply(km_pose_multiply(X_GA, X_AP), X_PB);
}
