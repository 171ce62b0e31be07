"""What the example players print, held to the games that they played."""

from tests.clients.proxy import NEW_REASON
from tests.support.playing import ok


def require_true_stories(printed, operator):
    stories = printed.split("Game ")[1:]
    for game, story in zip(("go_fish", "hand_and_foot"), stories, strict=True):
        game_id, *told, last = story.splitlines()
        view = ok(operator.get(f"/v1/games/{game_id}"))
        assert (view["game"], view["status"]) == (game, "finished")
        assert last == f"The game is over ({NEW_REASON}). Scores: {view['result']['scores']}"
        entries = ok(operator.get(f"/v1/games/{game_id}/record"))["entries"]
        kinds = [event["type"] for entry in entries for event in entry["events"]]
        worth_telling = ("asked", "book_laid", "book_completed", "discarded")
        assert len(told) == sum(map(kinds.count, worth_telling))
