"""Display a round's passes with or without their groupers' names."""

import re
from collections.abc import Callable, Iterable
from string import ascii_uppercase

from lexgroup.compare.disputes import Dispute
from lexgroup.compare.ruling_consistency import compute_partition_digest
from lexgroup.util.names import POS_NAMES
from lexgroup.workflow.adjudication import Adjudication

_NAME_PLACEHOLDER = "[name]"


class GrouperNames:
    """The display name of each grouper, and the display order of their passes."""

    def __init__(self, adjudication: Adjudication, hidden: bool) -> None:
        passes = adjudication.passes
        self.hidden = hidden
        self.order = tuple(passes)
        self._wordnet = adjudication.files.workspace.resources.wordnet
        self._display_names: dict[str, str] = {}
        self._name_tokens: set[str] = set()
        if not hidden:
            return
        # The order depends only on the passes' content, so it is stable and reveals no name.
        sort_keys = {
            name: (compute_partition_digest(value), [group.label for group in value.groups])
            for name, value in passes.items()
        }
        self.order = tuple(sorted(passes, key=sort_keys.__getitem__))
        all_groupers = (name for r in adjudication.files.rounds for name in r.groupers)
        self._display_names = dict.fromkeys(all_groupers, "a grouper")
        for index, name in enumerate(self.order):
            self._display_names[name] = f"Pass {ascii_uppercase[index % 26]}"
        roster = adjudication.files.workspace.config.team.roster
        all_names = " ".join(f"{name} {roster.get(name, '')}" for name in self._display_names)
        # A name of one letter is more often a word than a mention.
        self._name_tokens = set(re.findall(r"\w\w+", all_names.casefold()))

    def get_display_name(self, name: str) -> str:
        return self._display_names.get(name, name)

    def format_authors(self, names: Iterable[str]) -> str:
        """Join `names`, or return "" if hidden: criteria carry the previous round's authors."""
        return "" if self.hidden else ", ".join(names)

    def anonymize_text(self, text: str) -> str:
        """Remove paragraph signatures and groupers' names from the note or reason `text`."""
        if not self.hidden:
            return text

        def strip_signature(match: re.Match[str]) -> str:
            return "" if match[1] in self._display_names else match[0]

        return self._mask_names(re.sub(r"(?m)^([\w-]+): ", strip_signature, text))

    def anonymize_example(self, text: str) -> str:
        """Mask names in an example, but not common words: *Mark* is masked, and *mark* is not."""
        return self._mask_names(text, self._is_common_word)

    def _mask_names(self, text: str, is_exempt: Callable[[str], bool] = lambda _: False) -> str:
        def mask_token(match: re.Match[str]) -> str:
            is_mention = match[0].casefold() in self._name_tokens and not is_exempt(match[0])
            return _NAME_PLACEHOLDER if is_mention else match[0]

        return re.sub(r"\w+", mask_token, text)

    def _is_common_word(self, word: str) -> bool:
        """WordNet has rare words such as *ana*, and lacks short ones such as *to*."""
        senses = (sense for pos in POS_NAMES for sense in self._wordnet.senses(f"{word}-{pos}"))
        return word.islower() and (len(word) == 2 or any(sense.tag_count for sense in senses))

    def restore_names(self, edited: str, original: str) -> str:
        """Restore the masked words of `original` in `edited`, an edit of its anonymized text."""
        words = [w for w in re.findall(r"\w+", original) if w.casefold() in self._name_tokens]
        if edited.count(_NAME_PLACEHOLDER) != len(words):
            return edited
        return re.sub(re.escape(_NAME_PLACEHOLDER), lambda _: words.pop(0), edited)

    def get_dispute_kind(self, dispute: Dispute) -> str:
        """Return the kind of `dispute` in display order, since split or merge reveals the order."""
        if dispute.kind not in ("split", "merge"):
            return dispute.kind
        return "split" if len(dispute.divisions[self.order[0]]) == 1 else "merge"
