#include "formats/dcd.h"

#include "base/math/vec3.h"

#include <stdio.h>

#define AKMA_TIME 0.04888821 /* ps */

/* As Fortran writes it: between two copies of its length. */
static void write_record(gzFile file, const void *data, int32_t bytes)
{
    gzwrite(file, &bytes, sizeof bytes);
    gzwrite(file, data, (unsigned)bytes);
    gzwrite(file, &bytes, sizeof bytes);
}

void km_dcd_write_header(gzFile file, int n_frames, int n_atoms, double interval, bool has_box)
{
    /* Each frame counts as one step, since a protocol's steps may differ in length. */
    const struct {
        char magic[4];
        int32_t frames, first_step, steps_between, last_step, unused[5];
        float time_step;
        int32_t has_cell, more_unused[8], charmm_version;
    } header = {.magic = {'C', 'O', 'R', 'D'},
                .frames = n_frames,
                .steps_between = 1,
                .last_step = n_frames - 1,
                .time_step = (float)(interval / AKMA_TIME),
                .has_cell = has_box,
                .charmm_version = 24};
    struct {
        int32_t lines;
        char text[80];
    } title = {.lines = 1};
    snprintf(title.text, sizeof title.text, "Written by kinemol %-60s", km_version());
    write_record(file, &header, sizeof header);
    write_record(file, &title, sizeof title);
    write_record(file, &(int32_t){n_atoms}, sizeof(int32_t));
}

static double cosine(km_vec3 a, km_vec3 b) { return km_dot(a, b) / (km_norm(a) * km_norm(b)); }

void km_dcd_write_frame(gzFile file, int n_atoms, const km_vec3 positions[], const km_mat3 *box)
{
    if (box) {
        const km_vec3 a = box->row[0], b = box->row[1], c = box->row[2];
        const double cell[6] = {10 * km_norm(a), cosine(a, b), 10 * km_norm(b),
                                cosine(a, c),    cosine(b, c), 10 * km_norm(c)};
        write_record(file, cell, sizeof cell);
    }
    const int32_t bytes = n_atoms * (int32_t)sizeof(float);
    for (int axis = 0; axis < 3; axis++) {
        gzwrite(file, &bytes, sizeof bytes);
        for (const km_vec3 *p = positions; p < positions + n_atoms; p++)
            gzwrite(file, &(float){(float)(10 * (axis == 0 ? p->x : axis == 1 ? p->y : p->z))}, sizeof(float));
        gzwrite(file, &bytes, sizeof bytes);
    }
}
