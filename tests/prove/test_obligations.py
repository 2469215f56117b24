"""A user's own kernel: the manual's, and one that breaks each obligation."""

import random

import pytest

from manual import blocks
from pqm4 import cli
from pqm4.errors import CheckError
from pqm4.locations import CHECKOUT
from pqm4.prover import decide, exhaust, solver, sources, survey, terms
from pqm4.prover.circuit import circuit_of, evaluate
from pqm4.prover.proof import Failure, prove

KERNEL = next(text for text in blocks("docs/own-code.md", "asm") if "poly_add" in text)
CONTRACT = next(text for text in blocks("docs/own-code.md", "python") if "poly_add" in text)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


@pytest.fixture
def command(tmp_path, capsys):
    def run(kernel=KERNEL, contract=CONTRACT):
        folder = tmp_path / "my kernels"
        folder.mkdir(exist_ok=True)
        (folder / "add.S").write_text(kernel, newline="\r\n")
        (folder / "add_contracts.py").write_text(contract, newline="\r\n")
        return cli.main(["prove", str(folder / "add.S")]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def attempt(assemble, tmp_path):
    def run(kernel=KERNEL, contract=CONTRACT):
        (path := tmp_path / "add_contracts.py").write_text(contract)
        [found] = sources.kernels(path, [CHECKOUT / "common/asm"])
        return prove(assemble(kernel), found, small=False)

    return run


def test_the_manuals_kernel(command):
    status, text = command()
    assert status == 0 and "PASS poly_add: proved; count <= 16" in text


def test_a_failure_names_the_instruction_its_line_and_an_input(command):
    status, text = command(changed(KERNEL, "smmulr", "smmul"))
    assert status == 1 and "is not in [-1664, 1664]" in text
    assert "`strh.w r3, [r0], #2`" in text and "add.S:13" in text and "for a: [0] = " in text


def test_without_a_specification_the_function_is_not_proved(attempt):
    assert not attempt(contract=CONTRACT.partition("def ")[0]).function


def test_mistakes_in_the_command(capsys, tmp_path):
    (tmp_path / "add.S").write_text(KERNEL)
    for arguments, message in (
        ([str(tmp_path / "add.S")], "add_contracts.py"),
        (["ml-kem-768/ref"], "portable C"),
    ):
        assert cli.main(["prove", *arguments]) == 2
        assert message in capsys.readouterr().err


LOAD, STORE, RETURN = "ldrsh r6, [r1], #2", "strh r3, [r0], #2", "pop {r4-r6, pc}"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (LOAD, "ldr r6, [r1], #2; sxth r6, r6", "reads 4 bytes at offset 0 of b"),
        (STORE, f"{STORE}; strh r3, [r1, #-2]", "writes 2 bytes at offset 0 of b"),
        (STORE, f"{STORE}; str r3, [sp, #-4]", "at offset -20 of the stack"),
        (STORE, f"{STORE}; str r3, [sp, #16]", "at offset 0 of the stack"),
        (STORE, "push {r3}; add sp, #4; sub sp, #4; pop {r3}; " + STORE, "never set"),
        (LOAD, f"ldm r1, {{r6, r12}}; {LOAD}", "aligned address"),
        (LOAD, f"and r12, r3, #0; ldrb r12, [r5, r3]; {LOAD}", "address depends on the data"),
        (LOAD, f"and r12, r3, #1; ldrb r12, [r1, r12]; {LOAD}", "address depends on the data"),
        (LOAD, f"cbz r3, 2f; nop; 2: {LOAD}", "depends on the data"),
        (LOAD, f"cmp r3, #0; it eq; moveq r12, #0; {LOAD}", "depends on the data"),
        (LOAD, f"udiv r12, r3, r4; {LOAD}", "does not know this instruction"),
        (LOAD, f"b 2f; it eq; 2: moveq r12, #0; {LOAD}", "no instruction or IT block starts"),
        (RETURN, f"mov r7, r3; {RETURN}", "r7 changed"),
        (RETURN, f"vmov s16, r3; {RETURN}", "s16 changed"),
        (RETURN, "ldm sp, {r4-r6, pc}", "sp changed"),
        (RETURN, "pop {r4-r6, lr}; bx r3", "address that is not known"),
        ("add r3, r6", "sub r3, r6", "not right modulo 3329"),
        ("add r3, r6", "add r3, r6; sxth r3, r3", "not right modulo 3329"),
        ("add r3, r6", "add r3, r6; add r3, r12", "never set"),
    ],
)
def test_a_broken_obligation(attempt, old, new, message):
    with pytest.raises(Failure, match=message):
        attempt(changed(KERNEL, old, new))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("pass", "says nothing of a"),
        ("call.output('a')", "claims nothing"),
        ("call.equal(call.output('a'), call.output('a'))", "claims nothing of a"),
        ("call.within(call.output('a'), -32768, 32767)", "claims nothing of a"),
        ("call.equal(call.output('a'), [])", "and the specification 0"),
        ("call.leave_out('none')", "leaves out every case"),
    ],
)
def test_an_empty_specification_fails(attempt, body, message):
    with pytest.raises(Failure, match=message):
        attempt(contract=f"{CONTRACT.partition('def ')[0]}def poly_add(call):\n    {body}\n")


