"""The sets of followers, on every kind of server."""

from cardledger.service.store.followers import Report, follower

GAME, OTHER = "0a" + "a" * 22, "0b" + "a" * 22


def test_a_process_changes_or_replaces_only_its_own_followers(here, there):
    mine, theirs = here.store.followers, there.store.followers
    first, second, other = follower(GAME, 0), follower(GAME, 1), follower(OTHER, 0)
    assert mine.report({"0a": Report([first, second]), "0b": Report([other])}) == {"0a": 2, "0b": 1}
    assert theirs.report({"0a": Report([first])}) == {"0a": 1}
    assert mine.report({"0a": Report([], [first]), "0b": Report([], is_whole=True)}) == {
        "0a": 1,
        "0b": 0,
    }
    assert [theirs.has(*it) for it in ((GAME, 0), (GAME, 1), (OTHER, 0))] == [True, True, False]
