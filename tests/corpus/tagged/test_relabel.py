import gzip

import pytest

from lexgroup import FileError, Release
from lexgroup.corpus.reader import read_instances
from tests.lexicons import resolve_keys, write_final
from tests.trials import GROUPS, link_to_one_frameset

NOUN = "dog%1:05:00::"


@pytest.fixture(params=["project", "build"])
def relabel(request, project, tmp_path):
    """Return a function that relabels a template, in which `{0}` is sense 1 of *shake*."""
    write_final(project, "shake-v", GROUPS)
    link_to_one_frameset(project, "1")
    keys = resolve_keys(project, "shake-v", "1 2 3 4")
    lexicon = project if request.param == "project" else Release(project.compile().files[1])

    def relabel_template(template, **options):
        (tmp_path / "in").write_bytes(template.format(*keys).encode())
        report = lexicon.relabel(tmp_path / "in", tmp_path / "out", **options)
        return (tmp_path / "out").read_bytes().decode(), report

    return relabel_template


def test_key_file_merges_tags_and_keeps_the_ungrouped(relabel):
    text, report = relabel(
        "\ufeff# title\r\n\nshake.v 1 {0}/50 {1}/25 {3}/25 !! unsure\nshake 2 {0} {1} U\n"
        f"dog 3 {NOUN}\n"
    )
    assert text == (
        "# title\n\nshake.v 1 shake-v.1/0.75 shake-v.2/0.25 !! unsure\nshake 2 shake-v.1 U\n"
        f"dog 3 {NOUN}\n"
    )
    assert (report.relabelled, report.kept_by_pos) == (5, {"noun": 1, "other": 1})


def test_group_without_frameset_is_written_as_its_id(relabel):
    text, report = relabel("d0.s0.t0 {0}\nd0.s0.t1 {3}\n", by="frameset")
    assert (text, report[:3]) == ("d0.s0.t0 shake.01\nd0.s0.t1 shake-v.2\n", (1, 1, 0))


@pytest.mark.parametrize(
    "template",
    [
        '<corpus>\r\n<lexelt item="shake.v"><instance id="1"><answer instance="1" senseid="{0}"/>'
        "<context>&bquo; <head>shake</head></context></instance></lexelt></corpus>",
        '<corpus><sentence><word surface_form="shake" wn30_key="{0}"/></sentence></corpus>',
    ],
)
def test_relabelled_xml_is_readable_and_otherwise_unchanged(relabel, tmp_path, template):
    assert relabel(template)[0] == template.format("shake-v.1")
    [instance] = read_instances(tmp_path / "out")
    assert (instance.entry, instance.tags) == ("shake-v", ("shake-v.1",))


def test_conllu_misc_column_is_relabelled(relabel):
    template = "1\t5%\tshake\tVERB\t_\t_\t0\troot\t_\tSense={0}|SpaceAfter=No\n\n"
    assert relabel(template)[0] == template.format("shake-v.1")


def test_semcor_words_keep_their_attributes(relabel):
    word = '<wf lemma="shake" wnsn="{}" lexsn="{}">shook</wf>'
    stale = word.format("0", "2:38:00::")
    text, report = relabel(word.format("1;99", "2:38:00::;2:99:00::") + stale)
    assert text == word.format("shake-v.1;99", "2:shake-v.1;2:99:00::") + stale
    assert report[:3] == (1, 0, 2)


def test_file_without_sense_keys_is_refused(relabel, tmp_path):
    with pytest.raises(FileError, match="no tag here"):
        relabel("They shook the tree.\n")
    assert not (tmp_path / "out").exists()


def test_command_writes_gzip_and_never_overwrites_its_input(project, run, tmp_path):
    write_final(project, "shake-v", GROUPS)
    (source := tmp_path / "in.key").write_text("shake 1 shake%2:38:00::\n")
    assert "Relabelled 1 tag" in run("relabel", source, "--out", tmp_path / "out.gz").stdout
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"shake 1 shake-v.1\n"
    assert run("relabel", source, "--out", source, "--replace").exit_code == 2
