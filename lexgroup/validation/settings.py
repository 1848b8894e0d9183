"""Check the users, entries, types and finding codes that lexgroup.toml names."""

from collections.abc import Iterator, Mapping

from lexgroup.store import layout
from lexgroup.store.positions import KeyPath
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import find_close_matches, format_did_you_mean
from lexgroup.validation import headers, parse_errors, patterns, rounds, senses
from lexgroup.validation.finding import Finding, Rule, locate_value

USELESS_IGNORE = Rule(
    "useless-ignore",
    "warning",
    "Correct the code, or remove it from the list.",
    "`ignore` under `[validate]` suppresses warnings by their codes. This one is not a code, or "
    "is that of an error, which cannot be suppressed.",
)


def check_settings(workspace: Workspace, rules: Mapping[str, Rule]) -> Iterator[Finding]:
    document, team = workspace.settings, workspace.config.team
    for index, code in enumerate(workspace.config.validation.ignore):
        location = locate_value(document, "validate", "ignore", index)
        if code not in rules:
            advice = format_did_you_mean(find_close_matches(code, rules))
            yield USELESS_IGNORE.create_finding(location, f"There is no code {code}.{advice}")
        elif not rules[code].can_warn:
            message = f"{code} is an error, so it cannot be suppressed."
            yield USELESS_IGNORE.create_finding(location, message)
    yield from patterns.check_types(workspace)
    names: list[tuple[str, KeyPath]] = [(name, ("team", "roster", name)) for name in team.roster]
    wordnet, root = workspace.installed_resources.wordnet, workspace.root
    for entry, assignment in team.assignments.items():
        key_path = ("team", "assignments", entry)
        directory = layout.get_entry_directory(entry)
        if not (wordnet.get_sense_keys(entry) or layout.list_directory(root, directory)):
            message = f"WordNet {wordnet.version} has no entry {entry}."
            yield senses.UNKNOWN_ENTRY.create_finding(locate_value(document, *key_path), message)
        groupers = {name: (*key_path, "groupers", i) for i, name in enumerate(assignment.groupers)}
        names += groupers.items()
        if assignment.adjudicator in groupers:
            message = f"{assignment.adjudicator} is assigned to both group and adjudicate {entry}."
            location = locate_value(document, *key_path, "adjudicator")
            yield rounds.ADJUDICATOR_GROUPED.create_finding(location, message)
        elif assignment.adjudicator:
            names.append((assignment.adjudicator, (*key_path, "adjudicator")))
    for name, name_path in names:
        location = locate_value(document, *name_path)
        if not layout.is_handle(name):
            message = layout.describe_invalid_handle(name)
            yield parse_errors.INVALID_VALUE.create_finding(location, message)
        elif team.roster and name not in team.roster:
            advice = format_did_you_mean(find_close_matches(name, team.roster))
            message = f"{name} is not on the roster.{advice}"
            yield headers.UNKNOWN_GROUPER.create_finding(location, message, as_warning=True)
