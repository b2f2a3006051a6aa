"""Converts HTML to plain text."""

import re

_MARKUP = re.compile(
    r"&#?\w+;|<!--|</[a-z]\w*>|<(?:p|br|hr|li|ul|ol|div|img|span|meta|font|h[1-6])\b[^<>]*>", re.I
)
_ADDRESS = re.compile(r"https?://|/|mailto:|tel:", re.I)
_QUERY_AMPERSAND = re.compile(r"&(?=\w+=)")  # in ?a=1&copy=2, it begins no entity
_LINE_BREAKING = "p,br,li,div,tr,h1,h2,h3,h4,h5,h6,dt,dd,blockquote,ul,ol,hr"
MAX_MARKUP = 200_000  # characters; parsing deep nesting takes quadratic time


def plain_text(text: str, *, links: bool = False) -> str:
    """Return one line for each paragraph, without tags, scripts or styles.

    With `links`, a link's address follows its words.
    """
    if _MARKUP.search(text := text[:MAX_MARKUP]):
        from selectolax.lexbor import LexborHTMLParser  # few workers ever need it

        page = LexborHTMLParser(_QUERY_AMPERSAND.sub("&amp;", text))
        page.strip_tags(["script", "style", "template", "iframe", "noscript"])
        for node in page.css(_LINE_BREAKING):
            node.insert_before("\n")
            node.insert_after("\n")
        for node in page.css("a[href]") if links else ():
            address = (node.attributes["href"] or "").strip()
            shown = re.sub(r"^(?:mailto|tel):", "", address)
            if _ADDRESS.match(address) and shown.rstrip("/") not in node.text():
                node.insert_after(f" ({shown})")
        for node in page.css("td,th"):
            node.insert_after(" ")
        text = page.body.text() if page.body else ""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line)
