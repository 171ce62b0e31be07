"""A new invite code, and the invite as a QR code."""

from uuid import uuid4

import pytest
import zxingcpp
from PIL import Image

from cardledger.service.api.schemas.invites import LONGEST_QR_PREFIX
from cardledger.service.application.seating import MOST_NEW_INVITES
from tests.support.clients import HUMAN, OPEN, OPERATOR

UNKNOWN, FORBIDDEN = (404, "not_found"), (403, "forbidden")


@pytest.fixture
def hosted(api):
    return api.create("go_fish", HUMAN, OPEN, OPEN, host_seat=0)


def renew(game, who=0, **more):
    return game.post(who, "/invite", {}, **more)


def test_only_the_newest_code_lets_anyone_in(api, hosted):
    first = hosted.invite_code
    second, third = (renew(hosted, who).ok()["invite_code"] for who in (0, OPERATOR))
    for code in (first, second, f"{third}A", f"{first}é"):
        assert api.get(f"/v1/invites/{code}", by=None).refusal == UNKNOWN
        assert hosted.join(invite_code=code).refusal == UNKNOWN
    assert hosted.get(0, "/links").ok()["invite_code"] == third
    assert hosted.get(0, "/invite/qr").ok()["text"] == third
    assert api.get(f"/v1/invites/{third.lower()}", by=None).ok()["id"] == hosted.id
    assert hosted.join(invite_code=third).ok()["seat"] == 1


def test_a_join_whose_reply_was_lost_can_be_repeated_with_the_old_code(hosted):
    key = str(uuid4())
    joined = hosted.join(key=key).ok()
    renew(hosted).ok()
    assert hosted.join(key=key).ok()["token"] == joined["token"]


def test_a_repeat_replaces_the_code_once(hosted):
    assert renew(hosted, key="once").ok() == renew(hosted, key="once").ok()


def test_a_repeat_of_the_creation_gives_no_newer_code(api):
    body = {"game": "go_fish", "seats": [HUMAN, OPEN]}
    first = api.post("/v1/games", body, key="one").ok()
    api.post(f"/v1/games/{first['id']}/invite", {}).ok()
    assert api.post("/v1/games", body, key="one").ok()["invite_code"] == first["invite_code"]


def test_a_process_that_has_the_game_cached_refuses_the_old_code(deployment, hosted):
    renew(hosted.via(deployment.web())).ok()
    assert hosted.join().refusal == UNKNOWN


def test_a_reserved_player_is_given_the_new_code(api):
    game = api.create("go_fish", HUMAN, {**OPEN, "player_id": "bob"})
    code = renew(game, OPERATOR).ok()["invite_code"]
    [mine] = api.get("/v1/me/games", by=api.player_token("bob")).ok()["games"]
    assert mine["invite_code"] == code


def test_only_a_host_may_and_only_so_often_and_until_the_deal(api, hosted):
    hosted.join().ok()
    assert renew(hosted, 1).refusal == FORBIDDEN
    assert [renew(hosted).status for _ in range(MOST_NEW_INVITES + 1)][-2:] == [200, 403]
    hosted.post(0, "/start", {}).ok()
    assert renew(hosted).refusal == (409, "game_already_started")


def test_a_rematch_has_no_code_to_replace_or_draw(api):
    game = api.go_fish(host_seat=0)
    game.abort()
    offer = game.rematch(0)
    assert renew(offer).refusal == offer.get(0, "/invite/qr").refusal == UNKNOWN


def test_guessing_at_a_new_codes_ending_is_limited(deployment):
    api = deployment.web(invite_guess_limit=2)
    game = api.go_fish(HUMAN, OPEN)
    renew(game, OPERATOR).ok()
    guess = f"{game.invite_code}AAAAAAAA"
    assert api.get(f"/v1/invites/{guess}", by=None).status == 404
    assert [game.join(invite_code=guess).status for _ in range(2)] == [404, 429]


@pytest.mark.parametrize("prefix", ["", "myapp://join?code=", "x" * LONGEST_QR_PREFIX])
def test_a_decoder_reads_the_prefix_and_the_code(hosted, prefix):
    rows = hosted.get(0, "/invite/qr", prefix=prefix).ok()["rows"]
    size = len(rows)
    shades = bytes(0 if module == "1" else 255 for module in "".join(rows))
    picture = Image.frombytes("L", (size, size), shades).resize((size * 4, size * 4), Image.NEAREST)
    assert [it.text for it in zxingcpp.read_barcodes(picture)] == [prefix + hosted.invite_code]


@pytest.mark.parametrize("prefix", ["a b", "é", "x" * (LONGEST_QR_PREFIX + 1)])
def test_a_prefix_that_is_no_url_is_refused(hosted, prefix):
    assert hosted.get(0, "/invite/qr", prefix=prefix).pointers == ["/prefix"]
