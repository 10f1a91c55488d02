-- Every change to jobs and schemas in Redis. ARGV: an operation, its arguments as JSON, and then
-- binary values. A step is named JOB:ROUND:STAGE:PART.
--
--   hayami:job:ID            hash   the record, and at last the result
--   hayami:job:ID:documents  hash   shards of the request's documents
--   hayami:job:ID:data       hash   what steps hand to each other
--   hayami:job:ID:steps      hash   unfinished step -> workers that it has lost
--   hayami:waiting:STAGE     zset   steps that nobody holds, by turn
--   hayami.STAGE             list   Celery's queue: a message for each waiting step
--   hayami:held              hash   worker -> its step
--   hayami:alive             zset   workers, by the end of their lease
--   hayami:unfinished        hash   job -> "SIZE TENANT"
--   hayami:tally:TENANT      hash   counters for /metrics
--   hayami:schemas:TENANT    hash   name -> schema, and name/digest -> its SHA-1

local call, args = redis.call, cjson.decode(ARGV[2])
local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6
local UNFINISHED_SECONDS = 24 * 3600
-- Of Redis's maxmemory: new jobs stop first, then steps, so that Celery can always write.
local SHARE_FOR_JOBS, SHARE_FOR_STEPS = 0.6, 0.95
local operations = {}

local function key(id, part) return 'hayami:job:' .. id .. (part and ':' .. part or '') end
local function job_of(step) return step:match('^[^:]+') end
local function stage_of(step) return step:match('^[^:]+:[^:]+:([^:]+)') end
local function queue_of(step) return 'hayami:waiting:' .. stage_of(step) end
local function is_unfinished(step) return call('HEXISTS', key(job_of(step), 'steps'), step) == 1 end

local function memory()
  local info = call('INFO', 'memory')
  return tonumber(info:match('used_memory:(%d+)')), tonumber(info:match('\nmaxmemory:(%d+)'))
end

-- Whether the changes that follow go to the disk, which the reply then waits for.
local function durable(is_durable) redis.set_repl(is_durable and redis.REPL_ALL or redis.REPL_NONE) end

local function write(id)
  for index, place in ipairs(args.places) do
    call('HSET', key(id, place[1]), place[2], ARGV[index + 2])
  end
end

-- A task without arguments, in Celery's message protocol 2. Pushed here, it shares its step's write
-- to the disk; sent by Celery afterwards, it would wait for another.
local messages = 0
local function wake(stage)
  messages = messages + 1
  local name, id = 'hayami.' .. stage, table.concat({clock[1], clock[2], messages}, '-')
  call('LPUSH', name, cjson.encode({
    body = '[[], {}, {}]', ['content-type'] = 'application/json', ['content-encoding'] = 'utf-8',
    headers = {lang = 'py', task = name, id = id},
    properties = {correlation_id = id, delivery_tag = id, delivery_info = {exchange = '', routing_key = name}},
  }))
end

local function enqueue(id)
  for step, turn in pairs(args.next) do
    call('HSET', key(id, 'steps'), step, 0)
    call('ZADD', queue_of(step), call('HGET', key(id), 'created') + turn, step)
    wake(stage_of(step))
  end
  for _, name in ipairs({key(id), key(id, 'documents'), key(id, 'data'), key(id, 'steps')}) do
    call('EXPIRE', name, UNFINISHED_SECONDS)
  end
end

local function drop_steps(id)
  for _, step in ipairs(call('HKEYS', key(id, 'steps'))) do call('ZREM', queue_of(step), step) end
  call('UNLINK', key(id, 'steps'), key(id, 'data'))
end

local function finish(id, status, ...)
  drop_steps(id)
  call('HDEL', 'hayami:unfinished', id)
  call('HDEL', key(id), 'stage')
  local ttl = call('HGET', key(id), 'ttl')
  call('HSET', key(id), 'status', status, 'expires', now + ttl, ...)
  call('EXPIRE', key(id), ttl)
  call('EXPIRE', key(id, 'documents'), status == 'succeeded' and ttl or 0)
  call('PUBLISH', 'hayami:finished', id)
end

-- Nothing when there is room; else the numbers that say why not.
function operations.room()
  local jobs, bytes = 0, 0
  local entries = call('HGETALL', 'hayami:unfinished')
  for index = 1, #entries, 2 do
    local size, tenant = entries[index + 1]:match('(%d+) (.*)')
    if call('EXISTS', key(entries[index])) == 0 then
      call('HDEL', 'hayami:unfinished', entries[index])
    else
      jobs, bytes = jobs + (tenant == args.tenant and 1 or 0), bytes + size
    end
  end
  local used, most = memory()
  local allowed = most * SHARE_FOR_JOBS
  if jobs >= args.max_jobs or (bytes > 0 and bytes + args.size > args.max_bytes)
      or (most > 0 and used > allowed) then
    return {jobs, bytes, used, allowed}
  end
end

function operations.submit()
  local id = args.id
  if call('EXISTS', key(id)) == 0 then
    local refusal = operations.room()
    if refusal then return {'refused', refusal} end
    for name, digest in pairs(args.applies) do
      if call('HGET', 'hayami:schemas:' .. args.tenant, name .. '/digest') ~= digest then return {'changed', {}} end
    end
    for _, digest in pairs(args.applies) do call('HSET', key(id, 'data'), 'schema:' .. digest, '') end
    call('HSET', key(id), 'tenant', args.tenant, 'digest', args.digest, 'status', 'queued',
      'created', now, 'progress', 0, 'ttl', args.ttl)
    call('HSET', 'hayami:unfinished', id, args.size .. ' ' .. args.tenant)
    write(id)
    enqueue(id)
  end
  return {'accepted', call('HMGET', key(id), unpack(args.fields))}
