#!/usr/bin/env python3
"""Prints the public API of the pixhop crate, as rustdoc shows it."""

import html
import re
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
DOCS = CHECKOUT / "target/doc/pixhop"
SIGNATURE = re.compile(r'<pre class="rust item-decl">(.*?)</pre>|<h([34]) class="code-header">(.*?)</h[34]>', re.S)
# Programs can depend on these without anyone having written them.
AUTOMATIC = re.compile(r"impl.* (Send|Sync) for ")


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>|ⓘ", "", markup).replace("<div", " <div")
    text = " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())
    return text.replace("( ", "(").replace(", )", ")")


def signatures(page: str) -> list[str]:
    """The item, its own methods, and then the traits that it has."""
    written, _, automatic = re.split('id="(?:blanket-implementations|aliased-type)"', page)[0].partition(
        'id="synthetic'
    )
    # What comes through Deref is listed with its own type.
    written = re.sub(r'id="deref-methods.*?(?=id="trait-implementations")', "", written, flags=re.S)
    lines: list[str] = []
    traits, block = [], ""
    for declaration, level, header in SIGNATURE.findall(written):
        text = plain(declaration or header)
        if declaration:
            # A line for each variant, field or method, so that adding one only adds a line.
            lines += filter(
                str.strip,
                html.unescape(re.sub("<summary.*?</summary>|<[^>]*>", "", declaration))
                .replace("]pub", "] pub")
                .splitlines(),
            )
        elif level == "3":
            block = text
            if " for " in text:
                traits.append(text)
            elif "<" in text and f"    {text}" not in lines:
                lines.append(f"    {text}")
        elif block and " for " not in block:
            lines.append(f"    {text}")
    traits += [plain(header) for _, _, header in SIGNATURE.findall(automatic) if AUTOMATIC.match(plain(header))]
    simple = {it: re.fullmatch(r"impl (\w+) for \w+", it) for it in traits if "StructuralPartialEq" not in it}
    names = ", ".join(sorted({match[1] for match in simple.values() if match}))
    return lines + [f"    {it}" for it, match in simple.items() if not match] + [f"    is {names}"] * bool(names)


if __name__ == "__main__":
    subprocess.run(["cargo", "doc", "--quiet", "--workspace", "--no-deps"], cwd=CHECKOUT, check=True)
    paths = re.findall(r'<li><a href="([^"]*)">([^<]*)</a>', (DOCS / "all.html").read_text())
    for page, name in sorted((path for path in paths if not path[0].startswith("#")), key=lambda path: path[1]):
        print(f"\n// {name}", *signatures((DOCS / page).read_text()), sep="\n")
    prelude = re.findall(r'id="reexport\.(\w+)"', (DOCS / "prelude/index.html").read_text())
    print("\n// prelude", *sorted(prelude), sep="\n")
