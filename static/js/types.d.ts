// The shapes that the modules share. Only `tsc` reads this.

/** Why a screen was swapped in. A `link` is anything that the player asked for but a move. */
type Cause = "load" | "link" | "back" | "live" | "move" | "cell";

/** One tap or one typed cell, from the moment it is made until the server has answered it. */
interface Entry {
  /** Where it is in localStorage. Keys sort in the order of the taps. */
  key: string;
  at: number;
  /** The same on every try, so that it lands once. */
  sid: string;
  table: string;
  url: string;
  fields: string[][];
  /** What the player would call it. A withdrawal has none, and is not listed. */
  label?: string;
  /** The drawing of the screen that it was made on. */
  visit?: string;
  /** For a cell: its name, and what was typed. */
  cell?: string;
  typed?: string;
  /** For the card keypad: what it takes off a player's board, and what it puts there. */
  edit?: { seat: string; old?: Piece; now?: Piece };
  /** The `sid`s under which this number was sent half typed. */
  replaces?: string[];
  isUndo?: boolean;
  /** The main screen, which its panel gives way to. */
  closes?: string;
  /** It has left the phone, so it may have landed. */
  tried?: boolean;
  /** It was made behind another entry, or has waited for the server. */
  late?: boolean;
  waited?: boolean;
  /** Its table's link leads nowhere. */
  held?: boolean;
  /** Once it is handed back: the server's notice, and whether a cell's was dismissed. */
  notice?: string;
  hushed?: boolean;
}

/** Something in front of a player. Carnuta's have a kind and an ingredient, and Gatitos' a row. */
interface Piece {
  kind?: "card" | "salt" | "token";
  ingredient?: string;
  row?: string;
  points?: number;
  per?: string[];
  double?: boolean;
}

/** The part of htmx's request context that we use, and what we note on it. */
interface HtmxContext {
  sourceElement: HTMLElement;
  target: HTMLElement;
  request: {
    action: string;
    method: string;
    headers: Record<string, string | undefined>;
    body: FormData;
    submitter?: HTMLButtonElement;
    timeout?: number;
    keepalive?: boolean;
  };
  response: { status: number; headers: Headers };
  text: string;
  push?: string;
  replace?: string;
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  cause?: Cause;
  entry?: Entry;
  isNew?: boolean;
  drawn?: boolean;
  handedBack?: boolean;
  /** For a poll: the screen that it was made for. */
  asked?: string;
}

interface HtmxDetail {
  ctx: HtmxContext;
  tasks: { type: string; fragment: DocumentFragment; swapSpec: { style: string } }[];
  history: { type: "push" | "replace"; path: string };
}

declare const htmx: {
  on(name: string, listener: (event: CustomEvent) => unknown): void;
  ajax(method: string, url: string, context: Record<string, unknown>): Promise<void>;
  process(element: Element): void;
};
