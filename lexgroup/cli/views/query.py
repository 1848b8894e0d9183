"""Output of `lexgroup show` for a sense, synset, group id, roleset, class or frame."""

from typing import Any

from lexgroup.cli import output
from lexgroup.cli.views.page import TextPage
from lexgroup.compiler.query import QueryResult
from lexgroup.hierarchy import Group
from lexgroup.hierarchy.field_introspection import to_plain
from lexgroup.resources.catalog import TITLES
from lexgroup.util.text import format_count


def print_query_result(result: QueryResult, output_format: str) -> None:
    if output_format == "json":
        output.print_json(_serialize_result(result))
        return
    page = TextPage()
    for sense in result.senses:
        page.add_heading(f"{sense.name}  {sense.key}  SemCor {sense.tag_count}")
        page.add_text(sense.definition, 2)
        for example in sense.examples:
            page.add_text(f"“{example}”", 2, dim=True)
        page.add_field("Synonyms", ", ".join(sense.synonyms), 2)
        page.add_field("Hypernym", sense.hypernym, 2)
    for target in result.targets:
        page.add_heading(f"{target.id} in {TITLES[target.resource]}")
        page.add_text(target.definition, 2)
        is_roleset = target.resource == "propbank"
        roles = (
            f"{r.name} {r.description}".strip() if is_roleset else r.name for r in target.roles
        )
        page.add_field("Roles", "; ".join(roles), 2)
        page.add_field("Members", ", ".join(target.lemmas), 2)
    page.add_heading(format_count(len(result.groups), "group"))
    for group in result.groups:
        _add_group(page, group)
    page.print_lines()


def _add_group(page: TextPage, group: Group) -> None:
    page.add_text(f"{group.id}  {group.label}".rstrip(), 2, bold=True)
    for sense in group.senses:
        page.add_field(sense.name, sense.gloss, 4)
    for criterion in group.criteria:
        page.add_field(criterion.kind, criterion.value, 4)
    page.add_field("Note", group.note, 4)
    page.add_field("Links", ", ".join(link.target for link in group.links), 4)


def _serialize_result(result: QueryResult) -> dict[str, Any]:
    return {
        "query": result.query,
        "senses": [
            {"key": s.key, "number": s.number, "gloss": s.definition, "examples": s.examples}
            for s in result.senses
        ],
        "targets": [
            target._asdict() | {"roles": [role._asdict() for role in target.roles]}
            for target in result.targets
        ],
        "groups": list(map(to_plain, result.groups)),
        "notes": result.notes,
    }
