-- Leases each of the given members that is still due, by moving its time on. Returns those.
local due, now, lease_ends = KEYS[1], tonumber(ARGV[1]), ARGV[2]
local claimed = {}
for place = 3, #ARGV do
  local due_at = redis.call('ZSCORE', due, ARGV[place])
  if due_at and tonumber(due_at) <= now then
    redis.call('ZADD', due, lease_ends, ARGV[place])
    claimed[#claimed + 1] = ARGV[place]
  end
end
return claimed
