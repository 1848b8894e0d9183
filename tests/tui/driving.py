"""Drive a screen in a headless app, sending keys without waiting between them."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from lexgroup.tui.app import LexgroupApp
from lexgroup.tui.model_preparation import PreparationDialog

# Only a failing test reaches this timeout, even on a loaded machine.
_TIMEOUT_SECONDS = 90


class ScreenDriver:
    waits_for_model = True

    def __init__(self, pilot, screen):
        self.pilot = pilot
        self.app = pilot.app
        self.screen = screen

    async def type(self, *inputs):
        """Send `inputs`, as in `type("nl", "a label", "<enter>")`. Angle brackets name a key."""
        for item in inputs:
            if item.startswith("<") and item.endswith(">"):
                self.app.post_message(events.Key(item[1:-1], None))
            else:
                for character in item:
                    self.app.post_message(events.Key(_character_to_key(character), character))
        await self.wait_until_idle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.wait_until_idle()

    async def wait_until_idle(self):
        processed = asyncio.get_running_loop().create_future()
        # Like a key, wait for any job that defers input.
        self.app.call_later(self.app._wait_for_input_blockers)
        if self.app.call_later(processed.set_result, None):
            await asyncio.wait([processed], timeout=_TIMEOUT_SECONDS)
        if self.app.is_running and not self.app._exit:
            was_preparing = isinstance(self.app.screen, PreparationDialog)
            await self.pilot.pause(0.04)
            # The first run on a machine prepares the model.
            if was_preparing and self.waits_for_model:
                while isinstance(self.app.screen, PreparationDialog):
                    await asyncio.sleep(0.02)
                await self.wait_until_idle()

    @property
    def text(self):
        """The rendered text of the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def wait_for_text(self, text):
        """Wait until a timer or a worker renders `text`."""
        for _ in range(_TIMEOUT_SECONDS * 50):
            if text in self.text:
                return
            await asyncio.sleep(1 / 50)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")


@asynccontextmanager
async def run_screen(screen, size=(80, 24), keymap=None):
    async with LexgroupApp(screen, keymap).run_test(size=size, notifications=True) as pilot:
        driver = ScreenDriver(pilot, screen)
        await driver.wait_until_idle()
        yield driver
