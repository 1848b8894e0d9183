"""List the files of the team's comments: `comments/ENTRY/AUTHOR.toml`."""

from lexgroup.model import Model
from lexgroup.store import layout
from lexgroup.store.entry import EntryFiles


def list_comment_paths(files: EntryFiles) -> dict[str, str]:
    """Return the path of each comment file of the entry, by author."""
    names = layout.list_directory(files.workspace.root, layout.get_comments_directory(files.entry))
    stems = (name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    return {s: layout.get_comment_file_path(files.entry, s) for s in stems if layout.is_handle(s)}


def get_comment_file_types(files: EntryFiles) -> dict[str, type[Model]]:
    """Return the model class of each comment file of the entry, by path."""
    if not (paths := list_comment_paths(files)):
        return {}
    # Imported here, because most entries have no comments.
    from lexgroup.model.comments import CommentFile

    return dict.fromkeys(paths.values(), CommentFile)
