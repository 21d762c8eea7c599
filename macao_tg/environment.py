"""The variables in the environment and in `.env`, as people and platforms write them."""

import codecs
import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from macao_tg.errors import OperatorError

ENV_FILE = Path(".env")

# cmd.exe's `echo` writes the quotes round a line into the file.
_QUOTED_LINE = re.compile(r"""^[ \t]*(['"])(\w+=.*)\1[ \t]*$""", re.MULTILINE)
_SETTING_LINE = re.compile(r"\n\s*(export\s+)?(MACAO_\w+|DATABASE_URL|PORT)\s*=", re.IGNORECASE)
# A setting's name, or a value that has strayed from one: a URL, a token or a group's id.
_PART_OF_A_SETTING = re.compile(r"(?i)MACAO_|DATABASE_URL|_PROXY|\bPORT\s*[=:]|://|\A\W*\d")
# What Kubernetes sets for each service, such as one named macao or macao-metrics.
_SERVICE_LINK = re.compile(r"\w+_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_\w+=|PORT=(tcp|udp|sctp)://)")


def read_variables() -> list[dict[str, str]]:
    """The environment's variables, then those of `.env`. Names are in capitals, no value empty."""
    return [_tidy(os.environ), _tidy(_read_env_file())]


def find(sources: list[dict[str, str]], *names: str) -> tuple[str, str] | None:
    """The name and value that win: the first source's, and within it the first name's."""
    return next(((n, source[n]) for source in sources for n in names if n in source), None)


def read_text(file: Path) -> str:
    """PowerShell writes UTF-16, and Notepad may add a byte order mark."""
    data = file.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8")
    return re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))


def unquoted(value: str) -> str:
    """`docker --env-file` passes a value's quotes on as part of it."""
    quoted = re.fullmatch(r"""(['"])(.*)\1(\s+#.*)?""", value.strip())
    return (quoted[2] if quoted else value).strip()


def _tidy(variables: Mapping[str, str | None]) -> dict[str, str]:
    # Sorted, so that https_proxy wins over HTTPS_PROXY, as it does in other programs.
    return {
        name.upper(): value
        for name, raw in sorted(variables.items())
        if (value := unquoted(raw or "")) and not _SERVICE_LINK.match(f"{name}={value}")
    }


def _read_env_file() -> dict[str, str | None]:
    if not ENV_FILE.exists() or ENV_FILE.is_dir():
        return {}
    try:
        text = _QUOTED_LINE.sub(r"\2", read_text(ENV_FILE))
    except OSError as error:
        raise OperatorError(f".env cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise OperatorError(".env cannot be read: save it as plain UTF-8 text.") from None
    for binding in parse_stream(StringIO(text)):
        source, first_line = binding.original
        # The file may also hold notes, and lines for other programs.
        if not _is_well_formed(binding) and _PART_OF_A_SETTING.search(source):
            blank_lines = source.removesuffix(source.lstrip()).count("\n")
            raise OperatorError(
                f"line {first_line + blank_lines} of .env cannot be read:"
                " write it as NAME=value, and close any quote."
            )
    return dotenv_values(stream=StringIO(text))


def _is_well_formed(binding: Binding) -> bool:
    if binding.key is None:
        return not binding.error
    # A quote that a later line happens to close swallows the settings in between.
    swallows_a_setting = _SETTING_LINE.search(binding.value or "")
    return bool(re.fullmatch(r"\w[\w.-]*", binding.key)) and not swallows_a_setting
