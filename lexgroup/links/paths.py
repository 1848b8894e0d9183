"""Derivation paths from a WordNet sense to a class, a roleset and a frame.

Only VerbNet cites senses, so every path starts at a VerbNet member. PropBank and SemLink link whole
classes to rolesets. If several rolesets of a verb claim one class with equal support, the paths to
them are ambiguous.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lexgroup.links.assertions import Assertions
from lexgroup.resources.records import VerbNetMember
from lexgroup.resources.targets import normalize_hyphens
from lexgroup.util.names import get_key_entry


class LinkPath(NamedTuple):
    resource: str
    target: str
    sense: str
    steps: str  # leave%2:40:01:: > fulfilling-13.4.1 (VerbNet) > leave.02 (PropBank)
    is_unambiguous: bool

    def extend(
        self, resource: str, target: str, witness: str, *, is_unambiguous: bool = True
    ) -> "LinkPath":
        steps = f"{self.steps} > {target} ({witness})"
        return LinkPath(resource, target, self.sense, steps, self.is_unambiguous and is_unambiguous)


def find_paths(key: str, assertions: Assertions) -> Iterator[LinkPath]:
    verbnet = assertions.resources.verbnet
    for member in verbnet.get_sense_members(key) if verbnet else ():
        # The member call_on names senses of call, though call is not in its class.
        if normalize_hyphens(member.entry) != normalize_hyphens(get_key_entry(key)):
            continue
        witness = "VerbNet, uncertain" if key in member.uncertain else "VerbNet"
        start = LinkPath("wordnet", key, key, key, True)
        to_class = start.extend("verbnet", member.target, witness)
        to_rolesets = _extend_to_rolesets(to_class, member, assertions)
        yield to_class
        yield from to_rolesets
        frames = assertions.find_member_frames(member)
        yield from (to_class.extend("framenet", *claim) for claim in frames.items())
        # A roleset is coarser than a member, so its frames serve only where the member has none.
        for path in to_rolesets if not frames else ():
            if path.is_unambiguous:
                claims = assertions.get_roleset_claims(path.target, member.entry, "framenet")
                for frame in claims:
                    yield path.extend(
                        "framenet", frame, "PropBank", is_unambiguous=len(claims) == 1
                    )


def _extend_to_rolesets(
    to_class: LinkPath, member: VerbNetMember, assertions: Assertions
) -> list[LinkPath]:
    propbank = assertions.resources.propbank
    support = {}
    for roleset in propbank.get_entry_target_ids(member.entry) if propbank else ():
        claims = assertions.get_roleset_claims(roleset, member.entry, "verbnet")
        if claim := claims.get(member.target):
            support[roleset] = claim.witnesses
    return [
        to_class.extend(
            "propbank",
            roleset,
            ", ".join(sorted({resource for resource, _ in witnesses})),
            is_unambiguous=all(
                len(witnesses) > len(w) for other, w in support.items() if other != roleset
            ),
        )
        for roleset, witnesses in support.items()
    ]
