"""Builders of small trials of *shake*, whose nine senses are in three groups."""

from lexgroup.model import Config, Link, LinkFile, edits
from lexgroup.store import layout
from lexgroup.store.document import Document
from tests.lexicons import resolve_keys, write_final

GROUPS = "1 2 3 | 4 5 6 | 7 8 9"


def set_trial_settings(project, **settings):
    config = project.workspace.read(layout.CONFIG, Config)
    trial = config.value.trial.replace(**settings)
    project.workspace.save(config, config.value.replace(trial=trial))


def start_trial(project, size=4):
    """Start a trial whose `size` instances are enough for a verdict."""
    set_trial_settings(project, min_instances=size)
    write_final(project, "shake-v", GROUPS)
    return project.sample("shake", size=size).sample


def link_to_one_frameset(project, groups):
    links = [Link(group=id, resource="propbank", target="shake.01") for id in groups]
    mapping = LinkFile(entry="shake-v", wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path("shake-v"), mapping), mapping)


def parse_tags(notation):
    """Parse `notation`, in which `g1+4` is group 1 and sense 4."""
    return [tag.replace("g", "shake-v.") for tag in notation.split("+")]


def tag_instances(session, notation):
    """Tag the first instances of `session`, one for each word of `notation`."""
    for instance, word in zip(session.instances, notation.split(), strict=False):
        session.tag(instance.id, *parse_tags(word))
    return session


def tag_as(project, **tags_by_user):
    for name, notation in tags_by_user.items():
        tag_instances(project.tagging("shake", name), notation)


def measure_trial_agreement(project, **options):
    return project.agreement(["shake"], **options).as_json()["entries"][0]


def merge_final_groups(project, target, source):
    final = project.open_final("shake")
    project.amend(final, edits.merge(final.value, target, [source]), "confused", "cy")


def split_off(project, senses):
    final = project.open_final("shake")
    edited = edits.new_group(final.value, resolve_keys(project, "shake-v", senses), "split off")
    project.amend(final, edited, "too wide", "cy")
