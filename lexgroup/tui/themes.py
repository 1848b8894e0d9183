"""The light and dark themes, and their style roles.

Text specifies a role, never a colour. Colour is never the only indicator of a state.
"""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


class Palette(NamedTuple):
    background: str
    panel: str
    border: str
    cursor: str
    text: str
    muted: str
    accent: str
    secondary: str
    good: str
    warn: str
    bad: str


PALETTES = {
    "dark": Palette(
        *("#151821", "#222736", "#4a546e", "#2f4268", "#dce1ec", "#929bb1"),
        *("#84b6ff", "#d3adff", "#8fd6a3", "#f2c879", "#ff9494"),
    ),
    "light": Palette(
        *("#fbf9f4", "#ece7db", "#b0a896", "#d3e1f7", "#24272e", "#5f626b"),
        *("#1a56ad", "#7438a8", "#1d6b38", "#855400", "#b3261e"),
    ),
}


def build_textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name,
        dark=name == "dark",
        primary=palette.accent,
        secondary=palette.secondary,
        accent=palette.secondary,
        success=palette.good,
        warning=palette.warn,
        error=palette.bad,
        foreground=palette.text,
        background=palette.background,
        surface=palette.background,
        panel=palette.panel,
        variables={
            "border-blurred": palette.border,
            "text-muted": palette.muted,
            "block-cursor-background": palette.cursor,
            "block-cursor-foreground": palette.text,
        },
    )


@cache
def _build_role_styles(theme: str) -> dict[str, Style]:
    palette = PALETTES[theme]
    return {
        "muted": Style(color=palette.muted),
        "rule": Style(color=palette.border),
        "accent": Style(color=palette.accent),
        "second": Style(color=palette.secondary),
        "good": Style(color=palette.good),
        "warn": Style(color=palette.warn),
        "bad": Style(color=palette.bad),
        "heading": Style(color=palette.accent, bold=True),
        "key": Style(color=palette.warn, bold=True),
        "mark": Style(color=palette.warn, bold=True, underline=True),
        "badge": Style(color=palette.background, bgcolor=palette.accent, bold=True),
        "page": Style(color=palette.text, bgcolor=palette.background),
        "panel": Style(color=palette.text, bgcolor=palette.panel),
        "cursor": Style(color=palette.text, bgcolor=palette.cursor),
        "bold": Style(bold=True),
        "italic": Style(italic=True),
        "strike": Style(strike=True),
    }


@cache
def get_style(roles: str, theme: str) -> Style:
    """Return the combined style of the space-separated `roles`, such as "muted italic"."""
    names = roles.split()
    if "cursor" in names:
        # Muted text has too little contrast with the cursor's background.
        names = [name for name in names if name != "muted"]
    return Style.chain(Style(), *(_build_role_styles(theme)[name] for name in names))
