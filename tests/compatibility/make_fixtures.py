"""Makes this version's fixtures: `python -m tests.compatibility.make_fixtures [--release]`."""

import shutil
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

import click
import yaml
from redis import Redis

from cardledger.domain.games import GAMES
from cardledger.service.store.inspection import note_tag_count
from cardledger.settings import Settings
from tests.compatibility import releases, scenes
from tests.compatibility.dump import dump
from tests.compatibility.python_names import names_offered
from tests.support.playing import bearer, ok
from tests.support.processes import RedisServer


@click.command()
@click.option("--release", is_flag=True, help="Freeze them, so that they are never made again.")
def main(release):
    """Replace the fixtures of the installed version, unless it has been released."""
    folder = releases.FOLDER / version("cardledger")
    if (folder / releases.CHECKSUMS).exists() or (folder.exists() and _is_tagged(folder.name)):
        raise click.ClickException(
            f"{folder.name} is released, and its fixtures are final. Raise the version first."
        )
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as redis:
        made = Path(scratch, "fixtures")
        make(made, redis.url)
        if release:
            (made / releases.CHECKSUMS).write_text(releases.checksums(made))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(made, folder)
    click.echo(f"Made {folder}")


def _is_tagged(number):
    tags = subprocess.run(
        ["git", "tag", "--list", number, f"v{number}"], cwd=releases.FOLDER, capture_output=True
    )
    return bool(tags.stdout.strip())


def make(folder, redis_url):
    settings = Settings(redis_url=redis_url, api_keys=(releases.API_KEY,), rate_limit=False)
    stage, games = scenes.Stage(settings), {}
    client = stage.client
    note_tag_count(stage.services.store.backend, settings.tags)
    for name in GAMES:
        games[f"{name}-finished"] = scenes.finished(stage, name)
        recorded = (
            scenes.eventful,
            scenes.house_rules,
            scenes.last_one_in,
            scenes.comings_and_goings,
        )
        others = {scene.__name__: scene(stage, name) for scene in recorded}
        for scene, game in {"finished": games[f"{name}-finished"], **others}.items():
            record = ok(client.get(f"/v1/games/{game['id']}/record"))
            releases.write(folder / "records" / f"{name}-{scene}.json.gz", record)
        # They would double the size of the dump.
        for game in others.values():
            client.delete(f"/v1/games/{game['id']}")
    stage.services.commands.webhooks = True
    for name in GAMES:
        for scene in (scenes.waiting, scenes.mid_turn, scenes.bots_turn):
            games[f"{name}-{scene.__name__}"] = scene(stage, name)
    games["hand_and_foot-awaiting_answer"] = scenes.awaiting_answer(stage)

    for game in games.values():
        game["reads"] = list(_reads(client, game))
        del game["view"]
    listing = ok(client.get("/v1/games", params={"player_id": scenes.ZOE["player_id"]}))
    releases.write(folder / "games.json.gz", {"games": games, "zoes_games": listing})
    releases.write(folder / "openapi.json.gz", yaml.safe_load(client.get("/openapi.yaml").text))
    releases.write(folder / "keys.json.gz", ok(client.get("/v1/keys")))
    releases.write(folder / "python.json.gz", names_offered())
    with Redis.from_url(redis_url) as redis:
        releases.write(folder / "redis.json.gz", dump(redis))


def _reads(client, game):
    """What each caller was shown: its view, and the end of the log."""
    url = f"/v1/games/{game['id']}"
    newest = ok(client.get(url))["version"]
    for credential in filter(
        None, [releases.API_KEY, game["spectator_token"], *game["seat_tokens"]]
    ):
        headers = bearer(credential)
        yield {
            "headers": headers,
            "view": ok(client.get(url, headers=headers)),
            "entries": ok(
                client.get(f"{url}/events", params={"after": max(0, newest - 20)}, headers=headers)
            )["entries"],
        }


if __name__ == "__main__":
    main()
