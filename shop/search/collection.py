"""An in-memory tantivy index of one kind of document, ranked by BM25."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tantivy import Document, Index, Occur, Query, SchemaBuilder

Fields = Mapping[str, Iterable[str]]  # a document's terms, by field
Weights = Mapping[tuple[str, str], float]  # a query: the weight of each (field, term)
Clauses = Mapping[tuple[str, tuple[str, ...]], float]  # a score for having all terms in a field
AnyOf = tuple[str, Sequence[str]]  # a filter: a field, and terms of which it must hold one

_WRITER_HEAP_BYTES = 15_000_000  # the least that tantivy accepts


class Hit(NamedTuple):
    id: str
    score: float


class DocumentIndex:
    """One thread at a time may update it, while others search the last committed state."""

    def __init__(self, *fields: str) -> None:
        builder = SchemaBuilder()
        builder.add_unsigned_field("row", indexed=True, fast=True)
        for name in fields:
            builder.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        self._index = Index(self._schema)
        self._index.config_reader("manual")
        self._searcher = self._index.searcher()
        self._ids: list[str] = []
        self._rows: dict[str, int] = {}

    def __len__(self) -> int:
        return self._searcher.num_docs

    def update(self, documents: Iterable[tuple[str, Fields | None]]) -> None:
        """Add or replace each document by its id, or remove it if it is None."""
        writer = None
        for id_, fields in documents:
            writer = writer or self._index.writer(_WRITER_HEAP_BYTES, num_threads=1)
            if id_ in self._rows:
                writer.delete_documents_by_query(self._term("row", self._rows[id_]))
            else:
                self._rows[id_] = len(self._ids)
                self._ids.append(id_)
            if fields is not None:
                document = Document()
                document.add_unsigned("row", self._rows[id_])
                for name, terms in fields.items():
                    document.add_text(name, " ".join(terms))
                writer.add_document(document)
        if writer:
            writer.commit()
            writer.wait_merging_threads()
            self._index.reload()
            self._searcher = self._index.searcher()

    def search(
        self,
        weights: Weights,
        limit: int,
        among: Sequence[str] | None = None,
        within: AnyOf | None = None,
    ) -> list[Hit]:
        """Return the documents that hold any of the terms, best first."""
        if not weights or limit < 1:
            return []
        query = Query.boolean_query(
            [(Occur.Should, Query.boost_query(self._term(*key), by)) for key, by in weights.items()]
        )
        return self._top(query, limit, among, within)

    def holding(
        self,
        clauses: Clauses,
        limit: int,
        among: Sequence[str] | None = None,
        within: AnyOf | None = None,
    ) -> list[Hit]:
        """Return the documents that meet a clause, each scored as the best clause that it meets."""
        if not clauses or limit < 1:
            return []
        alternatives = [
            Query.const_score_query(
                Query.boolean_query([(Occur.Must, self._term(field, term)) for term in terms]),
                score,
            )
            for (field, terms), score in clauses.items()
        ]
        return self._top(Query.disjunction_max_query(alternatives), limit, among, within)

    def _top(
        self, query: Query, limit: int, among: Sequence[str] | None, within: AnyOf | None
    ) -> list[Hit]:
        filters = [Query.term_set_query(self._schema, *within)] if within else []
        if among is not None:
            rows = [self._rows[id_] for id_ in among if id_ in self._rows]
            filters.append(Query.term_set_query(self._schema, "row", rows))
        if filters:
            query = query.and_must_match(*(Query.const_score_query(each, 0) for each in filters))
        searcher = self._searcher
        hits = searcher.search(query, limit, count=False).hits
        found = searcher.fast_field_values("row", [address for _, address in hits])
        return [
            Hit(self._ids[int(row)], score)
            for row, (score, _) in zip(found, hits, strict=True)
            if row is not None
        ]

    def frequency(self, field: str, term: str) -> int:
        """Return how many documents hold the term. Those lately removed may still count."""
        return self._searcher.doc_freq(field, term)

    def vocabulary(self, field: str, prefix: str) -> list[str]:
        return [term for term, _ in self._searcher.terms_with_prefix(field, prefix)]

    def _term(self, field: str, term: str | int) -> Query:
        return Query.term_query(self._schema, field, term, "freq")
