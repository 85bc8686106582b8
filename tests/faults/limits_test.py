"""limits_test.py DIO: input just past each limit is refused under a cap on memory and processor time.

AddressSanitizer cannot run under such a cap, so DIO is the optimised build.
"""

import json
import resource
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

DIO = sys.argv.pop(1)
MIB = 1 << 20
GIB = 1 << 30
MOST_DATA = 256 * MIB
MOST_SECONDS = 10
MOST_NODES = 2_000_000
WIDEST_PICTURE = 16_384


def gltf(**members):
    return json.dumps({"asset": {"version": "2.0"}, **members}, separators=(",", ":"))


def glb(text):
    text = text.encode() + b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


def pack(model):
    manifest = json.dumps({"a": {"offset": 0, "length": len(model)}}).encode()
    return struct.pack("<I", len(manifest)) + manifest + model


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def jpeg_header(width, height):
    return b"\xff\xd8\xff\xc0" + struct.pack(">HBHHB3B", 11, 8, height, width, 1, 1, 0x11, 0) + b"\xff\xd9"


def webp_header(width, height):
    sides = (width - 1).to_bytes(3, "little") + (height - 1).to_bytes(3, "little")
    return b"RIFF" + struct.pack("<I4s4sII", 22, b"WEBP", b"VP8X", 10, 0) + sides


def chain(count):
    return [{"children": [i + 1]} for i in range(count - 1)] + [{}]


def textured(uri):
    material = {"emissiveTexture": {"index": 0}}
    return gltf(images=[{"uri": uri}], textures=[{"source": 0}], materials=[material])


class Limits(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents, size=None):
        """With a size, the rest of the file is a hole, which takes no room on the disk."""
        with open(self.folder / name, "wb") as file:
            file.write(contents.encode() if isinstance(contents, str) else contents)
            file.truncate(size)
        return name

    def dio(self, *arguments):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_DATA, MOST_DATA))
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))

        command = [DIO, *arguments]
        return subprocess.run(command, cwd=self.folder, preexec_fn=cap, capture_output=True, text=True)

    def assert_refused(self, cause, *arguments):
        with self.subTest(arguments):
            result = self.dio(*arguments)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.returncode, 1)

    def assert_model_refused(self, cause, text):
        for name, contents in ("a.gltf", text), ("a.glb", glb(text)), ("a.pack", pack(glb(text))):
            self.assert_refused(cause, "check", self.write(name, contents))

    def assert_accepted(self, name, contents):
        result = self.dio("check", self.write(name, contents))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_one_file(self):
        for name in "a.glb", "a.gltf", "a.pack", "a.model.json", "scene.json", "manifest.json":
            self.assert_refused("1024 MiB", "check", self.write(name, "{", GIB + 1))
            self.assert_refused("1024 MiB", "web", name, "-o", "site")
        self.assert_refused("1024 MiB", "bake", "a.model.json", "-o", "baked.glb")
        self.assert_refused("1024 MiB", "pack", ".", "-o", "all.pack")

    def test_a_file_that_another_names(self):
        huge = self.write("huge", "", GIB + 1)
        for name, contents in {
            "buffer.gltf": gltf(buffers=[{"uri": huge, "byteLength": 4}]),
            "image.gltf": textured(huge),
            "a.model.json": json.dumps({"version": 1, "include": [huge]}),
            "manifest.json": json.dumps({"scenes": [{"id": "a", "file": huge}]}),
        }.items():
            self.assert_refused("1024 MiB", "check", self.write(name, contents))

    def test_decoded_size(self):
        """Four of the largest pictures are the limit. None may be decoded before the fifth is counted."""
        picture = self.write("a.png", png(WIDEST_PICTURE, WIDEST_PICTURE)[:33], MIB)
        self.assert_model_refused("limit of 4 GiB", gltf(images=[{"uri": picture}] * 5))

    def test_json_nesting(self):
        def nested(depth, **members):
            return json.dumps(members)[:-1] + ', "note": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

        asset = {"version": "2"}
        self.assert_model_refused("limit of 256", nested(257, asset=asset))
        self.assert_refused("limit of 256", "check", self.write("scene.json", nested(257, entities=[])))
        self.assert_refused("limit of 256", "check", self.write("a.model.json", nested(257, version=1)))
        self.assert_refused("limit of 256", "check", self.write("a.gltf", '{"a":' + "[" * (16 * MIB)))
        self.assert_accepted("scene.json", nested(256, entities=[]))

    def test_node_depth(self):
        self.assert_model_refused("limit of 10000", gltf(nodes=chain(10_001)))
        self.assert_accepted("a.gltf", gltf(nodes=chain(10_000)))

    def test_entity_depth(self):
        def nested(count):
            boxes = [{"id": f"e{i}", "primitive": {"kind": "box"}} for i in range(count)]
            children = [{**box, "parent": parent["id"]} for parent, box in zip(boxes, boxes[1:])]
            return json.dumps({"entities": boxes[:1] + children})

        self.assert_refused("limit of 256", "check", self.write("scene.json", nested(257)))
        self.assert_accepted("scene.json", nested(256))

    def test_nodes(self):
        self.assert_model_refused("limit of 2000000", gltf(nodes=[{}] * (MOST_NODES + 1)))

    def test_entities(self):
        scene = json.dumps({"entities": [{}] * (MOST_NODES + 1)})
        self.assert_refused("limit of 2000000", "check", self.write("scene.json", scene))

    def test_joints(self):
        def skinned(count):
            return gltf(nodes=chain(count), skins=[{"joints": list(range(count))}])

        self.assert_model_refused("limit of 1024", skinned(1025))
        self.assert_accepted("a.gltf", skinned(1024))

    def test_picture_side(self):
        for make in png, jpeg_header, webp_header:
            for sides in (WIDEST_PICTURE + 1, 1), (1, WIDEST_PICTURE + 1):
                self.assert_model_refused("limit of 16384", textured(self.write("picture", make(*sides))))
        self.assert_accepted("a.gltf", textured(self.write("a.png", png(WIDEST_PICTURE, 1))))

    def test_counts_that_a_file_does_not_back(self):
        accessor = {"type": "VEC3", "componentType": 5126, "count": 2**28}
        mesh = {"primitives": [{"attributes": {"POSITION": 0}}]}
        self.assert_model_refused("/accessors/0", gltf(accessors=[accessor], meshes=[mesh]))
        picture = self.write("a.png", png(1, 1)[:16] + struct.pack(">II", WIDEST_PICTURE, WIDEST_PICTURE))
        self.assert_model_refused("cannot hold", textured(picture))
        picture = self.write("a.png", png(1, 1)[:33] + struct.pack(">I4s", 2**31 - 1, b"note") + bytes(20))
        self.assert_model_refused("longer than the file", textured(picture))

    def test_a_wav_from_a_pipe_takes_no_memory_for_the_length_that_it_claims(self):
        unknown = 2**32 - 1
        header = (b"RIFF", unknown, b"WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", unknown)
        sound = self.write("a.wav", struct.pack("<4sI8sIHHIIHH4sI", *header) + bytes(100))
        self.write("a.json", json.dumps({"entities": []}))
        manifest = {"scenes": [{"id": "a", "file": "a.json"}], "audio": {"clips": {"a": {"path": sound}}}}
        self.assert_accepted("manifest.json", json.dumps(manifest))


if __name__ == "__main__":
    unittest.main()
