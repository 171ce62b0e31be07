-- Takes items out of the archive's outbox, except those that have been put in again since they
-- were read. Each comes as a member, its score, and whether its game was rejected.
local outbox, rejected = KEYS[1], KEYS[2]

for at = 1, #ARGV, 3 do
  local member, score = ARGV[at], redis.call('ZSCORE', outbox, ARGV[at])
  if score and tonumber(score) == tonumber(ARGV[at + 1]) then
    redis.call('ZREM', outbox, member)
    redis.call(ARGV[at + 2] == '1' and 'SADD' or 'SREM', rejected, member)
  end
end
return 1
