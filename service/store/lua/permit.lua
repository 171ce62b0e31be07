-- Gives the permit with which a game may return from the archive, unless it is here or deleted.
-- Leaving and deleting both destroy it, so a copy that was read before either can't return.
local details, outbox, permit = KEYS[1], KEYS[2], KEYS[3]
local tombstone, fresh, seconds = ARGV[1], ARGV[2], ARGV[3]

if redis.call('EXISTS', details) == 1 or redis.call('ZSCORE', outbox, tombstone) then
  return false
end
redis.call('HSETNX', permit, 'revision', fresh)
redis.call('EXPIRE', permit, seconds)
return redis.call('HGET', permit, 'revision')
