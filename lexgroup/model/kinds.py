"""The kinds of grouping criteria, after Palmer, Dang and Fellbaum (2007)."""

from typing import Literal

from lexgroup.model.base import Model


class CriterionKind(Model):
    """A kind of criterion."""

    family: Literal["syntactic", "semantic"]
    definition: str = ""
    example: str = ""


BUILT_IN_KINDS = {
    "subcategorization": CriterionKind(
        family="syntactic",
        definition="The complements that the word takes.",
        example="NP V NP NP: call him a fool, against call him",
    ),
    "alternation": CriterionKind(
        family="syntactic",
        definition="Two constructions that the same meaning moves between.",
        example="causative/inchoative: she broke it, it broke",
    ),
    "argument-class": CriterionKind(
        family="semantic",
        definition="The sort of thing that fills one of the arguments.",
        example="object is human",
    ),
    "argument-structure": CriterionKind(
        family="semantic",
        definition="How many participants there are, and what parts they play.",
        example="no outside agent",
    ),
    "entailment": CriterionKind(
        family="semantic",
        definition="What must be true once the event has happened.",
        example="creates a new entity",
    ),
    "event-type": CriterionKind(
        family="semantic",
        definition="Whether the event is physical, mental, emotional or abstract.",
        example="mental",
    ),
    "domain": CriterionKind(
        family="semantic",
        definition="The field that the use belongs to.",
        example="photography",
    ),
    "specialization": CriterionKind(
        family="semantic",
        definition="The members are special cases of one general sense.",
        example="ways of summoning someone",
    ),
}
