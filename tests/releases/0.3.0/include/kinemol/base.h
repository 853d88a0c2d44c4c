/* Statuses, messages and the small value types that every other header uses.
 *
 * Units are nm, ps, Da, kJ/mol, e, K and rad. A system without molecules may use any consistent set instead.
 * A function that can fail returns a km_status and, if its last argument is not NULL, says why there.
 * The library never prints or exits. Every destroy function accepts NULL. */
#ifndef KINEMOL_BASE_H
#define KINEMOL_BASE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define KM_API extern "C" __attribute__((visibility("default")))
#else
#define KM_API __attribute__((visibility("default")))
#endif

typedef enum km_status {
    KM_OK,
    KM_ERR_INPUT,   /* a bad argument, or an input file that is missing or wrong */
    KM_ERR_MEMORY,  /* an allocation failed */
    KM_ERR_IO,      /* a file could not be written */
    KM_ERR_NUMERIC, /* a study failed: no assembly was found, or the motion blew up */
    KM_ERR_STAGE    /* a result was read from a state that has not been realized far enough */
} km_status;

/* Written only on failure. */
typedef struct km_error {
    char message[2048];
} km_error;

typedef enum km_note_level {
    KM_NOTE_DETAIL, /* one of possibly many small changes, such as a renamed atom */
    KM_NOTE_INFO,   /* a summary of changes, or a choice made for the user */
    KM_NOTE_WARNING /* something that the user may not have intended */
} km_note_level;

/* Where the library says what it added, dropped, renamed or chose. With no `write`, notes are discarded. */
typedef struct km_notes {
    void (*write)(void *user, km_note_level level, const char *text);
    void *user;
} km_notes;

typedef struct km_vec3 {
    double x, y, z;
} km_vec3;

typedef struct km_mat3 {
    km_vec3 row[3];
} km_mat3;

/* A rotation. The library normalizes those that it is given. */
typedef struct km_quat {
    double w, x, y, z;
} km_quat;

/* Frame B as seen from frame A: R turns B's vectors into A's, and p runs from A's origin to B's. */
typedef struct km_pose {
    km_mat3 R;
    km_vec3 p;
} km_pose;

/* A spatial vector: angular and linear velocity or acceleration, or torque and force. */
typedef struct km_spatial {
    km_vec3 angular, linear;
} km_spatial;

/* The release, such as "0.1.0". */
KM_API const char *km_version(void);

#endif
