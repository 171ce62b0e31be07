-- Sets a heartbeat, unless another process has set it since it was read. Returns 1 if it did.
--
-- It is a write, so a Redis that is full or read-only refuses it, as it does a move.
local uptime = KEYS[1]
local role, expected, beat = ARGV[1], ARGV[2], ARGV[3]

if (redis.call('HGET', uptime, role) or '') ~= expected then
  return 0
end
redis.call('HSET', uptime, role, beat)
return 1
