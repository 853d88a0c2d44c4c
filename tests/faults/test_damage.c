/* Damage to a stored file is noticed, or changes nothing that is read from it. */
#include "app/study.h"

#include "base/math/random.h"
#include "formats/hdf5/record.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

static uLong add(uLong sum, const void *bytes, size_t count) { return bytes ? crc32_z(sum, bytes, count) : sum; }

static km_status read_numbers(km_frames *frames, km_record *record, uLong *sum)
{
    km_error *err = &failure;
    KM_TRY(km_frames_open(frames, "damaged.h5md", err));
    KM_TRY(km_record_open(record, frames, err));
    const size_t n = (size_t)frames->n_particles;
    *sum = add(add(0, record->masses, n * sizeof(double)), record->bonds, 2 * (size_t)record->n_bonds * sizeof(int));
    for (int64_t f = 0; f < frames->count; f++) {
        KM_TRY(km_frames_read(frames, f, err));
        KM_TRY(km_record_read(record, frames, f, err));
        *sum = add(add(*sum, frames->positions, n * sizeof(km_vec3)), &frames->time, sizeof frames->time);
        for (int k = 0; k < record->n_observables; k++)
            *sum = add(*sum, &record->observables[k].value, sizeof(double));
    }
    return KM_OK;
}

/* The checksum of all the numbers in a file with these bytes, or 0 if it is refused. */
static uLong read_as(const char bytes[], size_t size)
{
    FILE *file = fopen("damaged.h5md", "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    km_frames frames;
    km_record record = {0};
    uLong sum = 0;
    const km_status status = read_numbers(&frames, &record, &sum);
    km_record_close(&record);
    km_frames_close(&frames);
    return status == KM_OK ? sum : 0;
}

enum { REFUSED, SAME, CHANGED };

/* In a process of its own, since HDF5 leaks what it has read of a damaged header. */
static int judge(const char bytes[], size_t size, uLong wanted)
{
    const pid_t reader = fork();
    if (reader == 0) {
        const uLong found = read_as(bytes, size);
        _exit(found == 0 ? REFUSED : found == wanted ? SAME : CHANGED);
    }
    int status;
    assert_true(waitpid(reader, &status, 0) == reader && WIFEXITED(status));
    return WEXITSTATUS(status);
}

/* HDF5 keeps strings of variable length, such as the units, in a heap that has no checksum. */
static size_t find_heap(const char bytes[], size_t size)
{
    size_t at = 0;
    while (at + 4 < size && memcmp(bytes + at, "GCOL", 4) != 0)
        at++;
    return at;
}

TEST(flipped_bits_and_lost_blocks_change_no_number_in_silence)
{
    enum { BLOCK = 4096 };
    static char whole[1 << 19], harmed[sizeof whole];
    assert_runs("run " INPUTS
                "ethanes.yaml --set protocol.1.duration=1 --set output.every=0.01 --set output.trajectory=whole.h5md");
    FILE *file = fopen("whole.h5md", "rb");
    assert_non_null(file);
    const size_t size = fread(whole, 1, sizeof whole, file);
    assert_true(feof(file) && fclose(file) == 0);
    const uLong wanted = read_as(whole, size);
    assert_true(wanted != 0);

    const size_t heap = find_heap(whole, size);
    assert_true(heap + BLOCK <= size);
    km_random random = {.seed = 1};
    const int flips = is_thorough() ? 3000 : 150, blocks = (int)(size / BLOCK);
    int refused = 0;
    for (int trial = 0; trial < flips + blocks; trial++) {
        memcpy(harmed, whole, size);
        const size_t bit = (size_t)(km_random_uniform(&random) * 8 * (double)size);
        if (trial < flips)
            harmed[bit / 8] = (char)(harmed[bit / 8] ^ 1 << bit % 8);
        else
            memset(harmed + (size_t)(trial - flips) * BLOCK, 0, BLOCK);
        memcpy(harmed + heap, whole + heap, BLOCK);
        const int verdict = judge(harmed, size, wanted);
        assert_int_not_equal(verdict, CHANGED);
        refused += verdict == REFUSED;
    }
    assert_true(refused > flips / 4);
    if (is_thorough())
        print_message("of %d flips and %d lost blocks, %d were refused\n", flips, blocks, refused);
}

/* A chunk that is written again as frames come must not be torn by a loss of power. */
TEST(a_chunk_of_several_frames_lies_within_one_sector)
{
    enum { SECTOR = 512 };
    assert_runs("run " INPUTS "four-bar.yaml --set output.trajectory=bar.h5md");
    const char *const series[] = {"position/step", "position/time", "position/value"};
    const hid_t file = H5Fopen("bar.h5md", H5F_ACC_RDONLY, H5P_DEFAULT),
                group = H5Gopen2(file, "particles/trajectory", H5P_DEFAULT);
    for (size_t s = 0; s < sizeof series / sizeof *series; s++) {
        const hid_t data = H5Dopen2(group, series[s], H5P_DEFAULT), space = H5Dget_space(data);
        hsize_t count = 0, size;
        haddr_t at;
        assert_true(H5Dget_num_chunks(data, space, &count) >= 0 && count > 1);
        for (hsize_t k = 0; k < count; k++) {
            assert_true(H5Dget_chunk_info(data, space, k, NULL, NULL, &at, &size) >= 0);
            assert_int_equal(at / SECTOR, (at + size - 1) / SECTOR);
        }
        H5Sclose(space);
        H5Dclose(data);
    }
    H5Gclose(group);
    H5Fclose(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_bits_and_lost_blocks_change_no_number_in_silence),
        cmocka_unit_test(a_chunk_of_several_frames_lies_within_one_sector),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
