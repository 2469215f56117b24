"""The bootloader example: its README's commands, other people's signers, its size, and glitches."""

import re

import pyhsslms
import pytest

from library.test_examples import Desk
from library.tools import DEFAULT, attempt, run
from manual import blocks
from pqm4.faults import images
from pqm4.faults.campaign import Effort
from pqm4.faults.stateful.forgeries import flipped
from pqm4.locations import CHECKOUT
from pqm4.symbols import Symbols

PQM4 = CHECKOUT / "pqm4"
CONTEXT = "firmware update 1"
STARTED = "the signature is good\napplication: running"


def refuses(build):
    status, text = attempt("cmake", "--build", build, "--target", "run")
    return status != 0 and "the update is refused" in text and "application:" not in text


def test_the_readmes_commands(tmp_path):
    """On the library that is built already. The other tests have the small one."""
    desk = Desk(tmp_path)
    (script,) = (block for block in blocks("examples/README.md", "sh") if "bootloader" in block)
    script = script.split("\n", 1)[1].replace("pqm4-small", "pqm4")
    text = desk.shell(script.replace("../../pqm4", f"'{PQM4}'"))
    assert STARTED in text and "warning" not in text.lower()

    build = desk.examples / "bootloader/build"
    assert (build / "application.bin").stat().st_size == 512 * 1024
    for name, at in [("application.bin", 0), ("application.bin", -1), ("application.sig", 0)]:
        good = (build / name).read_bytes()
        (build / name).write_bytes(flipped(good, at))
        assert refuses(build), (name, at)
        (build / name).write_bytes(good)

    # An application from elsewhere: this one, with other words.
    own = tmp_path / "my application.bin"
    padded = (build / "application.bin").read_bytes()
    own.write_bytes(padded.rstrip(b"\xff").replace(b": running", b": my very"))
    run("cmake", build, f"-DAPPLICATION={own}", "-DAPPLICATION_KB=4")
    assert refuses(build)
    secret, files = (
        build.parent / "vendor.pem",
        [build / f"application.{e}" for e in ("bin", "sig")],
    )
    run(PQM4, "sign", secret, *files, "--context", CONTEXT)
    assert "application: my very" in run("cmake", "--build", build, "--target", "run")

    (tmp_path / "large").write_bytes(padded)
    for name, path, message in [
        ("APPLICATION", tmp_path / "large", "see APPLICATION_KB"),
        ("APPLICATION", build.parent / "public.key", "vector table at 0x10000"),
        ("PUBLIC_KEY", secret, "is not a raw public key"),
        ("PUBLIC_KEY", tmp_path / "none", "--raw public.key"),
    ]:
        status, text = attempt("cmake", build, f"-D{name}={path}")
        assert status != 0 and message in " ".join(text.split()), text


class MlDsa:
    """By OpenSSL."""

    most_flash = 10 * 1024

    def __init__(self, directory, peer, cheap=False):
        self.openssl, self.secret, self.key = (
            peer("openssl"),
            directory / "key.pem",
            directory / "key",
        )
        run(self.openssl, "genpkey", "-algorithm", "ML-DSA-87", "-out", self.secret)
        run(PQM4, "key", self.secret, "--raw", self.key)

    def sign(self, path):
        options = ["-inkey", self.secret, "-pkeyopt", f"context-string:{CONTEXT}"]
        run(
            self.openssl,
            "pkeyutl",
            "-sign",
            "-rawin",
            *options,
            "-in",
            path,
            "-out",
            path.with_suffix(".sig"),
        )


class Lms:
    """By pyhsslms."""

    most_flash = 5 * 1024

    def __init__(self, directory, peer, cheap=False):
        one_time = pyhsslms.lmots_sha256_n32_w2 if cheap else pyhsslms.lmots_sha256_n32_w8
        self.secret, self.key = (
            pyhsslms.HssPrivateKey(1, pyhsslms.lms_sha256_m32_h5, one_time),
            directory / "key",
        )
        self.key.write_bytes(self.secret.publicKey().serialize())

    def sign(self, path):
        path.with_suffix(".sig").write_bytes(self.secret.sign(path.read_bytes()))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("small"), PREFER="size")


def built(desk, build, signer, **settings):
    project = desk.examples / "bootloader"
    settings |= {"CMAKE_PREFIX_PATH": desk.home / "pqm4", "PUBLIC_KEY": signer.key}
    options = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-S", project, "-B", build, "--toolchain", project / "toolchain.cmake", *options)
    assert "warning" not in run("cmake", "--build", build).lower()
    signer.sign(build / "application.bin")
    run("cmake", "--build", build, "--target", "image")
    return build


@pytest.mark.long
@pytest.mark.parametrize(("scheme", "row"), [(MlDsa, "ML-DSA-87"), (Lms, "LMS")])
def test_flash_and_time_on_the_stm32f4(small, tmp_path, peer, scheme, row):
    signer = scheme(tmp_path, peer)
    vboard = DEFAULT.build.vboard()
    build = built(small, tmp_path / "build", signer, BOARD="stm32f4", VBOARD=vboard)
    flash = sum(map(int, run("arm-none-eabi-size", build / "bootloader.elf").split()[6:8]))
    assert flash <= scheme.most_flash

    assert STARTED in run("cmake", "--build", build, "--target", "run")
    text = run(vboard, build / "flash.bin", "--report", tmp_path / "report")
    assert STARTED in text and '"clock_hz": 168000000' in (tmp_path / "report").read_text()
    milliseconds = int(re.search(r"bootloader: (\d+) ms", text)[1])
    print(f"{row}: {flash} bytes, {milliseconds} ms")
    stated = re.search(
        rf"\| {row}[^|]*\| ([\d,]+) bytes \| (\d+) ms",
        (CHECKOUT / "examples/README.md").read_text(),
    )
    # Other compilers differ a little, and so do the digits that LMS signs.
    assert flash == pytest.approx(int(stated[1].replace(",", "")), rel=0.05)
    assert milliseconds == pytest.approx(int(stated[2]), rel=0.15)


def glitches(build, names, every):
    """The places where a skip starts an application that is not the signed one."""
    application, signature = ((build / f"application.{end}").read_bytes() for end in ("bin", "sig"))
    slots = {
        "genuine": application + signature,
        # In the padding, where a buffer still holds the right word from the block before.
        "last word": flipped(application, -1) + signature,
        # A reserved vector, which is zero.
        "code": flipped(application, 28) + signature,
        "unsigned": application + b"\xff" * len(signature),
    }
    for name, data in slots.items():
        (build / name).write_bytes(data)
    entry = Symbols(build / "application.elf").values["reset_handler"]
    arguments = ("0x10000", None, hex(entry), build / "genuine", [build / name for name in names])
    found = images.check(
        DEFAULT.build,
        build / "bootloader.elf",
        None,
        *arguments,
        Effort(2 * every, not every, False, 3600),
    )
    print(found.summary)
    return [*found.places()]


@pytest.mark.long
@pytest.mark.parametrize("scheme", [MlDsa, Lms])
def test_no_skip_leads_to_the_jump(small, tmp_path, peer, scheme, request):
    """With --every-build, none of the short cuts of --quick."""
    every = request.config.getoption("--every-build")
    build = built(small, tmp_path / "build", scheme(tmp_path, peer, cheap=True), APPLICATION_KB=2)
    assert glitches(build, ["unsigned", "last word", "code"], every) == []
