/* DCD and XTC. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/box.h"
#include "base/math/random.h"
#include "formats/coordinates/dcd.h"
#include "formats/coordinates/xtc.h"
#include "formats/structure/files.h"

#include <string.h>
#include <unistd.h>

enum { ATOMS = 200 };

static km_vec3 written[ATOMS], found[ATOMS];
static const km_mat3 slanted = {{{4, 0, 0}, {0, 4, 0}, {2, 2, 3}}};

static km_plain_frame read_frame(const char *path, km_status (*index)(km_frame_file *, km_error *), int64_t k,
                                 int64_t count)
{
    km_frame_file file;
    km_plain_frame frame = {.positions = found};
    assert_ok(km_frame_file_open(&file, path, index, &failure));
    assert_int_equal(file.count, count);
    assert_ok(file.read(&file, k, &frame, &failure));
    km_frame_file_close(&file);
    return frame;
}

/* GROMACS wrote both files. It varies the range of the differences within a frame, which our writer never does. */
TEST(an_xtc_file_of_gromacs_has_the_positions_of_its_gro_file)
{
    km_structure gro = {0};
    assert_ok(km_read_gro(KM_SOURCE_DIR "/tests/formats/gromacs-second-frame.gro", NULL, &gro, &failure));
    const km_plain_frame frame = read_frame(KM_SOURCE_DIR "/tests/fuzz/inputs/xtc/gromacs.xtc", km_xtc_index, 1, 2);
    assert_int_equal(gro.n_atoms, 61);
    for (int i = 0; i < gro.n_atoms; i++)
        assert_near(found[i], gro.positions[i], 1e-12);
    assert_near(frame.box.row[2], gro.box.row[2], 1e-5);
    assert_close(frame.time, 0.08, 1e-15);
    km_arena_free(&gro.arena);
}

/* Short steps, with a jump after every few. */
static void walk(double jump)
{
    km_random random = {.seed = 1};
    for (int i = 0; i < ATOMS; i++) {
        const km_vec3 step = {km_random_normal(&random), km_random_normal(&random), km_random_normal(&random)};
        written[i] = i % 13 == 0 ? km_scale(jump, step) : km_add_scaled(written[i - 1], 0.05, step);
    }
}

static const char *write_xtc(int n_atoms)
{
    KM_SCRATCH km_arena arena = {0};
    km_xtc_writer writer = {.arena = &arena, .n_atoms = n_atoms};
    const char *path = sample_path("frames.xtc");
    gzFile file = gzopen(path, "wT");
    for (int k = 0; k < 3; k++)
        assert_ok(km_xtc_write_frame(&writer, file, &(km_plain_frame){k, 0.1 * k, slanted, written}, &failure));
    assert_int_equal(gzclose(file), Z_OK);
    return path;
}

/* Up to nine atoms are not packed. Three numbers take over 64 bits at the third size, and are stored apart at the last.
 */
TEST(xtc_keeps_a_thousandth_of_a_nanometre_at_every_size)
{
    const double jumps[] = {0, 3, 2000, 100000};
    const int counts[] = {9, 10, ATOMS};
    for (int k = 0; k < 12; k++) {
        walk(jumps[k / 3]);
        const km_plain_frame frame = read_frame(write_xtc(counts[k % 3]), km_xtc_index, 2, 3);
        for (int i = 0; i < counts[k % 3]; i++)
            assert_near(found[i], written[i], k % 3 == 0 ? 1e-7 * km_norm(written[i]) : 0.0005 * sqrt(3));
        assert_true(frame.step == 2 && frame.time == 0.2 && !km_boxes_differ(&frame.box, &slanted));
    }
}

static void overwrite(const char *path, long offset, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, offset, SEEK_SET) == 0 && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
}

