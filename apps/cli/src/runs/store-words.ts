import { DEFAULTS, type StoreFlags, schemeOf } from './open-store.ts';

/** The flags that a printed command needs in order to reach the same store. */
export function storeWords({ db, schema }: StoreFlags): string[] {
  const { EVENKEEL_DB = DEFAULTS.db, EVENKEEL_SCHEMA = DEFAULTS.schema } = process.env;
  return [
    // A URL may hold a password.
    ...(db === EVENKEEL_DB ? [] : ['--db', schemeOf(db) ? 'URL' : db]),
    ...(schema === EVENKEEL_SCHEMA ? [] : ['--schema', schema]),
  ];
}
