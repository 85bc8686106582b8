/* A builder's named things: materials, variants, nodes and clips. */
#include "asset/builder/builder.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/image.h"

static const char *const NOUNS[] = {"material", "node", "clip", "variant"};

dio_builder *dio_builder_create(void) {
    return dio_new(dio_builder);
}

void dio_builder_destroy(dio_builder *builder) {
    if (!builder) {
        return;
    }
    dio_array_each (part, &builder->parts) {
        dio_shape_free(&part->shape);
        dio_array_free(&part->colors);
        dio_array_free(&part->joints);
        dio_array_free(&part->weights);
    }
    dio_array_free(&builder->materials);
    dio_array_free(&builder->nodes);
    dio_array_free(&builder->parts);
    dio_array_free(&builder->variants);
    dio_array_free(&builder->swaps);
    dio_array_free(&builder->clips);
    dio_array_free(&builder->tracks);
    dio_array_free(&builder->joints);
    dio_map_free(&builder->names);
    dio_arena_free(&builder->arena);
    dio_free(builder);
}

size_t dio_builder_triangles(const dio_builder *builder) {
    return builder ? builder->triangles : 0;
}

bool dio_builder_check(dio_builder *builder, bool ok, const char *format, ...) {
    if (!ok && dio_builder_going(builder)) {
        builder->error.status = DIO_ERROR_ARGUMENT;
        va_list arguments;
        va_start(arguments, format);
        dio_format_message(builder->error.message, sizeof builder->error.message, format, arguments);
        va_end(arguments);
    }
    return ok;
}

bool dio_builder_have_memory(dio_builder *builder, bool ok) {
    return ok || (dio_builder_going(builder) && dio_fail_memory(&builder->error));
}

uint32_t dio_builder_find(const dio_builder *builder, dio_built_kind kind, const char *name) {
    uint32_t index;
    return name && dio_map_get(&builder->names, dio_hash(name, strlen(name), kind), &index) ? index
                                                                                            : DIO_NONE;
}

uint32_t dio_builder_require(dio_builder *builder, dio_built_kind kind, const char *name) {
    uint32_t index = dio_builder_find(builder, kind, name);
    dio_builder_check(builder, index != DIO_NONE, "there is no %s \"%.100s\"", NOUNS[kind], name ? name : "");
    return index;
}

/* Returns the builder's copy of a new name, or NULL. */
static const char *claim(dio_builder *builder, dio_built_kind kind, const char *name, uint32_t index) {
    if (!name || !*name) {
        dio_builder_check(builder, false, "a %s needs a name", NOUNS[kind]);
        return NULL;
    }
    const char *copy = dio_arena_string(&builder->arena, name);
    bool unique = dio_builder_find(builder, kind, name) == DIO_NONE;
    bool ok = dio_builder_check(builder, unique, "there is a %s \"%.100s\" already", NOUNS[kind], name) &&
              dio_builder_have_memory(
                  builder, copy && dio_map_put(&builder->names, dio_hash(name, strlen(name), kind), index));
    return ok ? copy : NULL;
}

