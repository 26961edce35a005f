/** Minimal server messages, and a WebSocket that a test controls. */

const createSeat = (name, team) => ({ name, team, level: null, joins_next_deal: false });

export function createTable(changes) {
  return {
    id: "table",
    phase: "playing",
    solo: true,
    you: 0,
    player: "ann",
    seats: ["Ann", "Wren", "Lark", "Jay"].map(createSeat),
    result_names: ["Ann", "Wren", "Lark", "Jay"],
    settings: { help_allowed: true },
    rules: { target: 100 },
    hand_size: 13,
    sheet: [],
    totals: [0, 0, 0, 0],
    winners: [],
    next_commitment: "commitment",
    ...changes,
  };
}

/** Seat 0 is to follow a club. */
export function createDeal(changes) {
  return {
    id: 1,
    number: 0,
    step: 1,
    phase: "playing",
    passing: "left",
    pass_size: 3,
    pass_to: [1],
    waiting: [],
    turn: 0,
    trick: [{ seat: 3, card: "2C" }],
    hand: ["5C", "AC", "2H", "QS"],
    legal: ["5C", "AC"],
    reasons: { "2H": "You must follow suit.", QS: "You must follow suit." },
    clock_ms: null,
    next_deal_ms: null,
    ...changes,
  };
}

export const createPassingDeal = (changes) =>
  createDeal({
    phase: "passing",
    step: 0,
    turn: null,
    trick: [],
    legal: [],
    waiting: [0, 1],
    ...changes,
  });

export class FakeSocket {
  readyState = WebSocket.OPEN;
  sentCommands = [];

  send(text) {
    this.sentCommands.push(JSON.parse(text));
  }

  close() {
    this.readyState = WebSocket.CLOSED;
  }

  receive(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }

  getSent(type) {
    return this.sentCommands.filter((command) => command.type === type);
  }
}

/** Returns the sockets created so far, and the factory that appends to them. */
export function createSocketFactory() {
  const sockets = [];
  const createSocket = () => {
    sockets.push(new FakeSocket());
    return sockets.at(-1);
  };
  return { sockets, createSocket };
}

export const flushPromises = () => new Promise(setImmediate);
