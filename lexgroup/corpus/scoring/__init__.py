"""Senseval's scoring rules, and the random-grouping baseline for coarse scores."""

from lexgroup.corpus.scoring.report import ScoreReport, Tally
from lexgroup.corpus.scoring.scorer import Grains, score_files
from lexgroup.corpus.scoring.sensemap import SenseMap

__all__ = ["Grains", "ScoreReport", "SenseMap", "Tally", "score_files"]
