"""Settings come from flags, then the environment, then `.env`. docs/settings.md lists them."""

import os
import re
import secrets
from contextlib import suppress
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import (
    Field,
    HttpUrl,
    IPvAnyNetwork,
    RedisDsn,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from blackboard.redis.url import parse_sentinel_url
from shop.clock import Clock
from shop.files.folder import DEMO
from shop.keys.keyring import Keyring
from shop.keys.secret_file import secret_file

BRIDGE_NEEDS = ("bridge_url", "public_url", "bridge_key", "bridge_secret")
MAX_MODEL_DEADLINE = 25  # seconds; a turn must end within the lease of background work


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
    redis_url: str | None = None
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    workers: int = Field(1, ge=1, le=256)

    api_key: SecretStr | None = None
    signing_keys: SecretStr | None = None
    metrics_token: SecretStr | None = None

    model: str | None = None
    openai_base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    openai_api_key: SecretStr = Field(SecretStr("none"), validation_alias="OPENAI_API_KEY")
    model_deadline: float = Field(8, ge=0, le=MAX_MODEL_DEADLINE)
    model_pitch_deadline: float = Field(1.4, ge=0, le=MAX_MODEL_DEADLINE)
    model_concurrency: int = Field(16, ge=0)
    model_daily_tokens: int = Field(45_000_000, ge=0)  # 10,000 readings of 4,500 tokens
    model_guest_daily_tokens: int = Field(18_000_000, ge=0)
    model_extra_body: dict[str, Any] = {}

    delivery_url: HttpUrl | None = None
    delivery_token: SecretStr | None = None
    delivery_deadline: float = Field(0.8, gt=0, le=4)

    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr | None = Field(None, validate_default=True)
    payout_url: HttpUrl | None = None
    payout_secret: SecretStr | None = Field(None, validate_default=True)
    action_url: HttpUrl | None = None
    action_secret: SecretStr | None = Field(None, validate_default=True)
    carrier_tokens: dict[str, SecretStr] = {}
    carrier_deadline: float = Field(10, gt=0, le=20)
    pickup_minutes: float = Field(10, ge=0, le=30 * 24 * 60)
    ticket_days: float = Field(90, gt=0, le=3650)
    guest_tickets: int = Field(5, ge=0)
    guest_daily_tickets: int = Field(500, ge=0)
    verify_attempts: int = Field(5, ge=0)
    daily_photo_megabytes: int = Field(300, ge=0)

    whatsapp_token: SecretStr | None = None
    whatsapp_app_secret: SecretStr | None = Field(None, validate_default=True)
    whatsapp_verify_token: SecretStr | None = None
    whatsapp_api_url: HttpUrl = HttpUrl("https://graph.facebook.com/v26.0")
    whatsapp_template: str | None = None
    whatsapp_template_languages: Annotated[tuple[str, ...], NoDecode, Field(min_length=1)] = ("en",)
    channel_burst_seconds: float = Field(1.5, ge=0, le=20)
    channel_split_at: int | None = Field(None, ge=40)
    channel_pause_seconds: float = Field(0, ge=0, le=60)
    channel_follow_up_hours: float | None = Field(None, gt=0, le=23)

    bridge_url: HttpUrl | None = None
    bridge_key: str = ""
    bridge_secret: SecretStr = SecretStr("")
    public_url: HttpUrl | None = None
    bridge: Literal["", "shopify", "woocommerce"] = ""
    unpaid_minutes: float = Field(60, gt=0, le=24 * 60)
    reconcile_minutes: float = Field(30, ge=1)

    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = ()
    turns_at_once: int = Field(256, ge=1)
    conversation_messages: int = Field(1000, ge=1)
    conversation_messages_per_minute: int = Field(120, ge=0)
    address_messages_per_minute: int = Field(1200, ge=0)
    address_daily_messages: int = Field(20_000, ge=0)
    address_conversations_per_minute: int = Field(600, ge=0)
    address_daily_conversations: int = Field(5000, ge=0)
    address_streams: int = Field(2500, ge=0)
    guest_daily_conversations: int = Field(50_000, ge=0)
    guest_daily_messages: int = Field(200_000, ge=0)

    quote_minutes: float = Field(15, gt=0, le=24 * 60)
    pending_order_hours: float = Field(24, ge=0, le=365 * 24)
    conversation_days: float = Field(90, gt=0)
    guest_conversation_days: float = Field(7, gt=0)
    memory_days: float = Field(365, ge=0, le=3650)
    memory_tokens: int = Field(1000, ge=0)
    embedding_model: str | None = None
    message_id_days: float = Field(8, gt=0)
    draft_hours: float = Field(24, gt=0)

    @model_validator(mode="after")
    def _defaults_follow_what_was_set(self) -> Self:
        """A chosen deadline holds for pitches too, and a chosen cap leaves a part for buyers."""
        given = self.model_fields_set
        if "model_deadline" in given and "model_pitch_deadline" not in given:
            self.model_pitch_deadline = self.model_deadline
        if "model_guest_daily_tokens" not in given:
            self.model_guest_daily_tokens = max(2_000_000, self.model_daily_tokens * 2 // 5)
        return self

    @field_validator("redis_url")
    @classmethod
    def _names_redis(cls, url: str | None) -> str | None:
        return url if url is None or parse_sentinel_url(url) else str(RedisDsn(url))

    @field_validator("webhook_secret", "payout_secret", "action_secret")
    @classmethod
    def _can_sign(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        written = revealed(secret)
        one = r"whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2,3}={0,2})?"
        kind = str(info.field_name).removesuffix("_secret")
        if info.data.get(f"{kind}_url") and not re.fullmatch(rf"{one}(?: +{one})*", written):
            raise ValueError(f"{kind}s need a secret: whsec_ and 24 or more bytes in base64")
        return secret

    @field_validator("whatsapp_app_secret")
    @classmethod
    def _can_verify(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if info.data.get("whatsapp_token") is not None and not secret:
            raise ValueError("WhatsApp needs the app's secret, to tell Meta's requests from others")
        return secret

    @field_validator(
        "allowed_origins", "trusted_proxies", "whatsapp_template_languages", mode="before"
    )
    @classmethod
    def _listed(cls, written: object) -> object:
        if not isinstance(written, str):
            return written
        return re.findall(r"""[^\s,"']+""", written.removeprefix("[").removesuffix("]"))

    @field_validator("bridge_url", "public_url")
    @classmethod
    def _encrypted(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and url.scheme != "https" and url.host not in ("127.0.0.1", "localhost", "[::1]"):
            raise ValueError("the address must start with https://")
        return url

    @field_validator("bridge")
    @classmethod
    def _can_connect(cls, bridge: str, info: ValidationInfo) -> str:
        if bridge and (lacking := [name for name in BRIDGE_NEEDS if not info.data.get(name)]):
            raise ValueError(f"it needs {', '.join(lacking)}, which `zhanggui connect` sets")
        return bridge

    @field_validator("allowed_origins")
    @classmethod
    def _as_browsers_send_them(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        def origin(written: str) -> str:
            if not re.fullmatch(r"(?i)https?://[\w.:\[\]-]+/?", written):
                raise ValueError(f"{written!r} is not an origin, such as https://shop.example")
            return str(HttpUrl(written)).rstrip("/")

        return tuple(each if each == "*" else origin(each) for each in origins)

    @property
    def serves_demo(self) -> bool:
        """True only for the built-in folder: a copy of it is a real shop."""
        return self.shop.resolve() == DEMO.resolve()

    @property
    def data_folder(self) -> Path:
        """The demo has a folder of its own, so that its store never blocks a real shop."""
        if self.data is not None:
            return self.data
        return Path("zhanggui-data/demo" if self.shop == DEMO else "zhanggui-data")

    @property
    def store_url(self) -> str | None:
        return self.redis_url

    def keyring(self, clock: Clock) -> Keyring:
        keys = None if self.signing_keys is None else self.signing_keys.get_secret_value()
        return Keyring(self.data_folder, clock, timedelta(minutes=self.quote_minutes), keys)


def revealed(secret: SecretStr | None) -> str:
    """Return the secret's value, or an empty string if it is not set."""
    return "" if secret is None else secret.get_secret_value()


def misspelt_settings() -> list[str]:
    """Return a warning for each ZHANGGUI_ variable that is no setting."""
    spelt = {
        name: str(field.validation_alias or f"ZHANGGUI_{name.upper()}")
        for name, field in Settings.model_fields.items()
    }
    given = {name.upper() for name in (*os.environ, *dotenv_values(".env", encoding="utf-8-sig"))}
    warnings = []
    for name in sorted(given.difference(spelt.values())):
        if name.startswith("ZHANGGUI_"):
            nearest = get_close_matches(name.removeprefix("ZHANGGUI_").lower(), spelt, cutoff=0)[0]
            warnings.append(f"{name} is no setting; did you mean {spelt[nearest]}?")
    return warnings


def merchant_key(settings: Settings) -> tuple[str, bool]:
    """Return the merchant's key, and whether it was made just now."""
    if settings.api_key is not None:
        return settings.api_key.get_secret_value(), False
    folder = settings.data_folder
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    made = f"zg_{secrets.token_urlsafe(32)}"
    # Of several starting at once, the first one's key stands, and all read it.
    with suppress(FileExistsError), secret_file(folder / "api-key") as file:
        file.write(f"{made}\n".encode())
    key = (folder / "api-key").read_text().strip()
    return key, key == made
