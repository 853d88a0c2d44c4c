/* The density of a structure, as an MRC file. */
#include "formats/whole_file.h"
#include "simulation/input/options.h"

#include <kinemol/density.h>
#include <kinemol/postprocess.h>

/* This also keeps a structure from being overwritten by its map. */
static bool names_a_map(const char *path)
{
    return km_name_has_format(path, ".mrc") || km_name_has_format(path, ".map") || km_name_has_format(path, ".ccp4");
}

static km_status write_map(const km_density *map, const char *output, const km_notes *notes, km_error *err)
{
    KM_TRY(km_density_write(map, output, err));
    const km_density_grid grid = km_density_describe(map);
    km_note(notes, KM_NOTE_INFO, "wrote %d x %d x %d points, %g nm apart, to %s", grid.size[0], grid.size[1],
            grid.size[2], grid.step[0].x, output);
    return KM_OK;
}

km_status km_write_density_map(const char *structure, const char *output, const char *resolution, const char *spacing,
                               bool overwrite, const km_notes *notes, km_error *err)
{
    km_density_def def = km_density_def_default();
    double step = 0;
    KM_TRY(km_read_length_option("resolution", resolution, KM_UNITS_MOLECULAR, &def.resolution, err));
    KM_TRY(km_read_length_option("spacing", spacing, KM_UNITS_MOLECULAR, &step, err));
    if (!names_a_map(output))
        return km_fail(err, KM_ERR_INPUT, "end the name %s in .mrc, .map or .ccp4, with .gz if wanted", output);
    KM_TRY(km_check_output(output, overwrite, err));
    km_density *map;
    KM_TRY(km_density_of_structure(structure, &def, step, notes, &map, err));
    const km_status status = write_map(map, output, notes, err);
    km_density_destroy(map);
    return status;
}
