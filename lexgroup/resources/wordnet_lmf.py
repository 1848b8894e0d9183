"""Read WN-LMF, the XML in which Open English Wordnet and most other wordnets are published.

A wordnet may be one file or, as Open English Wordnet's sources were, many that refer to each other.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from lexgroup.resources.catalog import format_resource_title
from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.gloss import unquote_example
from lexgroup.resources.records import Defect, Pointer, Synset
from lexgroup.resources.wordnet_source import KEY_DIGITS, LEXFILES, SynsetMember, WordNetSource
from lexgroup.util.errors import FileError
from lexgroup.util.names import get_key_entry, normalize_lemma
from lexgroup.util.text import collapse_whitespace, format_count
from lexgroup.util.xml_parser import SAFE_OPTIONS, Element, convert_syntax_error

# Open English Wordnet spells a sense key as an XML id: `oewn-call_off__2.41.00..`.
_KEY_IN_ID = re.compile(r"__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")
_ESCAPES = {"-ap-": "'", "-apos-": "'", "-sp-": "_", "-sl-": "/", "-sol-": "/"}
_LEXICON_TAGS = ("Lexicon", "LexiconExtension")
# The version names that other resources and other people's projects refer to.
_PUBLISHED_VERSION = re.compile(r"1\.[567]|1\.7\.1|[23]\.[01]|oewn-\d{4}\+?")
_PRINCETON_ID = re.compile(r"(omw-en|p?wn)(\d*)")


class _LmfSense(NamedTuple):
    word: str
    pos: str
    entry: str  # the id of its LexicalEntry
    key: str
    number: int | None  # the attribute `n`
    has_index: bool  # whether its LexicalEntry has the attribute `index`
    synset: str
    tag_count: int
    relations: list[tuple[str, str]]
    path: str
    line: int


class _LmfSynset(NamedTuple):
    lexfile: str
    members: list[str]
    definition: str
    examples: tuple[str, ...]
    ili: str
    relations: list[tuple[str, str]]


def read_lmf(tree: FileTree, version: str) -> WordNetSource:
    """Read the lexicons in `tree`: if `version` is a published one, only those that match it."""
    reader = _LmfReader()
    mismatch: FileError | None = None
    names = tree.find("*.xml") + tree.find("*.xml.[gx]z")
    for name in tree.names if len(tree.names) == 1 else names:
        reader.path, is_selected = name, True
        try:
            for element in _iter_records(tree.read(name)):
                if element.tag in _LEXICON_TAGS:
                    if not (is_selected := _matches_version(element, version)):
                        mismatch = mismatch or _build_mismatch_error(element, version, tree, name)
                    continue
                try:
                    if is_selected:
                        reader.read(element)
                except (KeyError, ValueError) as error:
                    reason = f"a {element.tag!s} lacks something that WN-LMF requires: {error}"
                    raise FileError(tree.path / name, reason, element.sourceline or 0) from None
        except etree.XMLSyntaxError as error:
            raise convert_syntax_error(error, tree.path / name) from None
    if mismatch and not reader.senses:
        raise mismatch
    return reader.finish()


def _matches_version(lexicon: Element, version: str) -> bool:
    """Whether the id, language and version of `lexicon` allow it to be installed as `version`."""
    if not _PUBLISHED_VERSION.fullmatch(version):
        return True
    lexicon_id, stated_version = lexicon.get("id", "").lower(), lexicon.get("version", "")
    if lexicon.get("language", "en").lower().partition("-")[0] not in ("en", "eng"):
        return False
    if lexicon_id in ("oewn", "ewn"):
        # The id `oewn` dates from 2021, and the source files of that time still state 2019.
        if lexicon_id == "oewn" and stated_version == "2019":
            return version.startswith("oewn-")
        return version.rstrip("+") == f"oewn-{stated_version}".rstrip("+")
    if match := _PRINCETON_ID.fullmatch(lexicon_id):
        # OMW's lexicons state OMW's version. WordNet's is in the id, and `omw-en` is 3.0.
        digits = match[2] or ("30" if match[1] == "omw-en" else "")
        return version == (".".join(digits) or stated_version.removesuffix("+omw"))
    return False


def _build_mismatch_error(lexicon: Element, version: str, tree: FileTree, name: str) -> FileError:
    attributes = " ".join(f'{k}="{lexicon.get(k, "")}"' for k in ("id", "language", "version"))
    reason = (
        f"this Lexicon ({attributes}) is not {format_resource_title('wordnet', version)}. "
        "Add it under its own version, or under a custom name such as `my-wordnet`."
    )
    return FileError(tree.path / name, reason, lexicon.sourceline or 0)


def _iter_records(data: bytes) -> Iterator[Element]:
    """Yield each lexicon at its start tag, and each record at its end tag."""
    tags = (*_LEXICON_TAGS, "LexicalEntry", "Synset", "SyntacticBehaviour")
    events = etree.iterparse(BytesIO(data), events=("start", "end"), tag=tags, **SAFE_OPTIONS)
    for event, element in events:
        if event == ("start" if element.tag in _LEXICON_TAGS else "end"):
            yield element
        if event == "end":
            element.clear()


class _LmfReader:
    def __init__(self) -> None:
        self.source = WordNetSource()
        self.path = ""  # the file that is being read
        self.senses: dict[str, _LmfSense] = {}
        self.synsets: dict[str, _LmfSynset] = {}
        self.frame_texts: dict[str, str] = {}
        self.frame_ids: dict[str, list[str]] = defaultdict(list)  # by sense id

    def read(self, element: Element) -> None:
        if element.tag == "LexicalEntry":
            self._read_entry(element)
        elif element.tag == "Synset":
            self._read_synset(element)
        else:
            self._read_frame(element)

    def _read_entry(self, entry: Element) -> None:
        lemma = entry.find("Lemma")
        if lemma is None:
            raise KeyError("Lemma")
        word, pos = collapse_whitespace(lemma.attrib["writtenForm"]), lemma.attrib["partOfSpeech"]
        if pos not in KEY_DIGITS:
            return
        for form in entry.iter("Form"):
            written_form = normalize_lemma(form.attrib["writtenForm"])
            self.source.irregular.add((pos.replace("s", "a"), written_form, normalize_lemma(word)))
        for sense in entry.iter("Sense"):
            id = sense.attrib["id"]
            if id in self.senses:
                self._report_duplicate(sense)
                continue
            number = int(sense.attrib["n"]) if sense.get("n") else None
            self.frame_ids[id] += sense.get("subcat", "").split()
            self.senses[id] = _LmfSense(
                *(word, pos, entry.get("id", ""), _parse_sense_key(sense, word)),
                *(number, bool(entry.get("index")), sense.attrib["synset"]),
                sum(int(count_element.text or 0) for count_element in sense.iter("Count")),
                _parse_relations(sense, "SenseRelation"),
                *(self.path, sense.sourceline or 0),
            )

    def _report_duplicate(self, element: Element) -> None:
        message = f"{element.tag!s} {element.get('id')} is defined again; the first is kept"
        self.source.defects.append(Defect(self.path, element.sourceline or 0, message))

    def _read_synset(self, synset: Element) -> None:
        if synset.attrib["id"] in self.synsets:
            self._report_duplicate(synset)
            return
        texts = (collapse_whitespace(example.text or "") for example in synset.iter("Example"))
        ili = synset.get("ili", "")
        self.synsets[synset.attrib["id"]] = _LmfSynset(
            synset.get("lexfile") or _get_dublin_core(synset, "subject"),
            synset.get("members", "").split(),
            collapse_whitespace(synset.findtext("Definition", "")),
            tuple(filter(None, map(unquote_example, texts))),
            "" if ili == "in" else ili,  # `in` only proposes a new id
            _parse_relations(synset, "SynsetRelation"),
        )

    def _read_frame(self, frame: Element) -> None:
        text = collapse_whitespace(frame.attrib["subcategorizationFrame"])
        id = frame.get("id", text)
        self.frame_texts[id] = text
        # In WN-LMF 1.0 a frame is a child of an entry, and by default applies to all its senses.
        sibling_ids = [sense.attrib["id"] for sense in frame.itersiblings("Sense", preceding=True)]
        for sense in frame.get("senses", "").split() or sibling_ids:
            self.frame_ids[sense].append(id)

    def finish(self) -> WordNetSource:
        orphan_ids = [id for id, sense in self.senses.items() if sense.synset not in self.synsets]
        if orphan_ids:
            count = format_count(len(orphan_ids), "sense")
            message = f"{count} left out for lack of a synset, as {orphan_ids[0]} is"
            first_orphan = self.senses[orphan_ids[0]]
            self.source.defects.append(Defect(first_orphan.path, first_orphan.line, message))
            for id in orphan_ids:
                del self.senses[id]
        self._make_missing_keys()
        last_number: dict[str, int] = defaultdict(int)
        members = defaultdict(list)
        for id, sense in self._sort_senses():
            entry = get_key_entry(sense.key)
            last_number[entry] += 1
            frames = dict.fromkeys(filter(None, map(self.frame_texts.get, self.frame_ids[id])))
            self.source.members.append(
                SynsetMember(
                    *(sense.key, last_number[entry], sense.synset, tuple(frames)),
                    *(sense.tag_count, sense.path, sense.line),
                )
            )
            members[sense.synset].append(id)
        for id, senses in members.items():
            self._add_synset(id, senses, members)
        return self.source

    def _sort_senses(self) -> list[tuple[str, _LmfSense]]:
        """Return the senses by id, in the order in which they are numbered.

        From WN-LMF 1.4, `n` runs across the entries that share an `index`. Without an `index` it
        restarts in each entry. Senses without `n` keep the file's order.
        """
        indexed_entries = {get_key_entry(s.key) for s in self.senses.values() if s.has_index}

        def get_sort_key(item: tuple[str, _LmfSense]) -> tuple[str, float]:
            sense = item[1]
            if get_key_entry(sense.key) in indexed_entries:
                return "", math.inf if sense.number is None else sense.number
            return ("", 0) if sense.number is None else (sense.entry, sense.number)

        return sorted(self.senses.items(), key=get_sort_key)

    def _make_missing_keys(self) -> None:
        keyless = {id: sense for id, sense in self.senses.items() if not sense.key}
        used = {sense.key for sense in self.senses.values()}
        for id, sense in keyless.items():
            lexfile = self.synsets[sense.synset].lexfile
            number = LEXFILES.index(lexfile) if lexfile in LEXFILES else 99
            stem, lex_id = f"{normalize_lemma(sense.word)}%{KEY_DIGITS[sense.pos]}:{number:02}", 0
            while (key := f"{stem}:{lex_id:02}::") in used:
                lex_id += 1
            used.add(key)
            self.senses[id] = sense._replace(key=key)
        if keyless:
            count = format_count(len(keyless), "sense")
            message = f"{count} had no key, and got one by order in the file"
            first_sense = next(iter(keyless.values()))
            self.source.defects.append(Defect(first_sense.path, first_sense.line, message))

    def _add_synset(self, id: str, sense_ids: list[str], members: dict[str, list[str]]) -> None:
        synset = self.synsets[id]
        # `members` holds the ids of senses or, in Open English Wordnet, of entries.
        order = {member: number for number, member in enumerate(synset.members)}
        sense_ids.sort(key=lambda s: order.get(s, order.get(self.senses[s].entry, len(order))))
        senses = [self.senses[sense_id] for sense_id in sense_ids]
        pos = get_key_entry(senses[0].key)[-1]
        self.source.synsets[id] = Synset(
            *(id, pos, synset.lexfile, tuple(sense.word for sense in senses)),
            *(tuple(sense.key for sense in senses), synset.definition, synset.examples, synset.ili),
        )
        pointers = [
            Pointer(name, to_id, "", "") for name, to_id in synset.relations if to_id in members
        ]
        pointers += [
            Pointer(name, self.senses[target_id].synset, sense.key, self.senses[target_id].key)
            for sense in senses
            for name, target_id in sense.relations
            if target_id in self.senses
        ]
        self.source.pointers[id] = [
            p._replace(relation="verb_group") if (pos, p.relation) == ("v", "similar") else p
            for p in pointers
        ]


def _parse_relations(element: Element, tag: str) -> list[tuple[str, str]]:
    return [
        (collapse_whitespace(r.attrib["relType"]), r.attrib["target"]) for r in element.iter(tag)
    ]


def _get_dublin_core(element: Element, name: str) -> str:
    """Return the attribute `dc:NAME`, whose namespace differs between versions of WN-LMF."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _parse_sense_key(sense: Element, word: str) -> str:
    identifier = normalize_lemma(_get_dublin_core(sense, "identifier"))
    if not get_key_entry(identifier).endswith("?"):
        return identifier
    if fields := _KEY_IN_ID.search(sense.attrib["id"]):
        rest = ":".join(fields.groups())
        for escape, character in _ESCAPES.items():
            rest = rest.replace(escape, character)
        return f"{normalize_lemma(word)}%{rest}"
    return ""
