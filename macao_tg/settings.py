"""Settings, from the environment or `.env`."""

import hashlib
import hmac
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from macao_tg.database_url import parse_database_url
from macao_tg.environment import find, read_text, read_variables, unquoted
from macao_tg.errors import OperatorError
from macao_tg.model.backups import BackupPlan
from macao_tg.proxy import is_loopback

TOKEN_FILE = "MACAO_BOT_TOKEN_FILE"
# Hosting platforms set these two without our prefix.
_PLATFORM_NAMES = ("PORT", "DATABASE_URL")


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


def _zone(value: str) -> ZoneInfo:
    try:
        return ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise ValueError("should be a time zone such as Europe/Bucharest") from None


def _groups(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value.lower() in ("all", "none"):
        return None if value.lower() == "all" else frozenset()
    # Editors and chat apps turn a hyphen into a dash or a minus sign.
    words = re.findall(r"""[^\s,;'"\[\]]+""", re.sub("[‐-—−]", "-", value))
    wrong = next((word for word in words if not re.fullmatch("-[1-9][0-9]{0,15}", word)), None)
    if wrong or not words:
        raise ValueError(
            "should list group ids, each with its minus sign, such as -1001234567890,-4012345678"
            " (`macao-tg status --groups` shows them)"
        )
    return frozenset(map(int, words))


def _folder(value: Path) -> Path:
    text = str(value)
    if text.lower() in ("on", "off", "yes", "no", "true", "false", "none", "0", "1"):
        raise ValueError("should be a folder, such as backups, or empty for no backups")
    if re.match(r"\w\w+:[/\\]", text):
        raise ValueError("should be a folder on this machine, not an address")
    if not text.isprintable():
        raise ValueError("holds a control character: in double quotes, write each \\ as \\\\")
    return Path(os.path.abspath(os.path.expanduser(os.path.expandvars(text))))


_Lower = BeforeValidator(str.lower)
_WebAddress = Annotated[str, AfterValidator(_web_address)]
_Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseModel):
    model_config = ConfigDict(
        validate_default=True, str_strip_whitespace=True, hide_input_in_errors=True
    )

    bot_token: Annotated[str, AfterValidator(_token)] | None = Field(None, repr=False)
    public_url: _WebAddress | None = None
    host: str | None = None
    port: _Port = 8080
    webhook_secret: Annotated[str, AfterValidator(_secret)] | None = Field(None, repr=False)
    database_url: Annotated[Any, BeforeValidator(parse_database_url)] = "sqlite:///macao.db"
    require_volume: Annotated[Literal["on", "off"], _Lower] = "off"
    api_url: _WebAddress = "https://api.telegram.org"
    card_table: Annotated[Literal["on", "off"], _Lower] = "on"
    hands: Annotated[Literal["auto", "private"], _Lower] = "auto"
    ephemeral_budget: Annotated[Literal["auto", "separate", "shared"], _Lower] = "auto"
    group_rate: int = Field(20, ge=0)
    bot_rate: int | None = Field(None, ge=0)
    timezone: Annotated[Any, BeforeValidator(_zone)] = "Europe/Bucharest"
    allowed_groups: Annotated[frozenset[int] | None, BeforeValidator(_groups)] = None
    backup_dir: Annotated[Path, AfterValidator(_folder)] | None = None
    backup_hours: int = Field(24, ge=1, le=24 * 366)
    backup_keep: int = Field(7, ge=1, le=10_000)
    metrics_host: str = "127.0.0.1"
    metrics_port: _Port | None = None
    log_format: Annotated[Literal["text", "json"], _Lower] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _Lower] = "info"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        is_plain = self.public_url and self.public_url.startswith("http://")
        if is_plain and not is_loopback(self.api_url):
            raise ValueError("MACAO_PUBLIC_URL should begin with https://, as Telegram requires")
        if self.metrics_port and self.metrics_port == self.port:
            raise ValueError("MACAO_METRICS_PORT should differ from the public port")
        if not self.backup_dir and {"backup_hours", "backup_keep"} & self.model_fields_set:
            raise ValueError("MACAO_BACKUP_HOURS and MACAO_BACKUP_KEEP need a MACAO_BACKUP_DIR")
        return self

    @property
    def backups(self) -> BackupPlan | None:
        folder = self.backup_dir
        return BackupPlan(folder, self.backup_hours, self.backup_keep) if folder else None

    @property
    def token(self) -> str:
        if self.bot_token is None:
            raise OperatorError(
                "MACAO_BOT_TOKEN is not set: get a token from @BotFather and put"
                " MACAO_BOT_TOKEN=<token> in .env or in the environment."
            )
        return self.bot_token

    @property
    def bot_id(self) -> int | None:
        return int(self.bot_token.partition(":")[0]) if self.bot_token else None

    @property
    def secret(self) -> str:
        """Derived from the token by default, so that replicas agree on it."""
        derived = hmac.new(self.token.encode(), b"macao-tg webhook", hashlib.sha256).hexdigest()
        return self.webhook_secret or derived

    @property
    def webhook_url(self) -> str | None:
        return self.public_url and f"{self.public_url}/webhook"

    @property
    def card_table_url(self) -> str | None:
        return f"{self.public_url}/table/" if self.public_url and self.card_table == "on" else None

    @property
    def listen_host(self) -> str:
        """A bot that only polls, as on a laptop, opens no port to the network."""
        is_hosted = self.public_url or "port" in self.model_fields_set
        return self.host or ("0.0.0.0" if is_hosted else "127.0.0.1")


def load_settings() -> Settings:
    sources = read_variables()
    found = {
        field: hit for field in Settings.model_fields if (hit := find(sources, *_names(field)))
    }
    if token_file := find(sources, TOKEN_FILE):
        if "bot_token" in found:
            raise OperatorError(f"MACAO_BOT_TOKEN and {TOKEN_FILE} are both set: keep only one.")
        found["bot_token"] = (f"the token in {TOKEN_FILE}", _read_token(Path(token_file[1])))
    try:
        return Settings.model_validate({field: value for field, (_, value) in found.items()})
    except ValidationError as error:
        problems = (_describe(problem, found) for problem in error.errors())
        raise OperatorError("; ".join(problems) + ".") from None


def exact_settings(**values: object) -> Settings:
    """These values and the defaults, whatever the environment and `.env` say."""
    return Settings.model_validate(values)


def misspelt_settings() -> list[str]:
    """A line for each MACAO_ name that is set but means nothing."""
    known = [TOKEN_FILE, *(_names(field)[0] for field in Settings.model_fields)]
    unknown = {name for source in read_variables() for name in source}.difference(known)
    return [
        f"{name} is not a setting. The nearest is {get_close_matches(name, known, 1, 0)[0]}."
        for name in sorted(unknown)
        if re.fullmatch("MACAO_[A-Z_]+", name)
    ]


def _names(field: str) -> list[str]:
    name = field.upper()
    return [f"MACAO_{name}", name] if name in _PLATFORM_NAMES else [f"MACAO_{name}"]


def _read_token(file: Path) -> str:
    try:
        return unquoted(read_text(file))
    except (OSError, UnicodeError) as error:
        # The path is left out, in case it is the token itself.
        cause = error.strerror if isinstance(error, OSError) else "it is not text"
        raise OperatorError(f"the file that {TOKEN_FILE} names cannot be read: {cause}.") from None


def _describe(error: Any, found: dict[str, tuple[str, str]]) -> str:
    problem = re.sub(r"^(Value error, |Input )", "", error["msg"])
    if not error["loc"]:
        return problem
    field = error["loc"][0]
    return f"{found[field][0] if field in found else _names(field)[0]} {problem}"
