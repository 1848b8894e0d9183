"""Index every rule by topic and by code, for `lexgroup explain` and the manual."""

from types import ModuleType

from lexgroup.util.errors import NotFoundError
from lexgroup.util.text import find_close_matches, format_did_you_mean, to_kebab_case
from lexgroup.validation import (
    builds,
    comments,
    file_names,
    final_ids,
    groups,
    headers,
    id_stability,
    links,
    parse_errors,
    patterns,
    rounds,
    senses,
    settings,
    trials,
    vocabulary,
)
from lexgroup.validation.finding import Rule

_MODULES: dict[str, tuple[ModuleType, ...]] = {
    "Reading a file": (parse_errors,),
    "Names and settings": (file_names, headers, settings),
    "Senses": (senses,),
    "Groups and criteria": (groups, vocabulary),
    "Patterns and types": (patterns,),
    "Adjudication": (rounds,),
    "Permanent ids": (final_ids, id_stability),
    "Links": (links,),
    "Trials": (trials,),
    "Comments": (comments,),
    "Builds": (builds,),
}


TOPICS = {
    topic: [rule for module in modules for rule in vars(module).values() if isinstance(rule, Rule)]
    for topic, modules in _MODULES.items()
}
RULES = {rule.code: rule for rules in TOPICS.values() for rule in rules}


def get_rule(raw_code: str) -> Rule:
    code = to_kebab_case(raw_code)
    if code not in RULES:
        suggestions = find_close_matches(code, RULES, 3) or [c for c in RULES if code in c][:3]
        advice = format_did_you_mean(suggestions)
        raise NotFoundError(f"There is no finding called {raw_code}.{advice}")
    return RULES[code]


def render_manual_page() -> str:
    """Return the text of docs/findings.md."""
    lines = [
        "<!-- Written by `python -m lexgroup.validation.catalog > docs/findings.md`. -->",
        "",
        "# Findings",
        "",
        "These are the codes that `lexgroup validate` reports. `lexgroup explain CODE` prints the",
        "same text, and [Validation](validation.md) says how to suppress a warning.",
    ]
    for topic, rules in TOPICS.items():
        lines += ["", f"## {topic}", "", "| Code | Severity | Meaning | What to do |"]
        lines += ["|---|---|---|---|"]
        lines += [
            f"| `{r.code}` | {r.severity_label} | {r.explanation} | {r.help} |" for r in rules
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(render_manual_page())
