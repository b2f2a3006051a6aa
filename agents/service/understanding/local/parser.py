"""Parses each clause: its goods, and what it does to the cart, if anything."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.service.classifier import IntentClassifier, Prediction
from agents.service.classifier.acts import COUNT, HELD, NEW, OPTION, ActClassifier
from agents.service.understanding.local.cart.items import ItemPhrase, read_phrases
from agents.service.understanding.local.clauses import MessageClause, split
from agents.service.understanding.local.cues import (
    BETWEEN,
    CUES,
    VERBS,
    has_cue,
    precedes,
    without_fillers,
)
from agents.service.understanding.local.entities.extraction import Entities, called
from agents.service.understanding.local.entities.names import NameMatch, ProductMention
from agents.service.understanding.local.entities.options import OptionMention
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.vocabulary import ASPECTS, scale_in
from agents.service.words import GOODS, is_blank, is_everyday, is_option, stem, without_common_words
from language.normal import normal
from language.spans import Span, blank, blank_matches

CART_LABELS = ("price.total", "price.add", "price.remove", "purchase.buy")
_CART_ACTS = ("price", "total", "buy", "add", "change", "remove", "keep")
_LEFT_OUT = (
    *(CUES[cue] for cue in ("correction", "this", "it", "both", "each", "also", "same", "part")),
    BETWEEN["joiner"],
)
_SLIGHT, _NEEDED, _LIKELY, _CERTAIN, _NEVER = 0.2, 0.4, 0.6, 0.85, 2.0  # probabilities
_HINT = 3  # how much likelier an act is for each hint of it
_ACT_OF_LABEL = {"price.add": "add", "price.remove": "remove"}
_RIVAL = 0.4  # of the likeliest act's probability, that another needs to be a second reading
_LEADING_JOINER = re.compile(r"(?:(?:oh|ok|okay) )?(?:with|plus|and|n)\b|[加带配搭+&]")
_WORD = re.compile("[一-鿿]|[a-z]{3,}")
_PAIR = re.compile("[一-鿿]{2}")
_HAN = re.compile("[一-鿿]")
_ARTICLE = re.compile(r"(?:\b(?:the|an?|this|that) |[这那][个件款台])$", re.IGNORECASE)


@dataclass(slots=True)
class ParsedClause:
    clause: MessageClause
    phrases: list[ItemPhrase]
    subject: tuple[str, ...]  # the products that it is about, named or not
    verb: str | None
    rest: str  # the words that are no entity
    other: str  # and of those, the ones that are no cue or filler either
    guess: Prediction
    question: bool
    act: str = ""  # the likeliest, if some words are unexplained
    cue: str | None = None  # the verb that its cue words give
    unknown_words: list[str] = field(default_factory=list)  # words that may name unknown goods
    ordinary: int = 0  # its names that may be only ordinary words
    by_nickname: bool = False  # its subject is a product in the cart that one of its words fits
    carried: bool = False  # its subject was named by an earlier clause
    edits: bool = False  # it is about the cart
    likelihood: float = 0  # of its verb if it edits; if not, of its being an edit after all
    rivals: list[str] = field(default_factory=list)  # other verbs that it may have

    @property
    def plain(self) -> str:
        return self.clause.plain

    @property
    def explained(self) -> bool:
        """Whether every word is an entity, a cue or a filler."""
        return is_blank(self.other)

    @property
    def named(self) -> bool:
        return any(phrase.mention for phrase in self.phrases)

    @property
    def points(self) -> bool:
        """Whether it has a word such as "this" or "it"."""
        return any(has_cue(cue, self.plain) for cue in ("this", "it", "each"))


def parse(
    entities: Entities, state: DialogueState, context: ReadingContext, classifier: IntentClassifier
) -> list[ParsedClause]:
    focus = (state.focus.product_id,) if state.focus else ()
    page = tuple(id_ for id_ in state.shown if id_ == state.page)
    subject = focus or state.shown or state.in_view()[:1]
    parts: list[ParsedClause] = []
    for clause in split(entities):
        points = not clause.mentions and has_cue("this", clause.plain)
        subject = (focus or page or subject) if points else subject
        nicknamed = _held_by_word(clause, state, context, classifier.acts)
        phrases, rest, marks = read_phrases(clause, nicknamed or subject, state, context)
        verb, other = _verb(clause, blank(rest, entities.places))
        other = _beyond_the_order(other, clause, phrases, context)
        guess = classifier.read(with_generic_names(clause.text, clause.mentions))
        wanted = phrases[0 if has_cue("in_place_of", clause.plain) else -1] if phrases else None
        about = wanted.product_ids if wanted else nicknamed or subject
        part = ParsedClause(
            clause, phrases, about, verb, rest, other, guess, has_cue("question", clause.rest)
        )
        part.cue, part.by_nickname = verb, bool(nicknamed)
        part.ordinary = sum(
            _is_ordinary(name, clause, state, classifier.acts) for name in clause.mentions
        )
        part.unknown_words = (
            [] if nicknamed else _unknown_words(other, clause.plain, classifier.acts)
        )
        named_before = any(each.named for each in parts) or (points and about == page)
        part.carried = not part.named and named_before and about != focus
        if has_cue("recommend", clause.plain) or (
            has_cue("which", clause.plain) and scale_in(clause.rest)
        ):
            part.act = "search"
        elif has_cue("unchanged", clause.plain) and not any(phrase.detailed for phrase in phrases):
            part.act = "aside"
        elif part.question and verb is None and any(_is_aspect(m, part) for m in clause.mentions):
            part.act = "question"
        elif part.explained:
            part.likelihood = part.edits = _plainly_edits(part)
        else:
            _classify_edit(
                part, classifier.acts.read(_with_placeholders(clause, marks, state)), state
            )
        if part.edits or _leads_on(part, state):
            subject = about
        parts.append(part)
    return parts


def _beyond_the_order(
    other: str, clause: MessageClause, phrases: list[ItemPhrase], context: ReadingContext
) -> str:
    """Return the unexplained words, unless they only rename the goods or say what they are for."""
    if is_blank(other) or has_cue("question", clause.rest) or not any(p.detailed for p in phrases):
        return other
    left, purpose = other, CUES["purpose"].search(clause.plain)
    if purpose and purpose.start() > phrases[-1].start:
        left, phrases[-1].another = other[: purpose.start()], True
    product = context.on_sale(next(iter(phrases[0].product_ids), None))
    title = normal(product.title) if product and not clause.mentions else ""
    renamed = all(len(word) > 1 and stem(word) in title for word in left.split())
    return " " * len(other) if renamed else other


def _unknown_words(other: str, plain: str, acts: ActClassifier) -> list[str]:
    """Return the unexplained words that are not everyday ones, and so may name goods."""
    words = []
    for word in _WORD.finditer(without_common_words(other)):
        pairs = (plain[max(at, 0) : at + 2] for at in (word.start() - 1, word.start()))
        forms = [word[0]] if word[0].isascii() else filter(_PAIR.fullmatch, pairs)
        if stem(word[0]) in GOODS or not any(map(acts.is_ordinary, forms)):
            words.append(word[0])
    return words


def _is_ordinary(
    name: ProductMention, clause: MessageClause, state: DialogueState, acts: ActClassifier
) -> bool:
    words, new = name.of(clause.plain), not set(name.product_ids) & set(state.in_view())
    return (
        new and name.fit < NameMatch.WHOLE and stem(words) not in GOODS and acts.is_ordinary(words)
    )


def _held_by_word(
    clause: MessageClause, state: DialogueState, context: ReadingContext, acts: ActClassifier
) -> tuple[str, ...]:
    """Return the one product in a cart of several that a clipped name or a nickname fits."""
    if clause.mentions or len(state.held) < 2:
        return ()
    words = _unknown_words(without_fillers(clause.rest), clause.plain, acts)
    first = clause.plain.lstrip()[:1]  # in Chinese, the goods come first
    words += [first] if _HAN.match(first) and not is_everyday(first) else []
    fitting = {
        id_ for word in words if not is_option(word) for id_ in called(state.held, word, context)
    }
    return tuple(fitting) if len(fitting) == 1 else ()


def with_generic_names(text: str, mentions: Sequence[ProductMention]) -> str:
    """Return the text with "this" for each certain name, which the classifier would not know."""
    for name in reversed(mentions):
        certain = name.fit == NameMatch.WHOLE or name.end - name.start > 5
        generic = name.counted or stem(name.of(text).lower()) in GOODS
        if len(name.product_ids) == 1 and certain and not generic:
            before, after = _ARTICLE.sub("", text[: name.start]), text[name.end :]
            text = before + ("这个" if _HAN.search(before + after) else "this") + after
    return text


def is_subject(name: ProductMention, part: ParsedClause, state: DialogueState) -> bool:
    """Return whether a question is about the named product, and not the one in focus."""
    definite = precedes("definite", part.plain, name.start)
    if name.counted or name.variant_id:
        return True
    if _is_aspect(name, part):
        return False
    if state.focus is None:
        return bool(name.fit) or len(name.product_ids) == 1 or definite
    if precedes("object", part.plain, name.start):
        return False
    if set(name.product_ids) <= set(state.in_view()):
        return True
    if has_cue("this", part.plain[: name.start]):
        return False
    if name.of(part.plain).isascii() and name.of(part.plain).isalpha():
        return definite and len(name.product_ids) == 1 and stem(name.of(part.plain)) not in GOODS
    return name.fit > NameMatch.PART or definite


def _is_aspect(name: ProductMention, part: ParsedClause) -> bool:
    """Return whether the name is a word such as "warranty", which may also end a product's name."""
    return any(aspect.fullmatch(name.of(part.plain)) for aspect in ASPECTS.values())


