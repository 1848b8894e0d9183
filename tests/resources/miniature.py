"""A WordNet of three synsets, a loopback server, and a mock micromamba."""

import hashlib
import io
import sys
import tarfile
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The first two synsets are each other's hypernym.
DATA = """\
  1 WordNet {version} Copyright 2006 by Princeton University.
00000100 32 v 02 call 0 name 0 002 @ 00000200 v 0000 $ 00000300 v 0000 01 + 08 00 | dub; "call it X"
00000200 32 v 01 label 0 001 @ 00000100 v 0000 01 + 08 00 | assign a label to
00000300 41 v 02 call 1 call_up 0 001 $ 00000100 v 0000 02 + 09 00 + 02 02 | summon
"""
INDEX = """\
call v 2 0 2 0 00000300 00000100
call_up v 1 0 1 0 00000300
label v 1 0 1 0 00000200
name v 1 0 1 0 00000100
"""
CALL_KEYS = ("call%2:41:01::", "call%2:32:00::")


def build_wordnet_files(version="3.0", prefix=""):
    return {f"{prefix}data.verb": DATA.format(version=version), f"{prefix}index.verb": INDEX}


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return directory


def create_zip(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()


def create_tar(files, compression="gz"):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


class Server(ThreadingHTTPServer):
    def __init__(self, ssl_context=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"{'https' if ssl_context else 'http'}://127.0.0.1:{self.server_port}"
        if ssl_context:
            self.socket = ssl_context.wrap_socket(self.socket, server_side=True)
        self.files, self.requests = {}, []
        self.truncate_archives, self.delay = False, 0
        # One for each of the next requests: an HTTP status code, "stall" or "reset".
        self.failures, self.retry_after = [], "0"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve_corpus(self, corpus, files, checksum=None):
        archive = self.files[f"/{corpus}.zip"] = create_zip(files)
        checksum = checksum or hashlib.md5(archive).hexdigest()
        package = (
            f'<package id="{corpus}" url="{self.url}/{corpus}.zip" checksum="{checksum}" '
            f'subdir="corpora" size="{len(archive)}" unzipped_size="1"/>'
        )
        self.files["/index.xml"] = f"<nltk_data><packages>{package}</packages></nltk_data>".encode()

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        time.sleep(self.server.delay)
        if self.server.failures:
            self.send_failure(self.server.failures.pop(0))
            return
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(
            body[:50] if self.server.truncate_archives and "zip" in self.path else body
        )

    def send_failure(self, failure):
        if failure == "stall":
            self.rfile.read()  # Returns when the client disconnects.
        elif failure != "reset":
            self.send_response(failure)
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()

    def log_message(self, *_):
        pass


def mock_micromamba(directory, corpora, extra_code=""):
    """Create a program that unpacks `corpora` as conda does, and return its log's path."""
    source, log = write_files(directory / "package", corpora), directory / "runs"
    program = write_files(directory, {"bin/micromamba": ""}) / "bin/micromamba"
    program.write_text(
        f"#!{sys.executable}\n"
        "import os, shutil, sys, time\n"
        "if '--quiet' in sys.argv: os.dup2(os.open(os.devnull, os.O_WRONLY), 2)\n"
        "package = os.environ['CONDA_PKGS_DIRS'] + '/nltk_data-2022.05.27-0'\n"
        f"shutil.copytree({str(source)!r}, package + '/lib/nltk_data/corpora')\n"
        f"print(*sys.argv[1:], file=open({str(log)!r}, 'a'), flush=True)\n"
        f"{extra_code}\n"
    )
    program.chmod(0o755)
    return log
