"""Runs inside Blender: saves a red wall, and a blue crib that only its mirror modifier puts on the left."""
import sys

import bpy


def add_box(name, location, scale, color):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=scale)
    bpy.ops.object.transform_apply()
    box = bpy.context.object
    box.name = name
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    tree = material.node_tree
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = color
    tree.links.new(diffuse.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    box.data.materials.append(material)
    return box


bpy.ops.wm.read_factory_settings(use_empty=True)
add_box("WALLS", (0, 1, 0), (4, 0.1, 4), (1, 0, 0, 1))
add_box("IF_CRIB", (1, 0, 1), (0.8, 0.8, 0.8), (0, 0, 1, 1)).modifiers.new("both sides", "MIRROR")
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1])