def _with_placeholders(clause: MessageClause, marks: Sequence[Span], state: DialogueState) -> str:
    text = clause.plain
    for mark in sorted([*clause.mentions, *marks], key=lambda span: span.start, reverse=True):
        mask = OPTION if isinstance(mark, OptionMention) else COUNT
        if isinstance(mark, ProductMention):
            mask = HELD if set(mark.product_ids) & set(state.held) else NEW
        text = text[: mark.start] + mask + text[mark.end :]
    return text


def _verb(clause: MessageClause, rest: str) -> tuple[str | None, str]:
    """Return the verb that the clause's cue words give, and its text without any cue."""
    verb, other = None, rest
    for name, pattern in (*VERBS.items(), ("stock", CUES["stock"])):
        for word in pattern.finditer(clause.plain):
            if other[word.start() : word.end()] == word[0]:
                other = blank(other, [Span(*word.span())])
                asks = name in ("price", "stock") and verb == "buy"  # 要多少钱 buys nothing
                if (verb is None or asks) and not (name == "add" and _joins_names(word, clause)):
                    verb = name
    for pattern in () if other.isspace() else _LEFT_OUT:
        other = blank_matches(pattern, other)
    return verb, without_fillers(other)


def _joins_names(word: re.Match[str], clause: MessageClause) -> bool:
    """Return whether a word only means "and", as in "A plus B"."""
    starts = [name.start for name in clause.mentions if not name.passing]
    joins = BETWEEN["joiner"].fullmatch(word[0]) is not None
    return joins and bool(starts) and starts[0] < word.start() < starts[-1]


