// Plays a game of each kind against a bot, through a client generated from the portable profile.

import 'dart:io';
import 'dart:math';

import 'package:cardledger/api.dart';

final server = Platform.environment['SERVER'] ?? 'http://127.0.0.1:8000';
final random = Random();

ApiClient clientWith(String? token) => ApiClient(
  basePath: server,
  authentication: token == null ? null : (HttpBearerAuth()..accessToken = token),
);

NewGame newGame(String name) => NewGame(
  game: name,
  seats: Optional.present([
    NewSeat(kind: 'human', name: Optional.present('Ada')),
    NewSeat(kind: 'bot'),
  ]),
  options: Optional.present(switch (name) {
    'go_fish' => GameOptions(bookSize: Optional.present(2)),
    'hand_and_foot' => GameOptions(minimums: Optional.present([50])),
    _ => GameOptions(),
  }),
);

void tell(Event event) {
  switch (event.type) {
    case 'asked':
      print('Seat ${event.seat.value} asks for ${event.rank.value}.');
    case 'book_laid' || 'book_completed':
      print('Seat ${event.seat.value} has a book of ${event.rank.value}.');
    case 'discarded':
      print('Seat ${event.seat.value} discards ${event.card.value}.');
    case 'game_finished':
      print('The game is over (${event.reason.value}). Scores: ${event.scores.value}');
    default: // Later versions add types, so this must never be an error.
  }
}

Future<void> play(CreatedGame game) async {
  final seat = clientWith(game.seatTokens[0]);
  print('Game ${game.id}');
  var seen = 0;
  while (true) {
    final page = (await UpdatesApi(seat).getEvents(game.id, after: seen, wait: 25))!;
    for (final entry in page.entries) {
      entry.events.forEach(tell);
      seen = entry.seq;
    }
    if (page.more) continue;
    if (page.view.status == 'finished') return;
    final moves = page.view.legalMoves.where((move) => move.type != 'undo').toList();
    if (moves.isEmpty) continue;
    final move = moves[random.nextInt(moves.length)];
    await PlayApi(seat).playMove(game.id, move, idempotencyKey: 'after-$seen');
  }
}

Future<void> main() async {
  final lobby = LobbyApi(clientWith(Platform.environment['API_KEY']));
  for (final rules in (await lobby.getRules())!.games) {
    await play((await lobby.createGame(newGame(rules.game)))!);
  }
  exit(0);
}
