// The messages that the page sends and reads, as bytes. docs/protocol.md describes each.

const VERSION = 1;
const HEADER_SIZE = 5;
const TOKEN_SIZE = 16;
const MAX_CODE_SIZE = 64;
const MAX_WISH_SIZE = 255;
const LONGEST_TAIL_SIZE = 11;
const BUTTONS_ALWAYS_SENT = 8;

const TYPES = /** @type {const} */ ({
  hello: 1, welcome: 2, refusal: 3, attach: 4, goodbye: 5, input: 6,
  view: 7, frame: 8, ack: 10, status: 11, event: 12, ticket: 14, wish: 15,
});

export const MOST_ROWS = 10;
export const BUTTONS = [
  "dash", "turn", "recentre", "confirm", "pause", "view", "hints", "restart", "menu",
  ...Array.from({ length: MOST_ROWS }, (_, row) => `row${row}`),
];
const PHASES = /** @type {const} */ (["title", "countdown", "playing", "paused", "won", "timeUp"]);
const REFUSALS = /** @type {const} */ (["wrongCode", "tooManyGuesses", "full", "version", "noSeat"]);
const EVENTS = /** @type {const} */ (["pickup", "bump", "milestone", "won"]);
const STAGES = /** @type {const} */ (["visiting", "waiting", "called", "playing", "finished"]);
const REMARKS = /** @type {const} */ ([
  "", "passedOver", "missed", "addressFull", "queueFull", "removed", "newcomersFirst",
]);
const VERDICTS = /** @type {const} */ (["", "nameEmpty", "nameTooLong", "nameBlocked", "nameTaken"]);
const WISHES = /** @type {const} */ (["join", "leave", "ready", "setUp", "rename", "draw", "cheer"]);
const DRAWINGS = /** @type {const} */ ([
  "closed", "open", "tryAgain", "tooSoon", "held", "queued", "dropped", "rolledUp", "removed",
]);

/**
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number]} Triple
 * @typedef {{sequence: number, accel: Triple | null, stick: Pair | null, touching: boolean,
 *   stroke: number, touchStart: Pair, touch: Pair, presses: number[]}} Input
 * @typedef {{hintsOff: boolean, offersRestart: boolean, teachesRoll: boolean, teachesLook: boolean,
 *   nearMissM: number, nearMissName: string, hint: string}} Coaching
 * @typedef {{phase: typeof PHASES[number], steering: boolean, countsDown: boolean, seconds: number,
 *   diameterM: number, progress: number, picked: number, move: Pair, message: string,
 *   coaching: Coaching} & ReturnType<typeof readHome> & ReturnType<typeof readWords>} Status
 * @typedef {ReturnType<typeof readTicket>} Ticket
 * @typedef {typeof WISHES[number]} WishKind
 * @typedef {{color: number, points: Pair[]}} Stroke
 * @typedef {{type: "welcome", token: string, httpsPort: number, visit: number}} Welcome
 * @typedef {{type: "refusal", reason: typeof REFUSALS[number] | undefined, text: string}} Refusal
 * @typedef {{type: "frame", number: number, png: Uint8Array<ArrayBuffer>}} Frame
 * @typedef {{type: "event", kind: typeof EVENTS[number] | undefined, strength: number}} GameEvent
 * @typedef {Welcome | Refusal | Frame | GameEvent | {type: "goodbye"}
 *   | {type: "input", input: Input} | {type: "status", status: Status}
 *   | {type: "ticket", ticket: Ticket}} Message
 */

/** @param {Iterable<number>} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Anything but 32 hex digits is no token. @param {string} token */
function tokenBytes(token) {
  const pairs = /^[0-9a-f]{32}$/.test(token) ? token.match(/../g) : null;
  return pairs ? pairs.map((pair) => parseInt(pair, 16)) : Array(TOKEN_SIZE).fill(0);
}

/** @param {number} value */
const u16 = (value) => [(value >>> 8) & 255, value & 255];
/** @param {number} value */
const u32 = (value) => [...u16(value >>> 16), ...u16(value)];
/** @param {number[]} values */
const floats = (values) => [...new Uint32Array(Float32Array.from(values).buffer)].flatMap(u32);
/** @param {number[]} bytes */
const counted = (bytes) => [bytes.length, ...bytes];
/** @param {number[]} presses */
const trimmed = (presses) =>
  presses.filter((_, at) => at < BUTTONS_ALWAYS_SENT || presses.slice(at).some(Boolean));
