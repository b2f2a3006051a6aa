"""How many bargaining messages are read right, beside taking the first number.

python -m benchmarks.offers FILE, where each JSON line has "text", "kind" and "amount".
"""

import argparse
import json
from decimal import Decimal
from pathlib import Path

from language.numbers.bids import find_bid
from language.numbers.numerals import read_numerals

Reading = tuple[str, Decimal | None] | None

# A message of any other kind (open, gift, free_shipping) names no offer.
KINDS = {"price": "price", "amount_off": "less", "rate": "rate", "round_down": "round_down"}


def labelled(kind: str, amount: Decimal | None) -> Reading:
    if kind not in KINDS:
        return None
    return KINDS[kind], None if kind == "round_down" else amount


def reader(text: str) -> Reading:
    offer = find_bid(text)
    return (offer.kind, offer.value) if offer else None


def first_number(text: str) -> Reading:
    return next((("price", found.value) for found in read_numerals(text) if found.in_digits), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    lines = parser.parse_args().file.read_text("utf-8-sig").splitlines()
    rows = [json.loads(line, parse_float=Decimal) for line in lines if line.strip()]
    for name, read in (("read_offer", reader), ("first number", first_number)):
        right = sum(read(row["text"]) == labelled(row["kind"], row["amount"]) for row in rows)
        print(f"{name:<14}{right}/{len(rows)}  {right / len(rows):.1%}")


if __name__ == "__main__":
    main()
