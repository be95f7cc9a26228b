import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { chat } from '@/lib/chat';
import type { ShopMessage } from '@/lib/shop';
import { visitorId } from '@/lib/visitor';
import { Chat } from './chat';

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const [{ id }, user] = await Promise.all([params, visitorId()]);
  if (!user || !/^[\w-]{1,64}$/.test(id)) redirect('/');
  return <Chat id={id} saved={await chat.messages<ShopMessage>({ user, chat: id })} />;
}
