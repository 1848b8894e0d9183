"""Immutable records that the resources' queries return."""

from typing import NamedTuple

HYPERNYM_RELATIONS = ("hypernym", "instance_hypernym")

# Pairs of one target's role and another's: (Arg0, agent).
RolePairs = tuple[tuple[str, str], ...]


class Defect(NamedTuple):
    """An error in a resource's own files."""

    path: str
    line: int
    message: str


class WordNetSense(NamedTuple):
    key: str
    lemma: str  # lower case, with underscores
    pos: str  # v, n, a or r
    number: int
    synset: str  # valid only inside one index; never stored in a project or a build
    definition: str
    examples: tuple[str, ...]
    synonyms: tuple[str, ...]  # the synset's other words, with spaces
    hypernym: str  # the first word of the first hypernym, with spaces, or nothing
    lexfile: str  # verb.creation
    frames: tuple[str, ...]  # Somebody ----s something
    tag_count: int  # instances in the semantic concordances

    @property
    def name(self) -> str:
        """The lemma and sense number: `call_off#1`."""
        return f"{self.lemma}#{self.number}"


class Synset(NamedTuple):
    id: str
    pos: str
    lexfile: str
    words: tuple[str, ...]  # with spaces, in WordNet's own letter case
    keys: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    ili: str  # the interlingual id, where the source has one


class Role(NamedTuple):
    name: str  # Arg0, Agent, Donor
    description: str  # a PropBank gloss, VerbNet's restrictions, a frame element's definition


class Target(NamedTuple):
    """A link target: a PropBank roleset, a VerbNet class or a FrameNet frame."""

    resource: str  # propbank, verbnet or framenet
    id: str  # leave.02, future_having-13.3, Giving
    definition: str
    lemmas: tuple[str, ...]  # entry ids of the words that it lists: leave-v, leave_out-v
    roles: tuple[Role, ...]
    examples: tuple[str, ...]
    frames: tuple[str, ...] = ()  # VerbNet's syntactic frames, inherited ones included
    parent: str = ""  # a VerbNet subclass's class


class Assertion(NamedTuple):
    """A roleset's link to a class or frame, with the target named as in PropBank."""

    resource: str
    target: str  # may be a bare class number, or an id that the pinned version lacks
    version: str  # of the other resource, where PropBank says
    roles: RolePairs


class VerbNetMember(NamedTuple):
    target: str
    entry: str  # the member's own word, which is not always the lemma of its keys
    keys: tuple[str, ...]
    uncertain: tuple[str, ...]  # those of `keys` that VerbNet marks with a `?`
    frames: tuple[str, ...]  # FrameNet frames, in 3.4


class Pointer(NamedTuple):
    """A WordNet relation. Both keys are empty if it relates synsets rather than senses."""

    relation: str  # named as in WN-LMF, apart from `verb_group`
    synset: str  # the target
    source_key: str
    target_key: str


class EntrySummary(NamedTuple):
    id: str
    senses: int
    tag_count: int


class SemCorSentence(NamedTuple):
    document: str  # br-a01
    number: int  # from 1, within the document
    tokens: tuple[str, ...]  # single words: `took_place` is two
    tags: tuple[str, ...]  # Penn tags, one for each token; punctuation is its own tag

    @property
    def text(self) -> str:
        return " ".join(self.tokens)


class SemCorInstance(NamedTuple):
    """A sense-tagged word or phrase: `sentence.tokens[start:end]`."""

    sentence: SemCorSentence
    start: int
    end: int
    keys: tuple[str, ...]  # several where the annotator could not choose
