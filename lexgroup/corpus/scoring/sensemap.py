"""Read Senseval's sense map. A line is a sense, optionally with a sibling count and a parent."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from lexgroup.corpus.key_file import normalize_apostrophes
from lexgroup.corpus.scoring.scorer import Grains
from lexgroup.util.errors import FileError
from lexgroup.util.names import get_key_entry
from lexgroup.util.streams import read_lines


class SenseMap(Grains):
    """A forest of senses. A parent has no line of its own, and may itself be a child."""

    def __init__(self, path: Path) -> None:
        # Maps each sense to the number of its first line.
        self.senses: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self._parents: dict[str, tuple[int, str]] = {}
        for line_number, line in enumerate(read_lines(path), 1):
            fields = line.split()
            if not fields or fields[0].startswith("#"):
                continue
            sizes = fields[1::2]
            if len(fields) % 2 == 0 or not all(n.isdecimal() and len(n) < 9 for n in sizes):
                raise FileError(
                    path, "expected a sense, or a sense, a count and a parent.", line_number
                )
            chain = [self._spellings.setdefault(normalize_apostrophes(t), t) for t in fields[::2]]
            for tag in chain:
                self.senses.setdefault(tag, line_number)
            for child, size, parent in zip(chain, sizes, chain[1:], strict=False):
                self._set_parent(child, int(size), parent, path, line_number)
        if not self.senses:
            raise FileError(path, "this sense map is empty.", 1)
        self._pools: dict[str, list[str]] = defaultdict(list)
        for tag in sorted(self.senses):
            self._pools[self.get_pool_name(tag, "")].append(tag)

    def _set_parent(self, child: str, size: int, parent: str, path: Path, line: int) -> None:
        if child == parent:
            return
        if self._parents.get(child, (0, parent))[1] != parent:
            raise FileError(path, f"{child} already has another parent.", line)
        if child in self.compute_ancestor_shares(parent, ""):
            raise FileError(path, f"{child} would be its own ancestor.", line)
        self._parents[child] = max(size, 1), parent

    def list_groups(self) -> list[list[str]]:
        """Return the senses under each root."""
        senses_by_root = defaultdict(list)
        for tag in self.senses:
            senses_by_root[self._find_root(tag)].append(tag)
        return list(senses_by_root.values())

    def read_tag(self, raw_tag: str, entry: str, numbers: str | None = None) -> str:
        """Return the map's spelling of `raw_tag`. An unlisted tag is returned unchanged."""
        return self._spellings.get(normalize_apostrophes(raw_tag), raw_tag)

    def is_listed(self, tag: str) -> bool:
        return tag in self.senses

    def compute_ancestor_shares(self, tag: str, entry: str) -> dict[str, float]:
        shares, share = {tag: 1.0}, 1.0
        while tag in self._parents:
            size, tag = self._parents[tag]
            shares[tag] = share = share / size
        return shares

    def get_classes(self, tag: str, entry: str) -> Collection[str]:
        return (self._find_root(tag),)

    def get_pool_name(self, tag: str, entry: str) -> str:
        return get_key_entry(self._find_root(tag)) if "%" in tag else entry

    def list_pool_senses(self, name: str, used_tags: Iterable[str]) -> list[str]:
        # A map need not list singleton senses.
        senses = (tag for tag in used_tags if "%" in tag or tag in self.senses)
        return sorted({*self._pools.get(name, ()), *senses})

    def _find_root(self, tag: str) -> str:
        return next(reversed(self.compute_ancestor_shares(tag, "")))
