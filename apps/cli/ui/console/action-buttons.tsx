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

interface Props {
  offers: Offer[];
  target: Question['target'];
  /** A link to follow before any of the actions. */
  children?: VNode | false;
}

export function ActionButtons({ offers, target, children }: Props): VNode | null {
  const ask = useContext(Asking);
  if (!children && (!ask || offers.length === 0)) return null;
  return (
    <div class="buttons">
      {children}
      {ask &&
        offers.map((offer, index) => (
          <button
            key={JSON.stringify(offer)}
            type="button"
            class={`button clip ${index === 0 && !children && offer.type !== 'cancel' ? 'primary' : ''}`}
            onClick={() => ask({ offer, target })}
          >
            {labelOf(offer)}…
          </button>
        ))}
    </div>
  );
}
