#include "formats/coordinates/dcd.h"

#include "base/math/box.h"

#include <string.h>

#define AKMA_TIME 0.04888821 /* ps */

/* The cell is six numbers, in one of three ways. NAMD, OpenMM, LAMMPS and VMD, which call themselves version 24, store
 * edges and cosines, and so does kinemol. CHARMM stores a symmetric matrix from its version 22, and stored edges and
 * then angles before. The first two agree for a rectangular cell. */
enum { LAST_WITHOUT_MATRIX = 21, VERSION_OF_NAMD = 24 };

typedef struct dcd_header {
    char magic[4];
    int32_t frames, first_step, steps_between, last_step, unused[4], fixed_atoms;
    float time_step; /* with the next, a double, if the version is 0 */
    int32_t has_cell, has_fourth_dimension, has_charges, more_unused[6], charmm_version;
} dcd_header;

/* Writing */

/* As Fortran writes it: between two copies of its length. */
static void write_record(gzFile file, const void *data, int32_t bytes)
{
    gzwrite(file, &bytes, sizeof bytes);
    gzwrite(file, data, (unsigned)bytes);
    gzwrite(file, &bytes, sizeof bytes);
}

static bool is_slanted(const km_mat3 *box)
{
    return box && (box->row[1].x != 0 || box->row[2].x != 0 || box->row[2].y != 0);
}

/* cpptraj before 6.23 tells cosines from a matrix by the version. Since 6.26 it takes them for cosines only if the
 * matrix's angles would all be within a degree of 90, and none exactly 90. */
static double cosine(const km_mat3 *box, int first, int second)
{
    const double least = 1e-6;
    const km_vec3 a = box->row[first], b = box->row[second];
    const double value = km_dot(a, b) / (km_norm(a) * km_norm(b));
    return is_slanted(box) && fabs(value) < least ? least : value;
}

bool km_dcd_misleads_cpptraj(const km_mat3 *box)
{
    for (int k = 0; k < 3 && is_slanted(box); k++) {
        const double in_angstroms = 10 / (1 / km_norm(box->row[k]) + 1 / km_norm(box->row[(k + 1) % 3]));
        if (fabs(cosine(box, k, (k + 1) % 3)) / in_angstroms > 0.98 * M_PI / 180)
            return true;
    }
    return false;
}

void km_dcd_write_header(gzFile file, int n_frames, int n_atoms, double first_time, double interval, const km_mat3 *box)
{
    /* A protocol's steps may differ in length, so a frame counts as one step; or as many, to place the first. */
    const double before = first_time / interval;
    const int steps = fabs(before - round(before)) < 1e-6 || before + n_frames > 2e6 ? 1 : 1000;
    const int32_t first_step = before >= 0 && before + n_frames < INT32_MAX ? (int32_t)round(before * steps) : 0;
    const dcd_header header = {.magic = {'C', 'O', 'R', 'D'},
                               .frames = n_frames,
                               .first_step = first_step,
                               .steps_between = steps,
                               .last_step = first_step + steps * (n_frames - 1),
                               .time_step = (float)(interval / steps / AKMA_TIME),
                               .has_cell = box != NULL,
                               .charmm_version = is_slanted(box) ? LAST_WITHOUT_MATRIX : VERSION_OF_NAMD};
    struct {
        int32_t lines;
        char text[80];
    } title = {.lines = 1};
    snprintf(title.text, sizeof title.text, "Written by kinemol %-60s", km_version());
    write_record(file, &header, sizeof header);
    write_record(file, &title, sizeof title);
    write_record(file, &(int32_t){n_atoms}, sizeof(int32_t));
}

