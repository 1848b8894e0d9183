import pytest

from lexgroup.resources.cache import Cache


@pytest.fixture
def computed():
    return []


@pytest.fixture
def fetch(tmp_path, monkeypatch, computed):
    monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path))

    def compute_results(items):
        computed.extend(items)
        return ((item, item.upper().encode()) for item in reversed(items))

    return lambda items, version=1: Cache("test", version).fetch(items, compute_results)


def test_results_are_computed_once_per_cache_key(fetch, computed):
    assert fetch(["a", "b", "a"]) == [b"A", b"B", b"A"]
    assert fetch(["b", "c"]) == [b"B", b"C"]
    assert fetch(["b"], version=2) == [b"B"]
    assert computed == ["a", "b", "c", "b"]


def test_corrupt_cache_is_recreated(fetch, computed):
    fetch(["a"])
    Cache("test", 1).path.write_bytes(b"rubbish" * 1000)
    assert fetch(["a"]) == fetch(["a"]) == [b"A"]
    assert computed == ["a", "a"]


def test_unwritable_cache_raises_no_error(fetch, tmp_path):
    (tmp_path / "cache").touch()
    assert fetch(["a"]) == [b"A"]
