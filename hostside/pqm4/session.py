"""One run of an image: the markers, the deadline, and the account of a run that went wrong."""

import re
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pqm4 import output
from pqm4.build import Image
from pqm4.children import FLOOD, MOST_OUTPUT, cancelled
from pqm4.errors import RunError
from pqm4.symbols import Symbols

DEADLINE = 300.0
"""Seconds for a run, or for one request."""
SLOW_DEADLINE = 4 * 3600.0
"""The same for a scheme that is marked as slow."""

_OPENING = "===="
_FAULT = re.compile(r"FAULT (.+) pc=([0-9a-f]{8}) lr=([0-9a-f]{8}) sr=([0-9a-f]{8})")


class Stop(NamedTuple):
    """What a platform knows about a run that did not end well."""

    cause: str | None = None
    pc: int | None = None
    lr: int | None = None


class Link(ABC):
    """The serial line to a running image."""

    clock_hz: int | None = None
    """The core's clock, if the platform has seen it. Known after `finish`."""

    @abstractmethod
    def read(self, timeout: float) -> bytes | None:
        """What has arrived: b"" if nothing did in time, None if nothing ever will."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send all of it, without waiting for long."""

    def finish(self) -> Stop | None:
        """Called after the closing marker. Returns a Stop if the run failed all the same."""
        return None

    def halt(self) -> Stop:
        """Called when the output has ended early, or at the deadline."""
        return Stop()


class Session:
    def __init__(self, link: Link, image: Image, deadline: float) -> None:
        self.link, self.image, self.deadline = link, image, deadline
        self.lines: list[str] = []
        """All that came after the opening marker."""
        self._opened = self._closed = False
        self._waiting: deque[str] = deque()
        self._recent: deque[str] = deque(maxlen=3)
        self._partial = bytearray()
        self._restart_clock()

    def ask(self, request: str) -> str:
        """Send one line, and return the line that answers it."""
        self._restart_clock()
        self._await_opening()
        self.link.write(request.encode() + b"\n")
        answer = self._next_line()
        while answer == "":
            answer = self._next_line()
        if answer is None:
            raise self._failure("the image ended its run without answering", Stop())
        return answer

    def call(self, command: str, *arguments: bytes | int) -> output.Reply:
        """Run a command of the serial image."""
        return output.reply(self.ask(output.request_line(command, *arguments)))

    def quit(self) -> str:
        """End a run that serves requests. Returns the text between the markers."""
        self._restart_clock()
        self._await_opening()
        if not self._closed:
            self.link.write(b"quit\n")
        return self.finish()

    def finish(self) -> str:
        """Wait for the closing marker. Returns the text between the markers."""
        self._await_opening()
        while self._next_line() is not None:
            pass
        if stop := self.link.finish():
            raise self._failure("the run failed after its last line", stop)
        return "".join(f"{line}\n" for line in self.lines)

    def rounds(self, last: str) -> Iterator[list[str]]:
        """The lines of each round, up to one that starts with `last`. Each has the deadline."""
        self._await_opening()
        start = len(self.lines)
        while (line := self._next_line()) is not None:
            if line.startswith(last):
                yield self.lines[start:]
                start = len(self.lines)
                self._restart_clock()

    def cut_short(self) -> str:
        """End a run that has printed enough. Returns that."""
        if self._closed:
            return self.finish()
        self.link.halt()
        return "".join(f"{line}\n" for line in self.lines)

    def _restart_clock(self) -> None:
        self._due = time.monotonic() + self.deadline
        self._received = 0

    def _await_opening(self) -> None:
        while not self._opened:
            if self._receive().endswith(_OPENING):
                self._opened = True
                self._recent.clear()

    def _next_line(self) -> str | None:
        """None once the run has closed."""
        if self._closed:
            return None
        line = self._receive()
        if fault := _FAULT.fullmatch(line):
            self._recent.pop()
            cause = f"{fault[1]} (CFSR 0x{fault[4]})"
            raise self._failure(cause, Stop(cause, int(fault[2], 16), int(fault[3], 16)))
        if line == "#":
            self._closed = True
            return None
        if line.startswith(_OPENING) and not line.strip("="):
            raise self._failure("the image restarted in the middle of its run", Stop())
        self.lines.append(line)
        return line

    def _receive(self) -> str:
        while not self._waiting:
            if cancelled.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > self._due:
                cause = f"hang: still running after {self.deadline:g} s (see --timeout)"
                raise self._failure(cause, self.link.halt()._replace(cause=None))
            if self._received > MOST_OUTPUT:
                raise self._failure(f"hang: {FLOOD}", self.link.halt()._replace(cause=None))
            data = self.link.read(0.1)
            if data is None:
                raise self._failure("the image stopped before its closing marker", self.link.halt())
            self._received += len(data)
            self._partial += data
            if b"\n" in data:
                *lines, self._partial = self._partial.split(b"\n")
                self._waiting.extend(line.decode(errors="replace").strip("\r") for line in lines)
        line = self._waiting.popleft()
        if line:
            self._recent.append(line)
        return line

    def _failure(self, otherwise: str, stop: Stop) -> RunError:
        account = [stop.cause or otherwise]
        symbols = Symbols(self.image.elf) if self.image.elf and (stop.pc or stop.lr) else None
        places = []
        # After a call that never returns, lr may lie just past the end of the caller.
        for register, address, back in (("pc", stop.pc, 0), ("lr", stop.lr, 2)):
            if address:
                function = symbols.function_at(address - back) if symbols else None
                places.append(
                    f"{register} {address:#010x}" + (f" in {function.name}" if function else "")
                )
        if places:
            account.append(", ".join(places))
        if not self._opened:
            account.append("the opening line of '=' never came")
        last = [*self._recent, self._partial[:200].decode(errors="replace")]
        shown = [f"last output: {_printable(line)}" for line in last if line]
        error = RunError("\n".join(account + (shown or ["there was no output"])))
        error.image = self.image
        return error


def _printable(line: str) -> str:
    text = "".join(character if character.isprintable() else "?" for character in line[:101])
    return text if len(text) <= 100 else f"{text[:97]}..."
