"""`cardledger openapi`"""

import click

from cardledger.service.api.spec import spec_yaml


@click.command("openapi")
def command() -> None:
    """Print the API's OpenAPI 3.1 spec."""
    click.echo(spec_yaml().encode(), nl=False)
