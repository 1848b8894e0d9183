"""The Jinja environment and its filters. All values are autoescaped."""

import re
import shlex
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from lexgroup.compare.agreement import format_later_agreement
from lexgroup.compiler.site import urls
from lexgroup.hierarchy.sense_names import get_group_entry
from lexgroup.resources import TITLES
from lexgroup.resources.targets import NOUNS
from lexgroup.util.names import POS_NAMES, get_key_entry, get_key_lemma, split_entry
from lexgroup.util.text import format_count, format_list

# Not after an abbreviation such as `e.g.`.
_SENTENCE_BOUNDARY = re.compile(r"(?<=\w\w\.)\s+(?=[A-Z'])")


def render_template(template: str, **values: object) -> str:
    return _get_environment().get_template(template).render(values)


def read_assets(*names: str) -> str:
    return "\n".join((files(__package__) / "assets" / name).read_text("utf-8") for name in names)


def replace_underscores(lemma: str) -> str:
    return lemma.replace("_", " ")


def get_headword(entry: str) -> str:
    return replace_underscores(split_entry(entry)[0])


def get_local_id(group: str, entry: str) -> str:
    """Return the id of `group` within `entry`: `2` for `call-v.2`."""
    return group.removeprefix(f"{entry}.")


def split_definition(definition: str) -> tuple[str, str]:
    """Return the first sentence of `definition`, and the rest. A frame's can fill a page."""
    first_sentence, *rest = _SENTENCE_BOUNDARY.split(definition, maxsplit=1)
    return first_sentence, "".join(rest)


@cache
def _get_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(TITLES=TITLES, NOUNS=NOUNS, NO_LETTER=urls.NO_LETTER)
    environment.globals.update(format_later_agreement=format_later_agreement)
    environment.filters.update(
        anchor=urls.format_anchor,
        entry_url=urls.get_entry_url,
        letter_of=urls.get_initial_letter,
        letter_url=urls.get_letter_path,
        entry_of=get_key_entry,
        group_entry=get_group_entry,
        headword=get_headword,
        lemma_of=get_key_lemma,
        local_id=get_local_id,
        shell_quote=shlex.quote,
        replace_underscores=replace_underscores,
        split_definition=split_definition,
        part_of_speech=lambda entry: POS_NAMES[split_entry(entry)[1]],
        format_count=format_count,
        format_list=format_list,
        number="{:,}".format,
        decimal="{:z.2f}".format,
        percent="{:.1%}".format,
    )
    environment.tests["non_empty"] = lambda column, rows: any(getattr(r, column) for r in rows)
    return environment
