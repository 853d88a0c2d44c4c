#include "base/cpu/simd_doubles.h"
#include "multibody/drift/screws.h"

KM_INLINE km_doubles3 scaled(double s, km_doubles3 a) { return km_times(km_all_doubles(s), a); }

/* Number k of the struct that each lane points to. */
KM_INLINE km_doubles load(const void *const from[KM_WIDTH], size_t k)
{
    km_doubles a;
    for (int lane = 0; lane < KM_WIDTH; lane++)
        a[lane] = ((const double *)from[lane])[k];
    return a;
}

KM_INLINE km_doubles3 load_at(const void *const from[KM_WIDTH], size_t offset)
{
    const size_t k = offset / sizeof(double);
    return (km_doubles3){load(from, k), load(from, k + 1), load(from, k + 2)};
}

#define LOAD(from, type, member) load_at(from, offsetof(type, member))

KM_INLINE void store(km_spatial to[], const int k[KM_WIDTH], km_doubles3 angular, km_doubles3 linear)
{
    for (int lane = 0; lane < KM_WIDTH; lane++)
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
    km_doubles3 g, s;
} rotation;

KM_INLINE rotation rotation_of(km_doubles3 w, double h)
{
    const km_doubles3 g = scaled(h / 2, w);
    return (rotation){g, km_times(2 / (1 + km_dots(g, g)), g)};
}

KM_INLINE km_doubles3 change_of(rotation by, km_doubles3 v)
{
    return km_crosses(by.s, km_plus(v, km_crosses(by.g, v)));
}

static void find_gaps(const km_kinematics *kin, km_span bodies, const km_spatial W[], double h, km_spatial gaps[])
{
    static const km_spatial no_axis;
    for (int first = bodies.begin; first < bodies.end; first += KM_WIDTH) {
        int k[KM_WIDTH];
        const void *body[KM_WIDTH], *parent[KM_WIDTH], *W_B[KM_WIDTH], *W_P[KM_WIDTH], *S[KM_WIDTH];
        for (int lane = 0; lane < KM_WIDTH; lane++) {
            k[lane] = body_of_lane(bodies, first, lane);
            const km_joint *joint = &kin->tree->joints[k[lane]];
            body[lane] = &kin->placements[k[lane]];
            parent[lane] = &kin->placements[joint->parent];
            W_B[lane] = &W[k[lane]];
            W_P[lane] = &W[joint->parent];
            S[lane] = joint->kind == KM_MOBILIZER_PIN ? &kin->S[joint->first_u] : &no_axis;
        }
        const km_doubles3 w_P = LOAD(W_P, km_spatial, angular), com_P = LOAD(parent, km_placement, com);
        const rotation R_P = rotation_of(w_P, h);
        const km_doubles3 on_parent = km_plus(scaled(h, km_plus(LOAD(W_P, km_spatial, linear), km_crosses(w_P, com_P))),
                                              change_of(R_P, km_minus(LOAD(body, km_placement, from_parent), com_P)));
        const km_doubles3 w_B = LOAD(W_B, km_spatial, angular), com_B = LOAD(body, km_placement, com);
        const rotation R_B = rotation_of(w_B, h);
        const km_doubles3 origin =
            km_minus(scaled(h, km_plus(LOAD(W_B, km_spatial, linear), km_crosses(w_B, com_B))), change_of(R_B, com_B));
        const km_doubles3 axis = LOAD(S, km_spatial, angular);
        store(gaps, k, km_crosses(km_plus(axis, change_of(R_B, axis)), km_plus(axis, change_of(R_P, axis))),
              km_minus(on_parent, origin));
    }
}

KM_INLINE km_doubles3 apply(km_doubles3 diagonal, km_doubles3 off, km_doubles3 v)
{
    return (km_doubles3){diagonal.x * v.x + off.x * v.y + off.y * v.z, off.x * v.x + diagonal.y * v.y + off.z * v.z,
                         off.y * v.x + off.z * v.y + diagonal.z * v.z};
}

static void find_missing(const km_placement placements[], km_span bodies, const km_spatial W[],
                         const km_spatial closing[], const km_spatial momentum[], double h, km_spatial missing[])
{
    const double sixth = h * h / 6;
    for (int first = bodies.begin; first < bodies.end; first += KM_WIDTH) {
        int k[KM_WIDTH];
        const void *body[KM_WIDTH], *W_B[KM_WIDTH], *C[KM_WIDTH], *P[KM_WIDTH];
        for (int lane = 0; lane < KM_WIDTH; lane++) {
            k[lane] = body_of_lane(bodies, first, lane);
            body[lane] = &placements[k[lane]];
            W_B[lane] = &W[k[lane]];
            C[lane] = &closing[k[lane]];
            P[lane] = &momentum[k[lane]];
        }
        const km_doubles3 diagonal = LOAD(body, km_placement, inertia.xx), off = LOAD(body, km_placement, inertia.xy);
        const km_doubles3 w = LOAD(W_B, km_spatial, angular), c = LOAD(C, km_spatial, angular);
        const km_doubles3 m = apply(diagonal, off, w);
        const km_doubles s = 1 / (1 + sixth * km_dots(w, w));
        const km_doubles3 L = km_plus(km_times(s, km_plus(m, scaled(h / 2, km_crosses(w, m)))),
                                      km_times(sixth / 2 * s * s * km_dots(w, m), w));
        const km_doubles3 angular = km_minus(LOAD(P, km_spatial, angular), km_plus(L, apply(diagonal, off, c)));
        const km_doubles3 com = LOAD(body, km_placement, com);
        const km_doubles3 v = km_plus(km_plus(LOAD(W_B, km_spatial, linear), LOAD(C, km_spatial, linear)),
                                      km_crosses(km_plus(w, c), com));
        const km_doubles mass = load(body, offsetof(km_placement, mass) / sizeof(double));
        const km_doubles3 linear = km_minus(LOAD(P, km_spatial, linear), km_times(mass, v));
        store(missing, k, km_plus(angular, km_crosses(com, linear)), linear);
    }
}

const km_screw_kernel KM_KERNEL(km_screw_kernels) = {find_gaps, find_missing};
