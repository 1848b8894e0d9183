"""`lexgroup.load` and `group_of` on 2,000 entries, against look-ups in NLTK, wn and a dict."""

import sys
import tempfile
import timeit
from pathlib import Path

import lexgroup
from tests.benchmarks import peers
from tests.benchmarks.harness import Cost, measure_command, report_ratio
from tests.benchmarks.lexicon import get_generated_project

ENTRIES = 2000
KEY = "call%2:32:02::"
LOOK_UP = f"import sys, lexgroup; print(lexgroup.load(sys.argv[1]).group_of({KEY!r}).id)"


def measure_warm_lookups(hierarchy):
    """The time to look up every sense, by `group_of` and in a bare dict."""
    keys = [sense.key for entry in hierarchy.entries for sense in entry.senses]
    names = {"keys": keys, "h": hierarchy, "bare": {key: hierarchy.group_of(key) for key in keys}}
    return [
        Cost(min(timeit.repeat(f"for key in keys: {call}", number=1, repeat=50, globals=names)))
        for call in ("h.group_of(key)", "bare[key]")
    ]


def main():
    with tempfile.TemporaryDirectory() as directory:
        project = lexgroup.Project(get_generated_project(ENTRIES))
        _, as_json = project.compile(Path(directory)).files
        peer = measure_command(peers.build_wordnet_lookup("call"), runs=3)
        for job, path, faster in (("a build folder", directory, 40), ("the JSON", as_json, 15)):
            cost = measure_command([sys.executable, "-c", LOOK_UP, path], runs=15)
            report_ratio(
                f"load {job}, and group_of", Cost(cost.seconds), "NLTK", peer, faster=faster
            )
        [lmf] = project.export("lmf", Path(directory, "groups.xml")).files
        peer = measure_command(peers.build_wn_lookup(lmf, Path(directory, "wn")), runs=15)
        cost = measure_command([sys.executable, "-c", LOOK_UP, directory], runs=15)
        report_ratio("load a build folder, and group_of", Cost(cost.seconds), "wn", peer, faster=2)
        cost, bare = measure_warm_lookups(lexgroup.load(directory))
        report_ratio("warm group_of, every sense", cost, "a dict", bare, within=10)


if __name__ == "__main__":
    main()
