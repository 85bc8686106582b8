/* Small models that many tests share. Each call needs an empty builder. */
#ifndef DIO_TESTS_MODELS_H
#define DIO_TESTS_MODELS_H

#include "support/gltf_builder.h"

/* Members of a primitive that shows the square below. */
#define TEST_SQUARE "'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2"

/* Mesh 0 as that square in material 0, and a node that shows it. */
#define TEST_SQUARE_SCENE "'meshes':[{'primitives':[{" TEST_SQUARE ",'material':0}]}],'nodes':[{'mesh':0}]"

/* Accessors 0 to 2: the positions, UVs and indices of a square from (-1, -1) to (1, 1) that faces +Z. Its
 * vertices run anticlockwise from the bottom left. */
void test_add_square(test_gltf *gltf);

/* A PNG of two by two pixels, from 0xRRGGBBAA in reading order. The caller frees it. */
dio_buffer test_png(const uint32_t colors[4]);

/* Embeds such a PNG as the only image, and as the only texture, unfiltered. */
void test_add_texture(test_gltf *gltf, const uint32_t colors[4]);

/* Red, green, blue and white. */
extern const uint32_t TEST_QUARTERS[4];

/* The square, textured with TEST_QUARTERS, as the node "body". Its bottom edge is skinned to the joint "root"
 * and its top edge to "tip". Over one second, the clip "walk" moves the root 10 m along X, and "stretch"
 * lifts the tip 2 m. `joint_component` is the type of the joint ids. */
void test_add_rig(test_gltf *gltf, int joint_component);

/* Writes that rig as a GLB, and returns its path. */
const char *test_save_rig(const char *name);

#endif
