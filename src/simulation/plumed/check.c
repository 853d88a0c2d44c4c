#include "simulation/plumed/check.h"

#include "base/text/text.h"

#include <string.h>
#include <strings.h>

#define BIASES                                                                                                 \
    "METAD PBMETAD OPES_ RESTRAINT MOVINGRESTRAINT _WALLS BIASVALUE EXTERNAL ABMD EXTENDED_LAGRANGIAN MAXENT " \
    "VES_ METAINFERENCE"

/* A resumed run reads such a file in place of the hills or kernels, so it must be kept up to date. */
static km_status check_state_file(const km_plumed_action *action, const char *read, const char *written, km_error *err)
{
    const char *from = km_plumed_keyword(action, read), *to = km_plumed_keyword(action, written);
    if (from && (!to || strcmp(from, to) != 0))
        return km_plumed_fail(action, err,
                              "a resumed run would go back to %s=%s, and lose the bias since then; make a copy of that "
                              "file, and name the copy in both %s and %s",
                              read, from, read, written);
    return KM_OK;
}

static km_status check_resuming(const km_plumed_action *action, km_error *err)
{
    const char *restart = km_plumed_keyword(action, "RESTART");
    if ((restart && strcasecmp(restart, "NO") == 0) ||
        (km_plumed_action_is(action, "RESTART") && km_plumed_keyword(action, "NO")))
        return km_plumed_fail(action, err, "with RESTART set to NO, a resumed run would lose its files; remove it");
    if (km_plumed_action_is(action, "PBMETAD MAXENT") && !km_plumed_keyword(action, "FILE"))
        return km_plumed_fail(action, err, "give %s a FILE, so that --resume knows what it writes", action->name);
    if (km_plumed_keyword(action, "STATE_RFILE") && km_plumed_keyword(action, "STATE_WSTRIDE STORE_STATES"))
        return km_plumed_fail(action, err,
                              "STATE_RFILE must hold just the state of the checkpoint; remove STATE_WSTRIDE and "
                              "STORE_STATES, or remove STATE_RFILE to resume from the kernels");
    KM_TRY(check_state_file(action, "GRID_RFILE", "GRID_WFILE", err));
    KM_TRY(check_state_file(action, "GRID_RFILES", "GRID_WFILES", err));
    return check_state_file(action, "STATE_RFILE", "STATE_WFILE", err);
}

static km_status check_action(const km_plumed_action *action, int replicas, bool has_barostat, km_error *err)
{
    const char *stride = km_plumed_keyword(action, "STRIDE");
    if (km_plumed_action_is(action, "ENERGY"))
        return km_plumed_fail(action, err,
                              "ENERGY is not supported; the potential energy of each frame is in output.energies");
    if (km_plumed_action_is(action, BIASES) && stride && strcmp(stride, "1") != 0)
        return km_plumed_fail(
            action, err, "multiple time stepping by a bias's STRIDE is not supported; remove it from %s", action->name);
    if (km_plumed_action_is(action, "COMMITTOR") && !km_plumed_keyword(action, "NOSTOP"))
        return km_plumed_fail(action, err, "COMMITTOR cannot stop the run; add NOSTOP");
    if (km_plumed_keyword(action, "WALKERS_"))
        return km_plumed_fail(action, err,
                              "multiple walkers (WALKERS_MPI, WALKERS_N) are not supported; each of `replicas` has a "
                              "bias of its own");
    if (replicas > 1 && (km_plumed_action_is(action, "ENSEMBLE METAINFERENCE CALIBER RANDOM_EXCHANGES") ||
                         km_plumed_keyword(action, "DOSCORE")))
        return km_plumed_fail(action, err, "%s cannot join `replicas`, which are independent", action->name);
    if (has_barostat && km_plumed_keyword(action, "ACCELERATION"))
        return km_plumed_fail(action, err,
                              "ACCELERATION would count the barostat's trials as steps; run at constant volume");
    return check_resuming(action, err);
}

/* Hydrogens have many names, so for them the element must do. */
static bool is_same_atom(const char *name, const km_atom *atom)
{
    return atom->element == 1 ? name[strspn(name, "0123456789")] == 'H' : strncmp(name, atom->name, 4) == 0;
}

/* PLUMED takes a PDB file's serial numbers for the atoms' own, which is wrong if the file lacks what kinemol added. */
static km_status check_numbers(const km_plumed_action *action, const char *path, const km_structure *structure,
                               km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_text text;
    if (km_text_read(path, (size_t)1 << 31, &scratch, &text, NULL) != KM_OK)
        return KM_OK; /* PLUMED will say so */
    for (const char *line; (line = km_text_next_line(&text));) {
        char serial[6], name[5];
        int number;
        km_copy_columns(line, strlen(line), 6, 5, serial);
        km_copy_columns(line, strlen(line), 12, 4, name);
        if ((strncmp(line, "ATOM", 4) != 0 && strncmp(line, "HETATM", 6) != 0) || !km_parse_integer(serial, &number))
            continue;
        /* PLUMED numbers its own virtual atoms after the others. */
        if (number >= 1 && number <= structure->n_atoms && !is_same_atom(name, &structure->atoms[number - 1]))
            return km_plumed_fail(action, err,
                                  "%s:%d has %s as atom %d, where this system has %s; take the file from what `kinemol "
                                  "build` writes, whose numbers are the run's",
                                  path, text.line, name, number, structure->atoms[number - 1].name);
    }
    return KM_OK;
}

km_status km_plumed_check(const km_plumed_script *script, const km_structure *structure, int replicas,
                          bool has_barostat, km_error *err)
{
    for (const km_plumed_action *action = script->actions; action < script->actions + script->n_actions; action++) {
        KM_TRY(check_action(action, replicas, has_barostat, err));
        const char *reference = km_plumed_keyword(action, "STRUCTURE REFERENCE");
        if (reference)
            KM_TRY(check_numbers(action, reference, structure, err));
    }
    return KM_OK;
}
