"""The profiler, on firmware small enough to count by hand, and on a scheme."""

import re

import pytest

from pqm4 import output
from pqm4.build import Image
from pqm4.cli import main
from pqm4.platforms import Lap, Stopwatch
from pqm4.profiler.profile import INTERRUPT, record
from pqm4.symbols import Names
from vboard.tiny import STACK, assemble, say, serial, systick


def firmware(setup=""):
    """Calls `work` twice. The comments give cycles, and bytes of stack."""
    return (
        serial()
        + say("====\n")
        + setup
        + ".balign 4; bl work; bl work; bl sha3_leaf\n"
        + say("#\n")
        + """
        b .
    .macro function name
        .balign 4
        .type \\name, %function
    \\name:
    .endm
    function work              @ 15 cycles, 24 bytes
        push {r4, lr}          @ 3
        sub sp, #16            @ 1
        bl sha3_leaf           @ 2
        bl jumper              @ 2
        add sp, #16            @ 1
        pop {r4, pc}           @ 6, with the address stall
    function jumper            @ 3 cycles
        movs r0, #2            @ 1
        b recursive            @ 2
    function recursive         @ 8 bytes a level
        push {r4, lr}          @ 3
        subs r0, #1            @ 1
        beq 1f                 @ 1, or 2
        bl recursive           @ 2
    1:  pop {r4, pc}           @ 5
    function sha3_leaf         @ 4 bytes
        push {r0}              @ 2
        movs r0, #10           @ 1
    1:  subs r0, #1            @ 10
        bne 1b                 @ 19
        pop {r0}               @ 2
        bx lr                  @ 3
    function unused
        bx lr
    """
    )


@pytest.fixture
def profile_of(open_platform, tmp_path):
    def go(body, function):
        image = assemble(tmp_path, body)
        elf = image.with_suffix(".elf")
        return record(open_platform("virtual"), Image(image, elf), Names(elf), function, 60)

    return go


@pytest.fixture
def command(tmp_path, capsys):
    """Profiles the firmware. Gives the status, the lines with spaces squeezed, and the errors."""
    directory = tmp_path / "with space"
    directory.mkdir()
    elf = assemble(directory, firmware()).with_suffix(".elf")

    def go(*arguments):
        status = main(["profile", "--elf", str(elf), *map(str, arguments)])
        printed = capsys.readouterr()
        return status, [" ".join(line.split()) for line in printed.out.splitlines()], printed.err

    return go


def test_cycles_by_chain_with_a_tail_call_and_recursion(profile_of):
    profile = profile_of(firmware(), "work")
    assert profile.runs == 2
    assert {chain: cycles / 2 for chain, cycles in profile.chains.items()} == {
        ("work",): 15,
        ("work", "sha3_leaf"): 37,
        ("work", "jumper"): 3,
        ("work", "jumper", "recursive"): 12,
        ("work", "jumper", "recursive", "recursive"): 11,
    }
    assert profile.inclusive_cycles()["recursive"] == 2 * 23
    assert sum(instruction.cycles for instruction in profile.instructions.values()) == 2 * 78
    assert profile.deepest == (("work", 24), ("jumper", 0), ("recursive", 8), ("recursive", 8))


def test_the_frame_of_a_leaf_without_a_branch_is_seen(profile_of):
    body = firmware("bl flat\n") + "function flat; sub sp, #200; add sp, #200; bx lr"
    assert profile_of(body, "flat").deepest == (("flat", 200),)


@pytest.mark.parametrize("period", range(60, 68))
def test_interrupts_count_as_cycles_but_not_as_stack(profile_of, period):
    quiet = profile_of(firmware(), "work")
    ticking = profile_of(firmware(systick(period)), "work")
    own = {chain: cycles for chain, cycles in ticking.chains.items() if INTERRUPT not in chain}
    assert own == quiet.chains
    assert ticking.inclusive_cycles()[INTERRUPT] in range(23, 230, 23)
    assert ticking.deepest == quiet.deepest


def test_the_flat_profile_adds_up_to_the_run(run, mode, tmp_path):
    file = tmp_path / "flat"

    def flat(*options):
        result = run(firmware(systick(3000)), "--mode", mode, "--profile", file, *options)
        rows = [line.split() for line in file.read_text().splitlines()]
        return result, {int(at, 16): (int(times), int(cycles)) for at, times, cycles in rows}

    result, rows = flat()
    assert sum(times for times, _ in rows.values()) == result.report["instructions"]
    assert sum(cycles for _, cycles in rows.values()) == result.report["cycles"]
    unprofiled = run(firmware(systick(3000)), "--mode", mode)
    assert unprofiled.report == result.report
    assert result.report["sp"] == STACK

    leaf = result.address("sha3_leaf")
    _, rows = flat("--profile-in", hex(leaf + 1))
    assert (min(rows), rows[leaf], rows[leaf + 6]) == (leaf, (3, 6), (30, 57))


