-- The one way in which a game changes. Returns the time, and 1 if written or 0 on a conflict.
--
-- Lua does not roll back, so every check comes before the first write. A full Redis refuses
-- only a script's first write, which leaves the game as it was.
local log, game, receipts, undone = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local expected_head, expected_revision, request_key = ARGV[1], ARGV[2], ARGV[3]
local stamp, entry_id, undone_ids, channel, notice = ARGV[4], ARGV[5], ARGV[6], ARGV[7], ARGV[8]
local now = redis.call('TIME')

local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local head = newest and string.sub(newest[2][2], 10, 41) or ''
local revision = redis.call('HGET', game, 'revision') or ''

-- This very commit may have been written already, and its reply lost.
local function already_written()
  if revision == stamp then
    return true
  elseif entry_id == '' then
    return false
  end
  local rival = redis.call('XRANGE', log, entry_id, entry_id)[1]
  -- It may even have been undone since, among the 500 entries that a turn can have.
  for _, entry in ipairs(rival and {rival[2][2]} or redis.call('LRANGE', undone, -500, -1)) do
    if string.sub(entry, 2, 9) == stamp then
      return true
    end
  end
  return false
end

if head ~= expected_head or revision ~= expected_revision then
  if already_written() then
    -- WAIT counts only replicas that have this connection's latest write.
    redis.call('HSET', game, 'revision', revision)
    return {now, 1}
  end
  return {now, 0}
end
if request_key ~= '' and redis.call('HEXISTS', receipts, request_key) == 1 then
  return {now, 0}
end

-- Each write is a command's name, its key's place in KEYS, a count, and that many arguments.
local at = 9
while at <= #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  local command = {ARGV[at], KEYS[tonumber(ARGV[at + 1])]}
  for place = at + 3, last do
    command[#command + 1] = ARGV[place]
  end
  redis.call((unpack or table.unpack)(command))
  at = last + 1
end

-- Undo truncates the stream. The record still needs what was taken back.
for id in string.gmatch(undone_ids, '%S+') do
  for _, item in ipairs(redis.call('XRANGE', log, id, id)) do
    redis.call('RPUSH', undone, item[2][2])
  end
  redis.call('XDEL', log, id)
end

redis.call('PUBLISH', channel, notice)
return {now, 1}
