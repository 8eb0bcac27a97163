"""links.py FOLDER...: checks the links in unpacked crates. No link is fetched from the network."""

import sys
import tomllib
from pathlib import Path
from urllib.parse import unquote, urlsplit

from manual import ROOT, anchors, links

MANIFEST = tomllib.loads((ROOT / "Cargo.toml").read_text())
REPOSITORY: str = MANIFEST["workspace"]["package"]["repository"]


def fault(link: str, page: Path, top: Path) -> str | None:
    """Why a link is broken. A relative link must stay inside the folder `top`."""
    parts = urlsplit(link)
    if link.startswith(f"{REPOSITORY}/"):
        path = unquote(urlsplit(link.removeprefix(REPOSITORY)).path)
        top, target = ROOT, ROOT / path.removeprefix("/blob/main/").removeprefix("/tree/main/")
    elif parts.scheme:
        return None
    else:
        target = page.parent / unquote(parts.path) if parts.path else page
    if not target.exists() or not target.resolve().is_relative_to(top.resolve()):
        return "no such file"
    if parts.fragment and target.suffix == ".md" and parts.fragment not in anchors(target):
        return "no such heading"
    return None


def broken(pages: list[Path], top: Path) -> list[str]:
    faults = ((page, link, fault(link, page, top)) for page in pages for link in links(page))
    return [f"{page.relative_to(top)}: {link}: {why}" for page, link, why in faults if why]


def main() -> None:
    for crate in map(Path, sys.argv[1:]):
        if not (crate / "README.md").exists():
            sys.exit(f"error: {crate} has no README.md")
        if faults := broken(sorted(crate.rglob("*.md")), crate):
            sys.exit("\n".join([f"error: {crate.name} has broken links:", *faults]))


if __name__ == "__main__":
    main()
