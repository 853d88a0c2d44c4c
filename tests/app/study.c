#include "app/study.h"

#include "formats/hdf5/frames.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

bool is_thorough(void) { return getenv("KINEMOL_THOROUGH") != NULL; }

void skip_if_sanitized(void)
{
#ifdef __SANITIZE_ADDRESS__
    print_message("its statistics would take too long under the sanitizers\n");
    skip();
#endif
}

char *timeless_result(void)
{
    json_object_del(result("run"), "seconds");
    json_object_del(result("run"), "ns_per_day");
    for (size_t k = 0; k < json_array_size(result("replicas")); k++)
        json_object_del(json_array_get(result("replicas"), k), "ns_per_day");
    char *text = json_dumps(result(""), 0);
    assert_non_null(text);
    return text;
}

void assert_same_result(char *wanted)
{
    char *found = timeless_result();
    const bool same = strcmp(found, wanted) == 0;
    free(found);
    free(wanted);
    assert_true(same);
}

int count_frames(const char *trajectory)
{
    km_frames frames;
    assert_ok(km_frames_open(&frames, trajectory, &failure));
    const int count = (int)frames.count;
    km_frames_close(&frames);
    return count;
}

void assert_same_frames(const char *name, const char *other)
{
    char paths[2][128];
    const char *energies[2];
    km_frames frames[2];
    for (int i = 0; i < 2; i++) {
        snprintf(paths[i], sizeof paths[i], "%s-energies.csv", i ? other : name);
        energies[i] = file_text(paths[i]);
        snprintf(paths[i], sizeof paths[i], "%s.h5md", i ? other : name);
        assert_ok(km_frames_open(&frames[i], paths[i], &failure));
    }
    assert_true(strcmp(energies[0], energies[1]) == 0);
    assert_int_equal(frames[0].count, frames[1].count);
    for (int64_t f = 0; f < frames[0].count; f++) {
        assert_ok(km_frames_read(&frames[0], f, &failure));
        assert_ok(km_frames_read(&frames[1], f, &failure));
        assert_true(frames[0].step == frames[1].step && frames[0].time == frames[1].time);
        assert_memory_equal(&frames[0].box, &frames[1].box, sizeof(km_mat3));
        assert_memory_equal(frames[0].positions, frames[1].positions, (size_t)frames[0].n_particles * sizeof(km_vec3));
    }
    km_frames_close(&frames[0]);
    km_frames_close(&frames[1]);
}

/* However fast the machine, the first jobs have time for one step only. */
void assert_resumes_exactly(const char *name, const char *first, const char *arguments)
{
    assert_runs("run %s --json --set output.trajectory=%s-whole.h5md", arguments, name);
    char *wanted = timeless_result();
    int stops = 0, status;
    while ((status = kinemol("run %s --json --set output.trajectory=%s.h5md --resume --max-time %.6fs", arguments, name,
                             stops < 3 ? 1e-6 : 0.02 * pow(is_thorough() ? 1.6 : 4, stops - 3))) == 75) {
        assert_null(strstr(messages(), "bit for bit"));
        stops++;
    }
    assert_exit(status, 0, "resuming");
    assert_true(stops >= 3);
    assert_same_result(wanted);
    char whole[64], broken[64];
    snprintf(whole, sizeof whole, "%s-whole%s", name, first);
    snprintf(broken, sizeof broken, "%s%s", name, first);
    assert_same_frames(whole, broken);
    if (is_thorough())
        print_message("%s: identical after %d stops\n", name, stops);
}

void nap(double seconds) { nanosleep(&(struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))}, NULL); }

void await_file(const char *path)
{
    for (int tries = 0; access(path, F_OK) != 0; tries++) {
        assert_true(tries < 30000);
        nap(0.002);
    }
}
