#include "asset/recipe/recipe.h"

#include "base/memory.h"

/* Copies one file's problems into the report on the whole. Those of an included file get its path. */
static void adopt_problems(dio_report *whole, const dio_report *part, bool included, bool log_warnings) {
    size_t count;
    const dio_problem *problems = dio_report_problems(part, &count);
    for (const dio_problem *problem = problems; count > 0; problem++, count--) {
        dio_buffer place = {0};
        dio_buffer_format(&place, "%s%s%s", included ? dio_report_file(part) : "",
                          included && *problem->place ? ": " : "", problem->place);
        dio_report_add(whole, problem->severity, problem->status, dio_buffer_text(&place), "%s",
                       problem->cause);
        dio_buffer_free(&place);
        if (log_warnings && problem->severity == DIO_WARNING) {
            dio_log(DIO_WARNING, "%s: %s: %s", dio_report_file(part), problem->place, problem->cause);
        }
    }
}

static void build(dio_recipe *recipe, dio_report *report) {
    if (dio_recipe_have_memory(recipe, recipe->builder && recipe->jobs)) {
        dio_recipe_read_files(recipe);
    }
    if (dio_recipe_going(recipe)) {
        dio_recipe_add_pieces(recipe, &recipe->files.items[0]->root);
        dio_recipe_add_clips(recipe, &recipe->files.items[0]->root);
    }
    bool failed = !dio_recipe_going(recipe);
    dio_array_each (file, &recipe->files) {
        failed |= !dio_report_passed((*file)->root.report, NULL);
        adopt_problems(report, (*file)->root.report, file > recipe->files.items, !recipe->desc->report);
        dio_report_destroy((*file)->root.report);
    }
    if (failed && dio_report_passed(report, NULL)) {
        dio_report_add(report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
}

void *dio_recipe_bake(const dio_recipe_desc *desc, size_t *size, dio_error *error) {
    if (!desc->path) {
        dio_fail(error, DIO_ERROR_ARGUMENT, "a recipe needs a path");
        return NULL;
    }
    dio_report *report = desc->report ? desc->report : dio_report_create(desc->path);
    if (!report) {
        dio_fail_memory(error);
        return NULL;
    }
    dio_recipe recipe = {desc, dio_builder_create(), dio_jobs_create(0)};
    build(&recipe, report);
    void *glb = NULL;
    dio_error unwritten;
    if (dio_report_passed(report, NULL) && !(glb = dio_builder_glb(recipe.builder, size, &unwritten))) {
        dio_report_add(report, DIO_ERROR, unwritten.status, "", "%s", unwritten.message);
    }
    dio_report_passed(report, error);
    dio_report_destroy(desc->report ? NULL : report);
    dio_builder_destroy(recipe.builder);
    dio_jobs_destroy(recipe.jobs);
    dio_array_free(&recipe.files);
    dio_array_free(&recipe.definitions);
    dio_map_free(&recipe.names);
    dio_map_free(&recipe.counters);
    dio_map_free(&recipe.visited);
    dio_arena_free(&recipe.arena);
    return glb;
}
