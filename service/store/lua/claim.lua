-- Leases a member that is still due, by moving its time on. Returns 1 if it did.
local due = KEYS[1]
local now, lease_ends, member = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local due_at = redis.call('ZSCORE', due, member)
if not due_at or tonumber(due_at) > now then
  return 0
end
redis.call('ZADD', due, lease_ends, member)
return 1
