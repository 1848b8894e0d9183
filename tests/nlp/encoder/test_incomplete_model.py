"""Partial downloads and revisions of an encoder. No test here contacts the hub."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from lexgroup.nlp.encoder import Encoder
from lexgroup.util.errors import ResourceError
from tests.taggers import needs_encoder

pytestmark = needs_encoder
MODEL_NAME = "tests/miniature"


def save_model(directory, seed=0):
    import torch
    import transformers

    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "dog", "law"]
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    torch.manual_seed(seed)
    config = transformers.BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(directory)
    vocabulary = {token: index for index, token in enumerate(tokens)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(directory)
    return directory


def remove_tokenizer(directory):
    for path in directory.glob("tokenizer*"):
        path.unlink()


def truncate_weights(directory):
    path = directory / "model.safetensors"
    path.write_bytes(path.read_bytes()[:-100])


def remove_layer_weights(directory):
    from safetensors.torch import load, save

    path = directory / "model.safetensors"
    weights = {key: value for key, value in load(path.read_bytes()).items() if "layer." not in key}
    path.write_bytes(save(weights, {"format": "pt"}))


@pytest.fixture
def add_revision(monkeypatch, tmp_path):
    """Add a revision to an offline hub cache, and make it the current one."""
    from huggingface_hub import constants

    monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    repository = tmp_path / "hub" / "models--tests--miniature"

    def add(seed):
        revision = str(seed) * 40
        (repository / "refs").mkdir(parents=True, exist_ok=True)
        (repository / "refs" / "main").write_text(revision)
        return save_model(repository / "snapshots" / revision, seed)

    return add


@pytest.mark.parametrize("damage", [remove_tokenizer, truncate_weights, remove_layer_weights])
def test_incomplete_model_is_refused(add_revision, damage):
    damage(add_revision(1))
    with pytest.raises(ResourceError, match="cannot load the encoder"):
        Encoder(MODEL_NAME).encode_texts(["dog"])


def test_interrupted_download_is_completed(add_revision, monkeypatch, tmp_path):
    import transformers

    snapshot = add_revision(1)
    complete_copy = Path(shutil.copytree(snapshot, tmp_path / "complete"))
    remove_tokenizer(snapshot)
    load_tokenizer = transformers.AutoTokenizer.from_pretrained

    def download_tokenizer(name, **options):
        if not options.get("local_files_only"):
            shutil.copytree(complete_copy, snapshot, dirs_exist_ok=True)
        return load_tokenizer(name, **options)

    monkeypatch.setattr(transformers.AutoTokenizer, "from_pretrained", download_tokenizer)
    assert not np.array_equal(*Encoder(MODEL_NAME).encode_texts(["dog", "law"]))


def test_new_revision_does_not_reuse_cached_vectors(add_revision):
    add_revision(1)
    old_vectors = Encoder(MODEL_NAME).encode_texts(["dog"])
    add_revision(2)
    encoder = Encoder(MODEL_NAME)
    assert not np.array_equal(encoder.encode_texts(["dog"]), old_vectors)
    assert encoder.network.revision == "2" * 40
