import type { VNode } from 'preact';
import { cost, count } from '../../src/account/format.ts';
import type { RunRow } from '../../src/console/views.ts';
import { Pill } from '../kit/pill.tsx';
import { addressOf, runAddress } from './address.ts';
import { Age } from './age.tsx';

interface Props {
  rows: RunRow[];
  empty: string;
  /** Gives each row a checkbox. */
  selection?: { has(id: string): boolean; set(rows: RunRow[], isOn: boolean): void };
}

export function RunTable({ rows, empty, selection }: Props): VNode {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const hasTenants = rows.some(({ tenant }) => tenant !== undefined);
  const box = (some: RunRow[], label: string): VNode | undefined =>
    selection && (
      <input
        type="checkbox"
        aria-label={label}
        checked={some.every(({ id }) => selection.has(id))}
        onChange={(event) => selection.set(some, event.currentTarget.checked)}
      />
    );
  return (
    <table class="runs">
      <thead>
        <tr>
          {selection && <th class="tick">{box(rows, 'Select this page')}</th>}
          <th>Run</th>
          <th class="state">Status</th>
          <th class="wide">Cause</th>
          {hasTenants && <th class="wide tenant">Tenant</th>}
          <th class="wide figure">Calls</th>
          <th class="wide figure money">Spend</th>
          <th class="wide figure">Changed</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const { id, title, label, tone, cause, tenant, usage, updatedAt } = row;
          const told = cause !== label && row.status !== 'closed' && cause;
          return (
            <tr key={id} class={selection?.has(id) ? 'selected' : undefined}>
              {selection && <td class="tick">{box([row], `Select ${id}`)}</td>}
              <td>
                <p class="clip">
                  <a href={runAddress(id)}>{id}</a> <span title={title}>{title}</span>
                </p>
                {told && <small class="narrow clip">{told}</small>}
              </td>
              <td>
                <Pill tone={tone}>{label}</Pill>
              </td>
              <td class="wide clip" title={cause}>
                {told}
              </td>
              {hasTenants && (
                <td class="wide clip">
                  {tenant !== undefined && <a href={addressOf('/runs', { tenant })}>{tenant}</a>}
                </td>
              )}
              <td class="wide figure">{usage && count(usage.calls)}</td>
              <td class="wide figure">{usage && cost(usage)}</td>
              <td class="wide figure">
                <Age at={updatedAt} suffix=" ago" />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
