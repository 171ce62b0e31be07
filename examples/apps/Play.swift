// Plays a game of each kind against a bot, through a client generated from the portable profile.

import Cardledger
import Foundation

let environment = ProcessInfo.processInfo.environment

func client(with token: String?) -> CardledgerAPIConfiguration {
    CardledgerAPIConfiguration(
        basePath: environment["SERVER"] ?? "http://127.0.0.1:8000",
        customHeaders: token.map { ["Authorization": "Bearer \($0)"] } ?? [:])
}

func newGame(_ name: String) -> NewGame {
    let options = ["go_fish": GameOptions(bookSize: 2), "hand_and_foot": GameOptions(minimums: [50])]
    let seats = [NewSeat(kind: "human", name: "Ada"), NewSeat(kind: "bot")]
    return NewGame(game: name, seats: seats, options: options[name])
}

func tell(_ event: Event) {
    switch event.type {
    case "asked": print("Seat \(event.seat!) asks for \(event.rank!).")
    case "book_laid", "book_completed": print("Seat \(event.seat!) has a book of \(event.rank!).")
    case "discarded": print("Seat \(event.seat!) discards \(event.card!).")
    case "game_finished": print("The game is over (\(event.reason!)). Scores: \(event.scores!)")
    default: break  // Later versions add types, so this must never be an error.
    }
}

func play(_ game: CreatedGame) async throws {
    let seat = client(with: game.seatTokens[0])
    print("Game \(game.id)")
    var seen = 0
    while true {
        let page = try await UpdatesAPI.getEvents(
            id: game.id, after: seen, wait: 25, apiConfiguration: seat)
        for entry in page.entries {
            entry.events.forEach(tell)
            seen = entry.seq
        }
        if page.more { continue }
        if page.view.status == "finished" { return }
        if let move = page.view.legalMoves.filter({ $0.type != "undo" }).randomElement() {
            _ = try await PlayAPI.playMove(
                id: game.id, move: move, idempotencyKey: UUID().uuidString, apiConfiguration: seat)
        }
    }
}

@main
struct Play {
    static func main() async throws {
        let lobby = client(with: environment["API_KEY"])
        for rules in try await LobbyAPI.getRules(apiConfiguration: lobby).games {
            try await play(LobbyAPI.createGame(newGame: newGame(rules.game), apiConfiguration: lobby))
        }
    }
}
