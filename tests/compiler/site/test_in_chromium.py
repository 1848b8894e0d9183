"""Browser tests of the site, opened from disk."""

import base64
from urllib.parse import unquote

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from lexgroup.compiler.site.diffs import render_diff_page
from lexgroup.project import Project
from tests.compiler.site.browsing import (
    find_min_contrast,
    get_requested_urls,
    get_texts,
    set_emulation,
)
from tests.compiler.site.samples import MARKUP, write_develop, write_knit, write_leave
from tests.lexicons import create_test_project, write_final

LEAVE = "entries/leave-v.html"
PAGES = ("index.html", "letters/l.html", LEAVE, "diff.html", "all.html")
# The largest distance, in pixels, from an edge's end to the middle of its box's side.
MAX_EDGE_OFFSET = """
    const offsets = [...document.querySelectorAll(".band path")].flatMap((line) =>
      [[line.dataset.from, 0, "right"], [line.dataset.to, line.getTotalLength(), "left"]].map(
        ([name, length, side]) => {
          const end = line.getPointAtLength(length).matrixTransform(line.getScreenCTM());
          const box = document.querySelector(`[data-box="${name}"]`).getBoundingClientRect();
          return Math.hypot(end.x - box[side], end.y - (box.top + box.bottom) / 2);
        }));
    return [offsets.length, Math.max(...offsets)];
"""
LIST_CLIPPED_ELEMENTS = """
    return [...document.querySelectorAll(".tree *:not(svg, svg *)")]
      .filter((element) => element.clientWidth && element.scrollWidth > element.clientWidth + 1)
      .map((element) => element.outerHTML);
"""
# Whether the element's top left corner is in the viewport, with nothing over it.
IS_UNCOVERED = """
    const { left, top } = arguments[0].getBoundingClientRect();
    return arguments[0].contains(document.elementFromPoint(left + 2, top + 2));
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = create_test_project(tmp_path_factory.mktemp("a lab's #1 lexicon"))
    write_leave(project)
    write_knit(project)
    write_develop(project, "ana", "ben", "cy")
    write_final(project, "km/h-n", "1")
    write_final(project, "leaven-v", "1")
    directory = project.compile(html=True).files[-1].parent
    (directory / "diff.html").write_text(render_diff_page(project.diff("develop", "ana")))
    (directory / "all.html").write_text(render_diff_page(project.diff_all("ana")))
    return directory


def press_keys(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def wait_for(browser, condition):
    return WebDriverWait(browser, 30, poll_frequency=0.02).until(lambda _: condition())


def wait_for_target(browser):
    """Return the element that the URL's fragment names, once the navigation has finished."""
    wait_for(browser, lambda: "#" in browser.current_url)
    wait_for(browser, lambda: browser.execute_script("return document.readyState") == "complete")
    return browser.find_element("css selector", ":target")


def wait_for_results(browser):
    wait_for(browser, lambda: not get_texts(browser, "#search-status")[0].startswith("Loading"))
    return get_texts(browser, "#results li")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_legible_and_self_contained(browser, site, page):
    browser.get((site / page).as_uri())
    assert {url.partition(":")[0] for url in get_requested_urls(browser)} - {"data"} == {"file"}
    for scheme in ("light", "dark"):
        set_emulation(browser, width=320, scheme=scheme)
        ratio, text = find_min_contrast(browser)
        assert ratio >= 4.5, text
    root = "document.documentElement"
    assert browser.execute_script(f"return {root}.scrollWidth <= {root}.clientWidth")
    unnamed = "svg:not(svg svg, [aria-hidden], [role=img][aria-label])"
    assert not browser.find_elements("css selector", unnamed)
    assert len(get_texts(browser, "h1")) == 1


@pytest.mark.parametrize(
    ("query", "expected_url"),
    [
        ("Leave", LEAVE),
        ("leave.v", LEAVE),
        ("leaving", LEAVE),
        ("leaven", "entries/leaven-v.html"),
        ("km/h", "entries/km%2Fh-n.html"),
        ("leave%2:38:01::", f"{LEAVE}#leave%2:38:01::"),
        ("leave%2:38:01", f"{LEAVE}#leave%2:38:01::"),
        ("leave#1", f"{LEAVE}#leave%2:38:01::"),
        ("leave  off", f"{LEAVE}#leave_off%2:42:00::"),
        ("leave_off%2:42:00::", f"{LEAVE}#leave_off%2:42:00::"),
        ("leave-v.2", f"{LEAVE}#leave-v.2"),
        ("leave-v.7", f"{LEAVE}#leave-v.7"),
        ("away go", f"{LEAVE}#leave-v.1"),
        ("leave.01", f"{LEAVE}#leave-v.1"),
        ("future_having", f"{LEAVE}#leave-v.2"),
        ("13.3", f"{LEAVE}#leave-v.2"),
        ("giving", f"{LEAVE}#leave-v.2"),
    ],
)
def test_a_search_by_keyboard_goes_to_its_best_result(browser, site, query, expected_url):
    start = (site / "entries/knit-v.html").as_uri()
    browser.get(start)
    press_keys(browser, "/", query, Keys.ENTER)
    wait_for(browser, lambda: browser.current_url != start and get_texts(browser, "footer"))
    assert unquote(browser.current_url).endswith(f"/build/{expected_url}")
    if "#" in expected_url:
        target = wait_for(browser, lambda: browser.find_element("css selector", ":target"))
        assert target.get_attribute("id") == expected_url.partition("#")[2]


