import { hash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ErrorReply } from './views.ts';

/** Any port, since an SSH tunnel may arrive from another. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

export const refuse = (context: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
  context.json({ error: { code, message } } satisfies ErrorReply, status);

/** A page elsewhere can send requests here, and can point its own host name at this address. */
export const fromOwnPage: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('host') ?? '';
  const origin = context.req.header('origin');
  if (!LOOPBACK_HOST.test(host))
    return refuse(context, 403, 'wrong_host', 'The console answers only to localhost and 127.0.0.1.');
  if (origin !== undefined && origin !== `http://${host}`)
    return refuse(context, 403, 'wrong_origin', 'The console takes requests only from its own page.');
  return next();
};

/** The token travels in a header. A cookie would be sent to every other server on this machine too. */
export function withToken(token: string): MiddlewareHandler {
  const expected = hash('sha256', `Bearer ${token}`, 'buffer');
  return async (context, next) => {
    const given = hash('sha256', context.req.header('authorization') ?? '', 'buffer');
    if (timingSafeEqual(given, expected)) return next();
    return refuse(context, 401, 'wrong_token', 'Open the address that `evenkeel ui` printed. It has the token.');
  };
}
