#include "forces/open/mesh_probe.h"

#include "base/error.h"
#include "base/math/box.h"
#include "base/math/constants.h"

#include <string.h>

enum { ORDER = KM_SPLINE_ORDER, SPAN = 2 * ORDER - 1 };

km_status km_mesh_probe_create(const km_pair_input *input, km_arena *arena, km_mesh_probe *out, km_error *err)
{
    *out = (km_mesh_probe){0};
    KM_TRY(km_mesh_create(input, arena, &out->mesh, err));
    const int *size = out->mesh->size;
    out->n_points = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    out->charges = KM_NEW(arena, float, out->n_points);
    out->potential = KM_NEW(arena, float, out->n_points);
    out->response = KM_NEW(arena, float, out->n_points);
    out->work = km_mesh_work_create(out->mesh, 1);
    return out->work && !arena->failed ? KM_OK : km_no_memory(err, "pme");
}

void km_mesh_probe_free(km_mesh_probe *probe) { km_mesh_work_destroy(probe->work); }

void km_mesh_probe_clear(km_mesh_probe *probe, const km_mat3 *box)
{
    const bool is_new_box = km_boxes_differ(box, &probe->box);
    probe->box = *box;
    probe->reciprocal = km_box_reciprocal(box);
    probe->net_charge = 0;
    probe->is_solved = false;
    memset(probe->charges, 0, probe->n_points * sizeof *probe->charges);
    if (!is_new_box)
        return;
    probe->charges[0] = 1;
    km_mesh_convolve(probe->work, box, probe->charges, probe->response);
    probe->charges[0] = 0;
}

/* By the recursion that defines B-splines. */
static void find_weights(double offset, double weight[ORDER])
{
    weight[0] = 1;
    for (int n = 1; n < ORDER; n++) {
        weight[n] = 0;
        for (int j = n; j >= 0; j--)
            weight[j] = ((j > 0 ? (offset + n - j) * weight[j - 1] : 0) + (j + 1 - offset) * weight[j]) / n;
    }
}

km_spread_charge km_mesh_probe_spread(const km_mesh_probe *probe, int atom, km_vec3 position, int sign)
{
    km_spread_charge spread = {.charge = sign * (double)probe->mesh->charges[atom]};
    for (int axis = 0; axis < 3; axis++) {
        const double fraction = km_dot(probe->reciprocal.row[axis], position);
        const double place = (fraction - floor(fraction)) * probe->mesh->size[axis];
        spread.first[axis] = (int)place;
        find_weights(place - spread.first[axis], spread.weight[axis]);
    }
    return spread;
}

/* Where, in a grid's array, `count` points from `first` on lie along each axis. A sum of three is an index. */
static void find_places(const km_mesh *mesh, const int first[3], int count, size_t places[3][SPAN])
{
    size_t stride = 1;
    for (int axis = 2; axis >= 0; stride *= (size_t)mesh->size[axis--])
        for (int k = 0; k < count; k++)
            places[axis][k] = stride * (size_t)((first[axis] + k + 2 * mesh->size[axis]) % mesh->size[axis]);
}

void km_mesh_probe_add(km_mesh_probe *probe, const km_spread_charge *charge)
{
    size_t places[3][SPAN];
    find_places(probe->mesh, charge->first, ORDER, places);
    for (int a = 0; a < ORDER; a++)
        for (int b = 0; b < ORDER; b++) {
            const double share = charge->charge * charge->weight[0][a] * charge->weight[1][b];
            float *row = probe->charges + places[0][a] + places[1][b];
            for (int c = 0; c < ORDER; c++)
                row[places[2][c]] += (float)(share * charge->weight[2][c]);
        }
    probe->net_charge += charge->charge;
    probe->is_solved = false;
}

/* A weighted sum over a cube of grid points. */
static double sample(const km_mesh *mesh, const float grid[], const int first[3], const double *const weight[3],
                     int count)
{
    size_t places[3][SPAN];
    find_places(mesh, first, count, places);
    double sum = 0;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++) {
            const float *row = grid + places[0][a] + places[1][b];
            double along = 0;
            for (int c = 0; c < count; c++)
                along += weight[2][c] * row[places[2][c]];
            sum += weight[0][a] * weight[1][b] * along;
        }
    return sum;
}

/* G depends only on the difference of two points, so the two splines are first correlated along each axis. */
static double mutual_energy(const km_mesh_probe *probe, const km_spread_charge *a, const km_spread_charge *b)
{
    double weight[3][SPAN] = {{0}};
    int first[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = a->first[axis] - b->first[axis] - (ORDER - 1);
        for (int i = 0; i < ORDER; i++)
            for (int j = 0; j < ORDER; j++)
                weight[axis][ORDER - 1 + i - j] += a->weight[axis][i] * b->weight[axis][j];
    }
    return a->charge * b->charge *
           sample(probe->mesh, probe->response, first, (const double *[]){weight[0], weight[1], weight[2]}, SPAN);
}

double km_mesh_probe_change(km_mesh_probe *probe, const km_spread_charge charges[], int count, int sign)
{
    if (!probe->is_solved)
        km_mesh_convolve(probe->work, &probe->box, probe->charges, probe->potential);
    probe->is_solved = true;
    const double alpha = probe->mesh->alpha;
    double change = 0, net = probe->net_charge;
    for (const km_spread_charge *a = charges; a < charges + count; a++) {
        const double *const weight[3] = {a->weight[0], a->weight[1], a->weight[2]};
        change += a->charge * sample(probe->mesh, probe->potential, a->first, weight, ORDER);
        for (const km_spread_charge *b = charges; b <= a; b++)
            change += mutual_energy(probe, a, b) / (b == a ? 2 : 1);
        change -= sign * alpha / sqrt(KM_PI) * a->charge * a->charge;
        net += a->charge;
    }
    const double background = -KM_PI / (2 * alpha * alpha * km_box_volume(&probe->box));
    return change + background * (net * net - probe->net_charge * probe->net_charge);
}
