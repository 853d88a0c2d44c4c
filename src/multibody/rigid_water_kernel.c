/* The waters' share of a step, for a vector of them at a time. The drift is SETTLE (Miyamoto and Kollman,
 * J. Comput. Chem. 13, 952, 1992), in that paper's symbols. */
#include "base/cpu/simd.h"
#include "multibody/rigid_water.h"

enum { WIDTH = KM_LANES / 2, APEX = 0, LEFT = 1, RIGHT = 2 };
typedef double doubles __attribute__((vector_size(8 * WIDTH)));

typedef struct vectors {
    doubles x, y, z;
} vectors;

#define FOR_LANES _Pragma("GCC unroll 8") for (int lane = 0; lane < WIDTH; lane++)
#define FOR_CORNERS _Pragma("GCC unroll 3") for (int k = 0; k < 3; k++)

KM_INLINE vectors minus(vectors a, vectors b) { return (vectors){a.x - b.x, a.y - b.y, a.z - b.z}; }
KM_INLINE vectors plus(vectors a, vectors b) { return (vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }
KM_INLINE vectors times(doubles s, vectors a) { return (vectors){s * a.x, s * a.y, s * a.z}; }
KM_INLINE doubles dot(vectors a, vectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KM_INLINE doubles all(double a) { return a - (doubles){0}; }

KM_INLINE vectors cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KM_INLINE doubles root(doubles a)
{
#if defined(KM_SIMD_AVX512)
    return _mm512_sqrt_pd(a);
#elif defined(KM_SIMD_AVX2)
    return _mm256_sqrt_pd(a);
#else
    return (doubles){sqrt(a[0]), sqrt(a[1])};
#endif
}

KM_INLINE vectors unit(vectors a) { return times(1 / root(dot(a, a)), a); }

/* Spare lanes repeat the last water, and so store the same numbers again. */
typedef struct batch {
    int constraint[WIDTH], particle[3][WIDTH];
    doubles apex_yield, corner_yield; /* inverse masses */
} batch;

KM_INLINE batch batch_at(const km_tree *tree, int first, int end)
{
    batch b;
    doubles apex_yield = {0}, corner_yield = {0};
    FOR_LANES {
        b.constraint[lane] = tree->n_planned_constraints + 3 * (first + lane < end ? first + lane : end - 1);
        const km_constraint *constraints = tree->constraints + b.constraint[lane];
        b.particle[APEX][lane] = ~constraints[0].end[0];
        b.particle[LEFT][lane] = ~constraints[0].end[1];
        b.particle[RIGHT][lane] = ~constraints[1].end[1];
        apex_yield[lane] = tree->particle_inverse_mass[b.particle[APEX][lane]];
        corner_yield[lane] = tree->particle_inverse_mass[b.particle[LEFT][lane]];
    }
    b.apex_yield = apex_yield, b.corner_yield = corner_yield;
    return b;
}

KM_INLINE void load(const batch *b, const km_vec3 from[], vectors out[3])
{
    FOR_CORNERS {
        vectors v = {0};
        FOR_LANES {
            const km_vec3 *p = &from[b->particle[k][lane]];
            v.x[lane] = p->x, v.y[lane] = p->y, v.z[lane] = p->z;
        }
        out[k] = v;
    }
}

KM_INLINE void store(const batch *b, const vectors from[3], km_vec3 out[])
{
    FOR_CORNERS
        FOR_LANES
            out[b->particle[k][lane]] = (km_vec3){from[k].x[lane], from[k].y[lane], from[k].z[lane]};
}

KM_INLINE doubles length_of(const km_kinematics *kin, const batch *b, int edge)
{
    doubles length = {0};
    FOR_LANES
        length[lane] = kin->tree->water_sides[b->constraint[lane] + edge - kin->tree->n_planned_constraints];
    return length;
}

KM_INLINE void find_edges(const vectors at[3], vectors edges[3])
{
    edges[0] = minus(at[LEFT], at[APEX]);
    edges[1] = minus(at[RIGHT], at[APEX]);
    edges[2] = minus(at[RIGHT], at[LEFT]);
}

static void measure(const km_kinematics *kin, km_span waters)
{
    const km_tree *tree = kin->tree;
    for (int l = tree->n_planned_constraints + 3 * waters.begin; l < tree->n_planned_constraints + 3 * waters.end;
         l++) {
        const km_vec3 *at = KM_PARTICLES_OF_Q(tree, kin->q);
        const km_constraint *constraint = &tree->constraints[l];
        kin->row_error[constraint->first_row] = km_distance(at[~constraint->end[0]], at[~constraint->end[1]]) -
                                                tree->water_sides[l - tree->n_planned_constraints];
    }
}

/* The change of the velocities that stops the edges from stretching, by Cramer's rule. Returns the kinetic energy that
 * it adds, which is not positive. */
KM_INLINE doubles stop_stretching(const batch *b, const vectors e[3], const vectors velocity[3], vectors change[3])
{
    vectors relative[3];
    find_edges(velocity, relative);
    const vectors rate = {dot(e[0], relative[0]), dot(e[1], relative[1]), dot(e[2], relative[2])};
    const doubles apex = b->apex_yield, corner = b->corner_yield;
    const vectors first = {(apex + corner) * dot(e[0], e[0]), apex * dot(e[0], e[1]), -corner * dot(e[0], e[2])};
    const vectors second = {first.y, (apex + corner) * dot(e[1], e[1]), corner * dot(e[1], e[2])};
    const vectors third = {first.z, second.z, 2 * corner * dot(e[2], e[2])}, minors = cross(second, third);
    const vectors pull = times(1 / dot(first, minors), (vectors){dot(rate, minors), dot(rate, cross(third, first)),
                                                                 dot(rate, cross(first, second))});
    const vectors on_left = times(pull.x, e[0]), on_right = times(pull.y, e[1]), between = times(pull.z, e[2]);
    change[APEX] = times(apex, plus(on_left, on_right));
    change[LEFT] = times(corner, minus(between, on_left));
    change[RIGHT] = times(-corner, plus(between, on_right));
    return -0.5 * dot(pull, rate);
}

/* Moves the ends of free drifts to the rigid shape, by impulses along the edges `e` that it had at the start. */
KM_INLINE void settle(const batch *b, doubles side, doubles base, const vectors e[3], vectors end[3])
{
    const doubles corner_share = b->apex_yield / (b->corner_yield + 2 * b->apex_yield);
    const doubles rc = 0.5 * base, height = root(side * side - rc * rc), ra = 2 * corner_share * height;
    const doubles rb = height - ra;
    const vectors left = minus(end[LEFT], end[APEX]), right = minus(end[RIGHT], end[APEX]);
    const vectors a1 = times(-corner_share, plus(left, right)), b1 = plus(a1, left), c1 = plus(a1, right);
    const vectors centre = minus(end[APEX], a1);

    const vectors normal = cross(e[0], e[1]), Z = unit(normal), X = unit(cross(a1, normal)), Y = cross(Z, X);
    const doubles xb0 = dot(X, e[0]), yb0 = dot(Y, e[0]), xc0 = dot(X, e[1]), yc0 = dot(Y, e[1]);
    const doubles z[3] = {dot(Z, a1), dot(Z, b1), dot(Z, c1)};
    const doubles sin_phi = z[APEX] / ra, cos_phi = root(1 - sin_phi * sin_phi);
    const doubles rc_sin_psi = (z[LEFT] - z[RIGHT]) / (2 * cos_phi),
                  rc_cos_psi = root(rc * rc - rc_sin_psi * rc_sin_psi);
    const doubles x[3] = {all(0), -rc_cos_psi, rc_cos_psi};
    const doubles y[3] = {ra * cos_phi, -rb * cos_phi - rc_sin_psi * sin_phi, -rb * cos_phi + rc_sin_psi * sin_phi};

    const doubles alpha = x[LEFT] * (xb0 - xc0) + yb0 * y[LEFT] + yc0 * y[RIGHT];
    const doubles beta = x[LEFT] * (yc0 - yb0) + xb0 * y[LEFT] + xc0 * y[RIGHT];
    const doubles gamma = xb0 * dot(Y, b1) - yb0 * dot(X, b1) + xc0 * dot(Y, c1) - yc0 * dot(X, c1);
    const doubles square = alpha * alpha + beta * beta;
    const doubles sin_theta = (alpha * gamma - beta * root(square - gamma * gamma)) / square;
    const doubles cos_theta = root(1 - sin_theta * sin_theta);
    FOR_CORNERS {
        const vectors in_plane =
            plus(times(x[k] * cos_theta - y[k] * sin_theta, X), times(x[k] * sin_theta + y[k] * cos_theta, Y));
        end[k] = plus(centre, plus(in_plane, times(z[k], Z)));
    }
}

static double drift(const km_kinematics *kin, km_span waters, double h, double loss, km_vec3 bath_dv[],
                    km_vec3 mean_velocity[], km_vec3 end[])
{
    double taken = 0;
    for (int first = waters.begin; first < waters.end; first += WIDTH) {
        const batch b = batch_at(kin->tree, first, waters.end);
        vectors start[3], edges[3], mean[3], dv[3], kicked[3], change[3], drifted[3];
        load(&b, KM_PARTICLES_OF_Q(kin->tree, kin->q), start);
        load(&b, mean_velocity, mean);
        load(&b, bath_dv, dv);
        find_edges(start, edges);
        FOR_CORNERS {
            kicked[k] = minus(mean[k], dv[k]);
            drifted[k] = plus(start[k], times(all(h), mean[k]));
        }
        const doubles added = stop_stretching(&b, edges, kicked, change);
        FOR_LANES
            taken -= first + lane < waters.end ? added[lane] : 0;

        settle(&b, length_of(kin, &b, 0), length_of(kin, &b, 2), edges, drifted);
        FOR_CORNERS {
            dv[k] = plus(dv[k], times(all(loss), change[k]));
            mean[k] = times(all(1 / h), minus(drifted[k], start[k]));
        }
        store(&b, dv, bath_dv);
        store(&b, mean, mean_velocity);
        store(&b, drifted, end);
    }
    return taken;
}

static void project(const km_kinematics *kin, km_span waters, km_vec3 velocity[])
{
    for (int first = waters.begin; first < waters.end; first += WIDTH) {
        const batch b = batch_at(kin->tree, first, waters.end);
        vectors at[3], edges[3], moving[3], change[3];
        load(&b, KM_PARTICLES_OF_Q(kin->tree, kin->q), at);
        load(&b, velocity, moving);
        find_edges(at, edges);
        stop_stretching(&b, edges, moving, change);
        FOR_CORNERS
            moving[k] = plus(moving[k], change[k]);
        store(&b, moving, velocity);
    }
}

const km_rigid_water_kernel KM_KERNEL(km_rigid_water_kernels) = {measure, drift, project};
