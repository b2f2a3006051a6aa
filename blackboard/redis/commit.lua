#!lua
-- One commit. The line above makes a full Redis refuse the script before it writes anything.
-- ARGV is a run of steps, each a verb and its arguments, with `require` and `expect` first.
-- A name is a position in KEYS, and a record is kept as "<version>:<value>". Values stay opaque.
-- It returns 1 if it wrote, 0 if an expected record has changed, and -1 if a required one is gone.
local due, work, journal = KEYS[1], KEYS[2], KEYS[3]
local journaling = redis.call("ZCARD", journal) > 0 -- while a backup runs: see snapshot.py
local at = 0

local function take()
  at = at + 1
  return ARGV[at]
end

local function name() return KEYS[tonumber(take())] end

local function changing(key)
  if journaling then redis.call("ZADD", journal, 1, key) end
  return key
end

local function target() return changing(name()) end

local function version(key)
  return tonumber(string.match(redis.call("GETRANGE", key, 0, 19), "^%d+") or 0)
end

local function keep(key, ttl)
  if ttl == "0" then redis.call("PERSIST", key) else redis.call("PEXPIRE", key, ttl) end
end

local function schedule(id, text, moment)
  changing(work .. id)
  redis.call("ZADD", due, moment, id)
  redis.call("HSET", work, id, text)
end

local function cancel(id)
  changing(work .. id)
  redis.call("ZREM", due, id)
  redis.call("HDEL", work, id)
end

local function held(id, lease) return tonumber(redis.call("ZSCORE", due, id)) == tonumber(lease) end

while at < #ARGV do
  local verb = take()
  if verb == "require" then
    if version(name()) == 0 then return -1 end
  elseif verb == "expect" then
    if redis.sha1hex(redis.call("GET", name()) or "") ~= take() then return 0 end
  elseif verb == "put" then
    local key = target()
    redis.call("SET", key, string.format("%d:", version(key) + 1) .. take())
    keep(key, take())
  elseif verb == "restore" then
    local key, number, value = target(), take(), take()
    redis.call("SET", key, number .. ":" .. value)
    keep(key, take())
  elseif verb == "delete" then
    redis.call("DEL", target(), target())
  elseif verb == "index" then
    local key, member, score = target(), take(), take()
    redis.call("ZADD", key, score, member)
    keep(key, take())
  elseif verb == "unindex" then
    redis.call("ZREM", target(), take())
  elseif verb == "trim" then
    redis.call("ZREMRANGEBYSCORE", target(), take(), take())
  elseif verb == "schedule" then
    schedule(take(), take(), take())
  elseif verb == "cancel" then
    cancel(take())
  elseif verb == "finish" then
    local id, lease = take(), take()
    if held(id, lease) then cancel(id) end
  elseif verb == "postpone" then
    local id, lease, text, moment = take(), take(), take(), take()
    if held(id, lease) then schedule(id, text, moment) end
  elseif verb == "notify" then
    redis.call("PUBLISH", take(), "")
  end
end
return 1
