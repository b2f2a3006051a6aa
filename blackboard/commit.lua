#!lua
-- One commit. The line above makes a full Redis refuse the script before it writes anything.
-- ARGV is a run of steps, each a verb and its arguments, with every `expect` first. A name is a
-- position in KEYS, and a record is kept as "<version>:<value>". Values stay opaque throughout.
local due, work = KEYS[1], KEYS[2]
local at = 0

local function take()
  at = at + 1
  return ARGV[at]
end

local function name() return KEYS[tonumber(take())] end

local function version(key)
  return tonumber(string.match(redis.call("GETRANGE", key, 0, 19), "^%d+") or 0)
end

local function keep(key, ttl)
  if ttl == "0" then redis.call("PERSIST", key) else redis.call("PEXPIRE", key, ttl) end
end

local function schedule(id, text, moment)
  redis.call("ZADD", due, moment, id)
  redis.call("HSET", work, id, text)
end

local function cancel(id)
  redis.call("ZREM", due, id)
  redis.call("HDEL", work, id)
end

local function held(id, lease) return tonumber(redis.call("ZSCORE", due, id)) == tonumber(lease) end

while at < #ARGV do
  local verb = take()
  if verb == "expect" then
    if version(name()) ~= tonumber(take()) then return 0 end
  elseif verb == "put" then
    local key = name()
    redis.call("SET", key, string.format("%d:", version(key) + 1) .. take())
    keep(key, take())
  elseif verb == "delete" then
    redis.call("DEL", name(), name())
  elseif verb == "index" then
    local key, member, score = name(), take(), take()
    redis.call("ZADD", key, score, member)
    keep(key, take())
  elseif verb == "unindex" then
    redis.call("ZREM", name(), take())
  elseif verb == "trim" then
    redis.call("ZREMRANGEBYSCORE", name(), take(), take())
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
