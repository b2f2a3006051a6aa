"""Redacts a provider's error message for the log, since it may quote the request or the key."""

import re

MAX_REASON = 300
_ESCAPE = re.compile(
    r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt])|[\x00-\x1f\x7f-\x9f\ud800-\udfff]"
)
_PIECE = re.compile(r"[A-Za-z0-9_*]+|[^\x00-\x7f]")
# Errors are written in these words, which identify nobody.
_COMMON = re.compile(
    """a|access|account|again|an|and|api|are|at|available|bad|balance|be|by|can|cannot|check|content
    |context|current|data|denied|do|does|error|exceed(s|ed)?|exists?|failed|field|filter|for|format
    |found|has|have|in|incorrect|input|instead|insufficient|invalid|is|it|json|key|large|later
    |length|limit|long|many|max|maximum|may|messages?|model|must|no|not|of|on|or|per|plan|please
    |policy|prompt|provided|quota|rate|reached|request(s|ed)?|required|risk|server|size|support(ed)?
    |that|the|this|to|tokens?|too|try|type|unknown|use|value|was|with|you|your""",
    re.VERBOSE,
)


def redact(reason: str, *private: str) -> str:
    """Hide each word, and each pair of non-ASCII characters, that occurs in a private text."""
    secret = "\n".join(private).casefold()
    reason = " ".join(_ESCAPE.sub(" ", reason[: 10 * MAX_REASON]).split())

    def show(found: re.Match[str]) -> str:
        word, at = found[0].casefold(), found.start()
        if word.isascii():
            hidden = "*" in word or (word in secret and not _COMMON.fullmatch(word))
        else:
            pairs = (reason[max(at - 1, 0) : at + 1], reason[at : at + 2])
            alone = all(pair.replace(found[0], "").isascii() for pair in pairs)
            hidden = word in secret and (alone or any(p.casefold() in secret for p in pairs))
        return "\0" if hidden else found[0]

    return re.sub(r"\0(?:[^\w\0]*\0)*", "[hidden]", _PIECE.sub(show, reason))[:MAX_REASON]
