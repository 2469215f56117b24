"""pqm4 report --html and --format html."""

import os
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from page.samples import HOSTILE, MEASURED, VARIED, primitive, records
from pqm4 import cli, overview, series, tools
from pqm4.locations import CHECKOUT
from pqm4.page import document, items
from pqm4.records import load, save


@pytest.fixture
def command(tmp_path):
    for record in VARIED:
        save(record, tmp_path / "results")
    return ["report", "--results", str(tmp_path / "results")]


def test_the_printed_page_is_the_written_one_in_any_locale(command, tmp_path):
    path = tmp_path / "new folder" / "my page.html"
    assert cli.main([*command, "ml-*", "--html", str(path)]) == 0
    printed = subprocess.run(
        [sys.executable, "-m", "pqm4", *command, "ml-*", "--format", "HTML"],
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(CHECKOUT / "hostside")},
        capture_output=True,
        check=True,
    ).stdout
    assert printed == path.read_bytes()
    assert b">ml-dsa-44<" in printed
    assert b">curves<" not in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--format", "csv"], "--html does not go with --format csv"),
        (["--relative-to", "m4"], "--relative-to goes with"),
        (["nothing-such"], "nothing-such"),
        (["--html", "."], "is not a regular file"),
    ],
)
def test_a_wrong_command_keeps_the_old_page(command, tmp_path, capsys, arguments, message):
    path = tmp_path / "page.html"
    path.write_text("old")
    assert cli.main([*command, "--html", str(path), *arguments]) == 2
    assert message in capsys.readouterr().err
    assert path.read_text() == "old"


def test_a_missing_library_is_named(command, capsys, monkeypatch):
    monkeypatch.setattr(tools, "find_spec", lambda name: name != "plotly")
    assert cli.main([*command, "--format", "html"]) == 2
    assert shlex.split(capsys.readouterr().err)[-2:] == [str(CHECKOUT / "install"), "--test"]
    monkeypatch.setattr(tools, "INSTALLED", True)
    assert cli.main([*command, "--format", "html"]) == 2
    assert "-m pip install plotly" in capsys.readouterr().err


def test_proofs_beside_the_records_are_shown(command, tmp_path, capsys):
    def page(proofs):
        (tmp_path / "proofs.json").write_text(proofs)
        return cli.main([*command, "--format", "html"]), capsys.readouterr()

    status, shown = page('{"implementations": {"ml-kem-512/m4": {"proved": 20, "kernels": 21}}}')
    assert status == 0 and shown.out.count("<td>20 of 21</td>") == shown.out.count(">Proved <") == 1
    status, shown = page("[]")
    assert status == 2 and "proofs.json is not a record of proofs" in shown.err


def test_hostile_text_is_escaped():
    page = document.render(series.gather(records(f"kem:{HOSTILE}:m4", flash=1, origin="\udcff")))
    assert b"&lt;/script&gt;&lt;img" in page.encode()
    assert "<img" not in page


def test_measured_cycles_are_not_called_modelled():
    page = document.render(series.gather(records("kem:a:m4", (1, 2, 3), under=MEASURED)))
    text = page.partition("<script")[0].lower()
    assert "were measured on a board" in text
    assert "modelled" not in text


def test_a_peer_of_the_same_name_and_another_kind_is_not_compared():
    ours = records("kem:ntru:m4", (1, 2, 3))
    for kind in ("kem", "encrypt"):
        theirs = records(f"{kind}:ntru:m4", (4, 5, 6), origin="other")
        page = document.render(series.gather(ours + theirs))
        assert ("Beside other projects" in page) == (kind == "kem")


def test_every_published_scheme_has_a_row():
    results = series.gather(load([CHECKOUT / "results/published"]))
    page = document.render(results)
    assert results
    assert not [one for one in results if f">{one.subject.scheme}</t" not in page]


def test_the_page_knows_each_family_that_only_verifies():
    families = [path.parents[1] for path in CHECKOUT.glob("families/*/bench/verify.c")]
    assert {family.name for family in families} == items.VERIFIERS.keys()
    for family in families:
        assert f"status={items.VERIFIERS[family.name]} " in (family / "module.mk").read_text()


@pytest.mark.parametrize(("commit", "stack"), [("abc1234", 300), ("another", None)])
def test_a_primitive_has_its_memory_at_each_clock(commit, stack):
    usual = primitive("lms", "LMS")
    fast = replace(usual[0].conditions, clock_hz=168_000_000, commit=commit)
    found = overview.entries(series.gather([*usual, replace(usual[0], conditions=fast, code="1")]))
    assert [entry.operations["LMS"].stack for entry in found] == [300, stack]
