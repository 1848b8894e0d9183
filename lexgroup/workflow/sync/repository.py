"""The git commands of `sync`. Only `commit_paths` and `fast_forward` change the clone's branch.

Trees are built in a temporary index, so the user's staged changes are never committed.
"""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lexgroup.store.git import Blob, run_git
from lexgroup.util.errors import LexgroupError, WorkflowError

# Applies when git cannot prompt, since nobody can then interrupt it.
NETWORK_TIMEOUT_SECONDS = 120
_UNFINISHED_OPERATIONS = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class NewBlob(NamedTuple):
    mode: str
    data: bytes


class Repository:
    """The clone that holds a project. Paths are relative to its top directory."""

    def __init__(self, project_root: Path, *, can_prompt: bool) -> None:
        self._can_prompt = can_prompt
        try:
            output = run_git(project_root, "rev-parse", "--show-toplevel", "--show-prefix")
        except LexgroupError as error:
            raise WorkflowError(f"{project_root} must be in a git clone to sync. {error}") from None
        top_directory, self.prefix = os.fsdecode(output).split("\n")[:2]
        self.root = Path(top_directory)
        git_directory = self.root / self.run_command("rev-parse", "--git-dir")
        for name, operation in _UNFINISHED_OPERATIONS.items():
            if (git_directory / name).exists():
                raise WorkflowError(f"A git {operation} is in progress. Finish or abort it first.")
        self.branch = self.run_query("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
        if not self.branch:
            raise WorkflowError("git's HEAD is detached. Switch to a branch first.")
        self._upstream = self.run_query("config", f"branch.{self.branch}.remote")
        remotes = self.run_command("remote").split()
        default_remote = "origin" if "origin" in remotes else remotes[0] if remotes else ""
        self.remote = self._upstream or default_remote
        upstream_ref = self.run_query("config", f"branch.{self.branch}.merge")
        self.remote_ref = f"refs/heads/{self.branch}"
        # As in `git push`, a branch that was started from origin/main must not update main.
        if upstream_ref and upstream_ref != self.remote_ref:
            raise WorkflowError(
                f"The branch {self.branch} tracks {upstream_ref.removeprefix('refs/heads/')}, "
                "which has another name. Give it its own upstream with `git push -u`, or rename it."
            )

    def run_command(self, *arguments: str, stdin: bytes = b"", index: Path | None = None) -> str:
        environment = {"GIT_INDEX_FILE": str(index)} if index else None
        output = run_git(self.root, *arguments, stdin=stdin, environment=environment)
        return os.fsdecode(output).removesuffix("\n")

    def run_query(self, *arguments: str) -> str:
        """Return the output of a command that fails if it has no result, or else ""."""
        with suppress(LexgroupError):
            return self.run_command(*arguments)
        return ""

    def _run_remote_command(self, *arguments: str) -> bytes:
        if self._can_prompt:
            return run_git(self.root, *arguments)
        environment = {"GIT_TERMINAL_PROMPT": "0"}
        return run_git(
            self.root, *arguments, environment=environment, timeout=NETWORK_TIMEOUT_SECONDS
        )

    def get_head(self) -> str:
        """Return the current commit, or "" before the first one."""
        return self.run_query("rev-parse", "--verify", "--quiet", "HEAD")

    def to_project_path(self, path: str) -> str:
        """Return `path` relative to the project root, or "" if it is outside the project."""
        return path.removeprefix(self.prefix) if path.startswith(self.prefix) else ""

    def list_changed_paths(self) -> list[str]:
        """Return the modified, deleted and untracked files of the project's directory."""
        options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
        output = self.run_command(
            "--literal-pathspecs", "status", *options, "--", self.prefix or "."
        )
        return sorted({record[3:] for record in output.split("\0")[:-1]})

    def list_changes(self, old: str, new: str) -> list[str]:
        """Return the paths that differ between the trees or commits `old` and `new`."""
        return self.run_command("diff-tree", "-r", "-z", "--name-only", old, new).split("\0")[:-1]

    @contextmanager
    def create_index(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="lexgroup-") as directory:
            yield Path(directory, "index")

    def stage_paths(self, paths: Sequence[str], index: Path | None) -> None:
        request = b"".join(os.fsencode(path) + b"\0" for path in paths)
        options = ("--add", "--remove", "-z", "--stdin")
        self.run_command("update-index", *options, stdin=request, index=index)

    def write_tree(self, paths: Sequence[str], index: Path) -> str:
        """Fill `index` with HEAD and the working tree's `paths`, and return its tree."""
        self.run_command("read-tree", self.get_head() or "--empty", index=index)
        self.stage_paths(paths, index)
        return self.run_command("write-tree", index=index)

    def commit_paths(self, paths: Sequence[str], message: str) -> None:
        """Commit `paths` and nothing else. The user's hooks run."""
        with self.create_index() as index:
            if self.write_tree(paths, index) != self.run_query("rev-parse", "HEAD^{tree}"):
                self.run_command("commit", "--quiet", f"--message={message}", index=index)
        self.stage_paths(paths, None)

    def fetch_branch(self) -> str:
        """Return the remote branch's commit, or "" if the remote has no such branch."""
        if not self.remote:
            raise WorkflowError(
                "The clone has no remote. Add one with `git remote add origin URL`."
            )
        try:
            self._run_remote_command("fetch", "--quiet", "--", self.remote, self.remote_ref)
        except LexgroupError:
            if self._run_remote_command("ls-remote", "--", self.remote, self.remote_ref):
                raise
            return ""
        return self.run_command("rev-parse", "--verify", "FETCH_HEAD")

    def push_branch(self) -> None:
        options = () if self._upstream else ("--set-upstream",)
        refspec = f"refs/heads/{self.branch}:{self.remote_ref}"
        self._run_remote_command("push", "--quiet", *options, "--", self.remote, refspec)

    def find_merge_base(self, remote_commit: str) -> str:
        if base := self.run_query("merge-base", "HEAD", remote_commit):
            return base
        raise WorkflowError(
            f"This clone shares no history with {self.remote}/{self.branch}. Clone that instead."
        )

    def create_merge_commit(self, tree: str, remote_commit: str) -> str:
        is_signed = self.run_query("config", "--type=bool", "commit.gpgsign") == "true"
        options = ("-p", "HEAD", "-p", remote_commit, *["-S"] * is_signed)
        message = f"Merge {self.remote}/{self.branch}"
        return self.run_command("commit-tree", *options, "-m", message, tree)

    def fast_forward(self, commit: str) -> None:
        """Check out `commit`. git changes nothing if that would overwrite uncommitted work."""
        options = ("--ff-only", "--no-autostash", "--no-overwrite-ignore", "--no-squash")
        try:
            self.run_command("merge", "--quiet", *options, commit)
        except LexgroupError as error:
            raise WorkflowError(f"Your work is committed, but the pull failed. {error}") from None

    def read_unmerged_blobs(self, index: Path) -> dict[str, list[Blob | None]]:
        """Return the base, local and remote version of each unmerged path in `index`."""
        versions: dict[str, list[Blob | None]] = {}
        for record in self.run_command("ls-files", "-u", "-z", index=index).split("\0")[:-1]:
            header, _, path = record.partition("\t")
            mode, object_id, stage = header.split()
            versions.setdefault(path, [None] * 3)[int(stage) - 1] = Blob(mode, object_id)
        return versions

    def set_blobs(self, blobs: Mapping[str, Blob | None], index: Path) -> None:
        """Replace every stage of each path in `index`. None deletes the path."""
        null_id = "0" * len(self.get_head())
        records = (
            f"0 {null_id}\t{path}\0" + (f"{blob.mode} {blob.object_id}\t{path}\0" if blob else "")
            for path, blob in blobs.items()
        )
        request = os.fsencode("".join(records))
        self.run_command("update-index", "-z", "--index-info", stdin=request, index=index)

    def write_blobs(self, new_blobs: Mapping[str, NewBlob]) -> dict[str, Blob]:
        """Add `new_blobs` to the object store with one process, and return them by path."""
        with tempfile.TemporaryDirectory(prefix="lexgroup-") as directory:
            paths = [Path(directory, str(index)) for index in range(len(new_blobs))]
            for path, blob in zip(paths, new_blobs.values(), strict=True):
                path.write_bytes(blob.data)
            request = os.fsencode("".join(f"{path.as_posix()}\n" for path in paths))
            options = ("-w", "--no-filters", "--stdin-paths")
            object_ids = self.run_command("hash-object", *options, stdin=request).split()
        pairs = zip(new_blobs.items(), object_ids, strict=True)
        return {path: Blob(blob.mode, object_id) for (path, blob), object_id in pairs}

    def merge_lines(self, versions: Sequence[bytes], *options: str) -> bytes | None:
        """Return git's merge of the base, local and remote `versions`, or None on a conflict."""
        with tempfile.TemporaryDirectory(prefix="lexgroup-") as directory:
            for name, data in zip(("base", "local", "remote"), versions, strict=True):
                Path(directory, name).write_bytes(data)
            with suppress(LexgroupError):
                arguments = (*options, "local", "base", "remote")
                return run_git(Path(directory), "merge-file", "--stdout", *arguments)
        return None

    def list_commits(self, base: str, commit: str, path: str) -> list[tuple[str, str]]:
        """Return the id and author of each commit after `base` that changed `path`, oldest
        first.
        """
        options = ("--format=%H %an", "--reverse", "--no-merges", "--no-show-signature")
        output = self.run_command(
            "--literal-pathspecs", "log", *options, f"{base}..{commit}", "--", path
        )
        return [(line.partition(" ")[0], line.partition(" ")[2]) for line in output.splitlines()]
