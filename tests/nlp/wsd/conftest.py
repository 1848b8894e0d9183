from functools import partial

import pytest

from tests.lexicons import resolve_keys, write_final
from tests.taggers import write_lexical_sample

PEOPLE = "the doctor", "my sister", "the plumber", "her lawyer", "a nurse", "his mother"
NAMES = "Rex", "Fido", "Spot", "Max", "Lady", "Rover"


@pytest.fixture
def senses(project):
    """Sense keys for name, label, telephone and cancel. The first two form a group."""
    write_final(project, "call-v", "1 2 | 3")
    return resolve_keys(project, "call-v", "1 2 3 call_off#1")


@pytest.fixture
def sample(tmp_path, senses):
    """CLI options for a miniature training corpus and three test instances."""
    name, _, phone, cancel = senses
    train = [
        *((name, f"They [called] the puppy {noun} at its baptism.") for noun in NAMES),
        *((phone, f"I [called] {noun} on the telephone.") for noun in PEOPLE[:5]),
    ]
    test = [
        (name, "We [called] the puppy Bob at a baptism."),
        (phone, "She [called] the dentist on the telephone."),
        (cancel, "They [called] {off} the match."),
    ]
    return (
        *("--train", write_lexical_sample(tmp_path / "train.xml", {"call.v": train})),
        *("--test", write_lexical_sample(tmp_path / "test.xml", {"call.v": test})),
    )


@pytest.fixture
def wsd(run_json):
    return partial(run_json, "wsd")
