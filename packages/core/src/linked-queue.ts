/** A value's place in a queue. */
export class QueuePlace<Value> {
  readonly value: Value | undefined;
  previous: QueuePlace<Value> = this;
  next: QueuePlace<Value> = this;

  constructor(value?: Value) {
    this.value = value;
  }

  /** Leaves the queue. Harmless a second time. */
  leave(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
    this.previous = this.next = this;
  }
}

/**
 * A queue that any member can leave in constant time. It suits what joins and leaves with each call: a Set would hash
 * each member and rebuild its table as it empties, and its first member gets slower to find with each deletion.
 */
export class LinkedQueue<Value> {
  readonly #ends = new QueuePlace<Value>();

  get first(): Value | undefined {
    return this.#ends.next.value;
  }

  get isEmpty(): boolean {
    return this.#ends.next === this.#ends;
  }

  join(value: Value): QueuePlace<Value> {
    const place = new QueuePlace(value);
    place.previous = this.#ends.previous;
    place.next = this.#ends;
    place.previous.next = place;
    this.#ends.previous = place;
    return place;
  }

  /** Its present members, the first to join first. */
  list(): Value[] {
    const values: Value[] = [];
    for (let place = this.#ends.next; place !== this.#ends; place = place.next) values.push(place.value as Value);
    return values;
  }
}
