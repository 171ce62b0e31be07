"""`cardledger openapi`"""

from collections.abc import Callable

import click

from cardledger.service.api.spec import portable_yaml, spec_yaml

_PROFILES: dict[str, Callable[[], str]] = {"full": spec_yaml, "portable": portable_yaml}


@click.command("openapi")
@click.option(
    "--profile",
    type=click.Choice(list(_PROFILES)),
    default="full",
    show_default=True,
    help="`full` is OpenAPI 3.1. `portable` is the same API in OpenAPI 3.0, with one flat object "
    "for each union, for generators of Kotlin, Swift, Dart and C#.",
)
def command(profile: str) -> None:
    """Print the API's OpenAPI spec, with the games that are installed."""
    click.echo(_PROFILES[profile]().encode(), nl=False)
