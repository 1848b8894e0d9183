"""Fuzz each screen with random keys. The editor has a separate fuzz test."""

import random
from functools import partial

import pytest

from lexgroup.tui.adjudication.screen import AdjudicationScreen
from lexgroup.tui.agreement.screen import AgreementScreen
from lexgroup.tui.links.screen import LinksScreen
from lexgroup.tui.queue.screen import QueueScreen
from lexgroup.tui.tagging.screen import TaggingScreen
from tests.lexicons import write_final, write_pass
from tests.trials import start_trial, tag_as
from tests.tui.driving import run_screen

KEYS = [
    *'1122334 aAbcdeefFgGhjjklmnnNoprRsttTuuvVwxyyz[]]+-/?%"*',
    *["<enter>"] * 10,
    *["<escape>"] * 7,
    *("<tab>", "<shift+tab>", "<left>", "<right>", "<down>", "<up>", "<home>", "<end>"),
]


def create_adjudication_screen(project):
    write_pass(project, "shake-v", "ann", "1 2 3 shake_off#1 | 4 5 6 | 7 | 8 9")
    write_pass(project, "shake-v", "bob", "1 2 5 | 3 6 | 4 | 7 8 9 | shake_up#1")
    return AdjudicationScreen(project, project.adjudication("shake", "cy"), anonymous=False)


def create_links_screen(project):
    write_final(project, "leave-v", "1 5 8 | 2 3 4 6 7 9 | 10 12 13 | 11 14")
    return LinksScreen(project, "leave", "cy")


def create_tagging_screen(project):
    start_trial(project)
    tag_as(project, ana="g1 2 g2 none")
    return TaggingScreen(project, project.tagging("shake", "cy"))


def create_agreement_screen(project):
    start_trial(project)
    tag_as(project, ana="g1 g2 g2 none", ben="g1 g3 g3 g3")
    return AgreementScreen(project, partial(project.agreement, ["shake"]), "cy")


def create_queue_screen(project):
    create_agreement_screen(project)
    write_pass(project, "ferret-v", "ann", "1 | 2 3")
    write_pass(project, "ferret-v", "bob", "1 2 3")
    return QueueScreen(project.root, "cy")


@pytest.mark.parametrize(
    "create_screen",
    [
        create_adjudication_screen,
        create_links_screen,
        create_tagging_screen,
        create_agreement_screen,
        create_queue_screen,
    ],
)
async def test_random_keys_cause_no_crash_or_invalid_file(project, create_screen):
    async with run_screen(create_screen(project)) as user:
        keys = random.Random(1).choices(KEYS, k=150)
        for start in range(0, len(keys), 30):
            await user.type(*keys[start : start + 30])
    assert not user.app.return_code
    assert [status.problems for status in project.status() if status.problems] == []
