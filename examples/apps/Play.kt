// Plays a game of each kind against a bot, through a client generated from the portable profile.

import cardledger.apis.LobbyApi
import cardledger.apis.PlayApi
import cardledger.apis.UpdatesApi
import cardledger.models.CreatedGame
import cardledger.models.Event
import cardledger.models.GameOptions
import cardledger.models.NewGame
import cardledger.models.NewSeat
import java.util.UUID

val server = System.getenv("SERVER") ?: "http://127.0.0.1:8000"

// OkHttp gives up on a silent server after 10 seconds, unless it is told otherwise.
const val WAIT_SECONDS = 8.0

fun newGame(name: String) = NewGame(
    game = name,
    seats = listOf(NewSeat(kind = "human", name = "Ada"), NewSeat(kind = "bot")),
    options = when (name) {
        "go_fish" -> GameOptions(bookSize = 2)
        "hand_and_foot" -> GameOptions(minimums = listOf(50))
        else -> null
    },
)

fun tell(event: Event) {
    when (event.type) {
        "asked" -> println("Seat ${event.seat} asks for ${event.rank}.")
        "book_laid", "book_completed" -> println("Seat ${event.seat} has a book of ${event.rank}.")
        "discarded" -> println("Seat ${event.seat} discards ${event.card}.")
        "game_finished" -> println("The game is over (${event.reason}). Scores: ${event.scores}")
        else -> Unit // Later versions add types, so this must never be an error.
    }
}

fun play(game: CreatedGame) {
    val table = PlayApi(server).apply { accessTokenProvider = { game.seatTokens[0] } }
    val updates = UpdatesApi(server).apply { accessTokenProvider = { game.seatTokens[0] } }
    println("Game ${game.id}")
    var seen = 0
    while (true) {
        val page = updates.getEvents(game.id, after = seen, wait = WAIT_SECONDS)
        for (entry in page.entries) {
            entry.events.forEach(::tell)
            seen = entry.seq
        }
        if (page.more) continue
        if (page.view.status == "finished") return
        val move = page.view.legalMoves.filter { it.type != "undo" }.randomOrNull() ?: continue
        table.playMove(game.id, move, idempotencyKey = UUID.randomUUID().toString())
    }
}

fun main() {
    val lobby = LobbyApi(server).apply { accessTokenProvider = { System.getenv("API_KEY") } }
    for (rules in lobby.getRules().games) play(lobby.createGame(newGame(rules.game)))
}
