"""Multi-word search in one pass (Aho-Corasick)."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from ahocorasick import Automaton

T = TypeVar("T")


class WordFinder(Generic[T]):
    """Searches UTF-8 bytes, not characters: the automaton tries a node's branches one by one,
    and thousands of Chinese first characters would make that several times slower."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._automaton = Automaton()
        for word, meaning in meanings.items():
            self._automaton.add_word(word.encode().decode("latin-1"), (len(word), meaning))
        self._automaton.make_automaton()

    def find(self, text: str) -> list[tuple[int, int, T]]:
        """Return the start, end and meaning of each occurrence, overlapping ones included."""
        data = text.encode(errors="surrogatepass")
        found = []
        end = read = 0
        for last, (length, meaning) in self._automaton.iter(data.decode("latin-1")):
            end += len(data[read : last + 1].decode(errors="surrogatepass"))
            read = last + 1
            found.append((end - length, end, meaning))
        return found
