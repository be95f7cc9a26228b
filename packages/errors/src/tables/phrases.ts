// Source: failures quoted in public bug reports and logs, and the error pages of Bedrock, DashScope and Z.ai.
import { LIMIT_PHRASES } from './limit-phrases.ts';
import { CATCH_ALLS, near, type PhraseRow } from './row.ts';

const CREDENTIAL =
  /(?:api|subscription)[ _-]?keys?|(?:security|access|auth|authentication|bearer|oauth|refresh|api) token|credentials/;

/** Wording that is exact enough to overrule a status. The first row that matches wins. */
export const TELLING_PHRASES: readonly PhraseRow[] = [
  ...LIMIT_PHRASES,
  {
    // llama.cpp's slots share one memory, and it ends them all when that is full. A request that is too long gets a 400.
    reason: 'overloaded',
    over: ['server'],
    weak: true,
    patterns: [/context size has been exceeded/i],
  },
  {
    reason: 'context_overflow',
    over: [...CATCH_ALLS, 'too_large'],
    patterns: [
      /(?:exceed|greater than|longer than|larger than|overflow|too (?:long|large) for|out of room).{0,60}context[ _](?:length|window|size|limit|budget)/i,
      /context[ _](?:length|window|size|limit).{0,40}(?:exceed|overflow|too long|is only|is full)|context overflow/i,
      /maximum (?:context|prompt|model) length|max_model_len|exceeded model token limit|range of input length/i,
      /\b(?:prompt|input|conversation)(?: is| was)? too long|prompt (?:is )?too large|reduce the length of the (?:messages|prompt|input)/i,
      /(?:input|prompt|message) (?:token count|tokens|length).{0,60}exceed|tokens.{0,40}exceed max message tokens/i,
      /too many (?:input )?tokens|must have less than \d{1,9} tokens|input token count is \d/i,
      /(?:input|prompt) (?:token )?(?:length )?(?:is )?too long|prompt exceeds|tokens to keep from the initial prompt/i,
      /(?:上下文|输入|prompt|token).{0,12}(?:过长|超长|太长)|超[过出].{0,12}(?:上下文|token)|上下文.{0,8}超[过出限]/i,
      /超[过出]模型.{0,6}长度/,
      /current length is \d{1,9} while limit|maximum input length|tokens \+ .{0,20} must be|too many total text bytes/i,
      /(?:input|prompt) exceeds .{0,40}tokens|token limit exceeded: \d|tokens, but the (?:prompt|input)/i,
      /ContextWindowExceeded|context shift is disabled|max_tokens must be at least 1, got -\d/,
    ],
  },
  {
    // An outage, even under a gateway's 400, and even of the service that checks keys or content.
    reason: 'overloaded',
    over: ['invalid_input', 'server'],
    patterns: [
      /(?:service|server|model|provider|upstream) (?:is |may be )?(?:currently |temporarily )(?:unavailable|overloaded)/i,
      /(?:service|server|model|engine) is (?:overloaded|at capacity|(?:too )?busy|warming up)|(?<!503 )service unavailable/i,
      /(?:系统|服务器?)繁忙|访问量过大|暂时(?:无法使用|不可用)/,
    ],
  },
  {
    reason: 'content_filter',
    over: CATCH_ALLS,
    patterns: [
      /content (?:management |filtering |usage |safety )?polic(?:y|ies)|content (?:filter|moderation)|safety system/i,
      /(?:input|prompt|content|request) (?:was|has been|is) flagged|violat.{0,30}usage (?:polic|guideline)/i,
      /(?:response|prompt|output) was filtered/i,
      /content exists risk|considered high risk|(?:inappropriate|sensitive|unsafe|prohibited) (?:content|words)|new_sensitive/i,
      /due to safety|\bNSFW\b|blocked (?:due to|by|for) (?:safety|recitation|prohibited|(?:a |the )?guardrail)|violated guardrail/i,
      /(?:response|candidate|prompt) was blocked|prompt injection|ContentPolicyViolation|策略阻止/i,
      /敏感(?:内容|词|信息)|违禁|内容.{0,6}(?:违规|不安全|审核|不合规)/,
    ],
  },
  {
    reason: 'auth',
    over: CATCH_ALLS,
    patterns: [
      near(/invalid|incorrect|missing|expired|revoked|wrong|no|valid|bad/, CREDENTIAL, 6),
      near(CREDENTIAL, /invalid|not valid|not found|not exist|missing|not set|must be set|required/, 24),
      near(CREDENTIAL, /expired|revoked|leaked|disabled|deactivated|deleted|already been used/, 40),
      near(/(?:could not|unable to) (?:resolve|load|validate)/, /authentication|credentials/, 16),
      /\b(?:key|token) (?:has been |is |was )?revoked|\bre-?authenticate|not authenticated|token has expired/i,
      /litellm\.AuthenticationError|tenant or user not found|\bSASL: |API_KEY.{0,30} (?:missing|not set)/i,
      /authentication failed|^unauthorized\.$|unregistered callers|token does not match resource|detect a project id/im,
      /(?:密钥|令牌|api ?key|authentication token).{0,6}(?:无效|错误|过期|不正确|非法)|无效的\s?(?:密钥|令牌|api ?key)/i,
    ],
  },
  {
    reason: 'permission',
    over: ['invalid_input', 'rate_limit', 'not_found'],
    patterns: [
      /(?:organization|account|project|workspace) (?:has been |is |was )?(?:disabled|suspended|deactivated|locked|banned)/i,
      /(?:location|country|region|territory) (?:is )?not supported|unsupported countries|organization must be verified/i,
      /use case details have not been submitted|not (?:been )?granted access|not have access to model|only authorized for use with/i,
      /账[号户].{0,6}(?:封禁|禁用|锁定|冻结|违规)/,
    ],
  },
  {
    // A good key that may not do this.
    reason: 'permission',
    over: ['auth', 'server', 'invalid_input'],
    patterns: [
      /missing scopes|insufficient permissions|not allowed to access|\bIP (?:is )?not authorized/i,
      /lacks the required|principal does not have access|litellm\.PermissionDenied/i,
    ],
  },
  {
    // A denial sent as a bad request.
    reason: 'permission',
    over: ['invalid_input'],
    weak: true,
    patterns: [
      /access denied|(?:account|user|project|caller)\b.{0,30} is not (?:authorized|allowed) to/i,
      /organization policy|^(?:\w{1,30}: |400 )?operation not allowed$/im,
    ],
  },
  {
    // A bad certificate stays bad.
    reason: 'permission',
    over: ['network'],
    patterns: [
      /certificate (?:has expired|is not yet valid|verify failed|signature fail|chain too|signed by unknown)/i,
      /self.signed cert|unable to (?:verify the first|get local issuer) cert|alert certificate|net::ERR_CERT_/i,
    ],
  },
  {
    // A gateway that cannot look a key up has not found it wrong.
    reason: 'network',
    over: ['auth'],
    weak: true,
    patterns: [/(?:can't|cannot) reach database|all connection attempts failed/i],
  },
  {
    // gRPC has one status for a busy server and for one that it cannot reach.
    reason: 'network',
    over: ['overloaded'],
    patterns: [/no connection established|connection dropped|name resolution failed|connect to all addresses/i],
  },
  {
    reason: 'overloaded',
    over: ['rate_limit', 'server'],
    patterns: [
      /overloaded|(?:at|over|no|insufficient) capacity|capacity (?:exceeded|limit)|high (?:demand|load|traffic)/i,
      /(?:server|service|system|model) (?:is )?(?:too )?busy|(?<!error )loading model|model.{0,60} is (?:currently )?loading/i,
      /too many (?:clients|connections)|max(?: number of)? client|connection slots|no more connections/i,
      /繁忙|过载|访问量过大|负载.{0,4}(?:饱和|过高)/,
    ],
  },
  {
    reason: 'rate_limit',
    over: ['invalid_input', 'server', 'permission'],
    patterns: [
      /rate[ -]?limit (?:has been |was )?(?:exceeded|reached|hit)|rate[ -]limited|rate exceeded|(?:was|being) throttled|request limit reached|too many requests/i,
      /exceeded .{0,30}rate limit|(?:submitted|increased) too quickly|high.frequency .{0,30}requests|error code: 1015/i,
      /频繁|限流|(?:频率|速率|并发).{0,6}(?:过高|过快|超|限制|上限)/,
    ],
  },
  {
    reason: 'too_large',
    over: ['invalid_input', 'server'],
    patterns: [
      /(?:payload|entity|request|body|file|image|message|cookie) (?:size )?(?:is )?too (?:large|big)/i,
      /(?:payload|file|image|request|body) (?:size |dimensions )?exceeds?|size \d{1,12} exceeds|limit on max bytes|requires more system memory|too large to process/i,
      /^too large$|(?:content|output|diff|result).{0,30} exceed(?:s|ed) (?:the )?maximum (?:allowed|size|number of lines)/im,
      /(?:文件|图片|请求体?).{0,4}(?:过大|太大|大小超)/,
    ],
  },
  {
    reason: 'not_found',
    over: ['invalid_input', 'server'],
    patterns: [
      /\b(?:model|tool)\b.{0,60}(?:not found|not exist)|(?:unknown|no such) (?:model|tool)\b|not a valid model/i,
      /\bmodel\b.{0,60}(?:decommissioned|no longer (?:available|supported)|end of (?:its )?life)/i,
      /invalid model(?: name|:| id)|model identifier is invalid|litellm\.NotFoundError|模型不存在/i,
    ],
  },
  {
    // llama.cpp, of the conversation that it was sent.
    reason: 'invalid_input',
    over: ['invalid_input', 'server'],
    patterns: [/failed to parse (?:messages|tools|tool call arguments as JSON):/i],
  },
  {
    // The fault is in what a model or a tool produced.
    reason: 'invalid_output',
    over: ['invalid_input', 'server'],
    patterns: [
      /(?:error parsing|failed to parse) tool call|output validation error|match the tool's output schema|has an output schema but/i,
    ],
  },
  {
    // A race that the next attempt may win.
    reason: 'conflict',
    over: ['invalid_input'],
    patterns: [
      /base branch was modified|another (?:process|request|operation) is (?:currently|already|in progress)/i,
      /transaction conflict|concurrent modification|while a run .{0,60}is active/i,
    ],
  },
  {
    // A 400 that blames the service and not the request.
    reason: 'server',
    over: ['invalid_input'],
    weak: true,
    patterns: [
      /internal ?server ?(?:error|exception)|upstream (?:request|service) failed|encountered an (?:unexpected|internal) error/i,
      /(?:try again|retry) (?:later|shortly|in a (?:few|moment|little))|稍后[再重]试/i,
      /temporary (?:failure|error|issue)|error occurred while processing|DEGRADED function|upstream connect error/i,
      /(?:down|up)stream service fail|failed to get (?:a )?response from|network error, error id|网络错误/i,
    ],
  },
  {
    // A rejected request, which gateways and local servers may report as a 500.
    reason: 'invalid_input',
    over: ['server', 'conflict'],
    patterns: [
      /BadRequestError|UnsupportedParamsError|InvalidParameter|message serialization failure|does not support (?:tools|images|chat)|requires --jinja/,
      /(?:input|parameter|role|format|type) is not supported|roles must alternate/i,
      /already exists|已存在/i,
    ],
  },
  {
    // Local model servers answer 500 to whatever they cannot do.
    reason: 'invalid_input',
    over: ['server'],
    weak: true,
    patterns: [
      /(?:model|server|template) (?:does not support|is missing)|unknown model architecture|jinja exception/i,
      /(?:unsupported|invalid|unknown|unrecognized) (?:param|request argument|content type|image|role|renderer|json schema|grammar)|illegal base64|must be non-empty|not implemented/i,
      /^(?:500 )?(?:cannot use|missing …|expected … to be|… (?:is required|must be))/im,
    ],
  },
  {
    // A state that stays as it is until someone changes it.
    reason: 'invalid_input',
    over: ['conflict'],
    patterns: [
      /merge conflict|not mergeable|does not match|duplicate|already (?:been |in use|taken|registered|a member)/i,
    ],
  },
  { reason: 'not_found', over: ['conflict'], patterns: [/(?:repository|branch|collection) is empty/i] },
  {
    // A provider that fetches a URL for us reports its own timeout as our bad request.
    reason: 'timeout',
    over: ['invalid_input'],
    patterns: [/time(?:out|d out) while downloading|download.{0,30}timed out/i],
  },
  {
    // A 400 for work that the service gave up on.
    reason: 'timeout',
    over: ['invalid_input'],
    weak: true,
    patterns: [/(?:request|response|compilation|operation|upstream|query) timed out|crawl timeout/i],
  },
  {
    // Clients enforce their own timeout by aborting.
    reason: 'timeout',
    over: ['server', 'cancelled'],
    patterns: [
      /timed out|deadline (?:exceeded|expired)|due to (?:connection )?timeout|internal timeout|timeout of \d|超时(?!参数|时间|设置)/i,
    ],
  },
  {
    // undici aborts when a proxy refuses it. The caller's own abort is never wrapped in "fetch failed".
    reason: 'network',
    over: ['cancelled'],
    weak: true,
    patterns: [/^fetch failed$|when HTTP Tunneling/m],
  },
  {
    // MCP gives a cancellation the code of a timeout.
    reason: 'cancelled',
    over: ['timeout'],
    patterns: [
      /\bAbortError\b|this operation was aborted|(?:request|operation|call) (?:was )?(?:aborted|cancell?ed) by/i,
      /canceling statement due to user request/,
    ],
  },
];
