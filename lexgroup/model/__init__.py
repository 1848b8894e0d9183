"""Frozen pydantic models of a project's files, and pure edits on them."""

from lexgroup.model.base import FORMAT, EntryFile, Model, ProjectFile
from lexgroup.model.config import Assignment, Config, Lexicon, Team
from lexgroup.model.group import Criterion, Example, Group, Reference
from lexgroup.model.grouping import Amendment, Final, Grouping, Pass, Retired
from lexgroup.model.kinds import BUILT_IN_KINDS, CriterionKind
from lexgroup.model.links import Link, LinkFile, RoleRow
from lexgroup.model.rulings import Ruling, Rulings

__all__ = [
    "BUILT_IN_KINDS",
    "FORMAT",
    "Amendment",
    "Assignment",
    "Config",
    "Criterion",
    "CriterionKind",
    "EntryFile",
    "Example",
    "Final",
    "Group",
    "Grouping",
    "Lexicon",
    "Link",
    "LinkFile",
    "Model",
    "Pass",
    "ProjectFile",
    "Reference",
    "Retired",
    "RoleRow",
    "Ruling",
    "Rulings",
    "Team",
]
