import numpy as np
import pytest

from lexgroup.nlp.encoder import Encoder, TextSpan
from lexgroup.util.errors import ResourceError
from tests.taggers import SMALL_ENCODER, needs_encoder

pytestmark = needs_encoder


@pytest.fixture(scope="module")
def encoder():
    return Encoder(SMALL_ENCODER)


def make_span(text, word):
    return TextSpan(text, text.index(word), text.index(word) + len(word))


def test_similar_texts_have_higher_cosine(encoder):
    dog, puppy, law, empty = encoder.encode_texts(["a dog", "a puppy", "tax law", ""])
    assert dog @ puppy > dog @ law + 0.3
    assert np.linalg.norm(empty) == pytest.approx(1, abs=0.01)


def test_span_embedding_depends_on_word_sense(encoder):
    texts = "He paid cash into the bank.", "The bank lent money.", "Reeds line the river bank."
    paid, lent, river = encoder.encode_spans([make_span(text, "bank") for text in texts])
    assert paid @ lent > paid @ river


def test_cached_vectors_need_no_model(encoder, monkeypatch):
    words = [make_span("She left the room.", word) for word in ("left", "room")]
    first = encoder.encode_spans(words)
    monkeypatch.setattr(Encoder, "network", None)
    assert np.array_equal(Encoder(SMALL_ENCODER).encode_spans(words), first)
    assert first[0] @ first[1] < 0.99


def test_truncation_preserves_the_span(encoder):
    text = "1, 2; " * 2000 + "She left the room." + " ." * 2000
    left, room = encoder.encode_spans(
        [make_span(text, "left"), make_span(text, "room")], use_cache=False
    )
    (alone,) = encoder.encode_spans([make_span("She left the room.", "left")])
    assert alone @ left > alone @ room


def test_float32_fallback_gives_similar_embeddings(encoder, monkeypatch):
    import torch

    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    plain, word = Encoder(SMALL_ENCODER), [make_span("She left the room.", "left")]
    assert plain.encode_spans(word, use_cache=False)[0] @ encoder.encode_spans(word)[0] > 0.995
    assert plain.network.model.dtype == torch.float32


def test_directory_without_a_model_raises_resource_error(tmp_path):
    with pytest.raises(ResourceError, match="cannot load the encoder"):
        Encoder(str(tmp_path)).encode_texts(["a dog"])


def test_tuning_raises_same_label_cosine_and_keeps_weights_frozen(encoder):
    texts = ["a dog", "a cat", "a puppy"]
    before = encoder.encode_spans([make_span("a dog", "dog")], use_cache=False)
    dog, cat, puppy = encoder.encode_texts(texts)
    bias_deltas = encoder.train_bias_deltas([tuple(zip(texts, (0, 0, 1), strict=True))] * 80)
    tuned_dog, tuned_cat, tuned_puppy = encoder.encode_texts(texts, bias_deltas)
    assert dog @ cat < dog @ puppy
    assert tuned_dog @ tuned_cat > tuned_dog @ tuned_puppy
    assert np.array_equal(
        encoder.encode_spans([make_span("a dog", "dog")], use_cache=False), before
    )
    assert np.array_equal(encoder.encode_texts(texts), [dog, cat, puppy])


@pytest.mark.parametrize("shape", [(6, 768), (99, 384)])
def test_mismatched_bias_deltas_raise_resource_error(encoder, shape):
    with pytest.raises(ResourceError, match="not trained for"):
        encoder.encode_texts(["a dog"], np.ones(shape, np.float32))
