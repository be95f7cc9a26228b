import { describe, expect, test } from 'vitest';
import { classify } from './index.ts';

const answer = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });
const coded = (code, message) => Object.assign(new Error(message), { code });
const judged = (cases) =>
  test.each(cases)('%j is %s', (thrown, reason) => expect(classify(thrown).reason).toBe(reason));

describe('a vague status gives way to what its body says', () => {
  judged([
    [answer(500, 'No', { type: 'authentication_error' }), 'auth'],
    [answer(500, 'Our fault', { type: 'invalid_request_error' }), 'server'],
    [answer(400, 'The text is blank. Fill it in and try your request again.'), 'invalid_input'],
    [answer(502, 'No', { code: 400 }), 'invalid_input'],
    [answer(400, 'No', { code: 503 }), 'overloaded'],
    [answer(400, 'No', { code: 500 }), 'invalid_input'],
    [answer(400, 'Our backend hiccuped. Try again later.'), 'server'],
    [answer(404, 'No such order. Try again later.'), 'not_found'],
    [answer(400, 'The upstream request timed out'), 'timeout'],
    [answer(400, 'The model is at capacity'), 'overloaded'],
    [answer(400, 'Another operation is in progress'), 'conflict'],
    [answer(500, 'Audio input is not supported'), 'invalid_input'],
    [answer(500, 'error parsing tool call'), 'invalid_output'],
    [answer(500, 'Failed to parse tool call arguments as JSON: [json.exception.parse_error.101]'), 'invalid_input'],
    [answer(500, 'Failed to parse messages: Missing tool call type: {}'), 'invalid_input'],
    [answer(500, 'Context size has been exceeded.', { code: 500, type: 'server_error' }), 'overloaded'],
    [{ error: { code: 500, message: 'Context size has been exceeded.', type: 'server_error' } }, 'overloaded'],
    [answer(400, 'Context size has been exceeded.'), 'context_overflow'],
    [answer(401, 'Missing scopes: files.write'), 'permission'],
    [coded('XX000', 'You are out of compute credits'), 'quota'],
    [coded('57014', 'canceling statement due to user request'), 'cancelled'],
    [coded('57014', 'canceling statement due to statement timeout'), 'timeout'],
  ]);
});

describe('a code that no table has is read as words', () => {
  judged([
    [answer(429, 'No', { code: 'team_spend_limit_exceeded' }), 'quota'],
    [answer(402, 'No', { metadata: { limit_source: 'openrouter_in_flight_budget' } }), 'rate_limit'],
    [{ ok: false, error: 'canvas_too_large' }, 'too_large'],
    [coded('PlaylistNotFound', 'Oh dear'), 'not_found'],
    [answer(400, 'No', { name: 'timeout' }), 'invalid_input'],
  ]);
});

describe('a message is found inside its wrapping', () => {
  judged([
    ['Tool failed: TypeError: Cannot convert a Symbol', 'bug'],
    ['Tunnel failed, response 407', 'auth'],
    [new TypeError('fetch failed', { cause: coded('UND_ERR_ABORTED', 'Proxy said no') }), 'network'],
    ['429 "Please buy more credits."', 'quota'],
    [`Error code: 400 - {'error': "Wrong API key"}`, 'auth'],
    ['Invalid `db.order.count()` invocation: FATAL: too many connections', 'overloaded'],
  ]);
});

describe('a long allowance is a quota', () => {
  judged([
    [answer(429, 'Over the RPD rate limit'), 'quota'],
    [answer(400, 'You are out of included usage'), 'quota'],
    ['本月调用次数已达上限', 'quota'],
  ]);
});

describe('a broken rule of the business is not retried, unless it expects to pass', () => {
  judged([
    ['A shipped order cannot be changed', 'invalid_input'],
    ['The refund exceeds the amount paid', 'invalid_input'],
    ['Row 7: the date is missing', 'invalid_input'],
    ['库存不足', 'invalid_input'],
    ['No customer named Rate', 'not_found'],
    ['The order cannot be changed right now', 'unknown'],
    ['The warehouse cannot be reached', 'network'],
  ]);
});

