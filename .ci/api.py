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
    return text.replace("( ", "(").replace(", )", ")").replace("]pub", "] pub")


def signatures(page: str) -> list[str]:
    written, _, automatic = page.partition('id="synthetic-implementations"')
    # What comes through Deref is listed with its own type.
    written = re.sub(r'id="deref-methods.*?(?=id="trait-implementations")', "", written, flags=re.S)
    lines, is_inherent = [], False
    for declaration, level, header in SIGNATURE.findall(written):
        text = plain(declaration or header)
        if level == "3":
            is_inherent = " for " not in text
        if declaration or level == "3" or is_inherent:
            lines.append(("" if declaration else "    " if level == "3" else "        ") + text)
    own = automatic.partition('id="blanket-implementations"')[0]
    return lines + [f"    {plain(it)}" for _, _, it in SIGNATURE.findall(own) if AUTOMATIC.match(plain(it))]


if __name__ == "__main__":
    subprocess.run(["cargo", "doc", "--quiet", "--workspace", "--no-deps"], cwd=CHECKOUT, check=True)
    paths = re.findall(r'<li><a href="([^"]*)">([^<]*)</a>', (DOCS / "all.html").read_text())
    for page, name in sorted((path for path in paths if not path[0].startswith("#")), key=lambda path: path[1]):
        print(f"\n// {name}", *signatures((DOCS / page).read_text()), sep="\n")
    prelude = re.findall(r'id="reexport\.(\w+)"', (DOCS / "prelude/index.html").read_text())
    print("\n// prelude", *sorted(prelude), sep="\n")
