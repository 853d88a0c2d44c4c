/* From files to files, as the commands `analyze`, `report`, `check`, `convert` and `map` do it. kinemol/analysis.h
 * gives the frames and the analyses in memory. */
#ifndef KINEMOL_POSTPROCESS_H
#define KINEMOL_POSTPROCESS_H

#include <kinemol/analysis.h>

typedef struct km_analysis_request {
    const char *trajectory, *topology; /* as km_trajectory_open takes them */
    km_analysis_def analysis;          /* its notes get all that is said */
    /* Optional, in place of the def's numbers: text that may carry a unit, such as "2 ns". */
    const char *cutoff, *bin, *from, *to;
    const char *output; /* by default, the results are named after the trajectory */
    bool overwrite;
    bool omit_tables; /* from the JSON */
    void *user;
    void (*progress)(void *user, double fraction, const char *text); /* optional */
} km_analysis_request;

KM_API km_analysis_request km_analysis_request_default(void);
/* Writes the CSV files of docs/analysis.md. `json` may be NULL; release *json with free. */
KM_API km_status km_write_analysis(const km_analysis_request *request, char **json, km_error *err);
/* Writes one HTML page. */
KM_API km_status km_write_report(const km_analysis_request *request, km_error *err);

typedef struct km_check_request {
    const char *structure; /* a PDB, mmCIF or .gro file */
    int model;             /* default 1 */
    const char *select;    /* the atoms that are kept; default all */
    const char *reference; /* optional: a structure to compare with */
    km_notes notes;
} km_check_request;

KM_API km_check_request km_check_request_default(void);
/* Gives the document of docs/checking.md. Release *json with free. */
KM_API km_status km_check_structure(const km_check_request *request, char **json, km_error *err);

typedef struct km_conversion_request {
    const char *trajectory, *topology; /* as km_trajectory_open takes them */
    const char *output;                /* .dcd, .xtc, .pdb or .gro */
    const char *from, *to;             /* optional: times that may carry a unit */
    int stride;                        /* default 1 */
    const char *select;                /* optional: the atoms to write */
    const char *centre;                /* optional: the atoms that are put in the middle of the box, or at the origin */
    bool wrap;                         /* put each molecule's centre of mass in the box */
    bool overwrite;
    km_notes notes;
} km_conversion_request;

KM_API km_conversion_request km_conversion_request_default(void);
/* Writes the frames in another format, as docs/output.md describes. */
KM_API km_status km_write_conversion(const km_conversion_request *request, km_error *err);
/* The same for all frames and atoms. `topology` and `notes` may be NULL. */
KM_API km_status km_convert_trajectory(const char *trajectory, const char *output, const char *topology, bool overwrite,
                                       const km_notes *notes, km_error *err);

/* The density of a structure, as an MRC file. The lengths may carry a unit; `spacing` and `notes` may be NULL. */
KM_API km_status km_write_density_map(const char *structure, const char *output, const char *resolution,
                                      const char *spacing, bool overwrite, const km_notes *notes, km_error *err);

#endif