void km_dcd_write_frame(gzFile file, int n_atoms, const km_vec3 positions[], const km_mat3 *box)
{
    if (box) {
        const km_vec3 a = box->row[0], b = box->row[1], c = box->row[2];
        const double cell[6] = {10 * km_norm(a),   cosine(box, 0, 1), 10 * km_norm(b),
                                cosine(box, 0, 2), cosine(box, 1, 2), 10 * km_norm(c)};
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

/* Reading */

enum { MARK = sizeof(int32_t), CELL_BYTES = 6 * sizeof(double) };

typedef struct dcd_layout {
    bool is_swapped, has_cell;
    int version;
    int64_t first_frame, frame_bytes, first_step, steps_between;
    double time_step;
} dcd_layout;

static void copy_number(void *to, const unsigned char *from, size_t size, bool is_swapped)
{
    for (size_t k = 0; k < size; k++)
        ((unsigned char *)to)[k] = from[is_swapped ? size - 1 - k : k];
}

static int32_t integer_at(const km_frame_file *from, int64_t offset)
{
    int32_t value;
    copy_number(&value, from->bytes + offset, sizeof value, ((const dcd_layout *)from->layout)->is_swapped);
    return value;
}

/* The symmetric matrix's rows are the edges. They are turned, with the atoms, to have a along x and b in the xy plane.
 */
static void take_matrix(const double h[6], int n_atoms, km_plain_frame *out)
{
    const km_vec3 a = {h[0], h[1], h[3]}, b = {h[1], h[2], h[4]}, c = {h[3], h[4], h[5]}, normal = km_cross(a, b);
    const km_vec3 x = km_scale(1 / km_norm(a), a), z = km_scale(1 / km_norm(normal), normal), y = km_cross(z, x);
    const km_mat3 box = {
        {{km_norm(a), 0, 0}, {km_dot(x, b), km_dot(y, b), 0}, {km_dot(x, c), km_dot(y, c), km_dot(z, c)}}};
    out->box = km_box_scaled(&box, 0.1);
    for (int i = 0; i < n_atoms; i++)
        out->positions[i] = km_mat3_apply((km_mat3){{x, y, z}}, out->positions[i]);
}

static bool take_cell(const km_frame_file *from, km_plain_frame *out)
{
    const dcd_layout *layout = from->layout;
    double v[6];
    for (size_t k = 0; k < 6; k++)
        copy_number(&v[k], from->bytes + MARK + k * sizeof *v, sizeof *v, layout->is_swapped);
    if (v[0] == 0 && v[2] == 0 && v[5] == 0)
        return true;
    if (layout->version > VERSION_OF_NAMD) {
        take_matrix(v, from->n_atoms, out);
        return true;
    }
    double cell[6] = {v[0] / 10, v[2] / 10, v[5] / 10, v[4], v[3], v[1]};
    const bool has_cosines = fabs(v[1]) <= 1 && fabs(v[3]) <= 1 && fabs(v[4]) <= 1; /* or else degrees */
    for (int k = 0; k < 6 && !has_cosines && layout->version <= LAST_WITHOUT_MATRIX; k++)
        cell[k] = k < 3 ? v[k] / 10 : v[k];
    for (int k = 3; k < 6 && has_cosines; k++)
        cell[k] = 90 - asin(cell[k]) * 180 / M_PI;
    return km_box_of_cell(cell, &out->box);
}

static km_status read_frame(km_frame_file *from, int64_t index, km_plain_frame *out, km_error *err)
{
    const dcd_layout *layout = from->layout;
    KM_TRY(km_frame_file_fetch(from, layout->first_frame + index * layout->frame_bytes, layout->frame_bytes, err));
    const int64_t axis_bytes = (int64_t)from->n_atoms * (int64_t)sizeof(float);
    int64_t at = layout->has_cell ? CELL_BYTES + 2 * MARK : 0;
    for (int axis = 0; axis < 3; axis++, at += axis_bytes + 2 * (int64_t)MARK) {
        if (integer_at(from, at) != axis_bytes || integer_at(from, at + MARK + axis_bytes) != axis_bytes)
            return km_frame_file_damaged(from, index, err);
        for (int i = 0; i < from->n_atoms; i++) {
            float x;
            copy_number(&x, from->bytes + at + MARK + (size_t)i * sizeof x, sizeof x, layout->is_swapped);
            km_vec3 *p = &out->positions[i];
            *(axis == 0 ? &p->x : axis == 1 ? &p->y : &p->z) = x / 10.0;
        }
    }
    out->step = layout->first_step + index * layout->steps_between;
    out->time = (double)out->step / (double)layout->steps_between *
                km_round_to_digits((double)layout->steps_between * layout->time_step, 6);
    out->box = (km_mat3){0};
    return !layout->has_cell || take_cell(from, out) ? KM_OK : km_frame_file_damaged(from, index, err);
}

static km_status read_header(km_frame_file *from, dcd_layout *layout, km_error *err)
{
    dcd_header header;
    KM_TRY(km_frame_file_fetch(from, 0, sizeof header + 3 * (size_t)MARK, err));
    layout->is_swapped = integer_at(from, 0) != sizeof header;
    if (integer_at(from, 0) != sizeof header || memcmp(from->bytes + MARK, "CORD", 4) != 0)
        return km_fail(err, KM_ERR_INPUT, "%s is no DCD file of coordinates with 32-bit records", from->path);
    for (size_t k = 0; k < sizeof header; k += MARK)
        copy_number((char *)&header + k, from->bytes + MARK + k, MARK, layout->is_swapped);
    double time_step = header.time_step;
    layout->version = header.charmm_version;
    if (layout->version == 0)
        copy_number(&time_step, from->bytes + MARK + offsetof(dcd_header, time_step), sizeof time_step,
                    layout->is_swapped);
    if (header.fixed_atoms != 0 || (layout->version != 0 && (header.has_fourth_dimension || header.has_charges)))
        return km_fail(
            err, KM_ERR_INPUT,
            "%s has CHARMM's fixed atoms, fourth dimension or charges; write it again with catdcd or cpptraj",
            from->path);
    layout->has_cell = layout->version != 0 && header.has_cell;
    const bool has_times = header.steps_between > 0 && header.first_step >= 0 && time_step > 0 && isfinite(time_step);
    from->lacks_times = !has_times;
    layout->first_step = has_times ? header.first_step : 0;
    layout->steps_between = has_times ? header.steps_between : 1;
    layout->time_step = has_times ? time_step * AKMA_TIME : 1;
    return KM_OK;
}

/* The header's count of frames is wrong in a file that is still being written, so the size decides. */
km_status km_dcd_index(km_frame_file *from, km_error *err)
{
    dcd_layout *layout = from->layout = KM_NEW(&from->arena, dcd_layout, 1);
    if (!layout)
        return km_no_memory(err, from->path);
    KM_TRY(read_header(from, layout, err));
    const int64_t title = sizeof(dcd_header) + 2 * (size_t)MARK, title_bytes = (uint32_t)integer_at(from, title);
    const int64_t count = title + title_bytes + 2 * (int64_t)MARK;
    KM_TRY(km_frame_file_fetch(from, count, 3 * (int64_t)MARK, err));
    from->n_atoms = integer_at(from, MARK);
    if (integer_at(from, 0) != MARK || from->n_atoms < 1)
        return km_fail(err, KM_ERR_INPUT, "the header of %s is damaged; copy the file again", from->path);
    layout->first_frame = count + 3 * (int64_t)MARK;
    layout->frame_bytes = (layout->has_cell ? CELL_BYTES + 2 * MARK : 0) + 3 * ((int64_t)from->n_atoms + 2) * MARK;
    from->count = (from->size - layout->first_frame) / layout->frame_bytes;
    from->is_cut_short = (from->size - layout->first_frame) % layout->frame_bytes != 0;
    from->read = read_frame;
    return KM_OK;
}
