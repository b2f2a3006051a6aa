#!lua
-- One commit. The line above makes a full Redis refuse the script before it writes anything.
-- ARGV[1] is JSON: the expected versions, then the steps. A name is a position in KEYS, and a
-- record is kept as "<version>:<value>". Values stay opaque strings throughout.
local expected, steps = unpack(cjson.decode(ARGV[1]))
local due, work = KEYS[1], KEYS[2]

local function whole(number) return string.format("%d", number) end

local function version(key)
  return tonumber(string.match(redis.call("GETRANGE", key, 0, 19), "^%d+") or 0)
end

local function keep(key, ttl)
  if ttl > 0 then redis.call("PEXPIRE", key, whole(ttl)) else redis.call("PERSIST", key) end
end

local function held(id, lease) return tonumber(redis.call("ZSCORE", due, id)) == lease end

local verbs = {}
function verbs.put(key, value, ttl)
  redis.call("SET", KEYS[key], whole(version(KEYS[key]) + 1) .. ":" .. value)
  keep(KEYS[key], ttl)
end
function verbs.delete(record, index) redis.call("DEL", KEYS[record], KEYS[index]) end
function verbs.index(key, member, score, ttl)
  redis.call("ZADD", KEYS[key], whole(score), member)
  keep(KEYS[key], ttl)
end
function verbs.unindex(key, member) redis.call("ZREM", KEYS[key], member) end
function verbs.trim(key, first, last)
  redis.call("ZREMRANGEBYSCORE", KEYS[key], whole(first), whole(last))
end
function verbs.schedule(id, text, at)
  redis.call("ZADD", due, whole(at), id)
  redis.call("HSET", work, id, text)
end
function verbs.cancel(id)
  redis.call("ZREM", due, id)
  redis.call("HDEL", work, id)
end
function verbs.finish(id, lease) if held(id, lease) then verbs.cancel(id) end end
function verbs.postpone(id, lease, text, at)
  if held(id, lease) then verbs.schedule(id, text, at) end
end
function verbs.notify(channel) redis.call("PUBLISH", channel, "") end

for _, pair in ipairs(expected) do
  if version(KEYS[pair[1]]) ~= pair[2] then return 0 end
end
for _, step in ipairs(steps) do verbs[step[1]](unpack(step, 2)) end
return 1