describe('a refusal is known by its grammar, and a fault in the machinery is not one', () => {
  judged([
    ['Please choose a seat', 'invalid_input'],
    ['Unknown warehouse W9', 'invalid_input'],
    ['The voucher has expired', 'invalid_input'],
    ['Exports are disabled here', 'permission'],
    ['请填写收货地址', 'invalid_input'],
    ['Unknown backend error', 'unknown'],
    ['The response is missing its end', 'unknown'],
    ['The export is already running', 'conflict'],
    [answer(409, 'Cannot delete a shipped order'), 'invalid_input'],
    [answer(409, 'Cannot delete an order that is being packed'), 'conflict'],
    [answer(409, 'Version mismatch'), 'conflict'],
    [{ ok: false, error: 'huddle_has_ended' }, 'invalid_input'],
    [{ ok: false, error: 'huddle_sync_failed' }, 'unknown'],
  ]);
});

describe('money, allowances and keys are known however they are put', () => {
  judged([
    [answer(400, 'Insufficient prepaid balance'), 'quota'],
    [answer(429, 'That was the last of your weekly allowance'), 'quota'],
    [answer(429, 'Ten calls per minute is the limit; the monthly limit is 900'), 'rate_limit'],
    [answer(429, 'Buy credits to increase your rate limit'), 'rate_limit'],
    [answer(429, 'Over the limit per minute', { details: [{ metadata: { quota_limit_value: '0' } }] }), 'quota'],
    [answer(400, 'This access token was revoked'), 'auth'],
    [answer(400, 'Invalid page token'), 'invalid_input'],
    [answer(404, 'Credentials not found'), 'not_found'],
    [answer(500, 'Content moderation service unavailable'), 'overloaded'],
  ]);
});

describe("each system's odd ones out", () => {
  judged([
    [answer(402, 'Declined. Try again later.', { type: 'card_error' }), 'invalid_input'],
    [answer(403, 'Soon', { code: 'MPAgreementBeingCreated' }), 'overloaded'],
    [answer(400, 'Your account is not authorized to do this'), 'permission'],
    [answer(500, 'this model does not support audio'), 'invalid_input'],
    [answer(500, 'invalid memory address'), 'server'],
    [{ promptFeedback: { blockReason: 'OTHER' } }, 'content_filter'],
    [{ status: 403, body: 'error code: 1015' }, 'rate_limit'],
    ['<html><head><title>shop | 522: No answer</title></head></html>', 'timeout'],
    [coded('EPROTO', 'write EPROTO SSL routines: wrong version number'), 'invalid_input'],
    [coded('EPROTO', 'write EPROTO'), 'network'],
    ['x509: certificate signed by unknown authority', 'permission'],
    ['lookup shop: no such host', 'network'],
    [Object.assign(coded(124, 'Command failed'), { cmd: 'timeout 1 make' }), 'timeout'],
    ["Command 'make' returned non-zero exit status 2.", 'command_failed'],
    ['500 Internal Server Error: the runner died: exit status 2', 'server'],
    [coded('3B001', 'No'), 'invalid_input'],
    [coded('08P01', 'the statement requires 2 parameters'), 'invalid_input'],
    [coded('08P01', 'no more connections allowed'), 'overloaded'],
    [coded('SQLITE_ERROR', 'incomplete input'), 'invalid_input'],
    [coded('SQLITE_IOERR_READ', 'disk I/O error'), 'server'],
    ['rpc error: code = PermissionDenied desc = no', 'permission'],
  ]);
});

test.each([
  ['请等待 1分30秒', 90_000],
  ['Too many requests: retry after 12', 12_000],
  ['Throttled. Wait at least 3 seconds.', 3_000],
])('%s asks for a wait', (text, waitMs) => expect(classify(text).retryAfterMs).toBe(waitMs));

describe("a tool's own words for no are read", () => {
  judged([
    ['The ledger has not been opened. Open it, then retry.', 'invalid_input'],
    ['Found 4 matches for that heading', 'invalid_input'],
    ['The two names are identical', 'invalid_input'],
    ['No sheet selected', 'invalid_input'],
    ['That is a lot of rows. Narrow the range.', 'invalid_input'],
    ['Call list_rooms to get an id', 'invalid_input'],
    ['0 occurrences in the draft', 'not_found'],
    ['Crawling this site is prohibited', 'permission'],
    ['Failed to fetch captions: they are turned off', 'permission'],
    ['MCP error -32603: The seat must be free', 'invalid_input'],
    ['MCP error -32603: Internal error', 'server'],
    ["'Cart' object has no attribute 'total'", 'bug'],
    ['<returncode>2</returncode>\n<output>unexpected EOF</output>', 'command_failed'],
    ['请先选择门店', 'invalid_input'],
    ['Cannot send text and a file simultaneously', 'invalid_input'],
    ['The change could not be applied', 'invalid_input'],
    ['No open support ticket was found', 'not_found'],
    ['No healthy search node found', 'unknown'],
    ["The build stopped: Command '['make', 'all']' returned non-zero exit status 2.", 'command_failed'],
    [{ error_type: 'KeyError', message: "'total'" }, 'bug'],
  ]);
});