def test_the_report(command, tmp_path):
    flame = tmp_path / "work.folded"
    status, lines, _ = command("--function", "work", "--annotate", "sha3_leaf", "--flame", flame)
    assert status == 0
    assert lines[0] == "tiny work: 78 modelled cycles (mean of 2 runs), 47.4% in hashing"
    assert "sha3_leaf 1 37 47.4% 37 47.4% branch 11, multiple 2" in lines
    assert "work 1 15 19.2% 78 100.0% multiple 4, branch 4, address 1" in lines
    assert {"instructions 41 52.6%", "branch 22 28.2%", "recursive 8 40"} <= set(lines)
    assert any(re.fullmatch(r"0800\w+ 10 19 bne\.n .* branch 9", line) for line in lines)
    assert "tiny work;work;jumper;recursive 12" in flame.read_text().splitlines()


@pytest.mark.parametrize(
    ("name", "other"),
    [("X_crypto_sign", "X_crypto_sign_ctx"), ("crypto_sign_ctx", "crypto_sign_open")],
)
def test_other_peoples_names_are_found(profile_of, name, other):
    body = firmware(f"bl {name}\n") + f"function {name}; bx lr; function {other}; bx lr"
    assert list(profile_of(body, "crypto_sign").chains) == [(name,)]


def test_hashing_can_be_named(command):
    assert "33.3% in hashing" in command("--function", "work", "--hashing", "^JUMP")[1][0]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "give --function"),
        ("--function wrok", 2, "did you mean work"),
        ("--function unused", 1, "never calls unused"),
        ("--function work --annotate unused", 2, "no function that ran called 'unused'"),
        ("--function work ml-kem-512", 2, "or else give --elf"),
        ("--function work -i m4", 2, "nothing to choose"),
    ],
)
def test_bad_requests(command, arguments, status, message):
    ended, _, errors = command(*arguments.split())
    assert ended == status
    assert message in errors


def test_a_bin_of_another_build_is_refused(command, tmp_path):
    (stale,) = (tmp_path / "with space").glob("*.bin")
    stale.write_bytes(assemble(tmp_path, firmware().replace("bx lr", "nop; bx lr")).read_bytes())
    status, _, errors = command("--function", "work")
    assert status == 2 and "of another build than its .bin" in errors


@pytest.mark.long
def test_a_scheme_agrees_with_its_harnesses(run_harness, capsys):
    assert main(["profile", "ml-kem-512/ref", "--operation", "keypair"]) == 0
    text = capsys.readouterr().out.replace(",", "")
    cycles, hashing = re.search(r"(\d+) modelled cycles .* ([\d.]+)% in hashing", text).groups()
    speed, stack = (run_harness("ml-kem-512/ref", name, "virtual") for name in ("speed", "stack"))
    assert abs(int(cycles) - output.figures(speed, "cycles")["keypair"][0]) < 30
    assert 20 < float(hashing) < 80
    assert abs(int(text.split()[-1]) - output.figures(stack, "stack")["keypair"][0]) <= 16


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("parts", [["sha3_leaf"], ["recursive"], ["jumper", "recursive"], []])
def test_the_stopwatch_agrees_with_the_profile(open_platform, profile_of, parts, exact):
    """A part may be reached by a jump, call itself, and also run outside the whole."""
    profile = profile_of(firmware(), "work")
    names = profile.names
    watch = Stopwatch([names.find("work")], [names.find(name) for name in parts])
    with open_platform("virtual").timing(watch) as (board, laps):
        board.run(Image(names.elf.with_suffix(".bin")), exact=exact)
    within = profile.cycles_within(re.compile("|".join(parts) or "nothing"))
    assert bool(within) == bool(parts)
    assert laps == [Lap(names.find("work"), profile.cycles // 2, within // 2)] * 2


def test_a_program_runs_on_the_back_end_that_is_named(capsys):
    def profile(*options):
        program = ["--program", "tests/sha2/cycles.c", "--function", "pqm4_sha256_compress"]
        return main(["profile", *program, *options]), *capsys.readouterr()

    quick, small = (
        int(re.search(r"([\d,]+) modelled", profile(*options)[1])[1].replace(",", ""))
        for options in ([], ["-i", "m4small"])
    )
    assert small > 1.5 * quick
    status, _, error = profile("-i", "m4", "-i", "ref")
    assert status == 2 and "takes one --implementation" in error
