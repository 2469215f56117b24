"""The Nucleo and ChipWhisperer boards: their start-up on the virtual board, and their flashers."""

import json
import subprocess
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace

import pytest

from boards.desk import Desk
from boards.test_firmware import check_basics
from pqm4 import boards, output, platforms, serial_port
from pqm4.build import Image
from pqm4.errors import RunError, UsageError
from pqm4.flashers import stlink
from pqm4.locations import CHECKOUT
from pqm4.process import ProcessLink
from sandbox import edit

L4R5, L476 = ("066AFF3", 0x470, 2 << 20), ("0671FF4", 0x415, 1 << 20)
STACKS = {"0": [0], "400": [400], "800": [800]}


@pytest.mark.parametrize(
    "board, variables, hz",
    [
        ("nucleo-l4r5zi", {}, 20_000_000),
        ("nucleo-l4r5zi", {"CLOCK": 120}, 120_000_000),
        ("nucleo-l476rg", {}, 16_000_000),
        ("nucleo-l476rg", {"CLOCK": 80}, 80_000_000),
        ("cw308t-stm32f3", {}, 7_372_800),
        ("cw308t-stm32f415", {}, 7_372_800),
    ],
)
def test_start_up_serial_line_and_randomness(box, load, board, variables, hz):
    machine, image = load(box, "basics", f"virtual-{board}", **variables)
    assert check_basics(machine, image, hz) == hz


MISTAKES = [
    ("nucleo-l4r5zi", "board.c", "PWR_CR2 |= IOSV;", "", "PG7 has no supply"),
    ("nucleo-l4r5zi", "board.c", "mhz > 80", "0", "without boost mode at 120 MHz"),
    ("nucleo-l4r5zi", "board.c", "(mhz, 20)", "(mhz, 30)", "too few flash wait states"),
    ("nucleo-l4r5zi", "board.c", "GPIOG, 7, 8", "GPIOG, 7, 7", "PG7 .* function 8"),
    ("nucleo-l4r5zi", "board.mk", "-DUSART_LOW_POWER", "", "wrong baud divisor: LPUART1"),
    ("nucleo-l4r5zi", "../stm32/l4.c", "mhz > LARGEST_STEP_MHZ", "0", "AHB has been halved"),
    ("nucleo-l476rg", "board.c", "? 80", "? 96", "system clock at 96 MHz"),
    ("nucleo-l476rg", "../stm32/l4.c", "? 8 : 2", "? 8 : 8", "PLL oscillator at 640"),
    ("nucleo-l476rg", "../stm32/usart.c", "CR1 = 0", "CR1 = UE", "only while UE is 0"),
    ("cw308t-stm32f3", "../stm32/cw308.c", "*cr |= HSEBYP;", "", "endless wait for RCC"),
    ("cw308t-stm32f415", "board.c", "(HSI_MHZ,", "(2,", "PLL input at 8 MHz"),
    ("cw308t-stm32f415", "../stm32/cw308.c", "cfgr, SW_HSE", "cfgr, SW_HSI", "wrong baud"),
]


@pytest.mark.parametrize("board, file, old, new, message", MISTAKES)
@pytest.mark.long
def test_a_planted_mistake_in_start_up_is_named(box, load, board, file, old, new, message):
    path = box / f"boards/{board}/{file}"
    before = path.read_text()
    edit(path, old, new)
    try:
        machine, image = load(box, "stack", f"virtual-{board}")
    finally:
        path.write_text(before)
    with pytest.raises(RunError, match=message):
        machine.run(image)


@pytest.mark.parametrize(
    "board", [board for board in boards.known() if board.model], ids=lambda b: b.name
)
@pytest.mark.long
def test_the_model_has_the_memory_that_images_are_linked_for(box, load, board, tmp_path):
    machine, image = load(box, "stack", board.virtual_name)
    assert output.figures(machine.run(image), "stack") == STACKS
    assert boards.memory(CHECKOUT, board.directory)["FLASH"] == board.chip.flash_bytes
    full = tmp_path / "full.bin"
    full.write_bytes(image.path.read_bytes().ljust(board.chip.flash_bytes, b"\xff"))
    assert output.figures(machine.run(Image(full)), "stack") == STACKS


@pytest.mark.parametrize("board", ["cw308t-stm32f3", "cw308t-stm32f415"])
@pytest.mark.parametrize("firmware, pulses", [("timed", 3), ("own_trigger", 5)])
def test_the_trigger_rises_for_each_operation_or_as_the_code_says(
    box, load, board, firmware, pulses, tmp_path
):
    machine, image = load(box, firmware, f"virtual-{board}")
    report = tmp_path / "report.json"
    subprocess.run([*machine.command(image, True), "--report", report], check=True)
    assert json.loads(report.read_text())["triggers"] == pulses


def test_qemu_exits_by_itself_under_semihosting(box, load):
    _, image = load(box, "stack", "mps2-an386")
    command = ["qemu-system-arm", "-M", "mps2-an386", "-nographic", "-semihosting", "-kernel"]
    done = subprocess.run([*command, image.elf], input=b"", capture_output=True, timeout=60)
    assert done.returncode == 0 and done.stdout.count(b"\n#\n") == 1


