"""Self-contained HTML pages. Every value is escaped, and a page may load and run nothing."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _environment() -> Environment:
    loader = PackageLoader("spacy_indoaryan", "pages")
    options: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True}
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, **options)


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html").render(values) + "\n"
