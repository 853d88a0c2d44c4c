#include "support/check.h"

#include "base/cpu/normals.h"

/* The known answers that Random123 publishes for philox4x32-10. */
TEST(philox_gives_the_published_vectors)
{
    const struct {
        uint32_t counter[4], key[2], answer[4];
    } known[] = {
        {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         {0xa4093822, 0x299f31d0},
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
    };
    for (int k = 0; k < 3; k++) {
        uint32_t found[4];
        km_philox(known[k].counter, known[k].key, found);
        assert_memory_equal(found, known[k].answer, sizeof found);
    }
}

TEST(normals_have_gaussian_moments_and_no_correlation)
{
    enum { N = 400000 };
    static float x[N];
    km_random_normals(7, 3, 0, N, x);
    double mean = 0, second = 0, fourth = 0, lagged = 0;
    for (int i = 0; i < N; i++) {
        mean += x[i];
        second += pow(x[i], 2);
        fourth += pow(x[i], 4);
        lagged += x[i] * x[(i + 1) % N];
    }
    const double margin = 4 / sqrt(N); /* four standard errors; the variances are 1, 2, 96 and 1 */
    assert_close(mean / N, 0, margin);
    assert_close(second / N, 1, margin * sqrt(2));
    assert_close(fourth / N, 3, margin * sqrt(96));
    assert_close(lagged / N, 0, margin);
}

TEST(a_draw_is_the_same_however_it_is_split)
{
    float whole[101], parts[101];
    km_random_normals(1, 2, 0, 101, whole);
    km_random_normals(1, 2, 0, 37, parts);
    km_random_normals(1, 2, 37, 64, parts + 37);
    assert_memory_equal(whole, parts, sizeof whole);
}

/* Box and Muller's formulas in double precision, on the words of the scalar generator. */
TEST(every_kernel_makes_its_normals_from_the_philox_blocks)
{
    enum { N = 640 };
    for (km_instruction_set set = KM_PLAIN; set < KM_N_INSTRUCTION_SETS; set++) {
        if (!km_instruction_set_runs(set))
            continue;
        float x[N];
        KM_KERNEL_FOR(set, km_random_kernels)->normals(5 + (6ULL << 32), 7 + (8ULL << 32), 0, N, x);
        for (uint32_t place = 0; place < N; place++) {
            uint32_t words[4];
            km_philox((const uint32_t[]){place / 64 * 16 + place % 16, 0, 7, 8}, (const uint32_t[]){5, 6}, words);
            const uint32_t word = place % 64 / 16, for_radius = words[word & 2], for_angle = words[word | 1];
            const double radius = sqrt(-2 * log((for_radius + 0.5) * 0x1p-32));
            const double angle = (int32_t)for_angle * M_PI * 0x1p-32;
            const double expected = word % 2 ? radius * sin(angle) : radius * cos(angle) * (for_angle % 2 ? -1 : 1);
            assert_close(x[place], expected, 1e-5); /* floats, and a root near zero that magnifies their rounding */
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_the_published_vectors),
        cmocka_unit_test(normals_have_gaussian_moments_and_no_correlation),
        cmocka_unit_test(every_kernel_makes_its_normals_from_the_philox_blocks),
        cmocka_unit_test(a_draw_is_the_same_however_it_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
