/* Each nucleotide's suite and pucker. */
#include "base/math/vec3.h"
#include "molecule/residues/suites.h"
#include "simulation/check/check.h"

typedef struct counts {
    int suites, suite_outliers, sugars, north, pucker_outliers;
    double suiteness;
} counts;

static void put_suite(km_check *check, int residue, json_t *row, counts *sum)
{
    double torsions[KM_SUITE_TORSIONS];
    if (!km_measure_suite(check->structure, residue, torsions))
        return;
    const km_suite suite = km_classify_suite(torsions);
    sum->suites++;
    sum->suite_outliers += suite.conformer < 0;
    sum->suiteness += suite.suiteness;
    km_put(&check->json, row, "suite",
           json_string(suite.conformer < 0 ? "!!" : km_suite_conformers[suite.conformer].name));
    km_put(&check->json, row, "suiteness", km_json_real(suite.suiteness));
    json_t *list = km_put(&check->json, row, "torsions", json_array());
    for (int t = 0; t < KM_SUITE_TORSIONS; t++)
        km_put(&check->json, list, NULL, km_json_real(torsions[t]));
}

/* MolProbity's test (Jain, Richardson and Richardson, Methods Enzymol. 558, 181, 2015): the next phosphorus, which a
 * map shows far better than the sugar, lies over 0.29 nm from the line of the glycosidic bond only if that is C3'-endo.
 */
static bool contradicts_phosphate(const km_check *check, int residue, bool is_north)
{
    const km_structure *s = check->structure;
    const km_base *base = &check->pairs.bases[residue];
    if (!base->letter || !km_has_atom(s, residue, "O2'") || residue + 1 == s->n_residues ||
        !km_residues_are_bonded(s, residue, residue + 1) || !km_has_atom(s, residue + 1, "P"))
        return false;
    const km_vec3 sugar = s->positions[km_find_atom(s, residue, "C1'")];
    const km_vec3 line = km_unit(km_sub(s->positions[base->atom[1]], sugar));
    const double distance = km_norm(km_cross(line, km_sub(s->positions[km_find_atom(s, residue + 1, "P")], sugar)));
    return is_north ? distance < 0.29 : distance > 0.29;
}

static void put_pucker(km_check *check, int residue, json_t *row, counts *sum)
{
    int ring[KM_SUGAR_RING];
    for (int k = 0; k < KM_SUGAR_RING; k++) {
        ring[k] = km_find_atom(check->structure, residue, km_sugar_ring[k]);
        if (ring[k] < 0)
            return;
    }
    const km_pucker pucker = km_measure_pucker(check->structure->positions, ring);
    const bool is_north = pucker.phase < 90 || pucker.phase > 270;
    const bool is_outlier = contradicts_phosphate(check, residue, is_north);
    sum->sugars++;
    sum->north += is_north;
    sum->pucker_outliers += is_outlier;
    km_put(&check->json, row, "pucker", json_string(km_pucker_name(pucker.phase)));
    km_put(&check->json, row, "phase", km_json_real(pucker.phase));
    km_put(&check->json, row, "amplitude", km_json_real(pucker.amplitude));
    km_put(&check->json, row, "pucker_outlier", json_boolean(is_outlier));
}

void km_put_backbone(km_check *check)
{
    km_json_builder *json = &check->json;
    json_t *list = km_put(json, json->root, "nucleotides", json_array());
    counts sum = {0};
    for (int r = 0; r < check->structure->n_residues && !json->failed; r++)
        if (check->in_strand[r]) {
            json_t *row = km_put(json, list, NULL, json_pack("{so}", "residue", km_json_residue(check, r)));
            put_suite(check, r, row, &sum);
            put_pucker(check, r, row, &sum);
        }
    km_put(json, json->root, "suites",
           json_pack("{si si so}", "count", sum.suites, "outliers", sum.suite_outliers, "suiteness",
                     km_json_real(sum.suites > 0 ? sum.suiteness / sum.suites : NAN)));
    km_put(
        json, json->root, "puckers",
        json_pack("{si si si}", "north", sum.north, "south", sum.sugars - sum.north, "outliers", sum.pucker_outliers));
}
