"""Project accessors for the migration tests."""

from lexgroup.model import Link, LinkFile
from lexgroup.store import layout
from lexgroup.store.document import Document


def read_final(project, entry="ring-v"):
    return project.workspace.get_entry_files(entry).final.value


def read_pass(project, grouper, entry="ring-v"):
    return project.workspace.get_entry_files(entry).round.read_pass(grouper).value


def write_links(project, entry, *links):
    """Save `links`, each a dict of `Link` fields, as the link file of `entry`."""
    wordnet = project.workspace.resources.wordnet.version
    link_file = LinkFile(entry=entry, wordnet=wordnet, links=[Link(**link) for link in links])
    project.workspace.save(Document(layout.get_link_file_path(entry), link_file), link_file)


def read_links(project, entry="ring-v"):
    return project.workspace.get_entry_files(entry).link_file.value.links
