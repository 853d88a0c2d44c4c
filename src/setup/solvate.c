/* Copies of a small, equilibrated box of water are laid over the brick that is centred on the solute. Waters that
 * touch the solute, or each other across the brick's faces, are dropped, and some of the rest become ions. */
#include "setup/solvate.h"

#include "base/error.h"
#include "base/math/box.h"
#include "base/math/random.h"
#include "formats/structure/files.h"
#include "molecule/elements.h"
#include "molecule/space/extent.h"
#include "molecule/space/grid.h"
#include "setup/shipped.h"

/* nm, from a water's oxygen */
#define CLEAR_OF_HEAVY_ATOM 0.29
#define CLEAR_OF_HYDROGEN 0.21
#define CLEAR_OF_WATER 0.235 /* no nearer than any two are within the tile */
#define CLEAR_FOR_ION 0.5    /* of the solute and of other ions */

#define WATER_MOLARITY 55.4
#define MOST_VOLUME 1e5 /* nm^3: ten million atoms */

enum { MAX_NEAR = 256 };
typedef enum kind { WATER, CATION, ANION } kind;

/* The grid's points are the solute's atoms and then the waters' oxygens, all wrapped into the brick about zero. */
typedef struct filler {
    const km_structure *solute;
    const km_mat3 *box;
    km_arena arena;
    km_structure tile;
    km_vec3 centre, *points;
    km_grid grid;
    int n_waters, capacity;
    int *source; /* for each water, its oxygen in the tile */
    kind *kinds;
} filler;

km_solvate_def km_solvate_def_default(void) { return (km_solvate_def){.padding = 1}; }

static km_vec3 centre_of(const km_structure *s)
{
    km_extent extent = {0};
    for (int i = 0; i < s->n_atoms; i++)
        km_extent_include(&extent, s->positions[i]);
    return km_scale(0.5, km_add(extent.low, extent.high));
}

km_status km_padded_box(const km_structure *solute, const km_solvate_def *def, km_mat3 *out, km_error *err)
{
    if (!(def->padding > 0 && def->padding <= 100))
        return km_fail(err, KM_ERR_INPUT, "solvate's padding is %g nm; give one above 0 and up to 100 nm",
                       def->padding);
    const km_vec3 centre = centre_of(solute);
    double radius = 0;
    for (int i = 0; i < solute->n_atoms; i++)
        radius = fmax(radius, km_distance(solute->positions[i], centre));
    *out = km_mat3_identity();
    if (def->dodecahedron)
        out->row[2] = (km_vec3){0.5, 0.5, sqrt(0.5)};
    /* Even around a small solute, a cutoff as long as the padding must fit, with room for a barostat to work. */
    const double least_width = 2.2 * def->padding;
    *out = km_box_scaled(out, fmax(2 * (radius + def->padding), least_width / km_box_width(out)));
    return KM_OK;
}

static double clearance(const filler *f, int point, bool for_ion)
{
    const int water = point - f->solute->n_atoms;
    if (for_ion)
        return water < 0 || f->kinds[water] != WATER ? CLEAR_FOR_ION : 0;
    if (water >= 0)
        return CLEAR_OF_WATER;
    return f->solute->atoms[point].element == KM_HYDROGEN ? CLEAR_OF_HYDROGEN : CLEAR_OF_HEAVY_ATOM;
}

static bool is_in_brick(const km_mat3 *box, km_vec3 p)
{
    return fabs(p.x) < box->row[0].x / 2 && fabs(p.y) < box->row[1].y / 2 && fabs(p.z) < box->row[2].z / 2;
}

static bool has_room(const filler *f, km_vec3 place, bool for_ion)
{
    const double reach = for_ion ? CLEAR_FOR_ION : CLEAR_OF_HEAVY_ATOM;
    int near[MAX_NEAR];
    const int count = km_grid_gather(&f->grid, place, reach, near, MAX_NEAR);
    for (int k = 0; k < count; k++)
        if (km_norm(km_nearest_image(f->box, km_sub(place, f->points[near[k]]))) < clearance(f, near[k], for_ion))
            return false;
    return true;
}

