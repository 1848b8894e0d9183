"""Convert the part-of-speech tags that corpora use to Universal Dependencies' tags."""

_PENN_TAGS = {
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "AUX": "MD",
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN RP",
    "PRON": "PRP PRP$ WP WP$ EX",
    "DET": "DT PDT WDT",
    "PART": "TO POS",
    "CCONJ": "CC",
    "NUM": "CD",
    "INTJ": "UH",
}
PENN_TO_UNIVERSAL = {tag: pos for pos, tags in _PENN_TAGS.items() for tag in tags.split()}
_UNIVERSAL_TAGS = frozenset([*_PENN_TAGS, "SCONJ", "PUNCT", "SYM", "X"])
# WordNet's letters, and the first letters of Penn tags.
_LETTER_TO_UNIVERSAL = {"V": "VERB", "N": "NOUN", "A": "ADJ", "S": "ADJ", "J": "ADJ", "R": "ADV"}


def normalize_tags(*tags: str, relation: str = "") -> tuple[str, str]:
    """Return the universal tag and the Penn tag of a word, from its `tags` in any order.

    Penn tags do not distinguish auxiliaries, so the dependency `relation` does. The universal tag
    is "" if no tag set is recognized.
    """
    names = [tag.upper() for tag in tags]
    penn_tag = next((name for name in reversed(names) if name in PENN_TO_UNIVERSAL), "")
    if pos := next((name for name in names if name in _UNIVERSAL_TAGS), ""):
        return pos, penn_tag
    letter_tags = filter(None, map(_LETTER_TO_UNIVERSAL.get, names))
    pos = PENN_TO_UNIVERSAL.get(penn_tag) or next(letter_tags, "")
    return "AUX" if pos == "VERB" and relation.startswith(("aux", "cop")) else pos, penn_tag
