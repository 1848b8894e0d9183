"""Render a compiled lexicon as a static site."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from heapq import nlargest
from pathlib import Path

from lexgroup.compare.agreement import average_agreements
from lexgroup.compiler.output import FileChanges
from lexgroup.compiler.site import ownership, statistics, urls
from lexgroup.compiler.site.rendering import get_headword, read_assets, render_template
from lexgroup.compiler.site.search import build_index_script
from lexgroup.compiler.site.tree import build_tree
from lexgroup.hierarchy.records import Build, Entry
from lexgroup.resources.records import Role
from lexgroup.store.visibility import UNRESTRICTED
from lexgroup.store.workspace import Workspace
from lexgroup.workflow.summary import summarize_lexicon

_LARGEST_ENTRY_COUNT = 24


def compute_site_changes(workspace: Workspace, build: Build, directory: Path) -> FileChanges:
    """Return the file changes that update the site in `directory`."""
    return ownership.compute_changes(directory, _render_files(workspace, build))


def _render_files(workspace: Workspace, build: Build) -> Iterator[tuple[str, str]]:
    entries = sorted(build.entries, key=_get_sort_key)
    letters: dict[str, list[Entry]] = {}
    for entry in entries:
        letters.setdefault(urls.get_initial_letter(entry.id), []).append(entry)
    context = {
        "build": build,
        "letters": letters,
        "kinds": workspace.kinds,
        "get_roles": cache(partial(_get_roles, workspace)),
        "root_url": "../",
    }
    agreements = {}
    for position, entry in enumerate(workspace.progress(entries, "Writing pages")):
        agreement = None
        if entry.groupers:
            agreement = statistics.compute_blind_agreement(workspace.get_entry_files(entry.id))
        if agreement:
            agreements[entry.id] = agreement
        neighbors = entries[max(position - 1, 0) : position], entries[position + 1 : position + 2]
        page = _render_entry_page(entry, neighbors, agreement, context)
        yield urls.get_entry_path(entry.id), page
    for letter, letter_entries in workspace.progress(letters.items(), "Writing lists"):
        page = render_template("letter.html", **context, letter=letter, entries=letter_entries)
        yield urls.get_letter_path(letter), page
    yield f"{urls.ASSETS}/site.css", read_assets("base.css", "charts.css", "site.css", "entry.css")
    yield f"{urls.ASSETS}/site.js", read_assets("matching.js", "search.js", "diagram.js")
    index = build_index_script(workspace.progress(entries, "Indexing"), workspace.resources.wordnet)
    yield f"{urls.ASSETS}/index.js", index
    overview = _render_overview(workspace, entries, agreements, context | {"root_url": ""})
    yield urls.INDEX_PAGE, overview


def _get_sort_key(entry: Entry) -> tuple[str, str]:
    """Order entries as `call`, `call off`, `callous`."""
    return get_headword(entry.id), entry.id


def _get_roles(workspace: Workspace, roleset: str) -> tuple[Role, ...]:
    """Return the PropBank roles of `roleset`, which the build does not contain."""
    propbank = workspace.resources.get_target_index("propbank")
    target = propbank.get(roleset) if propbank else None
    return target.roles if target else ()


def _render_entry_page(
    entry: Entry,
    neighbors: tuple[list[Entry], list[Entry]],
    agreement: statistics.PassAgreement | None,
    context: dict[str, object],
) -> str:
    return render_template(
        "entry.html",
        **context,
        entry=entry,
        previous_entries=neighbors[0],
        next_entries=neighbors[1],
        pass_agreement=agreement,
        tree=build_tree(entry),
        senses={sense.key: sense for sense in entry.senses},
        labels={group.id: group.label for group in entry.groups},
    )


def _render_overview(
    workspace: Workspace,
    entries: list[Entry],
    pass_agreements: dict[str, statistics.PassAgreement],
    context: dict[str, object],
) -> str:
    agreements = {name: result.agreement for name, result in pass_agreements.items()}
    links = [link for entry in entries for group in entry.groups for link in group.links]
    final_ids = [e.id for e in entries if not any(group.is_provisional for group in e.groups)]
    return render_template(
        "overview.html",
        **context,
        entries=entries,
        largest=nlargest(_LARGEST_ENTRY_COUNT, entries, key=lambda entry: len(entry.senses)),
        summary=summarize_lexicon(workspace, final_ids, UNRESTRICTED),
        sense_count=len({sense.key for entry in entries for sense in entry.senses}),
        total_group_count=sum(len(entry.groups) for entry in entries),
        provenances=Counter(entry.provenance for entry in entries),
        coverage=statistics.compute_wordnet_coverage(workspace, entries),
        agreements=sorted(agreements.items(), key=lambda item: item[1]),
        mean=average_agreements(agreements.values()),
        columns=statistics.build_ari_histogram(agreements.values()),
        with_suggestions=sum(result.used_suggestions for result in pass_agreements.values()),
        links=Counter(f"{link.source}, {link.status}" for link in links),
        # An import's credit goes on to name each entry's own authors.
        authors=Counter(entry.credit.partition(", by ")[0] for entry in entries if entry.credit),
    )
