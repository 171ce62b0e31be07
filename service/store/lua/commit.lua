-- The one way in which games change: all that are named, or none. Returns the time, and 1 if
-- written or 0 on a conflict.
--
-- Lua does not roll back, so every check comes before the first write. A full Redis refuses
-- only a script's first write, which leaves the games as they were.
local channel, games = ARGV[1], tonumber(ARGV[2])
local KEYS_EACH, ARGUMENTS_EACH = 4, 7
local unpack = unpack or table.unpack
local now = redis.call('TIME')

-- log, details, outcomes, undone
local function keys_of(game)
  return unpack(KEYS, (game - 1) * KEYS_EACH + 1, game * KEYS_EACH)
end

-- expected head, expected revision, request key, stamp, entry id, undone ids, notice
local function arguments_of(game)
  return unpack(ARGV, (game - 1) * ARGUMENTS_EACH + 3, game * ARGUMENTS_EACH + 2)
end

local function has_entry(log, undone, entry_id, stamp)
  if entry_id == '' then
    return false
  end
  local rival = redis.call('XRANGE', log, entry_id, entry_id)[1]
  -- It may have been undone since, among the 500 entries that a turn can have.
  for _, entry in ipairs(rival and {rival[2][2]} or redis.call('LRANGE', undone, -500, -1)) do
    if string.sub(entry, 2, 9) == stamp then
      return true
    end
  end
  return false
end

local conflict = false
for game = 1, games do
  local log, details, outcomes, undone = keys_of(game)
  local expected_head, expected_revision, request_key, stamp, entry_id = arguments_of(game)
  local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  -- A game that has come back from the archive has left its log there.
  local head = newest and string.sub(newest[2][2], 10, 41) or redis.call('HGET', details, 'head') or ''
  local revision = redis.call('HGET', details, 'revision') or ''

  if head ~= expected_head or revision ~= expected_revision then
    -- This very commit may have been written already, and its reply lost.
    if revision == stamp or has_entry(log, undone, entry_id, stamp) then
      -- WAIT counts only replicas that have this connection's latest write.
      redis.call('HSET', details, 'revision', revision)
      return {now, 1}
    end
    conflict = true
  elseif request_key ~= '' and redis.call('HEXISTS', outcomes, request_key) == 1 then
    conflict = true
  end
end

-- Each REQUIRE names a hash by its place in KEYS, and a field that the hash must have.
local at = games * ARGUMENTS_EACH + 3
while ARGV[at] == 'REQUIRE' do
  conflict = conflict or redis.call('HEXISTS', KEYS[tonumber(ARGV[at + 1])], ARGV[at + 3]) == 0
  at = at + 4
end
if conflict then
  return {now, 0}
end

-- Each write is a command's name, its key's place in KEYS, a count, and that many arguments.
-- ENQUEUE is our own: it adds to a sorted set, by the time, only if somebody has made that set.
-- So is NOTIFY, which publishes its argument as a notice.
while at <= #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  local key = KEYS[tonumber(ARGV[at + 1])]
  if ARGV[at] == 'NOTIFY' then
    redis.call('PUBLISH', channel, ARGV[last])
  elseif ARGV[at] ~= 'ENQUEUE' then
    redis.call(ARGV[at], key, unpack(ARGV, at + 3, last))
  elseif redis.call('EXISTS', key) == 1 then
    redis.call('ZADD', key, now[1] .. string.sub('00000' .. now[2], -6), ARGV[last])
  end
  at = last + 1
end

for game = 1, games do
  local log, _, _, undone = keys_of(game)
  local _, _, _, _, _, undone_ids, notice = arguments_of(game)
  -- Undo truncates the stream. The record still needs what was taken back.
  for id in string.gmatch(undone_ids, '%S+') do
    for _, item in ipairs(redis.call('XRANGE', log, id, id)) do
      redis.call('RPUSH', undone, item[2][2])
    end
    redis.call('XDEL', log, id)
  end
  if notice ~= '' then
    redis.call('PUBLISH', channel, notice)
  end
end
return {now, 1}
