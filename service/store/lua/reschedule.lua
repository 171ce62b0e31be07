-- Moves or clears a game's mark, unless the game has moved on and so has set its own.
local log, due, other_due = KEYS[1], KEYS[2], KEYS[3]
local expected_head, game_id, due_at = ARGV[1], ARGV[2], ARGV[3]

local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if (newest and string.sub(newest[2][2], 10, 41) or '') ~= expected_head then
  return 0
end
if due_at == '' then
  redis.call('ZREM', due, game_id)
else
  redis.call('ZADD', due, due_at, game_id)
end
-- A game has one mark, in one of two sets.
redis.call('ZREM', other_due, game_id)
return 1
