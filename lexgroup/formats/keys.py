"""Resolve senses in files that may not state their WordNet version.

Most keys persist between versions, but some name another sense. One key that the project's version
lacks is therefore treated as evidence of another version, and stops the import.
"""

from lexgroup.formats.import_context import ImportContext
from lexgroup.formats.import_issues import FileLocation, IssueKind
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import find_sense_key, get_sense_keys, resolve_sense
from lexgroup.util.errors import FileError, NotFoundError
from lexgroup.util.text import format_count


class SenseReader:
    def __init__(self, context: ImportContext) -> None:
        self._context = context
        self._unknown: list[tuple[str, FileLocation]] = []
        self._assumed = False

    def resolve_key(
        self, raw_sense: str, entry: str, location: FileLocation, source: WordNet | None = None
    ) -> str | None:
        """Return the project's key for `raw_sense`, if any. `source` is the file's WordNet."""
        context = self._context
        source_wordnet = source or context.source_wordnet
        self._assumed = self._assumed or source_wordnet is None
        source = source_wordnet or context.wordnet
        if key := _find_key(raw_sense, entry, source):
            return context.map_key(key, source, location, entry, "")
        if reason := context.describe_missing_pos(source, entry):
            context.add_issue(IssueKind.MISSING_POS, location, entry, "", f"{reason}: {raw_sense}.")
        elif context.source_wordnet:
            message = f"WordNet {source.version} has no {raw_sense}. It was left out."
            context.add_issue(IssueKind.UNKNOWN_SENSE, location, entry, "", message)
        elif source_wordnet or "%" not in raw_sense:
            message = _explain_unknown_sense(raw_sense, entry, source)
            raise FileError(location.path, message, location.line)
        else:
            self._unknown.append((raw_sense, location))
        return None

    def finish(self, hint: str = "") -> None:
        """Raise if the keys seem to be of another version; otherwise note the assumed version."""
        version = self._context.wordnet.version
        if self._unknown:
            (raw_sense, location), other_count = self._unknown[0], len(self._unknown) - 1
            others = f", nor {format_count(other_count, 'other key')} here" if other_count else ""
            raise FileError(
                location.path,
                f"the project's WordNet {version} has no {raw_sense}{others}, so the file may be "
                f"on another version. {hint}Nothing was imported. Either\n"
                f"  give --wordnet VERSION, to have its senses matched to {version}'s; or\n"
                "  import it into a project started with `lexgroup init --wordnet VERSION`; or\n"
                f"  if it is on {version}, give --wordnet {version} to leave those keys out.",
                location.line,
            )
        if self._assumed:
            self._context.notes.append(
                f"Senses were read as WordNet {version}'s, the project's. "
                "If the files are on another version, give --wordnet VERSION."
            )


def _explain_unknown_sense(raw_sense: str, entry: str, wordnet: WordNet) -> str:
    try:
        senses = format_count(len(get_sense_keys(wordnet, wordnet.require_entry(entry))), "sense")
    except NotFoundError as error:
        return str(error)
    return f"WordNet {wordnet.version} has no sense “{raw_sense[:60]}”. {entry} has {senses}."


def _find_key(raw_sense: str, entry: str, wordnet: WordNet) -> str | None:
    if (key := raw_sense.lower()) in get_sense_keys(wordnet, entry):
        return key
    return find_sense_key(resolve_sense(key, entry, wordnet), wordnet)
