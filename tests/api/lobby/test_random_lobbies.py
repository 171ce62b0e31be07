"""Random lobby operations on two web processes, with every request liable to be repeated."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from uuid import UUID

from cardledger.domain.ledger.verify import verify
from tests.domain.seeds import seeds
from tests.support.clients import API_KEY, HUMAN, OPEN

STEPS = 90
OPERATIONS = {
    "join": 6,
    "leave": 3,
    "remove": 2,
    "start": 1,
    "abort": 2,
    "rematch": 6,
    "revoke": 2,
    "erase": 1,
    "repeat": 4,
}
# What can succeed in a game of each status. The others are tried now and then.
LIKELY = {
    "waiting": ("join", "leave", "remove", "start", "revoke", "erase", "repeat"),
    "playing": ("abort", "revoke", "repeat"),
    "finished": ("rematch", "revoke", "repeat"),
}


@dataclass(eq=False)
class Person:
    """A guest has no `player_id`. Nobody ever throws a token away."""

    player_id: str | None = None
    player_token: str | None = None
    seat_tokens: defaultdict = field(default_factory=lambda: defaultdict(list))

    def credentials(self, game_id):
        return list(filter(None, [self.player_token, *self.seat_tokens[game_id]]))


class Club:
    """Keeps its own account of who sits where, from the replies that people got."""

    def __init__(self, rng, processes):
        self.rng, self.processes = rng, processes
        self.people = [Person(), Person(), *map(self.signed_in, ("ada", "bob", "cy"))]
        self.erased, self.requests, self.accepted = [], [], Counter()
        self.invites, self.views, self.sitting = {}, {}, defaultdict(dict)

    @property
    def api(self):
        return self.rng.choice(self.processes)

    def signed_in(self, player_id):
        return Person(player_id, self.api.player_token(player_id))

    def step(self):
        rng = self.rng
        recent = [it for it in list(self.views.values())[-2:] if not was_called_off(it)]
        view = rng.choice(recent) if recent and rng.random() < 0.96 else self.create()
        names = LIKELY[view["status"]] if rng.random() < 0.85 else list(OPERATIONS)
        [name] = rng.choices(names, [OPERATIONS[it] for it in names])
        seat = rng.choice([*self.sitting[view["id"]], rng.randrange(len(view["seats"]))])
        person = self.sitting[view["id"]].get(seat) or rng.choice(self.people)
        self.accepted[name] += bool(getattr(self, name)(view["id"], seat, person))
        for game_id in list(self.views)[-2:] if name == "erase" else [view["id"]]:
            self.look(game_id)

    def create(self):
        rng, creator = self.rng, self.rng.choice(self.people)
        seats = [{**HUMAN, "player_id": creator.player_id}, *[OPEN] * rng.randint(2, 3)]
        if (friend := rng.choice(self.people)) is not creator:
            seats[-1] = {**OPEN, "player_id": friend.player_id}
        body = {"game": "go_fish", "seats": seats, "host_seat": rng.choice([0, None, None])}
        created = self.send(creator, None, "POST", "/v1/games", body, API_KEY).json
        self.invites[created["id"]] = created["invite_code"]
        return self.views[created["id"]]

    def join(self, game_id, seat, _person):
        person = self.rng.choice(self.people)
        # Nothing tells one guest from another, so only good manners keep a guest to one seat.
        if game_id not in self.invites or (
            not person.player_id and person in self.sitting[game_id].values()
        ):
            return None
        body = {"invite_code": self.invites[game_id], "name": "N", "entropy": str(seat)}
        body |= self.rng.choice([{}, {}, {"seat": seat}])
        by = person.player_token
        if person.player_id and self.rng.random() < 0.4:
            body, by = {**body, "player_id": person.player_id}, API_KEY
        return self.send(person, game_id, "POST", "/v1/join", body, by)

    def leave(self, game_id, seat, person):
        return self.as_person(person, game_id, "DELETE", f"seats/{seat}")

    def remove(self, game_id, seat, _person):
        if host := self.rng.choice([self.sitting[game_id].get(0), None]):
            return self.leave(game_id, seat, host)
        return self.send(None, game_id, "DELETE", f"/v1/games/{game_id}/seats/{seat}")

    def start(self, game_id, _seat, person):
        return self.as_person(person, game_id, "POST", "start")

    def abort(self, game_id, _seat, person):
        by_host = self.as_person(person, game_id, "POST", "abort")
        return by_host or self.send(None, game_id, "POST", f"/v1/games/{game_id}/abort")

    def rematch(self, game_id, _seat, person):
        return self.as_person(person, game_id, "POST", "rematch")

    def revoke(self, game_id, seat, person):
        if person.player_id and person in self.people and self.rng.random() < 0.3:
            person.player_token = self.api.player_token(person.player_id, revoke=True)
            return True
        path, body = f"/v1/games/{game_id}/seats/{seat}/token", {"revoke": self.rng.random() < 0.7}
        return self.send(person, game_id, "POST", path, body)

    def erase(self, _game_id, _seat, person):
        if not person.player_id or person not in self.people:
            return None
        self.api.delete(f"/v1/players/{person.player_id}").ok()
        self.erased.append(person)
        self.people[self.people.index(person)] = self.signed_in(person.player_id)
        return True

    def repeat(self, *_):
        return self.requests and self.deliver(*self.rng.choice(self.requests[-12:]))

    def as_person(self, person, game_id, method, route):
        held = person.credentials(game_id) or [None]
        by = self.rng.choice([*held, held[-1], held[-1]])
        return self.send(person, game_id, method, f"/v1/games/{game_id}/{route}", by=by)

    def send(self, person, game_id, method, path, body=None, by=API_KEY):
        request = person, game_id, method, path, body, by, str(UUID(int=self.rng.getrandbits(128)))
        if answer := self.deliver(*request):
            self.requests.append(request)
        return answer

    def deliver(self, person, game_id, method, path, body, by, key):
        """The answer, if it was accepted. `person` keeps any seat token in it."""
        answer = self.api.request(method, path, body, by=by, key=key)
        assert answer.status < 500
        if answer.status >= 400:
            return None
        reply = answer.json if answer.body else {}
        game_id, token = reply.get("id", game_id), reply.get("seat_tokens", [reply.get("token")])[0]
        if token and token not in person.credentials(game_id):
            person.seat_tokens[game_id].append(token)
        if "view" in reply and not answer.replayed:
            assert self.sitting[game_id].setdefault(reply.get("seat", 0), person) is person
        self.look(game_id)
        if "view" in reply:
            self.check_sight(person, reply["view"])
        return answer

    def look(self, game_id):
        view = self.views[game_id] = self.api.get(f"/v1/games/{game_id}").ok()
        taken = {number for number, seat in enumerate(view["seats"]) if seat["kind"] == "human"}
        sitting = self.sitting[game_id] = {n: self.sitting[game_id][n] for n in taken}
        assert len(set(sitting.values())) == len(sitting), "someone holds two seats"
        ids = [seat["player_id"] for seat in view["seats"] if "player_id" in seat]
        assert len(set(ids)) == len(ids), "a player_id holds two seats"

    def check_sight(self, person, view):
        if view["you"] is not None:
            assert self.sitting[view["id"]].get(view["you"]) is person, "a seat is seen by another"

    def audit(self):
        for game_id, view in self.views.items():
            path = f"/v1/games/{game_id}"
            # So that there are cards to be seen in each seat that was left.
            self.api.post(f"{path}/start")
            self.look(game_id)
            for person in (*self.people, *self.erased):
                answers = [self.api.get(path, by=it) for it in person.credentials(game_id)]
                for seen in (answer.json for answer in answers if answer.status == 200):
                    self.check_sight(person, seen)
                    self.accepted["sight"] += seen["you"] is not None
            if view["status"] != "finished":
                self.api.post(f"{path}/abort")
            assert verify(self.api.get(f"{path}/record").ok()).holds


def was_called_off(view):
    return view["status"] == "finished" and view["table"] is None


def test_every_record_verifies_nobody_holds_two_seats_and_no_leaver_sees_a_hand(deployment, redis):
    processes, accepted = [deployment.web(), deployment.web()], Counter()
    for seed in seeds(6):
        redis.flushall()
        club = Club(Random(seed), processes)
        for _ in range(STEPS):
            club.step()
        club.audit()
        accepted += club.accepted
    assert min(accepted[name] for name in (*OPERATIONS, "sight")) >= 5, accepted
