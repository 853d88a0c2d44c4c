#include "base/cpu/simd.h"
#include "multibody/drift/screws.h"

enum { WIDTH = KM_LANES / 2 };

typedef double doubles __attribute__((vector_size(8 * WIDTH)));

typedef struct vectors {
    doubles x, y, z;
} vectors;

KM_INLINE vectors add(vectors a, vectors b) { return (vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }
KM_INLINE vectors sub(vectors a, vectors b) { return (vectors){a.x - b.x, a.y - b.y, a.z - b.z}; }
KM_INLINE vectors scale(doubles s, vectors a) { return (vectors){s * a.x, s * a.y, s * a.z}; }
KM_INLINE vectors times(double s, vectors a) { return (vectors){s * a.x, s * a.y, s * a.z}; }
KM_INLINE doubles dot(vectors a, vectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

KM_INLINE vectors cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Number k of the struct that each lane points to. */
KM_INLINE doubles load(const void *const from[WIDTH], size_t k)
{
    doubles a;
    for (int lane = 0; lane < WIDTH; lane++)
        a[lane] = ((const double *)from[lane])[k];
    return a;
}

KM_INLINE vectors load_at(const void *const from[WIDTH], size_t offset)
{
    const size_t k = offset / sizeof(double);
    return (vectors){load(from, k), load(from, k + 1), load(from, k + 2)};
}

#define LOAD(from, type, member) load_at(from, offsetof(type, member))

KM_INLINE void store(km_spatial to[], const int k[WIDTH], vectors angular, vectors linear)
{
    for (int lane = 0; lane < WIDTH; lane++)
        to[k[lane]] = (km_spatial){{angular.x[lane], angular.y[lane], angular.z[lane]},
                                   {linear.x[lane], linear.y[lane], linear.z[lane]}};
}

/* Lanes past the end repeat the last body. */
KM_INLINE int body_of_lane(km_span bodies, int first, int lane)
{
    return first + lane < bodies.end ? first + lane : bodies.end - 1;
}

/* A Cayley rotation by twice the arc tangent of |g|. */
typedef struct rotation {
    vectors g, s;
} rotation;

KM_INLINE rotation rotation_of(vectors w, double h)
{
    const vectors g = times(h / 2, w);
    return (rotation){g, scale(2 / (1 + dot(g, g)), g)};
}

KM_INLINE vectors change_of(rotation by, vectors v) { return cross(by.s, add(v, cross(by.g, v))); }

static void find_gaps(const km_kinematics *kin, km_span bodies, const km_spatial W[], double h, km_spatial gaps[])
{
    static const km_spatial no_axis;
    for (int first = bodies.begin; first < bodies.end; first += WIDTH) {
        int k[WIDTH];
        const void *body[WIDTH], *parent[WIDTH], *W_B[WIDTH], *W_P[WIDTH], *S[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++) {
            k[lane] = body_of_lane(bodies, first, lane);
            const km_joint *joint = &kin->tree->joints[k[lane]];
            body[lane] = &kin->placements[k[lane]];
            parent[lane] = &kin->placements[joint->parent];
            W_B[lane] = &W[k[lane]];
            W_P[lane] = &W[joint->parent];
            S[lane] = joint->kind == KM_MOBILIZER_PIN ? &kin->S[joint->first_u] : &no_axis;
        }
        const vectors w_P = LOAD(W_P, km_spatial, angular), com_P = LOAD(parent, km_placement, com);
        const rotation R_P = rotation_of(w_P, h);
        const vectors on_parent = add(times(h, add(LOAD(W_P, km_spatial, linear), cross(w_P, com_P))),
                                      change_of(R_P, sub(LOAD(body, km_placement, from_parent), com_P)));
        const vectors w_B = LOAD(W_B, km_spatial, angular), com_B = LOAD(body, km_placement, com);
        const rotation R_B = rotation_of(w_B, h);
        const vectors origin =
            sub(times(h, add(LOAD(W_B, km_spatial, linear), cross(w_B, com_B))), change_of(R_B, com_B));
        const vectors axis = LOAD(S, km_spatial, angular);
        store(gaps, k, cross(add(axis, change_of(R_B, axis)), add(axis, change_of(R_P, axis))), sub(on_parent, origin));
    }
}

KM_INLINE vectors apply(vectors diagonal, vectors off, vectors v)
{
    return (vectors){diagonal.x * v.x + off.x * v.y + off.y * v.z, off.x * v.x + diagonal.y * v.y + off.z * v.z,
                     off.y * v.x + off.z * v.y + diagonal.z * v.z};
}

static void find_missing(const km_placement placements[], km_span bodies, const km_spatial W[],
                         const km_spatial closing[], const km_spatial momentum[], double h, km_spatial missing[])
{
    const double sixth = h * h / 6;
    for (int first = bodies.begin; first < bodies.end; first += WIDTH) {
        int k[WIDTH];
        const void *body[WIDTH], *W_B[WIDTH], *C[WIDTH], *P[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++) {
            k[lane] = body_of_lane(bodies, first, lane);
            body[lane] = &placements[k[lane]];
            W_B[lane] = &W[k[lane]];
            C[lane] = &closing[k[lane]];
            P[lane] = &momentum[k[lane]];
        }
        const vectors diagonal = LOAD(body, km_placement, inertia.xx), off = LOAD(body, km_placement, inertia.xy);
        const vectors w = LOAD(W_B, km_spatial, angular), c = LOAD(C, km_spatial, angular);
        const vectors m = apply(diagonal, off, w);
        const doubles s = 1 / (1 + sixth * dot(w, w));
        const vectors L = add(scale(s, add(m, times(h / 2, cross(w, m)))), scale(sixth / 2 * s * s * dot(w, m), w));
        const vectors angular = sub(LOAD(P, km_spatial, angular), add(L, apply(diagonal, off, c)));
        const vectors com = LOAD(body, km_placement, com);
        const vectors v = add(add(LOAD(W_B, km_spatial, linear), LOAD(C, km_spatial, linear)), cross(add(w, c), com));
        const doubles mass = load(body, offsetof(km_placement, mass) / sizeof(double));
        const vectors linear = sub(LOAD(P, km_spatial, linear), scale(mass, v));
        store(missing, k, add(angular, cross(com, linear)), linear);
    }
}

const km_screw_kernel KM_KERNEL(km_screw_kernels) = {find_gaps, find_missing};
