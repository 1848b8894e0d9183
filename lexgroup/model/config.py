"""The model of `lexgroup.toml`: lexicon metadata, resource versions and team settings."""

from typing import Annotated

from pydantic import Field

from lexgroup.model.base import EntryId, Model, ProjectFile, Version, Word
from lexgroup.model.kinds import BUILT_IN_KINDS, CriterionKind
from lexgroup.model.types import SemanticType


class Lexicon(Model):
    """The metadata of a release."""

    name: str = "lexicon"
    version: str = "0.1.0"
    license: str = ""
    credit: str = ""


class Pins(Model):
    """The version of each resource. Any but WordNet may be "none"."""

    wordnet: Version = "3.0"
    semcor: Version = "3.0"
    propbank: Version = "none"
    verbnet: Version = "none"
    framenet: Version = "none"
    semlink: Version = "none"
    omw: Version = "none"


class Assignment(Model):
    """The groupers and adjudicator who are assigned to an entry."""

    groupers: tuple[Word, ...] = ()
    adjudicator: Word = ""
    # The round that the assignment applies to. Later rounds ignore it.
    round: Annotated[int, Field(ge=1)] = 1


class Team(Model):
    """The number of passes that an entry needs, the roster and the assignments."""

    passes: Annotated[int, Field(ge=1)] = 2
    # The git name of each handle.
    roster: dict[Word, str] = {}
    assignments: dict[EntryId, Assignment] = {}


class ValidationSettings(Model):
    """Settings of `lexgroup validate`."""

    # The codes of the warnings to suppress.
    ignore: tuple[Word, ...] = ()


class TrialSettings(Model):
    """Settings of tagging trials."""

    threshold: Annotated[float, Field(ge=0, le=1)] = 0.9
    # The minimum number of compared instances for a verdict.
    min_instances: Annotated[int, Field(ge=1)] = 20
    # The path of each named corpus, relative to the project root.
    corpora: dict[Word, str] = {}


class Config(ProjectFile):
    """A project's settings."""

    lexicon: Lexicon = Field(default_factory=Lexicon)
    resources: Pins = Field(default_factory=Pins)
    team: Team = Field(default_factory=Team)
    criteria: dict[Word, CriterionKind] = {}
    validation: ValidationSettings = Field(
        default_factory=ValidationSettings,
        validation_alias="validate",
        serialization_alias="validate",
    )
    trial: TrialSettings = Field(default_factory=TrialSettings)
    types: dict[str, SemanticType] = {}

    @property
    def kinds(self) -> dict[str, CriterionKind]:
        """The built-in kinds of criteria, then the project's own."""
        return BUILT_IN_KINDS | self.criteria
