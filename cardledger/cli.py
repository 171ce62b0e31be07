"""The entry point."""

import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from cardledger import commands
from cardledger.collector import collect_less_often
from cardledger.domain.games import GAMES
from cardledger.domain.plugins import BadPlugin

_FAILED = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports only the command that is run, so that `verify` starts without Flask or Redis."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_command_in(module.name) for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in iter_modules(commands.__path__):
            if _command_in(module.name) == cmd_name:
                collect_less_often()
                _load_plugins()
                command: click.Command = import_module(f"{commands.__name__}.{module.name}").command
                return command
        return None

    def invoke(self, ctx: click.Context) -> Any:
        """Python and click end a failed run with 1, by which `verify` calls a record false."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except (KeyboardInterrupt, click.Abort):
            sys.exit(_INTERRUPTED)
        except MemoryError:
            # Said below, once the traceback has let go of what filled the memory.
            pass
        except Exception:
            with suppress(OSError, MemoryError):
                click.echo(traceback.format_exc(), err=True, nl=False)
            sys.exit(_FAILED)
        with suppress(OSError, MemoryError):
            click.echo("Error: There is not enough memory.", err=True)
        sys.exit(_FAILED)


class _CannotStart(click.ClickException):
    exit_code = _FAILED


def _command_in(module: str) -> str:
    # `import` is a keyword, so its module is `import_`.
    return module.rstrip("_").replace("_", "-")


def _load_plugins() -> None:
    try:
        len(GAMES)
    except BadPlugin as fault:
        raise _CannotStart(str(fault)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardledger")
def main() -> None:
    """An event-sourced, provably fair backend for Go Fish and Hand and Foot."""
