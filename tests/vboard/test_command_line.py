"""How runs end, where input comes from, and what bad arguments get."""

import json
import os
import pty
import signal
import subprocess
import time
import tty

import pytest

from vboard.tiny import ECHO, assemble, say, serial, systick

SPIN = "1: adds r0, #1; b 1b"


@pytest.mark.parametrize(
    "ending",
    ["b .", "1: nop; b 1b", "wfi; udf #0", systick(1000) + "1: dsb; wfi; b 1b", "wfe; bx lr"],
)
def test_idle_firmware_ends_the_run(run, mode, ending):
    result = run(serial() + say("x") + ending, "--mode", mode)
    assert (result.status, result.output, result.errors) == (0, b"x", "")
    assert (result.report["end"], result.report["fault"]) == ("idle", None)
    assert result.report["mode"] == mode


def test_only_a_line_that_is_just_the_marker_ends_the_run(run):
    text = "a#\n##\n# \n#\r\n"
    result = run(serial() + say(text + "more") + SPIN, "--until-marker")
    assert (result.status, result.output, result.report["end"]) == (0, text.encode(), "marker")


def test_the_cycle_limit(run, mode):
    result = run(SPIN, "--mode", mode, "--max-cycles", 3000)
    assert (result.status, result.report["end"]) == (3, "limit")
    assert (result.report["cycles"], result.report["instructions"]) == (3000, 2000)
    assert "cycle limit" in result.errors


@pytest.mark.parametrize("data", [b"", bytes(range(256)) * 20])
def test_input_arrives_whole_and_its_end_ends_the_run(run, mode, data):
    result = run(serial() + ECHO, "--mode", mode, data=data)
    assert (result.status, result.output, result.report["end"]) == (0, data, "input-ended")


@pytest.fixture
def start(vboard, tmp_path):
    """Starts firmware with its input left open. Gives the process, and a reader of its report."""
    processes = []

    def go(body, stdin=subprocess.PIPE):
        report = tmp_path / "report.json"
        command = [vboard, "--report", report, assemble(tmp_path, body)]
        process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, bufsize=0)
        processes.append(process)
        return process, lambda: json.loads(report.read_text())

    yield go
    for process in processes:
        with process:
            process.kill()


def test_sending_never_waits_for_input(start):
    process, _ = start(serial() + say("abc" * 30))
    assert process.wait(60) == 0


def test_a_dialogue_on_a_terminal_takes_the_same_cycles_as_a_file(start, run):
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    process, report = start(serial() + say(">") + ECHO, stdin=theirs)
    os.close(theirs)
    assert process.stdout.read(1) == b">"
    for byte in (b"a", b"b"):
        time.sleep(0.05)
        os.write(ours, byte)
        assert process.stdout.read(1) == byte
    os.close(ours)
    assert process.wait(60) == 0
    assert report() == run(serial() + say(">") + ECHO, data=b"ab").report


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("hang", [SPIN, ECHO])
def test_a_signal_leaves_a_report(start, number, hang):
    process, report = start(serial() + say("\n") + hang)
    assert process.stdout.read(1) == b"\n"
    process.send_signal(number)
    assert process.wait(60) == 128 + number
    assert report()["end"] == "interrupted"
    assert 0x08000040 < report()["pc"] < 0x08000200


def test_a_reader_that_leaves_ends_the_run(start):
    process, _ = start(serial() + "1:\n" + say("y\n") + "b 1b")
    process.stdout.close()
    assert process.wait(60) == 128 + signal.SIGPIPE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "one image"),
        ("tiny.bin tiny.bin", "one image"),
        ("missing.bin", "No such file"),
        (".", "Is a directory"),
        ("tiny.elf", "ELF file"),
        ("empty.bin", "too short"),
        ("huge.bin", "larger than"),
        ("--mode slow tiny.bin", "fast or exact"),
        ("--seed -1 tiny.bin", "--seed needs"),
        ("--max-cycles 1e6 tiny.bin", "--max-cycles needs"),
        ("--profile p --profile-in 0x100000000 tiny.bin", "--profile-in needs a"),
        ("--profile-in 0x8000040 tiny.bin", "needs --profile"),
        ("--whole 0x8000040 tiny.bin", "need --stopwatch"),
        ("--report no/where tiny.bin", "cannot write"),
        ("--report /dev/full tiny.bin", "cannot write"),
        ("--colour tiny.bin", "--colour"),
    ],
)
def test_bad_usage(vboard, tmp_path, arguments, message):
    assemble(tmp_path, "")
    (tmp_path / "empty.bin").touch()
    (tmp_path / "huge.bin").write_bytes(bytes(2**20 + 1))
    command = [vboard, *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
