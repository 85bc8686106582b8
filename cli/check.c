/* dio check: lists every problem in a file. */
#include "verbs.h"

#include <diorama/asset.h>
#include <diorama/flags.h>
#include <diorama/map.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Paths and places are a stranger's text. dio_fail takes out what could drive a terminal. */
static dio_error printable(const char *text) {
    dio_error line;
    dio_fail(&line, DIO_OK, "%s", text);
    return line;
}

static void print_problems(const dio_report *report) {
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    dio_error file = printable(dio_report_file(report));
    size_t errors = dio_report_total(report, DIO_ERROR);
    size_t warnings = dio_report_total(report, DIO_WARNING);
    for (size_t i = 0; i < count; i++) {
        const dio_problem *problem = &problems[i];
        fprintf(stderr, "%s: %s: %s%s%s\n", dio_severity_name(problem->severity), file.message,
                printable(problem->place).message, *problem->place ? ": " : "", problem->cause);
    }
    printf("%s: %s, %zu error%s, %zu warning%s%s\n", file.message, errors ? "invalid" : "valid", errors,
           errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s",
           errors + warnings > count ? " (not all are listed)" : "");
}

static int present(const dio_report *report, bool as_json) {
    char *json = report && as_json ? dio_report_json(report) : NULL;
    if (!report || (as_json && !json)) {
        fputs("error: out of memory\n", stderr);
        return 1;
    }
    if (json) {
        fputs(json, stdout);
        dio_free(json);
    } else {
        print_problems(report);
    }
    return dio_report_passed(report, NULL) ? 0 : 1;
}

static int check_model(const char *path, bool as_json) {
    dio_assets *assets = dio_assets_create();
    const dio_report *report = NULL;
    if (assets) {
        dio_model model = dio_model_open(assets, &(dio_model_desc){.path = path, .strict = true});
        dio_assets_wait(assets);
        report = dio_model_report(assets, model);
    }
    int status = present(report, as_json);
    dio_assets_destroy(assets);
    return status;
}

static bool is_map_run(const char *path) {
    const char *slash = strrchr(path, '/');
    struct stat info;
    return strcmp(slash ? slash + 1 : path, "manifest.json") == 0 ||
           (stat(path, &info) == 0 && S_ISDIR(info.st_mode));
}

static int check(const char *path, bool as_json) {
    if (!is_map_run(path)) {
        return check_model(path, as_json);
    }
    dio_report *report = dio_map_check(path);
    int status = present(report, as_json);
    dio_report_destroy(report);
    return status;
}

int verb_check(int argc, char **argv) {
    const char *path = NULL;
    const char *json = NULL;
    const dio_command command = {
        .usage = "dio check FILE [--json]",
        .about = "Reads all of a file, used or not, and lists every problem with its place and cause.\n"
                 "Exits with 1 if there is an error. Warnings are flaws that still load.",
        .flags =
            (const dio_flag[]){
                {NULL, "FILE", "a .gltf or .glb file, or the folder of a map run", &path, .required = true},
                {"--json", NULL, "print the report as JSON", &json},
                {0},
            },
    };
    int status;
    return dio_flags_or_exit(&command, argc, argv, &status) ? check(path, json != NULL) : status;
}
