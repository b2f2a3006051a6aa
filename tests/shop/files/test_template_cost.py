import pytest

from agents.copywriter.templates import built_in
from shop.files.template_cost import check_cost
from tests.support.small_shop import read_small_shop

NESTED = "{% for a in shop %}{% for b in shop %}.{% endfor %}{% endfor %}"


@pytest.mark.parametrize(
    "wording",
    [
        NESTED,
        "{% for a in shop %}{% set a = shop %}{% for b in a %}{% endfor %}{% endfor %}",
        "{% for a in shop %}{% for b in a.x|default(shop) %}{% endfor %}{% endfor %}",
        "{% macro m(a) %}{% for b in a %}{% endfor %}{% endmacro %}"
        "{% for a in shop %}{{ m(shop) }}{% endfor %}",
        "{% for a in range(99999999) %}{% endfor %}",
        "{% for a in rows recursive %}{{ loop(rows) }}{% endfor %}",
        "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}",
        "{% block a %}{{ self.a() }}{% endblock %}",
        "{{ 'x' * 100000 }}",
        "{{ [1] * 100000 }}",
        "{% set n = 999999999 %}{{ shop * n }}",
        "{{ 9 ** 9 ** 9 }}",
        "{% set a = shop %}" + "{% set a = a ~ a %}" * 40,
        "{{ shop" + "|replace('', 'abcdefgh')" * 12 + " }}",
        "{{ shop|center(999999999) }}",
        "{{ shop.ljust(999999) }}",
        "{{ [shop]|map('center', 999999)|join }}",
        "{{ '%999999999d' % 1 }}",
        "{{ '{:>999999999}'.format(1) }}",
        "{{ 1.5|round(999999, 'ceil') }}",
    ],
)
def test_unbounded_work_is_refused(wording):
    with pytest.raises(ValueError, match=r"template|loop|format"):
        check_cost(wording)


def test_ordinary_templates_and_every_built_in_one_pass():
    ours = [w for keys in built_in().values() for wordings in keys.values() for w in wordings]
    theirs = [
        "{{ '★' * rating }} {{ days * 24 }} {{ '%.1f'|format(rating) }} {{ '-' * 20 }}",
        "{% for a in rows %}{{ a if loop.index % 2 }}{% endfor %}{% for b in rows %}{% endfor %}",
        "{% if n > 50000000 %}{{ product|replace('旧', '新')|truncate(20) }}{% endif %}",
    ]
    assert len(ours) > 100
    for wording in (*ours, *theirs):
        check_cost(wording)


def test_a_folder_with_one_is_refused_at_its_line(tmp_path):
    reading = read_small_shop(tmp_path, templates=f"zh:\n  handoff.now: '{NESTED}'\n")
    [error] = reading.errors
    assert (error.file, error.line, "loop" in error.message) == ("templates.yaml", 2, True)