TWICE = "function twice\n    and r0, r0, #{mask}\n    lsl r0, r0, #1\n    bx lr\nend_function twice"
TWICE_CONTRACT = """from contract import Contract, Number, Output, between
TWICE = Contract(
    "uint32_t twice(uint32_t x)", "2 x", {"x": Number(secret=True)}, Output(between(0, 12, 4))
)
"""


def test_a_specification_that_only_looks_at_the_result_fails(attempt):
    with pytest.raises(Failure, match="claims nothing"):
        attempt(TWICE.format(mask=6), f"{TWICE_CONTRACT}def twice(call):\n    call.result()\n")


BOTH = "function both\n    str r2, [r0]; str r2, [r1]; mov r0, r2; bx lr\nend_function both"
BOTH_CONTRACT = """from contract import Contract, Number, writes
BOTH = Contract(
    "uint32_t both(uint32_t *a, uint32_t *b, uint32_t x)",
    "Three copies of x",
    {{"a": writes("uint32_t", 1), "b": writes("uint32_t", 1), "x": Number(secret=True)}},
)
def both(call):
    got = {{"a": call.output("a"), "b": call.output("b"), "result": [call.result()]}}
    for name in got.keys() - {{"{unclaimed}"}}:
        call.equal(got[name], [call.number("x")])
"""


@pytest.mark.parametrize("name", ["a", "b", "result"])
def test_an_output_that_is_read_and_not_claimed_fails(attempt, name):
    """Though it is the very same term as those that are claimed."""
    with pytest.raises(Failure, match=f"claims nothing of {name}"):
        attempt(BOTH, BOTH_CONTRACT.format(unclaimed=name))


def test_claims_of_all_outputs_pass_and_are_counted_once(attempt):
    assert attempt(BOTH, BOTH_CONTRACT.format(unclaimed="")).claims == 3


def test_a_result_keeps_to_the_steps_of_its_range(attempt):
    assert attempt(TWICE.format(mask=6), TWICE_CONTRACT).claims
    with pytest.raises(Failure, match="the result is not right modulo 4"):
        attempt(TWICE.format(mask=3), TWICE_CONTRACT)


def test_an_endless_loop_fails(attempt, monkeypatch):
    monkeypatch.setattr("pqm4.prover.paths.MOST_STEPS", 100)
    with pytest.raises(Failure, match="has not returned"):
        attempt(changed(KERNEL, "bne 1b", "2: b 2b"))


def test_a_timeout_is_no_proof(monkeypatch):
    terms.forget()
    x, y = (terms.unknown(("data", name), 0, 2**32 - 1) for name in "xy")
    true = x * y % 65521 - (x % 65521) * terms.named(y % 65521) % 65521 + (x * x % 4) // 2
    monkeypatch.setattr(solver, "CPU_SECONDS", 0)
    assert decide.within(true * true, 0, 0).inputs is None


@pytest.mark.long
def test_exhaustion_and_the_solver_agree_with_plain_evaluation():
    rng = random.Random(3)
    for _ in range(25):
        terms.forget()
        pool = [terms.unknown(("data", name), -9, 20) for name in "xy"]
        for _ in range(5):
            a, b, k = *rng.choices(pool, k=2), rng.choice((2, 3, 8, 13))
            pool.append(
                rng.choice((a * b // k, (k * a - b) % 7 + a, (a < b) * k - a, terms.named(a + k)))
            )
        x = pool[-1] + pool[-2] * 3 + pool[0] * 1000
        circuit = circuit_of(x)[0]
        inputs = [place for place, step in enumerate(circuit) if step.kind == "input"]
        grid = ((a, b) for a in range(-9, 21) for b in range(-9, 21))
        values = [evaluate(circuit, dict(zip(inputs, each, strict=False)).get)[-1] for each in grid]
        low, high = min(values), max(values)
        for method in (exhaust, solver):
            assert method.search(circuit, low, high) is None
            assert evaluate(circuit, method.search(circuit, low + 1, high).get)[-1] == low
            assert evaluate(circuit, method.search(circuit, low, high - 1).get)[-1] == high


def test_a_join_that_is_one_step_too_wide_fails():
    assert (
        survey.check_joins([("fits", range(-5, 6), range(-5, 6)), ("too", [4], range(0, 9, 4))])
        == 2
    )
    for joins in ([("wide", range(-5, 7), range(-5, 6))], [("between", [5], range(0, 9, 4))], []):
        with pytest.raises(CheckError):
            survey.check_joins(joins)
