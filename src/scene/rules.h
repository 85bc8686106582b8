#ifndef DIO_SCENE_RULES_H
#define DIO_SCENE_RULES_H

#include <diorama/variants.h>

/* The length of a name without the copy's number that ends it, as in ".001" or "_7". Zero if there is none.
 */
size_t dio_name_stem(const char *name, size_t length);

#endif
