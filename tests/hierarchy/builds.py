"""A miniature compiled lexicon, which needs no resource."""

from lexgroup.hierarchy.json_format import to_data, write_json
from lexgroup.hierarchy.records import (
    Build,
    Credit,
    Criterion,
    Entry,
    Frameset,
    Group,
    Lexicon,
    Link,
    Resource,
    Retired,
    RoleRow,
    Sense,
)
from lexgroup.hierarchy.xml_format import write_xml


def make_sense_key(number, lemma="call"):
    return f"{lemma}%2:32:{number:02}::"


def make_senses(*numbers, lemma="call"):
    return tuple(Sense(make_sense_key(n, lemma), n, f"{lemma} gloss {n}") for n in numbers)


def make_roleset_link(target):
    return Link("propbank", target, "manual", "accepted", roles=(RoleRow("Arg0", "Agent"),))


OFF, UP = make_sense_key(1, "call_off"), make_sense_key(1, "call_up")
CALL = Entry(
    "call-v",
    framesets=(
        Frameset("call.01", ("call-v.1", "call-v.2")),
        Frameset("call.02", ("call-v.2",)),
    ),
    groups=(
        Group(
            "call-v.1",
            "name",
            (Criterion("syntactic", "subcategorization", "NP V NP NP", ("call-v.2",)),),
            make_senses(1, 2),
            (make_roleset_link("call.01"), Link("framenet", "Labeling", "derived", "unreviewed")),
        ),
        Group(
            "call-v.2",
            "summon",
            (),
            make_senses(3),
            (make_roleset_link("call.01"), make_roleset_link("call.02")),
        ),
        Group(
            "call-v.3",
            "stop",
            senses=make_senses(4)
            + make_senses(1, lemma="call_off")
            + make_senses(1, lemma="call_up"),
        ),
    ),
    ungrouped=make_senses(5),
    retired=(Retired("call-v.7", "old", ("call-v.1", "call-v.2")), Retired("call-v.8")),
)
CALL_OFF = Entry(
    "call_off-v", groups=(Group("call_off-v.1", "cancel", (), make_senses(1, lemma="call_off")),)
)
OK = Entry("o.k.-v", groups=(Group("o.k.-v.1.2", "approve", (), make_senses(1, lemma="o.k.")),))
BUILD = Build(
    1,
    Lexicon("mini", "1.0", "CC0"),
    (Resource("wordnet", "3.0"), Resource("propbank", "1.0"), Resource("framenet", "1.7")),
    (Credit("wordnet", "WordNet 3.0, by Princeton University"),),
    (CALL, CALL_OFF, OK),
)


def write_build(directory, build=BUILD):
    directory.mkdir(exist_ok=True)
    (directory / "hierarchy.json").write_bytes(write_json(to_data(build)))
    (directory / "hierarchy.xml").write_bytes(write_xml(build))
    return directory


def replace_call_entry(**changes):
    return BUILD._replace(entries=(CALL._replace(**changes), CALL_OFF, OK))


def replace_first_group(**changes):
    return replace_call_entry(groups=(CALL.groups[0]._replace(**changes), *CALL.groups[1:]))
