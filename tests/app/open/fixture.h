/* What the tests of open systems share: small molecules, and an input loaded as the command would load it. */
#ifndef KM_TESTS_OPEN_FIXTURE_H
#define KM_TESTS_OPEN_FIXTURE_H

#include "app/command.h"
#include "simulation/run/plan.h"

#define ARGON_INPUT INPUTS "open-argon.yaml"

static inline int write_molecules(void **fixture)
{
    const int status = enter_scratch_folder(fixture);
    write_file("na.pdb", "HETATM    1 NA    NA A   1       0.000   0.000   0.000  1.00  0.00          NA\n");
    write_file("mg.pdb", "HETATM    1 MG    MG B   1       9.000   1.000   2.000  1.00  0.00          MG\n");
    write_file("cl.pdb", "HETATM    1 CL    CL C   1       1.000   8.000   3.000  1.00  0.00          CL\n");
    write_file("water.pdb", "HETATM    1  O   HOH W   1       5.000   5.000   9.000  1.00  0.00           O\n"
                            "HETATM    2  H1  HOH W   1       5.957   5.000   9.000  1.00  0.00           H\n"
                            "HETATM    3  H2  HOH W   1       4.760   5.927   9.000  1.00  0.00           H\n");
    return status;
}

typedef struct loaded {
    km_input input;
    km_model model;
    km_plan plan;
} loaded;

static inline void load(loaded *out, const char *text)
{
    write_file("loaded.yaml", text);
    assert_ok(km_input_read(&out->input, "loaded.yaml", NULL, 0, &failure));
    assert_ok(km_model_load(&out->model, &out->input, (km_notes){0}, &failure));
    assert_ok(km_plan_make(&out->plan, &out->model, true, NULL, &failure));
}

static inline void unload(loaded *done)
{
    km_plan_free(&done->plan);
    km_model_free(&done->model);
    km_input_free(&done->input);
}

#endif
