"""One user's session on a trial: blind tagging or adjudication. Opening one writes nothing."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from lexgroup.corpus.trial.annotation_set import load_trial_annotations, require_valid_trial
from lexgroup.corpus.trial.gold import TagSet, find_agreed_tags
from lexgroup.corpus.trial.tag_migration import load_sample_inventory
from lexgroup.model.group import deduplicate_strings
from lexgroup.model.trial import Gold, Judgements, SampledInstance, Tags
from lexgroup.store.document import Document
from lexgroup.store.tagset import require_groups_visible
from lexgroup.store.trials import GOLD_NAMES, Trial, is_annotator
from lexgroup.util.arguments import to_tuple
from lexgroup.util.errors import FileError, WorkflowError
from lexgroup.util.text import format_count, format_list
from lexgroup.validation.finding import require_no_errors
from lexgroup.validation.trials import check_tags
from lexgroup.workflow.undo_history import History


class TaggingSession:
    """Edits one user's tag file. Each change to `history` is saved at once, and can be undone."""

    def __init__(self, trial: Trial, user: str, document: Document[Judgements]) -> None:
        require_groups_visible(trial.workspace.get_entry_files(trial.entry), user)
        require_valid_trial(trial, document)
        self.trial = trial
        self.user = user
        self.sample = trial.sample.value
        self.inventory = load_sample_inventory(trial)
        findings = check_tags(document, self.inventory)
        require_no_errors(findings, f"Fix {document.path} in a text editor first.")
        # The instances for this user to tag.
        self.instances: Sequence[SampledInstance] = self.sample.uses
        self.document = document
        self.history = History(
            document.value,
            self._save,
            lambda value: trial.workspace.write_recovery_copy(self.document, value),
        )
        self._exposed_ids: set[str] = set()
        self.record_exposure()

    def record_exposure(self) -> None:
        """Record the instances on which this annotator, having finished, can see another's tags.

        A later change to one of them is not independent, so its first tags are kept.
        """
        value = self.document.value
        has_finished = not self.list_untagged_indexes() or any(
            judgement.first_tags for judgement in value.uses
        )
        if not (isinstance(value, Tags) and has_finished):
            return
        trial = self._reload_trial()
        for name in set(trial.annotators) - {self.user}:
            # An unreadable file appears in no report.
            with suppress(FileError):
                self._exposed_ids |= trial.read_tags(name).value.get_tagged_ids()

    @staticmethod
    def open_blind(trial: Trial, user: str) -> "TaggingSession":
        """Open a session for `user` that shows no other annotator's tags."""
        if not is_annotator(user):
            raise WorkflowError(
                f"{user} cannot be an annotator's name: it is reserved for a trial file."
            )
        if user in trial.annotators:
            return TaggingSession(trial, user, trial.read_tags(user))
        if any(trial.read_gold(name).value.adjudicator == user for name in trial.gold_names):
            raise WorkflowError(f"{user} adjudicates {trial}, so cannot tag it blind.")
        tags = Tags(entry=trial.entry, wordnet=trial.sample.value.wordnet, annotator=user)
        return TaggingSession(trial, user, Document(trial.get_file_path(user), tags))

    def reopen(self) -> "TaggingSession":
        """Return a new session on the current files."""
        return TaggingSession.open_blind(self._reload_trial(), self.user)

    def _reload_trial(self) -> Trial:
        return Trial(self.trial.workspace, self.trial.entry, self.trial.number)

    def _save(self, value: Judgements) -> Judgements:
        for saved in self.document.value.uses:
            if saved.id in self._exposed_ids:
                first_tags, edited = saved.first_tags or saved.tags, value.get_judgement(saved.id)
                first_tags = () if set(first_tags) == set(edited.tags) else first_tags
                if first_tags != edited.first_tags:
                    value = value.set_judgement(edited.replace(first_tags=first_tags), self.sample)
        self.document = self.trial.workspace.save(self.document, value)
        return value

    def get_tags(self, instance_id: str) -> tuple[str, ...]:
        raw_tags = self.history.value.get_judgement(instance_id).tags
        return deduplicate_strings(map(self.inventory.parse_tag, raw_tags))

    def list_untagged_indexes(self) -> list[int]:
        """Return the indexes of the instances that have no tag."""
        tagged_ids = self.history.value.get_tagged_ids()
        return [i for i, instance in enumerate(self.instances) if instance.id not in tagged_ids]

    def replace_tags(self, instance_id: str, tags: Iterable[str]) -> Judgements:
        """Return the file's content with the raw `tags` on `instance_id`. Nothing is saved."""
        parsed_tags = deduplicate_strings(map(self.inventory.parse_tag, to_tuple(tags)))
        return self.replace_fields(instance_id, tags=parsed_tags)

    def replace_fields(self, instance_id: str, **changes: Any) -> Judgements:
        if all(instance.id != instance_id for instance in self.sample.uses):
            raise WorkflowError(f"There is no instance {instance_id} in {self.trial}.")
        value = self.history.value
        return value.set_judgement(value.get_judgement(instance_id).replace(**changes), self.sample)

    def tag(self, instance_id: str, *tags: str) -> None:
        """Tag `instance_id` and save. Raise the error if saving fails."""
        self.history.apply_change(self.replace_tags(instance_id, tags), f"Tagged {instance_id}.")
        if self.history.failure:
            raise self.history.failure


