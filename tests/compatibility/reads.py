"""Asking today's server what a release was asked."""

from tests.support.playing import ok


def read_again(client, saved):
    yield saved["zoes_games"], ok(client.get("/v1/games", params={"player_id": "u-zoë"}))
    for game in saved["games"].values():
        for read in game["reads"]:
            after = {"after": read["entries"][0]["seq"] - 1}
            url = f"/v1/games/{game['id']}/events"
            page = ok(client.get(url, params=after, headers=read["headers"]))
            yield {"view": read["view"], "entries": read["entries"]}, page


def as_known_to(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_known_to(old[name], new[name]) for name in new if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new
