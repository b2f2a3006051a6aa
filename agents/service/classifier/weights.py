"""A linear model in a small file, scored with one addition for each feature of a message."""

import gzip
import json
import struct
from dataclasses import asdict, dataclass
from math import exp, sqrt
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.bin")
ZERO = 128  # the byte that stands for a weight of nothing
_LANE = 4  # bytes for each label's sum: room for 16 million features


@dataclass(frozen=True)
class WeightsHeader:
    """The file's first line. The rest is a row of bytes for each feature: a weight for each
    topic and emotion, in units of `step`, and then the feature's rarity."""

    digest: str
    topics: list[str]
    emotions: list[str]
    biases: list[float]
    step: float
    unseen_rarity: int
    features: list[str]


def save(path: Path, header: WeightsHeader, rows: bytes) -> None:
    first_line = json.dumps(asdict(header), ensure_ascii=False).encode()
    path.write_bytes(gzip.compress(first_line + b"\n" + rows, mtime=0))


class LinearModel:
    """Widens each row into one long integer, so that one addition sums every label."""

    def __init__(self, path: Path = WEIGHTS) -> None:
        with gzip.open(path) as file:
            self.header = WeightsHeader(**json.loads(file.readline()))
            width = len(self.header.biases) + 1
            self._rows = {feature: file.read(width) for feature in self.header.features}
        self._lanes = struct.Struct(f"<{width}I")

    def knows(self, feature: str) -> bool:
        return feature in self._rows

    def odds(self, features: set[str]) -> list[float]:
        """Return the unnormalised odds of each topic, and then of each emotion."""
        header = self.header
        rows = list(filter(None, map(self._rows.get, features)))
        lanes, total = bytearray(self._lanes.size), 0
        for row in rows:
            lanes[::_LANE] = row
            total += int.from_bytes(lanes, "little")
        *sums, rarity = self._lanes.unpack(total.to_bytes(len(lanes), "little"))
        # Unseen features lengthen the vector too, so one known word in a strange text is weak.
        rarity += (len(features) - len(rows)) * header.unseen_rarity
        scale, zero = header.step / sqrt(rarity), ZERO * len(rows)
        return [exp((s - zero) * scale + bias) for s, bias in zip(sums, header.biases, strict=True)]
