/* The waters' share of a step, for a vector of them at a time. The drift is SETTLE (Miyamoto and Kollman,
 * J. Comput. Chem. 13, 952, 1992), in that paper's symbols. */
#include "base/cpu/simd_doubles.h"
#include "multibody/rigid_water.h"

enum { APEX = 0, LEFT = 1, RIGHT = 2 };

#define FOR_CORNERS _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)

KM_INLINE km_doubles3 unit(km_doubles3 a) { return km_times(1 / km_root_of_doubles(km_dots(a, a)), a); }

/* Spare lanes repeat the last water, and so store the same numbers again. */
typedef struct batch {
    int particle[3][KM_WIDTH];
    const km_water *water[KM_WIDTH];
    km_doubles apex_yield, corner_yield;
} batch;

KM_INLINE batch batch_at(const km_tree *tree, int first, int end)
{
    batch b;
    km_doubles apex_yield = {0}, corner_yield = {0};
    FOR_LANES {
        const km_water *water = b.water[lane] = &tree->waters[first + lane < end ? first + lane : end - 1];
        FOR_CORNERS
            b.particle[k][lane] = water->particle[k];
        apex_yield[lane] = water->apex_yield, corner_yield[lane] = water->corner_yield;
    }
    b.apex_yield = apex_yield, b.corner_yield = corner_yield;
    return b;
}

KM_INLINE void load(const batch *b, const km_vec3 from[], km_doubles3 out[3])
{
    FOR_CORNERS
        out[k] = km_gather_vec3(from, b->particle[k]);
}

KM_INLINE void store(const batch *b, const km_doubles3 from[3], km_vec3 out[])
{
    FOR_CORNERS
        km_scatter_vec3(from[k], b->particle[k], out);
}

KM_INLINE km_doubles length_of(const batch *b, int edge)
{
    km_doubles length = {0};
    FOR_LANES
        length[lane] = edge == 2 ? b->water[lane]->base : b->water[lane]->side;
    return length;
}

KM_INLINE void find_edges(const km_doubles3 at[3], km_doubles3 edges[3])
{
    edges[0] = km_minus(at[LEFT], at[APEX]);
    edges[1] = km_minus(at[RIGHT], at[APEX]);
    edges[2] = km_minus(at[RIGHT], at[LEFT]);
}

static double measure(const km_kinematics *kin, km_span waters)
{
    km_peak worst = {0};
    for (int first = waters.begin; first < waters.end; first += KM_WIDTH) {
        const batch b = batch_at(kin->tree, first, waters.end);
        km_doubles3 at[3], edges[3];
        load(&b, KM_PARTICLES_OF_Q(kin->tree, kin->q), at);
        find_edges(at, edges);
        double *rows = kin->row_error + kin->tree->n_planned_rows;
        FOR_CORNERS {
            const km_doubles error = km_root_of_doubles(km_dots(edges[k], edges[k])) - length_of(&b, k);
            km_raise_peak(&worst, error * error);
            FOR_LANES
                rows[3 * (b.water[lane] - kin->tree->waters) + k] = error[lane];
        }
    }
    return sqrt(km_height_of(worst));
}

/* The change of the velocities that stops the edges from stretching, by Cramer's rule. Returns the kinetic energy that
 * it adds, which is not positive. */
KM_INLINE km_doubles stop_stretching(const batch *b, const km_doubles3 e[3], const km_doubles3 velocity[3],
                                     km_doubles3 change[3])
{
    km_doubles3 relative[3];
    find_edges(velocity, relative);
    const km_doubles3 rate = {km_dots(e[0], relative[0]), km_dots(e[1], relative[1]), km_dots(e[2], relative[2])};
    const km_doubles apex = b->apex_yield, corner = b->corner_yield;
    const km_doubles3 first = {(apex + corner) * km_dots(e[0], e[0]), apex * km_dots(e[0], e[1]),
                               -corner * km_dots(e[0], e[2])};
    const km_doubles3 second = {first.y, (apex + corner) * km_dots(e[1], e[1]), corner * km_dots(e[1], e[2])};
    const km_doubles3 third = {first.z, second.z, 2 * corner * km_dots(e[2], e[2])}, minors = km_crosses(second, third);
    const km_doubles3 pull = km_times(1 / km_dots(first, minors),
                                      (km_doubles3){km_dots(rate, minors), km_dots(rate, km_crosses(third, first)),
                                                    km_dots(rate, km_crosses(first, second))});
    const km_doubles3 on_left = km_times(pull.x, e[0]), on_right = km_times(pull.y, e[1]),
                      between = km_times(pull.z, e[2]);
    change[APEX] = km_times(apex, km_plus(on_left, on_right));
    change[LEFT] = km_times(corner, km_minus(between, on_left));
    change[RIGHT] = km_times(-corner, km_plus(between, on_right));
    return -0.5 * km_dots(pull, rate);
}

