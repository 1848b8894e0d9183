"""Extract a verb's argument slots from a parse, independent of the surface syntax.

Passives are normalized, so *the film was developed* has *film* as `obj`. A verb with no subject
takes its conjunct's or its controller's, and a relative pronoun resolves to its noun.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lexgroup.corpus.parsing.record import ROOT, Parse

_RELATION_TO_SLOT = {
    **dict.fromkeys(("nsubj", "csubj", "expl", "nsubj:outer"), "subj"),
    **dict.fromkeys(("dobj", "obj", "nsubjpass", "csubjpass", "nsubj:pass", "csubj:pass"), "obj"),
    **dict.fromkeys(("dative", "iobj"), "iobj"),
    **dict.fromkeys(("prt", "compound:prt"), "prt"),
    **dict.fromkeys(("advmod", "npadvmod", "obl:npmod", "obl:tmod", "obl:unmarked"), "adv"),
}
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")
_PASSIVES = {"nsubjpass", "csubjpass", "auxpass", "agent"}
_PASSIVES |= {"nsubj:pass", "csubj:pass", "aux:pass", "obl:agent"}
_FINITE_RELATIONS = {"aux", "nsubj", "dobj", "obj"}
_COMPLEMENTS = ("ccomp", "xcomp", "oprd", "attr", "acomp")
_RELATIVE_CLAUSES = ("relcl", "acl:relcl")
_RELATIVE_PRONOUNS = ("that", "which", "who", "whom")


class Filler(NamedTuple):
    # subj, obj, iobj, prep_to (and so on), prt, clause, adj, pred (*call him a fool*) or adv
    slot: str
    index: int  # type: ignore[assignment]  # of the head word in the parse
    lemma: str
    entity: str  # PERSON, ORG and so on, or ""
    form: str = ""  # of a clause: to, ing, bare or finite


class Slots(NamedTuple):
    passive: bool
    fillers: tuple[Filler, ...]


def extract_slots(parse: Parse, verb: int) -> Slots:
    """Return the slots of the word at index `verb` of `parse`."""
    children = parse.list_children(verb)
    relations = {parse.relations[child] for child in children}
    is_bare_participle = parse.tags[verb] == "VBN" and not relations & _FINITE_RELATIONS
    passive = bool(relations & _PASSIVES) or is_bare_participle
    arguments = [pair for child in children for pair in _iter_explicit_arguments(parse, child)]
    subject_slot = "obj" if passive else "subj"
    if all(slot != subject_slot for slot, _ in arguments):
        arguments += [(subject_slot, index) for index in _find_implicit_subject(parse, verb)]
    if parse.relations[verb] in _RELATIVE_CLAUSES and (noun := parse.heads[verb]) != ROOT:
        pronouns = {i for _, i in arguments if i < verb and parse.lemmas[i] in _RELATIVE_PRONOUNS}
        arguments = [(slot, noun if index in pronouns else index) for slot, index in arguments]
        # *The film they developed* has no pronoun to stand for its object.
        if all(slot != "obj" and index != noun for slot, index in arguments):
            arguments.append(("obj", noun))
    fillers = []
    for slot, index in arguments:
        form = _classify_clause(parse, index) if slot == "clause" else ""
        fillers.append(Filler(slot, index, parse.lemmas[index], parse.entities[index], form))
    return Slots(passive, tuple(fillers))


def _iter_explicit_arguments(parse: Parse, child: int) -> Iterator[tuple[str, int]]:
    relation = parse.relations[child]
    if relation in ("prep", "agent") or (relation == "dative" and parse.pos_tags[child] == "ADP"):
        slot = "subj" if relation == "agent" else f"prep_{parse.lemmas[child]}"
        yield slot, next(iter(parse.list_children(child, "pobj", "pcomp")), child)
    elif relation in _RELATION_TO_SLOT:
        yield _RELATION_TO_SLOT[relation], child
    elif relation == "obl:agent":
        yield "subj", child
    elif relation in ("obl", "nmod"):
        markers = parse.list_children(child, "case")
        yield f"prep_{parse.lemmas[markers[0]]}" if markers else "adv", child
    elif relation in _COMPLEMENTS:
        is_verb = parse.pos_tags[child] in ("VERB", "AUX") and relation.endswith(("ccomp", "xcomp"))
        if is_verb or parse.list_children(child, "cop"):
            yield "clause", child
        else:
            # spaCy makes *him* in *find him guilty* the subject of *guilty*.
            yield from (("obj", index) for index in parse.list_children(child, "nsubj"))
            yield "adj" if parse.pos_tags[child] in ("ADJ", "VERB") else "pred", child


def _find_implicit_subject(parse: Parse, verb: int) -> list[int]:
    # A malformed parse may have a cycle, so the traversal is bounded.
    for _ in parse.heads:
        relation, head = parse.relations[verb], parse.heads[verb]
        if head == ROOT:
            break
        if relation in ("acl", "amod") or (
            relation in _RELATIVE_CLAUSES and parse.tags[verb] == "VB"
        ):
            return [head]
        if relation not in ("conj", "xcomp", "advcl"):
            break
        controllers = parse.list_children(head, "dobj", "obj") if relation == "xcomp" else []
        if subjects := controllers or parse.list_children(head, *_SUBJECTS):
            return subjects[:1]
        verb = head
    return []


def _classify_clause(parse: Parse, head: int) -> str:
    auxiliaries = parse.list_children(head, "aux", "mark", "auxpass", "aux:pass", "cop")
    if any(parse.lemmas[index] == "to" for index in auxiliaries):
        return "to"
    first_tag = next((parse.tags[i] for i in auxiliaries if parse.pos_tags[i] == "AUX"), None)
    return {"VBG": "ing", "VB": "bare", "VBN": "bare"}.get(first_tag or parse.tags[head], "finite")
