"""Peers doing lexgroup's jobs: commands for fresh processes, with their own Python and data."""

from lexgroup.resources import get_text_corpus
from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.sources import filter_used_files
from tests.benchmarks.harness import CACHE, create_peer_python, run_once

_WORDNET = """
from nltk.corpus import wordnet
for lemma in wordnet.lemmas(sys.argv[2], "v"):
    synset = lemma.synset()
    print(lemma.key(), synset.definition(), synset.examples(), synset.hypernyms())
"""
_OTHER_THREE = """
from nltk.corpus import framenet, propbank
from nltk.corpus.reader import VerbnetCorpusReader
from nltk.corpus.util import LazyCorpusLoader
verbnet = LazyCorpusLoader("verbnet3", VerbnetCorpusReader, r"(?!\\.).*\\.xml")
print([roleset.get("id") for roleset in propbank.rolesets(sys.argv[2])])
print(verbnet.classids(lemma=sys.argv[2]))
print([frame.name for frame in framenet.frames_by_lemma(rf"^{sys.argv[2]}\\.v$")])
"""
_RESOLVE_KEYS = """
from nltk.corpus import wordnet
with open(sys.argv[2], encoding="utf-8") as keys:
    print(len([wordnet.lemma_from_key(key.strip()) for key in keys]))
"""
_MASI_ALPHA = """
import collections, csv
from nltk.metrics import AnnotationTask, masi_distance
chosen = collections.defaultdict(set)
with open(sys.argv[2], newline="", encoding="utf-8") as stream:
    for entry, instance, annotator, tag in list(csv.reader(stream))[1:]:
        chosen[annotator, f"{entry} {instance}"].add(tag)
data = [(*place, frozenset(tags)) for place, tags in chosen.items()]
print(AnnotationTask(data, distance=masi_distance).alpha())
"""
_SEMCOR_USES = """
from nltk.corpus import semcor
from nltk.corpus.reader.wordnet import Lemma
from nltk.tree import Tree
for sentence in semcor.tagged_sents(tag="sem"):
    for chunk in sentence:
        if isinstance(chunk, Tree) and isinstance(lemma := chunk.label(), Lemma):
            if lemma.key().startswith(f"{sys.argv[2]}%2"):
                print(lemma.key(), chunk.leaves())
"""


def copy_corpora(root, corpora):
    """Copy `corpora`, unzipped, into `root`, for use as NLTK_DATA."""
    for corpus in corpora:
        destination = root / "corpora" / corpus
        if not destination.exists():
            tree, staged = FileTree(get_text_corpus(corpus)), destination.with_name(f".{corpus}")
            tree.copy(filter_used_files(tree.names), staged, strip_prefix=f"{corpus}/")
            staged.rename(destination)
    return root


def _build_nltk_command(script, corpora, argument):
    data = copy_corpora(CACHE / "nltk_data", corpora)
    prelude = "import sys, nltk; nltk.data.path[:] = [sys.argv[1]]"
    return [create_peer_python("nltk"), "-c", prelude + script, str(data), str(argument)]


def build_wordnet_lookup(verb="call"):
    """A verb's senses in WordNet 3.0."""
    return _build_nltk_command(_WORDNET, ["wordnet"], verb)


def build_four_resource_lookup(verb="call"):
    """A verb in WordNet 3.0, PropBank 1.0, VerbNet 3.3 and FrameNet 1.7."""
    return _build_nltk_command(
        _WORDNET + _OTHER_THREE, ["wordnet", "propbank", "verbnet3", "framenet_v17"], verb
    )


def build_wn_lookup(lmf, data, verb="call"):
    """A verb's groups through `wn`, the fastest peer, once it has indexed this WN-LMF file."""
    prelude = "import sys, wn; wn.config.data_directory = sys.argv[1]; "

    def build_command(script, argument):
        return [create_peer_python("wn"), "-c", prelude + script, str(data), str(argument)]

    run_once(build_command("wn.add(sys.argv[2])", lmf))
    return build_command("print(wn.synsets(sys.argv[2], pos='v')[0].id)", verb)


def resolve_keys(path):
    """Each sense key in a file that has one a line."""
    return _build_nltk_command(_RESOLVE_KEYS, ["wordnet"], path)


def build_alpha_command(path):
    """Krippendorff's alpha, and nothing else, on a CSV of tags."""
    return _build_nltk_command(_MASI_ALPHA, [], path)


def build_semcor_search(verb):
    """Every use of a verb in SemCor, with its sense."""
    return _build_nltk_command(_SEMCOR_USES, ["wordnet", "semcor"], verb)
