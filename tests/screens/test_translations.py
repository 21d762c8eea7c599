import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import macao_tg
from engine.refusals import Refusal as IllegalMove
from macao_tg.model.refusals import Refusal
from macao_tg.screens.formatting import card_count
from macao_tg.screens.language import translator
from macao_tg.screens.refusals import explain

PACKAGE = Path(macao_tg.__file__).parent


@pytest.fixture(scope="module")
def romanian():
    with (PACKAGE / "screens/locale/ro.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def test_romanian_has_every_message_and_no_other(romanian):
    found = extract_from_dir(PACKAGE, keywords={"t": None, "phrase": None, "plural": (1, 2)})
    assert set(romanian) == {message for _, _, message, _, _ in found}


def test_translations_keep_their_placeholders_and_markup(romanian):
    def parts(text):
        return sorted(re.findall(r"\{\w+\}|</?\w+>", text))

    for source, translated in romanian.items():
        if isinstance(source, str):
            assert translated
            assert parts(translated) == parts(source), source
        else:
            assert [parts(form) for form in translated[1:]] == [parts(source[1])] * 2, source


def test_romanian_has_three_plural_forms():
    counts = [card_count(translator("ro"), n) for n in (1, 2, 19, 20, 101)]
    assert counts == ["o carte", "2 cărți", "19 cărți", "20 de cărți", "101 cărți"]


@pytest.mark.parametrize("language", ["en", "ro"])
def test_every_refusal_fits_in_a_toast(language):
    assert all(
        0 < len(explain(translator(language), why)) <= 190 for why in (*Refusal, *IllegalMove)
    )


def test_romanian_puts_the_names_of_buttons_in_quotes(romanian):
    named = "Join|Start|My cards|In private chat|More|Options|New game|Rematch"
    for source, translated in romanian.items():
        if isinstance(source, str):
            count = len(
                re.findall(f"(?:[Tt]aps?|with|under|see|or|Use) (?:<b>)?(?:{named})", source)
            )
            assert translated.count("„") >= count, source
