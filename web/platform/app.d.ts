/** How the answer to a download or a job gets back to C++. */
export interface Replies {
  /** Bytes so far for a download; a share of the runtime for a job. */
  progress(id: number, amount: number): void;
  finish(id: number, content: Uint8Array | string): void;
  fail(id: number, message: string): void;
  isWanted(id: number): boolean;
}

export interface OpenedFile {
  /** With its folder, if it was dropped in one. */
  path: string;
  content: Uint8Array | string;
  picture?: ImageData;
}

/** In CSS pixels. It is `inView` if none of it is scrolled or cut off. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  inView: boolean;
}

/** What exports.cpp binds. */
export interface App extends Replies {
  start(catalog: string, regularFont: Uint8Array, mediumFont: Uint8Array, mac: boolean): void;
  /** Draws a frame, and says whether another is needed. */
  frame(): boolean;
  inputQueued(): boolean;
  /** Has the next frames lay out what has come in. */
  showArrivals(): void;
  restoreGraphics(): void;

  openLink(fragment: string): void;
  openFiles(files: OpenedFile[]): void;
  receiveWork(records: [key: string, bytes?: Uint8Array][]): void;
  migrateLists(lists: [key: string, levels: string][]): void;
  showOfflineCopy(status: string, doneBytes: number, totalBytes: number, reason: string): void;
  complain(words: string): void;
  /** 2 for the second press of a double click. */
  notePress(count: number): void;
  undo(redo: boolean): void;
  /** Returns false if no text field took the text. */
  pasteIntoField(text: string): boolean;
  textToCopy(): string;

  /** Level text, or undefined while more must be drawn. Throws if it cannot be. */
  levels(count: number): string | undefined;
  scores(count: number): string | undefined;
  race(): string | undefined;
  controls(): Record<string, Box>;
  subjects(): Record<string, Box>;
  shownText(): string;
  settled(): boolean;
  heapBytes(): number;
}

declare global {
  /** The scripting interface; see docs/page.md. */
  var tilewright: object;
}
