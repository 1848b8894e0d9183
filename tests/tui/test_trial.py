from functools import partial

import pytest

from lexgroup.corpus.trial.operations import list_gold_instances
from lexgroup.model import edits
from lexgroup.tui.agreement.screen import AgreementScreen
from lexgroup.tui.queue.screen import QueueScreen
from lexgroup.tui.tagging.screen import TaggingScreen
from tests.lexicons import format_partition, resolve_keys, write_final
from tests.trials import start_trial, tag_as
from tests.tui.driving import run_screen


@pytest.fixture(autouse=True)
def sampled_instances(project):
    return start_trial(project).uses


def run_tagging_screen(project, user="ana", size=(80, 24)):
    return run_screen(TaggingScreen(project, project.tagging("shake", user)), size)


def read_saved_tags(project, user="ana"):
    session = project.tagging("shake", user)
    return [session.get_tags(instance.id) for instance in session.instances]


async def test_group_key_saves_tag_and_advances(project):
    async with run_tagging_screen(project) as user:
        assert "final label 2" in user.text
        assert "final reason 2" in user.text
        await user.type("2nx")
        assert "Instance 4 of 4" in user.text
        assert read_saved_tags(project) == [("shake-v.2",), ("none",), ("not-this-verb",), ()]


async def test_group_examples_prefer_the_verb_to_its_synonyms(project):
    write_final(project, "melt-v", "1 2 3 | 4 5 6")
    project.sample("melt", size=2)
    async with run_screen(TaggingScreen(project, project.tagging("melt", "ana"))) as user:
        assert "“melt butter”" in user.text
        assert "melting into the" in user.text
        assert "fade" not in user.text


async def test_undo_restores_position_and_reopening_resumes(project):
    async with run_tagging_screen(project) as user:
        await user.type("123uu")
        assert "Instance 2 of 4" in user.text
        assert read_saved_tags(project) == [("shake-v.1",), (), (), ()]
        await user.type("r")
    async with run_tagging_screen(project) as user:
        assert "Instance 3 of 4" in user.text


async def test_sense_tags_multiple_tags_and_comment_are_saved(project, sampled_instances):
    async with run_tagging_screen(project) as user:
        await user.type("c", "NP[/human] 1 n", "<enter>")
        assert "NP[/human] 1 n" in user.text
        await user.type("<space>", "3", "s", "<down>", "<enter>", "/", "5", "<enter>")
    first, fifth = resolve_keys(project, "shake-v", "1 5")
    assert read_saved_tags(project) == [("shake-v.1", "shake-v.3"), (first,), (fifth,), ()]
    assert (
        project.tagging("shake", "ana").history.value.get_judgement(sampled_instances[0].id).comment
        == "NP[/human] 1 n"
    )


async def test_context_toggles_and_tagging_works_in_tiny_terminal(project):
    async with run_tagging_screen(project, size=(200, 50)) as user:
        sentence = user.screen.pane.blocks[0].plain
        await user.type("m")
        assert sentence in user.screen.pane.blocks[0].plain != sentence
        await user.pilot.resize_terminal(20, 5)
        await user.type("1")
        await user.pilot.resize_terminal(80, 24)
        await user.wait_for_text("Instance 2 of 4")


async def test_the_word_stays_in_view_in_a_long_context(project, tmp_path):
    filler = f"{'And so on, ' * 44}and on. "
    (tmp_path / "long.txt").write_text(f"{filler * 2}Zoe shook it. {filler * 2}")
    project.sample("shake", [tmp_path / "long.txt"])
    async with run_tagging_screen(project) as user:
        await user.type("m")
        await user.wait_for_text("And so on")
        await user.wait_for_text("shook")


async def test_other_annotators_tags_are_hidden_until_all_are_tagged(project):
    tag_as(project, benedict="g3 g3 g3 g3")
    async with run_tagging_screen(project) as user:
        await user.type("1v")
        assert user.app.screen is user.screen
        await user.type("g")
        assert "benedict" not in user.text
        assert "group 3" not in user.text
        await user.type("<escape>", "333v")
        await user.wait_for_text("benedict: group 3")


async def test_retagging_after_viewing_the_agreement_keeps_the_first_tag(project):
    tag_as(project, benedict="g3 g3 g3 g3")
    async with run_tagging_screen(project) as user:
        await user.type("3331v")
        await user.wait_for_text("benedict: group 3")
        await user.type("q", "u", "3")
    assert read_saved_tags(project) == [("shake-v.3",)] * 4
    assert project.agreement().entries[0].coarse == 0.75


async def test_gold_standard_records_causes_and_copies_tags(project):
    tag_as(project, ana="g1 g1 g2 g2", ben="g1 g2 g2 g3")
    async with run_screen(TaggingScreen(project, project.gold_standard("shake", "cy"))) as user:
        assert "Difference 1 of 2" in user.text
        await user.type("w", "vague", "<enter>", "t", "<down>", "<enter>", "1")
        assert "Difference 2: group 1." in user.text
    assert [instance.tags for instance in list_gold_instances(project.workspace, "shake")] == [
        (f"shake-v.{n}",) for n in "1221"
    ]
    assert project.agreement().as_json()["entries"][0]["causes"] == {"vague-context": 1}


def run_agreement_screen(project):
    tag_as(project, ana="g1 g2 g2 g3", ben="g1 g3 g3 g3")
    return run_screen(AgreementScreen(project, partial(project.agreement, ["shake"]), "cy"))


async def test_merge_keeps_larger_group_label_and_recomputes_agreement(project):
    final = project.open_final("shake")
    project.amend(
        final, edits.move(final.value, resolve_keys(project, "shake-v", "4"), "3"), "why", "cy"
    )
    project.sample("shake", size=4)
    async with run_agreement_screen(project) as user:
        assert "+50.0" in user.text
        await user.type("m", "one meaning", "<enter>")
        await user.wait_for_text("group 100.0%")
    final = project.open_final("shake").value
    assert format_partition(project, final) == "1 2 3 | 4 5 6 7 8 9"
    assert final.group("3").label == "final label 3"


async def test_regroup_key_opens_editor_at_confused_group(project):
    async with run_agreement_screen(project) as user:
        await user.type("e")
        await user.wait_for_text("Group 2")
        assert type(user.app.screen).__name__ == "EditorScreen"


async def test_queue_opens_trial_and_shows_verdict(project):
    tag_as(project, ana="g1 g2 g2 g3", ben="g1")
    async with run_screen(QueueScreen(project.root, "ben")) as user:
        await user.wait_for_text("You have 3 instances to tag")
        await user.type("<enter>")
        await user.wait_for_text("Instance 2 of 4")
        await user.type("221q")
        await user.wait_for_text("75% ✗")
        await user.type("T", "y")
        await user.wait_for_text("trial 2")
