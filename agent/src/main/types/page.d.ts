// What the page's modules hand each other.

type Content = Described | string | number | false | null | undefined | Content[];
type FieldEvent = Event & { target: HTMLInputElement };

interface Props {
  /** Tells an element from its siblings. */
  key?: string | number;
  class?: string | false | null;
  style?: Partial<CSSStyleDeclaration>;
  /** Fills the element by itself, once the page is laid out. */
  draw?: (element: HTMLElement) => void;
  /** Gives the content, and is not asked while the element is out of view. */
  lazy?: () => Content;
  oninput?: (event: FieldEvent) => unknown;
  onchange?: (event: FieldEvent) => unknown;
  onsubmit?: (event: Event) => unknown;
  ontoggle?: (event: Event & { target: HTMLDetailsElement }) => unknown;
  [attribute: string]: unknown;
}

interface Described {
  tag: string;
  props: Props;
  children: (Described | string)[];
}

/** What every page needs. */
interface Overview extends Stats, Verdict, ChangeLog {
  resolvedFindings: Finding[];
  /** Set in a saved report, as the header words it. */
  saved?: string;
  /** Which thread dumps it was made from. */
  dumps?: string;
}

type SavedReport = Omit<Overview, "pools" | "threadGroups" | "changes"> &
  SavedParts &
  Partial<SilentFailures & Stacks & ChangeLog>;

/** A live agent, or a report. What it lacks is null or empty. */
interface Source {
  overview(historySeconds?: number): Promise<Overview>;
  pool(name: string): Promise<PoolDetail | null>;
  group(name: string): Promise<GroupDetail | null>;
  failures(): Promise<Silent>;
  stacks(row?: string): Promise<Stacks | null>;
  advice(pool: string, aimMillis: number): Promise<Advice | null>;
  tunings(): Promise<Tuning[]>;
  earlierHistory(): Promise<HistoryExcerpt[]>;
}

interface Silent extends SilentFailures {
  /** A token would show the exceptions' messages. */
  hidesMessages: boolean;
}

/** A route, with what was loaded for it. */
interface Page {
  overview: Overview;
  view(): Content;
}

interface Trouble {
  kind: "locked" | "gone" | "slow" | "refused" | "restarted";
  message?: string;
}

/** A line on the charts. */
interface Mark {
  time: string;
  label: string;
  colour: string;
}

type Line = Exclude<keyof RowHistory, "until">;
type SettingName = keyof Settings;

interface Refused {
  reason: string;
  needsForce: boolean;
}

/** The resize form of one pool. */
interface Draft {
  typed: Partial<Record<SettingName, string>>;
  /** The pool's settings, and the log's last id, when the first field was edited. */
  seen: { settings: Settings; lastChange: number } | null;
  forSeconds: string;
  reason: string;
  force: boolean;
  mayForce: boolean;
  waiting: boolean;
  outcome: {
    preview?: Change;
    /** The warnings that the preview before did not have. */
    news?: string[];
    applied?: Change;
    refusal?: string;
    unchanged?: boolean;
  } | null;
}

interface TuningForm {
  maxThreads?: string;
  forSeconds?: string;
  force?: boolean;
  refused?: Refused | null;
}

interface HeldWorkers {
  /** By thread id, as they were when their stacks were opened. */
  open: Map<number, PoolWorker>;
  /** The ids, in the order that stays while a stack is open or the pointer is over the rows. */
  order: number[];
  pointedAt: boolean;
}

interface FlameView {
  /** The keys of the boxes from the top to the one that is zoomed into. */
  zoom: string[];
  search: string;
  byEntry: boolean;
  allFrames: boolean;
}

interface FlameNode {
  key: string;
  label: string;
  title: string;
  kind: string;
  threads: number;
  matches: boolean;
  children: Map<string, FlameNode>;
}

/** The part of uPlot that the page uses. */
declare class uPlot {
  constructor(options: object, data: Figure[][], element: HTMLElement);
  readonly width: number;
  readonly data: Figure[][];
  readonly ctx: CanvasRenderingContext2D;
  readonly bbox: { left: number; top: number; width: number; height: number };
  setSize(size: { width: number; height: number }): void;
  setData(data: Figure[][]): void;
  valToPos(value: number, scale: string, inCanvasPixels: boolean): number;
  destroy(): void;
}

/** In seconds since 1970, both ends included. */
interface Span {
  from: number;
  to: number;
}

interface Chart {
  lines: Line[];
  columns: Figure[][];
  span: Span;
  format(value: Figure): string;
  marks: Mark[];
  /** It is taller than the others, and has the marks' labels. */
  isMain: boolean;
}
