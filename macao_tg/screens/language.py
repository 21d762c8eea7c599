"""Translations. English is the source; `locale/<code>.po` holds each other language."""

import gettext
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGE_NAMES = {"en": "English", "ro": "Română"}


class Translator:
    """Values are put in as they are, so users' text must be escaped before it gets here."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue
        self._lookup = cache(catalogue.gettext)

    def __call__(self, message: str, **values: object) -> str:
        return self._lookup(message).format_map(values)

    def plural(self, one: str, many: str, n: int, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


def phrase(message: str) -> str:
    """Mark a message that is translated later."""
    return message


@cache
def translator(language: str) -> Translator:
    source = files(__package__) / "locale" / f"{language}.po"
    if not source.is_file():
        return Translator("en", gettext.NullTranslations())
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source.read_bytes())))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))


def language_for(telegram_code: str) -> str:
    """Empty if Telegram gave no code, as it may not in someone's first update."""
    language = telegram_code.partition("-")[0].lower()
    return language if language in LANGUAGE_NAMES or not language else "en"