test.each([
  'Something went wrong on our side. Refresh and try again.',
  'Run failed',
  'The job did not finish',
  'The broker has no leader',
  "Can't talk to the daemon",
  'The result is empty',
  'Failed to fetch the forecast',
  'MCP error -32603: the gears slipped',
  'The index is not built yet',
  '请求失败，请重试',
])('%s is no refusal', (text) => expect(classify(text).retryable).toBe(true));

describe('a lasting state under a 5xx is no outage', () => {
  judged([
    [answer(503, 'Search is not configured for this site'), 'invalid_input'],
    [answer(503, 'This project is paused'), 'permission'],
    [answer(502, 'That API was retired'), 'not_found'],
    [answer(503, 'No available channel for model m under group g'), 'not_found'],
    [answer(500, 'Customer not found'), 'not_found'],
    [answer(500, 'The port is already allocated'), 'invalid_input'],
    ['13 INTERNAL: the title is required', 'invalid_input'],
  ]);

  describe('but one that may pass is', () => {
    judged([
      [answer(503, 'Search is disabled for maintenance'), 'overloaded'],
      [{ ...answer(503, 'Search is disabled'), headers: { 'retry-after': '30' } }, 'overloaded'],
      [answer(503, 'Route not found'), 'overloaded'],
      [answer(500, 'Worker not found'), 'server'],
      [answer(500, 'lookup db: host not found'), 'server'],
      [answer(500, 'Failed to load model: out of memory'), 'server'],
      [answer(500, 'An internal error or misconfiguration'), 'server'],
    ]);
  });

  test('a write may still have run', () => expect(classify(answer(500, 'Customer not found')).noEffect).toBe(false));
});

describe('a conflict is retried only if the same call can win', () => {
  judged([
    [answer(409, 'The page has been modified. Apply your edit to the latest version and try again.'), 'invalid_input'],
    [answer(409, 'Version conflict: expected 4, found 6'), 'invalid_input'],
    [answer(409, 'That seat went to someone else'), 'invalid_input'],
    ['The draft has changed since you read it', 'invalid_input'],
    ['记录已被他人修改', 'invalid_input'],
    [answer(409, 'A clash while saving. Please try again.'), 'conflict'],
    [answer(409, 'Too much contention on these rows'), 'conflict'],
    [{ ...answer(409, 'That seat is held for a guest'), headers: { 'retry-after': '2' } }, 'conflict'],
    ['Request failed with status code 409', 'conflict'],
    ['409 Client Error: Conflict for url: https://example.com/a', 'conflict'],
  ]);
});

describe('a short window is a rate limit, whatever it is called', () => {
  const current = 'You exceeded your current quota, please check your plan and billing details.';
  const waiting = (seconds, message) => ({ ...answer(429, message), headers: { 'retry-after': String(seconds) } });
  judged([
    [answer(429, current, { code: 'Throttling.AllocationQuota' }), 'rate_limit'],
    [answer(429, 'Free allocated quota exceeded.', { code: 'Throttling.AllocationQuota' }), 'quota'],
    [answer(429, 'hour allocated quota exceeded.', { code: 'throttling' }), 'quota'],
    [answer(429, current, { status: 'RESOURCE_EXHAUSTED' }), 'rate_limit'],
    [answer(429, current), 'quota'],
    [answer(429, 'Rate limit exceeded: limit_rpd/maker/model/1'), 'quota'],
    [answer(429, 'Rate limit exceeded: limit_rpm/maker/model/1'), 'rate_limit'],
    [waiting(20, 'Quota exhausted'), 'rate_limit'],
    [waiting(80_000, 'Quota exhausted'), 'quota'],
    [waiting(20, 'Monthly quota exhausted'), 'quota'],
    [answer(429, 'Tokens per minute exceeded', { code: 'insufficient_quota' }), 'rate_limit'],
    [answer(402, 'Monthly limit reached, upgrade for 100 calls per minute'), 'quota'],
    [answer(400, 'Your request exceeds the service quota', { name: 'ServiceQuotaExceededException' }), 'rate_limit'],
    [answer(400, 'You have the maximum number of tables', { name: 'LimitExceededException' }), 'quota'],
  ]);
});

