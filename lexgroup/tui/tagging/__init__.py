"""The screen for tagging a trial's sample and adjudicating its gold standard."""
