/* custom_terms: the seconds for one term of a built-in form and of its copy as a custom potential, along a chain. */
#include "require.h"
#include "timing.h"

#include "base/math/random.h"
#include "forces/bonded/bonded.h"
#include "forces/custom/custom_terms.h"

enum { TERMS = 4000, ATOMS = TERMS + 3 };

static km_vec3 positions[ATOMS], forces[ATOMS];
static km_batch_values *scratch;

static void add_built_in(void *terms)
{
    const km_bonded *bonded = terms;
    km_bonded_evaluate(bonded, &bonded->moving, positions, NULL, forces, (double[KM_MOST_TERMS]){0});
}

static const double values[] = {3, 2, 0.4};

static void add_custom(void *terms)
{
    const km_configuration now = {.positions = positions};
    require(km_custom_terms_add(terms, values, &now, scratch, forces, &(double){0}, &err));
}

static void time_form(km_form form, const char *energy)
{
    KM_SCRATCH km_arena arena = {0};
    const int n = km_forms[form].n_atoms;
    km_molecules chain = {.structure.n_atoms = ATOMS};
    int *atoms = KM_NEW(&arena, int, n *TERMS);
    km_custom_terms custom = {.n_atoms = n, .count = TERMS, .n_uniform = 3, .atoms = atoms};
    for (int k = 0; atoms && k < n * TERMS; k++)
        atoms[k] = k / n + k % n;
    for (int k = 0; atoms && k < n * TERMS; k += n)
        km_parameters_add(&chain.parameters, form, atoms + k, values);
    require(km_expression_parse(energy, (const char *[]){"x", "a", "b", "c"}, 4, &arena, &custom.energy, &err));
    scratch = KM_NEW(&arena, km_batch_values, km_expression_scratch(&custom.energy));
    km_bonded bonded;
    if (!km_bonded_create(&chain, &(km_rigid_sets){0}, 1, &arena, &bonded) || arena.failed)
        exit(EXIT_FAILURE);
    printf("\"%s\": [%g, %g]", km_forms[form].name, seconds_per_call(add_built_in, &bonded) / TERMS,
           seconds_per_call(add_custom, &custom) / TERMS);
    km_arena_free(&chain.parameters.arena);
}

int main(void)
{
    static const struct {
        km_form form;
        const char *energy;
    } copies[] = {{KM_BOND, "a/2*(x - b)^2"},
                  {KM_MORSE, "a*(1 - exp(-b*(x - c)))^2"},
                  {KM_ANGLE, "a/2*(x - b)^2"},
                  {KM_TORSION, "b*(1 + cos(a*x - c))"}};
    km_random random = {0};
    for (int i = 1; i < ATOMS; i++)
        positions[i] = km_add_scaled(positions[i - 1], 0.38, km_unit(km_random_vector(&random)));
    for (size_t k = 0; k < sizeof copies / sizeof *copies; k++) {
        fputs(k ? ", " : "{", stdout);
        time_form(copies[k].form, copies[k].energy);
    }
    puts("}");
    return 0;
}
