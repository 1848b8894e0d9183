from lexgroup.corpus.parsing import Parser
from lexgroup.util.extras import MissingExtraError
from tests.lexicons import write_pass
from tests.taggers import needs_parser


@needs_parser
async def test_pattern_dialog_previews_matching_sentences(project, editor, saved):
    write_pass(project, "devour-v", "a", "3 4 | 1 2", status="draft")
    async with editor("devour") as ui:
        await ui.type("=")
        await ui.app.workers.wait_for_complete()
        await ui.wait_for_text("match a pattern")
        await ui.type("OBJ=[fo")
        await ui.wait_for_text("[Food]")
        await ui.type("<tab>")
        await ui.wait_for_text("✓ he devoured three sandwiches")
        await ui.type("<enter>", "obj=novel")
        await ui.wait_for_text("✗ group 2: She devoured his novels")
        await ui.type("<escape>")
        assert saved("devour-v").groups[0].patterns == ("obj=[Food]", "obj=novel")
        await ui.type("u")
    assert saved("devour-v").groups[0].patterns == ()


async def test_invalid_pattern_keeps_dialog_open_without_parser(editor, saved, monkeypatch):
    def raise_missing_extra(*arguments):
        raise MissingExtraError("Parsing text needs spacy.")

    monkeypatch.setattr(Parser, "parse_sentences", raise_missing_extra)
    async with editor("devour") as ui:
        await ui.type("n=")
        await ui.wait_for_text("Parsing text needs spacy.")
        await ui.type("obj=[/b", "<escape>")
        await ui.wait_for_text("Line 1:")
        await ui.type(*["<backspace>"] * 3, "*", "<escape>")
    assert saved("devour-v").groups[0].patterns == ("obj=*",)
