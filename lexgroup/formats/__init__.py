"""Import and export of other lexicons' formats.

A reader turns files into finals, and records an issue for each thing that it changed. `importer`
then decides what may be written, in the same way for every format.
"""
