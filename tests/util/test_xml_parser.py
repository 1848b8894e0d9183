import socket
from contextlib import suppress

import pytest

from lexgroup.util.errors import FileError
from lexgroup.util.xml_parser import parse_xml

OUTSIDE = [
    '<!DOCTYPE a [<!ENTITY e SYSTEM "{}">]><a>&e;</a>',
    '<!DOCTYPE a [<!ENTITY % p SYSTEM "{}"> %p;]><a>&e;</a>',
    '<!DOCTYPE a SYSTEM "{}"><a>&e;</a>',
    '<a xmlns:x="http://www.w3.org/2001/XInclude"><x:include href="{}" parse="text"/></a>',
]


def parse_text(document, recover):
    with suppress(FileError):
        return "".join(parse_xml(document.encode(), "a.xml", recover=recover).itertext())
    return ""


@pytest.mark.parametrize("recover", [False, True])
@pytest.mark.parametrize("document", OUTSIDE)
def test_no_other_file_or_host_is_read(tmp_path, document, recover):
    for content in ("hunter2", '<!ENTITY e "hunter2">'):
        (tmp_path / "secret").write_text(content)
        assert "hunter2" not in parse_text(document.format((tmp_path / "secret").as_uri()), recover)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        parse_text(document.format(f"http://127.0.0.1:{server.getsockname()[1]}/"), recover)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_entity_bomb_and_deep_nesting_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    bomb = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'
    for document in (bomb, "<a>" * 5000 + "</a>" * 5000):
        with pytest.raises(FileError, match="malformed XML"):
            parse_xml(document.encode(), "a.xml")
    assert len(parse_text(bomb, recover=True)) < 10_000_000


def test_internal_entities_resolve_and_errors_have_a_line():
    assert parse_text('<!DOCTYPE a [<!ENTITY e "é">]><a>caf&e;</a>', recover=False) == "café"
    with pytest.raises(FileError, match=r"a\.xml:2:"):
        parse_xml(b"<a>\n<b></a>", "a.xml")
