-- Opens a tag's outbox for a database, whose name it then holds as a member that is never due.
local outbox, filter, nothing = KEYS[1], KEYS[2], KEYS[3]
local name, is_forced = ARGV[1], ARGV[2] == '1'

local attached = redis.call('ZRANGEBYSCORE', outbox, '+inf', '+inf')[1]
if attached == name then
  return 'same'
end
if attached and not is_forced and redis.call('EXISTS', filter) == 1 then
  return 'refused'
end
-- A full Redis lets a script go on once it has deleted.
redis.call('DEL', nothing)
if attached then
  redis.call('ZREM', outbox, attached)
end
redis.call('ZADD', outbox, '+inf', name)
return 'new'
