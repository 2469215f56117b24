"""What follows from a command's options: what runs, where, and how."""

import argparse
import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from pqm4 import jobs, junit, platforms, room, settings, shared_options
from pqm4.build import Build
from pqm4.errors import UsageError, unknown
from pqm4.implementations import AnyNamed, Implementation, Named, directories_under, select
from pqm4.jobs import Job
from pqm4.kinds import KINDS
from pqm4.platforms import Platform
from pqm4.session import DEADLINE, SLOW_DEADLINE


class Plan:
    """Needs add_selection and add_build of shared_options; `platform` needs add_platform too."""

    def __init__(self, options: argparse.Namespace, **variables: object) -> None:
        self.options = options
        self.locations = shared_options.locations(options)
        self.variables: dict[str, object] = {**variables, **dict(options.make)}
        clock = getattr(options, "measuring_clock", None)
        given = {"OPT": options.opt, "LTO": options.lto and "1", "CLOCK": clock}
        given["ITERATIONS"] = str(variables.get("ITERATIONS") or "")
        for name, value in given.items():
            if value and str(self.variables.setdefault(name, value)) != value:
                raise UsageError(
                    f"--{name.lower()} contradicts --make {name}={self.variables[name]}"
                )
        if "PLATFORM" in self.variables:
            raise UsageError(f"name the board with --platform {self.variables['PLATFORM']}")
        declared = settings.declared(self.locations.sources)
        self.build = Build(
            self.locations,
            **self._on_any_board({n: v for n, v in self.variables.items() if n in declared}),
        )
        """For questions that do not depend on the platform."""
        self._read_exclusions()
        self.patterns = self._read_patterns(options.schemes)
        if options.own_hashes and "FOREIGN" not in self.variables:
            raise UsageError("--own-hashes is for another project's code; name its directory")
        for name, _ in options.make:
            if name not in declared and not self._foreign_code_reads(name):
                raise unknown("variable of the build", name, declared)

    def _read_exclusions(self) -> None:
        """In mupq/pqm4, --exclude turns the whole list of schemes round.

        That holds here if it has no value, or if all names are plain schemes, where leaving one out
        from among the others would mean nothing.
        """
        options = self.options
        if given := vars(options).pop("exclusions", None):
            named = [name for name in given if name]
            schemes = {one.scheme.lower() for one in self.build.implementations}
            if None in given or {name.lower() for name in named + options.schemes} <= schemes:
                named, options.schemes = named + options.schemes, []
            options.exclude = [*options.exclude, *named]

    @staticmethod
    def _on_any_board(variables: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in variables.items() if name != "CLOCK"}

    def _foreign_code_reads(self, name: str) -> bool:
        foreign = (one for one in self.build.implementations if one.foreign)
        configs = (self.locations.sources / one.directory / "config.mk" for one in foreign)
        use = re.compile(rf"(\$[({{]|ifn?def\s+){name}\b")
        return any(
            use.search(path.read_text(errors="replace")) for path in configs if path.exists()
        )

    def _read_patterns(self, given: Sequence[str]) -> list[str]:
        """Tell the build of the directories among them, and return their implementations' ids."""
        known = self.build.implementations
        places = [
            name
            for name in given
            if Path(name).is_dir()
            and name.rstrip("/") not in KINDS
            and not any(own.matches(name) for own in known)
        ]
        if not places:
            return list(given)
        sources = self.locations.sources
        directories = [found for place in places for found in directories_under(Path(place))]
        self.variables["FOREIGN"] = ":".join(map(str, directories))
        if self.options.own_hashes:
            self.variables["FOREIGN_HASHES"] = "own"
        self.build = Build(self.locations, **self._on_any_board(self.variables))
        resolved = {directory.resolve() for directory in directories}
        return [name for name in given if name not in places] + [
            found.id
            for found in self.build.implementations
            if (sources / found.directory).resolve() in resolved
        ]

    def open(self, name: str, to_run: bool = True) -> Platform:
        platform = platforms.create(name, self.options, self.locations, to_run, **self.variables)
        platform.on_failure = partial(room.skip_if_too_large, platform, self._roomy, self.deadline)
        return platform

    def _roomy(self) -> Platform:
        kept = {n: v for n, v in self.variables.items() if n not in ("BOARD", "CLOCK", "HAL")}
        kept["RAM_SIZE"] = room.RAM_TO_TRY
        return platforms.create(room.roomiest(), None, self.locations, True, **kept)

    @cached_property
    def platform(self) -> Platform:
        platform = self.open(self.options.platform or platforms.choose(self.options))
        platform.announce()
        return platform

    def select(self, known: Sequence[AnyNamed]) -> list[AnyNamed]:
        return select(known, self.patterns, self.options.implementation, self.options.exclude)

    @cached_property
    def implementations(self) -> list[Implementation]:
        return self.select(self.build.implementations)

    @cached_property
    def _bulk_platform(self) -> Platform:
        if not self.options.platform and not self.options.ram and self.platform.parallel:
            for name, found in platforms.available().items():
                if found.takes_slow_tests:
                    platform = self.open(name)
                    platform.announce("platform for slow schemes")
                    return platform
        return self.platform

    def platform_for_checks(self, implementation: Implementation) -> Platform:
        return self._bulk_platform if implementation.slow else self.platform

    def deadline(self, implementation: Named) -> float:
        slow = isinstance(implementation, Implementation) and implementation.slow
        return float(self.options.timeout or (SLOW_DEADLINE if slow else DEADLINE))

    def too_slow(self, implementation: Implementation) -> bool:
        named = any(
            implementation.matches(pattern)
            for pattern in self.patterns
            if pattern.lower().rstrip("/") != implementation.kind
        )
        return implementation.slow and not named and not self.options.all

    def reason_to_skip(self, implementation: Implementation) -> str | None:
        if self.too_slow(implementation):
            return "it takes minutes; name it, or use --all"
        if self.platform.world in implementation.worlds:
            return None
        if self.platform.world == "host":
            return "it is not built for the host"
        return "it is not built for the target (.m4ignore); try --platform host"

    def checks(self, work: Callable[[Implementation, Platform], str]) -> list[Job]:
        """A job for each implementation, on the platform that checks it."""
        return [
            jobs.skipped(str(chosen), reason)
            if (reason := self.reason_to_skip(chosen))
            else Job(str(chosen), partial(work, chosen, self.platform_for_checks(chosen)))
            for chosen in self.implementations
        ]

    @property
    def workers(self) -> int:
        return int(self.options.jobs) if self.platform.parallel else 1

    def run(self, title: str, work: Sequence[Job], workers: int | None = None) -> int:
        if self.options.shard:
            part, parts = self.options.shard
            work = work[part - 1 :: parts]
            if not work:
                print(f"shard {part}/{parts} has no work")
                if self.options.junit:
                    junit.write(self.options.junit, title, [])
                return 0
        return jobs.run_jobs(title, work, workers or self.workers, self.options.junit)
