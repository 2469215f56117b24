"""Run the timing model's probes on a board, and print its cycles beside the model's.

The exit status is 1 if any differ.
"""

import argparse
import re
from typing import NamedTuple

from tabulate import tabulate

from pqm4 import output, plan, shared_options
from pqm4.build import Image
from pqm4.errors import CheckError, UsageError
from pqm4.platforms import Platform
from pqm4.session import DEADLINE


class Probe(NamedTuple):
    name: str
    model: int
    counted: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_build(parser)
    shared_options.add_platform(parser)
    parser.set_defaults(schemes=[])


def run_probes(platform: Platform, deadline: float = DEADLINE) -> list[Probe]:
    stem = f"{platform.build.facts['target.images']}/timing_probes"
    flash, elf = platform.build.make(f"{stem}.bin", f"{stem}.elf")
    text = output.require_no_errors(platform.run(Image(flash, elf), deadline=deadline))
    rows = re.findall(r"^(\d+) (\d+) (.+)$", text, re.MULTILINE)
    if not rows or f"probes run: {len(rows)}\n" not in text:
        raise CheckError("the results of some probes were lost or garbled on the serial line")
    return [Probe(name, int(model), int(counted)) for model, counted, name in rows]


def run(options: argparse.Namespace) -> int:
    platform = plan.Plan(options).platform
    if platform.cycles is None:
        raise UsageError(f"{platform.name} does not count cycles")
    probes = run_probes(platform, options.timeout or DEADLINE)
    rows = [(*probe, f"{probe.counted - probe.model:+}".replace("+0", "")) for probe in probes]
    heading = "silicon" if platform.cycles == "measured" else platform.name
    headers = ["probe", "model", heading, "difference"]
    print(tabulate(rows, headers, colalign=["left", *3 * ["right"]], disable_numparse=True))
    agreeing = sum(probe.counted == probe.model for probe in probes)
    print(f"\n{agreeing} of {len(probes)} probes agree")
    if platform.cycles != "measured":
        print("No board took part: this checks only that the virtual board keeps its own rules.")
    return int(agreeing != len(probes))
