"""Settings, from the environment or `.env`."""

import codecs
import hashlib
import hmac
import ipaddress
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from macao_tg.errors import OperatorError

ENV_FILE = Path(".env")


def _token(value: str) -> str:
    if not re.fullmatch(r"[0-9]{1,16}:[\w-]+", value, re.ASCII):
        raise ValueError("should look like 123456:ABC-xyz; copy it whole from @BotFather")
    return value


def _secret(value: str) -> str:
    if not re.fullmatch(r"[\w-]{1,256}", value, re.ASCII):
        raise ValueError("should be 1 to 256 of A-Z a-z 0-9 _ -")
    return value


def _web_address(value: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", value) or not urlsplit(value).hostname:
        raise ValueError("should be an address such as https://macao.example.com")
    _ = urlsplit(value).port
    return value.rstrip("/")


def _database_url(value: Any) -> URL:
    try:
        url = make_url(value)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise ValueError("should be sqlite:///macao.db or postgresql://user:password@host/name")


def _zone(value: str) -> ZoneInfo:
    try:
        return ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise ValueError("should be a time zone such as Europe/Bucharest") from None


_Lower = BeforeValidator(str.lower)
_WebAddress = Annotated[str, AfterValidator(_web_address)]
_Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MACAO_",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    bot_token: Annotated[str, AfterValidator(_token)] | None = Field(None, repr=False)
    public_url: _WebAddress | None = None
    host: str | None = None
    port: _Port = Field(8080, validation_alias=AliasChoices("MACAO_PORT", "PORT"))
    webhook_secret: Annotated[str, AfterValidator(_secret)] | None = Field(None, repr=False)
    database_url: Annotated[Any, BeforeValidator(_database_url)] = Field(
        "sqlite:///macao.db", validation_alias=AliasChoices("MACAO_DATABASE_URL", "DATABASE_URL")
    )
    api_url: _WebAddress = "https://api.telegram.org"
    hands: Annotated[Literal["auto", "private"], _Lower] = "auto"
    ephemeral_budget: Annotated[Literal["auto", "separate", "shared"], _Lower] = "auto"
    group_rate: int = Field(20, ge=0)
    timezone: Annotated[Any, BeforeValidator(_zone)] = "Europe/Bucharest"
    metrics_host: str = "127.0.0.1"
    metrics_port: _Port | None = None
    log_format: Annotated[Literal["text", "json"], _Lower] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _Lower] = "info"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        is_plain = self.public_url and self.public_url.startswith("http://")
        if is_plain and not _is_loopback(self.api_url):
            raise ValueError("MACAO_PUBLIC_URL should begin with https://, as Telegram requires")
        if self.metrics_port and self.metrics_port == self.port:
            raise ValueError("MACAO_METRICS_PORT should differ from the public port")
        return self

    @property
    def token(self) -> str:
        if self.bot_token is None:
            raise OperatorError(
                "MACAO_BOT_TOKEN is not set: get a token from @BotFather and put"
                " MACAO_BOT_TOKEN=<token> in .env or in the environment."
            )
        return self.bot_token

    @property
    def secret(self) -> str:
        """Derived from the token by default, so that replicas agree on it."""
        derived = hmac.new(self.token.encode(), b"macao-tg webhook", hashlib.sha256).hexdigest()
        return self.webhook_secret or derived

    @property
    def webhook_url(self) -> str | None:
        return self.public_url and f"{self.public_url}/webhook"

    @property
    def listen_host(self) -> str:
        """A bot that only polls, as on a laptop, opens no port to the network."""
        is_hosted = self.public_url or "port" in self.model_fields_set
        return self.host or ("0.0.0.0" if is_hosted else "127.0.0.1")


def load_settings() -> Settings:
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_env_encoding())
    except ValidationError as error:
        raise OperatorError("; ".join(map(_describe, error.errors())) + ".") from None
    except (OSError, UnicodeError):
        raise OperatorError(".env cannot be read: save it as plain UTF-8 text.") from None


def exact_settings(**values: object) -> Settings:
    """These values and the defaults, whatever the environment and `.env` say."""
    return _Isolated.model_validate(values)


def misspelt_settings() -> list[str]:
    """A line for each MACAO_ name that is set but means nothing."""
    known = [f"MACAO_{name.upper()}" for name in Settings.model_fields]
    in_file = dotenv_values(ENV_FILE, encoding=_env_encoding())
    unknown = {name.upper() for name in (*os.environ, *in_file)}.difference(known)
    return [
        f"{name} is not a setting. The nearest is {get_close_matches(name, known, 1, 0)[0]}."
        for name in sorted(unknown)
        if re.fullmatch("MACAO_[A-Z_]+", name)
    ]


class _Isolated(Settings):
    model_config = SettingsConfigDict(validate_by_name=True)

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return (sources["init_settings"],)


def _env_encoding() -> str:
    """PowerShell writes UTF-16, and Notepad may add a byte order mark."""
    start = ENV_FILE.read_bytes()[:2] if ENV_FILE.is_file() else b""
    return "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def _describe(error: Any) -> str:
    problem = re.sub(r"^(Value error, |Input )", "", error["msg"])
    if not error["loc"]:
        return problem
    name = str(error["loc"][0])
    return f"{name if name.isupper() else 'MACAO_' + name.upper()} {problem}"


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
