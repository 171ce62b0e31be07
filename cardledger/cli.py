"""The entry point."""

from importlib import import_module
from pkgutil import iter_modules

import click

from cardledger import commands


class _Commands(click.Group):
    """Imports only the command that is run, so that `verify` starts without Flask or Redis."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        # `import` is a keyword, so its module is `import_`.
        return sorted(module.name.rstrip("_") for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                command: click.Command = import_module(f"{commands.__name__}.{module.name}").command
                return command
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardledger")
def main() -> None:
    """An event-sourced, provably fair backend for Go Fish and Hand and Foot."""
