"""Find or fetch a resource's files, and index them atomically."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexgroup.resources.catalog import (
    NONE,
    ONTONOTES_VERBS,
    RELEASES,
    Release,
    find_release,
    format_resource_title,
    get_index_class,
    list_fetchable_versions,
)
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.sources import Fetcher, FetchError, filter_used_files
from lexgroup.resources.temp_directory import (
    acquire_lock,
    clear_temp_directories,
    create_temp_directory,
)
from lexgroup.util.errors import FileError, PinFallbackWarning, ResourceError
from lexgroup.util.progress import Progress, ignore_progress, report_step
from lexgroup.util.text import format_list

_RESOURCE_FILE_PATTERNS = (
    "*.[xX][mM][lL]",
    "*.xml.[gx]z",
    "*.json",
    "*.txt",
    "data.*",
    "index.*",
    "*.exc",
    "*.rev",
    "*.tab",
)


class Installer:
    def __init__(self, progress: Progress = ignore_progress) -> None:
        self.data_directory = DataDirectory()
        self.progress = progress
        self._fetcher = Fetcher(self.data_directory, progress)

    def install(
        self, name: str, version: str, *, fetch: bool = True, is_corrupt: bool = False
    ) -> None:
        """Ensure a valid index, from a local copy or else, with `fetch`, from a download.

        Pass `is_corrupt` after a failed query, since SQLite's integrity check misses some
        corruption.
        """
        index = self.data_directory.get_index_path(name, version)
        with acquire_lock(self.data_directory, index.stem, self.progress):
            # Another process may have built it while this one waited.
            if not is_corrupt and self.is_installed(name, version):
                return None
            copy_error: FileError | None = None
            for copy in self.data_directory.find_copies(name, version):
                try:
                    return self._build_index(name, version, copy, index)
                except FileError as error:
                    if error.path == str(index):
                        raise
                    copy_error = copy_error or error
            try:
                known_release = find_release(name, version)
                if not (known_release and fetch):
                    raise self._build_missing_error(name, version)
                fetched = self._fetcher.fetch(known_release)
            except ResourceError:
                if copy_error:
                    reason = (
                        f"{copy_error.reason.rstrip('.')}. Fix or remove this copy, or name "
                        f"another with `lexgroup data add {name} {version} PATH`."
                    )
                    raise FileError(copy_error.path, reason, copy_error.line) from None
                raise
            return self._build_index(name, version, fetched, index)

    def is_installed(self, name: str, version: str) -> bool:
        return get_index_class(name).is_intact(self.data_directory.get_index_path(name, version))

    def install_best(self, name: str, *, fetch: bool = True) -> str:
        """Install the newest available version with no stricter license, and return it or "none".

        With `fetch`, issue a `PinFallbackWarning` if the result is not the newest version.
        """
        releases = [r for r in RELEASES if r.name == name and not r.is_restricted]
        pin, reasons = NONE, []
        for candidate in releases:
            try:
                self.install(name, candidate.version, fetch=fetch)
            except (ResourceError, FileError) as error:
                reasons.append(error.summary if isinstance(error, FetchError) else str(error))
            else:
                pin = candidate.version
                break
        if reasons and fetch:
            newest = releases[0].version
            message = (
                f"{format_resource_title(name, newest)} could not be installed, so the pin is "
                f"{pin}. To move to it, run `lexgroup migrate --{name} {newest}`.\n  {reasons[0]}"
            )
            warnings.warn(message, PinFallbackWarning, stacklevel=2)
        return pin

    def add(self, name: str, version: str, path: Path) -> None:
        """Index the file, directory or archive `path` as `version`, and keep a copy for rebuilds.

        The existing index and files remain if `path` cannot be read.
        """
        if version == NONE:
            raise ResourceError("“none” cannot be a version: it pins no resource at all.")
        index = self.data_directory.get_index_path(name, version)
        files = self.data_directory.get_files_path(name, version)
        tree = FileTree(path)
        names = filter_used_files({n for glob in _RESOURCE_FILE_PATTERNS for n in tree.find(glob)})
        with (
            acquire_lock(self.data_directory, index.stem, self.progress),
            create_temp_directory(self.data_directory, index.stem, self.progress) as temp_directory,
        ):
            new_index, new_files = temp_directory.path / "index", temp_directory.path / "files"
            self._build_index(name, version, path, new_index)
            tree.copy(tree.names if len(tree.names) == 1 else names, new_files)
            for destination in (index, files):
                destination.parent.mkdir(exist_ok=True)
            # In this order, an interruption never leaves an index that differs from its files.
            index.unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                files.rename(temp_directory.path / "replaced")
            new_files.rename(files)
            new_index.rename(index)

    def remove_temp_files(self) -> None:
        """Remove conda's temporary files, so that the data directory can be copied."""
        with acquire_lock(self.data_directory, "fetch", self.progress):
            clear_temp_directories(self.data_directory, "conda", self.progress)

    def ensure_text_corpus(self, corpus: str) -> Path:
        local_copy = next(self.data_directory.find_corpus_copies(corpus), None)
        release = Release(corpus, "", "", corpus)
        return local_copy or self._fetcher.fetch(release, f"NLTK's {corpus}")

    def ensure_ontonotes_verbs(self) -> Path:
        path = self.data_directory.get_files_path(ONTONOTES_VERBS.name, ONTONOTES_VERBS.version)
        label = "OntoNotes' verb inventory"
        return path if path.is_dir() else self._fetcher.fetch(ONTONOTES_VERBS, label)

    def _build_index(self, name: str, version: str, source: Path, index: Path) -> None:
        for stale_temp_file in index.parent.glob(f".{index.name}.*.tmp"):
            stale_temp_file.unlink()
        label = f"Indexing {format_resource_title(name, version)}"
        with report_step(self.progress, label), _disable_gc():
            get_index_class(name).build(index, source, version)

    def _build_missing_error(self, name: str, version: str) -> ResourceError:
        fetchable_versions = list_fetchable_versions(name)
        if version in fetchable_versions:
            advice = f"Run `lexgroup data install {name} {version}`."
        else:
            advice = (
                f"lexgroup can fetch {format_list(sorted(fetchable_versions))}; "
                f"for this one, run `lexgroup data add {name} {version} PATH`."
            )
        return ResourceError(f"{format_resource_title(name, version)} is not installed. {advice}")


@contextmanager
def _disable_gc() -> Iterator[None]:
    """Disable garbage collection, which would rescan a reader's millions of acyclic records."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
