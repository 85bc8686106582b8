/* dio pack: bakes and packs a folder of scenes. */
#include "blender.h"
#include "recipe.h"
#include "verbs.h"

#include <diorama/flags.h>
#include <diorama/pack.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    DEFAULT_BUDGET_TRIANGLES = 500
};

typedef struct packing {
    const char *folder, *output, *expect, *strict, *budget_text, *depfile; /* as given */
    double budget;
    dio_assets *assets;
    dio_pack earlier;
    file_set sources;
    file_set glbs;         /* by id; its error is the run's */
    file_set fingerprints; /* of the ids that were baked */
    file_set inputs;       /* the paths that recipes read */
} packing;

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_scene(const char *name) {
    return has_extension(name, ".glb") || has_extension(name, ".blend") || cli_is_recipe(name);
}

static file_path id_of(packing *p, const file_entry *source) {
    file_path id = files_join(&p->glbs, "", source->name);
    if (cli_is_recipe(id.text)) {
        id.text[strlen(id.text) - strlen(RECIPE_ENDING)] = 0;
    } else {
        *strrchr(id.text, '.') = 0;
    }
    return id;
}

/* An artist's file takes the place of the recipe with its id. */
static bool is_overridden(packing *p, const file_entry *source, const char *id) {
    for (const file_entry *other = p->sources.first; cli_is_recipe(source->name) && other;
         other = other->next) {
        if (!cli_is_recipe(other->name) && strcmp(id_of(p, other).text, id) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns what was done, for the listing. */
static const char *take_scene(packing *p, const file_entry *source, const char *id) {
    if (has_extension(source->name, ".glb")) {
        files_add(&p->glbs, id, source->bytes, source->size);
        return "";
    }
    if (cli_is_recipe(source->name)) { /* as quick to bake as to compare */
        recipe_bake(files_join(&p->glbs, p->folder, source->name).text, &p->glbs, id, &p->inputs);
        return ", from its recipe";
    }
    char fingerprint[BLENDER_FINGERPRINT_BYTES];
    blender_fingerprint(source, fingerprint);
    files_add(&p->fingerprints, id, fingerprint, strlen(fingerprint));
    const dio_pack_entry *before = dio_pack_find(p->assets, p->earlier, id);
    if (before && before->source && strcmp(before->source, fingerprint) == 0) {
        files_add(&p->glbs, id, before->glb, before->size);
        return ", unchanged";
    }
    blender_bake(files_join(&p->glbs, p->folder, source->name).text, &p->glbs, id);
    return ", baked";
}

static void refuse_outside_file(void *user, const char *reference, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    if (reference) {
        dio_fail(user, DIO_ERROR_INVALID,
                 "it refers to \"%.200s\", but a pack's models must hold their own data", reference);
    }
}

static void check_scene(packing *p, const file_entry *source, const file_entry *glb, const char *done) {
    dio_error outside = {0};
    file_path path = files_join(&p->glbs, p->folder, source->name);
    dio_model model =
        dio_model_open(p->assets, &(dio_model_desc){path.text, glb->bytes, glb->size, .strict = true,
                                                    .on_file = refuse_outside_file, .user = &outside});
    dio_assets_wait(p->assets);
    uint64_t triangles = dio_model_triangles(p->assets, model);
    if (dio_model_state(p->assets, model) != DIO_LOAD_READY) {
        p->glbs.error = *dio_assets_error(p->assets);
    } else if (outside.status != DIO_OK) {
        dio_fail(&p->glbs.error, outside.status, "%s: %s", path.text, outside.message);
    } else {
        printf("%8llu triangles %10zu bytes  %s%s%s\n", (unsigned long long)triangles, glb->size,
               cli_printable(glb->name).message, done, (double)triangles > p->budget ? ", over budget" : "");
        fflush(stdout);
    }
    dio_release(p->assets, model);
}

static void gather(packing *p) {
    files_add_folder(&p->sources, p->folder, is_scene);
    p->glbs.error = p->sources.error;
    if (files_going(&p->glbs) && !p->sources.first) {
        dio_fail(&p->glbs.error, DIO_ERROR_NOT_FOUND,
                 "%s: there is no .glb, .blend or .model.json file in it", p->folder);
    }
    for (const file_entry *source = p->sources.first; source && files_going(&p->glbs);
         source = source->next) {
        file_path id = id_of(p, source);
        if (is_overridden(p, source, id.text)) {
            continue;
        }
        if (files_find(&p->glbs, id.text)) {
            dio_fail(&p->glbs.error, DIO_ERROR_INVALID, "%s: two files give the id \"%s\"; keep one",
                     p->folder, id.text);
            return;
        }
        const char *done = take_scene(p, source, id.text);
        if (files_going(&p->glbs)) {
            check_scene(p, source, files_find(&p->glbs, id.text), done);
        }
    }
}

/* One id to a line. Blank lines and those that start with '#' are skipped. */
static void check_expected(packing *p) {
    const char *from_environment = getenv("STRICT_LOCATIONS");
    bool strict = p->strict || (from_environment && strcmp(from_environment, "1") == 0);
    file_set list = {0};
    files_read(&list, p->expect, "ids");
    char *text = files_going(&list) ? dio_text_decode(list.first->bytes, list.first->size) : NULL;
    unsigned missing = 0;
    char *position;
    for (char *id = text ? strtok_r(text, "\r\n", &position) : NULL; id;
         id = strtok_r(NULL, "\r\n", &position)) {
        id += strspn(id, " \t");
        for (char *end = id + strlen(id); end > id && strchr(" \t", end[-1]);) {
            *--end = 0;
        }
        if (*id && *id != '#' && !files_find(&p->glbs, id)) {
            fprintf(stderr, "%s: no scene for the expected id \"%s\"\n", strict ? "error" : "warning",
                    cli_printable(id).message);
            missing++;
        }
    }
    if (!text) {
        dio_fail(&p->glbs.error, DIO_ERROR_IO, "%s",
                 files_going(&list) ? "out of memory" : list.error.message);
    } else if (strict && missing > 0) {
        dio_fail(&p->glbs.error, DIO_ERROR_NOT_FOUND, "%s: %u of its ids have no scene", p->expect, missing);
    }
    dio_free(text);
    files_free(&list);
}

static void write_pack(packing *p) {
    uint32_t count = 0;
    for (const file_entry *glb = p->glbs.first; glb; glb = glb->next) {
        count++;
    }
    dio_pack_entry *entries = dio_alloc(count, sizeof *entries);
    dio_pack_entry *entry = entries;
    for (const file_entry *glb = p->glbs.first; entries && glb; glb = glb->next) {
        const file_entry *fingerprint = files_find(&p->fingerprints, glb->name);
        *entry++ =
            (dio_pack_entry){glb->name, glb->bytes, glb->size, fingerprint ? fingerprint->bytes : NULL};
    }
    if (entries) {
        dio_pack_write(p->output, entries, count, &p->glbs.error);
    } else {
        dio_fail(&p->glbs.error, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_free(entries);
}

/* The earlier pack is the cache of baked scenes. A file there that is not one is replaced only if it is
 * called a pack, since then it is a damaged one and not someone's work. */
static void open_earlier(packing *p) {
    p->earlier = dio_pack_open(p->assets, p->output);
    dio_assets_wait(p->assets);
    if (dio_pack_state(p->assets, p->earlier) != DIO_LOAD_READY && access(p->output, F_OK) == 0 &&
        !cli_is_pack(p->output)) {
        dio_fail(&p->glbs.error, DIO_ERROR_ARGUMENT, "%s: it exists and is not a pack, so it is left alone",
                 p->output);
    }
}

static int run(packing *p) {
    void (*const steps[])(packing *) = {open_earlier, gather, p->expect ? check_expected : NULL, write_pack};
    p->assets = dio_assets_create();
    if (!p->assets) {
        dio_fail(&p->glbs.error, DIO_ERROR_MEMORY, "out of memory");
    }
    for (size_t i = 0; i < sizeof steps / sizeof steps[0] && files_going(&p->glbs); i++) {
        if (steps[i]) {
            steps[i](p);
        }
    }
    if (files_going(&p->glbs) && p->depfile) {
        recipe_write_depfile(p->depfile, p->output, &p->inputs, &p->glbs.error);
    }
    if (!files_going(&p->glbs)) {
        fprintf(stderr, "error: %s\n", p->glbs.error.message);
    }
    dio_assets_destroy(p->assets);
    files_free(&p->sources);
    files_free(&p->glbs);
    files_free(&p->fingerprints);
    files_free(&p->inputs);
    return files_going(&p->glbs) ? 0 : 1;
}

int verb_pack(int argc, char **argv) {
    packing p = {.budget = DEFAULT_BUDGET_TRIANGLES};
    const dio_command command = {
        .usage = "dio pack DIR -o FILE [OPTIONS]",
        .about = "Packs every .glb, .blend and .model.json file under a folder into one file.\n"
                 "DIR/home/bedroom.blend gets the id home/bedroom, and overrides a recipe with that id.\n"
                 "Blender bakes only the .blend files that changed since FILE was written.",
        .flags =
            (const dio_flag[]){
                {NULL, "DIR", "the folder of scenes", &p.folder, .required = true},
                {"-o", "FILE", "the pack to write", &p.output, .required = true},
                {"--expect", "IDS.txt", "warn of each id in this file that has no scene", &p.expect},
                {"--strict", NULL, "fail instead of warning, as STRICT_LOCATIONS=1 does", &p.strict},
                {"--budget", "N", "mark scenes of more triangles than this (default 500)", &p.budget_text},
                {"--depfile", "FILE", RECIPE_DEPFILE_HELP, &p.depfile},
                {0},
            },
    };
    int status;
    dio_error error;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    if (p.budget_text && !dio_flags_numbers("--budget", p.budget_text, 0, &p.budget, 1, 0, 1e12, &error)) {
        return dio_flags_complain(&command, &error);
    }
    return run(&p);
}