static void lay_tile(filler *f, km_vec3 centre)
{
    for (int oxygen = 0; oxygen < f->tile.n_atoms && f->n_waters < f->capacity; oxygen += 3) {
        const km_vec3 p = km_add(centre, km_nearest_image(&f->tile.box, f->tile.positions[oxygen]));
        if (!is_in_brick(f->box, p) || !has_room(f, p, false))
            continue;
        const int point = f->solute->n_atoms + f->n_waters;
        f->points[point] = p;
        f->source[f->n_waters++] = oxygen;
        km_grid_add(&f->grid, point);
    }
}

static km_status add_waters(filler *f, km_error *err)
{
    const int n_solute = f->solute->n_atoms;
    f->capacity = (int)(40 * km_box_volume(f->box)) + 10; /* water has 33 in a cubic nm */
    f->points = KM_NEW(&f->arena, km_vec3, n_solute + f->capacity);
    f->source = KM_NEW(&f->arena, int, f->capacity);
    f->kinds = KM_NEW(&f->arena, kind, f->capacity);
    if (f->arena.failed || !km_grid_start(&f->grid, &f->arena, f->points, n_solute + f->capacity))
        return km_no_memory(err, "the solvent");
    km_grid_reset(&f->grid, f->box, CLEAR_FOR_ION);
    for (int i = 0; i < n_solute; i++) {
        f->points[i] = km_nearest_image(f->box, km_sub(f->solute->positions[i], f->centre));
        km_grid_add(&f->grid, i);
    }

    const double side = f->tile.box.row[0].x;
    const int nx = (int)ceil(f->box->row[0].x / side), ny = (int)ceil(f->box->row[1].y / side);
    const int nz = (int)ceil(f->box->row[2].z / side);
    for (int x = 0; x < nx; x++)
        for (int y = 0; y < ny; y++)
            for (int z = 0; z < nz; z++)
                lay_tile(f, km_scale(side / 2, (km_vec3){2 * x + 1 - nx, 2 * y + 1 - ny, 2 * z + 1 - nz}));
    return KM_OK;
}

/* Tries the waters in a shuffled order. */
static km_status add_ions(filler *f, const int wanted[], km_error *err)
{
    int *order = KM_NEW(&f->arena, int, f->n_waters), placed = 0;
    if (!order)
        return km_no_memory(err, "the solvent");
    for (int k = 0; k < f->n_waters; k++)
        order[k] = k;
    km_random random = {0};
    const int total = wanted[CATION] + wanted[ANION];
    for (int left = f->n_waters; left > 0 && placed < total; left--) {
        const int pick = (int)(km_random_uniform(&random) * left), water = order[pick];
        order[pick] = order[left - 1];
        if (has_room(f, f->points[f->solute->n_atoms + water], true))
            f->kinds[water] = placed++ < wanted[CATION] ? CATION : ANION;
    }
    if (placed < total)
        return km_fail(err, KM_ERR_INPUT,
                       "the solvent has room for %d ions of the %d needed; lower the salt, or add padding", placed,
                       total);
    return KM_OK;
}

/* W, or the next letter that the solute does not use. */
static char unused_chain(const km_structure *s)
{
    const char *letters = "WXYZVUTSRQPONMLKJIHGFEDCBAwxyzvutsrqponmlkjihgfedcba";
    for (const char *letter = letters; *letter; letter++) {
        bool used = false;
        for (int r = 0; r < s->n_residues; r++)
            used |= s->residues[r].chain[0] == *letter && s->residues[r].chain[1] == '\0';
        if (!used)
            return *letter;
    }
    return letters[0];
}

