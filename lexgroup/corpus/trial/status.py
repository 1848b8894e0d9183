"""The status of an entry's latest trial."""

from typing import NamedTuple

from lexgroup.corpus.trial import messages
from lexgroup.corpus.trial.annotation_set import load_trial_annotations
from lexgroup.corpus.trial.report import AgreementReport
from lexgroup.store.trials import Trial
from lexgroup.store.visibility import is_blind_to_trial
from lexgroup.util.errors import LexgroupError, WorkflowError
from lexgroup.util.text import format_count


class TrialStatus(NamedTuple):
    # A verdict of `agreement`, or `tagging`, `hidden` or `unreadable`.
    state: str
    sentence: str  # a key of `status --format json`
    coarse: float | None = None
    # The metric that is compared with the threshold, and its number of instances.
    on_a_group: float | None = None
    compared: int = 0

    @property
    def percent(self) -> str:
        """Rounded down, since rounding up could show 90% for a trial that is below it."""
        is_judged = self.on_a_group is not None and self.state not in ("unfinished", "insufficient")
        return f"{int((self.on_a_group or 0) * 100 + 1e-9)}%" * is_judged


def compute_trial_status(trial: Trial, user: str | None) -> TrialStatus:
    try:
        if user in trial.annotators and is_blind_to_trial(trial, user):
            remaining = format_count(trial.count_untagged(user), "instance")
            return TrialStatus("tagging", f"You have {remaining} to tag.")
        settings, annotations = trial.workspace.config.trial, load_trial_annotations(trial, user)
        [entry] = AgreementReport([annotations], settings, random=0, resamples=0).entries
    except WorkflowError as error:
        return TrialStatus("hidden", str(error))
    except LexgroupError as error:
        return TrialStatus("unreadable", str(error))
    text = messages.format_verdict(entry)
    return TrialStatus(entry.verdict, text, entry.coarse, entry.on_a_group, entry.counts.compared)
