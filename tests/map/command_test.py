"""command_test.py DIO: runs `dio map`, and has jsonschema and GDAL judge what it writes."""
import array
import json
import os
import pathlib
import signal
import struct
import subprocess
import sys
import tempfile
import unittest

import jsonschema

DIO = sys.argv.pop(1)
SCHEMA_FOLDER = pathlib.Path(__file__).resolve().parents[2] / "schemas" / "map"
SCHEMAS = {path.name: json.loads(path.read_text()) for path in SCHEMA_FOLDER.glob("*.schema.json")}
PRESET = "realm-slice" if os.environ.get("DIO_FULL") else "regional-slice"

# The schemas of the files that the manifest does not list.
UNLISTED = {
    "manifest.json": "manifest",
    "stage-index.json": "stage-index",
    "stages/*/contract.json": "stage-contract",
    "stages/*/validation.json": "stage-validation",
    "stages/*/stage-manifest.json": "stage-manifest",
    "tiles/*-tiles/z*/y*.json": "tile-shard",
    "tiles/coordinates/z*/y*.json": "tile-coordinate-shard",
}


def dio(*arguments):
    return subprocess.run([DIO, "map", *map(str, arguments)], capture_output=True, text=True)


def tool(*arguments):
    return subprocess.run(list(map(str, arguments)), capture_output=True, text=True, check=True).stdout


def validator(name):
    schema = SCHEMAS[name + ".schema.json"]
    return jsonschema.Draft202012Validator(schema, resolver=jsonschema.RefResolver("", schema, store=SCHEMAS))