def _plainly_edits(part: ParsedClause) -> bool:
    """Return whether a clause made only of entities and cues edits the cart."""
    if has_cue("owned", part.plain) and part.verb != "remove":
        return False
    if (
        part.guess.label == "purchase.paid"
        and part.guess.probability >= _CERTAIN
        and not part.phrases
    ):
        return False
    described = part.guess.label == "product.attribute" and part.guess.probability >= _CERTAIN
    if (part.verb is None or (described and part.verb == "add")) and has_cue(
        "enquiring", part.plain
    ):
        return any(phrase.detailed for phrase in part.phrases)
    if part.phrases or has_cue("both", part.plain):
        return True
    if part.verb in ("buy", "add", "stock", "keep", "change"):
        return part.points or part.guess.label in CART_LABELS or has_cue("checkout", part.plain)
    return part.verb is not None


def _classify_edit(part: ParsedClause, acts: dict[str, float], state: DialogueState) -> None:
    """Set whether the clause edits the cart, and its verb, from the acts' probabilities."""
    for act in _hints(part, state):
        acts[act] *= _HINT
    total = sum(acts.values())
    best, *others = sorted(_CART_ACTS, key=acts.__getitem__, reverse=True)
    part.act = max(acts, key=acts.__getitem__)
    part.likelihood = sum(acts[act] for act in _CART_ACTS) / total
    if part.act == "stock" and part.phrases and acts["stock"] >= _LIKELY and is_everyday(part.rest):
        part.edits, part.verb = True, "stock"
    elif part.likelihood >= _edit_threshold(part, best, state):
        supposed = part.plain.rstrip().endswith(("?", "呢")) or has_cue("supposing", part.plain)
        verb = "price" if supposed and best == "add" and part.cue is None else best
        if best == "price" and part.cue is None and state.cart and part.named:
            verb = best if supposed or part.question else "buy"
        part.edits, part.verb = True, "clear" if part.cue == "clear" else verb
        part.likelihood = acts[best] / total
        part.rivals = [act for act in others[:2] if acts[act] >= _RIVAL * acts[best]]


