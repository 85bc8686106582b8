"""examples.py ROOT FOLDER: writes out the manual's programs, for tests/docs to build and run.

A program is a `c` block that has a main function. It links the modules that its page names. A `console`
block after it gives the commands that run it, each after "$ ", and all that they print.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

BLOCK = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", flags=re.DOTALL | re.MULTILINE)
PROGRAM = "build/desktop/game"
HEADLESS = "--frames 30 --size 320x180 --shot picture.png"


class Block(NamedTuple):
    language: str
    text: str
    line: int  # of its text


def pages_of(root: Path) -> list[Path]:
    return [root / "README.md", *sorted(root.glob("docs/*.md")), *root.glob("web/README.md")]


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text()
    return [Block(at[1], at[2], text.count("\n", 0, at.start(2)) + 1) for at in BLOCK.finditer(text)]


def is_program(block: Block) -> bool:
    return block.language == "c" and "\nint main(" in block.text


def sessions_of(page: Path) -> Iterator[tuple[Block, list[str]]]:
    """Each program, and the lines of its `console` block."""
    blocks = blocks_of(page)
    for block, after in zip(blocks, [*blocks[1:], None]):
        if is_program(block):
            session = after.text if after and after.language == "console" else f"$ {PROGRAM}"
            yield block, session.splitlines()


def files_of(page: Path, name: str, program: Block, session: list[str]) -> dict[str, str]:
    commands = [line[2:] for line in session if line.startswith("$ ")]
    if "dio_run(" in program.text:
        commands = [f"{line} {HEADLESS}" if line.startswith(PROGRAM) else line for line in commands]
    return {
        f"{name}.c": f'#line {program.line} "{page}"\n{program.text}',
        f"{name}.sh": "".join(f"{command}\n" for command in commands),
        f"{name}.out": "".join(f"{line}\n" for line in session if not line.startswith("$ ")),
    }


def modules_of(page: Path, program: Block) -> str:
    modules = set(re.findall(r"diorama::\w+", page.read_text()))
    if "<diorama/diorama.h>" in program.text:
        modules.add("diorama::app")  # as dio_game does
    return " ".join(sorted(modules))


def write_examples(root: Path, folder: Path) -> None:
    files = {"list.cmake": ""}
    for page in pages_of(root):
        for number, (program, session) in enumerate(sessions_of(page), 1):
            name = f"{page.stem}-{number}"
            files |= files_of(page, name, program, session)
            files["list.cmake"] += f"dio_example({name} {modules_of(page, program)})\n"
    folder.mkdir(parents=True, exist_ok=True)
    for file in folder.iterdir():
        if file.read_text() == files.get(file.name):
            del files[file.name]  # so that it is not compiled again
        else:
            file.unlink()
    for name, text in files.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    write_examples(Path(sys.argv[1]), Path(sys.argv[2]))
