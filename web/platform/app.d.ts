/** How the answer to a download or a draw gets back to C++. */
export interface Replies {
  /** Bytes so far for a download; a share of the runtime for a draw. */
  progress(id: number, amount: number): void;
  finish(id: number, content: Uint8Array | string): void;
  fail(id: number, message: string): void;
  isWanted(id: number): boolean;
}

/** What exports.cpp binds. */
export interface App extends Replies {
  start(catalog: string, regularFont: Uint8Array, mediumFont: Uint8Array, mac: boolean): void;
  /** Draws a frame, and says whether another is needed. */
  frame(): boolean;
  /** Has the next frames lay out what has come in. */
  showArrivals(): void;
  restoreGraphics(): void;
  openLink(fragment: string): void;
  openFile(name: string, content: Uint8Array | string): void;
  /** Returns false if no text field took the text. */
  pasteIntoField(text: string): boolean;
  textToCopy(): string;
  /** Level text, or undefined while more must be drawn. Throws if it cannot be. */
  levels(count: number): string | undefined;
  scores(count: number): string | undefined;
  race(): string | undefined;
  controls(): Record<string, { x: number; y: number; width: number; height: number }>;
  shownText(): string;
  settled(): boolean;
  heapBytes(): number;
}

declare global {
  /** The scripting interface; see docs/page.md. */
  var tilewright: object;
}
