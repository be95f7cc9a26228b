/** A value's place in a queue. */
export class Place<Value> {
  readonly value: Value | undefined;
  previous: Place<Value> = this;
  next: Place<Value> = this;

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

/** A queue that any member can leave in constant time. A Set's first member gets slower to find with each deletion. */
export class LinkedQueue<Value> {
  readonly #ends = new Place<Value>();

  get first(): Value | undefined {
    return this.#ends.next.value;
  }

  join(value: Value): Place<Value> {
    const place = new Place(value);
    place.previous = this.#ends.previous;
    place.next = this.#ends;
    place.previous.next = place;
    this.#ends.previous = place;
    return place;
  }
}
