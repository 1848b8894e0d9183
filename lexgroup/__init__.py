"""Group WordNet senses, adjudicate the groupings, and compile them into a lexicon.

`load_default` returns groups for all verbs, `load` opens a compiled lexicon, and `Project` runs the
operations of the command line. Each name is imported on first use, so that a lookup does not import
the editing code.
"""

# Type checkers treat this name as true; defining it avoids importing `typing`.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from lexgroup.api.default_lexicon import load_default
    from lexgroup.api.release import Release
    from lexgroup.hierarchy import (
        Criterion,
        Distance,
        Entry,
        Frameset,
        Group,
        Hierarchy,
        Link,
        RoleRow,
        Sense,
    )
    from lexgroup.project import Project, load
    from lexgroup.util.errors import (
        ConflictError,
        FileError,
        LexgroupError,
        NotFoundError,
        ResourceError,
        WorkflowError,
    )
    from lexgroup.validation import FindingsError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'lexgroup' has no attribute {name!r}")
        default_module = "util.errors" if name.endswith("Error") else "hierarchy"
        module = {
            "Project": "project",
            "FindingsError": "validation",
            "Release": "api.release",
            "load": "project",
            "load_default": "api.default_lexicon",
        }.get(name, default_module)
        globals()[name] = getattr(__import__(f"lexgroup.{module}", fromlist=[name]), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "ConflictError",
    "Criterion",
    "Distance",
    "Entry",
    "FileError",
    "FindingsError",
    "Frameset",
    "Group",
    "Hierarchy",
    "LexgroupError",
    "Link",
    "NotFoundError",
    "Project",
    "Release",
    "ResourceError",
    "RoleRow",
    "Sense",
    "WorkflowError",
    "load",
    "load_default",
]
