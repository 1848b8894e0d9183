import json
import tomllib
from pathlib import Path

import jsonschema_rs
from lxml import etree

from lexgroup.compiler.schemas import generate_schema_files
from lexgroup.hierarchy.validation import require_valid_xml, validate_build
from lexgroup.util.files import get_bundled_path
from tests.lexicons import write_final, write_pass


def test_published_schemas_match_the_models():
    published = {path.name: path.read_bytes() for path in get_bundled_path("schemas").iterdir()}
    assert published == generate_schema_files(), "Run `python -m lexgroup.compiler.schemas`."


def test_saved_files_validate_against_their_schemas(project):
    saved = {
        "config": project.workspace.settings,
        "pass": write_pass(project, "saw-v", "a", "1"),
        "final": write_final(project, "saw-v", "1"),
    }
    for name, document in saved.items():
        schema = json.loads((get_bundled_path("schemas") / f"{name}.schema.json").read_bytes())
        data = tomllib.loads(document.text)
        assert jsonschema_rs.is_valid(schema, data)
        assert not jsonschema_rs.is_valid(schema, data | {"unknown": 1})
        del data["format"]
        assert not jsonschema_rs.is_valid(schema, data)


def test_every_schema_has_a_unique_id_and_describes_every_field():
    files = generate_schema_files()
    xsd = etree.fromstring(files.pop("hierarchy.xsd"))
    declarations = xsd.xpath("//*[@name]//*[local-name()='element' or local-name()='attribute']")
    assert declarations
    assert all(node.findtext("{*}annotation/{*}documentation") for node in declarations)
    schemas = list(map(json.loads, files.values()))
    assert len({schema["$id"] for schema in schemas}) == len(schemas)
    undescribed = {
        f"{name}.{key}"
        for schema in schemas
        for name, definition in {schema["title"]: schema, **schema.get("$defs", {})}.items()
        for key, field in definition.get("properties", {}).items()
        if not field["description"]
    }
    assert not undescribed, "Add them to lexgroup/compiler/schema_descriptions.toml."


def test_build_of_the_first_release_is_valid():
    directory = Path(__file__).parents[1] / "data/format-1/build"
    paths = (directory / "hierarchy.json", directory / "hierarchy.xml")
    assert list(map(validate_build, paths)) == [[], []]
    require_valid_xml(paths[1].read_bytes(), paths[1].name)