TEST(a_damaged_xtc_file_is_refused_and_a_short_one_keeps_its_whole_frames)
{
    walk(3);
    const char *path = write_xtc(ATOMS);
    km_frame_file file;
    assert_ok(km_frame_file_open(&file, path, km_xtc_index, &failure));
    assert_int_equal(truncate(path, file.size - 5), 0);
    km_frame_file_close(&file);
    overwrite(path, 200, "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", 16);
    assert_ok(km_frame_file_open(&file, path, km_xtc_index, &failure));
    assert_true(file.count == 2 && file.is_cut_short);
    assert_fails(file.read(&file, 0, &(km_plain_frame){.positions = found}, &failure), KM_ERR_INPUT, "frame 0 of");
    km_frame_file_close(&file);
    assert_fails(km_frame_file_open(&file, path, km_dcd_index, &failure), KM_ERR_INPUT, "is no DCD file");
    km_frame_file_close(&file);
}

enum { VERSION_AT = 84, CELL_AT = 200 };

static const char *write_dcd(void)
{
    walk(3);
    const char *path = sample_path("frames.dcd");
    gzFile file = gzopen(path, "wT");
    km_dcd_write_header(file, 1, ATOMS, 0.5, 0.2, &slanted);
    km_dcd_write_frame(file, ATOMS, written, &slanted);
    assert_int_equal(gzclose(file), Z_OK);
    return path;
}

static void assert_slanted(km_plain_frame frame)
{
    for (int k = 0; k < 3; k++)
        assert_near(frame.box.row[k], slanted.row[k], 1e-5); /* a cosine of 0 is stored as 1e-6 */
    assert_near(found[ATOMS - 1], written[ATOMS - 1], 1e-6);
}

TEST(a_dcd_cell_is_read_in_each_of_its_forms)
{
    const char *path = write_dcd();
    assert_slanted(read_frame(path, km_dcd_index, 0, 1));
    assert_close(read_frame(path, km_dcd_index, 0, 1).time, 0.5, 1e-12);

    double cell[6];
    km_cell_of_box(&slanted, cell);
    overwrite(path, CELL_AT, (double[]){40, 40, 10 * cell[2], cell[3], cell[4], cell[5]}, sizeof cell);
    assert_slanted(read_frame(path, km_dcd_index, 0, 1));
    overwrite(path, VERSION_AT, &(int32_t){24}, 4);
    overwrite(path, CELL_AT, (double[]){40, cell[5], 40, cell[4], cell[3], 10 * cell[2]}, sizeof cell);
    assert_slanted(read_frame(path, km_dcd_index, 0, 1));

    /* With CHARMM's matrix, the atoms keep their places in the cell. */
    overwrite(path, VERSION_AT, &(int32_t){35}, 4);
    overwrite(path, CELL_AT, (double[]){40, -8, 45, -5, 6, 50}, sizeof cell);
    const km_mat3 edges = {{{4, -0.8, -0.5}, {-0.8, 4.5, 0.6}, {-0.5, 0.6, 5}}};
    const km_plain_frame frame = read_frame(path, km_dcd_index, 0, 1);
    assert_ok(km_box_check(&frame.box, &failure));
    assert_near(km_mat3_apply(frame.box, found[7]), km_mat3_apply(edges, written[7]), 1e-5);
}

TEST(a_dcd_file_is_read_in_the_other_byte_order)
{
    const char *path = write_dcd();
    unsigned char bytes[4096], swapped[4096];
    FILE *file = fopen(path, "rb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t k = 0; k < size; k++)
        swapped[k] = bytes[k >= 4 && k < 8 ? k : k >= CELL_AT && k < CELL_AT + 48 ? k ^ 7 : k ^ 3];
    overwrite(path, 0, swapped, size);
    assert_slanted(read_frame(path, km_dcd_index, 0, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_xtc_file_of_gromacs_has_the_positions_of_its_gro_file),
        cmocka_unit_test(xtc_keeps_a_thousandth_of_a_nanometre_at_every_size),
        cmocka_unit_test(a_damaged_xtc_file_is_refused_and_a_short_one_keeps_its_whole_frames),
        cmocka_unit_test(a_dcd_cell_is_read_in_each_of_its_forms),
        cmocka_unit_test(a_dcd_file_is_read_in_the_other_byte_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
