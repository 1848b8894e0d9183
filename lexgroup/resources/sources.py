"""Fetch resources from NLTK's data server, GitHub or conda-forge.

Files are staged in a temporary directory and moved to their destination atomically.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urljoin

from lexgroup.resources.catalog import (
    ONTONOTES_VERBS,
    RELEASES,
    TEXT_CORPORA,
    Release,
    format_resource_title,
)
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.download import CertificateError, UnreachableError, download_file
from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.temp_directory import TempDirectory, acquire_lock, create_temp_directory
from lexgroup.util.errors import FileError, LexgroupError, ResourceError
from lexgroup.util.progress import Progress, ignore_progress, report_step
from lexgroup.util.text import collapse_whitespace, format_list, truncate_middle

SOURCES = ("nltk", "github", "conda")
_GITHUB = "https://github.com"
_CONDA_PACKAGE = "nltk_data=2022.05.27"
_CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
# The package is only data, but is published for no platform other than these and linux-64.
_CONDA_PLATFORMS = {"darwin": "osx-64", "win32": "win-64"}
_CONDA_ERROR = re.compile(r"^(?:error|critical) +libmamba|^(?=\w+Error\b)", re.MULTILINE)
_URL = re.compile(r"\b(https?://)(?:[^/\s]*@)?([^/\s]+)\S*")
_MAX_REASON_LENGTH = 400
_CERTIFICATE_ADVICE = (
    "If a proxy or mirror has its own certificate authority, add that to the system's trust store "
    "or set SSL_CERT_FILE to its PEM file. Also check the system clock."
)
_CORPORA = (*(release.corpus for release in RELEASES if release.corpus), *TEXT_CORPORA)
# FrameNet's annotated text is nine tenths of its size, and lexgroup reads none of it.
_UNUSED_DIRECTORIES = frozenset({"lu", "fulltext", "docs", "miscXML"})


class FetchError(ResourceError):
    """No source supplied a release."""

    # Each source's failure, on one line.
    summary = ""


def get_allowed_sources() -> list[str]:
    names = os.environ.get("LEXGROUP_SOURCES", "").lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in (*SOURCES, "none")]:
        raise ResourceError(
            f"LEXGROUP_SOURCES names “{unknown[0]}”. It takes any of {format_list(SOURCES)}, or "
            "none."
        )
    return [] if "none" in names else list(dict.fromkeys(names or SOURCES))


class Fetcher:
    """Tries each allowed source in order, and skips any that was already unreachable."""

    def __init__(self, data_directory: DataDirectory, progress: Progress) -> None:
        self.data_directory = data_directory
        self.progress = progress
        self._sources = get_allowed_sources()
        self._unreachable_sources: dict[str, UnreachableError] = {}

    def fetch(self, release: Release, label: str = "") -> Path:
        """Fetch `release` into the data directory, or raise `FetchError` with each failure."""
        label = label or format_resource_title(release.name, release.version)
        handlers = {"github": self._fetch_asset if release.asset else self._fetch_commit}
        destination = self.data_directory.get_files_path(release.name, release.version)
        if release.corpus:
            handlers = {"nltk": self._fetch_from_nltk, "conda": self._fetch_from_conda}
            destination = self.data_directory.get_corpus_path(release.corpus)
        failures = []
        for source in (source for source in self._sources if source in handlers):
            with acquire_lock(self.data_directory, "fetch", self.progress):
                if destination.exists():
                    return destination
                try:
                    if source in self._unreachable_sources:
                        raise self._unreachable_sources[source]
                    # conda's tens of thousands of files can take minutes to delete.
                    wait = source != "conda"
                    with create_temp_directory(
                        self.data_directory, source, self.progress, wait=wait
                    ) as temp_directory:
                        handlers[source](release, temp_directory, f"Fetching {label}")
                    return destination
                except LexgroupError as error:
                    reason = error.reason if isinstance(error, FileError) else str(error)
                    if isinstance(error, UnreachableError):
                        self._unreachable_sources[source] = error
                    failures.append(f"{source}: {reason}")
        failures += [f"{s}: not in LEXGROUP_SOURCES" for s in handlers if s not in self._sources]
        heading = f"{label} is not installed, and cannot be fetched."
        advice, summary = _format_install_advice(release), f"{'; '.join(failures)}."
        if any(isinstance(self._unreachable_sources.get(s), CertificateError) for s in handlers):
            advice, summary = _CERTIFICATE_ADVICE, f"{summary} {_CERTIFICATE_ADVICE}"
        fetch_error = FetchError("\n  ".join([heading, *failures]) + "\n" + advice)
        fetch_error.summary = summary
        raise fetch_error

    def _fetch_from_nltk(self, release: Release, temp_directory: TempDirectory, label: str) -> None:
        import nltk.data
        from nltk.downloader import Downloader

        index_url = os.environ.get("LEXGROUP_NLTK_URL") or Downloader.DEFAULT_URL
        index, archive = temp_directory.path / "index.xml", temp_directory.path / "corpus.zip"
        download_file(index_url, index, ignore_progress, label)
        # NLTK reads a local file only from a directory on its search path.
        nltk.data.path.append(str(temp_directory.path))
        try:
            package = Downloader(index.as_uri(), str(temp_directory.path)).info(release.corpus)
        except SyntaxError as error:
            raise ResourceError(f"the index is malformed XML: {error}") from None
        except (OSError, TypeError, ValueError) as error:
            raise ResourceError(f"NLTK cannot use the index: {error}") from None
        finally:
            nltk.data.path.remove(str(temp_directory.path))
        digests = {"sha256": getattr(package, "sha256_checksum", None), "md5": package.checksum}
        expected = {algorithm: digest for algorithm, digest in digests.items() if digest}
        download_file(urljoin(index_url, package.url), archive, self.progress, label, expected)
        self._store_corpus(archive, release.corpus, temp_directory)

    def _fetch_asset(self, release: Release, temp_directory: TempDirectory, label: str) -> None:
        path = temp_directory.path / release.asset.rpartition("/")[2]
        download_file(
            _build_github_url(release), path, self.progress, label, {"sha256": release.sha256}
        )
        destination = self.data_directory.get_files_path(release.name, release.version)
        _store_files(FileTree(path), [path.name], "", temp_directory, destination)

    def _fetch_commit(self, release: Release, temp_directory: TempDirectory, label: str) -> None:
        archive = temp_directory.path / "commit.zip"
        download_file(_build_github_url(release), archive, self.progress, label)
        tree = FileTree(archive)
        # The archive has one top-level directory, named after the commit.
        prefix = "".join(tree.names[:1]).partition("/")[0] + "/"
        names = [
            name
            for name in tree.names
            if name.removeprefix(prefix).rpartition("/")[0] in release.directories
            and name.endswith(release.suffixes)
        ]
        destination = self.data_directory.get_files_path(release.name, release.version)
        if release == ONTONOTES_VERBS:
            prefix += f"{release.directories[0]}/"
        _store_files(tree, names, prefix, temp_directory, destination)

    def _fetch_from_conda(
        self, release: Release, temp_directory: TempDirectory, label: str
    ) -> None:
        program = next(filter(None, map(shutil.which, _CONDA_PROGRAMS)), None)
        if program is None:
            raise UnreachableError(f"there is no {format_list(_CONDA_PROGRAMS, 'or')} on PATH")
        label = "Fetching NLTK's data from conda-forge (once; a minute or two)"
        with report_step(self.progress, label):
            corpora = _unpack_conda_package(program, temp_directory)
            # The package is slow to unpack, so store every supported corpus now.
            for corpus in _CORPORA:
                destination = self.data_directory.get_corpus_path(corpus)
                for source_path in (corpora / corpus, corpora / f"{corpus}.zip"):
                    if source_path.exists() and not destination.exists():
                        self._store_corpus(source_path, corpus, temp_directory)
        if not self.data_directory.get_corpus_path(release.corpus).exists():
            raise ResourceError(f"{_CONDA_PACKAGE} contains no {release.corpus}")

    def _store_corpus(self, source_path: Path, corpus: str, temp_directory: TempDirectory) -> None:
        tree = FileTree(source_path)
        destination = self.data_directory.get_corpus_path(corpus)
        _store_files(tree, filter_used_files(tree.names), f"{corpus}/", temp_directory, destination)


def _build_github_url(release: Release) -> str:
    base_url = (os.environ.get("LEXGROUP_GITHUB_URL") or _GITHUB).rstrip("/")
    path = (
        f"releases/download/{release.asset}" if release.asset else f"archive/{release.commit}.zip"
    )
    return f"{base_url}/{release.repository}/{path}"


def filter_used_files(names: Iterable[str]) -> list[str]:
    return [name for name in names if _UNUSED_DIRECTORIES.isdisjoint(name.split("/")[:-1])]


def _store_files(
    tree: FileTree, names: list[str], prefix: str, temp_directory: TempDirectory, destination: Path
) -> None:
    if not names:
        raise ResourceError("the download contains none of the resource's files")
    staged = temp_directory.path / "staged"
    tree.copy(names, staged, strip_prefix=prefix)
    destination.parent.mkdir(parents=True, exist_ok=True)
    staged.rename(destination)


def _unpack_conda_package(program: str, temp_directory: TempDirectory) -> Path:
    """Unpack the 3 GB package in `temp_directory`, and return its corpora directory."""
    log = temp_directory.path / "log"
    channel = os.environ.get("LEXGROUP_CONDA_CHANNEL") or "conda-forge"
    # Unpacking is enough, and saves linking every file into an environment.
    # With `--quiet`, micromamba would print no error either.
    options = ["--download-only", "--yes", "--no-deps", "--override-channels"]
    options += ["--channel", channel, "--prefix", str(temp_directory.path / "environment")]
    name = Path(program).stem
    variables = {
        "CONDA_PKGS_DIRS": str(temp_directory.path / "packages"),
        "CONDA_SUBDIR": _CONDA_PLATFORMS.get(sys.platform, "linux-64"),
    }
    try:
        with log.open("wb") as errors:
            process = subprocess.run(
                [program, "create", *options, _CONDA_PACKAGE],
                stdin=subprocess.DEVNULL,
                stdout=temp_directory.pipe,
                stderr=errors,
                env=os.environ | variables,
            )
    except OSError as error:
        raise UnreachableError(f"{name} cannot be run: {error.strerror}") from None
    if process.returncode:
        reason = _extract_conda_error(log.read_text("utf-8", errors="replace"))
        raise UnreachableError(f"{name} failed: {reason or f'exit status {process.returncode}'}")
    # Each of the three programs lays out its cache in its own way.
    return next(temp_directory.path.glob("**/nltk_data/corpora"), temp_directory.path)


def _extract_conda_error(stderr: str) -> str:
    """Return the error in `stderr` on one line, with each URL reduced to its host."""
    match = _CONDA_ERROR.search(stderr)
    reason = stderr[match.end() :] if match else " ".join(stderr.strip().splitlines()[-3:])
    return truncate_middle(collapse_whitespace(_URL.sub(r"\1\2", reason)), _MAX_REASON_LENGTH)


def _format_install_advice(release: Release) -> str:
    add_command = f"`lexgroup data add {release.name} {release.version} PATH`"
    if release.asset:
        url = f"{_GITHUB}/{release.repository}/releases/download/{release.asset}"
        return f"Download {url}, and run {add_command}."
    if release == ONTONOTES_VERBS:
        directory = DataDirectory().get_files_path(release.name, release.version)
        return (
            f"Download commit {release.commit} of {release.repository} on GitHub, and copy "
            f"{release.directories[0]}/*-v.xml to {directory}."
        )
    if not release.corpus:
        return (
            f"Download commit {release.commit} of {release.repository} on GitHub, and run "
            f"{add_command}."
        )
    options = [f"Put NLTK's `{release.corpus}` corpus under NLTK_DATA"]
    if not any(map(shutil.which, _CONDA_PROGRAMS)):
        options.append("install micromamba")
    if release.corpus == "wordnet":
        options.append("install Debian's `wordnet-base`")
    if release.version:
        options.append(f"run {add_command} on a copy")
    return f"{format_list(options, 'or')}."
