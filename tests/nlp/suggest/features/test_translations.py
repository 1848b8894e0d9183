"""Translations as features and as reasons."""

import re

import pytest

from lexgroup.nlp.suggest.features.translations import compute_translation_features
from lexgroup.nlp.suggest.operations import prepare_suggestions
from lexgroup.util.errors import ResourceError
from lexgroup.util.progress import ignore_progress
from tests.lexicons import create_test_project


def test_overlap_uses_only_languages_that_cover_both_senses():
    depart = {"spa": ("partir", "salir"), "ita": ("partire",)}
    go_out = {"spa": ("partir", "salir"), "ita": ("partire",), "fin": ("poistua",)}
    bequeath = {"spa": ("legar",), "fin": ("partire",)}
    matrix = compute_translation_features([depart, go_out, bequeath, {}])
    shared, _, languages = matrix.values.T
    assert shared.astype(bool).tolist() == [True, False, False, False, False, False]
    assert languages.astype(bool).tolist() == [True, True, False, True, False, False]


def test_translation_is_a_reason_only_if_unique_to_the_group(tmp_path):
    project = create_test_project(tmp_path, omw="1.4")
    checked = 0
    for suggestion in project.suggest(["leave", "abandon", "admit", "amend", "alarm"]):
        keys = project.workspace.resources.wordnet.get_sense_keys(suggestion.entry)
        for group in suggestion.groups:
            reason = "".join(r for r in group.reasons if r.startswith("same translation: "))
            for word, language in re.findall(r"(?::|,| and) (.+?) \((\w{3})\)", reason):
                translated_keys = [
                    key
                    for key in keys
                    for translation in project.workspace.resources.get_translations(key).get(
                        language, ()
                    )
                    if re.sub(r"[+|\[\]]", "", translation) == word
                ]
                assert translated_keys == list(group.senses)
                checked += 1
    assert checked


def test_translations_affect_probabilities_only_if_pinned(project, tmp_path):
    translated = create_test_project(tmp_path / "other", omw="1.4")
    plain, other = (item.suggest(["leave"])[0] for item in (project, translated))
    assert plain.pairs != other.pairs
    assert "translation" not in str(plain.groups)


def test_prefetch_installs_translations_for_groups_but_not_links(tmp_path):
    project = create_test_project(tmp_path, omw="0.9")
    prepare_suggestions(project.workspace, "zip", ignore_progress, for_links=True)
    with pytest.raises(ResourceError, match=r"(?s)OMW 0\.9 is not installed.*--omw none"):
        prepare_suggestions(project.workspace, "zip", ignore_progress)
