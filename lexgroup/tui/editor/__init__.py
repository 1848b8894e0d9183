"""The grouping editor: `screen` holds the state, `listing` renders rows, `*_actions` edit."""
