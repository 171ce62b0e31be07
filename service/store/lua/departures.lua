-- A Bloom filter of the ids and invite codes that have left Redis. It answers "certainly not"
-- for nearly every other name, so that creating a game seldom has to ask the database.
--
-- The first 32 bits count the names. Layers follow, each for four times as many as the last.
local filter, details, outbox = KEYS[1], KEYS[2], KEYS[3]
local FIRST_LAYER, BITS_EACH, PROBES = 4096, 20, 14

-- Each layer in use, as its first bit and its size. The last has room for one more name.
local function layers()
  -- Not BITFIELD, which a full Redis refuses even to read with.
  local a, b, c, d = string.byte(redis.call('GETRANGE', filter, 0, 3) .. string.rep('\0', 4), 1, 4)
  local count = ((a * 256 + b) * 256 + c) * 256 + d
  local found, start, names = {}, 32, FIRST_LAYER
  while count >= 0 do
    found[#found + 1] = {start, names * BITS_EACH}
    start, count, names = start + names * BITS_EACH, count - names, names * 4
  end
  return found
end

-- A name is given as two hashes, from which each probe's bit follows.
local function bit_of(layer, first, second, probe)
  return string.format('%d', layer[1] + (first + probe * second + probe * probe) % layer[2])
end

local function has(first, second)
  for _, layer in ipairs(layers()) do
    local probe = 0
    while probe < PROBES and redis.call('GETBIT', filter, bit_of(layer, first, second, probe)) == 1 do
      probe = probe + 1
    end
    if probe == PROBES then
      return true
    end
  end
  return false
end

if ARGV[1] == 'find' then
  if redis.call('EXISTS', details) == 1 then
    return 'here'
  end
  local may_have_left = redis.call('EXISTS', filter) == 1 and has(tonumber(ARGV[2]), tonumber(ARGV[3]))
  return may_have_left and not redis.call('ZSCORE', outbox, ARGV[4]) and 'left' or 'nowhere'
end

-- A full Redis lets a script go on once it has deleted, and games must be able to leave one.
redis.call('DEL', KEYS[2])
for at = 2, #ARGV, 2 do
  local first, second = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  if not has(first, second) then
    local layer = table.remove(layers())
    for probe = 0, PROBES - 1 do
      redis.call('SETBIT', filter, bit_of(layer, first, second, probe), 1)
    end
    redis.call('BITFIELD', filter, 'INCRBY', 'u32', 0, 1)
  end
end
return 'noted'
