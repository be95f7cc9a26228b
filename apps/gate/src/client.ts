import type { Amount, BudgetLimits, BudgetStatus } from '@evenkeel/budget';
import { checkOptions, is } from '@evenkeel/core';
import { classify, FatalError } from '@evenkeel/errors';
import { budgetIdOf } from './tokens.ts';

/** Carries a budget token from one agent to the next. */
export const BUDGET_HEADER = 'evenkeel-budget-token';

export type GateLimits = Pick<BudgetLimits, 'calls' | 'tokens' | 'usd' | 'depth' | 'fanOut' | 'period' | 'warnAt'>;

/** What a gate keeps with a budget. `expiresAt`, `models` and `sessionLimits` bind the budgets below it too. */
export interface GateBudgetOptions {
  /** A label for listings and logs. */
  name?: string;
  /** An ISO 8601 time, from which its token is refused. */
  expiresAt?: string;
  /** The only models that it may call. A name that ends in `*` stands for all that start so. */
  models?: string[];
  /** What each of a client's sessions may spend. */
  sessionLimits?: Amount;
}

type OrNull<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

/** What is left out stays as it is, and null removes. */
export type GateBudgetChange = OrNull<GateBudgetOptions> & { limits?: OrNull<GateLimits> };

export interface GateBudgetStatus extends BudgetStatus, GateBudgetOptions {
  /** After a top-up: the units that the budget has no limit on, which were left so. */
  ignored?: (keyof Amount)[];
}

export type GateListing = Omit<GateBudgetStatus, 'held' | 'ignored'> & { id: string; parent?: string };

/** A budget's spend, and that of all below it, dearest first. A session's covers its whole life. */
export interface GateSpend {
  spent: BudgetStatus['spent'];
  byBudget: (Required<Amount> & { id: string; name?: string })[];
  bySession: (Required<Amount> & { budgetId: string; session: string })[];
  byModel: (Required<Amount> & { model: string })[];
}

export interface GateAddress {
  /** The gate's own URL. Take it from your settings, never from a request. */
  url: string;
  token: string;
}

/** A budget at a gate. Failures reject with a classified `AgentError`. */
export interface GateBudget {
  /** Names it in the admin routes. */
  readonly id: string;
  /** Spends from this budget. Keep it as secret as an API key. */
  readonly token: string;
  /** For `new OpenAI(…)`. */
  readonly openai: { baseURL: string; apiKey: string };
  /** For `new Anthropic(…)`. */
  readonly anthropic: { baseURL: string; apiKey: string };
  /** Send these with a request to another agent, and it spends from this budget. */
  readonly headers: Record<typeof BUDGET_HEADER, string>;
  /** Opens a budget below this one, for a sub-agent. */
  child(limits?: GateLimits, options?: GateBudgetOptions): Promise<GateBudget>;
  /** Its limits, and what it has spent and holds. */
  status(): Promise<GateBudgetStatus>;
  /** Ends this budget and all below it. */
  revoke(): Promise<void>;
}

export interface GateAdmin {
  /** Makes a root budget. Its token is shown only this once. */
  create(limits: GateLimits, options?: GateBudgetOptions): Promise<GateBudget>;
  status(id: string): Promise<GateBudgetStatus>;
  list(): Promise<GateListing[]>;
  spend(id: string): Promise<GateSpend>;
  /** Sets limits, higher or lower, and options. */
  update(id: string, change: GateBudgetChange): Promise<GateBudgetStatus>;
  /** Gives the budget a new token, and ends its old one. Its id, spend and children stay. */
  rotate(id: string): Promise<GateBudget>;
  /** Raises the limits that the budget has by this much. */
  topUp(id: string, amount: Amount): Promise<GateBudgetStatus>;
  revoke(id: string): Promise<void>;
}

const TIMEOUT_MS = 30_000;

/** The admin's side of a gate. `token` is `EVENKEEL_ADMIN_TOKEN`. */
export function gateAdmin(address: GateAddress): GateAdmin {
  return connect(checked('gateAdmin', address));
}

/** The budget that `token` opens. */
export function gateBudget(address: GateAddress): GateBudget {
  const { url, token } = checked('gateBudget', address);
  const gate = connect({ url, token });
  const id = budgetIdOf(token);
  return {
    id,
    token,
    openai: { baseURL: `${url}/openai/v1`, apiKey: token },
    anthropic: { baseURL: `${url}/anthropic`, apiKey: token },
    headers: { [BUDGET_HEADER]: token },
    child: (limits: GateLimits = {}, options?: GateBudgetOptions) => gate.create(limits, options),
    status: () => gate.status(id),
    revoke: () => gate.revoke(id),
  };
}

/** The budget that the calling agent sent. Takes the headers of a fetch `Request` or of a Node request. */
export function gateBudgetFrom(
  headers: Headers | Record<string, unknown>,
  { url }: Pick<GateAddress, 'url'>,
): GateBudget {
  const token =
    typeof headers.get === 'function'
      ? headers.get(BUDGET_HEADER)
      : (headers as Record<string, unknown>)[BUDGET_HEADER];
  if (typeof token !== 'string' || token === '') throw new FatalError(`The request has no ${BUDGET_HEADER} header.`);
  return gateBudget({ url, token });
}

function checked(owner: string, address: GateAddress): GateAddress {
  const isUrl = is.check('an http or https URL', (url) => /^https?:$/.test(URL.parse(String(url))?.protocol ?? ''));
  checkOptions(owner, address, { url: is.required(isUrl), token: is.required(is.text) });
  return { url: String(address.url).replace(/\/+$/, ''), token: address.token };
}

function connect({ url, token }: GateAddress): GateAdmin {
  async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    try {
      const response = await fetch(`${url}/budgets${path}`, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.ok) return (await response.json()) as Answer;
      throw classify({ status: response.status, headers: response.headers, body: await response.text() });
    } catch (error) {
      throw classify(error);
    }
  }
  const pathOf = (id: string): string => `/${encodeURIComponent(id)}`;
  const issue = async (path: string, body?: object): Promise<GateBudget> =>
    gateBudget({ url, token: (await call<{ token: string }>('POST', path, body)).token });
  return {
    create: (limits: GateLimits, options?: GateBudgetOptions) => issue('', { ...options, limits }),
    list: async () => (await call<{ budgets: GateListing[] }>('GET', '')).budgets,
    spend: (id: string) => call('GET', `${pathOf(id)}/spend`),
    update: (id: string, change: GateBudgetChange) => call('PATCH', pathOf(id), change),
    rotate: (id: string) => issue(`${pathOf(id)}/rotate`),
    status: (id: string) => call('GET', pathOf(id)),
    topUp: (id: string, amount: Amount) => call('POST', `${pathOf(id)}/top-up`, amount),
    revoke: async (id: string): Promise<void> => void (await call('DELETE', pathOf(id))),
  };
}
