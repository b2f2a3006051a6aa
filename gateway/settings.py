"""Settings come from flags, then the environment, then `.env`. docs/settings.md lists them."""

import os
import secrets
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from pydantic import Field, RedisDsn, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from shop.clock import Clock
from shop.folder import DEMO
from shop.keyring import Keyring


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ZHANGGUI_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    shop: Path = DEMO
    data: Path | None = None
    redis_url: RedisDsn | None = None
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    workers: int = Field(1, ge=1, le=256)

    api_key: SecretStr | None = None
    signing_keys: SecretStr | None = None
    metrics_token: SecretStr | None = None

    model: str | None = None
    openai_base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr = Field(SecretStr("none"), validation_alias="OPENAI_API_KEY")
    model_deadline: float = Field(1.4, ge=0, le=25)
    model_concurrency: int = Field(16, ge=0)
    model_daily_tokens: int = Field(5_000_000, ge=0)
    model_guest_daily_tokens: int = Field(2_000_000, ge=0)
    model_extra_body: dict[str, Any] = {}

    quote_minutes: float = Field(15, gt=0, le=24 * 60)
    conversation_days: float = Field(90, gt=0)
    guest_conversation_days: float = Field(7, gt=0)
    message_id_days: float = Field(8, gt=0)
    draft_hours: float = Field(24, gt=0)

    @property
    def data_folder(self) -> Path:
        """The demo's is apart, so that trying it never stands in a real shop's way."""
        if self.data is not None:
            return self.data
        return Path("zhanggui-data/demo" if self.shop == DEMO else "zhanggui-data")

    @property
    def store_url(self) -> str | None:
        return None if self.redis_url is None else str(self.redis_url)

    def keyring(self, clock: Clock) -> Keyring:
        keys = None if self.signing_keys is None else self.signing_keys.get_secret_value()
        return Keyring(self.data_folder, clock, timedelta(minutes=self.quote_minutes), keys)


def merchant_key(settings: Settings) -> tuple[str, bool]:
    """The merchant's key, and whether it was made just now."""
    if settings.api_key is not None:
        return settings.api_key.get_secret_value(), False
    folder = settings.data_folder
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    made = f"zg_{secrets.token_urlsafe(32)}"
    # A link is made whole or not at all, so of several starting at once, all read the same key.
    with tempfile.NamedTemporaryFile("w", dir=folder) as fresh, suppress(FileExistsError):
        print(made, file=fresh, flush=True)
        os.link(fresh.name, folder / "api-key")
    key = (folder / "api-key").read_text().strip()
    return key, key == made