class Run(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = tempfile.TemporaryDirectory(prefix="dio-test-")
        cls.addClassCleanup(cls.scratch.cleanup)
        cls.out = pathlib.Path(cls.scratch.name)
        cls.folder = cls.out / "a run"
        cls.generated = dio("generate", "--preset", PRESET, "--seed", 5, "-o", cls.folder)
        assert cls.generated.returncode == 0, cls.generated.stderr
        exported = dio("export", cls.folder, "--geojson", cls.out / "map.geojson",
                       "--heightmap", cls.out / "height.png", "--glb", cls.out / "terrain.glb")
        assert exported.returncode == 0, exported.stderr
        cls.manifest = cls.load("manifest.json")
        cls.heights = array.array("f", (cls.folder / "height.f32.bin").read_bytes())

    @classmethod
    def load(cls, path):
        return json.loads((cls.folder / path).read_text())

    def query(self, sql):
        rows = tool("ogr2ogr", "-f", "CSV", "/vsistdout/", self.out / "map.geojson",
                    "-dialect", "sqlite", "-sql", sql)
        return [float(value.strip('"')) for value in rows.splitlines()[1].split(",")]

    def test_progress_names_each_stage_and_stdout_stays_clean(self):
        self.assertEqual(self.generated.stdout, "")
        for stage in self.load("stage-index.json")["stages"]:
            self.assertIn(f"{stage['index'] + 1}/16] {stage['key']}", self.generated.stderr)

    def test_every_json_file_meets_its_schema(self):
        names = {self.folder / product["path"]: product["schema"]
                 for product in self.manifest["products"] if product["productType"] == "json"}
        for pattern, name in UNLISTED.items():
            names.update({path: name for path in self.folder.glob(pattern)})
        self.assertEqual(set(names), set(self.folder.rglob("*.json")))
        self.assertEqual({name + ".schema.json" for name in [*names.values(), "common", "raster-product"]},
                         set(SCHEMAS))
        for path, name in names.items():
            validator(name).validate(json.loads(path.read_text()))

    def test_the_schemas_are_sound_and_strict(self):
        for schema in SCHEMAS.values():
            jsonschema.Draft202012Validator.check_schema(schema)
        rivers = self.load("riverGraph.json")
        rivers["nodes"][0]["point"].append(0)
        self.assertFalse(validator("river-graph").is_valid(rivers))

    def test_the_valenar_pair_shares_a_hash_and_has_mutual_neighbours(self):
        world = self.load("valenar/world-5.json")
        self.assertEqual(world["content_hash"], self.load("valenar/world-5.mesh.json")["content_hash"])
        links = {(location["id"], neighbor["id"], neighbor["route"])
                 for location in world["world"]["locations"] for neighbor in location["neighbors"]}
        self.assertEqual(links, {(to, start, route) for start, to, route in links})
        self.assertEqual({province["area_id"] for province in world["world"]["provinces"]},
                         {area["id"] for area in world["world"]["areas"]})

    def test_gdal_finds_valid_polygons_that_tile_the_land(self):
        count, valid = self.query("select count(*), sum(ST_IsValid(geometry)) from map")
        self.assertEqual(valid, count)
        land, = self.query("select sum(ST_Area(geometry)) from map where layer = 'landmass'")
        for layer in ("location", "province", "realm"):
            count, total, union = self.query("select count(*), sum(ST_Area(geometry)), "
                                             f"ST_Area(ST_Union(geometry)) from map where layer = '{layer}'")
            self.assertEqual(count, len(self.load(layer + "Polygons.json")[layer + "s"]))
            self.assertAlmostEqual(total / union, 1, places=6)
            self.assertAlmostEqual(total / land, 1, places=4)

    def test_gdal_reads_the_heights_back_from_the_heightmap(self):
        tool("gdal_translate", "-of", "ENVI", self.out / "height.png", self.out / "height.raw")
        samples = array.array("H", (self.out / "height.raw").read_bytes())
        self.assertEqual(len(samples), len(self.heights))
        worst = max(abs(sample / 4 - 8192 - height) for sample, height in zip(samples, self.heights))
        self.assertLessEqual(worst, 0.25)

    def test_check_accepts_a_run_and_refuses_any_other_folder(self):
        self.assertTrue(json.loads(tool(DIO, "check", self.folder, "--json"))["valid"])
        self.assertIn("valid, 0 errors", tool(DIO, "check", self.folder / "manifest.json"))
        other = subprocess.run([DIO, "check", self.out], capture_output=True, text=True)
        self.assertEqual(other.returncode, 1)
        self.assertIn("manifest.json", other.stderr)

    def test_the_model_spans_the_map_and_faces_up(self):
        khronos = pathlib.Path(__file__).parent.parent / "support/validate-gltf.js"
        tool("node", khronos, self.out / "terrain.glb")
        tool(DIO, "check", self.out / "terrain.glb")
        glb = (self.out / "terrain.glb").read_bytes()
        magic, version, size, json_size = struct.unpack_from("<4sIII", glb)
        self.assertEqual((magic, version, size, json_size % 4), (b"glTF", 2, len(glb), 0))
        model = json.loads(glb[20:20 + json_size])
        views = [glb[28 + json_size + view["byteOffset"]:][:view["byteLength"]]
                 for view in model["bufferViews"]]
        positions = list(struct.iter_unpack("<3f", views[0]))
        east, up, south = zip(*positions)
        width_km, height_km = self.load("config.json")["worldKm"]
        self.assertAlmostEqual(max(east) - min(east), width_km * 1000, delta=1)
        self.assertAlmostEqual(max(south) - min(south), height_km * 1000, delta=1)
        self.assertAlmostEqual(max(up) / max(self.heights), 1, delta=0.25)
        for corners in struct.iter_unpack("<3I", views[3]):
            a, b, c = (positions[corner] for corner in corners)
            self.assertGreater((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 0)
        self.assertEqual(views[4], (self.folder / "previews/terrain.png").read_bytes())


class Mistakes(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="dio-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name) / "run"

    def test_each_mistake_gets_its_status_and_a_cause(self):
        for status, cause, *arguments in [
            (2, "regional-slice, realm-slice", "generate", "--preset", "x", "-o", self.folder),
            (2, "--seed takes a whole number", "generate", "--seed", "-1", "-o", self.folder),
            (2, "--seed takes a whole number", "generate", "--seed", "9" * 30, "-o", self.folder),
            (2, "--threads takes a whole number", "generate", "--threads", "0", "-o", self.folder),
            (2, "-o DIR is required", "generate"),
            (2, "at least one of", "export", self.folder),
            (2, "Usage", "draw"),
            (1, "manifest.json", "export", self.folder, "--glb", self.folder),
        ]:
            result = dio(*arguments)
            self.assertEqual(result.returncode, status, arguments)
            self.assertIn(cause, result.stderr)
            self.assertFalse(self.folder.exists())

    def interrupt(self, signal_number):
        with subprocess.Popen([DIO, "map", "generate", "-o", self.folder], stderr=subprocess.PIPE) as run:
            run.stderr.readline()
            run.send_signal(signal_number)
            run.communicate()
        self.assertEqual(run.returncode, -signal_number)

    def test_an_interrupted_run_clears_up(self):
        self.interrupt(signal.SIGINT)
        self.assertFalse(self.folder.exists())

    def test_a_killed_run_has_no_manifest_and_can_be_run_again(self):
        self.interrupt(signal.SIGKILL)
        self.assertEqual(os.listdir(self.folder), [".dio-partial"])
        self.assertEqual(dio("generate", "--preset", "province-slice", "-o", self.folder).returncode, 0)
        self.assertFalse((self.folder / ".dio-partial").exists())


if __name__ == "__main__":
    unittest.main()
