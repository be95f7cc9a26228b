'use client';

import { useChat } from '@ai-sdk/react';
import { lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { type ReactNode, useState } from 'react';
import type { ShopMessage } from '@/lib/shop';
import { Part } from './part';

const SUGGESTIONS = [
  'Where is order 1042?',
  'Refund order 1042',
  'Simulate an outage',
  'Simulate a cut stream',
  'Simulate a rejection',
];

export function Chat({ id, saved }: { id: string; saved: ShopMessage[] }): ReactNode {
  const { messages, status, error, sendMessage, regenerate, addToolApprovalResponse } = useChat<ShopMessage>({
    id,
    messages: saved,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [draft, setDraft] = useState('');
  const isBusy = status === 'submitted' || status === 'streaming';
  const last = messages.at(-1)?.parts.at(-1);
  // A stop has its own notice. Any other error came before the reply, or from the network.
  const hasOtherError = error && !(last?.type === 'data-notice' && last.data.type === 'stopped');

  function sendDraft(): void {
    if (isBusy || !draft.trim()) return;
    void sendMessage({ text: draft });
    setDraft('');
  }

  return (
    <main>
      <header>
        <h1>Harbour Supplies</h1>
        <a href="/">New chat</a>
      </header>

      <div className="scroller">
        <div className="messages" role="log" aria-busy={isBusy}>
          {messages.length === 0 && (
            <div className="welcome">
              <h2>How can we help?</h2>
              <p>Reload in the middle of an answer, approve a refund, or make the provider fail.</p>
            </div>
          )}
          {messages.map((message) => (
            <article key={message.id} className={message.role}>
              {message.parts.map((part, index) => (
                <Part
                  key={index}
                  part={part}
                  answer={message === messages.at(-1) ? addToolApprovalResponse : undefined}
                />
              ))}
            </article>
          ))}
          {hasOtherError && <p className="notice stopped">{error.message}</p>}
          {isBusy && <span className="working" />}
          {!isBusy && messages.length > 0 && (
            <button type="button" className="quiet" onClick={() => regenerate()}>
              {error ? 'Try again' : 'Regenerate'}
            </button>
          )}
        </div>
      </div>

      <footer>
        <div className="suggestions">
          {SUGGESTIONS.map((text) => (
            <button key={text} type="button" disabled={isBusy} onClick={() => sendMessage({ text })}>
              {text}
            </button>
          ))}
        </div>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            sendDraft();
          }}
        >
          <input
            aria-label="Message"
            placeholder="Ask about an order"
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          {isBusy ? (
            <button key="stop" type="button" onClick={() => fetch(`/api/chat/${id}/stream`, { method: 'DELETE' })}>
              Stop
            </button>
          ) : (
            <button key="send" type="submit" className="primary">
              Send
            </button>
          )}
        </form>
      </footer>
    </main>
  );
}
