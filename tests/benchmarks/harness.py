"""Runs lexgroup and a peer side by side, and reports the ratio against its target."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from platformdirs import user_cache_path

from lexgroup.resources.data_directory import DataDirectory

CACHE = user_cache_path("lexgroup") / "benchmarks"
LEXGROUP = [sys.executable, "-m", "lexgroup"]

# pip compiled the peers' modules. Ours and our libraries' must not be compiled anew in each run.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0.0


def run_once(command, *, ok=(0,), **options):
    """The wall time and peak memory of one fresh process."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, **options)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ok:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, get_peak_megabytes(usage))


def get_peak_megabytes(usage):
    return usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def measure_command(command, *, runs=5, **options):
    """The median time, and the highest peak memory, of several fresh processes."""
    costs = [run_once(command, **options) for _ in range(runs)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def create_peer_python(*packages):
    """A Python with only these packages: numpy and scipy would slow NLTK's start unfairly."""
    directory = CACHE / "-".join(["venv", *packages])
    python = directory / "bin" / "python"
    if not (directory / "ready").exists():
        venv.create(directory, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        (directory / "ready").touch()
    return str(python)


def report_ratio(job, cost, peer_name, peer, *, faster=None, within=None, megabytes=None):
    """One line of results. The target is `faster` times the peer, or `within` times its time."""
    if faster:
        ratio, target = peer.seconds / cost.seconds, f"x faster (target: at least {faster})"
        met = ratio >= faster
    else:
        ratio, target = cost.seconds / peer.seconds, f"x its time (target: at most {within})"
        met = ratio <= within
    memory = f", {cost.megabytes:.0f} MB" if cost.megabytes else ""
    if megabytes:
        memory += f" (limit {megabytes})"
        met = met and cost.megabytes < megabytes
    print(
        f"{'ok  ' if met else 'MISS'} {job}: {cost.seconds:.3g} s{memory}; "
        f"{peer_name}: {peer.seconds:.3g} s; {ratio:.2f}{target}",
        flush=True,
    )


@contextmanager
def create_empty_caches():
    """Use a temporary data directory that has the user's resources, and no cache."""
    source = DataDirectory().path
    with (
        tempfile.TemporaryDirectory() as directory,
        mock.patch.dict(os.environ, LEXGROUP_DATA=directory),
    ):
        for part in ("index", "files", "nltk_data"):
            if (source / part).exists():
                Path(directory, part).symlink_to(source / part)
        yield Path(directory)