/* Moves the ends of free drifts to the rigid shape, by impulses along the edges `e` that it had at the start. */
KM_INLINE void settle(const batch *b, km_doubles side, km_doubles base, const km_doubles3 e[3], km_doubles3 end[3])
{
    const km_doubles corner_share = b->apex_yield / (b->corner_yield + 2 * b->apex_yield);
    const km_doubles rc = 0.5 * base, height = km_root_of_doubles(side * side - rc * rc),
                     ra = 2 * corner_share * height;
    const km_doubles rb = height - ra;
    const km_doubles3 left = km_minus(end[LEFT], end[APEX]), right = km_minus(end[RIGHT], end[APEX]);
    const km_doubles3 a1 = km_times(-corner_share, km_plus(left, right)), b1 = km_plus(a1, left),
                      c1 = km_plus(a1, right);
    const km_doubles3 centre = km_minus(end[APEX], a1);

    const km_doubles3 normal = km_crosses(e[0], e[1]), Z = unit(normal), X = unit(km_crosses(a1, normal)),
                      Y = km_crosses(Z, X);
    const km_doubles xb0 = km_dots(X, e[0]), yb0 = km_dots(Y, e[0]), xc0 = km_dots(X, e[1]), yc0 = km_dots(Y, e[1]);
    const km_doubles z[3] = {km_dots(Z, a1), km_dots(Z, b1), km_dots(Z, c1)};
    const km_doubles sin_phi = z[APEX] / ra, cos_phi = km_root_of_doubles(1 - sin_phi * sin_phi);
    const km_doubles rc_sin_psi = (z[LEFT] - z[RIGHT]) / (2 * cos_phi),
                     rc_cos_psi = km_root_of_doubles(rc * rc - rc_sin_psi * rc_sin_psi);
    const km_doubles x[3] = {km_all_doubles(0), -rc_cos_psi, rc_cos_psi};
    const km_doubles y[3] = {ra * cos_phi, -rb * cos_phi - rc_sin_psi * sin_phi, -rb * cos_phi + rc_sin_psi * sin_phi};

    const km_doubles alpha = x[LEFT] * (xb0 - xc0) + yb0 * y[LEFT] + yc0 * y[RIGHT];
    const km_doubles beta = x[LEFT] * (yc0 - yb0) + xb0 * y[LEFT] + xc0 * y[RIGHT];
    const km_doubles gamma = xb0 * km_dots(Y, b1) - yb0 * km_dots(X, b1) + xc0 * km_dots(Y, c1) - yc0 * km_dots(X, c1);
    const km_doubles square = alpha * alpha + beta * beta;
    const km_doubles sin_theta = (alpha * gamma - beta * km_root_of_doubles(square - gamma * gamma)) / square;
    const km_doubles cos_theta = km_root_of_doubles(1 - sin_theta * sin_theta);
    FOR_CORNERS {
        const km_doubles3 in_plane =
            km_plus(km_times(x[k] * cos_theta - y[k] * sin_theta, X), km_times(x[k] * sin_theta + y[k] * cos_theta, Y));
        end[k] = km_plus(centre, km_plus(in_plane, km_times(z[k], Z)));
    }
}

static double drift(const km_kinematics *kin, km_span waters, double h, double loss, km_vec3 bath_dv[],
                    km_vec3 mean_velocity[], km_vec3 end[])
{
    double taken = 0;
    for (int first = waters.begin; first < waters.end; first += KM_WIDTH) {
        const batch b = batch_at(kin->tree, first, waters.end);
        km_doubles3 start[3], edges[3], mean[3], dv[3] = {0}, kicked[3], change[3], drifted[3];
        load(&b, KM_PARTICLES_OF_Q(kin->tree, kin->q), start);
        load(&b, mean_velocity, mean);
        if (loss != 0)
            load(&b, bath_dv, dv);
        find_edges(start, edges);
        FOR_CORNERS {
            kicked[k] = km_minus(mean[k], dv[k]);
            drifted[k] = km_plus(start[k], km_times(km_all_doubles(h), mean[k]));
        }
        const km_doubles added = stop_stretching(&b, edges, kicked, change);
        FOR_LANES
            taken -= first + lane < waters.end ? added[lane] : 0;
        FOR_CORNERS
            dv[k] = km_plus(dv[k], km_times(km_all_doubles(loss), change[k]));
        if (loss != 0)
            store(&b, dv, bath_dv);

        settle(&b, length_of(&b, 0), length_of(&b, 2), edges, drifted);
        FOR_CORNERS
            mean[k] = km_times(km_all_doubles(1 / h), km_minus(drifted[k], start[k]));
        store(&b, mean, mean_velocity);
        store(&b, drifted, end);
    }
    return taken;
}

static double project(const km_kinematics *kin, km_span waters, km_vec3 velocity[])
{
    km_peak fastest = {0};
    for (int first = waters.begin; first < waters.end; first += KM_WIDTH) {
        const batch b = batch_at(kin->tree, first, waters.end);
        km_doubles3 at[3], edges[3], moving[3], change[3];
        load(&b, KM_PARTICLES_OF_Q(kin->tree, kin->q), at);
        load(&b, velocity, moving);
        find_edges(at, edges);
        stop_stretching(&b, edges, moving, change);
        FOR_CORNERS {
            moving[k] = km_plus(moving[k], change[k]);
            km_raise_peak(&fastest, km_dots(moving[k], moving[k]));
        }
        store(&b, moving, velocity);
    }
    return km_height_of(fastest);
}

const km_rigid_water_kernel KM_KERNEL(km_rigid_water_kernels) = {measure, drift, project};
