"""Load OntoNotes' verbs as training data. Run as a module, retrain the bundled model.

LEXGROUP_TEST_DATA=... python -m tests.nlp.suggest.ontonotes [--encoder]
"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from lexgroup.nlp.suggest.labelled_entries import build_resource_variants, load_finals_with_links
from lexgroup.nlp.suggest.model import SuggestionModel
from lexgroup.nlp.suggest.parameters import BUNDLED_PATH, get_model_file_name, save_model
from lexgroup.nlp.suggest.training import train_model
from lexgroup.util.progress import ignore_progress
from tests.lexicons import create_test_project

ENCODER = "sentence-transformers/all-mpnet-base-v2"
LATEST_PINS = {"propbank": "3.4", "verbnet": "3.4", "semlink": "2", "omw": "1.4"}
CREDIT = (
    "Learned from {:,} verb inventories of the OntoNotes project, University of Colorado, "
    "as published in cu-clear/UVI. The file holds none of their groups or text."
)


def get_data_directory():
    return Path(os.environ["LEXGROUP_TEST_DATA"])


def load_ontonotes_variants(encoder):
    """Return every verb as a labelled entry, once for each resource variant."""
    with tempfile.TemporaryDirectory() as directory:
        project = create_test_project(Path(directory), **LATEST_PINS)
        project.import_files("ontonotes", get_data_directory() / "ontonotes")
        return build_resource_variants(
            load_finals_with_links(project.workspace),
            project.workspace.resources,
            encoder,
            ignore_progress,
        )


def main():
    encoder = ENCODER if "--encoder" in sys.argv else ""
    resource_variants = load_ontonotes_variants(encoder)
    model, _ = train_model(
        [entry for entries in resource_variants for entry in entries],
        SuggestionModel.create_untrained(encoder),
    )
    path = BUNDLED_PATH / get_model_file_name(bool(encoder))
    save_model(replace(model, credit=CREDIT.format(len(resource_variants[0]))), path)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
