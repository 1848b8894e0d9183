"""File paths and URLs of the site's pages."""

from unicodedata import normalize
from urllib.parse import quote

from lexgroup.store.layout import encode_file_name

INDEX_PAGE = "index.html"
ENTRIES, LETTERS, ASSETS = SUBDIRECTORIES = "entries", "letters", "assets"
NO_LETTER = "other"


def get_entry_path(entry: str) -> str:
    return f"{ENTRIES}/{encode_file_name(entry)}.html"


def get_initial_letter(entry: str) -> str:
    first = normalize("NFD", entry)[0]
    return first if "a" <= first <= "z" else NO_LETTER


def get_letter_path(letter: str) -> str:
    return f"{LETTERS}/{letter}.html"


def get_entry_url(entry: str) -> str:
    """Return the URL of `entry`, relative to the site root."""
    return quote(get_entry_path(entry))


def format_anchor(name: str) -> str:
    """Return the URL fragment for the group id or sense key `name`."""
    return f"#{quote(name, safe=':')}"
