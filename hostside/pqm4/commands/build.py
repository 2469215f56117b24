"""Build the images of implementations into bin/ and elf/, and run none."""

import argparse
from functools import partial

from pqm4 import jobs, plan, shared_options
from pqm4.errors import UsageError
from pqm4.implementations import Implementation
from pqm4.platforms import Platform

HARNESSES = ("test", "speed", "stack", "testvectors", "serial")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_iterations(parser, "executions in a speed image")
    shared_options.add_arguments(parser)


def _build(implementation: Implementation, platform: Platform) -> str:
    output = platform.build.locations.for_make(platform.build.locations.output)
    copies = platform.built_with(COPIES=f"{output}/" if output != "." else "").build
    for harness in HARNESSES:
        platform.image(implementation, harness)  # which says so, if it does not fit
    stems = (f"{copies.variables['COPIES']}bin/{implementation.id}_{name}" for name in HARNESSES)
    copies.make(*(f"{stem}.{suffix}" for stem in stems for suffix in ("bin", "hex")))
    return f"{len(HARNESSES)} images for {platform.variables['BOARD']}"


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options, ITERATIONS=options.iterations or "")
    platform = chosen.open(options.platform or "virtual", to_run=False)
    if platform.world != "target":
        raise UsageError("name a board; `make testvectors` builds for the host")
    platform.build.require_tools(platform.world)
    work = [
        jobs.Job(str(one), partial(_build, one, platform))
        if "target" in one.worlds
        else jobs.skipped(str(one), "it is not built for the target")
        for one in chosen.implementations
    ]
    return chosen.run("build", work, workers=1)
