import { createHash } from 'node:crypto';
import { type Clock, inBackground } from '@evenkeel/core';
import { Board, type Notice, SILENT_MS, type Snapshots } from './board.ts';
import { fairShare } from './fair-share.ts';
import type { Group } from './group.ts';
import type { Health } from './health.ts';

const FIRST_SYNC_MS = 30;
const SYNC_MS = 400;

interface Watched {
  /** A hash, since a key may hold a tenant or a part of a call's input. */
  name: string;
  usedAt: number;
}

/** `starts` is how many attempts the group had made at the last post. */
type WatchedGroup = Watched & { starts: number };

const nameOf = (key: string): string => createHash('sha256').update(key).digest('base64url').slice(0, 16);

/** Shares stated limits, pauses and open breakers among the processes of one store, in the background. */
export class Fleet {
  readonly #board: Board;
  readonly #clock: Clock;
  readonly #groups = new Map<Group, WatchedGroup>();
  readonly #healths = new Map<Health, Watched>();
  /** Until the next round. Undefined while there is nothing to keep in step. */
  #gapMs: number | undefined;
  #postedAt = -Infinity;
  #isSyncing = false;

  constructor(store: Snapshots, clock: Clock) {
    this.#board = new Board(store);
    this.#clock = clock;
  }

  /** Notes that a call is being made, and keeps its group and its dependency in step with the other processes. */
  watch(groupKey: string, group: Group, healthKey: string, health: Health): void {
    const usedAt = this.#clock.now();
    const known = this.#groups.get(group);
    this.#groups.set(group, { ...(known ?? { name: nameOf(`group ${groupKey}`), starts: group.starts }), usedAt });
    this.#healths.set(health, { name: this.#healths.get(health)?.name ?? nameOf(`health ${healthKey}`), usedAt });
    // Until the others have been heard, or the store has had its chance, one slot is all that is surely free.
    if (!known && group.stated.concurrency < Infinity) group.stated.slots = 1;

    const isAsleep = this.#gapMs === undefined;
    if (!isAsleep && (known || !group.stated.isSet)) return;
    this.#gapMs = FIRST_SYNC_MS;
    if (isAsleep) this.#tick();
    else void this.#sync();
  }

  #tick(): void {
    const gapMs = this.#gapMs ?? SYNC_MS;
    // What is known is applied on time even if the store never answers, so the others' shares run out by themselves.
    if (this.#isSyncing && gapMs >= SYNC_MS / 2) this.#apply();
    const isOver = this.#groups.size + this.#healths.size === 0 && !this.#board.hasPosted;
    this.#gapMs = isOver ? undefined : Math.min(2 * gapMs, SYNC_MS);
    if (isOver) return;
    // Out of step with the others, or the same two would always write at once.
    inBackground(this.#clock).setTimer(() => this.#tick(), gapMs * (0.75 + Math.random() / 2));
    void this.#sync();
  }

  async #sync(): Promise<void> {
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    try {
      await this.#board.read();
      this.#apply();
      const now = this.#clock.now();
      await this.#board.post(this.#notices(now), now);
    } catch {
      // Each process goes on by what it knows itself.
      this.#board.hasPosted = false;
      this.#apply();
    } finally {
      this.#isSyncing = false;
    }
  }

  #notices(now: number): Record<string, Notice> {
    const notices: Record<string, Notice> = {};
    const minutes = Math.max(now - this.#postedAt, SYNC_MS) / 60_000;
    this.#postedAt = now;
    for (const [{ stated, running, queued, starts, learned }, watched] of this.#groups) {
      const { name } = watched;
      const startsPerMinute = (starts - watched.starts) / minutes;
      watched.starts = starts;
      if (stated.isSet) notices[name] = { use: queued > 0 ? 1 : stated.use(startsPerMinute, running, now), running };
      if (learned.pausedUntil > now) notices[name] = { ...notices[name], pausedUntil: learned.pausedUntil };
    }
    for (const [{ openedAt, openUntil }, { name }] of this.#healths)
      if (openUntil > now) notices[name] = { openedAt, openUntil };
    return notices;
  }

  #apply(): void {
    const now = this.#clock.now();
    this.#board.dropExpired(now);
    for (const [group, watched] of this.#groups) this.#applyToGroup(group, watched, now);
    for (const [health, watched] of this.#healths) this.#applyToHealth(health, watched, now);
  }

  #applyToGroup(group: Group, { name, usedAt }: Watched, now: number): void {
    const { stated, learned, running } = group;
    const heard = this.#board.about(name, now);
    for (const { pausedUntil = 0 } of heard) if (pausedUntil > now) learned.pauseUntil(pausedUntil);
    const rivals = heard.filter(({ isLive, use }) => isLive && use !== undefined);
    Object.assign(stated, fairShare({ id: this.#board.id, running, concurrency: stated.concurrency }, rivals, now));
    group.pump();
    // Tokens count for a minute, and the others must go on hearing of them.
    if (group.isIdle && now - usedAt > SILENT_MS && stated.use(0, 0, now) === 0) this.#groups.delete(group);
  }

  #applyToHealth(health: Health, { name, usedAt }: Watched, now: number): void {
    const open = this.#board.about(name, now).find(({ openedAt = 0 }) => openedAt > health.servedAt);
    health.elsewhere = open && { at: Number(open.openedAt), until: Number(open.openUntil) };
    const isOpen = health.openUntil > now || health.openElsewhereMs(now) > 0;
    if (now - usedAt > SILENT_MS && !isOpen) this.#healths.delete(health);
  }
}
