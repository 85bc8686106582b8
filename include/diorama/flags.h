/* Command lines described by a table, which also writes --help. */
#ifndef DIORAMA_FLAGS_H
#define DIORAMA_FLAGS_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_EXIT_USAGE 2 /* the exit status for a mistake in the command line */

/* A table of flags ends with a zeroed entry. Both "--size 64x64" and "--size=64x64" are accepted. */
typedef struct dio_flag {
    const char *name;    /* "--size", or NULL for an argument that is given without a flag */
    const char *value;   /* what --help calls its value, as in "WxH"; NULL for a switch */
    const char *help;    /* one line */
    const char **result; /* receives the text given; a switch receives its own name */
    bool required;
} dio_flag;

typedef struct dio_command {
    const char *usage;       /* "dio view [FILE] [OPTIONS]" */
    const char *about;       /* a paragraph for --help, or NULL */
    const dio_flag *flags;   /* or NULL */
    const dio_flag *further; /* a second table, or NULL */
} dio_command;

typedef enum dio_flags_result {
    DIO_FLAGS_OK,
    DIO_FLAGS_HELP, /* --help or -h was given */
    DIO_FLAGS_WRONG,
} dio_flags_result;

/* Fills the tables' results from argv[1] on. Results point into argv. */
dio_flags_result dio_flags_parse(const dio_command *command, int argc, char **argv, dio_error *error);

/* dio_flags_parse for a main function: it prints the help or the mistake itself. True means carry on;
 * otherwise exit with `*status`. */
bool dio_flags_for_main(const dio_command *command, int argc, char **argv, int *status);

/* Prints a mistake in the command line, with the usage, and returns DIO_EXIT_USAGE. */
int dio_flags_complain(const dio_command *command, const dio_error *error);

/* The text for --help. Free it with dio_free. NULL when memory is out. */
char *dio_flags_help(const dio_command *command);

/* Reads a flag's value as `count` numbers from `low` to `high`, joined by `separator`. The error names
 * the flag. */
bool dio_flags_numbers(const char *name, const char *text, char separator, double *values, int count,
                       double low, double high, dio_error *error);

/* Reads a flag's value as one of the NULL-terminated `choices`, which the error lists. */
bool dio_flags_choice(const char *name, const char *text, const char *const *choices, int *choice,
                      dio_error *error);

#ifdef __cplusplus
}
#endif

#endif
