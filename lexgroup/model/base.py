"""Base classes and field types of the models.

Fields use only constraints that pydantic checks natively, because validation reads thousands of
files. The store coerces hand-written forms, such as an unquoted id, when a constraint fails.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, WithJsonSchema

FORMAT = 1

_TEXT_OR_NUMBER = WithJsonSchema({"type": ["string", "number"]})

Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Version = Annotated[Word, _TEXT_OR_NUMBER]
SenseKey = Annotated[Word, _TEXT_OR_NUMBER]
GroupId = Annotated[Word, StringConstraints(pattern=r"^\w[\w.-]*$"), _TEXT_OR_NUMBER]
EntryId = Annotated[Word, StringConstraints(pattern=r"^\S+-[vnar]$")]

Block = tuple[SenseKey, ...]
Blocks = tuple[Block, ...]

# Returns the replacement for a sense key, or None to drop it.
SenseMap = Callable[[str], str | None]


def map_block(block: Iterable[str], map_key: SenseMap) -> tuple[str, ...]:
    return tuple(key for key in map(map_key, block) if key is not None)


def map_blocks(blocks: Blocks, map_key: SenseMap) -> Blocks:
    return tuple(map_block(block, map_key) for block in blocks)


def create_tables_field(name: str) -> Any:
    """Return a field that is stored as an array of `[[name]]` tables."""
    return Field(default=(), validation_alias=name, serialization_alias=name)


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """Return a copy with `changes` applied. The values are not validated."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}.")
        return self.model_copy(update=changes)


class ProjectFile(Model):
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT


class EntryFile(ProjectFile):
    """A file about one entry, whose senses belong to one version of WordNet."""

    entry: EntryId
    wordnet: Version

    def iter_sense_lists(self) -> Iterator[Block]:
        """Yield every list of sense keys in the file."""
        return iter(())

    def map_senses(self, map_key: SenseMap) -> Self:
        """Return a copy with `map_key` applied to every sense key."""
        return self
