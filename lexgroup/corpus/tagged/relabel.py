"""Copy SemCor, a key file or a tagged corpus, with groups or framesets in place of sense keys."""

import gzip
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from lexgroup.corpus.detection import CorpusFormat, detect_format
from lexgroup.corpus.tagged.options import SEMCOR
from lexgroup.corpus.tagged.relabel_formats import (
    relabel_conllu_lines,
    relabel_key_lines,
    relabel_xml,
)
from lexgroup.corpus.tagged.relabeller import Relabeller, RelabelReport
from lexgroup.corpus.xml_stream import find_adjacent_key
from lexgroup.resources.catalog import DEFAULT_PINS
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.file_tree import FileTree
from lexgroup.store.tagset import CoarseLevel, Tagset
from lexgroup.util.arguments import require_choice
from lexgroup.util.errors import FileError
from lexgroup.util.names import POS_NAMES
from lexgroup.util.progress import Progress
from lexgroup.util.streams import open_bytes, read_lines
from lexgroup.workflow.output_files import (
    check_output_location,
    stage_output_file,
    write_output_files,
)

_MARKUP_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")


def relabel_source(
    tagset: Tagset,
    source: str | os.PathLike[str],
    output_path: Path,
    level: CoarseLevel,
    *,
    replace: bool,
    progress: Progress,
) -> RelabelReport:
    """Write `source`, a file or the string `semcor`, to `output_path` with its tags relabelled."""
    require_choice("by", level, CoarseLevel)
    relabeller, notes = Relabeller(tagset, level), []
    if source == SEMCOR:
        version = DEFAULT_PINS["semcor"]
        _relabel_semcor(version, output_path, relabeller, replace, progress)
        if relabeller.wordnet_version != version:
            notes.append(
                f"SemCor's keys are from WordNet {version}, and were looked up unchanged in "
                f"WordNet {relabeller.wordnet_version}."
            )
    else:
        check_output_location(output_path, [Path(source)])
        chunks = _relabel_file(Path(source), relabeller)
        _write_chunks(output_path, progress(chunks, "Relabelling"), replace)
    kept = relabeller.count_tags("kept")
    return RelabelReport(
        relabelled=sum(relabeller.count_tags("relabelled").values()),
        without_frameset=sum(relabeller.count_tags("without_frameset").values()),
        kept=sum(kept.values()),
        kept_by_pos={POS_NAMES.get(pos, "other"): count for pos, count in kept.items()},
        path=output_path,
        notes=tuple(notes),
    )


def _relabel_file(path: Path, relabeller: Relabeller) -> Iterator[str]:
    if path.is_dir() or path.is_fifo():
        raise FileError(path, "this is a directory or a pipe. Name a file, or `semcor`.")
    with open_bytes(path) as stream:
        is_markup = _MARKUP_START.match(stream.read(1024))
    if is_markup:
        with open_bytes(path) as stream:
            yield from relabel_xml(stream, relabeller)
    elif _is_conllu(path):
        yield from relabel_conllu_lines(read_lines(path), relabeller)
    else:
        yield from relabel_key_lines(read_lines(path), path, relabeller)
    if not relabeller.has_known_tags:
        key_path = find_adjacent_key(path)
        advice = f" Its tags are in {key_path}: relabel that file." if key_path else ""
        raise FileError(path, f"no tag here is a WordNet sense key.{advice}")


def _is_conllu(path: Path) -> bool:
    # A key file is not a corpus, so `detect_format` may reject it.
    with suppress(FileError):
        return detect_format(path) is CorpusFormat.CONLLU
    return False


def _relabel_semcor(
    version: str, output_path: Path, relabeller: Relabeller, replace: bool, progress: Progress
) -> None:
    """Write SemCor's directory tree or, if `output_path` has a suffix, one file of its
    documents.
    """
    tree = FileTree(_find_semcor(version, progress))
    check_output_location(output_path, [tree.path])
    documents = (
        (name, "".join(relabel_xml(BytesIO(tree.read(name)), relabeller)))
        for name in progress(tree.find("*.xml"), "Relabelling SemCor")
    )
    if output_path.suffix and not output_path.is_dir():
        texts = (re.sub(r"\A<\?xml[^<>]*>", "", text) for _, text in documents)
        _write_chunks(output_path, ["<corpus>\n", *texts, "</corpus>\n"], replace)
        return
    # The last three components, as in `brown1/tagfiles/br-a01.xml`, are NLTK's layout.
    contents = {
        output_path.joinpath(*filter(lambda part: part != "..", Path(name).parts[-3:])): (
            _encode_text(text)
        )
        for name, text in documents
    }
    for name in tree.find("LICENSE")[:1]:
        contents[output_path / "LICENSE"] = tree.read(name)
    write_output_files(contents, replace=replace, progress=progress)


def _find_semcor(version: str, progress: Progress) -> Path:
    from lexgroup.resources.install import Installer

    local_copy = next(DataDirectory().find_copies("semcor", version), None)
    return local_copy or Installer(progress).ensure_text_corpus("semcor")


def _write_chunks(path: Path, chunks: Iterable[str], replace: bool) -> None:
    """Write `chunks` to `path` atomically, gzipped if its name ends in `.gz`."""
    with stage_output_file(path, replace=replace) as staged, staged.open("wb") as file:
        is_gzipped = path.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", fileobj=file, mtime=0) if is_gzipped else file as stream:
            stream.writelines(map(_encode_text, chunks))


def _encode_text(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
