-- Takes or renews a lease, unless another holds it. Returns the holder.
local lease, candidate, ms = KEYS[1], ARGV[1], ARGV[2]

local holder = redis.call('GET', lease)
if holder and holder ~= candidate then
  return holder
end
-- A full Redis lets a script go on once it has deleted.
redis.call('DEL', lease)
if ms ~= '0' then
  redis.call('SET', lease, candidate, 'PX', ms)
end
return candidate
