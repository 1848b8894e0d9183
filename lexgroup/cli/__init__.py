"""The command line: it parses arguments and prints, and has no logic of its own."""
