"""Text and JSON formatting of reports, one module per command."""
