#!lua
-- One commit. The line above makes a full Redis refuse the script before it writes anything.
-- The last of ARGV is a JSON list of steps, each a verb and its arguments. The checks come first.
-- A key is given by its position in KEYS, and a text to store by its position in ARGV.
-- A record is kept as "<version>:<value>".
-- It returns 1 if it wrote, 0 if an expected record has changed, and -1 if a required one is gone.
local due, work, journal = KEYS[1], KEYS[2], KEYS[3]
local journaling = redis.call("ZCARD", journal) > 0 -- while a backup runs: see snapshot.py

-- Lua, and some versions of Redis, would write a large number with an exponent.
local function digits(number) return string.format("%.0f", number) end

local function changing(key)
  if journaling then redis.call("ZADD", journal, 1, key) end
  return key
end

local function version(key)
  return tonumber(string.match(redis.call("GETRANGE", key, 0, 19), "^%d+") or 0)
end

local function keep(key, ttl)
  if ttl == 0 then redis.call("PERSIST", key) else redis.call("PEXPIRE", key, digits(ttl)) end
end

local function held(id, lease) return tonumber(redis.call("ZSCORE", due, id)) == lease end

-- Only a check returns a value, and that ends the script.
local verbs = {}

function verbs.require(at)
  if version(KEYS[at]) == 0 then return -1 end
end

function verbs.expect(at, digest)
  if redis.sha1hex(redis.call("GET", KEYS[at]) or "") ~= digest then return 0 end
end

function verbs.restore(at, number, value, ttl)
  redis.call("SET", changing(KEYS[at]), digits(number) .. ":" .. ARGV[value])
  keep(KEYS[at], ttl)
end

function verbs.put(at, value, ttl) verbs.restore(at, version(KEYS[at]) + 1, value, ttl) end

function verbs.delete(record, index)
  redis.call("DEL", changing(KEYS[record]), changing(KEYS[index]))
end

function verbs.index(at, member, score, ttl)
  redis.call("ZADD", changing(KEYS[at]), digits(score), ARGV[member])
  keep(KEYS[at], ttl)
end

function verbs.unindex(at, member) redis.call("ZREM", changing(KEYS[at]), member) end

function verbs.trim(at, first, last)
  redis.call("ZREMRANGEBYSCORE", changing(KEYS[at]), digits(first), digits(last))
end

function verbs.schedule(id, text, moment)
  changing(work .. id)
  redis.call("ZADD", due, digits(moment), id)
  redis.call("HSET", work, id, text)
end

function verbs.cancel(id)
  changing(work .. id)
  redis.call("ZREM", due, id)
  redis.call("HDEL", work, id)
end

function verbs.finish(id, lease)
  if held(id, lease) then verbs.cancel(id) end
end

function verbs.postpone(id, lease, text, moment)
  if held(id, lease) then verbs.schedule(id, text, moment) end
end

function verbs.notify(channel) redis.call("PUBLISH", channel, "") end

for _, step in ipairs(cjson.decode(ARGV[#ARGV])) do
  local refusal = verbs[step[1]](unpack(step, 2))
  if refusal then return refusal end
end
return 1
