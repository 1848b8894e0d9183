"""Read a resource's files uniformly from a directory, an archive or a single file.

NLTK's path pointers reject symlinked and group-writable data, which shared servers often have. A
zip is read directly, and a tar through a temporary zip. Only `copy` writes to a member's path, and
it rejects path traversal.
"""

import gzip
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import weakref
import zlib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import IO
from zipfile import BadZipFile, ZipFile

from lexgroup.util.errors import FileError
from lexgroup.util.files import wrap_os_errors
from lexgroup.util.names import DEVICE_NAMES

MAX_FILE_BYTES = 500_000_000
MAX_COPY_BYTES = 2_000_000_000
_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2")
_DECOMPRESSION_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)
_DEVICE_NAME = re.compile(rf"^(?:{DEVICE_NAMES})(?=\.|$)", re.IGNORECASE)


class FileTree:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._archive: ZipFile | None = None
        with wrap_os_errors(path, "read"):
            if path.is_dir():
                self.names = sorted(_walk_files(path))
            elif path.name.lower().endswith((".zip", *_TAR_SUFFIXES)):
                try:
                    is_zip = path.suffix.lower() == ".zip"
                    self._archive = ZipFile(path if is_zip else self._convert_tar_to_zip())
                except BadZipFile as error:
                    raise FileError(path, f"damaged zip: {error}") from None
                self.names = sorted(n for n in self._archive.namelist() if not n.endswith("/"))
            else:
                path.stat()
                self.path, self.names = path.parent, [path.name]

    def _convert_tar_to_zip(self) -> IO[bytes]:
        """Copy the tar's regular files to a temporary zip: a compressed tar cannot seek cheaply."""
        zip_stream = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, zip_stream.close)
        total_bytes = 0
        with self.path.open("rb") as tar_stream, ZipFile(zip_stream, "w") as archive:
            try:
                with tarfile.open(fileobj=tar_stream, errors="replace") as tar:
                    for member in tar:
                        total_bytes += member.size
                        _check_size(self.path, total_bytes, MAX_COPY_BYTES)
                        if member.isfile() and (content := tar.extractfile(member)):
                            with archive.open(member.name.removeprefix("./"), "w") as output:
                                shutil.copyfileobj(content, output)
                    # The decompressor verifies its checksum only at the end of the stream.
                    tar.fileobj.read(tarfile.RECORDSIZE * 100)
            except (tarfile.TarError, *_DECOMPRESSION_ERRORS) as error:
                reason = str(error).splitlines()[0].rstrip(":")
                raise FileError(self.path, f"cannot unpack the tar archive: {reason}") from None
        return zip_stream

    def find(self, pattern: str) -> list[str]:
        """Return the names, at any depth, that end in the glob `pattern`: `frames/*.xml`."""
        matches = (name for name in self.names if fnmatchcase(f"/{name}", f"*/{pattern}"))
        return [name for name in matches if "/." not in f"/{name}"]

    def read(self, name: str) -> bytes:
        """Return the content of `name`, decompressed if it ends in `.gz` or `.xz`."""
        data = self._read_raw(name)
        if name.lower().endswith((".gz", ".xz")):
            module = gzip if name.lower().endswith(".gz") else lzma
            try:
                with module.open(BytesIO(data)) as stream:
                    data = stream.read(MAX_FILE_BYTES + 1)
            except _DECOMPRESSION_ERRORS as error:
                raise FileError(self.path / name, f"damaged {module.__name__}: {error}") from None
            _check_size(self.path / name, len(data), MAX_FILE_BYTES)
        return data

    def copy(self, names: Iterable[str], directory: Path, *, strip_prefix: str = "") -> None:
        """Copy `names` into `directory`, removing `strip_prefix` from their paths.

        A name that Windows reserves gets an underscore, on every platform: `con_.xml`.
        """
        names = list(names)
        _check_size(self.path, sum(map(self._get_size, names)), MAX_COPY_BYTES)
        for name in names:
            # Windows path syntax is the superset: both kinds of slash, and drives.
            relative = PureWindowsPath(name.removeprefix(strip_prefix))
            if relative.anchor or any(":" in p or not p.strip(". ") for p in relative.parts):
                raise FileError(self.path, f"refused: “{name}” is outside the output directory.")
            target = directory.joinpath(*(_DEVICE_NAME.sub(r"\g<0>_", p) for p in relative.parts))
            with wrap_os_errors(target, "write"):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(self._read_raw(name))

    def _get_size(self, name: str) -> int:
        if self._archive:
            return self._archive.getinfo(name).file_size
        with wrap_os_errors(self.path / name, "read"):
            return (self.path / name).stat().st_size

    def _read_raw(self, name: str) -> bytes:
        path = self.path / name
        _check_size(path, self._get_size(name), MAX_FILE_BYTES)
        with wrap_os_errors(path, "read"):
            try:
                return self._archive.read(name) if self._archive else path.read_bytes()
            except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
                raise FileError(path, f"damaged zip: {error}") from None


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise FileError(path, f"larger than the limit of {limit:,} bytes")


def _walk_files(root: Path) -> Iterator[str]:
    def raise_error(error: OSError) -> None:
        raise error

    seen = set()
    for directory, subdirectories, files in os.walk(root, onerror=raise_error, followlinks=True):
        if (real_path := os.path.realpath(directory)) in seen:
            subdirectories.clear()
            continue
        seen.add(real_path)
        prefix = Path(directory).relative_to(root)
        yield from ((prefix / file).as_posix() for file in files)
