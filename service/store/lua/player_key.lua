-- Gives the key that signs a player's new token, which is kept until the last of them expires.
-- Returns the request's fingerprint, the expiry and the key, and 1 if the request is a repeat.
local player, request = KEYS[1], KEYS[2]
local fresh, revoke, ms, expires_at = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local fingerprint, remember_ms, channel, notice = ARGV[5], ARGV[6], ARGV[7], ARGV[8]

local first = redis.call('HMGET', request, 'fingerprint', 'expires_at', 'key')
if first[1] then
  -- WAIT counts only replicas that have this connection's latest write.
  redis.call('HSET', request, 'key', first[3])
  return {first[1], first[2], first[3], 1}
end

local key = revoke == '' and redis.call('GET', player) or fresh
local left = revoke == '' and redis.call('PTTL', player) or 0
redis.call('SET', player, key, 'PX', left > ms and left or ms)
if fingerprint ~= '' then
  redis.call('HSET', request, 'fingerprint', fingerprint, 'expires_at', expires_at, 'key', key)
  redis.call('PEXPIRE', request, remember_ms)
end
if revoke ~= '' then
  redis.call('PUBLISH', channel, notice)
end
return {fingerprint, expires_at, key, 0}
