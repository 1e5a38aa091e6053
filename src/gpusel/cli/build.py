"""A typer command from a library function and its options."""

import inspect
import os
from contextlib import suppress
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

from gpusel.api.options.option import Option, Options
from gpusel.catalog.lookup import CATALOG_VARIABLE
from gpusel.cli.commands import COMMANDS, Subcommand
from gpusel.cli.hints import Hints, flag
from gpusel.cli.output import Output, output_options
from gpusel.cli.status import ANSWERED, NOTHING_QUALIFIES
from gpusel.errors import GpuselError

_OTHER_FLAGS = {"requests_per_s": ["--rate"], "model": ["-m"], "output": ["-o"]}


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        from gpusel.cli.help import HelpEntry, help_lines

        entries = []
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                usage, text = record
                is_argument = parameter.param_type_name == "argument"
                if is_argument:
                    usage = str(parameter.metavar)  # without the Python type that typer adds
                entries.append(HelpEntry(str(parameter.name), usage, text, is_argument))
        formatter.write("\n".join(help_lines(entries, formatter.width)) + "\n")


def load(command: Subcommand) -> tuple[Any, Options]:
    module_name, function_name = command.function.split(".")
    module = import_module(f"gpusel.api.{module_name}")
    return getattr(module, function_name), module.OPTIONS


def commands_taking(typed_flag: str) -> list[str]:
    if not typed_flag:
        return []
    names = []
    for name, command in COMMANDS.items():
        function, _ = load(command)
        keywords = inspect.signature(function).parameters.keys() - {command.argument}
        if typed_flag in map(flag, keywords):
            names.append(name)
    return names


def build_command(name: str) -> Any:
    command = COMMANDS[name]
    function, known = load(command)
    parameters = inspect.signature(function).parameters
    starred = next((p.name for p in parameters.values() if p.kind is p.VAR_POSITIONAL), None)
    printing = output_options(command, has_yaml=name == "show")
    options = {keyword: known[keyword] for keyword in parameters} | printing
    flags = {keyword: option for keyword, option in options.items() if keyword != command.argument}

    def answer(**typed: Any) -> int:
        given = {keyword: value for keyword, value in typed.items() if value not in (None, [], ())}
        hints = Hints(flags, plan_path=given.get(command.argument or "") if name == "plan" else None)
        try:
            return write_answer(given, hints)
        except GpuselError as error:
            raise GpuselError(hints.error(error)) from None

    def write_answer(given: dict[str, Any], hints: Hints) -> int:
        destinations = {keyword: given.pop(keyword) for keyword in printing if keyword in given}
        output = Output(printing, destinations, _texts(given))
        required = {keyword: None for keyword in parameters if keyword != starred and keyword not in given}
        found = function(*given.pop(starred or "", ()), **required, **given)
        with suppress(BrokenPipeError):  # the reader has what it wanted
            output.write(found, hints)
        return ANSWERED if found._answered else NOTHING_QUALIFIES

    _declare(answer, options, command, Hints(flags))
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    about = inspect.cleandoc(function.__doc__).split("\n\n")[0].replace("`", "")
    app.command(name, cls=_Command, help=f"{about}\n\n\b\nExample:\n  gpusel {name} {command.example}")(answer)
    return typer.main.get_command(app)


def _texts(given: dict[str, Any]) -> list[str]:
    values = [value if isinstance(value, list | tuple) else [value] for value in given.values()]
    return [os.environ.get(CATALOG_VARIABLE, ""), *(str(each) for some in values for each in some)]


def _declare(function: Any, options: Options, command: Subcommand, hints: Hints) -> None:
    """typer reads a function's signature. Flags arrive as text, and the library parses them."""
    parameters = [
        _parameter(name, option._replace(help=hints.text(option.help)), is_argument=name == command.argument)
        for name, option in options.items()
    ]
    function.__signature__ = inspect.Signature(parameters)
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}


def _parameter(name: str, option: Option, is_argument: bool) -> inspect.Parameter:
    kind: Any = list[str] if option.repeatable else str if option.metavar else bool
    shown = option.default not in (None, False, ()) or (option.default == 0 and bool(option.metavar))
    text = f"{option.help} [default: {option.default}]" if shown else option.help
    if is_argument:
        metavar = option.metavar
        default = typer.Argument(None if option.repeatable else ..., metavar=metavar, help=text, show_default=False)
    else:
        flags = [flag(name), *_OTHER_FLAGS.get(name, ())]
        default = typer.Option(None, *flags, metavar=option.metavar or None, help=text, show_default=False)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
