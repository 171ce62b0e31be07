-- Puts a ticket in its queue, or puts it back, and tries to pick a table for it. Returns the
-- ticket's id, and then each id and ticket of any table. The id is empty if a new ticket is turned
-- away: for the player's expired ticket, which follows, or else for too many searches.
--
-- A table's tickets are taken out of line so that nobody else picks them, and fall due when a lease
-- ends. They are still searching: only the commit that makes their game settles them.
local tickets, line, ratings, due, settled, searches, request = (unpack or table.unpack)(KEYS)
local id, queue, new = ARGV[1], ARGV[2], ARGV[3]
local now, players, lease_ms = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
local most_searches, request_kept_ms = tonumber(ARGV[7]), ARGV[8]

-- How far apart ratings may be, by the longest wait at the table.
local FIRST_REACH, REACH_A_SECOND = 100, 25
local LOOK_AGAIN_MS = 1000
local NEIGHBOURS = players + 4

local function whole(number)
  return string.format('%.0f', number)
end

local function read(ticket_id)
  local packed = redis.call('HGET', tickets, ticket_id)
  if not packed then
    return nil
  end
  local place, since, ttl, bots_after, rating = string.match(packed, '^(%S+) (%S+) (%S+) (%S+) (%S+)')
  since, bots_after = tonumber(since), tonumber(bots_after)
  return {
    id = ticket_id,
    packed = packed,
    place = place,
    since = since,
    expires_at = since + tonumber(ttl),
    bots_at = bots_after and since + bots_after,
    rating = tonumber(rating),
  }
end

-- Returns the whole reply, unless the ticket is to go on and look for a table.
local function enter()
  local repeated = request_kept_ms ~= '' and redis.call('GET', request)
  -- The second is this very call, sent again after its reply was lost.
  if repeated or redis.call('EXISTS', settled) == 1 then
    return repeated ~= id and {repeated or id}
  end
  local earlier = redis.call('HGET', searches, queue)
  local held = earlier and read(earlier)
  if held and held.expires_at <= now then
    return {'', earlier, held.packed}
  elseif not earlier then
    if redis.call('HLEN', searches) >= most_searches then
      return {''}
    end
    local time = redis.call('TIME')
    redis.call('HSET', tickets, id, time[1] .. string.sub('00000' .. time[2], -6) .. ' ' .. new)
    redis.call('HSET', searches, queue, id)
  end
  if request_kept_ms ~= '' then
    redis.call('SET', request, earlier or id, 'PX', request_kept_ms)
  end
  return earlier and earlier ~= id and {earlier}
end

-- Those who came first and those who are nearest in rating, the best fit first.
local function candidates_for(me)
  local found = {redis.call('ZRANGE', line, 0, NEIGHBOURS - 1)}
  if me.rating then
    local rating = whole(me.rating)
    found[2] = redis.call('ZRANGEBYSCORE', ratings, rating, '+inf', 'LIMIT', 0, NEIGHBOURS)
    found[3] = redis.call('ZREVRANGEBYSCORE', ratings, '(' .. rating, '-inf', 'LIMIT', 0, NEIGHBOURS)
  end
  local seen, candidates = {[me.id] = true}, {}
  for _, ids in ipairs(found) do
    for _, other_id in ipairs(ids) do
      local other = not seen[other_id] and read(other_id)
      seen[other_id] = true
      if other and other.expires_at > now then
        other.gap = not me.rating and 0 or other.rating and math.abs(other.rating - me.rating) or math.huge
        candidates[#candidates + 1] = other
      end
    end
  end
  table.sort(candidates, function(a, b)
    return a.gap < b.gap or (a.gap == b.gap and a.place < b.place)
  end)
  return candidates
end

local function is_within_reach(seated)
  local lowest, highest, since = math.huge, -math.huge, now
  for _, ticket in ipairs(seated) do
    lowest = math.min(lowest, ticket.rating or lowest)
    highest = math.max(highest, ticket.rating or highest)
    since = math.min(since, ticket.since)
  end
  return highest - lowest <= FIRST_REACH + REACH_A_SECOND * (now - since) / 1000
end

local function table_for(me, candidates, with_bots)
  local seated = {me}
  for _, other in ipairs(candidates) do
    if #seated < players and (other.bots_at or not with_bots) then
      seated[#seated + 1] = other
      if not is_within_reach(seated) then
        seated[#seated] = nil
      end
    end
  end
  return (with_bots or #seated == players) and seated
end

local answer = new ~= '' and enter()
if answer then
  return answer
end

local me = read(id)
if not me then
  return {id}
end
if me.since > now + LOOK_AGAIN_MS then
  -- The clock has stepped back, so the wait begins again.
  redis.call('HSET', tickets, id, (string.gsub(me.packed, ' %S+', ' ' .. whole(now), 1)))
  me = read(id)
end

local candidates = candidates_for(me)
local seated = table_for(me, candidates, false)
  or me.bots_at and me.bots_at <= now and table_for(me, candidates, true)
local reply = {id}
if seated then
  for _, ticket in ipairs(seated) do
    redis.call('ZREM', line, ticket.id)
    redis.call('ZREM', ratings, ticket.id)
    redis.call('ZADD', due, whole(now + lease_ms), ticket.id)
    reply[#reply + 1] = ticket.id
    reply[#reply + 1] = ticket.packed
  end
  return reply
end

redis.call('ZADD', line, me.place, id)
if me.rating then
  redis.call('ZADD', ratings, whole(me.rating), id)
end
-- With too few in line a wider reach can't help, and whoever comes next will look.
local could_widen = redis.call('ZCARD', line) >= players
local next_look = math.min(me.expires_at, me.bots_at or math.huge, could_widen and now + LOOK_AGAIN_MS or math.huge)
redis.call('ZADD', due, whole(next_look), id)
return reply
