from decimal import Decimal

import pytest

from shop.files.formats.markup import plain_text
from shop.model.knowledge import Article, ProductReview


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<p>一<br>二</p><p>三<script>x()</script></p>", "一\n二\n三"),
        ("<table><tr><td>M</td><td>170</td></tr></table>", "M 170"),
        ("Tom &amp; Jo&nbsp;Ltd", "Tom & Jo Ltd"),
        ("a<b and c>d, <5kg", "a<b and c>d, <5kg"),
    ],
)
def test_markup_becomes_text_and_text_stays_text(written, text):
    assert plain_text(written) == text


def test_a_faq_with_html_answers(read):
    faq = (
        "标题,问题,相似问法,答案\n"
        "发票,可以开发票吗,有票吗|能开票吗,<p>可以。</p><p>请留邮箱。</p>\n"
        "运费,包邮吗,,\n"
    )
    reading = read(faq_csv=faq.encode("gbk"))
    questions = ("可以开发票吗", "发票", "有票吗", "能开票吗")
    assert reading.shop.articles == (
        Article(questions=questions, answer="可以。\n请留邮箱。", source="faq.csv"),
    )
    assert list(map(str, reading.warnings)) == [
        "faq.csv:3: the row is left out, as it has no answer"
    ]


def test_each_section_of_a_policy_is_an_article(read):
    policy = (
        "Read this.\n# Returns\n## Time\nWithin **30** days.\n- unworn\n### Gifts\n60 days.\n\n"
        "Cost\n----\nFree."
    )
    articles = read(policies__returns_md=policy).shop.articles
    assert [(article.questions, article.answer) for article in articles] == [
        (("returns",), "Read this."),
        (("Time", "Returns"), "Within 30 days.\nunworn"),
        (("Gifts", "Time", "Returns"), "60 days."),
        (("Cost", "Returns"), "Free."),
    ]
    assert {article.source for article in articles} == {"policies/returns.md"}


def test_a_products_own_size_chart_comes_before_its_categorys(read):
    sizes = "商品,分类,尺码,身高\n,上衣,M,160-170\n,,L,171-180\nS-2,,均码,150-185\n裤子,,M,160-170"
    reading = read(sizes_csv=sizes)
    names = {key: [size.name for size in chart] for key, chart in reading.shop.size_charts.items()}
    assert names == {"A1": ["M", "L"], "B2": ["均码"]}
    assert [warning.line for warning in reading.warnings] == [5]


@pytest.mark.parametrize(
    ("header", "cell", "low", "high"),
    [
        ("体重(斤)", "100-121", "50", "60.5"),
        ("体重", "100～120斤", "50", "60"),
        ("体重（斤）", "50kg-60kg", "50", "60"),
        ("Weight (kg)", "50 to 60", "50", "60"),
        ("体重", "100斤以下", "0", "50"),
        ("体重", "80kg+", "80", "999"),
    ],
)
def test_weights_are_kept_in_kilograms(read, header, cell, low, high):
    [size] = read(sizes_csv=f"商品,尺码,{header}\nA1,M,{cell}").shop.size_charts["A1"]
    assert size.weight_kg == (Decimal(low), Decimal(high))


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ("商品,尺码,体重\nA1,M,90-100", "cell C2 (体重): '90-100' needs a unit"),
        ("商品,尺码,身高\nA1,M,1.6-1.7", "no height in centimetres"),
        ("商品,尺码,身高\nA1,M,170-160", "runs backwards"),
        ("商品,尺码,身高\nA1,M,160-170\nA1,M,170-180", "already has a size M"),
        ("商品,尺码,胸围\nA1,M,90", "needs a height"),
    ],
)
def test_a_size_is_never_guessed(refusal, sizes, message):
    assert message in refusal(sizes_csv=sizes)


def test_reviews_name_a_product_by_id_sku_or_title(read, refusal):
    reading = read(reviews_csv="商品,评分,评价\nA1,5,好\nS-1,4星,行\n卫衣,差评,薄\nZ9,5,谁")
    assert reading.shop.reviews == {
        "A1": (ProductReview(rating=5, text="好"), ProductReview(rating=4, text="行")),
        "B2": (ProductReview(rating=1, text="薄"),),
    }
    assert [warning.line for warning in reading.warnings] == [5]
    assert "'9' is not a whole rating" in refusal(reviews_csv="商品,评分,评价\nA1,9,好")


@pytest.mark.parametrize(
    ("cell", "questions"),
    [
        ("I bought two; can I return one?", ("I bought two; can I return one?",)),
        ("买了两件；能退一件吗", ("买了两件；能退一件吗",)),
        ("怎么退货；如何退款|退钱", ("怎么退货", "如何退款", "退钱")),
    ],
)
def test_a_semicolon_splits_only_a_list_of_questions(read, cell, questions):
    assert read(faq_csv=f"问题,答案\n{cell},好").shop.articles[0].questions == questions


def test_a_link_keeps_its_address(read):
    address = "https://a.example/r?a=1&copy=2"
    reading = read(
        faq_csv=f"问题,答案\n退货,见<a href='{address}'>这里</a><a href='javascript:x()'>。</a>",
        policies__returns_md=f"# Returns\nUse [the form]({address}), or <{address}>.",
    )
    assert [article.answer for article in reading.shop.articles] == [
        f"见这里 ({address})。",
        f"Use the form ({address}), or {address}.",
    ]


@pytest.mark.parametrize(
    ("cells", "applies"),
    [(",", "A1 B2"), ("全部,", "A1 B2"), ("S-1,", "A1"), ("卫衣,", "B2"), (",上衣", "A1 B2")],
)
def test_an_answer_is_limited_to_products_or_categories(read, cells, applies):
    reading = read(faq_csv=f"问题,答案,分类,适用商品,适用分类\n能机洗吗,能,售后,{cells}")
    [article], products = reading.shop.articles, reading.shop.products.values()
    assert [each.id for each in products if article.applies_to(each)] == applies.split()
    assert reading.warnings == ()


@pytest.mark.parametrize(("cells", "name"), [("Z9,", "product 'Z9'"), (",鞋", "category '鞋'")])
def test_an_unknown_limit_is_named_and_never_widens_the_answer(read, cells, name):
    reading = read(faq_csv=f"问题,答案,适用商品,适用分类\n能机洗吗,能,{cells}")
    assert not any(map(reading.shop.articles[0].applies_to, reading.shop.products.values()))
    assert f"faq.csv:2: the catalogue has no {name}" in str(reading.warnings[0])
