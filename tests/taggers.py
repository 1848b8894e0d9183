"""Shared helpers for the parsing, encoding and tagging tests."""

from importlib.util import find_spec

import pytest

from lexgroup.corpus.parsing.parser import get_model_version
from lexgroup.util.extras import has_extra

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

needs_parser = pytest.mark.skipif(
    not (find_spec("spacy") and get_model_version()),
    reason="spaCy's English model is not installed",
)
needs_encoder = pytest.mark.skipif(
    not has_extra("encoder"), reason="the encoder extra is not installed"
)


def build_conllu(*sentences):
    """Return `sentences` as CoNLL-U. Each word is `form/lemma/class/tag/head/relation`."""
    blocks = []
    for sentence in sentences:
        words = (word.split("/") for word in sentence.split())
        rows = (
            f"{n}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
            for n, (form, lemma, pos, tag, head, relation) in enumerate(words, 1)
        )
        blocks.append("".join(rows) + "\n")
    return "".join(blocks)


def write_lexical_sample(path, items):
    """Write `items`, which map to (tag, text) pairs.

    A text marks `[the head]` and `{a particle}`.
    """
    lines = ["<corpus>"]
    for item, instances in items.items():
        lines.append(f'<lexelt item="{item}">')
        for n, (tag, text) in enumerate(instances):
            head = '<head sats="s">' if "{" in text else "<head>"
            marks = {"[": head, "]": "</head>", "{": '<sat id="s">', "}": "</sat>"}
            answer = f'<answer senseid="{tag}"/>' if tag else ""
            context = f"<context>{text.translate(str.maketrans(marks))}</context>"
            lines.append(f'<instance id="{item}.{n}">{answer}{context}</instance>')
        lines.append("</lexelt>")
    path.write_text("\n".join([*lines, "</corpus>"]))
    return path
