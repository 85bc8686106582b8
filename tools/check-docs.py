"""check-docs.py [ROOT]: fails on the manual's dead links, unknown names, and C that nothing compiles."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from examples import Block, blocks_of, is_program, pages_of

CODE_FOLDERS = ("include", "cli", "cmake", "tools", "tests", "bench", "src")
CODE_SUFFIXES = (".h", ".c", ".cmake", ".txt", ".sh", ".js", ".glsl")
NAME = re.compile(r"\b(?:dio|DIO)_\w*[A-Za-z0-9]\b")
COMMENT = re.compile(r"/\*\s.*?\*/", flags=re.DOTALL)
COMMENT_LINE = re.compile(r"/\* .*|^ *\* .*", flags=re.MULTILINE)
C_STATEMENT = re.compile(r"\bdio_\w+\(.*;$", flags=re.MULTILINE)


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> Iterator[tuple[str, Path, str]]:
    """Each link within the project: as written, its file, and its anchor."""
    for link in re.findall(r"\]\(([^):]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def is_c(block: Block) -> bool:
    return block.language.lower() in ("c", "h", "cpp", "c++") or bool(C_STATEMENT.search(block.text))


def header_problems(root: Path, names: set[str]) -> Iterator[str]:
    """The headers are the manual's reference, so their comments are held to the same."""
    for header in sorted(root.glob("include/diorama/*.h")):
        place = header.relative_to(root)
        comments = " ".join(COMMENT.findall(header.read_text()))
        for name in sorted(set(NAME.findall(comments)) - names):
            yield f"{place}: the code has no {name}"
        for path in re.findall(r"\b(?:docs/[\w-]+\.md|diorama/\w+\.h)", comments):
            if not (root / path).exists() and not (root / "include" / path).exists():
                yield f"{place}: there is no {path}"
        whole = header.with_name("diorama.h")
        if whole.exists() and header != whole and f"/{header.name}>" not in whole.read_text():
            yield f"{place}: diorama.h does not include it"


def problems(root: Path) -> Iterator[str]:
    files = (file for folder in CODE_FOLDERS for file in (root / folder).rglob("*"))
    code = "\n".join(file.read_text() for file in files if file.suffix in CODE_SUFFIXES)
    names = set(NAME.findall(COMMENT_LINE.sub("", code)))
    yield from header_problems(root, names)
    linked = set()
    for page in pages_of(root):
        for link, file, anchor in links_of(page):
            linked.add(file)
            if not file.exists() or (anchor and anchor not in anchors_of(file)):
                yield f"{page.relative_to(root)}: the link to {link} leads nowhere"
        for name in sorted(set(NAME.findall(page.read_text())) - names):
            yield f"{page.relative_to(root)}: the code has no {name}"
        for block in blocks_of(page):
            if is_c(block) and not is_program(block) and block.text not in code:
                yield f"{page.relative_to(root)}:{block.line}: nothing compiles this C"
    for file in sorted(set(root.glob("docs/*")) - linked):
        yield f"{file.relative_to(root)}: no page links to it"


if __name__ == "__main__":
    found = list(problems(Path(sys.argv[1] if len(sys.argv) > 1 else ".").resolve()))
    sys.exit("\n".join(found) or None)
