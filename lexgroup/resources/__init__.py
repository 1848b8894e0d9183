"""Fetch, index and query WordNet and the resources that refer to it."""

from lexgroup.resources.catalog import DEFAULT_PINS, NONE, TITLES, ResourceCredit, get_credit
from lexgroup.resources.pinned import Resources, choose_pins, fetch_ontonotes_verbs, get_text_corpus

__all__ = [
    "DEFAULT_PINS",
    "NONE",
    "TITLES",
    "ResourceCredit",
    "Resources",
    "choose_pins",
    "fetch_ontonotes_verbs",
    "get_credit",
    "get_text_corpus",
]
