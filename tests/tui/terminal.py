"""Run a program in a pseudo-terminal, and read its output."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time
import warnings

_ESCAPE_SEQUENCES = re.compile(r"\x1b(\[[0-9;?<>=$ ]*[a-zA-Z]|\][^\x07\x1b]*(\x07|\x1b\\))")


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.output = b""
        self.usage = None
        self.started = time.perf_counter()
        variables = {**os.environ, "TERM": "xterm-256color", **environment}
        variables = {k: v for k, v in variables.items() if k not in ("COLUMNS", "LINES")}
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self.pid, self.descriptor = pty.fork()
        if self.pid == 0:
            # Under nohup, the child would inherit an ignored SIGHUP.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
            os.execvpe(command[0], [str(argument) for argument in command], variables)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.usage is None:
            self.send_signal(signal.SIGKILL)
            self.wait()
        self.close_terminal()

    @property
    def text(self):
        """The output since the last key, without escape sequences."""
        return _ESCAPE_SEQUENCES.sub("", self.output.decode(errors="replace"))

    def type(self, keys):
        self.output = b""
        os.write(self.descriptor, keys.encode())

    def read(self, seconds):
        """Read output for at most `seconds`, and return whether there was any."""
        if self.descriptor is None or not select.select([self.descriptor], [], [], seconds)[0]:
            return False
        try:
            chunk = os.read(self.descriptor, 1 << 16)
        except OSError:
            return False
        self.output += chunk
        return bool(chunk)

    def wait_for_text(self, text, seconds=60):
        """Wait for `text`, and return the time at which it appeared."""
        while text not in self.text:
            if not self.read(seconds):
                raise AssertionError(
                    f"{text!r} did not appear. The output ends with:\n{self.text[-3000:]}"
                )
        return time.perf_counter()

    def wait_until_idle(self, idle_seconds=0.1):
        """Wait for `idle_seconds` without output, and return the time of the last output."""
        self.read(10)
        last_output_time = time.perf_counter()
        while self.read(idle_seconds):
            last_output_time = time.perf_counter()
        return last_output_time

    def send_signal(self, number):
        os.kill(self.pid, number)

    def close_terminal(self):
        if self.descriptor is not None:
            os.close(self.descriptor)
            self.descriptor = None

    def wait(self):
        """Wait for the process to exit, and return its exit code."""
        while self.read(30):
            pass
        _, status, self.usage = os.wait4(self.pid, 0)
        return os.waitstatus_to_exitcode(status)
