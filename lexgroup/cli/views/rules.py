"""Output of `lexgroup explain`."""

from collections.abc import Iterable
from textwrap import fill

from lexgroup.cli import output
from lexgroup.cli.views.table import print_table
from lexgroup.validation import Rule

_WIDTH = 79


def print_rule(rule: Rule, output_format: str) -> None:
    if output_format == "json":
        output.print_json(_serialize_rule(rule))
        return
    paragraphs = [fill(rule.explanation, _WIDTH), fill(f"What to do: {rule.help}", _WIDTH)]
    if rule.can_warn:
        setting = f'    [validate]\n    ignore = ["{rule.code}"]'
        paragraphs += ["To switch the warning off, put this in lexgroup.toml:", setting]
    output.print_result("\n\n".join([f"{rule.code} ({rule.severity_label})", *paragraphs]))


def print_rules(rules: Iterable[Rule], output_format: str) -> None:
    if output_format == "json":
        output.print_json({"rules": list(map(_serialize_rule, rules))})
    else:
        print_table(("Code", "Severity"), ((rule.code, rule.severity_label) for rule in rules))


def _serialize_rule(rule: Rule) -> dict[str, object]:
    return {
        "code": rule.code,
        "severity": rule.severity,
        "can_warn": rule.can_warn,
        "explanation": rule.explanation,
        "help": rule.help,
    }