def test_arrow_keys_navigate_results_and_escape_closes_them(browser, site):
    browser.get((site / "index.html").as_uri())
    press_keys(browser, "/lea")
    assert [result.split()[0] for result in wait_for_results(browser)[:2]] == ["leave", "leaven"]
    press_keys(browser, Keys.DOWN, Keys.DOWN)
    assert browser.switch_to.active_element.text.startswith("leaven")
    press_keys(browser, Keys.ESCAPE)
    assert (wait_for_results(browser), browser.switch_to.active_element.tag_name) == ([], "input")
    press_keys(browser, "(?")
    assert get_texts(browser, "#search-status") == ["Nothing matches “lea(?”."]


def test_a_links_target_lists_the_groups_that_share_it(browser, site):
    browser.get((site / LEAVE).as_uri())
    browser.find_element("link text", "leave.02").click()
    assert wait_for(browser, lambda: wait_for_results(browser)) == [
        "leave group 1 · leave.02 go away",
        "leave group 2 · leave.02 final label 2",
    ]


def test_user_text_is_shown_verbatim(browser, site):
    browser.get((site / LEAVE).as_uri())
    for part in ("h2 span", ".examples li", "dd.note", "bdi", ".criteria span + span"):
        assert get_texts(browser, f"[id='leave-v.4'] {part}") == [MARKUP]
    press_keys(browser, "/human")
    assert wait_for_results(browser) == [f"leave group 4 {MARKUP}"]
    assert not browser.find_elements("id", "typed")


def test_print_is_dark_on_white_and_has_no_controls(browser, site):
    browser.get((site / LEAVE).as_uri())
    set_emulation(browser, scheme="dark", media="print")
    background = browser.execute_script("return getComputedStyle(document.body).backgroundColor")
    assert background == "rgb(255, 255, 255)"
    assert find_min_contrast(browser)[0] >= 4.5
    assert not browser.find_element("id", "query").is_displayed()
    assert base64.b64decode(browser.print_page()).startswith(b"%PDF")


def test_the_starter_lexicon_is_credited_searched_and_drawn(browser, request, tmp_path):
    starter = Project(request.config.rootpath)
    browser.get(starter.compile(tmp_path, html=True).files[-1].as_uri())
    assert get_texts(browser, ".notice") == [starter.workspace.config.lexicon.credit]
    browser.find_element("partial link text", "draw").click()
    assert starter.workspace.config.lexicon.credit in get_texts(browser, "footer")[0]
    press_keys(browser, "/s")
    assert wait_for_results(browser)[50:] == ["Show more"]
    press_keys(browser, Keys.UP, Keys.ENTER)
    assert len(wait_for_results(browser)) > 51
    for width in (1280, 800):
        set_emulation(browser, width)
        ends, offset = browser.execute_script(MAX_EDGE_OFFSET)
        assert ends > 4
        assert offset < 2


@pytest.mark.parametrize(
    ("width", "media", "expected_view"),
    [(1280, "screen", "diagram"), (360, "screen", "outline"), (1280, "print", "outline")],
)
def test_one_view_of_the_hierarchy_is_shown_without_clipping(
    browser, site, width, media, expected_view
):
    browser.get((site / LEAVE).as_uri())
    set_emulation(browser, width, media=media)
    views = browser.find_elements("css selector", ".diagram, .outline")
    [view] = [view for view in views if view.is_displayed()]
    assert view.get_attribute("class") == expected_view
    assert "leave.02 give" in " ".join(view.text.split())
    assert browser.execute_script(LIST_CLIPPED_ELEMENTS) == []


def test_a_sense_result_keeps_its_groups_heading_in_view_on_a_phone(browser, site):
    set_emulation(browser, width=360, height=640)
    browser.get((site / "index.html").as_uri())
    press_keys(browser, "/leave#5", Keys.ENTER)
    sense = wait_for_target(browser)
    heading = browser.find_element("css selector", "[id='leave-v.1'] h2")
    assert wait_for(browser, lambda: browser.execute_script(IS_UNCOVERED, sense))
    assert browser.execute_script(IS_UNCOVERED, heading)


@pytest.mark.parametrize("start_page", ["index.html", LEAVE, "index.html?q=knit"])
def test_back_restores_the_query_and_its_results(browser, site, start_page):
    start_url = f"{site.as_uri()}/{start_page}"
    browser.get(start_url)
    search_box = browser.find_element("id", "query")
    search_box.clear()
    search_box.send_keys("leave.02", Keys.ENTER)
    wait_for_target(browser)
    browser.back()
    assert len(wait_for(browser, lambda: wait_for_results(browser))) == 2
    assert browser.current_url == start_url
    assert browser.find_element("id", "query").get_attribute("value") == "leave.02"


def test_focusing_a_group_highlights_its_edges(browser, site):
    browser.get((site / LEAVE).as_uri())
    press_keys(browser, Keys.TAB, Keys.ENTER, Keys.TAB)
    assert "go away" in browser.switch_to.active_element.text
    highlighted = browser.find_elements("css selector", "path.highlighted")
    assert [line.get_attribute("data-from") for line in highlighted] == ["leave.01", "leave.02"]
