-- Reads what has changed since the caller's copy of a game, all at one instant, up to a page
-- of entries.
local log, game, outcomes = KEYS[1], KEYS[2], KEYS[3]
local known_head, known_revision, from, request_key = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local page = ARGV[5]

local newest = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
-- A game that has come back from the archive has left its log there.
local archived_head = not newest and redis.call('HGET', game, 'head')
local head = newest and string.sub(newest[2][2], 10, 41) or archived_head or ''
local revision = redis.call('HGET', game, 'revision') or ''

return {
  redis.call('TIME'),
  head,
  revision,
  revision ~= known_revision and redis.call('HGET', game, 'info') or '',
  from == '' and redis.call('HGET', game, 'summary') or '',
  from ~= '' and head ~= known_head and redis.call('XRANGE', log, from, '+', 'COUNT', page) or {},
  request_key ~= '' and redis.call('HGET', outcomes, request_key) or '',
  archived_head and 1 or 0,
}