@pytest.fixture
def desk(tmp_path, monkeypatch, open_platform):
    """With two Nucleos, of which the first has its port at the desk's."""
    desk = Desk(tmp_path, open_platform("virtual").vboard)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("PQM4_PORT", raising=False)
    monkeypatch.setattr(stlink, "USB_DEVICES", tmp_path / "usb")
    ports = []
    monkeypatch.setattr(serial_port.list_ports, "comports", lambda: ports)

    def attach(first, second):
        desk.attach(second, first)
        for (serial, *_), device in ((second, str(tmp_path / "other")), (first, desk.port)):
            ports.append(
                SimpleNamespace(device=device, vid=0x483, pid=0x374B, serial_number=serial)
            )

    desk.attach_nucleos = attach
    yield desk
    desk.close()


@pytest.mark.parametrize(
    "board, probes, words",
    [
        ("nucleo-l476rg", (L476, L4R5), ["--serial", L476[0], "--freq=1M", "write"]),
        ("nucleo-l4r5zi", (L4R5, L476), [f"adapter serial {L4R5[0]}", "gdb_port disabled"]),
    ],
)
@pytest.mark.long
def test_a_nucleo_is_flashed_only_by_name_and_heard_on_its_own_port(
    desk, box, load, board, probes, words, monkeypatch
):
    model, image = load(box, "stack", f"virtual-{board}")
    monkeypatch.setenv("MUPQ_ST_FLASH_ARGS", "--freq=1M")
    desk.chip = model.board.model
    desk.attach_nucleos(*probes)
    assert platforms.choose(platforms.default_options()) == "virtual"
    assert output.figures(platforms.create(board).run(image), "stack") == STACKS
    assert set(words) <= set(desk.flashed[0])


def test_openocd_that_fails_fails_the_run(desk, box, load):
    desk.attach_nucleos(L4R5, L476)
    desk.failure = ["** Programming Started **", "** Verify Failed **", "exit 1"]
    with pytest.raises(RunError, match=r"openocd failed(.|\n)*Verify Failed"):
        platforms.create("nucleo-l4r5zi").run(load(box, "stack", "virtual-nucleo-l4r5zi")[1])


def test_without_the_board_its_model_is_named(desk):
    with pytest.raises(UsageError, match=r"no STM32L4R5ZI(.|\n)*--platform virtual-nucleo-l4r5zi"):
        platforms.create("nucleo-l4r5zi")
    with pytest.raises(UsageError, match="only a virtual board"):
        platforms.create("nucleo-l4r5zi", RAM_SIZE="1M")
    with pytest.raises(UsageError, match="name the board with --platform"):
        platforms.create("virtual", BOARD="nucleo-l4r5zi")


class Scope:
    """Stands in for the package's scope, target and programmer, with the virtual board behind."""

    def __init__(self, model, chip_id, directory):
        self.model, self.chip_id, self.binary = model, chip_id, directory / "flash.bin"
        self.io, self.link, self.baud, self.waiting, self.steps = self, None, 0, b"old run\n", []

    def __getattr__(self, step):
        if step not in ("default_setup", "open", "find", "erase", "close"):
            raise AttributeError(step)
        return lambda: self.steps.append(step)

    def stm32prog(self):
        return SimpleNamespace(cmdGetID=lambda: self.chip_id)

    def program(self, name, memtype, verify):
        with open(name) as file:
            assert file.readline().startswith(":020000040800") and memtype == "flash" and verify
        self.model.build.binutil("objcopy", "-Iihex", "-Obinary", name, self.binary)

    def _reset(self, level):
        if level != "low":
            options = ["--chip", self.model.board.model, "--baud", str(self.baud)]
            self.link = ProcessLink([self.model.vboard, *options, self.binary])

    nrst = property(fset=_reset)

    def in_waiting(self):
        self.waiting += (self.link and self.link.read(0)) or b""
        return len(self.waiting)

    def read(self, count):
        text, self.waiting = self.waiting[:count].decode("latin-1"), self.waiting[count:]
        return text

    def write(self, data):
        self.link.write(data)


@pytest.fixture
def whisperer(box, load, tmp_path, monkeypatch):
    model, image = load(box, "basics", "virtual-cw308t-stm32f3")
    scope, package = Scope(model, 0x422, tmp_path), ModuleType("chipwhisperer")
    package.__spec__ = ModuleSpec("chipwhisperer", None)
    package.scope, package.target = lambda sn: scope, lambda _: scope
    package.programmers = SimpleNamespace(STM32FProgrammer=lambda: scope)
    monkeypatch.setitem(sys.modules, "chipwhisperer", package)
    yield package, scope, image
    if scope.link:
        scope.link.__exit__()


def test_a_chipwhisperer_target_is_flashed_and_heard(whisperer):
    _, scope, image = whisperer
    check_basics(platforms.create("cw308t-stm32f3"), image, 7_372_800)
    assert scope.steps == ["default_setup", "open", "find", "erase", "close"]


def test_another_target_is_not_erased_and_a_missing_scope_is_named(whisperer):
    package, scope, image = whisperer
    with pytest.raises(RunError, match="0x422, and is no STM32F415RG"):
        platforms.create("cw308t-stm32f415").run(image)
    assert "erase" not in scope.steps

    def mute(sn):
        raise TimeoutError

    package.scope = mute
    with pytest.raises(UsageError, match="chipwhisperer: TimeoutError"):
        platforms.create("cw308t-stm32f3")

    def absent(sn):
        raise OSError("Could not find ChipWhisperer")

    package.scope = absent
    with pytest.raises(UsageError, match=r"Could not find(.|\n)*virtual-cw308t-stm32f3"):
        platforms.create("cw308t-stm32f3")
