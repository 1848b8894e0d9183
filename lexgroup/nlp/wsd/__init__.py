"""Word sense disambiguation: training, evaluation and tagging.

Every method fits one `Classifier` per entry to a `TrainingSet`. Senses are mapped to groups after
prediction, so a model stays valid after regrouping and is not biased towards real groups over
random ones.
"""
