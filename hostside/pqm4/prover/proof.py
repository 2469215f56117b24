"""Proves one kernel: every case of its contract, and every path of each."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pqm4.prover import terms
from pqm4.prover.call import RESULT, Call, Case, Split, expression
from pqm4.prover.decide import Doubt
from pqm4.prover.machine import Refusal
from pqm4.prover.program import Program
from pqm4.prover.terms import Integer

MOST_VALUES = 64
"""A Number with more values than this stays unknown, unless it is a length."""
SHOWN_VALUES = 8

Specification = Callable[[Call], None]


@dataclass(frozen=True)
class Kernel:
    contract: Any
    """A Contract of common/asm."""
    specification: Specification | None
    constants: Mapping[str, int]

    @property
    def name(self) -> str:
        return str(self.contract.name)


@dataclass
class Proof:
    function: bool
    """Whether there was a specification, and not only the contract."""
    limits: list[str]
    """Where the cases stop short of the contract."""
    cases: int = 0
    claims: int = 0
    stack: int = 0
    entry: int = 0
    footprint: frozenset[tuple[int, int, bytes | None]] = frozenset()
    """Each instruction and constant that it rests on: address, size and bytes."""

    def holds_for(self, program: Program, name: str) -> bool:
        """Whether another build has the same code in the same place."""
        return program.functions.get(name) == self.entry and all(
            program.read(address, size) == data for address, size, data in self.footprint
        )


class Failure(Exception):
    """The message says what is wrong, where, and for which input."""

    def __init__(self, text: str, case: Case, doubt: Doubt | None) -> None:
        super().__init__(text)
        self.case, self.inputs = case, doubt and doubt.inputs


def _cases(kernel: Kernel, quick: bool) -> tuple[list[Case], list[str]]:
    choices, limits = {}, []
    for name, number in kernel.contract.arguments.items():
        if not hasattr(number, "secret") or number.secret:
            continue
        values = number.values
        if number.tested is not None:
            values = range(values.start, number.tested + 1, values.step)
        elif isinstance(values, range) and len(values) > MOST_VALUES:
            continue
        if quick and isinstance(values, range) and len(values) > 3:
            values = [values[0], values[1], values[-1]]
            limits.append(f"{name} = {', '.join(map(str, values))}")
        elif number.tested is not None:
            limits.append(f"{name} <= {int(number.tested)}")
        choices[name] = values
    numbers = [
        dict(zip(choices, each, strict=True)) for each in itertools.product(*choices.values())
    ]
    cases = [
        Case(each, overlap)
        for overlap in (None, *kernel.contract.overlaps)
        for each in numbers
        if expression(kernel.contract.requires or 1, {**kernel.constants, **each})
    ]
    return cases, limits


def _check_range(call: Call, got: Sequence[Integer], values: range) -> None:
    call.within(got, values[0], values[-1])
    if values.step != 1:
        call.congruent(got, [values[0]] * len(got), values.step)


def _check_ranges(call: Call) -> None:
    for name, buffer in call.buffers.items():
        output = buffer.output
        if not output or output.count == 0:
            continue
        if call.appends(name):
            stores = call.appended(name)
            if output.values:
                low = output.values[0]
                _check_range(call, [low + guard * (x - low) for guard, x in stores], output.values)
            count = expression(output.count or buffer.count, call.names | {RESULT: call.result()})
            call.equal([count], [terms.total((1, guard) for guard, _ in stores)])
        elif output.values:
            count = expression(output.count or "None", call.names)
            _check_range(call, call.output(name)[:count], output.values)
    if values := call.contract.result.values:
        _check_range(call, [call.result()], values)


def _notices(call: Call, specification: Specification, name: str) -> bool:
    """Whether a claim fails once that output is arbitrary."""
    claims, call.spoiled = call.claims, name
    try:
        specification(call)
    except Refusal:
        return True
    finally:
        call.claims, call.spoiled = claims, None
    return False


def _check_function(call: Call, specification: Specification, claimed: set[str]) -> None:
    """`claimed` has the outputs that an earlier case or path has shown to be claimed."""
    call.read.clear()
    before = call.claims
    specification(call)
    outputs = [
        name for name, each in call.buffers.items() if each.output and each.output.count != 0
    ]
    outputs += [RESULT] * (call.contract.returns != "void")
    for name in outputs:
        if name not in call.read:
            raise Refusal(f"the specification says nothing of {name}")
    for name in filter(call.read.get, outputs):
        # A specification can cost as much as a run, so one trial does for a lone output.
        if name not in claimed or call.claims == before or (len(outputs) > 1 and call.path == 0):
            if not _notices(call, specification, name):
                raise Refusal(f"the specification claims nothing of {name}: any value would pass")
            claimed.add(name)


def _input_lines(inputs: Mapping[tuple[Any, ...], int]) -> Iterator[str]:
    elements: dict[str, dict[Any, int]] = {}
    for (kind, name, *place), x in inputs.items():
        if kind == "data":
            index, bit = (*place, None, None)[:2]
            found = elements.setdefault(name, {})
            found[index] = found.get(index, 0) + (x << (bit or 0))
    for name, values in elements.items():
        if None in values:
            yield f"{name} = {values[None]}"
        elif len(values) > SHOWN_VALUES and len({*values.values()}) == 1:
            yield f"{name}[i] = {max(values.values())} for every i"
        else:
            yield f"{name}: " + ", ".join(f"[{i}] = {values[i]}" for i in sorted(values))
    if {"junk", "register"} & {label[0] for label in inputs}:
        yield "and it depends on a register or on memory that was never set"


def _explain(refusal: Refusal, call: Call) -> str:
    lines, doubt = [str(refusal)], refusal.doubt
    if refusal.address:
        lines.append(f"{'stored by' if doubt else 'in'} {call.program.describe(refusal.address)}")
    if doubt and doubt.origin:
        lines.append(f"the first suspect is {call.program.describe(doubt.origin)}")
    case = [f"{name} = {x}" for name, x in call.case.numbers.items()]
    if call.case.overlap:
        case.append(f"{call.case.overlap.inner} in {call.case.overlap.outer}")
    if case:
        lines.append(f"with {', '.join(case)}")
    if doubt and doubt.inputs:
        lines += (f"for {line}" for line in _input_lines(doubt.inputs))
    return "\n  ".join(lines)


def prove(program: Program, kernel: Kernel, small: bool, quick: bool = False) -> Proof:
    """Raises Failure unless all is proved. `quick` tries three values of each length."""
    terms.forget()
    try:
        cases, limits = _cases(kernel, quick)
        if not cases:
            raise Refusal("no arguments meet the contract")
    except Refusal as refusal:
        raise Failure(str(refusal), Case({}, None), None) from None
    proof = Proof(bool(kernel.specification), limits, entry=program.functions[kernel.name])
    read: set[tuple[int, int]] = set()
    claimed: set[str] = set()
    for case in cases:
        call = Call(program, kernel.contract, case, kernel.constants, small)
        try:
            while call.path == 0 or call.path < len(call.ends):
                if kernel.specification:
                    _check_function(call, kernel.specification, claimed)
                _check_ranges(call)
                proof.stack = max(proof.stack, -call.end.deepest)
                call.path += 1
        except Split as split:
            values = split.values[:: max(len(split.values) - 1, 1)] if quick else split.values
            cases += [Case(case.numbers | {split.name: x}, case.overlap) for x in values]
            fewer = len(values) < len(split.values)
            limit = f"the least and the greatest {split.name}" if fewer else split.limit
            if not values:  # This limit on a number takes the place of the contract's.
                limits[:] = [each for each in limits if each.split()[:1] != limit.split()[:1]]
            limits += [limit] * bool(limit and limit not in limits)
            continue
        except Refusal as refusal:
            raise Failure(_explain(refusal, call), case, refusal.doubt) from None
        proof.cases, proof.claims = proof.cases + 1, proof.claims + call.claims
        read |= call.ends[0].constants | {(at, program.instructions[at].size) for at in call.run}
    if not proof.cases:
        raise Failure("the specification leaves out every case", cases[0], None)
    proof.footprint = frozenset(
        (address, size, program.read(address, size)) for address, size in read
    )
    return proof
