"""Show why an entry was reopened: a one-row notice, and a page with the confusing sentences."""

from collections.abc import Callable, Iterator

from lexgroup.store.entry import EntryFiles
from lexgroup.tui.dialogs import ReaderDialog
from lexgroup.tui.text import BLANK, StyledLine, make_line
from lexgroup.tui.widgets.bars import TextBar
from lexgroup.util.errors import LexgroupError
from lexgroup.util.text import format_count
from lexgroup.workflow.rounds import read_reopening_note

REOPENING_KEY = "!"
REOPENING_HELP = "Show why the entry was reopened, and the sentences that confused the taggers"


class ReopeningBar(TextBar):
    """The round of `files` and its reason. It is displayed only if `is_reopened`."""

    DEFAULT_CSS = ".-short ReopeningBar { display: none; }"

    def __init__(self, files: EntryFiles, is_reopened: bool) -> None:
        super().__init__()
        self.files = files
        self.is_reopened = is_reopened
        self.note = read_reopening_note(files) if is_reopened else ""
        if not is_reopened:
            self.display = False

    def show_notice(self, key: str, anonymize: Callable[[str], str] = str) -> None:
        lead = (f" Round {self.files.round.number}  ", "second bold")
        hint = [(f" {key}", "key"), (" Details ", "muted")]
        self.show(make_line(anonymize(self.note), prefix=lead, right=hint))

    def create_dialog(
        self, user: str | None, anonymize: Callable[[str], str] = str
    ) -> ReaderDialog:
        title = f"Round {self.files.round.number} of {self.files.entry}"
        note = make_line((anonymize(self.note), "bold"))
        return ReaderDialog(title, [note, BLANK, *self._render_confusions(user)])

    def _render_confusions(self, user: str | None) -> Iterator[StyledLine]:
        from lexgroup.corpus.trial.confused_instances import find_trial_confusions
        from lexgroup.tui.tagging.lines import render_instance

        try:
            result = find_trial_confusions(self.files.workspace, self.files.entry, user)
        except LexgroupError as error:
            yield make_line((str(error), "warn"))
            return
        if result is None:
            yield make_line(("The entry has no trial with two annotators.", "muted"))
            return
        inventory = result.inventory

        def format_tag(tag: str) -> str:
            label = f" “{inventory.groups[tag].label}”" if tag in inventory.groups else ""
            return inventory.format_tag(tag) + label

        subject = "Sentences that" if result.confusions else "No sentence"
        yield make_line((f"{subject} confused the taggers in trial {result.trial}", "muted"))
        for tags, instances in result.confusions:
            heading = " or ".join(map(format_tag, tags)) or "no group fits"
            count = (f"  {format_count(len(instances), 'sentence')}", "muted")
            yield BLANK
            yield make_line((heading, "heading"), count)
            yield from (render_instance(instance, lead=("• ", "muted")) for instance in instances)
