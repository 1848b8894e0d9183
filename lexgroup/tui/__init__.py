"""The terminal UI. It renders and reads input; lower layers implement the logic."""