class GoldSession(TaggingSession):
    """A third user's adjudication of the disputed instances, blind to the other gold standard."""

    def __init__(self, trial: Trial, user: str, *, second: bool, annotators: Sequence[str]) -> None:
        if user in trial.annotators:
            raise WorkflowError(f"{user} tagged {trial}, so a third person must adjudicate it.")
        name, other_name = GOLD_NAMES[::-1] if second else GOLD_NAMES
        other = trial.read_gold(other_name).value if other_name in trial.gold_names else None
        if other and other.adjudicator == user:
            raise WorkflowError(
                f"{user} made the other gold standard, and the two must be independent."
            )
        if name in trial.gold_names:
            document = trial.read_gold(name)
            _require_gold_owner(document, user, annotators, second)
        else:
            team = tuple(annotators) or _select_annotators(trial, other)
            wordnet = trial.sample.value.wordnet
            gold = Gold(entry=trial.entry, wordnet=wordnet, adjudicator=user, annotators=team)
            document = Document(trial.get_file_path(name), gold)
        self._second = second
        self.annotators = document.value.annotators
        _require_finished(trial, self.annotators)
        super().__init__(trial, user, document)
        self._annotations = load_trial_annotations(trial, user, as_drawn=True)
        agreed = find_agreed_tags(self._annotations.latest_table, self.annotators, self.inventory)
        undisputed_ids = agreed.keys() - document.value.get_tagged_ids()
        self.instances = [item for item in self.sample.uses if item.id not in undisputed_ids]

    def reopen(self) -> "GoldSession":
        return GoldSession(self._reload_trial(), self.user, second=self._second, annotators=())

    def accept_agreement(self) -> str:
        """Save the agreed tags as the gold standard, if nothing is disputed. Return a message."""
        self._save(self.history.value)
        path = self.document.path
        return f"No instance of {self.trial} is in dispute, so {path} takes the agreed tags."

    def list_judgements(self, instance_id: str) -> list[tuple[str, TagSet, str]]:
        """Return each annotator's name, tags and comment on `instance_id`."""
        tags = self._annotations.latest_table[instance_id]
        comments = self._annotations.comments[instance_id]
        return [(name, tags[name], comments.get(name, "")) for name in self.annotators]


def _select_annotators(trial: Trial, other: Gold | None) -> tuple[str, ...]:
    """Return the finished annotators, preferring a team that the `other` gold did not use."""
    finished = tuple(name for name in trial.annotators if not trial.count_untagged(name))
    unused = tuple(name for name in finished if not other or name not in other.annotators)
    return next((team for team in (unused, finished) if len(team) > 1), trial.annotators)


def _require_gold_owner(
    gold: Document[Gold], user: str, annotators: Sequence[str], second: bool
) -> None:
    if gold.value.adjudicator != user:
        advice = "" if second else " Make an independent one with --second."
        raise WorkflowError(f"{gold.path} is {gold.value.adjudicator}'s.{advice}")
    if annotators and set(annotators) != set(gold.value.annotators):
        raise WorkflowError(
            f"{gold.path} was started from the tags of {format_list(gold.value.annotators)}."
        )


def _require_finished(trial: Trial, annotators: Sequence[str]) -> None:
    for name in annotators:
        if name not in trial.annotators:
            raise WorkflowError(f"{name} has not tagged {trial}.")
        if remaining_count := trial.count_untagged(name):
            raise WorkflowError(
                f"{name} has {format_count(remaining_count, 'instance')} of {trial} left to tag."
            )
    if len(set(annotators)) < 2:
        raise WorkflowError(f"Two people must tag {trial} before it is adjudicated.")
