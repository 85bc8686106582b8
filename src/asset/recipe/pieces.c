/* Walks a recipe's pieces: groups, parts, nodes, repeats and mirrors. */
#include "asset/recipe/recipe.h"

#include "base/hash.h"

enum {
    MOST_MEMBERS = 256 /* members are searched in order, once for each copy of a piece */
};

static const char *const KEYS[] = {
    "box",   "cylinder", "sphere", "card",   "tile",  "lathe",     "extrude",  "polygon", "part",
    "group", "at",       "on",     "turn",   "scale", "color",     "material", "shade",   "with",
    "sides", "faceted",  "omit",   "repeat", "step",  "step_turn", "mirror",   "node",    "joint",
    "bend",  "bevel",    "depth",  "leaves", "uvs",   "rough",     NULL};

/* Each holds its mirrored axes in its index, with X in the lowest bit. */
static const char *const MIRRORS[] = {"none", "x", "y", "xy", "z", "xz", "yz", "xyz", NULL};

/* In the order of dio_side's bits. */
static const char *const SIDES[] = {"left", "bottom", "back", "right", "top", "front", NULL};

static void add_list(dio_recipe *recipe, const dio_json *list, const recipe_scope *scope);

static dio_affine moved(const dio_affine *frame, dio_vec3 offset, dio_vec3 degrees, dio_vec3 scale) {
    dio_affine local = dio_affine_from_trs(&(dio_trs){dio_f4_from_vec3(offset, 0),
                                                      dio_f4_from_quat(dio_recipe_rotation(degrees)),
                                                      dio_f4_from_vec3(scale, 0)});
    return dio_affine_mul(frame, &local);
}

/* A name that ends in '#' gets the next number each time. */
static const char *numbered(dio_recipe *recipe, const char *name) {
    size_t length = strlen(name);
    if (length == 0 || name[length - 1] != '#') {
        return name;
    }
    uint32_t count = 0;
    dio_map_get(&recipe->counters, dio_hash_string(name), &count);
    const char *result = dio_arena_format(&recipe->arena, "%.*s%u", (int)length - 1, name, ++count);
    return dio_recipe_have_memory(recipe,
                                  result && dio_map_put(&recipe->counters, dio_hash_string(name), count))
               ? result
               : name;
}

/* A node pivots where it first appears. Later pieces with its name join it. */
static void enter_node(dio_recipe *recipe, const dio_json *piece, const char *name, recipe_scope *scope) {
    dio_builder *builder = recipe->builder;
    if (dio_builder_find(builder, DIO_BUILT_NODE, name) == DIO_NONE) {
        dio_affine local = dio_recipe_below_node(recipe, scope->node, &scope->frame);
        dio_trs pivot = dio_affine_to_trs(&local);
        dio_builder_node(
            builder,
            &(dio_node_desc){name, scope->node == DIO_NONE ? NULL : builder->nodes.items[scope->node].name,
                             dio_f4_to_vec3(pivot.translation), dio_f4_to_quat(pivot.rotation),
                             dio_json_bool(piece, "joint", false)});
    }
    uint32_t node = dio_builder_find(builder, DIO_BUILT_NODE, name);
    if (dio_recipe_built(recipe, piece) && node < builder->nodes.count) {
        scope->node = node;
    }
}

static void add_part(dio_recipe *recipe, const dio_json *reference, recipe_scope *scope) {
    const char *name = dio_json_string(reference, NULL, NULL);
    const dio_json *part = name ? dio_recipe_require(recipe, RECIPE_PARTS, name, reference) : NULL;
    if (!part) {
        return;
    }
    for (const recipe_scope *outer = scope->outer; outer; outer = outer->outer) {
        if (outer->part == part) {
            dio_json_invalid(reference, NULL, "a cycle: the part \"%.100s\" ends up containing itself", name);
            return;
        }
    }
    scope->part = part;
    dio_json list = dio_json_array(part->parent, part->key);
    add_list(recipe, &list, scope);
}

static void add_copy(dio_recipe *recipe, const dio_json *piece, recipe_scope scope) {
    const char *node = dio_json_string(piece, "node", NULL);
    if (node) {
        enter_node(recipe, piece, numbered(recipe, node), &scope);
    }
    dio_json part = dio_json_member(piece, "part");
    dio_json group = dio_json_array(piece, "group");
    if (part.value) {
        add_part(recipe, &part, &scope);
    } else if (group.value) {
        add_list(recipe, &group, &scope);
    } else if (dio_recipe_count_shapes(piece) > 0) {
        dio_recipe_add_shape(recipe, piece, &scope);
    }
}

