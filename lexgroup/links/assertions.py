"""Cross-references between PropBank, VerbNet and FrameNet, resolved to the pinned versions.

Each resource cites the others' ids as of its own release. A claim counts only if its target can
still be found, and still lists the lemma.
"""

from functools import cache
from typing import NamedTuple

from lexgroup.links.target_resolution import find_successor
from lexgroup.resources import Resources
from lexgroup.resources.records import RolePairs, VerbNetMember
from lexgroup.resources.verbnet import ClassId


class Claim(NamedTuple):
    witnesses: frozenset[tuple[str, str]]  # the (resource, table) pairs that make the claim
    roles: RolePairs


def normalize_role(name: str) -> str:
    """Return one spelling for `Co-Patient`, `co-patient` and `co_patient`."""
    return name.lower().replace("-", "_").strip("? ")


class Assertions:
    """Cached cross-reference queries, which the senses of an entry repeat many times."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.get_roleset_claims = cache(self._find_roleset_claims)
        self.get_role_names = cache(self._find_role_names)
        self.get_frame_roles = cache(self._find_frame_roles)

    def _find_role_names(self, resource: str, name: str) -> dict[str, str]:
        """Return the role names of the target `name`, by normalized name."""
        index = self.resources.get_target_index(resource)
        target = index.get(name) if index and name else None
        return {normalize_role(role.name): role.name for role in target.roles} if target else {}

    def _find_roleset_claims(self, roleset: str, entry: str, resource: str) -> dict[str, Claim]:
        """Return the targets in `resource` of `roleset`, for the lemma of `entry`."""
        propbank, semlink = self.resources.propbank, self.resources.semlink
        asserted = propbank.get_assertions(roleset) if propbank else ()
        claims = [claim for claim in asserted if claim.resource == resource]
        claims.sort(key=lambda claim: claim.version != self.resources.pins[resource])
        records = [(("PropBank", claim.version), claim.target, claim.roles) for claim in claims]
        if semlink and resource == "verbnet":
            # One of SemLink's two tables gives numbers, and the other ids.
            records += [
                (("SemLink", "numbers" if raw_id[:1].isdigit() else "ids"), raw_id, roles)
                for raw_id, roles in semlink.get_roleset_classes(roleset)
            ]
        by_target: dict[str, Claim] = {}
        for witness, raw_id, roles in records:
            for target in self._locate(resource, raw_id, entry):
                previous = by_target.get(target, Claim(frozenset(), ()))
                by_target[target] = Claim(previous.witnesses | {witness}, previous.roles or roles)
        return by_target

    def find_member_frames(self, member: VerbNetMember) -> dict[str, str]:
        """Return the frames of the VerbNet `member`, each with the resource that asserts it."""
        records = [("VerbNet", frame) for frame in member.frames]
        if semlink := self.resources.semlink:
            records += [
                ("SemLink", frame)
                for number, frame in semlink.get_member_frames(member.entry)
                if member.target in self._locate("verbnet", number, member.entry)
            ]
        witnesses: dict[str, str] = {}
        for witness, raw_id in records:
            for frame in self._locate("framenet", raw_id, member.entry):
                witnesses.setdefault(frame, witness)
        return witnesses

    def _find_frame_roles(self, verb_class: str, frame: str) -> RolePairs:
        """Return (role, frame element) pairs. SemLink gives them only for top-level classes."""
        semlink, verbnet = self.resources.semlink, self.resources.verbnet
        if not (semlink and verbnet):
            return ()
        number = ClassId.parse(verb_class).number
        by_number = dict(semlink.get_frame_roles(frame))
        # A class that was split since keeps the roles of its old number.
        return by_number.get(number) or by_number.get(number.rpartition(".")[0], ())

    def _locate(self, resource: str, raw_id: str, entry: str) -> tuple[str, ...]:
        if resource == "verbnet":
            verbnet = self.resources.verbnet
            return verbnet.locate(raw_id, entry) if verbnet else ()
        framenet = self.resources.framenet
        if framenet is None:
            return ()
        frame = find_successor(framenet, raw_id, entry).target
        return (frame,) if framenet.has_member(frame, entry) else ()
