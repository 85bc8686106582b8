#include "serve_answer.h"

#include <diorama/platform.h>

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define INDEX "index.html"

static bool names_folder(const char *path) {
    return *path && path[strlen(path) - 1] == '/';
}

static const char *type_of(const char *path) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".json", "application/json"},
        {".wasm", "application/wasm"},
        {".gltf", "model/gltf+json"},
        {".glb", "model/gltf-binary"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".webp", "image/webp"},
        {".ktx2", "image/ktx2"},
        {".svg", "image/svg+xml"},
        {".ico", "image/vnd.microsoft.icon"},
        {".ogg", "audio/ogg"},
        {".wav", "audio/wav"},
        {".mp3", "audio/mpeg"},
        {".webm", "video/webm"},
        {".mp4", "video/mp4"},
        {".ttf", "font/ttf"},
        {".woff2", "font/woff2"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof TYPES / sizeof TYPES[0]; i++) {
        if (strcasecmp(extension, TYPES[i][0]) == 0) {
            return TYPES[i][1];
        }
    }
    return "application/octet-stream";
}

/* Returns whether there were digits. A number too large to hold becomes the largest. */
static bool read_digits(const char **text, uint64_t *value) {
    size_t count = strspn(*text, "0123456789");
    *value = count > 0 ? strtoull(*text, NULL, 10) : 0;
    *text += count;
    return count > 0;
}

/* One range of bytes (RFC 9110, section 14). Anything else is ignored, as the standard allows. */
static void apply_range(serve_answer *answer, const char *range) {
    const char unit[] = "bytes=";
    if (strncasecmp(range, unit, strlen(unit)) != 0) {
        return;
    }
    range += strlen(unit);
    uint64_t first;
    uint64_t last;
    bool has_first = read_digits(&range, &first);
    if (*range++ != '-') {
        return;
    }
    bool has_last = read_digits(&range, &last);
    if (*range || (!has_first && !has_last) || (has_first && has_last && last < first)) {
        return;
    }
    uint64_t size = answer->file_size;
    uint64_t end = has_first && has_last && last < size ? last + 1 : size;
    answer->offset = has_first ? first : last < size ? size - last : 0;
    answer->status = answer->offset < size ? 206 : 416;
    answer->length = answer->offset < size ? end - answer->offset : 0;
}

/* libwebsockets reads a path as it does a query, so a space may have been a '+', and a '&' a ';'. */
static bool find_alike(const char *wanted, size_t root_length, char real[PATH_MAX]) {
    char pattern[PATH_MAX * 4];
    char *end = pattern;
    for (size_t i = 0; wanted[i]; i++) {
        const char escaped[] = {'\\', wanted[i], 0};
        const char *either = wanted[i] == ' ' ? "[ +]" : wanted[i] == '&' ? "[&;]" : NULL;
        const char *literal = strchr("*?[\\", wanted[i]) ? escaped : escaped + 1;
        end = stpcpy(end, either && i >= root_length ? either : literal);
    }
    *end = 0;
    glob_t matches = {0};
    bool found = glob(pattern, 0, NULL, &matches) == 0 && realpath(matches.gl_pathv[0], real);
    globfree(&matches);
    return found;
}

/* Links are followed first, so that none leads out. Hidden files, such as .git and .env, are not served. */
static bool resolve(const char *root, const char *path, char real[PATH_MAX]) {
    char wanted[PATH_MAX];
    const char *index = names_folder(path) ? INDEX : "";
    size_t root_length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return snprintf(wanted, sizeof wanted, "%s/%s%s", root, path, index) < PATH_MAX &&
           (realpath(wanted, real) || find_alike(wanted, root_length, real)) &&
           strncmp(real, root, root_length) == 0 && real[root_length] == '/' &&
           !strstr(real + root_length, "/.");
}

serve_answer serve_answer_for(const char *root, const char *path, const char *range) {
    serve_answer answer = {.status = 404, .type = type_of(".txt"), .file = -1};
    char real[PATH_MAX];
    struct stat info;
    if (!resolve(root, path, real) || stat(real, &info) != 0) {
        return answer;
    }
    if (S_ISDIR(info.st_mode)) {
        answer.status = 301;
    } else if (S_ISREG(info.st_mode) && (answer.file = open(real, O_RDONLY | O_CLOEXEC)) >= 0) {
        answer.status = 200;
        answer.type = type_of(names_folder(path) ? INDEX : path); /* not that of a link's target */
        answer.length = answer.file_size = (uint64_t)info.st_size;
        apply_range(&answer, range);
    }
    return answer;
}

uint64_t serve_stamp(const char *root, const char *path) {
    char real[PATH_MAX];
    return resolve(root, path, real) ? dio_file_stamp(real) : 0;
}