/** @param {number} type @param {...(number | number[])} fields */
function message(type, ...fields) {
  const body = fields.flat();
  return [type, ...u32(body.length), ...body];
}

export const write = {
  /** @param {string} token @param {string} code @param {string} language */
  hello(token, code, language = "") {
    const text = [...new TextEncoder().encode(code)].slice(0, MAX_CODE_SIZE);
    const tag = [...new TextEncoder().encode(language)];
    return message(TYPES.hello, VERSION, VERSION, tokenBytes(token), counted(text), counted(tag));
  },
  /** @param {string} token @param {number} visit */
  attach: (token, visit) => message(TYPES.attach, tokenBytes(token), u32(visit)),
  /** @param {Pair} size */
  view: ([width, height], framesPerS = 0) => message(TYPES.view, u16(width), u16(height), framesPerS),
  /** @param {number} number @param {WishKind} kind @param {Stroke} stroke */
  wish(number, kind, text = "", stroke = { color: 0, points: [] }) {
    const bytes = new Uint8Array(MAX_WISH_SIZE);
    const { written } = new TextEncoder().encodeInto(text, bytes); // whole characters only
    const fields = [u32(number), WISHES.indexOf(kind), counted([...bytes.subarray(0, written)])];
    return message(TYPES.wish, ...fields, u32(stroke.color), stroke.points.length, stroke.points.flat());
  },
  /** @param {number} frameNumber */
  ack: (frameNumber) => message(TYPES.ack, u32(frameNumber)),
  /** @param {Input} input */
  input: (input) =>
    message(
      TYPES.input,
      u32(input.sequence),
      Number(input.accel !== null), floats(input.accel ?? [0, 0, 0]),
      Number(input.stick !== null), floats(input.stick ?? [0, 0]),
      Number(input.touching), input.stroke & 255, floats(input.touchStart), floats(input.touch),
      counted(trimmed(input.presses.map((count) => count & 255))),
    ),
};

/** Reads one message's fields in order, and throws a RangeError past their end. */
class Fields {
  /** @param {DataView<ArrayBuffer>} view */
  constructor(view) {
    this.view = view;
    this.offset = 0;
  }

  /** @param {number} size */
  advance(size) {
    this.offset += size;
    if (this.offset > this.view.byteLength) throw new RangeError("a field is missing");
    return this.offset - size;
  }

  u8() { return this.view.getUint8(this.advance(1)); }
  u16() { return this.view.getUint16(this.advance(2)); }
  u32() { return this.view.getUint32(this.advance(4)); }
  float() { return this.view.getFloat32(this.advance(4)); }
  flag() { return this.u8() !== 0; }
  /** @returns {Pair} */
  pair() { return [this.float(), this.float()]; }
  /** @param {number} size */
  bytes(size) { return new Uint8Array(this.view.buffer, this.view.byteOffset + this.advance(size), size); }
  text() { return new TextDecoder().decode(this.bytes(this.u8())); }
}

/** @param {Fields} fields @returns {Input} */
function readInput(fields) {
  const sequence = fields.u32();
  const hasAccel = fields.flag();
  const accel = /** @type {Triple} */ ([...fields.pair(), fields.float()]);
  const hasStick = fields.flag();
  const stick = fields.pair();
  return {
    sequence,
    accel: hasAccel ? accel : null,
    stick: hasStick ? stick : null,
    touching: fields.flag(),
    stroke: fields.u8(),
    touchStart: fields.pair(),
    touch: fields.pair(),
    presses: [...fields.bytes(fields.u8())],
  };
}

/** A status may end early, and is then all zeros. @param {Fields} fields */
const orZeros = (fields) =>
  fields.offset < fields.view.byteLength ? fields : new Fields(new DataView(new ArrayBuffer(LONGEST_TAIL_SIZE)));

/** @param {Fields} fields */
const readRows = (fields) =>
  Array.from({ length: fields.u8() }, () => ({ label: fields.text(), detail: fields.text(), picture: fields.text() }));

