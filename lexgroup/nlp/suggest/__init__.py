"""Suggest sense groups and links with a model trained on other entries' finals.

`features` extracts features of senses, sense pairs and candidate link targets. Four small networks
(`model`) map them to probabilities, from which `clustering` builds groups and `suggester` selects
links.
"""
