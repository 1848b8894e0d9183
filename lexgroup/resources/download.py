"""One HTTP download, retried on transient failures and checked for length and checksum.

NLTK's packages are transferred here too. NLTK's downloader refuses private, loopback and proxied
addresses, which mirrors use, and it accepts no SSL context and does not retry.
"""

import hashlib
import ssl
import time
from collections.abc import Mapping
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, build_opener

import truststore

from lexgroup.resources.file_tree import MAX_COPY_BYTES
from lexgroup.util.errors import ResourceError
from lexgroup.util.progress import Progress, report_step

_CHUNK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 10
# GitHub generates an archive on request, so a connected server gets longer on a retry.
_RETRY_TIMEOUT_SECONDS = 30
_BACKOFF_SECONDS = (1.0, 2.0, 4.0)
_MAX_RETRY_AFTER_SECONDS = 60
_TRANSIENT_STATUS_CODES = frozenset({408, 429, 500, 502, 503, 504})


class UnreachableError(ResourceError):
    """The server is unreachable, so further requests to it are skipped."""


class CertificateError(UnreachableError):
    """The server's TLS certificate failed verification."""


class _TransientError(ResourceError):
    """A failure that a retry may avoid."""

    retry_after_seconds = 0


class _RateLimitError(_TransientError, UnreachableError):
    """The server answered HTTP 429."""


class _TimeoutError(_TransientError, UnreachableError):
    """The connection timed out."""


class _ReadTimeoutError(_TimeoutError):
    """The server accepted the connection, and then timed out."""


def download_file(
    url: str, path: Path, progress: Progress, label: str, digests: Mapping[str, str] | None = None
) -> None:
    """Write `url` to `path`. `digests` are the expected checksums, by algorithm name.

    A transient failure is retried after each delay in `_BACKOFF_SECONDS`, but a timeout only once:
    a firewall that drops packets must not delay the next source for long.
    """
    if not url.lower().startswith(("http://", "https://")):
        raise ResourceError("its address must start with http:// or https://")
    timeout_seconds, timeout_count = _TIMEOUT_SECONDS, 0
    for backoff_seconds in (*_BACKOFF_SECONDS, None):
        try:
            return _download_once(url, path, progress, label, digests or {}, timeout_seconds)
        except _TransientError as error:
            timeout_count += isinstance(error, _TimeoutError)
            is_delay_too_long = error.retry_after_seconds > _MAX_RETRY_AFTER_SECONDS
            if backoff_seconds is None or timeout_count > 1 or is_delay_too_long:
                raise
            if isinstance(error, _ReadTimeoutError):
                timeout_seconds = _RETRY_TIMEOUT_SECONDS
            with report_step(progress, f"{label}: retrying, because {error}"):
                time.sleep(max(backoff_seconds, error.retry_after_seconds))
    return None


def _download_once(
    url: str,
    path: Path,
    progress: Progress,
    label: str,
    digests: Mapping[str, str],
    timeout_seconds: float,
) -> None:
    response, host = _open_url(url, timeout_seconds)
    with response, path.open("w+b") as stream:
        size: int | None = response.length

        def read_chunk() -> bytes:
            try:
                return response.read(_CHUNK_BYTES)
            except TimeoutError:
                raise _ReadTimeoutError(f"the download from {host} timed out") from None
            except (OSError, HTTPException):
                raise _TransientError(f"the download from {host} was truncated") from None

        for chunk in progress(iter(read_chunk, b""), label, size and size // _CHUNK_BYTES + 1):
            stream.write(chunk)
            if stream.tell() > MAX_COPY_BYTES:
                raise ResourceError(f"{host} sent more than {MAX_COPY_BYTES:,} bytes")
        if size is not None and stream.tell() != size:
            raise _TransientError(f"the download from {host} was truncated")
        for algorithm, expected in digests.items():
            stream.seek(0)
            if hashlib.file_digest(stream, algorithm).hexdigest() != expected.lower():
                raise ResourceError(f"the download from {host} does not match its checksum")


def _open_url(url: str, timeout_seconds: float) -> tuple[HTTPResponse, str | None]:
    """Return the response and its host. A mirror's URL may hold a token, so messages omit it."""
    # Some Pythons have no CA store of their own. The default paths add SSL_CERT_FILE.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    host = None
    try:
        host = urlsplit(url).hostname
        return build_opener(HTTPSHandler(context=context)).open(url, timeout=timeout_seconds), host
    except HTTPError as error:
        error.close()
        raise _convert_http_error(error, host) from None
    except TimeoutError:
        raise _ReadTimeoutError(f"{host} did not answer in {timeout_seconds} seconds") from None
    except (OSError, HTTPException, ValueError) as error:
        raise _convert_connection_error(error, host) from None


def _convert_http_error(error: HTTPError, host: str | None) -> ResourceError:
    message = f"{host} answered {error.code} {error.reason}"
    if error.code not in _TRANSIENT_STATUS_CODES:
        return ResourceError(message)
    is_rate_limited = error.code == HTTPStatus.TOO_MANY_REQUESTS
    converted = _RateLimitError(message) if is_rate_limited else _TransientError(message)
    if (retry_after := error.headers.get("Retry-After", "").strip()).isdecimal():
        converted.retry_after_seconds = int(retry_after)
    return converted


def _convert_connection_error(error: Exception, host: str | None) -> ResourceError:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        detail = getattr(cause, "verify_message", cause)
        return CertificateError(f"the certificate of {host} cannot be verified ({detail})")
    # The text of an InvalidURL exception quotes the URL.
    detail = cause if isinstance(error, URLError) else type(error).__name__
    message = f"the server cannot be reached ({detail})"
    if isinstance(cause, TimeoutError):
        return _TimeoutError(message)
    if isinstance(cause, (ConnectionResetError, ConnectionAbortedError, ssl.SSLEOFError)):
        return _TransientError(message)
    return UnreachableError(message)
