"""Retries, certificates, conda's errors, and the fallback pins of `init`."""

import shutil
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.resources import Resources, download, sources
from lexgroup.resources.catalog import find_release
from lexgroup.resources.install import Installer
from lexgroup.util.errors import PinFallbackWarning, ResourceError
from tests.resources.miniature import (
    CALL_KEYS,
    Server,
    build_wordnet_files,
    create_zip,
    mock_micromamba,
    write_files,
)

WORDNET = build_wordnet_files(prefix="wordnet/")
FRAME_FILE = '<frameset><predicate lemma="call"><roleset id="call.01"/></predicate></frameset>'
# Resolved on import, because the `bare` fixture replaces PATH.
OPENSSL = shutil.which("openssl")


def serve_propbank(server):
    newest = find_release("propbank", "3.4")
    archive = create_zip({"top/frames/call.xml": FRAME_FILE})
    server.files[f"/{newest.repository}/archive/{newest.commit}.zip"] = archive


@pytest.fixture
def delays(monkeypatch):
    """The seconds that downloads would have slept."""
    recorded = []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=recorded.append))
    return recorded


@pytest.mark.parametrize("failures", [[429], [503, 502, 500], ["stall"], ["reset"]])
def test_transient_failures_are_retried(empty_data_directory, server, monkeypatch, failures):
    if "stall" in failures:
        monkeypatch.setattr(download, "_TIMEOUT_SECONDS", 0.2)
    serve_propbank(server)
    server.failures = list(failures)
    assert Installer().install_best("propbank") == "3.4"
    assert len(server.requests) == len(failures) + 1


@pytest.mark.parametrize(
    ("status_code", "retry_after", "expected_delays"),
    [(429, "0", [0.001, 0.002, 0.004]), (429, "7", [7, 7, 7]), (429, "3600", []), (404, "0", [])],
)
def test_retry_delays(
    empty_data_directory, server, delays, status_code, retry_after, expected_delays
):
    server.failures, server.retry_after = [status_code] * 9, retry_after
    with pytest.raises(ResourceError, match=f"answered {status_code}"):
        Installer().install("propbank", "3.4")
    assert delays == expected_delays


def test_server_that_times_out_twice_is_not_asked_again(empty_data_directory, server, monkeypatch):
    monkeypatch.setattr(download, "_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(download, "_RETRY_TIMEOUT_SECONDS", 0.3)
    server.failures = ["stall"] * 9
    installer = Installer()
    for name in ("propbank", "verbnet"):
        with pytest.raises(ResourceError, match=r"did not answer in 0\.3 seconds"):
            installer.install(name, "3.4")
    assert len(server.requests) <= 2


def test_init_explains_an_older_pin_and_its_command_works(empty_data_directory, server, tmp_path):
    write_files(tmp_path / "nltk/corpora", WORDNET | {"propbank/frames/call.xml": FRAME_FILE})
    server.failures = [429] * 4
    result = CliRunner().invoke(cli, ["init", "--semcor", "none"])
    assert "PropBank 1.0" in result.stdout
    assert "`lexgroup migrate --propbank 3.4`.\n  github: 127.0.0.1 answered 429" in result.stderr
    assert "SemCor" not in result.stderr
    serve_propbank(server)
    assert CliRunner().invoke(cli, ["migrate", "--propbank", "3.4"]).exit_code == 0
    assert 'propbank = "3.4"' in (tmp_path / "lexgroup.toml").read_text()


def test_noncommercial_framenet_is_never_a_fallback(empty_data_directory, tmp_path):
    frame = '<frame xmlns="http://framenet.icsi.berkeley.edu" name="Giving"/>'
    write_files(tmp_path / "nltk/corpora", {"framenet_v15/frame/Giving.xml": frame})
    with pytest.warns(PinFallbackWarning, match=r"migrate --framenet 1\.7"):
        assert Installer().install_best("framenet") == "none"
    assert Resources({"framenet": "1.5"}).framenet.list_target_ids() == ("Giving",)


@pytest.mark.skipif(not OPENSSL, reason="openssl is not on PATH")
def test_certificate_error_has_advice_that_works(empty_data_directory, tmp_path, monkeypatch):
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    options += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run([OPENSSL, *options.split()], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    server = Server(context)
    try:
        server.serve_corpus("wordnet", WORDNET)
        monkeypatch.setenv("LEXGROUP_NLTK_URL", f"{server.url}/index.xml")
        with pytest.raises(ResourceError, match=r"(?s)certificate of .*SSL_CERT_FILE") as caught:
            Resources().get("wordnet")
        assert "install micromamba" not in str(caught.value)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    finally:
        server.stop()


@pytest.mark.parametrize(
    ("platform", "expected"), [("darwin", "osx-64"), ("linux", "linux-64"), ("win32", "win-64")]
)
def test_conda_is_asked_for_a_published_platform(
    empty_data_directory, tmp_path, monkeypatch, platform, expected
):
    monkeypatch.setenv("CONDA_SUBDIR", "linux-aarch64")
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform=platform))
    mock_micromamba(
        tmp_path, WORDNET, extra_code=f"assert os.environ['CONDA_SUBDIR'] == {expected!r}"
    )
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


@pytest.mark.parametrize(
    ("stderr", "expected"),
    [
        ("warning  libmamba w\nerror    libmamba No solution\n a\n b\n c", "No solution a b c\n"),
        ("\nPackagesNotFoundError: nltk_data\na\nb\nc", "PackagesNotFoundError: nltk_data a"),
        ("no https://ana:secret@mirror.test/t/secret/x found", "no https://mirror.test found"),
        ("", "exit status 1"),
    ],
)
def test_conda_error_is_reported(empty_data_directory, tmp_path, stderr, expected):
    mock_micromamba(tmp_path, WORDNET, extra_code=f"sys.exit({stderr!r})")
    with pytest.raises(ResourceError, match=f"micromamba failed: {expected}"):
        Resources().get("wordnet")
