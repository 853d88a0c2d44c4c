#include "forces/open/probe.h"

#include "base/error.h"
#include "base/math/box.h"
#include "forces/field/dispersion.h"
#include "forces/field/settings.h"
#include "forces/open/mesh_probe.h"
#include "forces/open/pair_law.h"
#include "molecule/space/grid.h"

#include <stdlib.h>

struct km_probe {
    km_arena arena;
    const km_molecules *molecules;
    km_forcefield_def def;
    km_pair_law law;
    km_mat3 box;
    km_vec3 *positions;
    km_grid hosts;
    int *near;
    km_exclusions exclusions;
    km_dispersion dispersion; /* zeros without the correction */
    double first_volume;
    km_mesh_probe mesh; /* zeros without PME */
    km_spread_charge *spread;
};

static km_status resolve(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                         km_forcefield_def *resolved, km_pair_law *law, km_error *err)
{
    KM_TRY(km_resolve_settings(molecules, def, box, resolved, err));
    return km_pair_law_make(molecules, resolved, law, err);
}

km_status km_probe_check(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                         double *cutoff, km_error *err)
{
    km_forcefield_def resolved;
    km_pair_law law;
    KM_TRY(resolve(molecules, def, box, &resolved, &law, err));
    *cutoff = law.cutoff;
    return KM_OK;
}

static km_status reserve(km_probe *probe, const km_mat3 *box, int most_guests, km_error *err)
{
    const int n_atoms = probe->molecules->structure.n_atoms;
    probe->positions = KM_NEW(&probe->arena, km_vec3, n_atoms);
    probe->spread = KM_NEW(&probe->arena, km_spread_charge, most_guests);
    probe->near = KM_NEW(&probe->arena, int, n_atoms);
    if (!km_grid_start(&probe->hosts, &probe->arena, probe->positions, n_atoms) || probe->arena.failed)
        return km_no_memory(err, "the trials");
    if (probe->def.dispersion_correction &&
        !(km_exclusions_find(probe->molecules, 0, NULL, &probe->arena, &probe->exclusions) &&
          km_dispersion_start(&probe->dispersion, &probe->molecules->parameters, &probe->exclusions, &probe->def,
                              &probe->arena)))
        return km_no_memory(err, "the trials");
    probe->first_volume = km_box_volume(box);
    if (probe->def.nonbonded != KM_NONBONDED_PME)
        return KM_OK;
    km_pair_input input = {.molecules = probe->molecules, .def = &probe->def, .box = box};
    KM_TRY(km_instruction_set_choose(&input.instruction_set, err));
    return km_mesh_probe_create(&input, &probe->arena, &probe->mesh, err);
}

km_status km_probe_create(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                          int most_guests, km_probe **out, km_error *err)
{
    *out = NULL;
    km_probe *probe = calloc(1, sizeof *probe);
    if (!probe)
        return km_no_memory(err, "the trials");
    probe->molecules = molecules;
    km_status status = resolve(molecules, def, box, &probe->def, &probe->law, err);
    if (status == KM_OK)
        status = reserve(probe, box, most_guests, err);
    if (status == KM_OK)
        *out = probe;
    else
        km_probe_destroy(probe);
    return status;
}

void km_probe_destroy(km_probe *probe)
{
    if (!probe)
        return;
    km_mesh_probe_free(&probe->mesh);
    km_arena_free(&probe->arena);
    free(probe);
}

static const km_atom_parameters *parameters_of(const km_probe *probe, int atom)
{
    return &probe->molecules->parameters.atoms[atom];
}

static bool is_on_mesh(const km_probe *probe, int atom)
{
    return probe->mesh.work && parameters_of(probe, atom)->charge != 0;
}

static void move_in_grid(km_probe *probe, const km_guest guests[], int count, int sign)
{
    for (const km_guest *guest = guests; guest < guests + count; guest++) {
        if (sign > 0) {
            probe->positions[guest->atom] = guest->position;
            km_grid_add(&probe->hosts, guest->atom);
        } else {
            km_grid_remove(&probe->hosts, guest->atom);
        }
    }
}

void km_probe_accept(km_probe *probe, const km_guest guests[], int count, int sign)
{
    move_in_grid(probe, guests, count, sign);
    for (const km_guest *guest = guests; guest < guests + count; guest++) {
        if (probe->def.dispersion_correction)
            km_dispersion_add(&probe->dispersion, guest->atom, sign);
        if (is_on_mesh(probe, guest->atom)) {
            const km_spread_charge spread = km_mesh_probe_spread(&probe->mesh, guest->atom, guest->position, sign);
            km_mesh_probe_add(&probe->mesh, &spread);
        }
    }
}

