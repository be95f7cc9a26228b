import { isWire } from '../format.ts';

const LEAST_TEMPERATURE = 0.7;

/**
 * A copy of the request that samples, for a model that has repeated itself: decoded greedily, it mostly does so again
 * whatever it is told. A request that states no temperature gets none, as some models refuse it.
 */
export function warmed(request: unknown): unknown {
  if (!isWire(request)) return request;
  const { temperature, config } = request;
  if (typeof temperature === 'number') return { ...request, temperature: Math.max(temperature, LEAST_TEMPERATURE) };
  return typeof config?.temperature === 'number' ? { ...request, config: warmed(config) } : request;
}
