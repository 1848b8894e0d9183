"""Generate the JSON Schema and the XSD of a build from the record types."""

from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker

from lexgroup.hierarchy.field_introspection import Record, RecordField, get_record_fields
from lexgroup.hierarchy.records import FORMAT, Build, Frameset, Group, Resource, Sense
from lexgroup.hierarchy.xml_format import ROOT, partition_fields
from lexgroup.util.xml_parser import Element

JSON_SCHEMA = "hierarchy.schema.json"
XML_SCHEMA = "hierarchy.xsd"
DIALECT = "https://json-schema.org/draft/2020-12/schema"

# Each field's description, by record name and field name.
Descriptions = Mapping[str, Mapping[str, str]]

# Fields that are always written now, but that earlier builds of this format lack.
_LATER_FIELDS = {Sense: ("synset", "ili"), Group: ("included_in",), Frameset: ("lemma", "reviewed")}
# The XSD's identity constraints, by the tag of their scope. Each has a name, a selector, a field
# and, if it is a keyref, the name of the key that it refers to.
_IDENTITY_CONSTRAINTS = {
    ROOT: (
        ("entryId", "entry", "@id", ""),
        ("resourceName", "resource", "@name", ""),
        ("linkResource", "entry/group/link", "@resource", "resourceName"),
    ),
    "entry": (
        ("groupId", "group", "@id", ""),
        ("groupOrRetiredId", "group|retired", "@id", ""),
        ("framesetId", "frameset", "@id", ""),
        ("senseKey", "group/sense|ungrouped", "@key", ""),
        ("framesetMember", "frameset/member|frameset/reviewed", ".", "groupId"),
        ("successor", "retired/successor", ".", "groupId"),
        ("separatedGroup", "group/criterion/separates", ".", "groupId"),
    ),
    "group": (
        ("groupSenseKey", "sense", "@key", ""),
        ("coveredSense", "link/covers", ".", "groupSenseKey"),
    ),
}
_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
_XS = ElementMaker(namespace=_NAMESPACE, nsmap={"xs": _NAMESPACE})


def _list_record_types() -> list[Record]:
    record_types: list[Record] = [Build]
    for record in record_types:
        record_types += [
            f.kind for f in get_record_fields(record) if f.is_record and f.kind not in record_types
        ]
    return record_types


def format_schema_id(name: str) -> str:
    """Return the `$id` of the schema `name`: a URN, since the schemas have no URL."""
    return f"urn:lexgroup:schema:{FORMAT}:{name}"


def build_json_schema(descriptions: Descriptions) -> dict[str, Any]:
    root = _build_object_schema(Build, descriptions)
    root_fields: dict[str, dict[str, Any]] = {
        "format": {"const": FORMAT},
        "resources": {"type": "object", "additionalProperties": {"type": "string"}},
        "checksum": {"type": "string"},
    }
    for name, schema in root_fields.items():
        root["properties"][name] = {"description": descriptions["Build"][name], **schema}
    root["required"].append("checksum")
    records = (record for record in _list_record_types() if record not in (Build, Resource))
    definitions = {r.__name__: _build_object_schema(r, descriptions) for r in records}
    header = {"$schema": DIALECT, "$id": format_schema_id(ROOT), "title": "Hierarchy"}
    return {**header, **root, "$defs": definitions}


def relax_json_schema(schema: dict[str, Any]) -> None:
    """Make `schema` require only the fields with no default, which is all that a reader needs."""
    for record in _list_record_types():
        if definition := schema["$defs"].get(record.__name__):
            definition["required"] = [f.name for f in get_record_fields(record) if f.required]
    schema["required"] = ["format", "lexicon", "resources", "entries"]


def _build_object_schema(record: Record, descriptions: Descriptions) -> dict[str, Any]:
    properties = {}
    for field in get_record_fields(record):
        schema = _build_value_schema(field)
        description = _get_description(record, field, descriptions)
        value_schema = {"type": "array", "items": schema} if field.is_list else schema
        properties[field.name] = {"description": description, **value_schema}
    # A field whose value is None is not written.
    optional_names = {name for name, default in record._field_defaults.items() if default is None}
    optional_names.update(_LATER_FIELDS.get(record, ()))
    return {
        "description": record.__doc__,
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name not in optional_names],
        "additionalProperties": False,
    }


def _get_description(record: Record, field: RecordField, descriptions: Descriptions) -> str:
    return descriptions.get(record.__name__, {}).get(field.name, "")


def _build_value_schema(field: RecordField) -> dict[str, Any]:
    if field.is_record:
        return {"$ref": f"#/$defs/{field.kind.__name__}"}
    if field.choices:
        return {"enum": list(field.choices)}
    if field.kind is float:
        return {"type": "number", "minimum": 0, "maximum": 1}
    return {"type": "string"} if field.kind is str else {"type": "integer", "minimum": 1}


def build_xml_schema(descriptions: Descriptions) -> bytes:
    root = _XS.element(*_build_constraints(ROOT), name=ROOT, type="Build")
    types = (_build_complex_type(record, descriptions) for record in _list_record_types())
    schema = _XS.schema(root, *types, id=f"lexgroup-{ROOT}", version=str(FORMAT))
    return etree.tostring(schema, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _build_constraints(tag: str) -> Iterator[Element]:
    for name, selector, field, key in _IDENTITY_CONSTRAINTS.get(tag, ()):
        paths = _XS.selector(xpath=selector), _XS.field(xpath=field)
        yield _XS.keyref(*paths, name=name, refer=key) if key else _XS.key(*paths, name=name)


def _build_annotation(text: str) -> Element:
    return _XS.annotation(_XS.documentation(text))


def _build_complex_type(record: Record, descriptions: Descriptions) -> Element:
    attributes, children = partition_fields(record)
    elements = [
        _XS.element(
            _build_annotation(_get_description(record, field, descriptions)),
            *_build_constraints(tag),
            {"minOccurs": "0", "maxOccurs": "unbounded"} if field.is_list else {},
            name=tag,
            type=field.kind.__name__ if field.is_record else "xs:string",
        )
        for _, field, tag in children
    ]
    return _XS.complexType(
        _build_annotation(record.__doc__),
        _XS.sequence(*elements),
        *(_build_attribute(f, _get_description(record, f, descriptions)) for _, f in attributes),
        name=record.__name__,
    )


def _build_attribute(field: RecordField, description: str) -> Element:
    use = "required" if field.required else "optional"
    attribute = _XS.attribute(_build_annotation(description), name=field.name, use=use)
    if field.choices:
        choices = (_XS.enumeration(value=choice) for choice in field.choices)
        attribute.append(_XS.simpleType(_XS.restriction(*choices, base="xs:string")))
    elif field.kind is float:
        bounds = _XS.minInclusive(value="0"), _XS.maxInclusive(value="1")
        attribute.append(_XS.simpleType(_XS.restriction(*bounds, base="xs:double")))
    else:
        attribute.set("type", "xs:string" if field.kind is str else "xs:positiveInteger")
    if field.name == "format":
        attribute.set("fixed", str(FORMAT))
    return attribute
