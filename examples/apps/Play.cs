// Plays a game of each kind against a bot, through a client generated from the portable profile.

using System;
using System.Linq;
using System.Threading.Tasks;
using Cardledger.Api;
using Cardledger.Client;
using Cardledger.Extensions;
using Cardledger.Model;
using Microsoft.Extensions.DependencyInjection;

var server = new Uri(Environment.GetEnvironmentVariable("SERVER") ?? "http://127.0.0.1:8000");
// This client always sends a credential, so the server needs an API key.
var lobby = ClientWith(Environment.GetEnvironmentVariable("API_KEY")!).GetRequiredService<ILobbyApi>();
foreach (var rules in Accepted(await lobby.GetRulesAsync()).Ok()!.Games)
    await Play(Accepted(await lobby.CreateGameAsync(NewGame(rules.Game))).Created()!);

ServiceProvider ClientWith(string token)
{
    var services = new ServiceCollection();
    services.AddApi(api => api
        .AddTokens(new BearerToken(token))
        .AddApiHttpClients(client: http => http.BaseAddress = server));
    return services.BuildServiceProvider();
}

T Accepted<T>(T reply) where T : IApiResponse =>
    reply.IsSuccessStatusCode ? reply : throw new InvalidOperationException(reply.RawContent);

NewGame NewGame(string name) => new(name)
{
    Seats = [new NewSeat("human") { Name = "Ada" }, new NewSeat("bot")],
    Options = name switch
    {
        "go_fish" => new GameOptions { BookSize = 2 },
        "hand_and_foot" => new GameOptions { Minimums = [50] },
        _ => new GameOptions(),
    },
};

string? Told(Event it) => it.Type switch
{
    "asked" => $"Seat {it.Seat} asks for {it.Rank}.",
    "book_laid" or "book_completed" => $"Seat {it.Seat} has a book of {it.Rank}.",
    "discarded" => $"Seat {it.Seat} discards {it.Card}.",
    "game_finished" => $"The game is over ({it.Reason}). Scores: [{string.Join(", ", it.Scores!)}]",
    _ => null, // Later versions add types, so this must never be an error.
};

async Task Play(CreatedGame game)
{
    using var seat = ClientWith(game.SeatTokens[0]);
    var (table, updates) = (seat.GetRequiredService<IPlayApi>(), seat.GetRequiredService<IUpdatesApi>());
    Console.WriteLine($"Game {game.Id}");
    var seen = 0;
    while (true)
    {
        var page = Accepted(await updates.GetEventsAsync(game.Id, after: seen, wait: 25)).Ok()!;
        foreach (var entry in page.Entries)
        {
            foreach (var line in entry.Events.Select(Told).OfType<string>()) Console.WriteLine(line);
            seen = entry.Seq;
        }
        if (page.More) continue;
        if (page.View.Status == "finished") return;
        var moves = page.View.LegalMoves.Where(move => move.Type != "undo").ToList();
        if (moves.Count == 0) continue;
        var move = moves[Random.Shared.Next(moves.Count)];
        Accepted(await table.PlayMoveAsync(game.Id, move, idempotencyKey: Guid.NewGuid().ToString()));
    }
}
