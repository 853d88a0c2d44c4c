#include "base/math/vec3.h"
#include "base/plain_locale.h"
#include "formats/structure/writers.h"
#include "formats/whole_file.h"
#include "molecule/molecules.h"

static km_status check_positions(const km_structure *s, const km_vec3 positions[], km_error *err)
{
    for (int i = 0; i < s->n_atoms; i++)
        if (!km_is_finite(positions[i]))
            return km_fail(err, KM_ERR_INPUT, "the position of %s is not finite", km_atom_label(s, i).text);
    return KM_OK;
}

typedef struct contents {
    km_structure structure;
    const km_vec3 *positions;
    const double *b_factors;
    bool is_pdb, is_gro;
} contents;

static km_status choose_format(contents *c, const char *path, km_error *err)
{
    c->is_pdb = km_name_has_format(path, ".pdb") || km_name_has_format(path, ".ent");
    c->is_gro = km_name_has_format(path, ".gro");
    if (!c->is_pdb && !c->is_gro && !km_name_has_format(path, ".cif") && !km_name_has_format(path, ".mmcif"))
        return km_fail(err, KM_ERR_INPUT, "end its name in .pdb, .cif or .gro, to say which format it is to have");
    KM_TRY(check_positions(&c->structure, c->positions, err));
    if (c->is_gro)
        return km_check_gro_columns(&c->structure, c->positions, err);
    return c->is_pdb ? km_check_pdb_columns(&c->structure, c->positions, err) : KM_OK;
}

static km_status fill(gzFile file, void *user, km_error *err)
{
    const contents *c = user;
    if (!c->is_gro)
        return (c->is_pdb ? km_write_pdb : km_write_mmcif)(file, &c->structure, c->positions, c->b_factors, err);
    km_write_gro_frame(file, &c->structure, c->positions, c->structure.has_box ? &c->structure.box : NULL, NAN);
    return KM_OK;
}

km_status km_molecules_write(const km_molecules *molecules, const km_vec3 positions[], const char *path, km_error *err)
{
    return km_molecules_write_in_box(molecules, positions, NULL, path, err);
}

km_status km_molecules_write_in_box(const km_molecules *molecules, const km_vec3 positions[], const km_mat3 *box,
                                    const char *path, km_error *err)
{
    return km_write_structure(&molecules->structure, positions, NULL, box, path, err);
}

km_status km_write_structure(const km_structure *structure, const km_vec3 positions[], const double b_factors[],
                             const km_mat3 *box, const char *path, km_error *err)
{
    contents c = {*structure, positions ? positions : structure->positions, b_factors, false, false};
    c.structure.has_box |= box != NULL;
    c.structure.box = box ? *box : c.structure.box;
    KM_IN_PLAIN_LOCALE;
    const km_status status = choose_format(&c, path, err);
    if (status == KM_OK)
        return km_write_whole_file(path, fill, &c, err);
    km_error_prefix(err, "cannot write %s: ", path);
    return status;
}
