#include "support/check.h"

#include "analysis/average.h"
#include "base/math/random.h"

static km_mean average_of(const double values[], int count, int n_blocks, bool is_circular)
{
    double sums[2 * 50] = {0};
    km_average average = {.sums = sums};
    const km_blocks blocks = {count, n_blocks};
    km_mean mean = {.is_circular = is_circular};
    for (int f = 0; f < count; f++)
        km_average_add(&average, blocks, f, values[f], is_circular);
    km_average_conclude(&average, blocks, &mean);
    return mean;
}

TEST(every_frame_lies_in_one_block_of_nearly_equal_size)
{
    for (km_blocks blocks = {7, 7}; blocks.frames < 40; blocks.frames++) {
        int sizes[7] = {0};
        for (int f = 0; f < blocks.frames; f++)
            sizes[km_block_of(blocks, f)]++;
        for (int b = 0; b < 7; b++) {
            assert_int_equal(sizes[b], km_block_size(blocks, b));
            assert_in_range(sizes[b], blocks.frames / 7, blocks.frames / 7 + 1);
        }
    }
}

/* The blocks' means are 2, 6 and 10 above the offset, so their standard deviation is 4. */
TEST(a_large_offset_costs_no_digits)
{
    const double values[] = {1e12 + 1, 1e12 + 3, 1e12 + 5, 1e12 + 7, 1e12 + 9, 1e12 + 11};
    const km_mean mean = average_of(values, 6, 3, false);
    assert_close(mean.mean, 1e12 + 6, 0);
    assert_close(mean.error, 4 / sqrt(3), 1e-14);
    assert_close(mean.spread, sqrt(35.0 / 3), 1e-14);
    assert_true(isnan(average_of(values, 1, 1, false).error));
}

/* With x' = a x + noise and unit variance, the mean of n frames has the variance (1 + a) / (1 - a) / n. The squared
 * errors of 100 series with 20 blocks scatter by 3%. */
TEST(the_error_of_a_correlated_series_is_that_of_theory)
{
    enum { FRAMES = 4000, SERIES = 100 };
    static double values[FRAMES], angles[FRAMES];
    const double a = 0.8, degrees = 10;
    km_random random = {.seed = 1};
    double variance = 0, circular_variance = 0;
    for (int s = 0; s < SERIES; s++) {
        double x = km_random_normal(&random);
        for (int f = 0; f < FRAMES; f++) {
            values[f] = x = a * x + sqrt(1 - a * a) * km_random_normal(&random);
            angles[f] = remainder(175 + degrees * x, 360);
        }
        const km_mean mean = average_of(values, FRAMES, 20, false), angle = average_of(angles, FRAMES, 20, true);
        assert_false(mean.drifts || angle.drifts);
        assert_close(angle.mean, 175 + degrees * mean.mean, 0.05);
        assert_close(angle.spread, degrees * mean.spread, 0.05);
        variance += mean.error * mean.error / SERIES;
        circular_variance += pow(angle.error / degrees, 2) / SERIES;
    }
    assert_close(variance * FRAMES * (1 - a) / (1 + a), 1, 0.1);
    assert_close(circular_variance / variance, 1, 0.02);
}

TEST(a_ramp_drifts_and_a_constant_does_not)
{
    double ramp[100], constant[100];
    for (int f = 0; f < 100; f++) {
        ramp[f] = f;
        constant[f] = 0.1;
    }
    assert_true(average_of(ramp, 100, 10, false).drifts);
    assert_false(average_of(constant, 100, 10, false).drifts);
    assert_false(average_of(constant, 100, 10, true).drifts);
}

TEST(independent_blocks_seldom_show_a_trend_and_a_ramp_does)
{
    const km_blocks blocks = {10, 10};
    double sums[20] = {0};
    km_random random = {.seed = 2};
    int alarms = 0;
    for (int trial = 0; trial < 4000; trial++) {
        for (int b = 0; b < 10; b++)
            sums[2 * b] = km_random_normal(&random);
        alarms += km_blocks_trend(&(km_average){.sums = sums}, blocks);
    }
    assert_in_range(alarms, 1, 40);
    for (int b = 0; b < 10; b++)
        sums[2 * b] += 2 * b;
    assert_true(km_blocks_trend(&(km_average){.sums = sums}, blocks));
}

TEST(a_ramp_drifts_however_few_frames_a_block_has_and_noise_seldom_does)
{
    double ramp[45], noise[45];
    for (int frames = 1; frames <= 45; frames++) {
        ramp[frames - 1] = frames;
        for (int blocks = 2; frames >= 3 && blocks <= frames; blocks++)
            assert_true(average_of(ramp, frames, blocks, false).drifts &&
                        average_of(ramp, frames, blocks, true).drifts);
    }
    km_random random = {.seed = 3};
    int alarms = 0;
    for (int trial = 0; trial < 2000; trial++) {
        for (int f = 0; f < 20; f++)
            noise[f] = km_random_normal(&random);
        alarms += average_of(noise, 20, 10, false).drifts;
    }
    assert_in_range(alarms, 0, 30); /* one in a hundred */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_lies_in_one_block_of_nearly_equal_size),
        cmocka_unit_test(a_large_offset_costs_no_digits),
        cmocka_unit_test(the_error_of_a_correlated_series_is_that_of_theory),
        cmocka_unit_test(a_ramp_drifts_and_a_constant_does_not),
        cmocka_unit_test(independent_blocks_seldom_show_a_trend_and_a_ramp_does),
        cmocka_unit_test(a_ramp_drifts_however_few_frames_a_block_has_and_noise_seldom_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