void km_probe_load(km_probe *probe, const km_vec3 positions[], const km_mat3 *box, const bool present[])
{
    probe->box = *box;
    if (probe->def.dispersion_correction)
        km_dispersion_clear(&probe->dispersion);
    km_grid_reset(&probe->hosts, &probe->box, probe->law.cutoff);
    if (probe->mesh.work)
        km_mesh_probe_clear(&probe->mesh, box);
    for (int i = 0; i < probe->molecules->structure.n_atoms; i++)
        if (present[i])
            km_probe_accept(probe, &(km_guest){.atom = i, .position = positions[i]}, 1, 1);
}

static double energy_with(const km_probe *probe, const km_guest *guest, int atom, km_vec3 position)
{
    const km_vec3 d = km_nearest_image(&probe->box, km_sub(position, guest->position));
    const double square = km_dot(d, d);
    if (square >= probe->law.cutoff * probe->law.cutoff)
        return 0;
    return km_pair_energy(&probe->law, parameters_of(probe, guest->atom), parameters_of(probe, atom), square);
}

static double energy_with_hosts(const km_probe *probe, const km_guest *guest)
{
    const int count =
        km_grid_gather(&probe->hosts, guest->position, probe->law.cutoff, probe->near, probe->hosts.count);
    double sum = 0;
    for (const int *host = probe->near; host < probe->near + count; host++)
        sum += energy_with(probe, guest, *host, probe->positions[*host]);
    return sum;
}

/* The mesh knows no molecules, so its part is taken back from each pair within one. So is a reaction field's, if it
 * acts on excluded pairs; otherwise the pairs within a molecule are as they are in the reservoir. */
static double energy_among_guests(const km_probe *probe, const km_guest guests[], int count)
{
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += probe->law.coulomb * probe->law.softening.of_self * pow(parameters_of(probe, guests[k].atom)->charge, 2);
    for (const km_guest *a = guests; a < guests + count; a++)
        for (const km_guest *b = guests; b < a; b++) {
            const km_vec3 d = km_sub(a->position, b->position);
            if (a->molecule != b->molecule)
                sum += energy_with(probe, a, b->atom, b->position);
            else if (probe->law.softening.of_excluded)
                sum -= parameters_of(probe, a->atom)->charge * parameters_of(probe, b->atom)->charge *
                       km_softening_energy(&probe->law, km_dot(d, d));
        }
    return sum;
}

static double change_in_tail(km_probe *probe, const km_guest guests[], int count, int sign)
{
    km_dispersion changed = probe->dispersion;
    const km_tail before = km_dispersion_tail(&changed);
    for (int k = 0; k < count; k++)
        km_dispersion_add(&changed, guests[k].atom, sign);
    const km_tail after = km_dispersion_tail(&changed);
    for (int k = 0; k < count; k++) /* the copy shares its counts of types */
        km_dispersion_add(&changed, guests[k].atom, -sign);
    const double volume = probe->def.dispersion_omits_pressure ? probe->first_volume : km_box_volume(&probe->box);
    return (after.over_volume - before.over_volume) / volume + after.constant - before.constant;
}

static double change_on_mesh(km_probe *probe, const km_guest guests[], int count, int sign)
{
    int n_charges = 0;
    for (const km_guest *guest = guests; guest < guests + count; guest++)
        if (is_on_mesh(probe, guest->atom))
            probe->spread[n_charges++] = km_mesh_probe_spread(&probe->mesh, guest->atom, guest->position, sign);
    return n_charges > 0 ? km_mesh_probe_change(&probe->mesh, probe->spread, n_charges, sign) : 0;
}

double km_probe_change(km_probe *probe, const km_guest guests[], int count, int sign)
{
    if (sign < 0)
        move_in_grid(probe, guests, count, -1);
    double pairs = energy_among_guests(probe, guests, count);
    for (int k = 0; k < count; k++)
        pairs += energy_with_hosts(probe, &guests[k]);
    if (sign < 0)
        move_in_grid(probe, guests, count, 1);
    const double tail = probe->def.dispersion_correction ? change_in_tail(probe, guests, count, sign) : 0;
    return sign * pairs + tail + change_on_mesh(probe, guests, count, sign);
}
