"""Split a WordNet gloss into its definition and examples.

Some glosses have a missing or extra quotation mark. NLTK pairs the marks in order, which leaves
fragments in the definition; this module splits at the separators.
"""

import re

_FIRST_EXAMPLE = re.compile(
    r'[;:,]\s*(?:e\.g\.,?\s*)?(?=")'  # after a separator
    r'|;\s*(?=[^";]*\w[.?!]?"\s*(?:;|$))'  # one that lacks its opening mark
)
_BETWEEN_EXAMPLES = re.compile(
    r'(?<=\S")\s*[;:,.]?\s*(?="[^\s;])|(?<=")\s*;\s*|\s*;\s*(?="[^\s;]|" \w)'
)
_CREDITED = re.compile(r'"([^"]*)"\s*-+\s*([^"]*)')
_MISTYPED_APOSTROPHE = re.compile(r'(?<=\w)"(?=[a-z]{1,2}\b)')


def split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    gloss = gloss.strip(" ;")
    if '"' not in gloss:
        return gloss, ()
    for start in _FIRST_EXAMPLE.finditer(gloss):
        definition = gloss[: start.start()]
        in_brackets = definition.count("(") > definition.count(")") and ")" in gloss[start.end() :]
        if not in_brackets:
            break
    else:
        return gloss.replace('"', "") if gloss.count('"') == 1 else gloss, ()
    pieces = _BETWEEN_EXAMPLES.split(gloss[start.end() :])
    # Unquoted text after the examples continues the definition.
    parts = [definition.strip(" ;:,"), *(p for p in pieces if '"' not in p and p.strip(" ;"))]
    examples = (unquote_example(piece) for piece in pieces if '"' in piece)
    return "; ".join(parts), tuple(filter(None, examples))


def unquote_example(example: str) -> str:
    """Strip the enclosing quotation marks of `example`, keeping those of embedded speech."""
    example = example.strip(" ;")
    if example.count('"') > 2:
        example = _MISTYPED_APOSTROPHE.sub("'", example)
    quote_count = example.count('"')
    if quote_count == 1:
        return example.replace('"', "").strip(" ;")
    if quote_count == 2 and example[0] == '"' and example.rstrip(".,:").endswith('"'):
        return example[1 : example.rindex('"')].strip(" ;")
    if credited := _CREDITED.fullmatch(example):
        return f"{credited[1].strip()} - {credited[2]}"
    if quote_count % 2:
        return example[1:] if example.startswith('"') else example.removesuffix('"')
    return example
