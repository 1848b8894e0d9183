"""The Textual application: themes, the user's keymap, and strictly ordered input handling."""

import asyncio
import codecs
import signal
import sys
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.notifications import SeverityLevel
from textual.widget import Widget

from lexgroup.tui import preferences
from lexgroup.tui.themes import PALETTES, build_textual_theme
from lexgroup.util.text import escape_control_characters

if TYPE_CHECKING:
    from lexgroup.tui.action_screen import ActionScreen

_TIMEOUT_SECONDS = 2
_EXIT_POLL_SECONDS = 0.1


class _DaemonExecutor(ThreadPoolExecutor):
    """Runs thread workers as daemon threads. The default executor would delay the exit."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def run_function() -> None:
            try:
                future.set_result(function(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        Thread(target=run_function, daemon=True).start()
        return future


class LexgroupApp(App[None], inherit_bindings=False):
    TITLE = "lexgroup"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, root_screen: "ActionScreen", keymap: Mapping[str, tuple[str, ...]] | None = None
    ) -> None:
        super().__init__()
        self.user_keymap = keymap or {}
        # Printed after the terminal is restored.
        self.exit_messages: list[str] = []
        self.root_screen = root_screen
        self._input_blockers: list[Awaitable[object]] = []
        self._has_error_notification = False
        for name in PALETTES:
            self.register_theme(build_textual_theme(name))
        saved_theme = preferences.read_theme()
        self.theme = saved_theme if saved_theme in PALETTES else "dark"
        self.animation_level = "none"

    def get_driver_class(self) -> type[Driver]:
        """Make the POSIX driver decode invalid UTF-8 input as U+FFFD.

        Its decoder is strict, has no setting, and ends the application on the first invalid byte.
        """
        if sys.platform != "win32":
            from textual.drivers import linux_driver

            vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
                codecs.getincrementaldecoder(encoding), errors="replace"
            )
        return super().get_driver_class()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual leaves the return code at 0 when its input thread fails."""
        self._return_code = 1
        super().panic(*renderables)

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(_DaemonExecutor())
        self.open_screen(self.root_screen)
        if sys.platform != "win32" and not self.is_headless:
            # A clean exit restores the terminal and unmounts each screen.
            loop.add_signal_handler(signal.SIGTERM, self.exit)

    def open_screen(self, screen: "ActionScreen") -> None:
        """Push `screen`, and defer input until it is mounted."""
        if not self._exit:
            self._input_blockers.append(self.push_screen(screen))

    def defer_input(self, awaitable: Awaitable[object]) -> None:
        """Schedule `awaitable`, and handle no input until it completes."""
        self._input_blockers.append(asyncio.ensure_future(awaitable))

    def run_after_paint(self, job: Callable[[], object]) -> None:
        """Run `job` after the next repaint, and defer input until then."""
        painted = asyncio.get_running_loop().create_future()

        def run_job() -> None:
            painted.set_result(None)
            job()

        self.screen.call_after_refresh(run_job)
        self.defer_input(asyncio.wait([painted], timeout=_TIMEOUT_SECONDS))

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        self._has_error_notification |= severity == "error"
        super().notify(
            escape_control_characters(message),
            title=escape_control_characters(title),
            severity=severity,
            timeout=timeout,
            markup=False,
        )

    async def on_event(self, event: events.Event) -> None:
        """Handle each key completely before the next.

        Textual forwards keys through queues, so text typed ahead for a dialog would otherwise reach
        the screen beneath it and run actions there.
        """
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if is_input:
            await self._wait_for_input_blockers()
        if not is_input or isinstance(event, events.MouseEvent):
            await super().on_event(event)
        # Input that is queued behind a call to `exit` must not act on the closing screen.
        elif not self._exit:
            screen: Any = self.screen
            await self._dispatch_input(screen, event)
            screen.save_draft()

    async def _dispatch_input(self, screen: "ActionScreen", event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.app_focus = True
            if self._has_error_notification:
                # An error notification would cover the user's next action.
                self._has_error_notification = False
                self.clear_notifications()
            if screen.dispatch_keypress(event) or await self._run_binding(event):
                await self._wait_for_input_blockers()
                return
        await super().on_event(event)
        if self.focused:
            await _wait_until_idle(self.focused)

    async def _wait_for_input_blockers(self) -> None:
        """Wait for pending screens and jobs, or for `exit`, after which Textual mounts nothing."""
        while self._input_blockers and not self._exit:
            pending = asyncio.ensure_future(self._input_blockers.pop(0))
            while not (pending.done() or self._exit):
                await asyncio.wait([pending], timeout=_EXIT_POLL_SECONDS)
            pending.cancel()

    async def _run_binding(self, event: events.Key) -> bool:
        """Run the binding of a Textual widget, such as backspace in a field."""
        active = None if event.is_printable else self.screen.active_bindings.get(event.key)
        return active is not None and await self.run_action(active.binding.action, active.node)


async def _wait_until_idle(widget: Widget) -> None:
    processed = asyncio.get_running_loop().create_future()
    if widget.call_later(processed.set_result, None):
        await asyncio.wait([processed], timeout=_TIMEOUT_SECONDS)
