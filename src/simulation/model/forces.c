/* The kinds of force that an input can ask for. A new kind is a function here, and a row in the table at the end. */
#include "simulation/model/builder.h"
#include "simulation/model/custom.h"
#include "simulation/model/maps.h"
#include "simulation/model/pull.h"
#include "simulation/model/restraints.h"

#include <stdio.h>

static km_status read_ends(const km_builder *in, const km_node *entry, km_point ends[2], km_error *err)
{
    KM_TRY(km_read_point(in, km_node_find(entry, "a"), &ends[0], err));
    return km_read_point(in, km_node_find(entry, "b"), &ends[1], err);
}

typedef struct components {
    const char *text[3];
    char numbers[3][32];
} components;

/* Each component is an expression, or a number with a unit. */
static void read_components(const km_builder *in, const km_node *entry, const char *unit, components *out)
{
    int k = 0;
    KM_EACH (item, km_node_find(entry, "value")) {
        double number;
        out->text[k] = item->text;
        if (km_parse_quantity(item->text, unit, in->model->input->units->system, &number, NULL) == KM_OK) {
            snprintf(out->numbers[k], sizeof out->numbers[k], "%.17g", number);
            out->text[k] = out->numbers[k];
        }
        k++;
    }
}

typedef struct joint {
    int body, coordinate;
    bool angular;
} joint;

static km_status read_joint(const km_builder *in, const km_node *entry, joint *out, km_error *err)
{
    km_body_info body;
    KM_TRY(km_read_body(in, km_node_find(entry, "body"), &out->body, err));
    KM_TRY(km_node_blame(entry, km_system_body(in->system, out->body, &body, err), err));
    out->coordinate = (int)km_get_integer(entry, "coordinate", 0);
    out->angular = km_speed_is_angular(body.mobilizer, out->coordinate);
    return KM_OK;
}

static km_status read_joint_number(const km_builder *in, const km_node *entry, const char *name, const char *unit,
                                   double *out, km_error *err)
{
    return km_convert(km_node_find(entry, name), unit, in->model->input->units->system, out, err);
}

static km_status add_gravity(const km_builder *to, const km_node *entry, km_error *err)
{
    return km_node_blame(entry, km_system_add_gravity(to->system, km_get_vector(entry, "g"), err), err);
}

static km_status add_spring(const km_builder *to, const km_node *entry, km_error *err)
{
    km_point ends[2];
    KM_TRY(read_ends(to, entry, ends, err));
    const double stiffness = km_get_number(entry, "stiffness", 0), length = km_get_number(entry, "length", 0);
    const double damping = km_get_number(entry, "damping", 0);
    return km_node_blame(entry, km_system_add_spring(to->system, ends[0], ends[1], stiffness, length, damping, err),
                         err);
}

static km_status add_drag(const km_builder *to, const km_node *entry, km_error *err)
{
    km_point at;
    KM_TRY(km_read_point(to, km_node_find(entry, "at"), &at, err));
    const double linear = km_get_number(entry, "linear", 0), quadratic = km_get_number(entry, "quadratic", 0);
    return km_node_blame(entry, km_system_add_drag(to->system, at, linear, quadratic, err), err);
}

static km_status add_friction(const km_builder *to, const km_node *entry, km_error *err)
{
    km_point ends[2];
    KM_TRY(read_ends(to, entry, ends, err));
    const double mu = km_get_number(entry, "mu", 0), normal = km_get_number(entry, "normal", 0);
    return km_node_blame(entry, km_system_add_friction(to->system, ends[0], ends[1], mu, normal, err), err);
}

static km_status add_point_force(const km_builder *to, const km_node *entry, km_error *err)
{
    km_point at;
    components value;
    KM_TRY(km_read_point(to, km_node_find(entry, "at"), &at, err));
    read_components(to, entry, "kJ/mol/nm", &value);
    return km_node_blame(entry, km_system_add_point_force(to->system, at, value.text, err), err);
}

static km_status add_torque(const km_builder *to, const km_node *entry, km_error *err)
{
    km_point on;
    components value;
    KM_TRY(km_read_point(to, entry, &on, err));
    read_components(to, entry, "kJ/mol/rad", &value);
    return km_node_blame(entry, km_system_add_torque(to->system, on, value.text, err), err);
}

static km_status add_joint_spring(const km_builder *to, const km_node *entry, km_error *err)
{
    joint on;
    double stiffness, rest, damping;
    KM_TRY(read_joint(to, entry, &on, err));
    KM_TRY(read_joint_number(to, entry, "stiffness", on.angular ? "kJ/mol/rad^2" : "kJ/mol/nm^2", &stiffness, err));
    KM_TRY(read_joint_number(to, entry, "rest", on.angular ? "rad" : "nm", &rest, err));
    KM_TRY(read_joint_number(to, entry, "damping", on.angular ? "kJ/mol ps/rad^2" : "Da/ps", &damping, err));
    return km_node_blame(
        entry, km_system_add_joint_spring(to->system, on.body, on.coordinate, stiffness, rest, damping, err), err);
}

static km_status add_joint_friction(const km_builder *to, const km_node *entry, km_error *err)
{
    joint on;
    double limit;
    KM_TRY(read_joint(to, entry, &on, err));
    KM_TRY(read_joint_number(to, entry, "limit", on.angular ? "kJ/mol/rad" : "kJ/mol/nm", &limit, err));
    return km_node_blame(entry, km_system_add_joint_friction(to->system, on.body, on.coordinate, limit, err), err);
}

