-- Takes items out of the archive's outbox, except those that have been put in again since they
-- were read. Each comes as a member, its score, whether its game was rejected, and the score with
-- which it stays, if it does.
local outbox, rejected = KEYS[1], KEYS[2]

for at = 1, #ARGV, 4 do
  local member, score = ARGV[at], redis.call('ZSCORE', outbox, ARGV[at])
  if score and tonumber(score) == tonumber(ARGV[at + 1]) then
    redis.call('ZREM', outbox, member)
    redis.call(ARGV[at + 2] == '1' and 'SADD' or 'SREM', rejected, member)
    if ARGV[at + 3] ~= '' then
      redis.call('ZADD', outbox, ARGV[at + 3], member)
    end
  end
end
return 1
