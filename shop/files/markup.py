"""The words of an HTML description or answer."""

import re

_MARKUP = re.compile(
    r"&#?\w+;|<!--|</[a-z]\w*>|<(?:p|br|hr|li|ul|ol|div|img|span|meta|font|h[1-6])\b[^<>]*>", re.I
)
_LINE_BREAKING = "p,br,li,div,tr,h1,h2,h3,h4,h5,h6,dt,dd,blockquote,ul,ol,hr"
MAX_MARKUP = 200_000  # characters; parsing deep nesting takes quadratic time


def plain_text(text: str) -> str:
    """One line per paragraph, with no tags, scripts or styles. Plain text keeps its < and >."""
    if _MARKUP.search(text := text[:MAX_MARKUP]):
        from selectolax.lexbor import LexborHTMLParser  # few workers ever need it

        page = LexborHTMLParser(text)
        page.strip_tags(["script", "style", "template", "iframe", "noscript"])
        for node in page.css(_LINE_BREAKING):
            node.insert_before("\n")
            node.insert_after("\n")
        for node in page.css("td,th"):
            node.insert_after(" ")
        text = page.body.text() if page.body else ""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line)
