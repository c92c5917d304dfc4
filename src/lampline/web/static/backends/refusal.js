// @ts-check

/** A failure with a message for the user. */
export class Refusal extends Error {}

export class ServerAway extends Refusal {
  constructor() {
    super("the server is not running");
  }
}
