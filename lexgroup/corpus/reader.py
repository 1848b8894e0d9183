"""Read a corpus in any supported format."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexgroup.corpus.conllu import read_conllu
from lexgroup.corpus.detection import CorpusFormat, detect_format
from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.plain_text import read_plain_text
from lexgroup.corpus.records import Instance, Sentence, iter_instances_with_context
from lexgroup.util.errors import FileError
from lexgroup.util.progress import Progress, ignore_progress

_CORPUS_FILE_NAME = re.compile(r"[^.].*(?<!\.key)\.(txt|conllu?|xml|train|test)(\.gz)?", re.I)
_DEFAULT_WORDNET = "3.0"


def list_corpus_files(path: Path) -> list[Path]:
    """Return `path` if it is a file, or else the files under it with a corpus extension."""
    if not path.is_dir():
        return [path]
    files = [p for p in path.rglob("*") if _CORPUS_FILE_NAME.fullmatch(p.name) and p.is_file()]
    if not files:
        reason = "this directory has no .txt, .conllu, .conll, .xml, .train or .test file."
        raise FileError(path, reason)
    return sorted(files)


def read_sentences(path: Path, key: Path | None = None) -> Iterator[Sentence]:
    """Yield the sentences of a file or directory. `key` defaults to the one beside an XML file."""
    for file in list_corpus_files(path):
        yield from _read_file(file, detect_format(file), key, path, _DEFAULT_WORDNET)


def read_instances(
    path: Path,
    key: Path | None = None,
    finder: OccurrenceFinder | None = None,
    progress: Progress = ignore_progress,
    *,
    wordnet_version: str = _DEFAULT_WORDNET,
) -> Iterator[Instance]:
    """Yield the instances marked in `path` or, if its format marks none, those `finder` finds.

    `wordnet_version` selects the keys of a corpus that has them for several versions.
    """
    for file in list_corpus_files(path):
        format = detect_format(file)
        sentences = _read_file(file, format, key, path, wordnet_version)
        sentences = iter(progress(sentences, f"Reading {file.name}"))
        if finder:
            sentences = (
                sentence._replace(instances=(*sentence.instances, *finder.find_instances(sentence)))
                if sentence.unresolved or not format.has_marked_instances
                else sentence
                for sentence in sentences
            )
        elif not format.has_marked_instances:
            raise FileError(file, f"this is {format}, which marks no instances. Give Senseval XML.")
        yield from iter_instances_with_context(sentences)


def _read_file(
    file: Path, format: CorpusFormat, key: Path | None, root: Path, wordnet_version: str
) -> Iterator[Sentence]:
    name = file.name if file == root else file.relative_to(root).as_posix()
    name = re.sub(r"[^\w./-]+", "_", re.sub(r"(\.(txt|conllu|xml))?(\.gz)?$", "", name))
    if not format.has_marked_instances:
        read = read_conllu if format is CorpusFormat.CONLLU else read_plain_text
        return read(file, name)
    from lexgroup.corpus.all_words import read_all_words
    from lexgroup.corpus.senseval import read_lexical_sample
    from lexgroup.corpus.xml_stream import find_adjacent_key

    key = key or find_adjacent_key(file)
    if format is CorpusFormat.ALL_WORDS:
        return read_all_words(file, key, name, wordnet_version)
    return read_lexical_sample(file, key)
