"""Generate the published schemas from the models: `python -m lexgroup.compiler.schemas`."""

import json
import tomllib
from collections import ChainMap
from functools import cache
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from lexgroup.hierarchy.schemas import (
    DIALECT,
    JSON_SCHEMA,
    XML_SCHEMA,
    Descriptions,
    build_json_schema,
    build_xml_schema,
    format_schema_id,
)
from lexgroup.model import Config, Final, LinkFile, Model, Pass, Rulings
from lexgroup.model.comments import CommentFile
from lexgroup.model.trial import Gold, Sample, Tags
from lexgroup.store.writer import list_always_written_keys
from lexgroup.util.files import get_bundled_path, write_atomically

# A kind of file listed here gets `schemas/NAME.schema.json`.
SOURCE_MODELS: dict[str, type[Model]] = {
    "config": Config,
    "pass": Pass,
    "rulings": Rulings,
    "final": Final,
    "mapping": LinkFile,
    "sample": Sample,
    "tags": Tags,
    "gold": Gold,
    "comments": CommentFile,
}


@cache
def _read_descriptions() -> dict[str, Descriptions]:
    return tomllib.loads(Path(__file__).with_name("schema_descriptions.toml").read_text("utf-8"))


class _SourceSchemaGenerator(GenerateJsonSchema):
    """Describes each field, and requires the keys that the canonical form always has."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        json_schema, model = super().model_schema(schema), schema["cls"]
        tables = _read_descriptions()["source"]
        descriptions = ChainMap(*(dict(tables.get(base.__name__, {})) for base in model.__mro__))
        for key, field_schema in json_schema["properties"].items():
            field_schema.setdefault("description", descriptions.get(key, ""))
        required_keys = {*json_schema.get("required", ()), *list_always_written_keys(model)}
        if required_keys:
            json_schema["required"] = [k for k in json_schema["properties"] if k in required_keys]
        return json_schema


def generate_schema_files() -> dict[str, bytes]:
    descriptions = _read_descriptions()["build"]
    files = {
        JSON_SCHEMA: _serialize_schema(build_json_schema(descriptions)),
        XML_SCHEMA: build_xml_schema(descriptions),
    }
    for name, model in SOURCE_MODELS.items():
        header = {"$schema": DIALECT, "$id": format_schema_id(name)}
        schema = model.model_json_schema(schema_generator=_SourceSchemaGenerator)
        files[f"{name}.schema.json"] = _serialize_schema(header | schema)
    return files


def _serialize_schema(schema: dict[str, Any]) -> bytes:
    return f"{json.dumps(schema, indent=2, ensure_ascii=False)}\n".encode()


if __name__ == "__main__":
    for name, content in generate_schema_files().items():
        write_atomically(get_bundled_path("schemas") / name, content)
