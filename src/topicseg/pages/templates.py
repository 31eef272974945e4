"""The pages' templates. Everything that they are given is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader

from topicseg.io.escaping import printable


def render(name: str, **values: Any) -> str:
    loader = PackageLoader("topicseg.pages", ".")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return printable(environment.get_template(name).render(**values))
