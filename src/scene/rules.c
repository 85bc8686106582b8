/* Rules such as "age < 3 or children > 0 and age < 45", kept as flat lists of comparisons. */
#include "scene/rules.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define BLANKS " \t\r\n"
#define NAME_ENDS BLANKS "<>=!"

enum {
    RULES_VERSION = 1,
    LESS = 1,
    EQUAL = 2,
    GREATER = 4
};

static const struct relation {
    const char *text;
    uint8_t outcomes;
} RELATIONS[] = {{"<=", LESS | EQUAL}, {">=", GREATER | EQUAL}, {"==", EQUAL}, {"!=", LESS | GREATER},
                 {"<", LESS},          {">", GREATER}};

typedef struct comparison {
    uint32_t value;
    uint8_t outcomes; /* that pass */
    bool ends_clause; /* an "or" follows, or nothing */
    double bound;
} comparison;

typedef struct rule {
    const char *name;
    uint32_t first, end;
} rule;

struct dio_rules {
    dio_arena arena;
    dio_map names;
    DIO_ARRAY(rule) rules;
    DIO_ARRAY(comparison) comparisons;
    bool out_of_memory;
};

/* Moves past `token` and the blanks after it, if it is next. */
static bool take(const char **text, const char *token) {
    size_t length = strlen(token);
    if (strncmp(*text, token, length) != 0) {
        return false;
    }
    *text += length + strspn(*text + length, BLANKS);
    return true;
}

static bool take_word(const char **text, const char *word) {
    return strcspn(*text, NAME_ENDS) == strlen(word) && take(text, word);
}

static bool read_comparison(const dio_json *at, const char **text, const char *const *names, comparison *c) {
    while (names[c->value] && !take_word(text, names[c->value])) {
        c->value++;
    }
    if (!names[c->value]) {
        dio_buffer list = {0};
        dio_text_join(names, &list);
        dio_json_invalid(at, NULL, "expected one of %s at \"%.40s\"", dio_buffer_text(&list), *text);
        dio_buffer_free(&list);
        return false;
    }
    for (size_t i = 0; i < DIO_COUNT(RELATIONS); i++) {
        if (take(text, RELATIONS[i].text)) {
            const char *rest = dio_parse_number(*text, &c->bound);
            c->outcomes = RELATIONS[i].outcomes;
            *text = rest ? rest + strspn(rest, BLANKS) : *text;
            return rest || dio_json_invalid(at, NULL, "expected a number at \"%.40s\"", *text);
        }
    }
    c->outcomes = LESS | GREATER; /* a bare name: it is not zero */
    return true;
}

static void read_rule(dio_rules *rules, const dio_json *at, const char *const *names) {
    const char *text = dio_json_string(at, NULL, NULL);
    if (strncmp(at->key, DIO_RULE_PREFIX, strlen(DIO_RULE_PREFIX)) != 0) {
        dio_json_invalid(at, NULL, "a rule's name must start with " DIO_RULE_PREFIX);
    }
    rule added = {dio_arena_string(&rules->arena, at->key), rules->comparisons.count};
    for (bool more = text && take(&text, ""); more;) {
        comparison c = {0};
        if (!read_comparison(at, &text, names, &c)) {
            return;
        }
        c.ends_clause = !take_word(&text, "and");
        more = !c.ends_clause || take_word(&text, "or");
        if (!more && *text) {
            dio_json_invalid(at, NULL, "expected <, <=, ==, !=, >=, >, and, or or the end at \"%.40s\"",
                             text);
        }
        rules->out_of_memory |= !dio_array_push(&rules->comparisons, c);
    }
    added.end = rules->comparisons.count;
    rules->out_of_memory |=
        !added.name || !dio_array_push(&rules->rules, added) ||
        !dio_map_put(&rules->names, dio_hash(at->key, strlen(at->key), 0), rules->rules.count - 1);
}

dio_rules *dio_rules_create(const dio_json *json, const char *const *names, dio_error *error) {
    if (!json) {
        dio_fail(error, DIO_ERROR_ARGUMENT, "there is no document of rules");
        return NULL;
    }
    dio_rules *rules = dio_new(dio_rules);
    if (rules && dio_json_check_version(json, RULES_VERSION) && dio_json_require(json, "show")) {
        dio_json show = dio_json_object(json, "show");
        dio_json_each (entry, &show) {
            read_rule(rules, &entry, names);
        }
    }
    if (dio_report_passed(json->report, error) &&
        ((rules && !rules->out_of_memory) || dio_fail_memory(error))) {
        return rules;
    }
    dio_rules_destroy(rules);
    return NULL;
}

void dio_rules_destroy(dio_rules *rules) {
    if (rules) {
        dio_arena_free(&rules->arena);
        dio_map_free(&rules->names);
        dio_array_free(&rules->rules);
        dio_array_free(&rules->comparisons);
        dio_free(rules);
    }
}

const char *dio_rules_name(const dio_rules *rules, uint32_t index) {
    return index < rules->rules.count ? rules->rules.items[index].name : NULL;
}

size_t dio_name_stem(const char *name, size_t length) {
    size_t digits = length;
    while (digits > 0 && name[digits - 1] >= '0' && name[digits - 1] <= '9') {
        digits--;
    }
    return digits < length && digits > 0 && strchr("._", name[digits - 1]) ? digits - 1 : 0;
}

bool dio_rules_hold(const dio_rules *rules, const char *node, const double *values) {
    uint32_t index;
    size_t length = strlen(node);
    while (length > 0 && !dio_map_get(&rules->names, dio_hash(node, length, 0), &index)) {
        length = dio_name_stem(node, length);
    }
    if (length == 0) {
        return false;
    }
    bool holds = true;
    for (uint32_t i = rules->rules.items[index].first; i < rules->rules.items[index].end; i++) {
        const comparison *c = &rules->comparisons.items[i];
        double value = values[c->value];
        holds = holds && (c->outcomes & (value < c->bound ? LESS : value > c->bound ? GREATER : EQUAL));
        if (c->ends_clause && holds) {
            return true;
        }
        holds |= c->ends_clause;
    }
    return false;
}
