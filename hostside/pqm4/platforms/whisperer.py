"""Targets on a ChipWhisperer, whose scope gives them their clock, serial line and firmware."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from pqm4 import boards, tools
from pqm4.build import Image
from pqm4.errors import Error, RunError
from pqm4.platforms.hardware import Line, Real
from pqm4.session import Link

POLL_SECONDS = 0.002
"""The scope holds 128 bytes, which arrive in 33 ms."""


@contextmanager
def _package() -> Iterator[None]:
    """It prints as it works, and raises exceptions of many classes, Warning among them."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Error:
        raise
    except Exception as error:
        raise RunError(f"chipwhisperer: {str(error) or type(error).__name__}") from None


class ScopeLink(Line):
    def __init__(self, target: Any, baud: int, wiring: str) -> None:
        super().__init__("the ChipWhisperer", baud, wiring)
        self._target = target
        with _package():
            target.baud = baud

    def _receive(self, timeout: float) -> bytes:
        due = time.monotonic() + timeout
        with _package():
            while not (count := self._target.in_waiting()) and time.monotonic() < due:
                time.sleep(POLL_SECONDS)
            return str(self._target.read(count)).encode("latin-1") if count else b""

    def _send(self, data: bytes) -> None:
        with _package():
            self._target.write(data)


class Whisperer(Real):
    def prepare(self) -> None:
        super().prepare()
        try:
            tools.require_packages(self.name, "chipwhisperer", in_tests=False)
            with _package():
                import chipwhisperer

                self._scope = chipwhisperer.scope(sn=self.options.probe)
                self._target = chipwhisperer.target(self._scope)
                self._scope.default_setup()
                self._programmer = chipwhisperer.programmers.STM32FProgrammer
        except Error as error:
            raise self.absent(error) from None

    def _flash(self, binary: Path) -> None:
        """Through the chip's boot loader, which takes Intel HEX."""
        chip = self.board.chip
        with tempfile.TemporaryDirectory() as scratch, _package():
            converted = Path(scratch, "image.hex")
            formats = ("-Ibinary", "-Oihex", f"--change-addresses={chip.flash_start}")
            self.build.binutil("objcopy", *formats, binary.absolute(), converted)
            programmer = self._programmer()
            programmer.scope = self._scope
            programmer.open()
            try:
                programmer.find()
                if (found := programmer.stm32prog().cmdGetID()) != chip.id:
                    raise RunError(f"the target has chip id {found:#x}, and is no {chip.name}")
                programmer.erase()
                programmer.program(str(converted), memtype="flash", verify=True)
            finally:
                programmer.close()

    @contextmanager
    def connect(self, image: Image, exact: bool) -> Iterator[Link]:
        self._flash(image.path)
        link = ScopeLink(self._target, self.baud(image), self.board.wiring)
        with _package():
            self._scope.io.nrst = "low"
            link.discard()
            self._scope.io.nrst = "high_z"
        link.await_opening()
        yield link


# Platforms are found among a module's variables.
globals().update(
    (board.name, Whisperer.of(board))
    for board in boards.known()
    if board.flasher == "chipwhisperer"
)