static void *keep(dio_builder *builder, const void *bytes, size_t size) {
    void *copy = dio_arena_alloc_raw(&builder->arena, size, 1);
    dio_builder_have_memory(builder, copy != NULL);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

void dio_builder_material(dio_builder *builder, const char *name, const dio_material_desc *desc) {
    name = dio_builder_going(builder) ? claim(builder, DIO_BUILT_MATERIAL, name, builder->materials.count)
                                      : NULL;
    if (!name) {
        return;
    }
    bool writable = desc->shading <= DIO_SHADING_UNLIT && (unsigned)desc->alpha_mode <= DIO_ALPHA_BLEND;
    for (int i = 0; i < DIO_SLOT_COUNT; i++) {
        writable &= dio_is_null(desc->slots[i].texture) && dio_is_null(desc->hooks[i % DIO_MAX_HOOKS]);
    }
    dio_builder_check(builder, writable,
                      "material \"%.100s\" must be metal-rough or unlit, without textures or hooks", name);
    dio_builder_have_memory(builder, dio_array_push(&builder->materials, (dio_built_material){name, *desc}));
}

void dio_builder_texture(dio_builder *builder, const char *material, const void *file, size_t size) {
    uint32_t index =
        dio_builder_going(builder) ? dio_builder_require(builder, DIO_BUILT_MATERIAL, material) : DIO_NONE;
    dio_image_header header = dio_image_read_header((dio_bytes){file, size});
    bool usable = (header.format == DIO_IMAGE_PNG || header.format == DIO_IMAGE_JPEG) && header.width > 0;
    if (index != DIO_NONE &&
        dio_builder_check(builder, usable, "the texture of \"%.100s\" is not a PNG or a JPEG", material)) {
        builder->materials.items[index].image = (dio_bytes){keep(builder, file, size), size};
    }
}

void dio_builder_variant(dio_builder *builder, const char *variant, const char *material,
                         const char *replacement) {
    if (!dio_builder_going(builder)) {
        return;
    }
    dio_built_swap swap = {.variant = dio_builder_find(builder, DIO_BUILT_VARIANT, variant)};
    swap.material = dio_builder_require(builder, DIO_BUILT_MATERIAL, material);
    swap.replacement = dio_builder_require(builder, DIO_BUILT_MATERIAL, replacement);
    if (swap.variant == DIO_NONE) {
        swap.variant = builder->variants.count;
        const char *name = claim(builder, DIO_BUILT_VARIANT, variant, swap.variant);
        dio_builder_have_memory(builder, dio_array_push(&builder->variants, name));
    }
    dio_array_each (other, &builder->swaps) {
        dio_builder_check(builder, other->variant != swap.variant || other->material != swap.material,
                          "variant \"%.100s\" replaces \"%.100s\" already", variant, material);
    }
    dio_builder_have_memory(builder, dio_array_push(&builder->swaps, swap));
}

static void join_skin(dio_builder *builder, dio_built_node *node) {
    uint32_t root = builder->joints.count ? builder->nodes.items[builder->joints.items[0]].root : node->root;
    dio_builder_check(builder, root == node->root, "joint \"%.100s\" is not in the same tree as the others",
                      node->name);
    dio_builder_check(builder, builder->joints.count < DIO_MAX_JOINTS, "a skin has at most %d joints",
                      DIO_MAX_JOINTS);
    node->joint = builder->joints.count;
    dio_builder_have_memory(builder, dio_array_push(&builder->joints, builder->nodes.count));
}

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

void dio_builder_node(dio_builder *builder, const dio_node_desc *desc) {
    if (!dio_builder_going(builder)) {
        return;
    }
    dio_built_node node = {
        .parent = DIO_NONE, .root = builder->nodes.count, .joint = DIO_NONE, .local = DIO_TRS_IDENTITY};
    node.parent = desc->parent ? dio_builder_require(builder, DIO_BUILT_NODE, desc->parent) : DIO_NONE;
    node.name = claim(builder, DIO_BUILT_NODE, desc->name, builder->nodes.count);
    node.local.translation = dio_f4_from_vec3(desc->position, 0);
    node.local.rotation = dio_f4_from_quat(desc->rotation);
    if (!node.name || !dio_builder_check(builder, all_finite((const float *)&node.local, 8),
                                         "node \"%.100s\" is not at a finite place", node.name)) {
        return;
    }
    node.local.rotation = dio_f4_unit_quat(node.local.rotation);
    node.world = dio_affine_from_trs(&node.local);
    if (node.parent != DIO_NONE) {
        node.root = builder->nodes.items[node.parent].root;
        node.world = dio_affine_mul(&builder->nodes.items[node.parent].world, &node.world);
    }
    if (desc->joint) {
        join_skin(builder, &node);
    }
    dio_builder_have_memory(builder, dio_array_push(&builder->nodes, node));
}

static void add_track(dio_builder *builder, const dio_keys_desc *desc, dio_built_track track,
                      const void *source) {
    size_t floats = (size_t)track.key_count * (track.path == DIO_TRACK_ROTATION ? 4 : 3);
    float *values = source ? keep(builder, source, floats * sizeof(float)) : NULL;
    if (!values) {
        return;
    }
    uint64_t key = dio_hash((const uint32_t[]){track.clip, track.node, track.path}, 3 * sizeof(uint32_t),
                            DIO_BUILT_TRACK);
    dio_builder_check(builder, !dio_map_get(&builder->names, key, NULL),
                      "clip \"%.100s\" has those keys for \"%.100s\" already", desc->clip, desc->node);
    dio_builder_check(builder, all_finite(values, floats), "clip \"%.100s\" has a key that is not finite",
                      desc->clip);
    for (size_t i = 0; track.path == DIO_TRACK_ROTATION && i < floats; i += 4) {
        dio_f4_store(values + i, dio_f4_unit_quat(dio_f4_load(values + i)));
    }
    track.values = values;
    dio_builder_have_memory(builder,
                            dio_map_put(&builder->names, key, 0) && dio_array_push(&builder->tracks, track));
}

static bool times_rise(const dio_keys_desc *desc) {
    bool rising =
        desc->key_count > 0 && desc->times && desc->times[0] >= 0 && all_finite(desc->times, desc->key_count);
    for (uint32_t key = 1; rising && key < desc->key_count; key++) {
        rising = desc->times[key] > desc->times[key - 1];
    }
    return rising;
}

void dio_builder_keys(dio_builder *builder, const dio_keys_desc *desc) {
    if (!dio_builder_going(builder)) {
        return;
    }
    dio_built_track track = {.stepped = desc->stepped, .key_count = desc->key_count};
    track.node = dio_builder_require(builder, DIO_BUILT_NODE, desc->node);
    track.clip = dio_builder_find(builder, DIO_BUILT_CLIP, desc->clip);
    if (track.clip == DIO_NONE) {
        track.clip = builder->clips.count;
        const char *name = claim(builder, DIO_BUILT_CLIP, desc->clip, track.clip);
        dio_builder_have_memory(builder, dio_array_push(&builder->clips, name));
    }
    if (!dio_builder_going(builder) ||
        !dio_builder_check(
            builder, times_rise(desc) && (desc->positions || desc->rotations || desc->scales),
            "clip \"%.100s\" needs values for \"%.100s\", at times that rise from zero or later", desc->clip,
            desc->node)) {
        return;
    }
    track.times = keep(builder, desc->times, desc->key_count * sizeof(float));
    const void *sources[] = {desc->positions, desc->rotations, desc->scales};
    for (track.path = DIO_TRACK_TRANSLATION; track.path <= DIO_TRACK_SCALE; track.path++) {
        add_track(builder, desc, track, sources[track.path]);
    }
}
