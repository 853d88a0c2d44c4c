/* MBAR and its errors, on samples whose distribution and memory are known. */
#include "support/check.h"

#include "analysis/free_energy/pmf.h"
#include "base/math/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOWS = 6, FRAMES = 1000 };

#define CURVATURE 2.0 /* of the PMF, in kT */
#define STIFFNESS 12.0

static double centres[WINDOWS], stiffnesses[WINDOWS], values[WINDOWS * FRAMES];
static char warnings[4096];

static void keep_warning(void *user, km_note_level level, const char *text)
{
    (void)user, (void)level;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", text);
}

/* Each window is a Gaussian process, in which a sample keeps the share `memory` of the one before it. */
static km_pmf_def draw_windows(uint64_t seed, double spacing, double memory)
{
    km_random random = {.seed = seed};
    for (int k = 0; k < WINDOWS; k++) {
        centres[k] = spacing * k;
        stiffnesses[k] = STIFFNESS;
        double x = km_random_normal(&random);
        for (int f = 0; f < FRAMES; f++) {
            x = memory * x + sqrt(1 - memory * memory) * km_random_normal(&random);
            values[k * FRAMES + f] =
                (STIFFNESS * centres[k] + x * sqrt(STIFFNESS + CURVATURE)) / (STIFFNESS + CURVATURE);
        }
    }
    return (km_pmf_def){.samples = {WINDOWS, {FRAMES, 10}, false, centres, stiffnesses, values}, .bin = 0.25};
}

static km_pmf make(const km_pmf_def *def, km_arena *arena)
{
    km_pmf pmf;
    warnings[0] = '\0';
    assert_ok(km_pmf_make(def, &(km_notes){keep_warning, NULL}, arena, &pmf, &failure));
    return pmf;
}

static double exact_in_bin(double middle)
{
    const double scale = sqrt(CURVATURE / 2);
    return -log(erf(scale * (middle + 0.125)) - erf(scale * (middle - 0.125)));
}

/* Errors that took the samples for independent would be three times too small. With ten blocks, the RMS of the misses
 * over their errors is that of Student's t, 1.13, and 40 trials fix it to about 0.2. */
TEST(errors_are_those_of_repeated_runs_with_correlated_samples)
{
    const int trials = getenv("KINEMOL_THOROUGH") ? 400 : 40;
    const double memory = 0.8, inefficiency = (1 + memory) / (1 - memory);
    double squares = 0, independent = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)trials; seed++) {
        KM_SCRATCH km_arena arena = {0};
        const km_pmf_def def = draw_windows(seed, 0.5, memory);
        const km_pmf pmf = make(&def, &arena);
        int zero = 0, far = 0;
        for (int bin = 0; bin < pmf.n_bins; bin++) {
            zero = pmf.pmf[bin] == 0 ? bin : zero;
            far = pmf.value[bin] < 2 ? bin : far;
        }
        squares +=
            pow((pmf.pmf[far] - exact_in_bin(pmf.value[far]) + exact_in_bin(pmf.value[zero])) / pmf.error[far], 2);
        independent += pmf.independent[2] / trials;
    }
    print_message("the misses are %.2f errors RMS, with %.0f independent samples\n", sqrt(squares / trials),
                  independent);
    assert_close(sqrt(squares / trials), 1.13, 0.4);
    assert_close(independent, FRAMES / inefficiency, 0.2 * FRAMES / inefficiency);
}

TEST(the_free_energies_satisfy_the_equations_of_mbar)
{
    KM_SCRATCH km_arena arena = {0};
    const km_pmf_def def = draw_windows(1, 0.5, 0);
    const km_pmf pmf = make(&def, &arena);
    assert_string_equal(warnings, "");
    double sums[WINDOWS] = {0}, overlap = 0;
    for (int i = 0; i < WINDOWS * FRAMES; i++) {
        double terms[WINDOWS], all = 0;
        for (int k = 0; k < WINDOWS; k++)
            all += terms[k] = exp(pmf.window_free_energy[k] - STIFFNESS * pow(values[i] - centres[k], 2) / 2);
        for (int k = 0; k < WINDOWS; k++)
            sums[k] += terms[k] / all / FRAMES;
        overlap += terms[2] * terms[3] / (all * all) / FRAMES;
    }
    for (int k = 0; k < WINDOWS; k++)
        assert_close(sums[k], 1, 1e-8);
    assert_close(pmf.overlap[2], overlap, 1e-12);
}

TEST(doubtful_windows_are_warned_of)
{
    KM_SCRATCH km_arena arena = {0};
    km_pmf_def def = draw_windows(1, 1.6, 0);
    make(&def, &arena);
    assert_non_null(strstr(warnings, "overlap by only"));

    def = draw_windows(1, 0.5, 0.995);
    make(&def, &arena);
    assert_non_null(strstr(warnings, "independent samples"));

    def = draw_windows(1, 0.5, 0);
    for (int i = 0; i < WINDOWS * FRAMES; i++)
        values[i] += i % FRAMES < FRAMES / 2 ? 0.04 : 0;
    make(&def, &arena);
    assert_non_null(strstr(warnings, "drifts"));
}

TEST(nothing_is_said_of_what_lies_across_a_gap)
{
    KM_SCRATCH km_arena arena = {0};
    km_pmf_def def = draw_windows(1, 0.5, 0);
    def.symmetry = 1;
    for (int i = 4 * FRAMES; i < WINDOWS * FRAMES; i++)
        values[i] += 3;
    const km_pmf pmf = make(&def, &arena);
    assert_non_null(strstr(warnings, "4 of the 6"));
    assert_true(isfinite(pmf.window_free_energy[3]) && isnan(pmf.window_free_energy[4]) && !pmf.has_binding);
    assert_true(pmf.value[pmf.n_bins - 1] < 3);
}

TEST(nothing_is_said_beyond_half_the_box)
{
    KM_SCRATCH km_arena arena = {0};
    km_pmf_def def = draw_windows(1, 0.5, 0);
    const km_pmf whole = make(&def, &arena);
    def.reach = 1.6;
    const km_pmf cut = make(&def, &arena);
    assert_true(cut.n_bins == whole.n_bins && cut.value[cut.n_bins - 1] > 2);
    for (int bin = 0; bin < cut.n_bins; bin++)
        if (cut.value[bin] < 1.5)
            assert_close(cut.pmf[bin], whole.pmf[bin], 1e-12);
        else
            assert_true(isnan(cut.pmf[bin]) && isnan(cut.error[bin]) && isnan(cut.free_energy[bin]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_those_of_repeated_runs_with_correlated_samples),
        cmocka_unit_test(the_free_energies_satisfy_the_equations_of_mbar),
        cmocka_unit_test(doubtful_windows_are_warned_of),
        cmocka_unit_test(nothing_is_said_of_what_lies_across_a_gap),
        cmocka_unit_test(nothing_is_said_beyond_half_the_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