end

-- A worker that asks again, because it did not hear the answer, is given the same step.
-- If a restart forgets the claim, the step is simply waiting again.
function operations.claim()
  durable(false)
  local step = call('HGET', 'hayami:held', args.worker)
  while not (step and is_unfinished(step)) do
    step = call('ZPOPMIN', 'hayami:waiting:' .. args.stage)[1]
    if not step then
      call('HDEL', 'hayami:held', args.worker)
      return nil
    end
  end
  call('HSET', 'hayami:held', args.worker, step)
  call('ZADD', 'hayami:alive', now + args.lease, args.worker)
  local id = job_of(step)
  call('HSET', key(id), 'status', 'running', 'stage', args.stage)
  return {step, call('HGET', key(id, 'data'), 'round')}
end

-- A step may have been done twice, or its job cancelled: only the first outcome counts.
local function settle()
  call('HDEL', 'hayami:held', args.worker)
  if not is_unfinished(args.step) then return nil end
  call('ZREM', queue_of(args.step), args.step)
  local tenant, ttl = unpack(call('HMGET', key(job_of(args.step)), 'tenant', 'ttl'))
  for name, amount in pairs(args.counts) do call('HINCRBYFLOAT', 'hayami:tally:' .. tenant, name, amount) end
  call('EXPIRE', 'hayami:tally:' .. tenant, ttl)
  return job_of(args.step)
end

-- With `gate`, the next step waits until no other is unfinished.
function operations.advance()
  local id = settle()
  if not id then return end
  local used, most = memory()
  if most > 0 and used > most * SHARE_FOR_STEPS then
    finish(id, 'failed', 'error', args.out_of_memory)
    return
  end
  if args.restart then drop_steps(id) end
  call('HDEL', key(id, 'steps'), args.step)
  for _, field in ipairs(args.spent) do call('HDEL', key(id, 'data'), field) end
  durable(args.durable)
  write(id)
  durable(true)
  if args.restart then call('HSET', key(id), 'progress', 0) end
  call('HINCRBYFLOAT', key(id), 'progress', args.gain)
  if not args.gate or call('EXISTS', key(id, 'steps')) == 0 then enqueue(id) end
end

function operations.succeed()
  local id = settle()
  if id then finish(id, 'succeeded', 'progress', 1, 'result', ARGV[3]) end
  return id
end

function operations.fail()
  local id = settle()
  if id then finish(id, 'failed', 'error', args.error) end
  return id
end

function operations.cancel()
  if call('EXISTS', key(args.id, 'steps')) == 1 then finish(args.id, 'cancelled') end
end

-- If a restart forgets this, the job is only kept for longer.
function operations.release()
  durable(false)
  local expires = call('HGET', key(args.id), 'expires')
  if expires and tonumber(expires) > now + args.seconds then
    call('HSET', key(args.id), 'expires', now + args.seconds)
    call('EXPIRE', key(args.id), args.seconds)
    call('EXPIRE', key(args.id, 'documents'), args.seconds)
  end
end

-- Renews a worker's lease, and takes back the steps of the dead and any that this worker has let go
-- of unheard. Returns those steps, and sends the messages that the worker's own stage lacks.
function operations.beat()
  call('ZREMRANGEBYSCORE', 'hayami:alive', '-inf', now)
  call('ZADD', 'hayami:alive', now + args.lease, args.worker)
  call('EXPIRE', 'hayami:alive', UNFINISHED_SECONDS)
  local lost, held = {}, call('HGETALL', 'hayami:held')
  for index = 1, #held, 2 do
    local worker, step = held[index], held[index + 1]
    if not call('ZSCORE', 'hayami:alive', worker) or (worker == args.worker and args.idle) then
      call('HDEL', 'hayami:held', worker)
      if is_unfinished(step) then
        local id = job_of(step)
        table.insert(lost, step)
        if call('HINCRBY', key(id, 'steps'), step, 1) < args.max_attempts then
          call('ZADD', queue_of(step), 0, step)
        else
          finish(id, 'failed', 'error', args.worker_lost[stage_of(step)])
        end
      end
    end
  end
  local missing = call('ZCARD', 'hayami:waiting:' .. args.stage) - call('LLEN', 'hayami.' .. args.stage)
  for _ = 1, missing do wake(args.stage) end
  return lost
end

function operations.workers()
  return call('ZRANGEBYSCORE', 'hayami:alive', now, '+inf')
end

-- Jobs only name the schemas that they apply, and are given a copy when one is about to change.
function operations.swap_schema()
  local schemas, digest = 'hayami:schemas:' .. args.tenant, args.name .. '/digest'
  if (call('HGET', schemas, digest) or '') ~= args.old then return 0 end
  for _, id in ipairs(call('HKEYS', 'hayami:unfinished')) do
    if call('HEXISTS', key(id, 'data'), 'schema:' .. args.old) == 1 then
      call('HSET', key(id, 'data'), 'schema:' .. args.old, call('HGET', schemas, args.name))
    end
  end
  if ARGV[3] then
    call('HSET', schemas, args.name, ARGV[3], digest, redis.sha1hex(ARGV[3]))
  else
    call('HDEL', schemas, args.name, digest)
  end
  return 1
end

return operations[ARGV[1]]()
