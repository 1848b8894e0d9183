"""Load and save model parameters as JSON, with one line of weights per named feature."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from lexgroup.nlp.encoder import BIAS_DELTA_COUNT, NO_BIAS_DELTAS
from lexgroup.nlp.suggest.arrays import Array
from lexgroup.nlp.suggest.model import NETWORK_NAMES, SuggestionModel
from lexgroup.nlp.suggest.network import FeedForwardNetwork
from lexgroup.store.document import read_bytes
from lexgroup.util.errors import FileError
from lexgroup.util.files import decode_utf8, write_atomically

FORMAT_VERSION = 1
DECIMAL_COUNT = 3
BUNDLED_PATH = Path(__file__).parent
_PARSE_ERRORS = (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError)


def get_model_file_name(encoder: bool) -> str:
    """Return the model's file name, which is the same when bundled and in a project."""
    return "suggest-encoder.json" if encoder else "suggest.json"


def load_model(root: Path | None, encoder: bool = False) -> SuggestionModel:
    """Load the model of the project at `root` if it has one, or else the bundled model."""
    name = get_model_file_name(encoder)
    data = read_bytes(root, name) if root else None
    try:
        data = (BUNDLED_PATH / name).read_bytes() if data is None else data
        fields = json.loads(decode_utf8(data, name))
        if fields["format"] != FORMAT_VERSION:
            raise FileError(name, "this model file needs a newer lexgroup. Upgrade to read it.", 1)
        networks = {network: _parse_network(fields[network]) for network in NETWORK_NAMES}
        bias_deltas = _parse_matrix(fields["shifts"]) if "shifts" in fields else NO_BIAS_DELTAS
        if len(bias_deltas) not in (0, BIAS_DELTA_COUNT):
            raise ValueError
        model_id, credit = str(fields["encoder"]), str(fields["credit"])
        return SuggestionModel(**networks, encoder=model_id, bias_deltas=bias_deltas, credit=credit)
    except _PARSE_ERRORS as error:
        command = f"lexgroup suggest --train{' --encoder' * encoder}"
        reason = f"invalid model file. Delete it, or run `{command}`."
        raise FileError(name, reason, getattr(error, "lineno", 1)) from None


def save_model(model: SuggestionModel, path: Path) -> None:
    metadata = {"format": FORMAT_VERSION, "credit": model.credit, "encoder": model.encoder}
    parts = [f' "{key}": {json.dumps(metadata[key], ensure_ascii=False)}' for key in metadata]
    for name in NETWORK_NAMES:
        network: FeedForwardNetwork = getattr(model, name)
        rows = zip(network.feature_names, network.weights, strict=True)
        weights = ",\n".join(f"   {json.dumps(key)}: {_format_vector(row)}" for key, row in rows)
        parts.append(
            f' "{name}": {{\n  "offset": {network.output_bias:.4f},\n'
            f'  "outputs": {_format_vector(network.output_weights)},\n'
            f'  "biases": {_format_vector(network.biases)},\n'
            f'  "weights": {{\n{weights}\n  }}\n }}'
        )
    if len(model.bias_deltas):
        bias_deltas = ",\n".join(f"  {_format_vector(row)}" for row in model.bias_deltas)
        parts.append(f' "shifts": [\n{bias_deltas}\n ]')
    write_atomically(path, ("{\n" + ",\n".join(parts) + "\n}\n").encode())


def _format_vector(values: Array) -> str:
    return "[" + ",".join(f"{round(float(value), DECIMAL_COUNT) + 0:g}" for value in values) + "]"


def _parse_network(fields: Any) -> FeedForwardNetwork:
    rows = _parse_matrix([fields["biases"], fields["outputs"], *fields["weights"].values()])
    output_bias = _parse_matrix([[fields["offset"]]]).item()
    return FeedForwardNetwork(tuple(fields["weights"]), rows[2:], rows[0], rows[1], output_bias)


def _parse_matrix(rows: Any) -> Array:
    matrix = np.array(rows, np.float32)
    if matrix.ndim != 2 or not matrix.size or not np.isfinite(matrix.sum()):
        raise ValueError
    return matrix
