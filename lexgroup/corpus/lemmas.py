"""Choose a word's lemma, checking a parser's against WordNet's forms and tag counts."""

from lexgroup.resources.wordnet import WordNet

_BASE_FORM_TAGS = ("VB", "VBP")
_INFLECTED_TAGS = ("VBD", "VBG", "VBN", "VBZ")
_STEMS_BEFORE_ES = ("s", "x", "z", "ch", "sh", "o")
# Another lemma replaces `source_lemma` only if it is more than this many times as frequent.
_SOURCE_LEMMA_WEIGHT = 2


def find_candidate_lemmas(wordnet: WordNet, word: str, pos: str, tag: str = "") -> tuple[str, ...]:
    """Return the base forms of `word` that fit its Penn `tag` and English spelling."""
    forms = wordnet.find_base_forms(word, pos)
    if pos != "v" or len(forms) < 2:
        return forms
    if tag in _BASE_FORM_TAGS and word in forms:
        return (word,)
    excluded = {word} if tag in _INFLECTED_TAGS else set()
    excluded |= {f for f in forms if f"{f}e" in forms and not _can_inflect_as(wordnet, f, word)}
    return tuple(form for form in forms if form not in excluded) or forms


def _can_inflect_as(wordnet: WordNet, lemma: str, word: str) -> bool:
    """Return False for *tap* as *taping* or *tapes*, and for *sing* as *singed*."""
    irregular_forms = wordnet.get_irregular_forms(lemma)
    if word == f"{lemma}es":
        return lemma.endswith(_STEMS_BEFORE_ES)
    if word == f"{lemma}ing":
        return f"{lemma}{lemma[-1]}ing" not in irregular_forms
    return word != f"{lemma}ed" or not irregular_forms or word in irregular_forms


def choose_lemma(
    wordnet: WordNet, word: str, pos: str, source_lemma: str = "", tag: str = ""
) -> str:
    """Return the WordNet lemma of `word`, or "". `source_lemma` is a parser's or a corpus's."""
    if source_lemma and wordnet.get_sense_keys(f"{source_lemma}-{pos}"):
        # A lemma that morphology cannot derive belongs to a contraction or a misspelling.
        is_derivable = source_lemma in wordnet.find_base_forms(word, pos)
        if pos != "v" or not is_derivable or (source_lemma == word and not tag):
            return source_lemma

    def get_score(lemma: str) -> int:
        tag_count = sum(sense.tag_count for sense in wordnet.senses(f"{lemma}-{pos}"))
        return (tag_count + 1) * (_SOURCE_LEMMA_WEIGHT if lemma == source_lemma else 1)

    return max(find_candidate_lemmas(wordnet, word, pos, tag), key=get_score, default="")


def are_spelling_variants(wordnet: WordNet, left: str, right: str, pos: str) -> bool:
    """Return whether lemmas `left` and `right` have the same synsets, like *fulfil*, *fulfill*."""
    left_synsets, right_synsets = (
        {sense.synset for sense in wordnet.senses(f"{lemma}-{pos}")} for lemma in (left, right)
    )
    return left_synsets == right_synsets
