"""The path of the user's data directory."""

import os


def get_data_path() -> str:
    if configured_path := os.environ.get("LEXGROUP_DATA"):
        return os.path.abspath(os.path.expanduser(configured_path))
    from platformdirs import user_data_dir

    return user_data_dir("lexgroup", appauthor=False)
