"""Moves and listings with 10,000 stored games and with 100,000: `scripts/bench scale`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.harness import (
    HUMAN,
    Client,
    Server,
    Table,
    cardledger,
    in_rotation,
    milliseconds,
    report,
)
from benchmarks.moves import go_fish_moves

FEW, MANY = 10_000, 100_000
GAMES_A_PLAYER = 50
CONNECTIONS = 20
LISTINGS = {"a player's games": "/v1/games?player_id=p0", "all games": "/v1/games?status=playing"}


def fill(server: Server, games: int) -> None:
    """Deals games through the API, so that the web process has seen them all."""

    def create(first: int) -> None:
        client = Client(server.url)
        for number in range(first, games, CONNECTIONS):
            player = {**HUMAN, "player_id": f"p{number % (games // GAMES_A_PLAYER)}"}
            Table(client, "go_fish", [player, HUMAN])

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(create, range(CONNECTIONS)))


def compare(figure: str, few: Callable[[], float], many: Callable[[], float], times: int) -> None:
    taken = in_rotation({"few": few, "many": many}, times)
    ratio = taken["many"] / taken["few"]
    measured = f"{taken['many']:.2f} ms against {taken['few']:.2f} ms, {ratio:.2f} times"
    report(f"{figure}, with {MANY:,} games against {FEW:,}", measured, met=ratio <= 1.1)


def main() -> None:
    with cardledger() as small, cardledger() as large:
        fill(small, FEW)
        fill(large, MANY)
        few, many = Client(small.url), Client(large.url)
        for name, path in LISTINGS.items():
            lists = (partial(milliseconds, client.get, path) for client in (few, many))
            compare(f"listing {name}", next(lists), next(lists), 500)
        compare("a move", go_fish_moves(few).__next__, go_fish_moves(many).__next__, 2000)
        sizes = large.web_megabytes(), small.web_megabytes()
        measured = f"{sizes[0]:.0f} MB against {sizes[1]:.0f} MB"
        report("web memory", measured, met=sizes[0] <= 1.1 * sizes[1])


if __name__ == "__main__":
    main()
