"""Reads the Markdown pages: their shell commands, their links and their anchors."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]

# Inline code is a command if it starts with one of these programs and has an argument, or if it
# starts with a script in ci/. Every line of an `sh` block is a command.
PROGRAMS = re.compile(
    r"(apt|apt-get|arduino-cli|ar|bash|brew|c\+\+|cargo|cc|cd|clang|cmake|curl|docker"
    r"|[\w-]*gcc|g\+\+|git|java|make|minicom|node|nohup|npm|npx|parallel|picocom|pio|pip|pkg-config"
    r"|plyweight|probe-rs|python3?|qemu-[\w-]+|rustc|rustup|screen|sh|stty|sudo|w4"
    r"|(\.|target)/\S+) \S"
)
SHELLS = {"sh", "bash", "shell"}
OTHER_LANGUAGES = {"c", "cmake", "cpp", "ini", "js", "json", "python", "rust", "text", "toml"}


def pages() -> list[Path]:
    """The README and the manual."""
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page: Path) -> Iterator[Token]:
    for token in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or []


def is_command(code: str) -> bool:
    code = re.sub(r"^(\w+=\S* )*", "", code)
    program = code.split(" ")[0]
    if program.startswith("ci/") and (ROOT / program).is_file():
        return os.access(ROOT / program, os.X_OK)
    return bool(PROGRAMS.match(code))


def commands(page: Path) -> list[str]:
    """Each command once, in order, without its comment and with single spaces."""
    found: list[str] = []
    for token in tokens(page):
        if token.type == "code_inline" and is_command(token.content):
            found.append(token.content)
        elif token.type in ("fence", "code_block"):
            language = token.info.split(",")[0]
            if language in SHELLS:
                found += token.content.replace("\\\n", " ").splitlines()
            elif language not in OTHER_LANGUAGES:
                raise ValueError(f"{page}: mark this block's language, such as sh: {token.content}")
    bare = (" ".join(re.sub(r"(^|\s)#(\s.*|$)", "", line).split()) for line in found)
    return list(dict.fromkeys(filter(None, bare)))


def links(page: Path) -> list[str]:
    """Where its links and images point."""
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    return [str(target) for target in targets if target]


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives its headings."""
    every, seen = list(tokens(page)), Counter[str]()
    names = set()
    for opening, heading in zip(every, every[1:], strict=False):
        if opening.type == "heading_open":
            text = "".join(child.content for child in heading.children or [])
            name = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            names.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return names
