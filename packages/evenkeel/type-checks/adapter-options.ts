// An adapter takes every option of `keel.model`.
import type { ModelGuardOptions } from '../src/adapter.ts';
import type { ModelOptions } from '../src/index.ts';

declare const option: keyof ModelOptions;
option satisfies keyof ModelGuardOptions<object, unknown>;
