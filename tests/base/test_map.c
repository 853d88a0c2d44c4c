#include "support/check.h"

#include "base/map.h"

TEST(every_key_keeps_its_last_value_as_the_table_grows)
{
    enum { COUNT = 20000 };
    km_arena arena = {0};
    km_map map = {0};
    for (int round = 0; round < 2; round++)
        for (int key = 0; key < COUNT; key++)
            assert_true(km_map_put(&map, &arena, &key, sizeof key, 3 * key + round));
    assert_int_equal(map.count, COUNT);
    for (int key = 0; key < COUNT; key++)
        assert_int_equal(*km_map_find(&map, &key, sizeof key), 3 * key + 1);
    assert_null(km_map_find(&map, &(int){COUNT}, sizeof(int)));
    km_arena_free(&arena);
}

TEST(keys_that_differ_only_in_length_are_distinct)
{
    const char zeros[20] = {0};
    km_arena arena = {0};
    km_map map = {0};
    assert_null(km_map_find(&map, zeros, 0));
    for (size_t size = 0; size <= sizeof zeros; size++)
        assert_true(km_map_put(&map, &arena, zeros, size, (int)size));
    for (size_t size = 0; size <= sizeof zeros; size++)
        assert_int_equal(*km_map_find(&map, zeros, size), size);
    km_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_keeps_its_last_value_as_the_table_grows),
        cmocka_unit_test(keys_that_differ_only_in_length_are_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
