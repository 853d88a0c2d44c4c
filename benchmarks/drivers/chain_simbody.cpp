// Times Simbody's forward dynamics and its Verlet step on the chain of chain.h.
#include "chain.h"
#include "timing.h"

#include <Simbody.h>

using SimTK::Vec3;

static Vec3 vec(triple v) { return {v.x, v.y, v.z}; }

template <class Work> static double seconds_for(Work work)
{
    return seconds_per_call([](void *context) { (*static_cast<Work *>(context))(); }, &work);
}

static void build(chain model, SimTK::SimbodyMatterSubsystem &matter, SimTK::GeneralForceSubsystem &forces)
{
    const auto link = [&](int body) -> auto & { return matter.updMobilizedBody(SimTK::MobilizedBodyIndex(body)); };
    const SimTK::Inertia about_origin = SimTK::Inertia(vec(link_moments)).shiftFromMassCenter(vec(link_com), link_mass);
    const SimTK::Body::Rigid shape(SimTK::MassProperties(link_mass, vec(link_com), about_origin));
    for (int body = 1; body <= model.bodies; body++) {
        const SimTK::Rotation R(joint_angle(body), vec(joint_axis(body)));
        const SimTK::Transform in_parent(R, vec(origin_from(body, body - 1))), in_body(R);
        if (model.balls)
            SimTK::MobilizedBody::Ball(link(body - 1), in_parent, shape, in_body);
        else
            SimTK::MobilizedBody::Pin(link(body - 1), in_parent, shape, in_body);
    }
    for (int loop = 0; loop < model.loops; loop++) {
        const int a = loop_start(model, loop), b = a + loop_span(model);
        SimTK::Constraint::Ball(link(a), vec(loop_point(model, loop, a)), link(b), vec(loop_point(model, loop, b)));
    }
    if (model.tethered) {
        const int middle = model.bodies / 2, end = model.bodies;
        SimTK::Constraint::Rod(link(0), vec(anchor_above(middle)), link(middle), Vec3(0), rod_length);
        SimTK::Force::TwoPointLinearSpring(forces, link(0), vec(anchor_above(end)), link(end), Vec3(0),
                                           spring_stiffness, spring_length);
    }
    SimTK::Force::UniformGravity(forces, matter, vec(gravity));
}

int main(int argc, char *argv[])
{
    const chain model = read_chain(argc, argv);
    SimTK::MultibodySystem system;
    SimTK::SimbodyMatterSubsystem matter(system);
    SimTK::GeneralForceSubsystem forces(system);
    forces.setNumberOfThreads(1);
    build(model, matter, forces);

    SimTK::State state = system.realizeTopology();
    const int speeds = model.balls ? 3 : 1;
    for (int i = 0; i < state.getNU(); i++)
        state.updU()[i] = initial_speed(model, 1 + i / speeds, i % speeds);
    const double forward = seconds_for([&] {
        state.updQ(); // so that nothing is reused
        system.realize(state, SimTK::Stage::Acceleration);
    });
    const Vec3 alpha = matter.getMobilizedBody(SimTK::MobilizedBodyIndex(1)).getBodyAngularAcceleration(state);

    SimTK::VerletIntegrator verlet(system);
    verlet.setFixedStepSize(time_step);
    verlet.setConstraintTolerance(1e-8);
    verlet.setAllowInterpolation(false);
    verlet.setReturnEveryInternalStep(true);
    verlet.initialize(state);
    const auto step = [&] { verlet.stepTo(SimTK::Infinity); };
    step(); // returns at the start, without moving
    print_result(forward, seconds_for(step), {alpha[0], alpha[1], alpha[2]});
}