/** @param {Fields} fields */
const readWords = (fields) => ({
  cards: readRows(fields), reducesMotion: fields.flag(), goal: fields.text(), headline: fields.text(), summary: fields.text(),
  speech: orZeros(fields).text(),
});

/** @param {Fields} fields */
function readHome(fields) {
  return {
    hidesClock: fields.flag(),
    player: fields.u8(),
    menu: {
      offered: fields.flag(),
      showsPicture: fields.flag(),
      title: fields.text(),
      rows: readRows(fields).slice(0, MOST_ROWS),
    },
  };
}

/** @param {Fields} fields @returns {Coaching} */
function readCoaching(fields) {
  return {
    hintsOff: fields.flag(),
    offersRestart: fields.flag(),
    teachesRoll: fields.flag(),
    teachesLook: fields.flag(),
    nearMissM: fields.float(),
    nearMissName: fields.text(),
    hint: fields.text(),
  };
}

/** @param {Fields} fields */
function readTicket(fields) {
  const ticket = {
    stage: STAGES[fields.u8()] ?? "waiting",
    remark: REMARKS[fields.u8()] ?? "",
    house: fields.flag(),
    settingUp: fields.flag(),
    place: fields.u16(),
    seconds: fields.float(),
    wish: fields.u32(),
    nameVerdict: VERDICTS[fields.u8()] ?? "nameBlocked",
    name: fields.text(),
    result: {
      score: fields.u32(),
      won: fields.flag(),
      diameterM: fields.float(),
      picked: fields.u32(),
      rank: fields.u16(),
      rankOf: fields.u16(),
      likeness: fields.text(),
      haul: fields.text(),
    },
    takesCheers: orZeros(fields).flag(),
    drawing: DRAWINGS[orZeros(fields).u8()] ?? "closed",
  };
  const tail = orZeros(fields);
  const [hasAnswered, rank, rankOf] = [tail.flag(), tail.u32(), tail.u32()];
  const result = { ...ticket.result, ...(rank ? { rank, rankOf } : {}), winner: tail.text(), summary: tail.text() };
  return { ...ticket, hasAnswered, result };
}

/** @type {Record<number, ((fields: Fields) => Message) | undefined>} */
const READERS = {
  [TYPES.welcome]: (fields) => {
    fields.u8(); // the version, which can only be the one offered
    const token = toHex(fields.bytes(TOKEN_SIZE));
    return { type: "welcome", token, httpsPort: fields.u16(), visit: orZeros(fields).u32() };
  },
  [TYPES.refusal]: (fields) => ({ type: "refusal", reason: REFUSALS[fields.u8()], text: fields.text() }),
  [TYPES.goodbye]: () => ({ type: "goodbye" }),
  [TYPES.input]: (fields) => ({ type: "input", input: readInput(fields) }),
  [TYPES.frame]: (fields) => {
    const number = fields.u32();
    fields.u32(); // the input that it reflects
    return { type: "frame", number, png: fields.bytes(fields.u32()) };
  },
  [TYPES.status]: (fields) => ({
    type: "status",
    status: {
      phase: PHASES[fields.u8()] ?? "playing",
      steering: fields.flag(),
      countsDown: fields.flag(),
      seconds: fields.float(),
      diameterM: fields.float(),
      progress: fields.float(),
      picked: fields.u32(),
      move: fields.pair(),
      message: fields.text(),
      coaching: readCoaching(orZeros(fields)),
      ...readHome(orZeros(fields)),
      ...readWords(orZeros(fields)),
    },
  }),
  [TYPES.event]: (fields) => ({ type: "event", kind: EVENTS[fields.u8()], strength: fields.float() }),
  [TYPES.ticket]: (fields) => ({ type: "ticket", ticket: readTicket(fields) }),
};

/**
 * Passes over unknown types, trailing fields, and messages that are cut short.
 * @param {ArrayBuffer} buffer
 */
export function read(buffer) {
  const envelope = new Fields(new DataView(buffer));
  /** @type {Message[]} */
  const messages = [];
  while (buffer.byteLength - envelope.offset >= HEADER_SIZE) {
    const reader = READERS[envelope.u8()];
    try {
      const size = envelope.u32();
      const fields = new Fields(new DataView(buffer, envelope.advance(size), size));
      if (reader) messages.push(reader(fields));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return messages;
}
