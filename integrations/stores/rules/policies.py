"""A store's policy page as articles, one to a section."""

import re

from shop.files.formats.markup import MAX_MARKUP, plain_text
from shop.model.knowledge import Article

_HEADING = re.compile(r"<h[1-6]\b[^<>]*>(.{0,500}?)</h[1-6]>", re.I | re.S)


def articles_from(title: str, html: str, source: str) -> list[Article]:
    opening, *parts = _HEADING.split(html[:MAX_MARKUP])
    sections = [("", opening), *zip(parts[::2], parts[1::2], strict=True)]
    articles = []
    for heading, body in sections:
        headings = tuple(dict.fromkeys(filter(None, map(plain_text, (heading, title)))))
        if headings and (answer := plain_text(body, links=True)):
            articles.append(Article(questions=headings, answer=answer, source=source))
    return articles
