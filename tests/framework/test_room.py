"""What does not fit is skipped with its needs, and runs where it is sent."""

import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from pqm4 import room
from pqm4.build import Build
from pqm4.locations import CHECKOUT, Locations

USE = "volatile char *p = big; for (int i = 0; i < {0}; i += 512) p[i] = 1;"
CODE = {
    "stack": lambda size: {"enc": f"char big[{size}]; {USE.format(size)}"},
    "variables": lambda size: {"top": f"char big[{size}];", "enc": USE.format(size)},
}


@pytest.mark.parametrize(
    "where, size, advice",
    [
        ("stack", 300_000, "--platform virtual-nucleo-l4r5zi"),
        ("variables", 1_500_000, "--platform virtual-nucleo-l4r5zi --ram 2M"),
    ],
)
@pytest.mark.long
def test_too_much_ram(pqm4, toy, where, size, advice):
    large = toy("m4", **CODE[where](size))
    text = pqm4("test", toy("m4-small"), large)
    found = re.search(
        r"SKIP \w+/m4: .* about ([\d,]+) bytes of RAM, of 114,688; (.*) has room", text
    )
    assert found and found[2] == advice, text
    assert size < int(found[1].replace(",", "")) < size + 4000
    assert "nothing was run" in pqm4("benchmarks", large, "--metric", "stack", status=1)
    assert "1 passed" in pqm4("test", large, *advice.split())


def test_too_much_flash(pqm4, toy):
    top = "const char big[300000] = {1}; const char *volatile p = big;"
    text = pqm4(
        "test", toy("m4", top=top, enc="(void)p;"), "-p", "virtual-cw308t-stm32f3", status=1
    )
    assert re.search(r"needs 3\d\d,\d+ bytes of flash, of 262,144; --platform virtual\S* has", text)


@pytest.mark.long
def test_an_overflow_that_size_does_not_explain_fails(pqm4, toy):
    dive = "static void dive(volatile char *up) { volatile char c[64]; dive(c); *up = c[0]; }"
    text = pqm4("test", toy("m4", top=dive, enc="dive((char *)ct);"), status=1)
    assert "FAIL" in text and "stack overflow" in text


@pytest.mark.long
def test_malloc_has_room_on_a_board_with_one_memory(pqm4, toy):
    code = "volatile char *p = malloc(60000); p[0] = p[59999] = 1; free((void *)p);"
    directory = toy("m4", top="#include <stdlib.h>", enc=code)
    text = pqm4("benchmarks", directory, "--metric", "stack", "-p", "virtual-nucleo-l4r5zi")
    assert int(re.search(r"encaps (\d+),", text)[1]) < 1000


def test_a_board_whose_sizes_are_not_spelled_out_is_not_advised(tmp_path):
    shutil.copytree(CHECKOUT / "boards", tmp_path / "boards")
    (tmp_path / "boards/nucleo-l476rg/memory.ld").write_text("INCLUDE elsewhere.ld\n")
    platform = SimpleNamespace(build=Build(Locations(sources=tmp_path)), cycles="modelled")
    assert room._advice(platform, 0, 300_000) == "--platform virtual-nucleo-l4r5zi has room"


@pytest.mark.parametrize("size", ["0", "1000", "33M", "much"])
def test_a_size_of_ram_that_cannot_be(pqm4, size):
    assert "up to 32M" in pqm4("test", "ml-kem-512", "--ram", size, status=2)


@pytest.mark.long
def test_variables_may_have_any_alignment(pqm4, toy):
    top = "_Alignas(1024) char table[1024] = {1}; _Alignas(4096) char zeros[8]; char *volatile p;"
    check = "p = table; if ((size_t)p % 1024 || *p != 1) return 1;"
    check += "p = zeros; if ((size_t)p % 4096) return 1;"
    pqm4("test", toy("m4", top=top, enc=check))


@pytest.mark.long
def test_make_leaves_out_what_does_not_fit_unless_it_is_named(toy, tmp_path):
    large = toy("m4", **CODE["variables"](50_000))
    image = f"{tmp_path}/bin/crypto_kem_{toy.scheme}_m4_test.bin"
    make = ["make", "PLATFORM=cw308t-stm32f3", f"FOREIGN={large}", f"COPIES={tmp_path}/"]
    done = subprocess.run(
        [*make, f"{toy.scheme}-bin"], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert done.returncode == 0 and done.stdout.count("does not fit cw308t-stm32f3") == 5, (
        done.stderr
    )
    done = subprocess.run([*make, image], cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode and "leave no RAM" in done.stderr
