from types import SimpleNamespace

from lexgroup.nlp.suggest import evaluation


def test_cross_validation_trains_on_exactly_the_entries_outside_the_test_fold(monkeypatch):
    entry_ids = {f"verb{index}-v" for index in range(10)}
    variants = [
        [SimpleNamespace(final=SimpleNamespace(entry=entry_id)) for entry_id in sorted(entry_ids)]
        for _ in range(2)
    ]
    # Each mock model is the list of its training entries, and `evaluate` returns its input.
    monkeypatch.setattr(
        evaluation, "train_model", lambda entries, _: ([item.final.entry for item in entries], ())
    )
    monkeypatch.setattr(evaluation, "evaluate_suggestions", lambda test_pairs, _: test_pairs)
    test_pairs = evaluation.cross_validate(variants, None)
    assert sorted(item.final.entry for item, _ in test_pairs) == sorted(entry_ids)
    for item, training_ids in test_pairs:
        assert item.final.entry not in training_ids
        assert len(training_ids) == 8 * len(variants)
