"""The command line: parse, call the library, print."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from gpusel.cli.status import ANSWERED, BAD_INPUT, INTERRUPTED, OUR_FAULT
from gpusel.errors import GpuselError
from gpusel.text import listed


def main() -> NoReturn:
    # A command makes little garbage and soon exits, so looking for cycles among the imports only costs time.
    gc.disable()
    # numpy starts a thread for each core when it is imported, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would read every installed package's metadata to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    status = ANSWERED
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has what it wanted; keep Python from complaining when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        _refuse(f"failed with {error!r}. If your disk and terminal are fine this is a bug; please report the command.")
        status = OUR_FAULT
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    import typer

    from gpusel.cli.app import build_app

    try:
        return int(build_app().main(list(arguments) or ["--help"], "gpusel", standalone_mode=False) or ANSWERED)
    except typer.Abort:
        return INTERRUPTED
    except SystemExit as stop:
        # typer answers a closed pipe with status 1, which here would mean that no GPU qualifies.
        if isinstance(stop.__context__, BrokenPipeError):
            return ANSWERED
        raise
    except GpuselError as error:
        return _refuse(str(error))
    except Exception as error:
        # typer does not export the class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        if _unknown_flag(error) == "--all" and "--all" in arguments:
            # A command that has no such flag prints everything anyway.
            return run([argument for argument in arguments if argument != "--all"])
        return _refuse(_usage_problem(error))


def _unknown_flag(error: Any) -> str:
    return str(error.option_name) if hasattr(error, "possibilities") else ""


def _usage_problem(error: Any) -> str:
    from gpusel.cli.build import commands_taking

    unknown_flag = _unknown_flag(error)
    if commands := commands_taking(unknown_flag):
        return f"No such option here: {unknown_flag} is for {listed(commands)}. See --help."
    message = error.format_message()
    stop = "" if message.endswith((".", "?")) else "."
    return f"{message}{stop} See --help."


def _refuse(message: str) -> int:
    from gpusel.render.blocks import printable

    with suppress(BrokenPipeError):
        print(f"gpusel: {printable(message)}", file=sys.stderr)
    return BAD_INPUT
