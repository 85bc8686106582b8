/* Varies one model by the names of its nodes. docs/variants.md gives the format of the rules.
 *
 * A name also matches with a copy's number after it, as in Blender's WALLS.001. Call these once the model has
 * loaded. One that has none of the names is left as it is. */
#ifndef DIORAMA_VARIANTS_H
#define DIORAMA_VARIANTS_H

#include <diorama/json.h>
#include <diorama/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_RULE_PREFIX "IF_"

typedef struct dio_rules dio_rules;

/* Reads rules that test the numbers called `names`, a NULL-terminated list. Nothing given is kept. NULL on
 * failure, with every problem in the document's report and the first in `error`. So it is
 * for a NULL `json`, which dio_data_json gives for a failed load. */
dio_rules *dio_rules_create(const dio_json *json, const char *const *names, dio_error *error);
void dio_rules_destroy(dio_rules *rules);

/* In the file's order. NULL past the last. */
const char *dio_rules_name(const dio_rules *rules, uint32_t index);

/* Whether a node of this name would show. `values` are in the order of `names`. False if it has no rule. */
bool dio_rules_hold(const dio_rules *rules, const char *node, const double *values);

/* Shows or hides each IF_ node below an entity. */
void dio_entity_apply_rules(dio_scene *scene, dio_entity entity, const dio_rules *rules,
                            const double *values);

/* Replaces the base colour of the nodes with one name, for this entity alone. Their children keep theirs.
 * Each is drawn with its mesh's first material otherwise unchanged, so textures and vertex colours still
 * multiply. dio_entity_set_material on the node undoes it. Returns how many there were. */
uint32_t dio_entity_recolor(dio_scene *scene, dio_entity entity, const char *node, dio_color color);

#ifdef __cplusplus
}
#endif

#endif
