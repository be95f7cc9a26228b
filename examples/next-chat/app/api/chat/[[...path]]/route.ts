import { chat } from '@/lib/chat';

export const { POST, GET, DELETE } = chat;
