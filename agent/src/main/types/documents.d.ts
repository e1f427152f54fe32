// The agent's JSON, as far as the page reads it. The comment on each interface names the Java
// class, and DashboardTypesTest holds each field against it. An optional field is missing from
// some answers, or from older reports.

type Figure = number | null;

/** HeaderJson.Agent */
interface Agent {
  app: string;
  pid: Figure;
  java: string | null;
  observedMillis: Figure;
  hookErrors: Figure;
  degraded: string[];
}

/** JvmJson */
interface Jvm {
  gcShare: Figure;
  stallShare: Figure;
  throttledShare: Figure;
  cpuCores: Figure;
  threads: Figure;
}

/** SettingsJson */
interface Settings {
  core?: Figure;
  max?: Figure;
  queueCapacity?: Figure;
  keepAliveMillis?: Figure;
  allowCoreTimeout?: boolean | null;
  rejection?: string | null;
}

/** PoolJson.Threads */
interface PoolThreads {
  size: Figure;
  active: Figure;
  working?: Figure;
  awaitingWork?: Figure;
  blocked?: Figure;
  ceiling: Figure;
}

/** PoolJson.Queue */
interface Queue {
  type: string | null;
  size: Figure;
  due: Figure;
  requestedCapacity: Figure;
  oldestWaitMillis?: Figure;
}

/** PoolJson.Tasks */
interface Tasks {
  submitted: Figure;
  completed: Figure;
  failed: Figure;
  rejected: Figure;
}

/** PoolJson.PerSecond */
interface PerSecond {
  submitted: Figure;
  completed: Figure;
}

/** TimingJson.Bar */
interface Bar {
  upToMillis: number;
  count: number;
}

/** TimingJson.WithBuckets */
interface Timing {
  samples: Figure;
  meanMillis: Figure;
  p50Millis: Figure;
  p95Millis: Figure;
  p99Millis: Figure;
  maxMillis: Figure;
  buckets?: Bar[];
}

/** HistoryJson */
interface RowHistory {
  until: string;
  submitted: Figure[];
  completed: Figure[];
  rejected: Figure[];
  queued: Figure[];
  threads: Figure[];
  active: Figure[];
  meanWaitMillis: Figure[];
  meanRunMillis: Figure[];
}

/** HistoryExcerptJson */
interface HistoryExcerpt {
  pool: string;
  history: RowHistory;
}

/** StatsJson.PoolWithHistory */
interface Pool {
  name: string;
  kind: string;
  state: string;
  createdBy: string | null;
  instances: number;
  rank?: Figure;
  quiet?: boolean;
  settings: Settings;
  threads: PoolThreads;
  queue: Queue;
  tasks: Tasks;
  perSecond: PerSecond;
  queueWait: Timing;
  runTime: Timing;
  history?: RowHistory;
}

/** PoolDetailJson.Share */
interface Share {
  cause: string;
  library?: string | null;
  frame?: string | null;
  share: number;
}

/** PoolDetailJson.Lock */
interface WantedLock {
  name: string;
  holder: string | null;
  cause: string | null;
  frame: string | null;
  stack: string[] | null;
}

/** PoolDetailJson.TaskType */
interface TaskType {
  name: string;
  submittedAt: string | null;
  tasks: Tasks;
  perSecond: PerSecond;
  queueWait: Timing;
  runTime: Timing;
  time: Share[] | null;
}

/** PoolDetailJson.Sample */
interface Sample {
  time: string;
  sameTask: boolean;
  cause: string;
  frame: string | null;
  stack: string[] | null;
}

/** PoolDetailJson.Worker */
interface PoolWorker {
  thread: string;
  threadId: number;
  state: string;
  busy: boolean;
  task: string | null;
  runningMillis: Figure;
  runningAtLeast: boolean;
  sample: Sample | null;
}

/** PoolDetailJson */
interface PoolDetail extends Pool {
  time: Share[] | null;
  timeSamples: Figure;
  lock: WantedLock | null;
  taskTypes: TaskType[];
  workers: PoolWorker[];
  history: RowHistory;
}

/** ThreadGroupJson.Threads */
interface GroupThreads {
  size: number;
  working: Figure;
}

/** ThreadGroupJson.WithHistory */
interface Group {
  name: string;
  virtual: boolean;
  rank?: Figure;
  quiet: boolean;
  threads: GroupThreads;
  cpuCores: Figure;
  longestStillMillis: Figure;
  time: Share[] | null;
  history?: RowHistory;
}

