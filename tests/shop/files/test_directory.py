from datetime import date

import pytest

from compliance import AdFilter
from shop.files.folder import read_folder


def test_one_run_reports_the_mistakes_of_every_file(read):
    reading = read(catalog_csv="名称,价格\n灯,x\n伞,5", faq_csv="", compliance_yaml="trems: [a]")
    assert [error.file for error in reading.errors] == ["catalog.csv", "faq.csv", "compliance.yaml"]
    assert (reading.shop, reading.products) == (None, 1)


def test_unknown_files_are_named_but_an_editors_litter_is_not(read):
    litter = {"_DS": "", "~$catalog_xlsx": "", "README_md": "", "tests_yaml": ""}
    reading = read(promotion_yaml="", policies__old_docx="", **litter)
    assert [(each.file, each.message.partition("; ")[2]) for each in reading.warnings] == [
        ("promotion.yaml", "should it be promotions.yaml?"),
        ("policies/old.docx", ""),
    ]


def test_names_in_capitals_and_yml(read):
    reading = read(FAQ_CSV="Q,A\nWhen?,Soon.", compliance_yml="terms: [亏本]")
    assert (len(reading.shop.articles), reading.shop.compliance.terms) == (1, ("亏本",))


def test_two_catalogues(refusal):
    assert "catalog.tsv is there as well" in refusal(catalog_csv="", catalog_tsv="")


def test_what_is_no_shop_folder(tmp_path):
    assert "`zhanggui init`" in read_folder(tmp_path).errors[0].message
    assert "cannot be read" in read_folder(tmp_path / "nowhere").errors[0].message
    (tmp_path / "shop.yaml").write_text("{id: a, name: a, currency: CNY}")
    assert str(read_folder(tmp_path).errors[0]).startswith("catalog.csv: the file is missing")


def test_the_first_word_of_a_list_with_a_byte_order_mark_counts(read):
    words = "骨折价\r\n# ours\r\n\r\n跳楼、吐血\r\n".encode("utf-8-sig")
    policy = read(terms_txt=words, compliance_yaml="terms: [亏本]").shop.compliance
    assert policy.terms == ("亏本", "骨折价", "跳楼", "吐血")
    assert AdFilter(policy).check("今天骨折价").verdict == "block"


def test_evidence_expires_on_a_date_in_any_spelling(read):
    written = "evidence:\n- {claim: 销量第一, source: 报告, expires: 2030年1月2日}"
    assert read(compliance_yaml=written).shop.compliance.evidence[0].expires == date(2030, 1, 2)


def test_templates_take_a_wording_or_a_list(read):
    templates = read(templates_yaml="zh:\n  a.b: 您好\n  c.d: [一, '{{ shop }}']").shop.templates
    assert templates == {"zh": {"a.b": ("您好",), "c.d": ("一", "{{ shop }}")}}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"templates_yaml": "zh:\n  a.b: 共{{ total"}, "templates.yaml:2: zh.a.b: this is not a"),
        ({"templates_yaml": "a.b: 您好"}, "templates.yaml:1: a.b: expected `name: value`"),
        ({"terms_txt": "亏本\n!!!"}, "terms.txt:2: '!!!' has no letter"),
    ],
)
def test_mistakes_in_the_shops_words(refusal, files, message):
    assert refusal(**files).startswith(message)


def test_a_guessed_encoding_is_named(read):
    reading = read(promotions_yaml="- {name: 店铺满减, offer: 满300减50}".encode("gbk"))
    assert "promotions.yaml: read with the encoding gb18030" in map(str, reading.notes)


def test_a_stray_copy_is_not_taken_for_a_file_that_is_there(read):
    [warning] = read(shop_yaml_bak="id: old").warnings
    assert warning.message.endswith("so it is not read")
