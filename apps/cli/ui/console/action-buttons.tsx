import type { SeenRun } from '@evenkeel/runtime';
import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { ActionBody, Offer } from '../../src/console/views.ts';

/** An action that is waiting to be confirmed. */
export interface Question {
  offer: Offer;
  target: ActionBody['target'];
}

/** Opens the confirmation. Undefined in a read-only console. */
export const Asking = createContext<((question: Question) => void) | undefined>(undefined);

export const seen = ({ id, status, updatedAt }: SeenRun): SeenRun => ({ id, status, updatedAt });

export function labelOf(offer: Offer): string {
  if (offer.type === 'answer') return `Answer ${offer.name}`;
  if (offer.type === 'resolve') return `Settle ${offer.name}`;
  return { retry: 'Retry', cancel: 'Cancel', topUp: 'Raise budget' }[offer.type];
}

export function ActionButtons({ offers, target }: { offers: Offer[]; target: Question['target'] }): VNode | null {
  const ask = useContext(Asking);
  if (!ask || offers.length === 0) return null;
  return (
    <div class="buttons">
      {offers.map((offer, index) => (
        <button
          key={JSON.stringify(offer)}
          type="button"
          class={`button clip ${index === 0 && offer.type !== 'cancel' ? 'primary' : ''}`}
          onClick={() => ask({ offer, target })}
        >
          {labelOf(offer)}…
        </button>
      ))}
    </div>
  );
}
