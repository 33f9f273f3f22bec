-- Sends one request with each of 10,000 values in place of @N@, then prints the figures as JSON.
-- Arguments: method, path, body, and then header names and values.
local requests, sent = {}, 0

function init(args)
  local headers = {}
  for i = 4, #args, 2 do headers[args[i]] = args[i + 1] end
  for i = 1, 10000 do
    local n = tostring(i * 7919 % 100000)
    local body = args[3] ~= "" and args[3]:gsub("@N@", n) or nil
    requests[i] = wrk.format(args[1], (args[2]:gsub("@N@", n)), headers, body)
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end

function done(summary, latency)
  local e = summary.errors
  print(string.format('{"rate":%f,"median":%f,"p99":%f,"requests":%d,"errors":%d}',
    summary.requests / summary.duration * 1e6, latency:percentile(50) / 1000,
    latency:percentile(99) / 1000, summary.requests,
    e.connect + e.read + e.write + e.status + e.timeout))
end