static bool write_molecules(const filler *f, kind which, const char *name, int element, km_structure *out)
{
    km_residue residue = {.chain = {unused_chain(f->solute)}, .stem = -1};
    km_copy_name(residue.name, name);
    bool ok = true;
    for (int w = 0; ok && w < f->n_waters; w++) {
        if (f->kinds[w] != which)
            continue;
        const km_vec3 place = km_add(f->centre, f->points[f->solute->n_atoms + w]);
        const km_vec3 *water = f->tile.positions + f->source[w];
        residue.number = out->n_residues + 1;
        ok = km_structure_add_residue(out, residue) &&
             km_structure_add_atom(out, which == WATER ? "O" : name, element, place);
        for (int h = 1; ok && which == WATER && h <= 2; h++)
            ok = km_structure_add_atom(out, h == 1 ? "H1" : "H2", KM_HYDROGEN,
                                       km_add(place, km_sub(water[h], water[0])));
    }
    return ok;
}

static km_status read_tile(filler *f, km_error *err)
{
    km_path path;
    KM_TRY(km_find_shipped("water.pdb", &path, err));
    KM_TRY(km_read_structure(path.text, 1, &(km_notes){0}, &f->tile, err));
    if (!f->tile.has_box || km_box_width(&f->tile.box) < 1 || f->tile.n_atoms != 3 * f->tile.n_residues)
        return km_fail(err, KM_ERR_INPUT, "%s is not a box of water; reinstall kinemol", path.text);
    return KM_OK;
}

static km_status fill(filler *f, const km_molecules *solute, const km_solvate_def *def, const km_notes *notes,
                      km_structure *out, km_error *err)
{
    KM_TRY(read_tile(f, err));
    KM_TRY(add_waters(f, err));
    if (f->n_waters == 0)
        return km_fail(err, KM_ERR_INPUT, "the box has no room for water; enlarge it");

    double charge = 0;
    for (int i = 0; i < f->solute->n_atoms; i++)
        charge += solute->parameters.atoms[i].charge;
    if (fabs(charge - round(charge)) > 0.01)
        km_note(notes, KM_NOTE_WARNING, "the molecules have a charge of %.3f e, which ions cannot cancel exactly",
                charge);
    const int pairs = (int)lround(def->salt * f->n_waters / WATER_MOLARITY);
    const int excess = (int)lround(fmax(-1e8, fmin(charge, 1e8)));
    const int wanted[] = {[CATION] = pairs + (excess < 0 ? -excess : 0), [ANION] = pairs + (excess > 0 ? excess : 0)};
    KM_TRY(add_ions(f, wanted, err));

    if (!write_molecules(f, CATION, def->potassium ? "K" : "NA", def->potassium ? KM_POTASSIUM : KM_SODIUM, out) ||
        !write_molecules(f, ANION, "CL", KM_CHLORINE, out) || !write_molecules(f, WATER, "HOH", KM_OXYGEN, out))
        return km_no_memory(err, "the solvent");
    km_note(notes, KM_NOTE_INFO, "solvate: added %d waters, %d %s and %d Cl- as chain %s, in a box of %.4g nm^3",
            f->n_waters - wanted[CATION] - wanted[ANION], wanted[CATION], def->potassium ? "K+" : "Na+", wanted[ANION],
            out->residues[0].chain, km_box_volume(f->box));
    return KM_OK;
}

km_status km_make_solvent(const km_molecules *solute, const km_solvate_def *def, const km_notes *notes,
                          km_structure *out, km_error *err)
{
    const km_mat3 *box = &solute->structure.box;
    if (!(def->salt >= 0 && def->salt <= 5))
        return km_fail(err, KM_ERR_INPUT, "solvate's salt is %g mol/L; give from 0 to 5 mol/L", def->salt);
    if (km_box_width(box) < 1 || km_box_volume(box) > MOST_VOLUME)
        return km_fail(
            err, KM_ERR_INPUT,
            "the box is %.4g nm wide and holds %.4g nm^3, but solvate needs one at least 1 nm wide and of at "
            "most %g nm^3; check the padding or the box, and their units",
            km_box_width(box), km_box_volume(box), MOST_VOLUME);
    filler f = {.solute = &solute->structure, .box = box, .centre = centre_of(&solute->structure)};
    const km_status status = fill(&f, solute, def, notes, out, err);
    km_arena_free(&f.arena);
    km_arena_free(&f.tile.arena);
    return status;
}
