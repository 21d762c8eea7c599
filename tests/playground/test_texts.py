import re
from importlib.resources import files

from macao_tg.playground.texts import TEXTS


def test_the_page_uses_every_text_and_no_other():
    package = files("macao_tg.playground")
    scripts = "".join(file.read_text("utf-8") for file in (package / "static").iterdir())
    used = {
        *re.findall(r'\bt\("(\w+)"', scripts),
        *re.findall(r"\$(\w+)", (package / "static/index.html").read_text("utf-8")),
        *re.findall(r'_texts\["(\w+)"', (package / "page.py").read_text("utf-8")),
    }
    assert used - {"language", "allTexts"} == TEXTS.keys()
