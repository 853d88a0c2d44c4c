/* The table of commands and options. Parsing, --help, the man page and completion all come from it. */
#ifndef KM_CLI_TABLE_H
#define KM_CLI_TABLE_H

#include <kinemol/base.h>

#include <stddef.h>

typedef struct km_words {
    const char **items;
    int count;
} km_words;

typedef struct km_command km_command;

/* What was typed. An option that was not given is zero. */
typedef struct km_invocation {
    const km_command *command;
    km_words operands; /* the words after the command; the first is NULL if there are none */
    km_words settings;
    const char *output, *topology;
    const char *resolution, *spacing;
    const char *select, *fit, *reference, *against, *cutoff, *bin, *axis, *from, *to, *centre;
    km_words measures;
    int blocks, model, stride;
    int threads;
    double max_time; /* in seconds */
    bool json, overwrite, wrap, resume, verbose, help, version;

    void *storage; /* of the lists and the expanded paths; free it */
    bool stopped;  /* set by a command that ended early, and can be resumed */
} km_invocation;

/* How an option's value is read, and so the type of its field. */
typedef enum km_option_kind {
    KM_OPTION_FLAG,      /* bool */
    KM_OPTION_FILE,      /* const char * */
    KM_OPTION_TEXT,      /* const char * */
    KM_OPTION_TEXTS,     /* km_words; the option may be repeated */
    KM_OPTION_SETTINGS,  /* the same, of PATH=VALUE */
    KM_OPTION_COUNT,     /* int, from 1 to `most` */
    KM_OPTION_WALL_TIME, /* double */
} km_option_kind;

typedef struct km_option {
    const char *name;
    km_option_kind kind;
    size_t field;      /* its place in km_invocation */
    const char *value; /* what the help calls it; NULL for a flag */
    const char *help;
    char letter; /* of its short form, if it has one */
    int most;
    bool is_general; /* every command takes it */
} km_option;

/* Lists in a row are names with a space between them. */
struct km_command {
    const char *name;
    const char *operands; /* as the help shows them: "INPUT", "[STRUCTURE]" if optional, "FILE..." if repeated */
    const char *help;
    km_status (*execute)(km_invocation *given, km_error *err);
    const char *options;  /* that it takes, beside the general and the required ones */
    const char *required; /* options that it cannot do without */
    const char *missing;  /* what to ask for if its operand is missing; default "an input file" */
    const char *choices;  /* for its operand, if that is not a file */
};

typedef struct km_exit_status {
    int code;
    const char *help;
} km_exit_status;

enum { KM_EXIT_STUDY_FAILED = 1, KM_EXIT_BAD_INPUT = 2, KM_EXIT_STOPPED = 75 };

/* Each ends with a row that has no help. */
extern const km_command km_commands[];
extern const km_option km_options[];
extern const km_exit_status km_exit_statuses[];
extern const char km_program_summary[];

#endif
