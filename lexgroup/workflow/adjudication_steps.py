"""The steps of an adjudication: its disputes, with each tangle divided into its questions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lexgroup.compare.disputes import Dispute
from lexgroup.model import Ruling


class Step(NamedTuple):
    # What is ruled on: `parent`, or one of its questions.
    dispute: Dispute
    parent: Dispute
    # The number of `parent`, as in `diff`, and of the question within it, or 0.
    dispute_number: int
    question_number: int = 0
    question_count: int = 0

    @property
    def number(self) -> str:
        """The step's number: `2`, or `2.1` for a question."""
        suffix = f".{self.question_number}" if self.question_number else ""
        return f"{self.dispute_number}{suffix}"

    @property
    def name(self) -> str:
        return f"{'question' if self.question_number else 'dispute'} {self.number}"


def list_default_questions(dispute: Dispute, rulings: Sequence[Ruling]) -> tuple[Dispute, ...]:
    """Return the questions by which `dispute` is ruled on, or () if it is one step."""
    if any(map(dispute.is_settled_by, rulings)):
        return ()
    questions = dispute.list_questions(rulings)
    is_divisible = dispute.kind == "tangle" and len(questions) > 1
    return questions if is_divisible or dispute.find_question_rulings(rulings) else ()


def iter_steps(
    disputes: Sequence[Dispute], rulings: Sequence[Ruling], undivided: Collection[int] = ()
) -> Iterator[Step]:
    """Yield the steps. The disputes whose numbers are in `undivided` are one step each."""
    for number, dispute in enumerate(disputes, 1):
        questions = () if number in undivided else list_default_questions(dispute, rulings)
        if not questions:
            yield Step(dispute, dispute, number)
        for question_number, question in enumerate(questions, 1):
            yield Step(question, dispute, number, question_number, len(questions))
