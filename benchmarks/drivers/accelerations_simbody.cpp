// Prints the q, u and du/dt that tests/multibody/test_simbody.c holds. Build it as benchmarks/mechanics.py builds
// chain_simbody.cpp.
#include <Simbody.h>

#include <cstdio>

using namespace SimTK;

struct Model {
    MultibodySystem system;
    SimbodyMatterSubsystem matter{system};
    GeneralForceSubsystem forces{system};
};

static Body::Rigid rigid(double mass, Vec3 com, Vec3 moments)
{
    return Body::Rigid(MassProperties(mass, com, Inertia(moments).shiftFromMassCenter(com, mass)));
}

static void print(const char *name, const Vector &values)
{
    std::printf(".%s = {", name);
    for (int i = 0; i < values.size(); i++)
        std::printf("%s%.17g", i ? ", " : "", values[i]);
    std::printf("},\n");
}

// Closes the constraints first.
static void report(Model &m, std::initializer_list<double> q, std::initializer_list<double> u)
{
    State state = m.system.realizeTopology();
    state.updQ() = Vector(int(q.size()), q.begin());
    state.updU() = Vector(int(u.size()), u.begin());
    m.system.realize(state, Stage::Time);
    m.system.project(state, 1e-14);
    m.system.realize(state, Stage::Acceleration);
    print("q", state.getQ());
    print("u", state.getU());
    print("u_dot", state.getUDot());
    std::printf("\n");
}

static void pendulums()
{
    Model m;
    const Body::Rigid bob = rigid(2, Vec3(0), Vec3(0));
    MobilizedBody::Pin west(m.matter.Ground(), Vec3(0), bob, Vec3(0, 0.8, 0));
    MobilizedBody::Pin east(m.matter.Ground(), Vec3(1.5, 0, 0), bob, Vec3(0, 0.8, 0));
    Force::UniformGravity(m.forces, m.matter, Vec3(0, -9.81, 0));
    Force::TwoPointLinearSpring(m.forces, west, Vec3(0), east, Vec3(0), 1.25, 1.5);
    Force::TwoPointLinearDamper(m.forces, west, Vec3(0), east, Vec3(0), 0.3);
    report(m, {0.7, -0.2}, {0.5, 1.1});
}

static void four_bar()
{
    Model m;
    MobilizedBody::Pin crank(m.matter.Ground(), Vec3(0), rigid(0.5, {0.05, 0, 0}, {1e-5, 4e-4, 4e-4}), Vec3(0));
    MobilizedBody::Pin coupler(crank, Vec3(0.1, 0, 0), rigid(1, {0.2, 0, 0}, {1e-5, 0.013, 0.013}), Vec3(0));
    MobilizedBody::Pin rocker(m.matter.Ground(), Vec3(0.35, 0, 0), rigid(0.8, {0.15, 0, 0}, {1e-5, 0.006, 0.006}),
                              Vec3(0));
    Constraint::Ball(coupler, Vec3(0.4, 0, 0), rocker, Vec3(0.3, 0, 0));
    Force::ConstantTorque(m.forces, crank, Vec3(0, 0, 0.05));
    report(m, {0.4, 0.4, 1.4}, {5, -5, 0});
}

static void tethered_arm()
{
    Model m;
    const Body::Rigid link = rigid(1.5, {0.2, -0.1, 0.05}, {0.02, 0.03, 0.04});
    MobilizedBody::Ball upper(m.matter.Ground(), Vec3(0), link, Vec3(0));
    MobilizedBody::Universal lower(upper, Vec3(0.4, 0, 0.1), link, Vec3(0));
    MobilizedBody::Slider hand(lower, Vec3(0.3, 0.1, 0), link, Vec3(0));
    Constraint::Rod(m.matter.Ground(), Vec3(0.5, 1, 0), hand, Vec3(0.1, 0, 0), 0.9);
    Force::UniformGravity(m.forces, m.matter, Vec3(0, -9.81, 0));
    report(m, {0.9, 0.1, -0.3, 0.3, 0.5, -0.4, 0.1}, {1, -2, 0.5, 1.5, -1, 0.3});
}

int main()
{
    pendulums();
    four_bar();
    tethered_arm();
}
