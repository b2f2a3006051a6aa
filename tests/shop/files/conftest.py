import pytest

from shop.files.folder import read_folder

CATALOG = "商品ID,商品名称,分类,商家编码,价格\nA1,衬衫,上衣,S-1,100\nB2,卫衣,上衣,S-2,200\n"


@pytest.fixture
def read(tmp_path):
    """Reads a folder of the given files: `read(faq_csv="...", currency="USD")`."""

    def read(currency="CNY", encoding=None, progress=None, **files):
        if not any(name.startswith("catalog") for name in files):
            files["catalog_csv"] = CATALOG
        profile = f"id: t\nname: t\ncurrency: {currency}\ncheckout_url: /pay/{{quote_id}}\n"
        for name, content in {"shop_yaml": profile, **files}.items():
            path = tmp_path / name.replace("__", "/").replace("_", ".")
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_folder(tmp_path, encoding=encoding, progress=progress)

    return read


@pytest.fixture
def products(read):
    def products(catalog, **settings):
        reading = read(catalog_csv=catalog, **settings)
        assert reading.errors == ()
        return reading.shop.products

    return products


@pytest.fixture
def refusal(read):
    """The one error that the files give."""

    def refusal(**files):
        reading = read(**files)
        assert reading.shop is None
        [error] = reading.errors
        return str(error)

    return refusal