static recipe_scope enter(dio_recipe *recipe, const dio_json *piece, const recipe_scope *outer) {
    recipe_scope scope = *outer;
    scope.outer = outer;
    scope.part = NULL;
    scope.depth++;
    scope.with = dio_json_object(piece, "with");
    dio_recipe_within(recipe, piece, dio_json_length(&scope.with) + dio_json_length(piece) <= MOST_MEMBERS,
                      MOST_MEMBERS, "members");
    dio_recipe_within(recipe, piece, scope.depth <= RECIPE_MAX_DEPTH, RECIPE_MAX_DEPTH, "levels");
    dio_recipe_paint(recipe, piece, &scope);
    scope.piece.sides = (uint32_t)dio_json_uint(piece, "sides", UINT16_MAX, scope.piece.sides);
    scope.piece.faceted = dio_json_bool(piece, "faceted", scope.piece.faceted);
    scope.piece.rough = dio_json_float(piece, "rough", scope.piece.rough);
    scope.piece.uvs = dio_json_bool(piece, "uvs", scope.piece.uvs);
    dio_json omit = dio_json_array(piece, "omit");
    scope.piece.omit = omit.value ? 0 : scope.piece.omit;
    dio_json_each (side, &omit) {
        scope.piece.omit |= 1u << dio_json_choice(&side, NULL, SIDES, 0);
    }
    return scope;
}

static void check_form(const dio_json *piece) {
    dio_json_check_keys(piece, KEYS);
    int contents =
        dio_recipe_count_shapes(piece) + dio_recipe_has(piece, "part") + dio_recipe_has(piece, "group");
    if (contents > 1 || (contents == 0 && !dio_recipe_has(piece, "node"))) {
        dio_json_invalid(piece, NULL,
                         "a piece needs exactly one of box, cylinder, sphere, card, tile, lathe, "
                         "extrude, polygon, part and group");
    }
    if (dio_recipe_has(piece, "at") && dio_recipe_has(piece, "on")) {
        dio_json_invalid(piece, "on", "give either \"at\" or \"on\"");
    }
}

/* Problems are looked for after each copy, so that a repeated mistake is listed once. */
static bool add_copies(dio_recipe *recipe, const dio_json *piece, const recipe_scope *outer, size_t errors) {
    const dio_vec3 none = {0};
    const dio_vec3 unscaled = {1, 1, 1};
    recipe_scope scope = enter(recipe, piece, outer);
    dio_vec3 place = dio_recipe_offset(piece, dio_recipe_has(piece, "on") ? "on" : "at");
    dio_vec3 turn = dio_recipe_degrees(piece, "turn");
    dio_vec3 scale = dio_recipe_scale(piece, "scale");
    dio_vec3 step = dio_recipe_offset(piece, "step");
    dio_vec3 step_turn = dio_recipe_degrees(piece, "step_turn");
    uint32_t repeats = (uint32_t)dio_json_uint(piece, "repeat", RECIPE_MAX_PIECES, 1);
    uint32_t mirrors = (uint32_t)dio_json_choice(piece, "mirror", MIRRORS, 0);
    for (uint32_t flips = 0; flips <= mirrors; flips++) {
        dio_vec3 flip = {flips & 1 ? -1 : 1, flips & 2 ? -1 : 1, flips & 4 ? -1 : 1};
        dio_affine mirrored = moved(&outer->frame, none, none, flip);
        for (uint32_t i = 0; i < repeats && !(flips & ~mirrors); i++) {
            recipe->work += i > 0 || flips > 0; /* add_piece has counted the first */
            dio_recipe_within(recipe, piece, recipe->work <= RECIPE_MAX_PIECES, RECIPE_MAX_PIECES, "pieces");
            if (!dio_recipe_going(recipe) || dio_report_total(piece->report, DIO_ERROR) > errors) {
                return false;
            }
            dio_affine stepped = moved(&mirrored, dio_vec3_scale(step, (float)i),
                                       dio_vec3_scale(step_turn, (float)i), unscaled);
            scope.frame = moved(&stepped, place, turn, scale);
            add_copy(recipe, piece, scope);
        }
    }
    return dio_report_total(piece->report, DIO_ERROR) == errors;
}

static void add_piece(dio_recipe *recipe, const dio_json *piece, const recipe_scope *outer) {
    uint64_t key = (uintptr_t)piece->value;
    uint32_t sound = true;
    bool first = !dio_map_get(&recipe->visited, key, &sound);
    size_t errors = dio_report_total(piece->report, DIO_ERROR);
    if (!dio_recipe_within(recipe, piece, ++recipe->work <= RECIPE_MAX_PIECES, RECIPE_MAX_PIECES, "pieces") ||
        !sound) {
        return;
    }
    dio_recipe_have_memory(recipe, dio_map_put(&recipe->visited, key, true));
    sound = dio_json_expect_object(piece);
    if (sound && first) {
        check_form(piece);
    }
    sound = sound && add_copies(recipe, piece, outer, errors);
    dio_recipe_have_memory(recipe, dio_map_put(&recipe->visited, key, sound));
}

static void add_list(dio_recipe *recipe, const dio_json *list, const recipe_scope *scope) {
    for (dio_json piece = dio_json_first(list); piece.value && dio_recipe_going(recipe);
         dio_json_next(&piece)) {
        add_piece(recipe, &piece, scope);
    }
}

void dio_recipe_add_pieces(dio_recipe *recipe, const dio_json *root) {
    const recipe_scope top = {
        .frame = DIO_AFFINE_IDENTITY, .node = DIO_NONE, .colors = {{1, 1, 1}, {1, 1, 1}}, .shade = 1};
    dio_json list = dio_json_array(root, "pieces");
    dio_json_require(root, "pieces");
    add_list(recipe, &list, &top);
}
