-- Puts games into the index of live games, if they are still in a listing of live games.
-- Each comes as its place in the listings, its id, and the time of its last change.
local index, waiting, playing = KEYS[1], KEYS[2], KEYS[3]

for at = 1, #ARGV, 3 do
  if redis.call('ZSCORE', waiting, ARGV[at]) or redis.call('ZSCORE', playing, ARGV[at]) then
    redis.call('ZADD', index, 'NX', ARGV[at + 2], ARGV[at + 1])
  end
end
return 1