test.each([
  ["Client error '410 Gone' for url 'https://example.com'", 410],
  ["403, message='Nope', url='https://example.com'", 403],
  ['search failed: 422 Client Error: Nope for url: https://example.com', 422],
  ['<HttpError 403 when requesting https://example.com>', 403],
  ['`GET https://example.com` resulted in a `405 Method Not Allowed` response', 405],
  ['Response status code does not indicate success: 402 (Nope).', 402],
  ['FeignException: [405] during [GET]', 405],
  ['Response{protocol=h2, code=400, message=}', 400],
  ['ApiException: (404)', 404],
  ['HTTP code is 401 which indicates error', 401],
  ['The gateway said 404 NOT_FOUND', 404],
  ["Tool failed: {'status_code': 400}", 400],
  ['Expected at most 100, got 500', undefined],
  ['Could not find invoice: 401', undefined],
  ["No results for '503 Service Unavailable'", undefined],
])('the status in %s is %s', (text, status) => expect(classify(text).status).toBe(status));

test("a gateway's 500 gives way to the status that it quotes, and a number that may be an id proves nothing", () => {
  expect(classify(answer(500, "Client error '404 Not Found' for url")).reason).toBe('not_found');
  expect(classify(answer(502, 'The provider said: Error code: 429')).reason).toBe('rate_limit');
  expect(classify('Failed to get the page: 404')).toMatchObject({ reason: 'not_found', noEffect: false });
});

// The list that the AWS SDK retries as throttling, less the one that tells of a request still running.
test.each(
  `BandwidthLimitExceeded EC2ThrottledException LimitExceededException PriorRequestNotComplete RequestLimitExceeded
  ProvisionedThroughputExceededException RequestThrottled RequestThrottledException SlowDown ThrottledException
  Throttling ThrottlingException TooManyRequestsException`.split(/\s+/),
)('AWS %s is a rate limit, thrown or printed', (name) => {
  expect(classify({ name, message: 'No', $metadata: { httpStatusCode: 400 } }).reason).toBe('rate_limit');
  expect(classify(`An error occurred (${name}) when calling the Put operation: No`).reason).toBe('rate_limit');
});

describe("a number is Zhipu's only in Zhipu's form and under its status", () => {
  judged([
    [answer(400, 'No', { code: '1301' }), 'content_filter'],
    [answer(429, 'No', { code: '1310' }), 'quota'],
    [answer(400, 'No', { code: '1302' }), 'invalid_input'],
    [answer(503, 'No', { code: '1113' }), 'overloaded'],
    [answer(429, 'No', { code: '1113', docs: 'here' }), 'rate_limit'],
    [coded('1213', 'Deadlock found'), 'conflict'],
  ]);
});

describe('MySQL is read by its SQLSTATE', () => {
  const mysql = (code, sqlState) => Object.assign(coded(code, 'No'), { sqlState });
  judged([
    [mysql('ER_DATA_TOO_LONG', '22001'), 'invalid_input'],
    [mysql('ER_BAD_TABLE_ERROR', '42S02'), 'not_found'],
    [mysql('ER_SERVER_SHUTDOWN', '08S01'), 'network'],
    [mysql('ER_TABLEACCESS_DENIED_ERROR', '42000'), 'permission'],
    [mysql('ER_TOO_MANY_USER_CONNECTIONS', '42000'), 'overloaded'],
    [mysql('ER_UNKNOWN_ERROR', 'HY000'), 'unknown'],
    ['ERROR 1452 (23000): No', 'invalid_input'],
    ['No (SQLSTATE 40001)', 'conflict'],
  ]);
});

test.each([
  [null, 'rate_limit'],
  [{ code: 'too_many_requests', message: 'No' }, 'rate_limit'],
  [{ code: 'invalid_prompt', message: 'No' }, 'invalid_input'],
  [{ code: 'novel', message: 'No' }, 'server'],
])('a response that failed with %j is %s, and had begun', (error, reason) => {
  const response = { object: 'response', status: 'failed', error };
  for (const thrown of [response, { type: 'response.failed', response }])
    expect(classify(thrown)).toMatchObject({ reason, noEffect: false });
});

test.each([
  [429, '"burst";r=0;t=7, "day";r=900;t=80000', 7_000],
  [429, 'limit=100, remaining=0, reset=12', 12_000],
  [403, '"a,b";r=0;t=3', 3_000],
  [429, '"default";r=5;t=30', undefined],
])('a %i with RateLimit: %s is a rate limit that waits %s', (status, ratelimit, waitMs) => {
  const { reason, retryAfterMs } = classify({ status, headers: { ratelimit } });
  expect([reason, retryAfterMs]).toEqual(['rate_limit', waitMs]);
});
