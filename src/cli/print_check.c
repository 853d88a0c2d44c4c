#include "print.h"

#include <math.h>
#include <string.h>

#define HEADING "%-18s "

static void print_nucleotide(const char *key, const json_t *restraint)
{
    if (json_is_string(json_object_get(restraint, key)))
        printf(", %s: %s", key, km_json_text(restraint, key));
    else
        printf(", %s: %.0f", key, km_json_number(restraint, key));
}

/* As the start of an input. */
static void print_knowledge(const json_t *document)
{
    printf("molecules:\n  - %s:    %s\n    pairs: \"%s\"\n",
           strcmp(km_json_text(document, "polymer"), "dna") == 0 ? "dna" : "rna", km_json_text(document, "sequence"),
           km_json_text(document, "dot_bracket"));
    size_t k;
    const json_t *restraint;
    json_array_foreach (json_object_get(document, "restraints"), k, restraint) {
        printf("%s  - {type: %s", k == 0 ? "forces:\n" : "", km_json_text(restraint, "type"));
        print_nucleotide("a", restraint);
        print_nucleotide("b", restraint);
        printf("%s%s}\n", json_object_get(restraint, "family") ? ", family: " : "", km_json_text(restraint, "family"));
    }
    putchar('\n');
}

static void print_outliers(const json_t *document, bool of_suites)
{
    enum { IN_A_LINE = 10, MOST = 5 * IN_A_LINE };
    int count = 0;
    size_t k;
    const json_t *row;
    json_array_foreach (json_object_get(document, "nucleotides"), k, row) {
        if (of_suites ? strcmp(km_json_text(row, "suite"), "!!") != 0
                      : !json_is_true(json_object_get(row, "pucker_outlier")))
            continue;
        if (count < MOST)
            printf("%s%s", count % IN_A_LINE == 0 ? "\n    " : " ", km_json_text(row, "residue"));
        count++;
    }
    if (count > MOST)
        printf("\n    and %d more; --json lists them all", count - MOST);
    putchar('\n');
}

static void print_nucleic_acids(const json_t *document)
{
    const json_t *pairs = json_object_get(document, "pairs"), *suites = json_object_get(document, "suites"),
                 *puckers = json_object_get(document, "puckers");
    printf(HEADING "%.0f canonical, %.0f others\n", "base pairs", km_json_number(pairs, "canonical"),
           km_json_number(pairs, "count") - km_json_number(pairs, "canonical"));
    if (km_json_number(suites, "count") > 0) {
        printf(HEADING "%.0f of %.0f; mean suiteness %.2f", "suite outliers", km_json_number(suites, "outliers"),
               km_json_number(suites, "count"), km_json_number(suites, "suiteness"));
        print_outliers(document, true);
    }
    printf(HEADING "%.0f north (C3'-endo), %.0f south (C2'-endo); outliers %.0f", "sugar puckers",
           km_json_number(puckers, "north"), km_json_number(puckers, "south"), km_json_number(puckers, "outliers"));
    print_outliers(document, false);
}

static void print_entanglement(const json_t *row)
{
    printf("%s passes through the %s of %.0f nucleotides that %s and %s close", km_json_text(row, "strand"),
           km_json_text(row, "through"), km_json_number(row, "size"), km_json_text(row, "a"), km_json_text(row, "b"));
}

static void print_clash(const json_t *row)
{
    printf("%-18s %-18s %.3f nm apart, overlap %.3f nm", km_json_text(row, "a"), km_json_text(row, "b"),
           km_json_number(row, "distance"), km_json_number(row, "overlap"));
}

static void print_bond(const json_t *row)
{
    printf("%-18s %-18s %.3f nm long", km_json_text(row, "a"), km_json_text(row, "b"), km_json_number(row, "length"));
}

static void print_centre(const json_t *row) { fputs(km_json_text(row, "atom"), stdout); }
static void print_peptide(const json_t *row) { printf("%s to %s", km_json_text(row, "a"), km_json_text(row, "b")); }

static void print_ring(const json_t *row)
{
    printf("%s to %s passes through %s", km_json_text(row, "a"), km_json_text(row, "b"), km_json_text(row, "ring"));
}

static void print_section(const json_t *section, const char *heading, void (*print_row)(const json_t *))
{
    if (!section)
        return;
    const json_t *list = json_object_get(section, "list");
    printf(HEADING "%zu", heading, json_array_size(list));
    if (km_json_number(section, "per_1000_atoms") > 0)
        printf(", or %.1f per 1000 heavy atoms", km_json_number(section, "per_1000_atoms"));
    if (json_object_get(section, "judged"))
        printf(" of %.0f", km_json_number(section, "judged"));
    for (size_t k = 0; k < json_array_size(list) && k < KM_ROWS_SHOWN; k++) {
        fputs("\n    ", stdout);
        print_row(json_array_get(list, k));
    }
    if (json_array_size(list) > KM_ROWS_SHOWN)
        printf("\n    and %zu more; --json lists them all", json_array_size(list) - KM_ROWS_SHOWN);
    putchar('\n');
}

static void print_shared(const json_t *pairs, const char *heading)
{
    if (isfinite(km_json_number(pairs, "inf")))
        printf(HEADING "%.0f of the reference's %.0f, and %.0f that it lacks; INF %.2f\n", heading,
               km_json_number(pairs, "shared"), km_json_number(pairs, "reference"),
               km_json_number(pairs, "model") - km_json_number(pairs, "shared"), km_json_number(pairs, "inf"));
}

static void print_reference(const json_t *reference)
{
    printf("\n" HEADING "%s\n" HEADING "%.4f nm over %.0f heavy atoms", "reference",
           km_json_text(reference, "structure"), "RMSD", km_json_number(reference, "rmsd"),
           km_json_number(reference, "atoms"));
    if (km_json_number(reference, "missing_atoms") > 0)
        printf(", without %.0f that it lacks", km_json_number(reference, "missing_atoms"));
    if (isfinite(km_json_number(reference, "backbone_rmsd")))
        printf("; backbone %.4f nm", km_json_number(reference, "backbone_rmsd"));
    putchar('\n');
    print_shared(json_object_get(reference, "canonical_pairs"), "canonical pairs");
    print_shared(json_object_get(reference, "other_pairs"), "other pairs");
}

void km_check_print(const json_t *document, const km_unit_names *units)
{
    (void)units;
    const json_t *contents = json_object_get(document, "contents");
    if (json_object_get(document, "sequence"))
        print_knowledge(document);
    printf(HEADING "%.0f atoms: %.0f amino acids, %.0f nucleotides, %.0f waters, %.0f other residues\n", "contents",
           km_json_number(contents, "atoms"), km_json_number(contents, "amino_acids"),
           km_json_number(contents, "nucleotides"), km_json_number(contents, "waters"),
           km_json_number(contents, "others"));
    if (json_object_get(document, "sequence"))
        print_nucleic_acids(document);
    print_section(json_object_get(document, "entanglements"), "entanglements", print_entanglement);
    print_section(json_object_get(document, "clashes"), "clashes", print_clash);
    print_section(json_object_get(document, "stretched_bonds"), "stretched bonds", print_bond);
    print_section(json_object_get(document, "inverted_centres"), "inverted centres", print_centre);
    if (km_json_number(contents, "amino_acids") > 0)
        print_section(json_object_get(document, "cis_peptides"), "cis peptides", print_peptide);
    print_section(json_object_get(document, "threaded_rings"), "threaded rings", print_ring);
    if (json_object_get(document, "reference"))
        print_reference(json_object_get(document, "reference"));
}