km_status km_add_forces(const km_builder *to, km_error *err)
{
    const km_node *root = to->model->input->root;
    KM_TRY(km_system_use_direct_images(to->system, km_get_choice(root, "images", false), err));
    KM_EACH (entry, km_node_find(root, "forces")) {
        KM_TRY(km_node_blame(entry, km_system_name_forces(to->system, km_get_text(entry, "name", NULL), err), err));
        KM_TRY(km_node_find(entry, "type")->value.choice->add(to, entry, err));
    }
    return km_system_name_forces(to->system, NULL, err);
}

/* clang-format off */

#define POINT_KEY(name, help) {name, KM_SECTION, KM_REQUIRED, help, .keys = km_point_keys}
#define JOINT_KEYS \
    {"body", KM_TEXT, KM_REQUIRED, "the body whose mobilizer it acts in"}, \
    {"coordinate", KM_INTEGER, 0, "which of the mobilizer's speeds, from 0; default the first"}

const km_choice km_force_choices[] = {
    {"gravity", 0, "a uniform field, whose energy is zero at the origin", (const km_key[]){
        {"g", KM_NUMBER, KM_REQUIRED | KM_MANY, "the acceleration", "nm/ps^2", {3}},
        {0}}, add_gravity},
    {"spring", 0, "pulls with stiffness (r - length) + damping dr/dt", (const km_key[]){
        POINT_KEY("a", "one end"),
        POINT_KEY("b", "the other end"),
        {"stiffness", KM_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "force per stretch", "kJ/mol/nm^2"},
        {"length", KM_NUMBER, KM_NOT_NEGATIVE, "the length at rest; default 0", "nm"},
        {"damping", KM_NUMBER, KM_NOT_NEGATIVE, "force per speed of stretching; default 0", "Da/ps"},
        {0}}, add_spring},
    {"drag", 0, "-(linear + quadratic |v|) v", (const km_key[]){
        POINT_KEY("at", "where it acts"),
        {"linear", KM_NUMBER, KM_NOT_NEGATIVE, "force per speed; default 0", "Da/ps"},
        {"quadratic", KM_NUMBER, KM_NOT_NEGATIVE, "force per speed squared; default 0", "Da/nm"},
        {0}}, add_drag},
    {"friction", 0, "mu |normal| against b's velocity relative to a", (const km_key[]){
        POINT_KEY("a", "one point"),
        POINT_KEY("b", "the point that slides past it"),
        {"mu", KM_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "the coefficient of friction"},
        {"normal", KM_NUMBER, KM_REQUIRED, "the normal force", "kJ/mol/nm"},
        {0}}, add_friction},
    {"force", 0, "a given force", (const km_key[]){
        POINT_KEY("at", "where it acts"),
        {"value", KM_TEXT, KM_REQUIRED | KM_MANY, "its components in ground, in t x y z vx vy vz", NULL, {3}},
        {0}}, add_point_force},
    {"torque", 0, "a given torque", (const km_key[]){
        {"body", KM_TEXT, KM_REQUIRED, "the body that it turns", .alternative = "atom"},
        {"atom", KM_TEXT, 0, "a selection of one atom, whose body it turns"},
        {"value", KM_TEXT, KM_REQUIRED | KM_MANY, "its components in ground, in t", NULL, {3}},
        {0}}, add_torque},
    {"joint-spring", 0, "pulls a coordinate with stiffness (q - rest) + damping u", (const km_key[]){
        JOINT_KEYS,
        {"stiffness", KM_JOINT_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "force or torque per displacement"},
        {"rest", KM_JOINT_NUMBER, 0, "the coordinate at rest; default 0"},
        {"damping", KM_JOINT_NUMBER, KM_NOT_NEGATIVE, "force or torque per speed; default 0"},
        {0}}, add_joint_spring},
    {"joint-friction", 0, "of constant size, against u", (const km_key[]){
        JOINT_KEYS,
        {"limit", KM_JOINT_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "the size of the force or torque"},
        {0}}, add_joint_friction},
    {"position", 0, "holds atoms near their places", km_position_keys, km_add_position},
    {"distance", KM_MEASURE_DISTANCE, "holds a distance within a range", km_distance_keys, km_add_measured},
    {"angle", KM_MEASURE_ANGLE, "holds an angle within a range", km_angle_keys, km_add_measured},
    {"torsion", KM_MEASURE_TORSION, "holds a torsion within a range", km_torsion_keys, km_add_measured},
    {"template", 0, "pulls atoms towards a shape, wherever that fits best", km_template_keys, km_add_template},
    {"base-pair", 0, "pairs two bases by their edges", km_base_pair_keys, km_add_base_pair},
    {"stack", 0, "lays one base on another", km_stack_keys, km_add_stack},
    {"helices", 0, "pairs and stacks bases as in ideal helices", km_helices_keys, km_add_helices},
    {"strands", 0, "draws each base weakly onto the next, as in a helix", km_strands_keys, km_add_strands},
    {"stacking", 0, "lets any base stick to the face of any other", km_stacking_keys, km_add_stacking},
    {"pull", 0, "a spring whose length moves, and which reports its work", km_pull_keys, km_add_pull},
    {"morph", 0, "leads atoms evenly to a shape (targeted MD)", km_morph_keys, km_add_morph},
    {"map", 0, "pulls atoms into a density map", km_map_force_keys, km_add_map_force},
    {"custom-bond", 2, "your own energy of distances", km_custom_term_keys, km_add_custom_terms},
    {"custom-angle", 3, "your own energy of angles", km_custom_term_keys, km_add_custom_terms},
    {"custom-torsion", 4, "your own energy of torsions", km_custom_term_keys, km_add_custom_terms},
    {"custom-pair", 0, "your own energy of all pairs within a cutoff", km_custom_pair_keys, km_add_custom_pairs},
    {0}};

/* clang-format on */
