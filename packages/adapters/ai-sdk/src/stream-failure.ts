// A stream that fails must not leave its run to complete for good without its answer.
import { currentBody, type RunningBody } from 'evenkeel/adapter';
import { errorNoter, MODEL } from './chat/masked-errors.ts';
import { forCaller } from './endings.ts';
import { isFromFramework } from './framework-metadata.ts';
import type { CallOptions, StreamPart } from './provider-types.ts';
import { sdkMajor } from './sdk-version.ts';

/** How one streamed call tells its caller how it went. */
export interface StreamReport {
  /** The reply was whole. */
  succeeded(hasToolCalls: boolean): void;
  /** The parts that end the stream. Before there is a stream, it may throw in their place. */
  failed(error: unknown, hasStream: boolean): Iterable<StreamPart>;
}

/** Reported only, an error would leave `text` to resolve. So it is reported, for `onError` and the UI, and then thrown. */
const THROWING: StreamReport = {
  succeeded() {},
  *failed(error) {
    yield { type: 'error', error };
    throw error;
  },
};

/** The bodies whose latest stream called a tool, so that the next one is a later step of the same `streamText`. */
const inToolLoop = new WeakSet<RunningBody>();

const isStandIn = (thrown: unknown): boolean => /^AI_No(?:Output|Object)/.test(Object(thrown).name);

export function streamReport(specificationVersion: string, options: CallOptions): StreamReport {
  const [{ succeeded, failed }, note] = [reportFor(specificationVersion, options), errorNoter(MODEL)];
  return { succeeded, failed: (error, hasStream) => failed(note(error), hasStream) };
}

function reportFor(specificationVersion: string, { prompt, responseFormat }: CallOptions): StreamReport {
  const body = currentBody();
  if (sdkMajor >= 7 || !body || isFromFramework(prompt)) return THROWING;

  // In AI SDK 5 and much of 6, a stream that throws leaves `text` pending for ever. So there it ends in the SDK's own
  // way. Where `text` then resolves, the body fails when it returns, unless it has asked a model again with success.
  const earlier = body.swallowed;
  return {
    succeeded(hasToolCalls) {
      if (body.swallowed === earlier) body.swallowed = undefined;
      if (hasToolCalls) inToolLoop.add(body);
      else inToolLoop.delete(body);
    },
    failed(error, hasStream) {
      const isFirstStep = !inToolLoop.delete(body);
      const wantsObject = responseFormat?.type === 'json';
      // With no output or no object, the SDK rejects its result with an error of its own.
      const rejects = isFirstStep && (wantsObject || !hasStream);
      body.swallowed = { error, ...(rejects && { isStandIn }) };
      if (rejects && !wantsObject) throw error;
      const finish = { type: 'finish', finishReason: { unified: 'error' }, usage: {} } as StreamPart & {
        type: 'finish';
      };
      return [{ type: 'error', error }, forCaller(specificationVersion, finish)];
    },
  };
}
