"""A generated project of any size, with every entry grouped twice, adjudicated and linked.

The senses and link targets are real. The partitions and criteria are random, from a fixed seed.
"""

import random
import shutil
import sys

from filelock import FileLock

from lexgroup.model import Criterion, Group, Link, LinkFile, Pass
from lexgroup.model.links import LINK_RESOURCES
from lexgroup.store import layout
from lexgroup.store.document import Document, overwrite_document
from lexgroup.workflow.adjudication import Adjudication
from tests.benchmarks.harness import CACHE
from tests.lexicons import create_test_project

# Raise this when the generated files change, so that older copies are not used.
_REVISION = 1
_KEYS = "sense-keys.txt"
_GROUPERS, _ADJUDICATOR = ("ana", "ben"), "cy"
_SHARE_MOVED = 0.15
_VOCABULARY = {
    "subcategorization": ("NP V", "NP V that-clause", "NP[agent] V NP PP[goal]"),
    "alternation": ("causative/inchoative", "object drop", "dative shift"),
    "argument-class": ("object is concrete", "subject is human", "takes an instrument"),
    "argument-structure": ("no outside agent", "three participants"),
    "entailment": ("creates a new entity", "changes what exists", "transfers possession"),
    "event-type": ("physical", "mental", "emotional", "abstract"),
    "domain": ("chess", "photography", "finance", "law"),
    "specialization": ("special cases of one general sense",),
}
_REASONS = (
    "The object is of the same kind in all of these.",
    "Only one reading lets the agent be left out.",
    "Taggers could not tell these apart from a sentence alone.",
)


def get_generated_project(entries):
    """Return the directory of a cached project of `entries` entries. Copy it before changing it."""
    directory = CACHE / f"lexicon-{_REVISION}-{entries}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{directory}.lock"):
        if not directory.exists():
            staged = directory.with_name(f".{directory.name}")
            shutil.rmtree(staged, ignore_errors=True)
            _generate_project(staged, entries)
            staged.rename(directory)
    return directory


def get_sense_keys_file(entries):
    """A file of that project's sense keys, one a line, for `peers.resolve_keys`."""
    return get_generated_project(entries) / _KEYS


def _generate_project(directory, size):
    project = create_test_project(directory)
    wordnet = project.workspace.resources.wordnet
    entries = _list_most_polysemous(wordnet, size)
    for entry in entries:
        _generate_entry(project, entry, random.Random(entry))
    keys = (key for entry in entries for key in wordnet.get_sense_keys(entry))
    (directory / _KEYS).write_text("".join(f"{key}\n" for key in keys), encoding="utf-8")


def _list_most_polysemous(wordnet, size):
    """Polysemous verbs, then nouns, then adjectives, each with the most senses first."""
    candidates = [
        entry.id
        for pos in "vna"
        for entry in sorted(wordnet.list_entry_summaries(pos), key=lambda entry: -entry.senses)
        if entry.senses > 1
    ]
    if size > len(candidates):
        raise ValueError(f"WordNet has only {len(candidates):,} polysemous entries.")
    return candidates[:size]


def _generate_entry(project, entry, rng):
    wordnet = project.workspace.resources.wordnet
    header = {"entry": entry, "wordnet": wordnet.version}
    senses = wordnet.senses(entry)
    slots = range(len(senses) * 2 // 3 + 1)
    first = [rng.choice(slots) for _ in senses]
    second = [rng.choice(slots) if rng.random() < _SHARE_MOVED else slot for slot in first]
    for name, labels in zip(_GROUPERS, (first, second), strict=True):
        made = Pass(
            **header, grouper=name, status="submitted", groups=_generate_groups(senses, labels, rng)
        )
        _write_document(project, layout.get_pass_path(entry, 1, name), made)

    adjudication = Adjudication(project.workspace.get_entry_files(entry), _ADJUDICATOR)
    rulings = adjudication.document.value
    for dispute in adjudication.disputes:
        outcome = dispute.divisions[rng.choice(_GROUPERS)]
        rulings = adjudication.rule(rulings, dispute, outcome, rng.choice(_REASONS))
    final = adjudication.finish(rulings)
    links = tuple(_generate_links(project.workspace.resources, final, rng))
    _write_document(project, layout.get_link_file_path(entry), LinkFile(**header, links=links))


def _generate_groups(senses, labels, rng):
    blocks = {}
    for sense, label in zip(senses, labels, strict=True):
        blocks.setdefault(label, []).append(sense)
    ids = [str(number) for number in range(1, len(blocks) + 1)]
    return tuple(
        Group(
            id=group_id,
            label=" ".join(block[0].definition.split()[:7]),
            senses=tuple(sense.key for sense in block),
            criteria=tuple(_generate_criteria([i for i in ids if i != group_id], rng)),
        )
        for group_id, block in zip(ids, blocks.values(), strict=True)
    )


def _generate_criteria(other_ids, rng):
    for kind in rng.sample(list(_VOCABULARY), rng.choice((1, 1, 2))):
        separates = rng.sample(other_ids, 1) if other_ids and rng.random() < 0.3 else ()
        yield Criterion(kind=kind, value=rng.choice(_VOCABULARY[kind]), separates=separates)


def _generate_links(resources, final, rng):
    """Up to two groups' links to each resource that lists the lemma."""
    for name in LINK_RESOURCES:
        if targets := resources.get_target_index(name).get_entry_target_ids(final.entry):
            for group in final.groups[:2]:
                status = rng.choice(("accepted", "unreviewed"))
                yield Link(group=group.id, resource=name, target=rng.choice(targets), status=status)


def _write_document(project, path, value):
    # `Project.save` would reject a new final whose round is already closed.
    new = project.workspace.canonicalize_document(Document(path, value), value)
    overwrite_document(project.root, Document(path, value), new.data, sync=False)


if __name__ == "__main__":
    print(get_generated_project(int(sys.argv[1])))
