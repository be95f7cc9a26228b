import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { VISITOR_COOKIE, visitorId } from '@/lib/visitor';

/** Opens a new chat, and gives a new visitor an id. */
export async function GET(): Promise<never> {
  if (!(await visitorId()))
    (await cookies()).set(VISITOR_COOKIE, crypto.randomUUID(), { httpOnly: true, sameSite: 'lax' });
  redirect(`/c/${crypto.randomUUID().slice(0, 8)}`);
}
