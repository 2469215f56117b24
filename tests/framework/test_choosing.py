"""Names, options and tools: a mistake is an error before any work starts."""

import argparse
import json
import os
import re
from pathlib import Path

import pytest

from pqm4 import plan, platforms, shared_options
from pqm4.errors import UsageError
from pqm4.implementations import Implementation, select

KNOWN = [
    Implementation.parse(f"kind={kind} scheme={scheme} name={name} worlds=target slow={slow}")
    for kind, scheme, slow in [
        ("crypto_kem", "kem-512", "no"),
        ("crypto_kem", "kem-768", "no"),
        ("crypto_sign", "qSign-I", "yes"),
    ]
    for name in ("m4", "ref")
]


@pytest.mark.parametrize(
    ("patterns", "names", "exclude", "expected"),
    [
        (["KEM-512"], [], [], "kem-512/m4 kem-512/ref"),
        (["qsign-i/REF"], [], [], "qSign-I/ref"),
        (["kem-*"], ["m4"], [], "kem-512/m4 kem-768/m4"),
        (["crypto_kem/kem-768/m4/", "kem-768/m4"], [], [], "kem-768/m4"),
        (["crypto_sign"], [], ["ref"], "qSign-I/m4"),
        ([], [], ["kem-*"], "qSign-I/m4 qSign-I/ref"),
    ],
)
def test_selection(patterns, names, exclude, expected):
    assert " ".join(map(str, select(KNOWN, patterns, names, exclude))) == expected


@pytest.mark.parametrize(
    "choice",
    [
        {"patterns": ["kem-512", "kem-513"]},
        {"names": ["m5"]},
        {"exclude": ["kem-513"]},
        {"patterns": ["kem-512"], "exclude": ["kem-*"]},
    ],
)
def test_selection_of_nothing_is_an_error(choice):
    with pytest.raises(UsageError):
        select(KNOWN, **choice)


def plan_of(*arguments):
    parser = argparse.ArgumentParser()
    shared_options.add_arguments(parser)
    chosen = plan.Plan(parser.parse_args(arguments))
    chosen.build.implementations = KNOWN
    return chosen


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [([], False), (["crypto_sign"], False), (["qsign-i"], True), (["q*"], True), (["--all"], True)],
)
def test_slow_schemes_run_only_when_asked_for(arguments, runs):
    reason = plan_of("--platform", "virtual", *arguments).reason_to_skip(KNOWN[-1])
    assert reason is None if runs else "--all" in reason


@pytest.mark.long
def test_slow_tests_go_to_qemu_unless_a_platform_is_named(monkeypatch):
    monkeypatch.setattr(platforms, "choose", lambda options: "virtual")
    assert plan_of().platform_for_checks(KNOWN[-1]).name == "mps2-an386"
    assert plan_of().platform_for_checks(KNOWN[0]).name == "virtual"
    assert plan_of("--platform", "virtual").platform_for_checks(KNOWN[-1]).name == "virtual"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["test", "mlkem768"], "did you mean ml-kem-768"),
        (["benchmarks", "--iteration", "3"], "did you mean --iterations"),
        (["test", "--platform", "virtaul"], "did you mean virtual"),
        (["tset"], "did you mean test"),
        (["test", "--shard", "3/2"], "not I/N"),
        (["benchmarks", "--iterations", "0"], "1 or more"),
        (["test", "--make", "FLOAT_ABI=sotf"], "choose one of: hard softfp soft"),
        (["test", "."], "has no api.h; name the directory of one implementation\n"),
        (["report"], "does not exist"),
    ],
)
def test_mistake_is_a_usage_error(pqm4, arguments, message):
    assert message in pqm4(*arguments, status=2)


@pytest.mark.parametrize(
    ("program", "package", "platform"),
    [
        ("make", "make", "virtual"),
        ("arm-none-eabi-gcc", "gcc-arm-none-eabi", "virtual"),
        ("qemu-system-arm", "qemu-system-arm", "mps2-an386"),
    ],
)
def test_missing_tool_is_one_line(pqm4, tmp_path, program, package, platform):
    folders = reversed(os.get_exec_path())
    tools = {tool.name: tool for folder in folders for tool in Path(folder).glob("*")}
    for name in tools.keys() - {program}:
        (tmp_path / name).symlink_to(tools[name])
    printed = pqm4("test", "--platform", platform, status=2, PATH=str(tmp_path))
    assert re.fullmatch(rf"pqm4: {program} is missing.*apt install {package}.*\n", printed)


def test_missing_c_library_is_one_line(pqm4, tmp_path):
    (tmp_path / "bare-gcc").write_text("#!/bin/sh\necho libc.a\n")
    (tmp_path / "bare-gcc").chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    printed = pqm4("test", "--make", "CROSS=bare-", "--output", "elsewhere", status=2, PATH=path)
    assert re.fullmatch(r"pqm4: newlib is missing.*apt install libnewlib-arm-none-eabi\n", printed)


@pytest.mark.long
def test_shards_cover_the_work_once(pqm4, toy):
    for name in "abc":
        scheme = toy(name).parent
    printed = "".join(pqm4("test", scheme, "-p", "host", "--shard", f"{i}/2") for i in (1, 2))
    assert sorted(re.findall(r"PASS \S+/(\w)", printed)) == ["a", "b", "c"]


def test_list_shows_status_category_and_sizes(pqm4, toy):
    rows = json.loads(pqm4("list", "ML-KEM-768", toy(), "--format", "json", stream="stdout"))
    shown = [
        [row[key] for key in ("status", "category", "public_key", "secret_key", "output")]
        for row in rows
    ]
    assert shown == [["standard", 3, 1184, 2400, 1088], ["undeclared", None, 16, 16, 16]]


def test_a_glob_does_not_reach_across_a_slash(pqm4):
    printed = pqm4("list", "slh-dsa-*f")
    assert "slh-dsa-sha2-128f" in printed and "slh-dsa-sha2-128s" not in printed
