"""Flags that several commands take. A command gathers them in `**flags`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
from pydantic import BaseModel

from hayami.flat_options import Option, options_of, parse_options
from hayami.validation import Model

Command = TypeVar("Command", bound=Callable[..., object])
Flags = Mapping[str, Any]

FILE = click.Path(path_type=Path, readable=False)  # Hayami's own errors name the cause better.

inputs_argument = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def field_flags(model: type[BaseModel]) -> Callable[[Command], Command]:
    """A flag for each field of the model."""
    return together(*map(_flag, options_of(model).values()))


def option_flags(model: type[BaseModel]) -> Callable[[Command], Command]:
    explained = "Options as JSON, as over HTTP. Flags win."
    return together(field_flags(model), click.option("--options", type=FILE, metavar="FILE", help=explained))


def field_values(model: type[BaseModel], flags: Flags) -> dict[str, Any]:
    """What the flags of the model's fields say."""
    texts: dict[str, list[str]] = {}
    for name, option in options_of(model).items():
        if option.notation:
            texts[name] = [_text_or_file(text) if name == "columns" else text for text in flags[name]]
        elif flags[name] is not None:
            texts[name] = [flags[name]]
    return parse_options(model, texts)


def chosen_options(model: type[Model], flags: Flags) -> Model:
    from hayami.arguments.common import as_fields, as_options

    return as_options(model, as_fields(flags["options"]), field_values(model, flags))


def _flag(option: Option) -> Callable[[Any], Any]:
    flag = "--" + option.name.replace("_", "-")
    explained = (option.field.description or "").replace("`", "")
    default = option.field.default
    if option.type is bool:
        explained += "  [default: on]" if default else ""
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=explained)
    if option.notation:
        names = dict.fromkeys([flag, flag.removesuffix("s")])
        explained += " Definitions come as JSON, or in a .json file." if option.name == "columns" else ""
        return click.option(*names, option.name, multiple=True, metavar=option.notation, help=explained)
    explained += "" if default is None else f"  [default: {default}]"
    value_type = (
        click.Choice(option.choices)
        if option.choices
        else option.type
        if option.type in (int, float)
        else str
    )
    return click.option(flag, type=value_type, help=explained)


def _text_or_file(text: str) -> str:
    if not text.endswith(".json"):
        return text
    from pydantic_core import to_json

    from hayami.formats.read import read_json

    return to_json(read_json(text)).decode()
