// The link to the bot, which mends itself. Nothing is ever sent twice: the next view is the truth.

/** @import { Answer } from "./types.js" */

import { isInSight, launchData, sight } from "./telegram.js";
import { text } from "./texts.js";

const PING_MILLISECONDS = 5000;
const ANSWER_MILLISECONDS = 4000;
const CONNECT_MILLISECONDS = 10000;
// The bot closes a socket that has been silent for so long.
const SILENCE_MILLISECONDS = 25000;
const LONGEST_WAIT_MILLISECONDS = 4000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (answer: Answer) => void>} */
  #asked = new Map();
  #lastId = 0;
  #revision = 0;
  #failures = 0;
  #hasEnded = false;
  #timer = 0;
  #sentAt = 0;
  #tableId;
  #receive;
  #onLost;

  /**
   * @param {number | null} tableId
   * @param {(frame: any) => void} receive
   * @param {(failures: number) => void} onLost
   */
  constructor(tableId, receive, onLost) {
    this.#tableId = tableId;
    this.#receive = receive;
    this.#onLost = onLost;
    sight.addEventListener("change", () => this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#lose());
    this.#connect();
  }

  /** @param {number} tableId */
  moveTo(tableId) {
    if (tableId === this.#tableId) return;
    this.#tableId = tableId;
    // A reload must come back to this game, not to the one that the button named.
    history.replaceState(null, "", `?game=${tableId}${location.hash}`);
    this.#connect();
  }

  /**
   * @param {{type: string, [field: string]: unknown}} frame
   * @returns {Promise<Answer>}
   */
  ask(frame) {
    const id = ++this.#lastId;
    if (!this.send({ ...frame, id })) {
      return Promise.resolve({ refusal: "OFFLINE", text: text("offline") });
    }
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  /** @param {object} frame */
  send(frame) {
    const isReady = this.#revision > 0 && this.#socket?.readyState === WebSocket.OPEN;
    if (isReady) this.#write(frame);
    return isReady;
  }

  /** @param {object} frame */
  #write(frame) {
    this.#sentAt = Date.now();
    this.#socket?.send(JSON.stringify(frame));
  }

  #connect() {
    this.#drop();
    const address = new URL("socket", location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#after(CONNECT_MILLISECONDS, () => this.#lose());
    socket.onopen = async () => {
      const { version } = document.body.dataset;
      const proof = { launchData: await launchData(), tableId: this.#tableId, version };
      if (socket === this.#socket) this.#write({ type: "signIn", ...proof });
    };
    socket.onmessage = (event) => this.#onFrame(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
  }

  /** @param {any} frame */
  #onFrame(frame) {
    // Only these prove that our own frames get through, so nothing else puts off a deadline.
    if (frame.type === "pong" || (frame.type === "view" && !this.#revision)) {
      this.#after(PING_MILLISECONDS, () => this.#ping());
    }
    if (frame.type === "view") {
      this.#tableId = frame.tableId;
      this.#revision = frame.revision;
      this.#failures = 0;
    }
    this.#hasEnded ||= frame.type === "ended" && !frame.mayRetry;
    this.#receive(frame);
    if (frame.type === "view" && isInSight()) this.#acknowledge();
    this.#asked.get(frame.id)?.(frame);
    this.#asked.delete(frame.id);
  }

  #acknowledge() {
    this.send({ type: "seen", revision: isInSight() ? this.#revision : 0 });
  }

  /** A sleeping phone's socket can look open and carry nothing. */
  #ping() {
    // A hidden page may be frozen, and would then miss a deadline by its own fault.
    if (!isInSight()) return clearTimeout(this.#timer);
    this.send({ type: "ping" });
    this.#after(ANSWER_MILLISECONDS, () => this.#lose());
  }

  #wake() {
    if (this.#hasEnded) return;
    if (this.#revision && Date.now() - this.#sentAt > SILENCE_MILLISECONDS) {
      this.#lose();
    } else if (this.#revision) {
      this.#acknowledge();
      this.#ping();
    } else if (!this.#socket && isInSight()) {
      this.#connect();
    }
  }

  #lose() {
    this.#drop();
    if (this.#hasEnded) return;
    this.#onLost(++this.#failures);
    const wait = Math.min(100 * 2 ** this.#failures, LONGEST_WAIT_MILLISECONDS);
    // At random, so that a restart is not met by every page at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#wake());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
    this.#revision = 0;
    for (const resolve of this.#asked.values()) resolve({ refusal: "OFFLINE" });
    this.#asked.clear();
  }

  /**
   * The link waits for one thing at a time.
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}
