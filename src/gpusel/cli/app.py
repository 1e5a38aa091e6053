"""The typer application. Only the command that was asked for is built, since imports dominate its time."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import gpusel
from gpusel.cli.commands import COMMANDS


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A stand-in that is enough for the list of commands."""
        return TyperCommand(cmd_name, help=COMMANDS[cmd_name].summary) if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS:
            self.commands = {name: self.get_command(ctx, name) for name in COMMANDS}  # for "did you mean"
            return super().resolve_command(ctx, args)
        from gpusel.cli.build import build_command

        return args[0], build_command(args[0]), args[1:]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gpusel {gpusel.__version__}")
        raise typer.Exit


def build_app() -> Any:
    app = typer.Typer(cls=_LazyGroup, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})

    @app.callback(epilog="Exit status: 0 answered; 1 no GPU fits or meets the targets; 2 bad input.")
    def root(
        version: Annotated[
            bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
        ] = False,
    ) -> None:
        """Which datacenter GPU to use for an LLM workload, how many, at what cost, and why."""

    return typer.main.get_command(app)
