/* The chain that kinemol and Simbody both build, in SI units. For C and C++.
 *
 *     DRIVER BODIES pin|ball LOOPS plain|tethered
 *
 * At q = 0 each body has ground's axes, and its origin at its joint. Loops are ball constraints, evenly spread and
 * apart from each other. A tethered chain also hangs from a rod at its middle and a spring at its end. */
#ifndef BENCH_CHAIN_H
#define BENCH_CHAIN_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct triple {
    double x, y, z;
} triple;

typedef struct chain {
    int bodies, loops;
    bool balls, tethered;
} chain;

static const double link_mass = 0.7, spring_stiffness = 40, spring_length = 0.4, rod_length = 0.5, time_step = 1e-4;
static const triple link_com = {0.03, 0.01, -0.02}, link_moments = {0.003, 0.004, 0.005}, gravity = {0, 0, -9.81};

static inline chain read_chain(int argc, char *argv[])
{
    chain model = {0, 0, false, false};
    if (argc == 5) {
        model.bodies = (int)strtol(argv[1], NULL, 10);
        model.balls = strcmp(argv[2], "ball") == 0;
        model.loops = (int)strtol(argv[3], NULL, 10);
        model.tethered = strcmp(argv[4], "tethered") == 0;
    }
    if (model.bodies < 2 || model.loops < 0 || model.loops > model.bodies / 5) {
        fprintf(stderr, "usage: %s BODIES pin|ball LOOPS plain|tethered, with five bodies for each loop\n", argv[0]);
        exit(2);
    }
    return model;
}

/* The origin of a body as seen from another's. They lie on a coil that starts at ground's origin. */
static inline triple origin_from(int body, int other)
{
    const triple p = {0.06 * (body - other), 0.08 * (sin(1.3 * body) - sin(1.3 * other)),
                      0.08 * (cos(1.3 * body) - cos(1.3 * other))};
    return p;
}

/* Both frames of a joint are turned by this angle about this unit axis. */
static inline double joint_angle(int body) { return 1.2 + 0.5 * cos(0.9 * body); }

static inline triple joint_axis(int body)
{
    const triple axis = {cos(2.1 * body), sin(2.1 * body), 0};
    return axis;
}

static inline int loop_start(chain model, int loop) { return 1 + loop * (model.bodies / model.loops); }
static inline int loop_span(chain model) { return (int)fmin(8, floor((double)model.bodies / model.loops) - 1); }

/* Where a loop closes, in the frame of one of its ends. */
static inline triple loop_point(chain model, int loop, int body)
{
    triple p = origin_from(loop_start(model, loop) + loop_span(model) / 2, body);
    p.y += 0.12;
    p.z += 0.05;
    return p;
}

/* In ground, a rod's length above a body. */
static inline triple anchor_above(int body)
{
    triple p = origin_from(body, 0);
    p.z += rod_length;
    return p;
}

/* Joints within a loop start at rest, so that the speeds meet the constraints. */
static inline double initial_speed(chain model, int body, int k)
{
    const int place = model.loops > 0 ? (body - 1) % (model.bodies / model.loops) : 0;
    const bool held = (place > 0 && place <= loop_span(model)) || (model.tethered && body <= model.bodies / 2);
    return held ? 0 : 0.01 * cos(2.3 * body + k);
}

static inline void print_result(double forward, double verlet, triple alpha)
{
    printf("{\"forward\": %g, \"verlet\": %g, \"angular_acceleration\": [%.15g, %.15g, %.15g]}\n", forward, verlet,
           alpha.x, alpha.y, alpha.z);
}

#endif
