"""The conformance suite: every implementation, by its family's conformance.ini."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from conformance import checks, data
from pqm4.build import Build, Image
from pqm4.errors import BuildError

ENTRIES, ERRORS = data.read_all(Build())


class Run(NamedTuple):
    entry: data.Entry
    check: Callable
    harness: str
    platform: str
    make: tuple = ()

    def __str__(self):
        one = self.entry.implementation
        words = [one.fields["family"], one, self.check.__name__, self.platform]
        return ":".join([*map(str, words), *(f"{name}={value}" for name, value in self.make)])

    def files(self, build):
        """What make is asked for: the image, and then its ELF file if that is another."""
        world = "host" if self.platform == "host" else "target"
        stem = f"{build.facts[f'{world}.images']}/{self.entry.implementation.id}_{self.harness}"
        endings = [""] if world == "host" else [".bin"] * (self.harness != "flash") + [".elf"]
        return [stem + ending for ending in endings]


def runs_of(entry):
    """Each run, and whether it is one of the quick tests."""
    one = entry.implementation
    deployed = one.deployable
    sample = not one.slow and (entry.first or deployed)
    tuned_sample = sample and not entry.portable

    def run(check, platform, harness="serial", **make):
        return Run(entry, check, harness, platform, tuple(make.items()))

    if entry.portable:
        yield run(checks.answers, "host"), entry.first or not one.slow
        yield run(checks.blank_keys, "host"), entry.first or not one.slow
        yield run(checks.stuck_rng, "host"), not one.slow
        if entry.first or entry.runs != "opening":
            yield run(checks.promises, "host", "test"), sample
        yield run(checks.hostile_inputs, "host", SANITIZE=1), False
    if "target" not in one.worlds:
        return
    # QEMU is several times quicker, and still faults on a misaligned access.
    untimed = "mps2-an386" if one.slow and entry.runs != "opening" else "virtual"
    yield run(checks.answers, untimed), tuned_sample
    for make in entry.builds("builds"):
        yield run(checks.answers, "virtual", **make), False
    if entry.runs == "all" and not one.slow:
        yield run(checks.promises, "mps2-an386", "test"), False
    if not entry.portable:
        yield run(checks.blank_keys, "virtual"), tuned_sample
        if entry.runs == "all":
            yield run(checks.random_cases, "virtual"), tuned_sample and deployed
    for check, platform, harness in (
        (checks.flash, "virtual", "flash"),
        (checks.stack, "mps2-an386" if one.slow else "virtual", "stack"),
        (checks.cycles, "virtual", "speed"),
    ):
        if check.__name__ in entry.values:
            yield run(check, platform, harness), tuned_sample and deployed
    if entry.watched:
        for make in [{}, *entry.builds("watched_builds")]:
            yield run(checks.safety, "virtual", "safety", **make), False


# In the order of the schemes, so that one worker has a scheme's known answers made once.
RUNS = [
    pytest.param(run, id=str(run), marks=[] if quick else pytest.mark.long)
    for entry in ENTRIES
    for run, quick in runs_of(entry)
]


@pytest.fixture(scope="module")
def built(request, open_platform):
    """built(run) -> its platform and image. One make for each configuration builds all."""
    wanted = {}
    for item in request.session.items:
        if item.module is request.module and hasattr(item, "callspec"):
            run = item.callspec.params["run"]
            wanted.setdefault((run.platform, run.make), []).append(run)
    fresh = set()

    def image(run):
        machine = open_platform(run.platform, **dict(run.make))
        build = machine.build
        batch = {file for r in wanted.pop((run.platform, run.make), []) for file in r.files(build)}
        try:
            if batch:
                build.make(*sorted(batch))
                fresh.update(batch)
        except BuildError:
            pass  # each run builds for itself, so that only the broken ones fail
        files = run.files(build)
        if not fresh.issuperset(files):
            build.make(*files)
        return machine, Image(*(build.locations.sources / files[at] for at in (0, -1)))

    return image


def test_every_scheme_has_its_data():
    assert not ERRORS, "\n".join(ERRORS)
    assert ENTRIES


@pytest.mark.parametrize("run", RUNS)
def test_conformance(built, run):
    machine, image = built(run)
    run.check(machine, run.entry, image)
