import { cookies } from 'next/headers';

export const VISITOR_COOKIE = 'visitor';

/** Stands in for your sign-in. The cookie holds a random id that only this browser knows. */
export async function visitorId(): Promise<string | undefined> {
  return (await cookies()).get(VISITOR_COOKIE)?.value;
}
