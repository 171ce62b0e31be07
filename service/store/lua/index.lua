-- Puts games into an index, if they are still in one of the listings that it is made from.
-- Each comes as its place in the listings, and then its member and score in the index.
local index = KEYS[1]

for at = 1, #ARGV, 3 do
  for listing = 2, #KEYS do
    if redis.call('ZSCORE', KEYS[listing], ARGV[at]) then
      redis.call('ZADD', index, 'NX', ARGV[at + 2], ARGV[at + 1])
    end
  end
end
return 1
