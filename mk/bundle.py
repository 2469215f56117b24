"""Write the library as sources that compile in any project, in a directory and as a zip file.

Every file gets a name of its own in one directory, since many IDEs keep all objects in one. The
files of both back ends are there, and mk/library/backend.h leaves those of one empty.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from mk.rust_sys import declarations

BACKEND = Path("mk/library/backend.h")
BUILD = Path("include/pqm4/build.h")
CRATE = "rust/Cargo.toml"
# archive.inc describes an archive, so a bundle has none.
INCLUDE = re.compile(r'^(\s*#\s*include\s*)"(?!archive\.inc")([^"]+)"', re.MULTILINE)


def flat_name(path: Path) -> str:
    return "pqm4_backend.h" if path == BACKEND else f"pqm4_{path.parent.name}_{path.name}"


def read(path: Path, portable: bool) -> str:
    """A portable bundle has no wipe depths, and its headers never choose the assembly."""
    text = path.read_text(encoding="utf-8")
    if portable and path == BACKEND:
        return re.sub(r'#include "mk/depths/.*\n', "", text)
    if portable and path == BUILD:
        return f"#undef PQM4_PORTABLE\n#define PQM4_PORTABLE 1\n{text}"
    return text


def framed(path: Path, text: str, small_twins: list[Path]) -> str:
    """For a source, the text behind the choice of back end."""
    if path.suffix not in (".c", ".S"):
        return text
    stem, _, backend = path.stem.rpartition("_")
    if backend in ("m4", "ref"):
        tuned = "defined(PQM4_TUNED_PRIMITIVES)"
        if any(twin.parts[-2:] == (path.parent.name, f"{stem}_ref.c") for twin in small_twins):
            tuned = f"({tuned} && !defined(PQM4_PREFER_SIZE))"
        text = f"#if {'!' * (backend == 'ref')}{tuned}\n{text}#endif\n"
    if path.suffix == ".c":
        text = f"PQM4_SOURCE_BEGINS\n{text}PQM4_SOURCE_ENDS\n"
    return f'#include "{BACKEND}"\n\n{text}'


def flatten(
    sources: list[Path], generated: Path, small_twins: list[Path], portable: bool
) -> dict[str, str]:
    """The new name and text of each source, and of all that they include."""
    files: dict[str, str] = {}
    origins: dict[str, Path] = {}
    waiting = list(sources)
    while waiting:
        path = waiting.pop()
        name = flat_name(path)
        # x.c and x.S would make one object, and some file systems ignore letter case.
        key = re.sub(r"\.[cs]$", ".o", name.lower())
        if origins.setdefault(key, path) != path:
            sys.exit(f"{path} and {origins[key]} would both become {key} in the bundle")
        if name in files:
            continue
        text = framed(path, read(path, portable), small_twins)
        for _, included in INCLUDE.findall(text):
            places = [place for place in (Path(included), generated / included) if place.is_file()]
            if not places:
                sys.exit(f'{path} includes "{included}", which is not a path from the root')
            waiting.append(places[0])
        files[name] = INCLUDE.sub(lambda found: f'{found[1]}"{flat_name(Path(found[2]))}"', text)
    return files


def with_stack_figures(files: dict[str, str]) -> dict[str, str]:
    """Where this compiler's frames are deeper than a header says, mk/stack has noted it."""
    notes = re.findall(r"(\w+_STACK_BYTES) must be at least (\d+)", "".join(files.values()))
    for macro, needed in sorted(notes, key=lambda note: int(note[1])):
        figure = re.compile(rf"(?<=#define {macro} \()\d+")
        files = {name: figure.sub(needed, text) for name, text in files.items()}
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    for option in ("--sources", "--small-twins", "--headers", "--notes"):
        parser.add_argument(option, type=Path, nargs="+", required=True)
    parser.add_argument("--generated", type=Path, required=True)
    parser.add_argument("--wrappers", type=Path, nargs="*", default=[])
    parser.add_argument("--version")
    parser.add_argument("--portable", action="store_true")
    args = parser.parse_args()
    sources = flatten(args.sources, args.generated, args.small_twins, args.portable)
    files = {f"src/{name}": text for name, text in sources.items()}
    files |= {path.as_posix(): read(path, args.portable) for path in args.headers + args.wrappers}
    files |= {path.name: path.read_text("utf-8") for path in args.notes}
    if CRATE in files:
        files[CRATE] = files[CRATE].replace("[package]", f'[package]\nversion = "{args.version}"')
        headers = [path.read_text("utf-8") for path in args.headers]
        files["rust/src/sys.rs"] = declarations(headers, args.version)

    root: Path = args.directory
    if root.exists():
        shutil.rmtree(root)
    for name, text in with_stack_figures(files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    shutil.make_archive(str(root), "zip", root.parent, root.name)


if __name__ == "__main__":
    main()
