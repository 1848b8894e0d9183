"""Shared widgets. They display `StyledLine`s, so no text is parsed as markup."""
