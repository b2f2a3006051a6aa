"""The reader of Markdown policies. Each section becomes an article."""

from collections.abc import Iterator
from pathlib import Path

from shop.files.context import ReadContext, format_count
from shop.files.formats.markup import plain_text
from shop.files.formats.text import read_text
from shop.model.knowledge import Article


def read_policy(path: Path, context: ReadContext) -> tuple[Article, ...]:
    source = f"{path.parent.name}/{path.name}"
    text, encoding = read_text(path)
    articles = tuple(
        Article(questions=headings or (path.stem,), answer=answer, source=source)
        for headings, answer in _sections(text)
        if answer
    )
    if articles:
        context.note(source, f"read {format_count(len(articles), 'section')} (encoding {encoding})")
    else:
        context.warn(source, "the file is left out, as it has no text below its headings")
    return articles


def _sections(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield each section's headings, its own first and then those above it, and its text."""
    from markdown_it import MarkdownIt  # here, because a worker reads no files

    markdown = MarkdownIt().enable("table")
    tokens = markdown.parse(text)

    def words(start: int, end: int) -> str:
        return plain_text(
            markdown.renderer.render(tokens[start:end], markdown.options, {}), links=True
        )

    headings: dict[str, str] = {}  # by tag, from h1 down
    start = 0
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            yield tuple(filter(None, reversed(headings.values()))), words(start, at)
            start = at + 3  # the heading's opening, text and closing
            headings = {tag: name for tag, name in headings.items() if tag < token.tag}
            headings[token.tag] = words(at, start)
    yield tuple(filter(None, reversed(headings.values()))), words(start, len(tokens))
