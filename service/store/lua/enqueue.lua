-- Adds finished games to the archive's outbox, if it is open. One that is there keeps its place.
local outbox, ended, nothing = KEYS[1], KEYS[2], KEYS[3]
local now = redis.call('TIME')

if redis.call('EXISTS', outbox) == 1 then
  -- A full Redis lets a script go on once it has deleted.
  redis.call('DEL', nothing)
  for _, game_id in ipairs(ARGV) do
    if redis.call('ZSCORE', ended, game_id) then
      redis.call('ZADD', outbox, 'NX', now[1] .. string.sub('00000' .. now[2], -6), game_id)
    end
  end
end
return 1
