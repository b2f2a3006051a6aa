"""Matches a changed file's offers with earlier ones, so that usage limits carry over.

Uses and held coupons are stored under an offer's id. An offer that is recognised keeps the id that
it had, whatever the file now calls it, and the file's ids become its aliases.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import count

from shop.frozen import Frozen
from shop.model.promotions import Offer, Promotions, Retired, code_key

Answers = Mapping[str, str | None]  # an offer's id in the file -> the earlier one's; None is new

MAX_RETIRED = 2000
_MAX_CANDIDATES = 10
_RECENT = timedelta(days=1)  # an offer may be deleted in one save and rewritten in the next
_LABELS = {"id", "name", "names", "unnamed", "wording", "aliases", "pinned", "code"}


class RenameCandidate(Frozen):
    id: str
    name: str


class Rename(Frozen):
    """A limited offer that may be an earlier one under another name, or may be new."""

    id: str
    name: str
    candidates: tuple[RenameCandidate, ...]
    suggested: str | None  # what a confirmation with no answer takes it for; None is new


class NoSuchCandidate(ValueError):
    """An answer names an offer that is not in question."""


def id_in_file(offer: Offer) -> str:
    """Return the id that the file last gave the offer."""
    return offer.aliases[-1] if offer.aliases else offer.id


def terms_of(offer: Offer) -> str:
    """Return a comparable form of an offer's terms, without its names and code."""
    return offer.model_dump_json(exclude=_LABELS) + str(offer.code is None)


def all_offers(promotions: Promotions) -> list[Offer]:
    return [*promotions.offers, *(each.offer for each in promotions.paused)]


def with_present_ids(ids: Iterable[str], promotions: Promotions) -> set[str]:
    """Return these ids, and that of every offer, even a retired one, that has one as an alias."""
    named = set(ids)
    known = [*all_offers(promotions), *(each.offer for each in promotions.retired)]
    return named | {offer.id for offer in known if named.intersection(offer.aliases)}


