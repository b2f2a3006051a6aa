from datetime import timedelta

import pytest

from shop.files.folder import read_folder
from shop.orders.contacts import contacts_in, every_form
from shop.orders.lookup import find_by_contact
from tests.support.checkout import everything_in
from tests.support.small_shop import small_shop


@pytest.mark.parametrize(
    ("stored", "typed", "same"),
    [
        ("Ann@Example.com ", "ａnn@example.COM", True),
        ("+86 138-1234-5678", "13812345678", True),
        ("8613812345678", "0086 138 1234 5678", True),
        ("(415) 555-0123", "1-415-555-0123", True),
        ("+1 415 555 0123 ext. 9", "415.555.0123", True),
        ("+44 (0)7911 123456", "07911123456", True),
        ("13812345678.0", "13812345678", True),
        ("+852 9123 4567", "91234567", True),
        ("13812345678", "15812345678", False),
        ("13812345678", "12345678", False),
        ("138****5678", "138****5678", False),
        ("0000000000", "0000000000", False),
        ("", "", False),
    ],
)
def test_contacts_match_however_they_are_written(stored, typed, same):
    forms = (every_form(contacts_in(each, each)) for each in (stored, typed))
    assert bool(set.intersection(*forms)) == same


async def test_contacts_are_hashed_corrected_and_erased_for_good(till, clock):
    async def opens(contact, number="#a1"):
        return bool(await find_by_contact(number, contact, till.orders))

    await till.sell("A1", buyer_id="ann")
    await till.report("A1", "paid", email="old@example.com", phone="13812345678")
    await till.report("A1", "paid", email="ann@example.com")
    await till.report("A1", "paid", email="old@example.com", updated_at=clock() - timedelta(1))
    assert await opens("ann@example.com")
    assert await opens("+8613812345678")
    assert not await opens("old@example.com")
    assert not await opens("ann@example.com", "A2")
    stored = str(await everything_in(till.store))
    assert "example.com" not in stored
    assert "3812345678" not in stored

    await till.orders.forget("ann")
    await till.report("A1", "shipped", email="ann@example.com")
    assert not await opens("ann@example.com")
    assert "orders-by-contact" not in str(await everything_in(till.store))


async def test_a_sheets_contacts_are_imported_as_hashes(till, tmp_path):
    small_shop(tmp_path / "shop")
    sheet = "Name,Status,Email,Phone,Phone\n#1001,paid,Bo@example.com,,'+1 415 555 0123\n"
    (tmp_path / "shop" / "orders.csv").write_text(sheet)
    rows = read_folder(tmp_path / "shop").orders
    assert [await till.orders.import_orders(rows) for _ in range(2)] == [1, 0]
    for contact in ("bo@example.com", "4155550123"):
        assert await find_by_contact("1001", contact, till.orders)
    assert "example.com" not in str(await everything_in(till.store))