/** ThreadGroupDetailJson.Place */
interface Place {
  threads: number;
  working: boolean;
  cause: string;
  library: string | null;
  frame: string | null;
  thread: string;
  stillMillis: number;
  stack: string[];
}

/** ThreadGroupDetailJson */
interface GroupDetail extends Group {
  history: RowHistory;
  places: Place[];
}

/** FindingJson.LinkWithStack */
interface Link {
  threads: number;
  cause: string;
  library: string | null;
  frame: string | null;
  peer: string | null;
  inferred: boolean;
  stack?: string[] | null;
}

/** FindingJson.Evidence */
interface Evidence extends Record<string, unknown> {
  partOf?: string;
  frame?: string | null;
  stack?: string[];
  time?: Record<string, number>;
}

/** FindingJson.AtPeak */
interface Peak {
  time: string;
  severity: string;
  summary: string;
  advice: string;
  evidence: Evidence;
  chain: Link[];
}

/** FindingJson */
interface Finding {
  id: string;
  rule: string;
  title?: string;
  severity: string;
  pool: string;
  otherPools: string[];
  summary: string;
  advice: string;
  evidence: Evidence;
  chain?: Link[];
  tests?: string[] | null;
  since: string | null;
  resolved: string | null;
  peak?: Peak | null;
}

/** ChangeJson */
interface Change {
  id: number;
  time: string;
  pool: string;
  operator: string;
  source: string;
  before: Settings;
  after: Settings;
  reason: string | null;
  warnings: string[];
  expires: string | null;
  undoes: Figure;
  undoneBy: Figure;
}

/** AdviceJson.Predicted */
interface Predicted {
  waitP95Millis: Figure;
  rejectedShare: Figure;
  utilization: Figure;
}

/** AdviceJson */
interface Advice {
  recommended?: Settings | null;
  predicted?: Predicted;
  reason: string;
}

/** TuningJson.Step */
interface TuningStep {
  time: string;
  threads: number;
  throughput: Figure;
  waitP95Millis: Figure;
  runMillis: Figure;
  decision: string;
  nextThreads: number;
  reason: string;
}

/** TuningJson */
interface Tuning {
  id: number;
  pool: string;
  state: string;
  summary: string | null;
  operator: string;
  since: string;
  until: string | null;
  maxThreads: number;
  waitP95Millis: number;
  steps: TuningStep[];
  dropped: number;
}

/** FailuresJson.Dropped */
interface DroppedFutures {
  pool: string;
  task: string | null;
  policy: string;
  submittedAt: string | null;
  count: number;
  first: string;
  last: string;
}

/** FailuresJson.Failure */
interface Failure {
  pool: string;
  task: string | null;
  exception: string;
  message: string | null;
  thrownAt: string | null;
  submittedAt: string | null;
  count: number;
  swallowed: number;
  unread: number;
  endedSchedules: number;
  first: string;
  last: string;
  stack: string;
}

/** LeaksJson.Entry */
interface Leak {
  pool: string;
  task: string | null;
  threadLocal: string;
  valueType: string | null;
  setAt: string | null;
  kind: string;
  count: number;
}

/** StacksJson.Frame */
interface Frame {
  frame: string;
  application: boolean;
}

/** StacksJson.Stack */
interface Stack {
  pool: string;
  threads: number;
  cause: string;
  entry: string | null;
  whole: boolean;
  frames: number[];
}

/** StacksJson */
interface Stacks {
  frames: Frame[];
  stacks: Stack[];
}

/** ReportJson */
interface SilentFailures {
  failures: Failure[];
  droppedFutures: DroppedFutures[];
  leaks: Leak[];
  caches: Leak[];
}

/** ReportJson */
interface Verdict {
  verdict?: string;
  findings: Finding[];
  tooEarly?: string[];
  unclear?: string[];
  blindSpots?: string[];
  stacksSeen?: Figure;
}

/** StatsJson */
interface Stats {
  time: string | null;
  agent: Agent;
  pools: Pool[];
  threadGroups: Group[];
  jvm?: Jvm;
}

/** ChangeJson.Listing */
interface ChangeLog {
  changes: Change[];
  control?: string;
}

/** ReportJson */
interface SavedParts {
  resolvedFindings: Finding[];
  pools: PoolDetail[];
  threadGroups?: GroupDetail[];
  advice?: (Advice & Pick<Tuning, "pool">)[];
  tunings?: Tuning[];
  earlierHistory?: HistoryExcerpt[];
}
