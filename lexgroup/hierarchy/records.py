"""The record types of a compiled lexicon.

Both file formats and both schemas are generated from these fields. A new field needs a default, so
that older builds still load.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from lexgroup.hierarchy.sense_names import parse_sense_key, parse_sense_number
from lexgroup.util.errors import NotFoundError
from lexgroup.util.names import get_key_entry, get_key_lemma

FORMAT = 1
# Starts the local part of a provisional group id, as in `walk-v.~3`. No permanent id contains it.
PROVISIONAL_MARK = "~"

Provenance = Literal["adjudicated", "imported", "suggested", "monosemous"]


class Sense(NamedTuple):
    """A WordNet sense. Its number counts among the senses of its own lemma."""

    key: str
    number: int
    gloss: str
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    hypernym: str = ""
    synset: str = ""
    ili: str = ""

    @property
    def name(self) -> str:
        """The lemma and sense number: `call_off#1`."""
        return f"{get_key_lemma(self.key)}#{self.number}"


class Lemma(Protocol):
    """One of NLTK's WordNet lemmas."""

    def key(self) -> str: ...


SenseLike = str | Sense | Lemma


def parse_sense(sense: object, pos: str = "v") -> tuple[str, str | int]:
    """Return the entry id of `sense`'s own lemma, and its sense key or sense number.

    `pos` applies to a name with no part of speech, such as `call#1`. Raises `NotFoundError` for a
    string that is neither a key nor such a name.
    """
    value = sense if isinstance(sense, str) else getattr(sense, "key", None)
    if value is None:
        raise TypeError(f"Give a sense key, a Sense or an NLTK lemma, not {sense!r}.")
    text = value if isinstance(value, str) else value()
    if key := parse_sense_key(text):
        return get_key_entry(key), key
    numbered = parse_sense_number(text, f"-{pos}")
    if numbered and numbered[0] != f"-{pos}":
        return numbered
    raise NotFoundError(
        f"{text!r} is not a sense key such as call%2:32:02::, or a name such as call#1. "
        "For an NLTK synset, pass one of its lemmas. For a group id, call `resolve`."
    )


def find_sense(senses: Iterable[Sense], entry: str, key_or_number: str | int) -> Sense | None:
    """Return the item of `senses` that a result of `parse_sense` identifies, or None."""
    if isinstance(key_or_number, str):
        return next((sense for sense in senses if sense.key == key_or_number), None)
    numbered = (sense for sense in senses if sense.number == key_or_number)
    return next((sense for sense in numbered if get_key_entry(sense.key) == entry), None)


def _contains_sense(senses: tuple[Sense, ...], item: object) -> bool:
    try:
        return bool(
            senses and find_sense(senses, *parse_sense(item, get_key_entry(senses[0].key)[-1]))
        )
    except (NotFoundError, TypeError):
        return False


class Criterion(NamedTuple):
    """A property that a group's senses share, and the groups that it distinguishes them from."""

    family: Literal["syntactic", "semantic"]
    kind: str
    value: str
    separates: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()


class Example(NamedTuple):
    """An example sentence for a group."""

    text: str
    authors: tuple[str, ...] = ()


class Translation(NamedTuple):
    """A word for a group's meaning in another language."""

    language: str
    text: str


class Reference(NamedTuple):
    """Senses in another dictionary, as cited by an imported file."""

    source: str
    lemma: str = ""
    senses: str = ""


class RoleRow(NamedTuple):
    """One participant's role name in each resource: Arg0 = Agent = Donor."""

    propbank: str = ""
    verbnet: str = ""
    framenet: str = ""


class Link(NamedTuple):
    """A link to a roleset, class or frame. With no senses listed, it covers the whole group."""

    resource: Literal["propbank", "verbnet", "framenet"]
    target: str
    source: Literal["manual", "derived", "imported", "suggested"]
    status: Literal["unreviewed", "accepted"]
    definition: str = ""
    senses: tuple[str, ...] = ()
    roles: tuple[RoleRow, ...] = ()
    evidence: tuple[str, ...] = ()
    note: str = ""
    confidence: float | None = None


