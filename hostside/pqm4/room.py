"""Tells code that is too large for a board from code that is broken, and finds it a board."""

import re
from collections.abc import Callable
from contextlib import suppress

from pqm4 import boards, footprint, output
from pqm4.errors import Error, Skip
from pqm4.implementations import Implementation
from pqm4.kinds import KINDS
from pqm4.platforms import Platform

RAM_TO_TRY = 16 << 20
HARNESS_STACK = 1024
"""Allowed for the frames of a harness itself."""
_NO_FLASH = re.compile(r"region [`']FLASH' overflowed by (\d+) bytes?")
_NO_RAM = re.compile(r"\Astack overflow|: the variables (leave no RAM|do not fit)")


def roomiest() -> str:
    """The virtual board with the most flash."""
    modelled = (board for board in boards.known() if board.model)
    return max(modelled, key=lambda board: board.chip.flash_bytes).virtual_name


def _ram_needed(
    implementation: Implementation, harness: str, roomy: Platform, deadline: float
) -> int:
    """The harness's variables, and the most stack that the operations in it take."""
    elf = roomy.image(implementation, harness).elf
    assert elf
    text = roomy.run(roomy.image(implementation, "stack"), deadline=deadline, exact=False)
    stack = output.figures(output.require_no_errors(text), "stack")
    further = harness in ("speed", "stack", "serial")
    names = stack if further else KINDS[implementation.kind].operations
    return footprint.of(elf).static_ram + max(max(stack[name]) for name in names) + HARNESS_STACK


def _advice(platform: Platform, flash: int, ram: int) -> str:
    sources = platform.build.locations.sources
    sizes = {board: boards.memory(sources, board.directory) for board in boards.known()}
    fitting = [b for b, has in sizes.items() if has and has["FLASH"] >= flash and has["RAM"] >= ram]
    if fitting:
        board = min(fitting, key=lambda one: (sizes[one]["RAM"], one.name != boards.USUAL))
        modelled = board.model and platform.cycles != "measured"
        return f"--platform {board.virtual_name if modelled else board.name} has room"
    if ram:
        return f"--platform {roomiest()} --ram {(ram >> 20) + 1}M has room"
    qemu = boards.memory(sources, "mps2")
    return "--platform mps2-an386 has room" if qemu["FLASH"] >= flash else "no board has room"


def skip_if_too_large(
    platform: Platform,
    roomy: Callable[[], Platform],
    deadline: Callable[[Implementation], float],
    implementation: Implementation,
    harness: str,
    error: Error,
) -> None:
    """Raises Skip only if the need is known. An endless recursion overflows any stack."""
    build = platform.build
    has = boards.memory(build.locations.sources, build.variables.get("BOARD", ""))
    if not has:
        return
    have = int(build.variables.get("RAM_SIZE") or has["RAM"])
    excess = _NO_FLASH.search(str(error))
    flash, ram = has["FLASH"] + int(excess[1]) if excess else 0, 0
    if excess or _NO_RAM.search(str(error)):
        with suppress(Error):
            ram = _ram_needed(implementation, harness, roomy(), deadline(implementation))
    needs = [f"{flash:,} bytes of flash, of {has['FLASH']:,}"] * bool(excess)
    needs += [f"about {ram:,} bytes of RAM, of {have:,}"] * (ram > have)
    if needs:
        raise Skip(
            f"the {harness} image of {implementation.name} needs {' and '.join(needs)}; "
            + _advice(platform, flash, ram)
        )
