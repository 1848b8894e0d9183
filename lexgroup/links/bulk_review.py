"""Accept all unreviewed links that match a source, a confidence or a second source."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from lexgroup.links.assertions import Assertions
from lexgroup.links.derive import derive_links, get_family_key
from lexgroup.links.review import review_link
from lexgroup.model import Final, Link, LinkFile
from lexgroup.model.links import LinkSource
from lexgroup.resources import Resources
from lexgroup.util.arguments import require_choice
from lexgroup.util.errors import WorkflowError

GeneratedSource = Literal["derived", "suggested"]


@dataclass(frozen=True)
class LinkFilter:
    """The conditions that a link must all satisfy. At least one is required."""

    source: LinkSource | None = None
    min_confidence: float | None = None
    # Other sources that must give the group the same target.
    agrees_with: Sequence[GeneratedSource] = ()

    def __post_init__(self) -> None:
        if self.source is None and self.min_confidence is None and not self.agrees_with:
            raise WorkflowError("Select the links by source, minimum confidence or agreement.")
        if self.source is not None:
            require_choice("source", self.source, LinkSource)
        for source in self.agrees_with:
            require_choice("agrees_with", source, GeneratedSource)
        if not 0 <= (self.min_confidence or 0) <= 1:
            raise WorkflowError(f"min_confidence must be from 0 to 1, not {self.min_confidence}.")

    @property
    def needs_model(self) -> bool:
        return self.min_confidence is not None or "suggested" in self.agrees_with


def select_links(
    link_file: LinkFile,
    final: Final,
    resources: Resources,
    link_filter: LinkFilter,
    suggest_links: Callable[[Final], Iterable[Link]],
) -> list[Link]:
    """Return the unreviewed links that match `link_filter`, except stale and held-back ones."""
    group_ids = {group.id for group in final.groups}
    links = [
        link
        for link in link_file.links
        if link.status == "unreviewed" and link.group in group_ids and not link.is_held_back
        if link_filter.source in (None, link.source) and link.source not in link_filter.agrees_with
        if (index := resources.get_target_index(link.resource)) and link.target in index
    ]
    if links and "derived" in link_filter.agrees_with:
        assertions = Assertions(resources)
        asserted = (link for group in final.groups for link in derive_links(group, assertions))
        keys = {get_family_key(link, resources) for link in asserted if link.source == "derived"}
        links = [link for link in links if get_family_key(link, resources) in keys]
    if links and link_filter.needs_model:
        # An imported or manual link stores no confidence, so the model is run again.
        keys = {
            get_family_key(link, resources)
            for link in suggest_links(final)
            if (link.confidence or 0) >= (link_filter.min_confidence or 0)
        }
        links = [link for link in links if get_family_key(link, resources) in keys]
    return links


def accept_links(
    link_file: LinkFile, final: Final, resources: Resources, links: Iterable[Link], reviewer: str
) -> LinkFile:
    for link in links:
        target = f"{link.resource}:{link.target}"
        link_file, _ = review_link(
            link_file, final, resources, link.group, target, "accepted", reviewer
        )
    return link_file
