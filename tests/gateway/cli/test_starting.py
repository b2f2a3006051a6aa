import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from gateway.settings import Settings


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_dot_env_in_another_encoding_is_named(tmp_path, monkeypatch, encoding):
    (tmp_path / ".env").write_text("# 设置\nZHANGGUI_PORT=8001\n", encoding)
    monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
    result = CliRunner().invoke(app, ["chat"], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (
        1,
        "Error: .env is not UTF-8 text; save it as UTF-8\n",
    )
