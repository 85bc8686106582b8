dio_module(asset
  SOURCES data.c hook.c load.c material.c mesh.c mesh_bounds.c model.c model_clips.c model_fit.c model_load.c pack.c pack_format.c
          registry.c registry_kinds.c shape.c shape_extrusion.c shape_grid.c shape_mesh.c shape_organic.c store.c texture.c texture_load.c
          builder/builder.c builder/piece.c builder/write.c gltf/writer.c
          recipe/clips.c recipe/files.c recipe/paint.c recipe/pieces.c recipe/recipe.c recipe/shapes.c
          recipe/values.c texture_compose.c
          gltf/accessor.c gltf/accessor_read.c gltf/animation.c gltf/buffer.c gltf/commit.c gltf/container.c
          gltf/document.c gltf/geometry.c gltf/image.c gltf/light_and_lens.c gltf/material.c gltf/mesh.c
          gltf/meshopt.c gltf/node.c gltf/node_tree.c gltf/primitive_draco.c gltf/skin.c gltf/source.c
  USES base platform draco
  LIBRARIES dep::meshoptimizer)
