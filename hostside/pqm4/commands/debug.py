"""Run an image on the virtual board under gdb, stopped before its first instruction.

`monitor cycles` and $cycles give the modelled cycles. A fault stops the run where it happened.
"""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from pqm4 import plan, shared_options, tools
from pqm4.arguments import at_least
from pqm4.build import Build, Image
from pqm4.errors import UsageError
from pqm4.platforms.virtual import Virtual

HARNESSES = ("test", "speed", "stack", "testvectors", "serial", "safety", "tamper")
DEBUGGERS = ("arm-none-eabi-gdb", "gdb-multiarch")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    parser.add_argument("--harness", type=str.lower, choices=HARNESSES, help="default: test")
    parser.add_argument("--image", type=Path, metavar="FILE", help="any .elf, .bin or .hex")
    parser.add_argument("--input", type=Path, metavar="FILE", help="for the serial line to receive")
    parser.add_argument("--gdb", metavar="PROGRAM", help=f"default: {' or '.join(DEBUGGERS)}")
    parser.add_argument(
        "--ex", action="append", default=[], metavar="COMMAND", help="for gdb; may be repeated"
    )
    parser.add_argument("--batch", action="store_true", help="leave gdb after those commands")
    parser.add_argument(
        "--listen",
        type=at_least(0),
        metavar="PORT",
        help="start no gdb, but wait for lldb or an IDE on 127.0.0.1; 0 takes any free port",
    )
    shared_options.add_clock(parser)
    shared_options.add_build(parser)
    shared_options.add_virtual(parser)


def _given(path: Path, build: Build) -> Image:
    """The flash is made from an ELF file, so that no older .bin beside it can run."""
    with open(path, "rb") as file:
        is_elf = file.read(4) == b"\x7fELF"
    if not is_elf and path.suffix.lower() != ".hex":
        return Image.at(path, prebuilt=True)
    binary = build.locations.sources / build.facts["target.dir"] / f"debug/{path.stem}.bin"
    binary.parent.mkdir(parents=True, exist_ok=True)
    build.binutil("objcopy", *["-Iihex"] * (not is_elf), "-Obinary", path.absolute(), binary)
    return Image(binary, path if is_elf else Image.at(path).elf, prebuilt=True)


def _image(chosen: plan.Plan, board: Virtual) -> Image:
    options = chosen.options
    if options.image:
        return _given(options.image, board.build)
    first, *others = chosen.implementations
    if others:
        raise UsageError(f"name one of: {', '.join(map(str, chosen.implementations))}")
    if "target" not in first.worlds:
        raise UsageError(f"{first} is for the host only")
    return board.build.image(first, options.harness or "test")


def _debugger(named: str | None) -> str:
    if named and not shutil.which(named):
        raise UsageError(f"there is no program {named}")
    return (
        named
        or next(filter(shutil.which, DEBUGGERS), None)
        or tools.require(*["gdb-multiarch"] * 2)
    )


def run(options: argparse.Namespace) -> int:
    if bool(options.schemes) == bool(options.image) or (options.image and options.harness):
        raise UsageError("name an implementation and perhaps its --harness, or else give --image")
    listens = options.listen is not None
    if listens and (options.ex or options.batch or options.gdb):
        raise UsageError("--listen starts no gdb, so it takes no --gdb, --ex or --batch")
    if options.mode == "fast":
        raise UsageError("a debugger needs exact mode")
    if options.input:
        options.input.open().close()
    gdb = "" if listens else _debugger(options.gdb)
    chosen = plan.Plan(options)
    board = chosen.open(options.platform)
    assert isinstance(board, Virtual)
    image = _image(chosen, board)
    command = [*map(str, board.command(image, exact=True))]
    command += ["--gdb-input", str(options.input.absolute())] if options.input else []
    if listens:
        print(f"symbols: {image.elf or 'none'}", file=sys.stderr)
        command += ["--gdb", str(options.listen)]
    else:
        setup = [f"target remote | exec {shlex.join([*command, '--gdb', '-'])}", *options.ex]
        command = [gdb, "--quiet", f"--directory={chosen.locations.sources}"]
        command += ["--batch"] * options.batch + [f"--eval-command={line}" for line in setup]
        command += [str(image.elf.absolute())] if image.elf else []
    # In our place, so that it has the terminal. The board ends when the debugger hangs up.
    os.execvp(command[0], command)