class Group(NamedTuple):
    """A coarse sense with a permanent id. With no senses, it is a meaning that WordNet lacks."""

    id: str
    label: str
    criteria: tuple[Criterion, ...] = ()
    senses: tuple[Sense, ...] = ()
    links: tuple[Link, ...] = ()
    also: tuple[str, ...] = ()
    note: str = ""
    examples: tuple[Example, ...] = ()
    translations: tuple[Translation, ...] = ()
    patterns: tuple[str, ...] = ()
    references: tuple[Reference, ...] = ()
    confidence: float | None = None
    # Of a provisional group of phrasal senses: the id of the final's group that contains them.
    included_in: str = ""

    @property
    def is_provisional(self) -> bool:
        """Whether `compile --complete` made the group, so that its id is not permanent."""
        return self.id.rpartition(".")[2].startswith(PROVISIONAL_MARK)

    @property
    def sense_keys(self) -> tuple[str, ...]:
        return tuple(sense.key for sense in self.senses)

    def __contains__(self, sense: object) -> bool:
        """Return whether the group contains `sense`, in any form that `group_of` accepts."""
        return _contains_sense(self.senses, sense)

    def __repr__(self) -> str:
        senses = ", ".join(sense.name for sense in self.senses) or "no WordNet sense"
        return f"<Group {self.id} {self.label!r}: {senses}>"


class Frameset(NamedTuple):
    """A PropBank roleset and the entry's groups linked to it. A group may be in several."""

    id: str
    groups: tuple[str, ...] = ()
    definition: str = ""
    lemma: str = ""
    # The items of `groups` whose link to the roleset was reviewed.
    reviewed: tuple[str, ...] = ()

    def __contains__(self, group: object) -> bool:
        """Return whether `group`, a `Group` or a group id, is under the frameset."""
        return (group.id if isinstance(group, Group) else group) in self.groups


class Retired(NamedTuple):
    """A group id that is never reused, and the current groups that succeed it."""

    id: str
    label: str = ""
    successors: tuple[str, ...] = ()


class Entry(NamedTuple):
    """A lemma and part of speech, with any phrasal senses that it includes."""

    id: str
    framesets: tuple[Frameset, ...] = ()
    groups: tuple[Group, ...] = ()
    ungrouped: tuple[Sense, ...] = ()
    retired: tuple[Retired, ...] = ()
    note: str = ""
    credit: str = ""
    links_credit: str = ""
    groupers: tuple[str, ...] = ()
    adjudicator: str = ""
    # None in a build that does not record it.
    provenance: Provenance | None = None

    @property
    def senses(self) -> tuple[Sense, ...]:
        """All senses, grouped or ungrouped."""
        return (*(sense for group in self.groups for sense in group.senses), *self.ungrouped)

    def __contains__(self, item: object) -> bool:
        """Return whether the entry contains `item`: a sense, a `Group` or a group id."""
        if isinstance(item, str | Group) and any(item in (g.id, g) for g in self.groups):
            return True
        return _contains_sense(self.senses, item)

    def __repr__(self) -> str:
        return f"<Entry {self.id}: {len(self.senses)} senses in {len(self.groups)} groups>"


class Lexicon(NamedTuple):
    """The metadata of a release."""

    name: str
    version: str
    license: str = ""
    credit: str = ""


class Resource(NamedTuple):
    """The version of a resource that the lexicon was compiled against."""

    name: str
    version: str


class Credit(NamedTuple):
    """The attribution and license of a resource."""

    resource: str
    credit: str
    license: str = ""


class Build(NamedTuple):
    """A compiled lexgroup lexicon."""

    format: int
    lexicon: Lexicon
    resources: tuple[Resource, ...] = ()
    credits: tuple[Credit, ...] = ()
    entries: tuple[Entry, ...] = ()
