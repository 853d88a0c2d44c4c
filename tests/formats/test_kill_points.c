/* A trajectory's writer is killed before each of its writes in turn. HDF5 does not promise that earlier frames survive
 * that, so this shows whether the HDF5 that is installed lets them. */
#include "support/check.h"

#include "formats/hdf5/frames.h"
#include "formats/hdf5/h5md.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ATOMS = 100 };
static const char path[] = "kill-points.h5md";
static int writes_left; /* 0 for no end */

/* These take the place of the C library's, for HDF5 too, so their parameters are named as in its header. */
__attribute__((visibility("default"))) ssize_t pwrite(int fd, const void *buf, size_t n, off_t offset)
{
    if (writes_left > 0 && --writes_left == 0)
        raise(SIGKILL);
    return lseek(fd, offset, SEEK_SET) < 0 ? -1 : write(fd, buf, n);
}

/* The name that HDF5 2 uses. */
__attribute__((visibility("default"))) ssize_t pwrite64(int fd, const void *buf, size_t n, int64_t offset)
{
    return pwrite(fd, buf, n, (off_t)offset);
}

/* A kill loses nothing that the system has been given. */
int fsync(int fd)
{
    (void)fd;
    return 0;
}

/* Keeps `kept` frames and writes up to `count`. The kill, if any, comes after the file has been taken up. */
static km_status write_frames(int kept, int count, bool untouched, int kill_point)
{
    static double masses[ATOMS];
    km_vec3 atoms[ATOMS] = {{0}};
    const km_h5md_def def = {.n_atoms = ATOMS,
                             .atom_masses = masses,
                             .compresses = true,
                             .kept_frames = kept,
                             .untouched = untouched,
                             .input = "",
                             .settings = "",
                             .forcefield = "",
                             .kernel = ""};
    km_h5md *file;
    km_status status = km_h5md_create(path, &def, &file, &failure);
    writes_left = kill_point;
    for (int f = kept; f < count && status == KM_OK; f++) {
        atoms[ATOMS - 1].z = f;
        status = km_h5md_append(file, &(km_h5md_frame){.step = f, .time = f, .atoms = atoms}, &failure);
    }
    const km_status closed = km_h5md_close(file, &failure);
    return status == KM_OK ? closed : status;
}

/* Returns how many frames there are, of which the first `count` must be right. The early ones are sampled. */
static int64_t check_frames(int count)
{
    km_frames frames;
    assert_ok(km_frames_open(&frames, path, &failure));
    const int64_t found = frames.count;
    assert_true(found >= count);
    for (int f = 0; f < count; f += f < count - 24 ? 16 : 1) {
        assert_ok(km_frames_read(&frames, f, &failure));
        assert_true(frames.step == f && frames.time == f && frames.positions[ATOMS - 1].z == f);
    }
    km_frames_close(&frames);
    return found;
}

/* Returns the number of kill points. */
static int sweep(int kept)
{
    const int total = kept + 4;
    remove(path);
    assert_ok(write_frames(0, kept, false, 0));
    static char start[1 << 22];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(start, 1, sizeof start, file);
    assert_true(feof(file) && fclose(file) == 0);

    for (int point = 1;; point++) {
        remove(path);
        file = fopen(path, "wb");
        assert_true(file && fwrite(start, 1, size, file) == size && fclose(file) == 0);
        const pid_t writer = fork();
        if (writer == 0)
            _exit(write_frames(kept, total, true, point));
        int status;
        assert_int_equal(waitpid(writer, &status, 0), writer);
        if (WIFEXITED(status)) {
            assert_int_equal(WEXITSTATUS(status), KM_OK);
            assert_int_equal(check_frames(total), total);
            return point - 1;
        }
        check_frames(kept);
        assert_ok(write_frames(kept, total, false, 0));
        assert_int_equal(check_frames(total), total);
    }
}

/* The index of chunks grows after 4 and after 244 of them, and `step` starts a chunk at frame 512. */
TEST(no_kill_loses_an_earlier_frame)
{
    const int points = sweep(3) + sweep(242) + sweep(511);
    assert_int_equal(remove(path), 0);
    print_message("%d kill points\n", points);
    if (points == 0)
        skip(); /* this HDF5 does not write with pwrite */
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_kill_loses_an_earlier_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
