"""The model of a sense group, with its criteria and examples."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self, cast

from pydantic import BeforeValidator, Field, StringConstraints

from lexgroup.model.base import Block, GroupId, Model, SenseMap, Word, map_block
from lexgroup.util.text import collapse_whitespace


def fold_text(text: str) -> str:
    """Normalize the letter case and whitespace of `text` for comparison."""
    return collapse_whitespace(text).casefold()


def split_paragraphs(note: str) -> list[str]:
    """Return the non-empty paragraphs of `note`."""
    return [paragraph for paragraph in note.split("\n\n") if paragraph]


class Criterion(Model):
    """A property that a group's senses share, and the groups that it distinguishes them from."""

    kind: Annotated[Word, StringConstraints(pattern=r"^[^\s_]+$")]
    value: str
    separates: tuple[GroupId, ...] = ()
    authors: tuple[Word, ...] = ()


def require_criteria(criteria: Iterable[object]) -> tuple[Criterion, ...]:
    """Return `criteria` as a tuple. Raise `TypeError` for an item of another class."""
    items = tuple(criteria)
    for item in items:
        if not isinstance(item, Criterion):
            raise TypeError(
                "criteria must be a sequence of lexgroup.model.Criterion, but has an item of type "
                f"{type(item).__module__}.{type(item).__name__}. Use "
                "lexgroup.model.edits.add_criterion; lexgroup.Criterion is for compiled lexicons."
            )
    return cast(tuple[Criterion, ...], items)


class Example(Model):
    """An example sentence. One with no authors is stored as a plain string."""

    text: str
    authors: tuple[Word, ...] = ()


def _coerce_example(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class Reference(Model):
    """Senses in another dictionary, or another WordNet, as an imported file cited them."""

    source: str
    lemma: str = ""
    senses: str = ""


class Group(Model):
    """One coarse sense. With no WordNet sense, it records a meaning that WordNet lacks."""

    id: GroupId
    label: str = ""
    senses: Block = ()
    also: Block = ()
    criteria: tuple[Criterion, ...] = ()
    note: str = ""
    examples: tuple[
        Annotated[Example, BeforeValidator(_coerce_example, json_schema_input_type=str | Example)],
        ...,
    ] = ()
    translations: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    patterns: tuple[str, ...] = ()
    references: tuple[Reference, ...] = ()
    # Imported attributes that have no other field, kept so that an export can restore them.
    origin: dict[str, str] = Field(default_factory=dict)

    def __contains__(self, sense_key: object) -> bool:
        return sense_key in self.senses

    @property
    def is_blank(self) -> bool:
        return self == Group(id=self.id)

    def replace(self, **changes: Any) -> Self:
        if "criteria" in changes:
            changes["criteria"] = require_criteria(changes["criteria"])
        return super().replace(**changes)

    def has_majority_overlap(self, other: "Group") -> bool:
        """Return whether this group and `other` share more than half of the senses of each."""
        shared_count = len(set(self.senses).intersection(other.senses))
        return 2 * shared_count > max(len(self.senses), len(other.senses))

    def map_senses(self, map_key: SenseMap) -> Self:
        return self.replace(
            senses=map_block(self.senses, map_key), also=map_block(self.also, map_key)
        )

    def map_separates(self, targets: Mapping[str, Sequence[str]]) -> Self:
        """Replace each id in `separates` with its ids in `targets`, or drop it if it has none."""

        def map_criterion(criterion: Criterion) -> Criterion:
            ids = (new for old in criterion.separates for new in targets.get(old, ()))
            return criterion.replace(separates=deduplicate_strings(i for i in ids if i != self.id))

        return self.replace(criteria=tuple(map(map_criterion, self.criteria)))

    def set_default_author(self, author: str) -> Self:
        """Return a copy with `author` on the criteria and examples that have no author."""
        return self.replace(
            criteria=tuple(c.replace(authors=c.authors or (author,)) for c in self.criteria),
            examples=tuple(e.replace(authors=e.authors or (author,)) for e in self.examples),
        )

    def merge_descriptions(self, others: Iterable["Group"]) -> Self:
        """Return a copy with the fields of `others` merged in, except their ids and senses."""
        groups: list[Group] = [self, *others]
        criteria: dict[tuple[str, str], Criterion] = {}
        for new in (criterion for group in groups for criterion in group.criteria):
            old = criteria.setdefault((new.kind, fold_text(new.value)), new)
            criteria[new.kind, fold_text(new.value)] = old.replace(
                separates=deduplicate_strings(old.separates + new.separates),
                authors=deduplicate_strings(old.authors + new.authors),
            )
        examples: dict[str, Example] = {}
        for example in (example for group in groups for example in group.examples):
            existing = examples.setdefault(fold_text(example.text), example)
            authors = deduplicate_strings(existing.authors + example.authors)
            examples[fold_text(example.text)] = existing.replace(authors=authors)
        translations: dict[str, tuple[str, ...]] = {}
        for language, words in (item for group in groups for item in group.translations.items()):
            translations[language] = deduplicate_strings((*translations.get(language, ()), *words))
        paragraphs = (part for group in groups for part in split_paragraphs(group.note))
        return self.replace(
            label=next((group.label for group in groups if group.label), ""),
            also=deduplicate_strings(k for g in groups for k in g.also if k not in self.senses),
            criteria=tuple(criteria.values()),
            note="\n\n".join(deduplicate_strings(paragraphs)),
            examples=tuple(examples.values()),
            translations=translations,
            patterns=deduplicate_strings(pattern for group in groups for pattern in group.patterns),
            references=tuple(dict.fromkeys(r for group in groups for r in group.references)),
            origin={k: v for group in reversed(groups) for k, v in group.origin.items()},
        )


def deduplicate_strings(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))
