-- Moves or clears a game's mark, unless the game has moved on and so has set its own.
local log, due = KEYS[1], KEYS[2]
local expected_head, game_id, due_at = ARGV[1], ARGV[2], ARGV[3]

local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if (newest and string.sub(newest[2][2], 10, 41) or '') ~= expected_head then
  return 0
end
if due_at == '' then
  return redis.call('ZREM', due, game_id)
end
return redis.call('ZADD', due, due_at, game_id)
