"""The page's own files, with the frame's texts put in."""

import json
from html import escape
from importlib.resources import files
from string import Template

from aiohttp import web

from macao_tg.playground.texts import texts_in

_STATIC = files(__package__) / "static"
_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
# A Mini App may be framed only from loopback.
_POLICY = "default-src 'self'; img-src data:; frame-src http://127.0.0.1:* http://localhost:*"


def page_file(name: str, language: str) -> web.Response:
    if not (_STATIC / name).is_file():
        raise web.HTTPNotFound
    text = (_STATIC / name).read_text(encoding="utf-8")
    if name == "index.html":
        texts = texts_in(language)
        values = texts | {"language": language, "allTexts": json.dumps(texts, ensure_ascii=False)}
        text = Template(text).substitute({key: escape(value) for key, value in values.items()})
    return web.Response(
        text=text,
        content_type=_CONTENT_TYPES[name.rpartition(".")[2]],
        headers={"Content-Security-Policy": _POLICY},
    )
