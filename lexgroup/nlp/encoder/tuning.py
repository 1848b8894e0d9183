"""Fine-tune bias deltas, so that the cosine of two texts predicts whether they share a label."""

from collections.abc import Sequence
from math import log
from random import Random

import torch
from torch.nn import functional

from lexgroup.nlp.encoder.network import TransformerModel, iter_batches
from lexgroup.nlp.encoder.types import BIAS_DELTA_COUNT, LabelledTexts, Vectors
from lexgroup.util.progress import Progress

_BATCH_SIZE = 8
_TOKEN_BATCH_SIZE = 512
_LEARNING_RATE = 2.6e-2
_COEFFICIENT_LEARNING_RATE = 1e-2
_MAX_GRADIENT_NORM = 0.25
# Initial coefficients of a pair's logit: cosine, intercept, and log of the text count.
_INITIAL_COEFFICIENTS = (7.0, -4.5, -0.2)


def fit_bias_deltas(
    network: TransformerModel, datasets: Sequence[LabelledTexts], progress: Progress
) -> Vectors:
    """Train for one epoch on `datasets`. More epochs did not improve held-out results."""
    order = Random(0).sample(datasets, len(datasets))
    minibatches = [order[n : n + _BATCH_SIZE] for n in range(0, len(order), _BATCH_SIZE)]
    hidden_size = network.model.config.hidden_size
    bias_deltas = torch.zeros(BIAS_DELTA_COUNT, hidden_size, requires_grad=True)
    coefficients = torch.tensor(_INITIAL_COEFFICIENTS, requires_grad=True)
    optimizer = torch.optim.Adam([bias_deltas], _LEARNING_RATE)
    optimizer.add_param_group({"params": [coefficients], "lr": _COEFFICIENT_LEARNING_RATE})
    # Linear warm-up over the first tenth of the steps, then linear decay to zero.
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(10 * (step + 1), len(minibatches) - step) / len(minibatches)
    )
    for minibatch in progress(minibatches, "Tuning the encoder"):
        texts = [text for dataset in minibatch for text, _ in dataset]
        vectors = _embed_texts(network, texts, bias_deltas)
        parts = zip(minibatch, torch.split(vectors, list(map(len, minibatch))), strict=True)
        loss = torch.stack([_compute_pair_loss(*part, coefficients) for part in parts]).mean()
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(bias_deltas, _MAX_GRADIENT_NORM)
        optimizer.step()
        schedule.step()
    learned: Vectors = bias_deltas.detach().numpy()
    return learned


def _embed_texts(
    network: TransformerModel, texts: list[str], bias_deltas: torch.Tensor
) -> torch.Tensor:
    rows, sums = network.tokenize(texts)["input_ids"], {}
    for batch in iter_batches(rows, _TOKEN_BATCH_SIZE):
        last_layer = network.forward([rows[index] for index in batch], bias_deltas)[-1].float()
        for index, states in zip(batch, last_layer, strict=True):
            sums[index] = states[: len(rows[index])].sum(0)
    return functional.normalize(torch.stack([sums[index] for index in range(len(rows))]))


def _compute_pair_loss(
    dataset: LabelledTexts, vectors: torch.Tensor, coefficients: torch.Tensor
) -> torch.Tensor:
    size = len(dataset)
    left, right = torch.triu_indices(size, size, 1)
    labels = torch.tensor([label for _, label in dataset])
    slope, intercept, size_slope = coefficients
    logits = slope * (vectors @ vectors.T)[left, right] + intercept + size_slope * log(size)
    targets = (labels[left] == labels[right]).float()
    # Pairs grow quadratically with the text count, so large entries are down-weighted.
    weight = torch.tensor(0.2 * size**-0.5)
    return functional.binary_cross_entropy_with_logits(logits, targets, weight, reduction="sum")
