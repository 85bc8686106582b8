"""Runs inside Blender, on an open .blend file: writes it as the GLB named after "--"."""
import sys
from typing import Any, Dict

import bpy
import numpy

# Blender 3.4's exporter still uses this alias, which NumPy 1.24 removed.
vars(numpy).setdefault("bool", bool)


def principle(material: Any) -> None:
    """The exporter reads colours only from a Principled BSDF, so a Diffuse BSDF becomes one."""
    tree = material.node_tree
    for link in [link for link in tree.links if link.from_node.type == "BSDF_DIFFUSE"]:
        color = link.from_node.inputs["Color"]
        shader = tree.nodes.new("ShaderNodeBsdfPrincipled")
        shader.inputs["Base Color"].default_value = color.default_value
        shader.inputs["Roughness"].default_value = 1
        for source in color.links:
            tree.links.new(source.from_socket, shader.inputs["Base Color"])
        tree.links.new(shader.outputs[0], link.to_socket)


for each in bpy.data.materials:
    if each.use_nodes:
        principle(each)

options: Dict[str, Any] = {"filepath": sys.argv[-1], "export_format": "GLB", "export_apply": True}
if "use_active_scene" in bpy.ops.export_scene.gltf.get_rna_type().properties:
    options["use_active_scene"] = True
bpy.ops.export_scene.gltf(**options)
