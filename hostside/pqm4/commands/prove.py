"""Prove the machine code of kernels right, for all inputs that their contracts allow.

Name implementations, modules such as sha2/m4, or your own .S, .s or .c files. The C around the
kernels is not proved.
"""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pqm4 import children, jobs, plan, shared_options, tools
from pqm4.build import Build
from pqm4.errors import BuildError, UsageError
from pqm4.function import objects
from pqm4.function.objects import Objects
from pqm4.implementations import select
from pqm4.jobs import Job

if TYPE_CHECKING:
    from pqm4.prover.survey import Survey

HEADLINE = ["ml-kem-768/m4", "ml-dsa-65/m4"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    described = f"an implementation, a module, or a file (default: {' and '.join(HEADLINE)})"
    add("subjects", nargs="*", metavar="SUBJECT", help=described)
    add("--only", action="append", default=[], metavar="NAME", help="kernels whose names end so")
    add("--quick", action="store_true", help="only the least two and the greatest of each length")
    add("--every-build", action="store_true", help="with and without FP registers")
    add("--contracts", type=Path, metavar="FILE", help="of your files (default: NAME_contracts.py)")
    objects.add_arguments(parser)
    add("--junit", type=Path, metavar="FILE", help="also write the verdicts as JUnit XML")
    shared_options.add_build(parser)
    parser.set_defaults(schemes=[])


def require_packages() -> None:
    tools.require_packages("pqm4 prove", "bitwuzla", "numpy")


def _own_files(
    survey: Survey, own: Objects, files: list[Path], options: argparse.Namespace
) -> Iterator[Job]:
    from pqm4.prover import sources
    from pqm4.prover.program import Program

    build, elf = own.build, own.directory / "kernels.elf"
    compiled = [own.compile(path, f"kernel{i}") for i, path in enumerate(files)]
    contracts = options.contracts or files[0].with_name(f"{files[0].stem}_contracts.py")
    if not contracts.is_file():
        raise UsageError(f"there is no {contracts}; --contracts names the file with the contracts")
    done = children.run([*shlex.split(build.facts["proof.link"]), *compiled, "-o", elf])
    if done.returncode:
        raise BuildError(f"the build failed:\n{done.stderr.rstrip()}")
    program, small = Program(elf, build.binutil), "PQM4_PREFER_SIZE" in options.defines
    for kernel in sources.kernels(contracts, [build.locations.sources / "common/asm"]):
        if survey.wants(kernel.name):
            judge = partial(survey.judge, program, kernel, small)
            yield Job(kernel.name, partial(lambda work: survey.words(work()), judge))


def run(options: argparse.Namespace) -> int:
    require_packages()
    from pqm4.prover.survey import Survey, module_and_back_end, subjects

    build = plan.Plan(options).build
    build.require_tools("target")
    files = [Path(name) for name in options.subjects if Path(name).suffix in objects.SUFFIXES]
    names = [name for name in options.subjects or HEADLINE if Path(name) not in files]
    if options.contracts and not files:
        raise UsageError("--contracts is for your own .S, .s or .c files; name them too")
    chosen = select(subjects(build), names) if names else []
    tuned = [found for found in map(module_and_back_end, chosen) if found]
    if chosen and not tuned:
        raise UsageError(f"{chosen[0]} is portable C; name a tuned implementation, such as m4")
    builds = [build]
    if options.every_build:
        variants = (build.variables | {"FP_REGISTERS": fp} for fp in "10")
        builds = [Build(build.locations, **variables) for variables in variants]
    survey = Survey(options.only, options.quick)
    with objects.temporary(build, objects.flags(options)) as own:
        work = [*survey.jobs(builds, tuned)]
        if files:
            work += _own_files(survey, own, files, options)
        if not work:
            raise UsageError("no kernel with a contract fits these names")
        return jobs.run_jobs("prove", work, 1, options.junit)