class OfferMatcher:
    """A file's offers, matched with those that the shop has or once had."""

    def __init__(self, filed: Promotions, served: Promotions, now: datetime) -> None:
        self._now = now
        self._left_at = {each.offer.id: each.at for each in served.retired}
        earlier = [*all_offers(served), *(each.offer for each in served.retired)]
        self._taken = {offer.id for offer in earlier}
        self._unclaimed = {offer.id: offer for offer in earlier}
        self._unmatched = {offer.id: offer for offer in all_offers(filed)}
        self._filed_ids = set(self._unmatched)
        self.earlier: dict[str, Offer] = {}  # by the id in the file
        self._match(lambda o: (id_in_file(o), terms_of(o)))
        self._match(lambda o: id_in_file(o) if _has_own_id(o) else None)
        self._match(lambda o: o.code and code_key(o.code), _may_be_renamed)
        self._match(lambda o: _is_limited(o) and not o.code and terms_of(o), _may_be_renamed)
        self._match(id_in_file)
        self._match(lambda o: o.id)
        self._match(lambda o: code_key(id_in_file(o)), lambda new, old: _is_counted(old))
        self.open = self._questions()

    def answer(self, answers: Answers) -> None:
        """Settle open questions. An answer that was applied before may be repeated."""
        for offer_id, earlier_id in answers.items():
            if offer_id not in self._filed_ids:
                raise NoSuchCandidate(f"the folder has no offer {offer_id!r}")
            self.open.pop(offer_id, None)
            if offer_id in self._unmatched and earlier_id is not None:
                found = (o for o in self._unclaimed.values() if id_in_file(o) == earlier_id)
                if (earlier := next(found, None)) is None:
                    raise NoSuchCandidate(f"{earlier_id!r} is no offer that has left the folder")
                self._pair(self._unmatched[offer_id], earlier)

    def accept_suggestions(self) -> None:
        free = {id_in_file(offer) for offer in self._unclaimed.values()}
        self.answer({k: q.suggested if q.suggested in free else None for k, q in self.open.items()})

    def identified(self, offer: Offer) -> Offer:
        """Return a filed offer under the id that its uses are counted under."""
        if earlier := self.earlier.get(offer.id):
            counted_as, known = earlier.id, earlier.aliases
        elif offer.id in self._taken:  # by an offer that has since been renamed
            spare = (f"{offer.id}#{n}" for n in count(2))
            counted_as, known = next(each for each in spare if each not in self._taken), ()
        else:
            return offer
        if counted_as == offer.id and not known:
            return offer
        aliases = (*(alias for alias in known if alias != offer.id), offer.id)
        return offer.model_copy(update={"id": counted_as, "aliases": aliases})

    def _match(
        self,
        key: Callable[[Offer], Hashable],
        allowed: Callable[[Offer, Offer], bool] = lambda new, old: True,
    ) -> None:
        """Pair the offers that are alone on their side in having some key."""
        theirs = _grouped(self._unclaimed.values(), key)
        for value, offers in _grouped(self._unmatched.values(), key).items():
            earlier = theirs.get(value, [])
            earlier = [o for o in earlier if o.id not in self._left_at] or earlier
            if value and len(offers) == len(earlier) == 1 and allowed(offers[0], earlier[0]):
                self._pair(offers[0], earlier[0])

    def _pair(self, offer: Offer, earlier: Offer) -> None:
        self.earlier[offer.id] = self._unclaimed.pop(earlier.id)
        del self._unmatched[offer.id]

    def _questions(self) -> dict[str, Rename]:
        gone = [(o, _traits(o), self._just_left(o)) for o in self._unclaimed.values()]
        gone = [each for each in gone if _is_limited(each[0])]
        ranked: dict[str, list[tuple[int, Offer]]] = {}
        for offer in filter(_is_limited, self._unmatched.values()):
            traits = _traits(offer)
            scored = [(len(traits & theirs), old, recent) for old, theirs, recent in gone]
            if likely := [(score, old) for score, old, recent in scored if score or recent]:
                ranked[offer.id] = sorted(likely, key=lambda each: -each[0])[:_MAX_CANDIDATES]
        best = {
            offer_id: id_in_file(likely[0][1])
            for offer_id, likely in ranked.items()
            if len(likely) == 1 or likely[0][0] > likely[1][0]
        }
        suggested_once = {each for each, times in Counter(best.values()).items() if times == 1}
        return {
            offer_id: Rename(
                id=offer_id,
                name=self._unmatched[offer_id].name,
                candidates=tuple(RenameCandidate(id=id_in_file(o), name=o.name) for _, o in likely),
                suggested=best[offer_id] if best.get(offer_id) in suggested_once else None,
            )
            for offer_id, likely in ranked.items()
        }

    def _just_left(self, offer: Offer) -> bool:
        left_at = min(self._left_at.get(offer.id, self._now), offer.ends_at or self._now)
        return self._now - left_at < _RECENT


def retired_after(before: Promotions, after: Sequence[Offer], now: datetime) -> tuple[Retired, ...]:
    """Return the offers to remember once only `after` are left in the shop, the latest last."""
    present = {offer.id for offer in after}
    leaving = (Retired(offer=o, at=now) for o in all_offers(before) if _is_counted(o))
    kept = [each for each in (*before.retired, *leaving) if each.offer.id not in present]
    return tuple(kept[-MAX_RETIRED:])


def _grouped(
    offers: Iterable[Offer], key: Callable[[Offer], Hashable]
) -> dict[Hashable, list[Offer]]:
    groups = defaultdict(list)
    for offer in offers:
        groups[key(offer)].append(offer)
    return groups


def _is_limited(offer: Offer) -> bool:
    return offer.held or offer.per_buyer is not None or offer.total is not None


def _is_counted(offer: Offer) -> bool:
    """Return whether uses are counted: the offer is limited, or has a code."""
    return _is_limited(offer) or offer.code is not None


def _has_own_id(offer: Offer) -> bool:
    return id_in_file(offer) not in (offer.code, offer.name)


def _may_be_renamed(offer: Offer, earlier: Offer) -> bool:
    """Return False if both have explicit ids, since a new id may mean a new campaign."""
    return not (_has_own_id(offer) and _has_own_id(earlier))


def _traits(offer: Offer) -> set[Hashable]:
    """Return the features that suggest, but do not prove, that two offers are the same."""
    traits: set[Hashable] = {("name", code_key(offer.name))}
    traits.add(("gives", offer.rule.model_dump_json(), offer.scope.labels))
    return traits | {("code", code_key(offer.code))} if offer.code else traits
