import pytest

from lexgroup.model import Criterion, edits
from tests.lexicons import resolve_keys, write_final, write_pass

MARKUP = "NP1[agent] CALL [that S] NP[/human]"


async def test_label_input_triggers_no_actions(editor, saved, partition):
    label = "quid 12 nx? sums"
    async with editor("develop") as ui:
        await ui.type("nl", label + "x", "<backspace>", "!", "<enter>", "1")
    assert saved("develop-v").groups[0].label == label + "!"
    assert partition("develop-v") == "1 2"


async def test_label_is_never_parsed_as_markup(editor, monkeypatch):
    monkeypatch.setattr("lexgroup.tui.editor.screen._REPORT_SECONDS", 0)  # until the next key
    async with editor("call", size=(200, 50)) as ui:
        await ui.type("nn", "l", MARKUP, "<enter>")
        for key in ("l", "c", "#", "e", "t", "a", "/", "<enter>", "w", "v", "m"):
            await ui.type(key, *["group 2"] * (key == "/"))
            assert MARKUP in ui.text, key
            await ui.type("<escape>")
        await ui.type(".")
        assert MARKUP in ui.screen.status_bar.text.plain
        ui.screen.notify(f"toast {MARKUP}", title="[/b]")
        await ui.wait_for_text(f"toast {MARKUP}")


async def test_control_characters_are_escaped_on_screen_and_preserved_in_file(
    project, editor, saved
):
    document = write_pass(project, "call-v", "a", "1", status="draft")
    group = document.value.groups[0].replace(label="\x1b[2Jgone\nby", note="\x07")
    project.workspace.save(document, document.value.replace(groups=(group,)))
    async with editor("call") as ui:
        await ui.type("<right>", "l")
        assert "\\x1b[2Jgone by" in ui.text
        assert "\x1b" not in ui.text
        await ui.type("<enter>", "#", "<escape>")
    assert saved("call-v").groups == (group,)


async def test_multiline_paste_is_joined_in_label(editor, saved):
    async with editor("call") as ui:
        await ui.type("nl")
        await ui.paste("first line\r\nsecond line\n")
        await ui.type("<enter>")
    assert saved("call-v").groups[0].label == "first line second line"


@pytest.mark.parametrize("newline", ["\n", "\r"])
async def test_a_long_paste_into_a_note_can_be_undone_and_redone(editor, saved, newline):
    lines = [f"line {n}" for n in range(48)]
    async with editor("call") as ui:
        await ui.type("n#", "kept", "<enter>")
        await ui.paste(newline.join(lines))
        await ui.type("<ctrl+z>")
        assert ui.app.screen.field.text == "kept\n"
        await ui.type("<ctrl+y>", "<escape>")
    assert saved("call-v").groups[0].note.split("\n") == ["kept", *lines]


async def test_a_criterion_is_added_changed_and_removed(editor, saved):
    async with editor("call") as ui:
        await ui.type("nnn", "c", "enta")
        assert "What must be true once the event has happened." in ui.text
        await ui.type("<enter>", "makes a sound", "<enter>", "j ", "<enter>")
        expected = Criterion(kind="entailment", value="makes a sound", separates=("2",))
        assert saved("call-v").groups[2].criteria == (expected,)
        await ui.type("<right>", "k", "<enter>", "!", "<enter>", " ", "<enter>")
        changed = expected.replace(value="makes a sound!", separates=("1", "2"))
        assert saved("call-v").groups[2].criteria == (changed,)
        await ui.type("d")
        assert [len(group.criteria) for group in saved("call-v").groups] == [0, 0, 0]


async def test_values_complete_from_the_project_but_not_from_this_round(project, editor, saved):
    write_pass(project, "knit-v", "elsewhere", "1 2 3")
    write_pass(project, "knit-v", "second", "1 2 3")
    write_pass(project, "call-v", "rival", "1 | 2", status="draft")
    write_final(project, "call-v", "1 | 2")
    async with editor("call", size=(120, 40)) as ui:
        await ui.type("nc", "enta", "<enter>")
        await ui.wait_for_text("elsewhere reason 1")
        assert "rival" not in ui.text
        assert "final" not in ui.text
        await ui.type("else", "<tab>", "<enter>")
    assert saved("call-v").groups[0].criteria[0].value == "elsewhere reason 1"


async def test_undistinguished_pair_opens_criterion_dialog(project, editor, saved):
    write_pass(project, "knit-v", "a", "1 | 2 | 3", status="draft")
    async with editor("knit") as ui:
        await ui.wait_for_text("3 pairs not distinguished")
        await ui.type(
            "w", "<down>", "<enter>", "dom", "<enter>", "crafts", "<enter>", "<enter>", "j"
        )
        await ui.wait_for_text("2 pairs not distinguished")
    assert saved("knit-v").groups[0].criteria[1].separates == ("3",)


async def test_examples_translations_and_also_senses_are_saved(project, editor, saved):
    async with editor("call") as ui:
        await ui.type("n", "e", "Call me Al.", "<enter>", "Call it a day.", "<escape>")
        await ui.type("t", "de nennen", "<escape>")
        await ui.wait_for_text("needs a language")
        await ui.type("<ctrl+u>", "de: nennen, heißen", "<enter>", "zh：叫，称", "<escape>")
        await ui.type("a", "12", "<enter>")
    [group] = saved("call-v").groups
    assert [example.text for example in group.examples] == ["Call me Al.", "Call it a day."]
    assert group.translations == {"de": ("nennen", "heißen"), "zh": ("叫", "称")}
    assert group.also == resolve_keys(project, "call-v", "12")


async def test_group_without_senses_is_added_with_example(editor, saved):
    async with editor("develop") as ui:
        await ui.type("+", "build on", "<enter>", "<enter>", "They develop land.", "<enter>")
    [group] = saved("develop-v").groups
    assert (group.label, group.senses) == ("build on", ())
    assert group.examples[0].text == "They develop land."


async def test_new_project_completes_default_values(editor, saved):
    async with editor("develop") as ui:
        await ui.type("n", "/", "17", "<enter>", "n", "c", "alt", "<enter>", "caus", "<tab>")
        await ui.type("<enter>")
        assert "[ ] 1 (make something new" in ui.text
        await ui.type("<enter>", "c", "dom", "<enter>", "ches", "<tab>", "<enter>", "<enter>")
    values = [criterion.value for criterion in saved("develop-v").groups[1].criteria]
    assert values == ["causative/inchoative", "chess"]


async def test_control_characters_in_completion_are_escaped(project, editor):
    write_pass(project, "knit-v", "second", "1 2 3")
    document = write_pass(project, "knit-v", "elsewhere", "1 2 3")
    criteria = (Criterion(kind="domain", value="wool\x1b[2J"),)
    project.workspace.save(document, edits.update_group(document.value, "1", criteria=criteria))
    async with editor("call") as ui:
        await ui.type("nc", "domain", "<enter>")
        await ui.wait_for_text("wool")
        await ui.type("wool", "<tab>")
        assert "\x1b" not in ui.text
