import re

import pytest

from gateway.setup.headings import with_headings


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        (
            "Shipping\nWe ship in 2 days.\nReturns & refunds\nWithin 30 days.",
            "Shipping|Returns & refunds",
        ),
        (
            "OUR POLICIES\n\n1. Shipping\n\nFree over $50\n\n**Warranty**\n\nOne year.",
            "OUR POLICIES|Shipping|Warranty",
        ),
        (
            "Returns:\nSend it back unworn.\n\nDo you ship abroad?\nOnly to Canada.",
            "Returns|Do you ship abroad?",
        ),
        ("一、发货时间\n付款后48小时内发货。\n【退换货】\n签收后7天内可退。", "发货时间|退换货"),
        ("These cannot be returned:\n- Swimwear\n- Gift cards\n\nAsk us first.", ""),
        ("We refund most goods.\nFinal sale\nSwimwear\nGift cards\n\nAsk us first.", ""),
        ("Rates are as follows.\nStandard $5\nExpress takes 2 days.\n\nThank you", ""),
        ("To return it:\n\n1. Pack it\n\n2. Post it\n\n3. Wait 5 days for the refund.", ""),
        ("# Returns\nUnworn only.\n\nNo swimwear\nAsk us first.", "Returns"),
    ],
)
def test_plain_headings_are_marked_and_lists_are_left_alone(text, headings):
    assert "|".join(re.findall("^# (.*)", with_headings(text, 1), re.MULTILINE)) == headings
