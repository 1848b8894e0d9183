"""The registry of actions that keys invoke.

A screen's module declares a section of actions, and the screen lists it in `ACTIONS`:

    MOVE_ACTIONS = ActionSection("editor", "Assigning senses")

    @MOVE_ACTIONS.add("new-group", "n", "Start a new group", footer="New")
    def create_group(screen): ...

That one declaration feeds the bindings, the footer, help, the command palette, the user's
`keys.toml` and the key reference. Methods of the screen can be declared in the same way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, TypeVar

Handler = TypeVar("Handler", bound=Callable[..., object])

_SYMBOLS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}
_SYMBOLS |= {"pageup": "pgup", "pagedown": "pgdn", "delete": "del"}
_MAX_LISTED_KEY_COUNT = 4
GROUP_KEYS = " ".join(f"123456789{ascii_uppercase}")


@dataclass(frozen=True)
class Action:
    id: str
    # A character as it is typed (`?`, `N`), or Textual's name for a key (`space`, `ctrl+r`).
    keys: tuple[str, ...]
    title: str
    handler: Callable[..., object]
    # The label in the footer. An action without one is not shown there.
    footer: str = ""
    when: Callable[[Any], object] | None = None
    # Show the footer label only if space remains after the others.
    minor: bool = False
    # Pass the key to `handler` as a second argument: None from the palette or the mouse.
    takes_key: bool = False

    def is_enabled(self, screen: object) -> bool:
        return self.when is None or bool(self.when(screen))


class ActionSection:
    """A titled section of actions whose ids begin with `scope`."""

    sections: list["ActionSection"] = []

    def __init__(self, scope: str, title: str) -> None:
        self.scope = scope
        self.title = title
        self._actions: list[Action] = []
        self.sections.append(self)

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)

    def add(
        self,
        name: str,
        keys: str,
        title: str,
        *,
        footer: str = "",
        when: Callable[[Any], object] | None = None,
        minor: bool = False,
        takes_key: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Return a decorator that registers a handler for the space-separated `keys`.

        Actions may share a key if their `when` conditions differ.
        """

        def register_handler(handler: Handler) -> Handler:
            action_id = f"{self.scope}.{name}"
            self._actions.append(
                Action(action_id, (*keys.split(),), title, handler, footer, when, minor, takes_key)
            )
            return handler

        return register_handler


def format_keys(keys: Sequence[str], max_count: int = _MAX_LISTED_KEY_COUNT) -> str:
    """Format at most `max_count` of `keys` for display. A long sequence becomes a range."""
    if len(keys) > _MAX_LISTED_KEY_COUNT:
        key_range = f"{keys[0]}-{keys[8]}" if keys[8:] else f"{keys[0]}-{keys[-1]}"
        return f"{key_range} {keys[9]}-{keys[-1]}" if keys[9:] and max_count > 1 else key_range
    return " ".join(map(format_key, keys[:max_count]))


def format_key(key: str) -> str:
    """Format `key` for display: `ctrl+r` becomes `^r`."""
    *modifiers, base_key = key.split("+") if len(key) > 1 else [key]
    return "+".join([*modifiers, _SYMBOLS.get(base_key, base_key)]).replace("ctrl+", "^")
