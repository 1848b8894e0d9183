"""The workflow from blind passes to a final, and the rules on who may perform each step."""
