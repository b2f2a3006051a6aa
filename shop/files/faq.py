"""A FAQ sheet: a question and its answer in each row."""

from pathlib import Path

from shop.files.cells import split_list
from shop.files.headers import layout
from shop.files.intake import Intake, counted
from shop.files.markup import plain_text
from shop.files.tables import Row, read_table
from shop.knowledge import Article
from shop.profile import Profile


def read_faq(path: Path, profile: Profile, intake: Intake) -> tuple[Article, ...]:
    table = read_table(path, [layout("faq")], profile, intake)
    asking = [*table.columns["question"], *table.columns.get("similar", ())]
    articles = []

    def take(row: Row) -> None:
        questions = split_list("\n".join(row.cells[at] for at in asking), "|;；\n")
        if (answer := plain_text(row["answer"])) and questions:
            articles.append(Article(questions=questions, answer=answer, source=table.file))
        else:
            row.warn(f"the row is left out, as it has no {'question' if answer else 'answer'}")

    table.each(table.rows, take)
    table.note(counted(len(articles), "answer"))
    table.note_left_out(also_used=asking)
    return tuple(articles)
