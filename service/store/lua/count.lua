-- Adds to a caller's count for this window, and tells every process once it is used up.
local counter = KEYS[1]
local hits, limit, seconds, channel, notice = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]

local total = redis.call('INCRBY', counter, hits)
redis.call('EXPIRE', counter, seconds)
if total >= limit and total - tonumber(hits) < limit then
  redis.call('PUBLISH', channel, notice)
end
return total
