/* dio check: lists every problem in a file. */
#include "level.h"
#include "verbs.h"

#include <diorama/asset.h>
#include <diorama/flags.h>
#include <diorama/map.h>
#include <diorama/pack.h>
#include <diorama/recipe.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void print_problems(const dio_report *report) {
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    dio_error file = cli_printable(dio_report_file(report));
    size_t errors = dio_report_total(report, DIO_ERROR);
    size_t warnings = dio_report_total(report, DIO_WARNING);
    for (size_t i = 0; i < count; i++) {
        const dio_problem *problem = &problems[i];
        fprintf(stderr, "%s: %s: %s%s%s\n", dio_severity_name(problem->severity), file.message,
                cli_printable(problem->place).message, *problem->place ? ": " : "", problem->cause);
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

/* Copies problems into one report on a whole pack, with their scene's id before each place. */
static void adopt_problems(dio_report *whole, const dio_report *part, const char *id) {
    size_t count = 0;
    const dio_problem *problems = part ? dio_report_problems(part, &count) : NULL;
    if (!part) {
        dio_report_add(whole, DIO_ERROR, DIO_ERROR_MEMORY, id, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        char place[512];
        snprintf(place, sizeof place, "%s%s%s", id, *id && *problems[i].place ? ": " : "", problems[i].place);
        dio_report_add(whole, problems[i].severity, problems[i].status, place, "%s", problems[i].cause);
    }
}

static dio_report *check_pack(const char *path) {
    dio_assets *assets = dio_assets_create();
    dio_report *report = assets ? dio_report_create(path) : NULL;
    if (report) {
        dio_pack pack = dio_pack_open(assets, path);
        dio_assets_wait(assets);
        adopt_problems(report, dio_pack_report(assets, pack), "");
        uint32_t count;
        const dio_pack_entry *entries = dio_pack_entries(assets, pack, &count);
        for (uint32_t i = 0; i < count; i++) {
            dio_model model = dio_model_open(
                assets, &(dio_model_desc){path, entries[i].glb, entries[i].size, .strict = true});
            dio_assets_wait(assets);
            adopt_problems(report, dio_model_report(assets, model), entries[i].id);
            dio_release(assets, model);
        }
    }
    dio_assets_destroy(assets);
    return report;
}

static bool has_problem(const dio_report *report, const dio_problem *problem) {
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(problems[i].place, problem->place) == 0 &&
            strcmp(problems[i].cause, problem->cause) == 0) {
            return true;
        }
    }
    return false;
}

/* Each scene's report repeats the problems of the manifest and its models. */
static void adopt_level(void *whole, dio_assets *assets, dio_level level) {
    size_t count;
    const dio_problem *problems = dio_report_problems(dio_level_report(assets, level), &count);
    for (const dio_problem *problem = problems; problem < problems + count; problem++) {
        if (!has_problem(whole, problem)) {
            dio_report_add(whole, problem->severity, problem->status, problem->place, "%s", problem->cause);
        }
    }
}

static dio_report *check_level(const char *path) {
    dio_report *report = dio_report_create(path);
    if (report && !level_visit_all((dio_level_desc){path, .user = report}, adopt_level)) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
    return report;
}

static int check_recipe(const char *path, bool as_json) {
    dio_report *report = dio_report_create(path);
    size_t size;
    dio_free(report ? dio_recipe_bake(&(dio_recipe_desc){.path = path, .report = report}, &size, NULL)
                    : NULL);
    int status = present(report, as_json);
    dio_report_destroy(report);
    return status;
}

static bool is_map_run(const char *path) {
    const char *slash = strrchr(path, '/');
    struct stat info;
    return strcmp(slash ? slash + 1 : path, "manifest.json") == 0 ||
           (stat(path, &info) == 0 && S_ISDIR(info.st_mode));
}

static int check(const char *path, bool as_json) {
    if (cli_is_recipe(path)) {
        return check_recipe(path, as_json);
    }
    bool is_level = level_is(path);
    if (!is_level && !is_map_run(path) && !cli_is_pack(path)) {
        return check_model(path, as_json);
    }
    dio_report *report = is_level           ? check_level(path)
                         : is_map_run(path) ? dio_map_check(path)
                                            : check_pack(path);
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
                {NULL, "FILE",
                 "a .gltf, .glb, .model.json or .pack file, a scene3d manifest or scene, or a map run", &path,
                 .required = true},
                {"--json", NULL, "print the report as JSON", &json},
                {0},
            },
    };
    int status;
    return dio_flags_for_main(&command, argc, argv, &status) ? check(path, json != NULL) : status;
}