def _edit_threshold(part: ParsedClause, verb: str, state: DialogueState) -> float:
    """Return the probability that an edit needs. It is lower if the intent classifier agrees."""
    guess = part.guess
    agrees = guess.label in CART_LABELS and guess.sure
    objects = guess.probability >= _CERTAIN and not agrees and guess.intent != "smalltalk"
    of_offers = guess.intent == "price" and not agrees and guess.probability >= _LIKELY
    vague = any(phrase.product_ids[1:] for phrase in part.phrases if phrase.mention)
    if objects and guess.intent == "bargain" and part.cue is None:
        return _NEVER
    if part.phrases:
        least = _NEEDED if agrees or not part.question else _LIKELY
        held = all(set(phrase.product_ids) <= set(state.held) for phrase in part.phrases)
        detailed = any(phrase.detailed for phrase in part.phrases)
        least = _SLIGHT if held and detailed and not (part.question or objects) else least
        least = _CERTAIN if of_offers or (objects and part.question) else least
        least = _NEVER if vague and objects and guess.intent == "recommend" else least
    elif verb in ("price", "total", "buy"):
        least = _SLIGHT if agrees and part.cue else _NEVER if objects or of_offers else _LIKELY
    else:
        again = verb == "add" and has_cue("more", part.plain)
        in_view = state.quoted or (verb == part.cue == "add" and len(part.subject) == 1)
        of_cart = in_view and (
            part.points or part.by_nickname or agrees or again or is_everyday(part.rest)
        )
        least = _LIKELY if of_cart else _NEVER
    return max(least, _CERTAIN) if has_cue("owned", part.plain) and verb != "remove" else least


def _hints(part: ParsedClause, state: DialogueState) -> Iterator[str]:
    """Yield the acts that cue words, the intent or the state support."""
    if part.verb in _CART_ACTS or part.verb == "stock":
        yield part.verb
    if part.guess.label in _ACT_OF_LABEL and part.guess.probability >= _CERTAIN:
        yield _ACT_OF_LABEL[part.guess.label]
    if part.question or has_cue("supposing", part.plain):
        yield from ["price"] * (part.verb is None and part.named and not part.guess.sure)
    elif state.quoted and part.phrases and part.verb != "remove" and leads_with_joiner(part.plain):
        yield from ("add", "add")
    elif state.quoted and part.named and part.verb is None and has_cue("also", part.plain):
        yield "add"


def leads_with_joiner(plain: str) -> bool:
    return _LEADING_JOINER.match(plain.lstrip()) is not None


def _leads_on(part: ParsedClause, state: DialogueState) -> bool:
    """Return whether a product that is only mentioned becomes the next clause's subject."""
    owned = has_cue("owned", part.plain) and not set(part.subject) & set(state.held)
    named = [phrase.mention for phrase in part.phrases if phrase.mention]
    return bool(named) and not owned and is_subject(named[-1], part, state)
