"""`scripts/screenshots`: a picture of every screen at each size, on a server of its own."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import sync_playwright

from tests.browser.deals import API_KEY, Deals
from tests.browser.screens import WALKS
from tests.browser.visitor import SIZES, Visitor, launch, new_context
from tests.support.processes import Server

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / ".screenshots"
# The pictures that the README shows, and their names in docs/images.
PUBLISHED = {"hand-and-foot-2.1280x800.png": "table.png"}


@click.command()
@click.argument("walks", nargs=-1, type=click.Choice(list(WALKS)))
@click.option("--publish", is_flag=True, help="Also replace the README's pictures in docs/images.")
def main(walks, publish):
    """Save the screens of these WALKS, or of all, in .screenshots/."""
    with (
        TemporaryDirectory() as folder,
        Server(folder, api_keys=API_KEY, guests="on", rate_limit="off") as server,
        server.client(API_KEY) as operator,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        for walk in walks or WALKS:
            with new_context(browser, device_scale_factor=1.25) as context:
                ada = Visitor(context, server.url)
                for screen in WALKS[walk](ada, Deals(operator)):
                    for picture in photograph(ada, screen):
                        if publish and picture.name in PUBLISHED:
                            shutil.copy(picture, ROOT / "docs/images" / PUBLISHED[picture.name])
                    click.echo(f"{FOLDER.name}/{screen}.*.png")


def photograph(ada, screen):
    ada.page.mouse.move(0, 0)
    for size in SIZES:
        ada.resize(size)
        picture = FOLDER / f"{screen}.{size['width']}x{size['height']}.png"
        ada.page.screenshot(path=picture, full_page=True)
        yield picture


if __name__ == "__main__":
    main(prog_name="scripts/screenshots")
