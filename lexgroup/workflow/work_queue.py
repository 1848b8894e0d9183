"""A project's entries as a work queue, whose statuses are loaded incrementally."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from lexgroup.model import Final
from lexgroup.store import layout
from lexgroup.store.visibility import is_final_hidden
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError, LexgroupError
from lexgroup.util.names import normalize_lemma
from lexgroup.workflow.draft_criteria import list_draft_criteria
from lexgroup.workflow.status import EntryStatus, Stage, choose_next_entry, compute_entry_status
from lexgroup.workflow.text_search import (
    TextMatch,
    contains_words,
    read_searchable_text,
    search_entry,
)
from lexgroup.workflow.visible_files import VisibleFileReader

_MIN_TEXT_QUERY_LENGTH = 3

if TYPE_CHECKING:
    from lexgroup.workflow.finding_index import FindingFilter

StatusPredicate = Callable[[EntryStatus], object]


class WorkQueue:
    def __init__(self, workspace: Workspace, user: str | None) -> None:
        self.workspace = workspace
        self.user = user
        self.entries = workspace.entries()
        self.statuses: dict[str, EntryStatus] = {}
        self._texts: dict[str, str] = {}
        self.finding_filter: FindingFilter | None = None
        self.get_tag_count = cache(self._count_tags)
        self._draft_counts: dict[str, int] = {}
        self._pending = deque(self.entries)
        self._deferred: deque[str] = deque()

    @property
    def is_complete(self) -> bool:
        return not (self._pending or self._deferred)

    @property
    def has_read_open_entries(self) -> bool:
        return not self._pending

    def load_next_entry(self) -> None:
        """Load one entry. One that appears finished is deferred until the others are loaded."""
        entry = (self._pending or self._deferred)[0]
        if not self._pending:
            self.get_status(self._deferred.popleft())
        elif self._is_probably_finished(self._pending.popleft()):
            self._deferred.append(entry)
        else:
            self.get_status(entry)

    def _is_probably_finished(self, entry: str) -> bool:
        try:
            names = layout.list_directory(self.workspace.root, layout.get_entry_directory(entry))
        except FileError:
            return False
        if entry in self.workspace.config.team.assignments and layout.RULINGS not in names:
            return False
        return layout.FINAL in names and not any(map(layout.parse_round_number, names))

    def get_status(self, entry: str) -> EntryStatus:
        return self.statuses.get(entry) or self.load_status(entry)

    def load_status(self, entry: str) -> EntryStatus:
        files = self.workspace.get_entry_files(entry)
        try:
            status = compute_entry_status(files, self.user)
            self._texts[entry] = read_searchable_text(files, self.user)
        except LexgroupError as error:
            status = EntryStatus(entry, 0, stage="broken", problems=(str(error),))
        self.statuses[entry] = status
        return status

    def refresh_entry(self, entry: str) -> None:
        """Reload the status of `entry`, which may be new to the project."""
        if entry not in self.entries:
            self.entries = self.workspace.entries()
        if entry in self.entries:
            self.load_status(entry)
            self._draft_counts.pop(entry, None)
            if self.finding_filter:
                self.finding_filter.refresh_entry(self.workspace, entry, self.user)

    def _count_tags(self, entry: str) -> int:
        """Return the number of tagged instances of `entry` in WordNet's concordances."""
        summaries = self.workspace.resources.wordnet.list_entry_summaries(entry[-1], entry)
        return sum(summary.tag_count for summary in summaries if summary.id == entry)

    def count_draft_criteria(self, status: EntryStatus) -> int:
        if status.entry not in self._draft_counts:
            final = self.read_visible_final(status)
            self._draft_counts[status.entry] = len(list_draft_criteria(final)) if final else 0
        return self._draft_counts[status.entry]

    def has_work_for_user(self, status: EntryStatus) -> bool:
        return bool(self.user and choose_next_entry(self.workspace, self.user, [status]))

    def find_next_entry(self) -> EntryStatus | None:
        """Return the user's next loaded entry, reloaded in case a colleague has since taken it."""
        while self.user:
            loaded = filter(None, map(self.statuses.get, self.entries))
            status = choose_next_entry(self.workspace, self.user, loaded)
            if status is None or self.load_status(status.entry) == status:
                return status
        return None

    def filter_entries(
        self,
        query: str,
        predicate: StatusPredicate | None,
        key: Callable[[EntryStatus], Any] | None,
    ) -> list[str]:
        """Return the entries that match `query` and `predicate`, sorted by `key` with None last."""
        entries = self.entries
        if words := query.casefold().split():
            lemma = normalize_lemma(query)
            entries = [e for e in entries if lemma in e or self._matches_words(e, words)]
            entries = list(dict.fromkeys([*entries, *self._search_texts(words)]))
        if self.finding_filter:
            entries = [entry for entry in entries if self.finding_filter.findings.get(entry)]
        if predicate:
            entries = [e for e in entries if e in self.statuses and predicate(self.statuses[e])]
        if key:
            loaded = [self.statuses[e] for e in entries if e in self.statuses]
            ranked = sorted((status for status in loaded if key(status) is not None), key=key)
            entries = list(dict.fromkeys([*(status.entry for status in ranked), *entries]))
        return entries

    def _search_texts(self, words: list[str]) -> list[str]:
        """Return the loaded entries with a text that has all `words` but for stages and users."""
        statuses = self.statuses.values()
        keywords = {*get_args(Stage), *(n for s in statuses for n in (s.adjudicator, *s.groupers))}
        if len("".join(words)) < _MIN_TEXT_QUERY_LENGTH or keywords.issuperset(words):
            return []
        matches = []
        for entry in self.entries:
            text = self._texts.get(entry, "")
            required = [w for w in words if not (w in keywords and self._matches_words(entry, [w]))]
            if contains_words(text, required):
                matches += [entry] * any(contains_words(t, required) for t in text.split("\n"))
        return matches

    def list_text_matches(self, entry: str, query: str) -> list[TextMatch]:
        """Return the texts of `entry` that match `query`, except those in passes."""
        words = [w for w in query.casefold().split() if not self._matches_words(entry, [w])]
        if not words:
            return []
        reader = VisibleFileReader(self.workspace, self.user)
        matches = search_entry(reader, self.workspace.get_entry_files(entry), words)
        return [match for match in matches if not match.is_in_pass]

    def _matches_words(self, entry: str, words: Iterable[str]) -> bool:
        """Return whether each of `words` is in the id `entry`, or is its stage or a user of it."""
        keywords: tuple[str, ...] = ()
        if status := self.statuses.get(entry):
            keywords = (status.stage, status.adjudicator, *status.groupers)
        return all(word in entry or word in keywords for word in words)

    def read_visible_final(self, status: EntryStatus) -> Final | None:
        """Return the entry's final, or None if it is missing, unreadable or hidden."""
        if status.groups is None:
            return None
        files = self.workspace.get_entry_files(status.entry)
        with suppress(FileError):
            if files.final and not is_final_hidden(files, self.user):
                return files.final.value
        return None
