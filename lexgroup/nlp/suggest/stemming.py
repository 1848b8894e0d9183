"""A suffix-stripping stemmer, which maps `develops` and `development` to `develop`."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"[^\W\d_]{2,}")
_SUFFIX = re.compile(r"(?<=...)(?:ations?|ments?|ions?|ings?|ie[sd]|e[sd]|ers?|ly|(?<!s)s|e|y)$")


@lru_cache(maxsize=1 << 17)
def stem_word(word: str) -> str:
    word = _SUFFIX.sub("", word)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def stem_text(*texts: str) -> frozenset[str]:
    return frozenset(map(stem_word, _TOKEN.findall(" ".join(texts).lower())))
