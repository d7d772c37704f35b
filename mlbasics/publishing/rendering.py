"""Fill in the templates of the site, the decks and the live figures."""

import base64
from pathlib import Path

import jinja2

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=jinja2.select_autoescape(disabled_extensions=["md"], default=True),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    """The text of a template, which is named by its path in this package.

    In HTML, a value is shown as text unless the template marks it as `safe`.
    """
    return _TEMPLATES.get_template(template).render(values)


def data_url(content: bytes, media_type: str) -> str:
    """An address that holds a file's content, so that a page needs no file beside it."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
