"""Decides what each implementation is held to, where, and for how long."""

import argparse
import threading
from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import cached_property

from pqm4 import plan, shared_options
from pqm4.errors import BuildError, CheckError, Error, RunError
from pqm4.implementations import Implementation, Sizes, host_reference
from pqm4.platforms import Platform
from pqm4.tampering import standards
from pqm4.tampering.opener import NotWorking, opener
from pqm4.tampering.sweep import Effort, Promises, Sweep

SAMPLE = Effort(flips=48, seconds=5, thorough=False)
"""On a board, for code whose whole sweep has run on the host."""
OURS = Effort(flips=256, seconds=5)
FOREIGN = Effort(seconds=10)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--every-bit",
        action="store_true",
        help="flip each bit of a ciphertext or signature on the platform itself; it can take hours",
    )
    shared_options.add_iterations(parser)
    shared_options.add_arguments(parser)


class Checker:
    def __init__(self, chosen: plan.Plan) -> None:
        self.plan = chosen
        self._known: dict[Implementation, str | Error] = {}
        self._locks: dict[Implementation, threading.Lock] = defaultdict(threading.Lock)

    @cached_property
    def host(self) -> Platform:
        return self.plan.platform if self.plan.platform.world == "host" else self.plan.open("host")

    def check(self, tested: Implementation, platform: Platform) -> str:
        """Raises CheckError, or returns a clause for the verdict's line."""
        if self.plan.options.every_bit:
            return self._sweep(tested, platform, Effort())
        if tested.foreign:
            return self._check_foreign(tested, platform)
        named = any(tested.matches(name) for name in self.plan.patterns if name != tested.kind)
        if not named and not tested.deployable:
            return ""
        # Our implementations of a scheme share the C that compares, and the host runs it quickest.
        portable = self._reference(tested)
        if not portable:
            return self._sweep(tested, platform, OURS)
        account = self._on_host_once(portable)
        if platform.world != "host" and not tested.slow:
            account += self._sweep(tested, platform, SAMPLE)
        return account

    def _check_foreign(self, tested: Implementation, platform: Platform) -> str:
        account = ""
        if platform.world != "host" and "host" in tested.worlds:
            with suppress(BuildError, RunError, NotWorking):  # It need not be portable.
                account = self._sweep(tested, self.host, FOREIGN)
        return account + self._sweep(tested, platform, SAMPLE if account else FOREIGN)

    def _on_host_once(self, portable: Implementation) -> str:
        with self._locks[portable]:
            if portable not in self._known:
                try:
                    self._known[portable] = self._sweep(portable, self.host, OURS)
                except Error as error:
                    self._known[portable] = CheckError(f"{portable.name} on host: {error}")
        known = self._known[portable]
        if isinstance(known, Error):
            raise known
        return known

    def _reference(self, tested: Implementation) -> Implementation | None:
        found = host_reference(self.plan.build.implementations, tested)
        return found if found and not found.foreign else None

    def _sizes(self, implementation: Implementation) -> Sizes | None:
        return implementation.sizes(self.plan.locations.sources / implementation.fields["api"])

    def _model(self, tested: Implementation) -> Implementation | None:
        """Ours of that name, unless the sizes show another version of the scheme."""
        ours = self._reference(tested)
        if ours is None or not tested.foreign:
            return ours
        self.plan.build.make(ours.fields["api"])
        right, got = self._sizes(ours), self._sizes(tested)
        if right and got and (right.public_key, right.output) != (got.public_key, got.output):
            if ours.deployable:
                raise CheckError(
                    f"{ours.scheme} has a public key of {right.public_key} bytes and an output of "
                    f"{right.output}; this has {got.public_key} and {got.output}"
                )
            return None
        return ours

    def _promises(self, tested: Implementation, ours: Implementation | None) -> Promises:
        declared = tested.declared(self.plan.locations.sources / tested.fields["api"])
        traits = {*declared}
        if ours:
            traits |= ours.declared(self.plan.locations.sources / ours.fields["api"])
        strong = {"CCA", "SUF_CMA"}
        return Promises(
            tested.kind,
            every_bit=bool((ours and ours.deployable) or (tested.foreign and declared & strong)),
            every_byte=bool(traits & strong)
            or (tested.kind == "crypto_sign" and "EUF_CMA" not in traits),
            implicit="IMPLICIT_REJECTION" in traits,
            standard=standards.of(ours)
            if ours and self._sizes(ours) == self._sizes(tested)
            else None,
        )

    def _sweep(self, tested: Implementation, platform: Platform, effort: Effort) -> str:
        deadline = self.plan.deadline(tested)
        with ExitStack() as running:
            device = running.enter_context(opener(tested, platform, deadline))
            ours, reference = self._model(tested), None
            promises = self._promises(tested, ours)
            if ours and (ours, "host") != (tested, platform.world) and not promises.standard:
                reference = running.enter_context(opener(ours, self.host, deadline))
            sweep = Sweep(promises, device, reference)
            sweep.run(effort)
        account = f"; {sweep.tried:,} altered inputs on {platform.name}"
        if reference and not sweep.reference:
            account += " (our reference cannot read its keys)"
        return account + (
            f", of which {len(sweep.ignored):,} go unnoticed" if sweep.ignored else ""
        )
