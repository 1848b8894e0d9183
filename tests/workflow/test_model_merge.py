from hypothesis import given
from hypothesis import strategies as st

from lexgroup.model import Link, LinkFile
from lexgroup.workflow.sync.model_merge import merge_models

TARGETS = ("leave.01", "leave.02", "leave.03")
decisions = st.dictionaries(st.sampled_from(TARGETS), st.sampled_from(["accepted", "rejected"]))


def build_link_file(statuses, reviewer=""):
    """Return two derived links, with `statuses` applied. The third target is added by hand."""
    links = {
        target: Link(group="1", resource="propbank", target=target, source="derived")
        for target in TARGETS[:2]
    }
    for target, status in statuses.items():
        link = links.get(target) or Link(group="1", resource="propbank", target=target)
        links[target] = link.replace(status=status, reviewer=reviewer)
    return LinkFile(entry="leave-v", wordnet="3.0", links=tuple(links.values()))


@given(decisions, decisions)
def test_every_decision_is_kept_or_reported_as_a_conflict(mine, theirs):
    versions = build_link_file({}), build_link_file(mine, "ana"), build_link_file(theirs, "ben")
    for prefer, expected in (("mine", theirs | mine), ("theirs", mine | theirs)):
        merged, conflicts = merge_models(*versions, prefer)
        assert {link.target: link.status for link in merged.links if link.reviewer} == expected
        assert len(conflicts) == sum(theirs.get(key, value) != value for key, value in mine.items())
