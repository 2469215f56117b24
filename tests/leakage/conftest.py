from pathlib import Path

import pytest

from pqm4 import cli
from pqm4.errors import Error
from pqm4.function import objects
from pqm4.leakage import assessment, experiments

FILES = [Path(__file__).with_name(name) for name in ("experiments.c", "gadgets.S")]


@pytest.fixture(scope="session")
def assessor(open_platform):
    """assessor(image)(experiment, *arguments) -> whether it passes, and the report"""
    board = open_platform("virtual")

    def for_image(image):
        known = {one.name: one for one in experiments.of(board, image, 600)}

        def assess(name, *arguments, entries=()):
            _, options = cli.parse(["leakage", "-j1", "-n1024", *map(str, arguments)])
            try:
                return True, assessment.assess(name, board, known[name], entries, options)
            except Error as error:
                return False, str(error)

        return assess

    return for_image


@pytest.fixture(scope="session")
def gadget(open_platform, assessor):
    with objects.temporary(open_platform("virtual").build) as own:
        image = experiments.image_of_files(own, FILES)
        yield assessor(image)
