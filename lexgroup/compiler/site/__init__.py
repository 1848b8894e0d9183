"""Web pages: a lexicon as a static site, and a diff as one page."""
