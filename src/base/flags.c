#include <diorama/flags.h>

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 26
};

static const dio_flag *table_of(const dio_command *command, int index) {
    static const dio_flag EMPTY = {0};
    const dio_flag *table = index == 0 ? command->flags : command->further;
    return table ? table : &EMPTY;
}

/* The flag called `name`, or with a NULL name, the `position`th bare argument. */
static const dio_flag *find(const dio_command *command, const char *name, size_t length, int position) {
    for (int table = 0; table < 2; table++) {
        for (const dio_flag *flag = table_of(command, table); flag->result; flag++) {
            if (name ? flag->name && strlen(flag->name) == length && strncmp(flag->name, name, length) == 0
                     : !flag->name && position-- == 0) {
                return flag;
            }
        }
    }
    return NULL;
}

/* Reads the flag at argv[*index], and moves past its value if that is the next argument. */
static bool read_flag(const dio_command *command, int argc, char **argv, int *index, dio_error *error) {
    const char *argument = argv[*index];
    size_t length = strcspn(argument, "=");
    const dio_flag *flag = find(command, argument, length, 0);
    if (!flag) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "unknown option %.*s", (int)length, argument);
    }
    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (!flag->value) {
        *flag->result = flag->name;
        return !value || dio_fail(error, DIO_ERROR_ARGUMENT, "%s takes no value", flag->name);
    }
    if (!value && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0) {
        value = argv[++*index];
    }
    *flag->result = value;
    return (value && *value) ||
           dio_fail(error, DIO_ERROR_ARGUMENT, "%s needs a value: %s", flag->name, flag->value);
}

static bool check_required(const dio_command *command, dio_error *error) {
    for (int table = 0; table < 2; table++) {
        for (const dio_flag *flag = table_of(command, table); flag->result; flag++) {
            if (flag->required && (!*flag->result || !**flag->result)) {
                return dio_fail(error, DIO_ERROR_ARGUMENT, "%s is required",
                                flag->name ? flag->name : flag->value);
            }
        }
    }
    return true;
}

dio_flags_result dio_flags_parse(const dio_command *command, int argc, char **argv, dio_error *error) {
    bool flags_ended = false;
    int position = 0;
    for (int i = 1; i < argc; i++) {
        if (flags_ended || argv[i][0] != '-' || argv[i][1] == 0) {
            const dio_flag *bare = find(command, NULL, 0, position++);
            if (!bare) {
                dio_fail(error, DIO_ERROR_ARGUMENT, "unexpected argument '%s'", argv[i]);
                return DIO_FLAGS_WRONG;
            }
            *bare->result = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            flags_ended = true;
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return DIO_FLAGS_HELP;
        } else if (!read_flag(command, argc, argv, &i, error)) {
            return DIO_FLAGS_WRONG;
        }
    }
    return check_required(command, error) ? DIO_FLAGS_OK : DIO_FLAGS_WRONG;
}

int dio_flags_complain(const dio_command *command, const dio_error *error) {
    fprintf(stderr, "error: %s\nUsage: %s\n--help lists the options.\n", error->message, command->usage);
    return DIO_EXIT_USAGE;
}

bool dio_flags_for_main(const dio_command *command, int argc, char **argv, int *status) {
    dio_error error;
    dio_flags_result result = dio_flags_parse(command, argc, argv, &error);
    *status = result == DIO_FLAGS_WRONG ? dio_flags_complain(command, &error) : 0;
    if (result == DIO_FLAGS_HELP) {
        char *help = dio_flags_help(command);
        *status = help && fputs(help, stdout) >= 0 ? 0 : 1;
        dio_free(help);
    }
    return result == DIO_FLAGS_OK;
}

static void append_flag_help(dio_buffer *out, const dio_flag *flag) {
    size_t start = out->size;
    dio_buffer_format(out, "  %s%s%s", flag->name ? flag->name : "", flag->name && flag->value ? " " : "",
                      flag->value ? flag->value : "");
    int width = (int)(out->size - start);
    dio_buffer_format(out, "%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 2, "", flag->help);
}

char *dio_flags_help(const dio_command *command) {
    dio_buffer out = {0};
    dio_buffer_format(&out, "Usage: %s\n", command->usage);
    if (command->about) {
        dio_buffer_format(&out, "\n%s\n", command->about);
    }
    for (int table = 0; table < 2; table++) {
        dio_buffer_append(&out, "\n", table_of(command, table)->result != NULL);
        for (const dio_flag *flag = table_of(command, table); flag->result; flag++) {
            append_flag_help(&out, flag);
        }
    }
    if (out.failed) {
        dio_buffer_free(&out);
    }
    return (char *)out.data;
}

bool dio_flags_numbers(const char *name, const char *text, char separator, double *values, int count,
                       double low, double high, dio_error *error) {
    const char *cursor = text;
    for (int i = 0; i < count; i++) {
        cursor = dio_parse_number(cursor + strspn(cursor, " "), &values[i]);
        if (!cursor || *cursor++ != (i + 1 < count ? separator : 0)) {
            return count == 1
                       ? dio_fail(error, DIO_ERROR_ARGUMENT, "%s: '%s' is not a number", name, text)
                       : dio_fail(error, DIO_ERROR_ARGUMENT, "%s: '%s' is not %d numbers joined by '%c'",
                                  name, text, count, separator);
        }
        if (values[i] < low || values[i] > high) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: '%s' is out of range (%.15g to %.15g)", name,
                            text, low, high);
        }
    }
    return true;
}

bool dio_flags_choice(const char *name, const char *text, const char *const *choices, int *choice,
                      dio_error *error) {
    *choice = dio_text_find(choices, text);
    if (*choice >= 0) {
        return true;
    }
    dio_buffer list = {0};
    dio_text_join(choices, &list);
    dio_fail(error, DIO_ERROR_ARGUMENT, "%s: '%s' is not one of %s", name, text, dio_buffer_text(&list));
    dio_buffer_free(&list);
    return false;
}
