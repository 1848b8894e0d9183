"""The compiled lexicon: frameset > group > sense. It requires no resource or project."""

from lexgroup.hierarchy.lookup import Distance, Hierarchy
from lexgroup.hierarchy.records import (
    Credit,
    Criterion,
    Entry,
    Example,
    Frameset,
    Group,
    Lexicon,
    Link,
    Reference,
    Retired,
    RoleRow,
    Sense,
    Translation,
)

__all__ = [
    "Credit",
    "Criterion",
    "Distance",
    "Entry",
    "Example",
    "Frameset",
    "Group",
    "Hierarchy",
    "Lexicon",
    "Link",
    "Reference",
    "Retired",
    "RoleRow",
    "Sense",
    "Translation",
]
