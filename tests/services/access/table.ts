import type { Role } from "@/db/roles";
import { catalogueJson } from "../../catalogue";
import { apiRequest, codexSum, logs } from "../../engine/importers/telemetry-fixtures";
import { costExport } from "../../invoices";
import { chatLog } from "../../logs";
import { CHANGE, CHECK_IN, EXPERIMENT, FREE_RUN, type Home, JANUARY, SPANS, TASKS, TWO_SETS } from "./home";

/**
 * Who may call it: a role, or
 * - `self`: a viewer, who may change their own account, session and keys;
 * - `link`: whoever holds the share link;
 * - `secret`: whoever knows the password or the invitation's token;
 * - `anyone`.
 */
export type Least = Role | "self" | "link" | "secret" | "anyone";

/** `refusal` is for the few that turn the rightful caller away too, and is what they must say. */
export type Row = [least: Least, input?: (home: Home) => unknown, refusal?: RegExp];

const { signal } = new AbortController();
const LOG = chatLog("Hello");
const SCORES = Buffer.from("task_id,outcome\nparser,1");
const NEWCOMER = { name: "Eve", email: "eve@example.com", password: "long enough", workspace: "Eve's" };
const CATALOGUE_FILE = { name: "data.json", bytes: Buffer.from(catalogueJson()) };
const TEXT_RULE = { figuresOnly: false, textDays: 3_650 };
const PRICE = { model: "small", input: 3, output: 4 };
const INVITATION = { label: "Eve", role: "owner", days: 1 };
const JOIN_RULE = { domains: "example.com", role: "member" };
const NO_PROVIDER = /no single sign-on/;
const NO_ROUTE: Row = ["viewer", undefined, /no such route/];

const picked = (h: Home) => ({ ids: [h.trace] });
const subject = (h: Home) => ({ kind: "comparison", id: h.comparison });
const comparing = (h: Home) => ({ traceIds: [h.trace], specs: ["window"] });
const smallModel = (h: Home) => ({ connectionId: h.connection, model: "small" });
const writing = (h: Home) => ({ ...comparing(h), writer: smallModel(h) });
const drafting = (h: Home) => ({ traceId: h.trace, writer: smallModel(h) });
const checking = (h: Home) => ({ ...smallModel(h), strategy: 1, maxUsd: 1 });
const checkingOne = (h: Home) => ({ ...checking(h), comparisonId: h.comparison });
const sharing = (h: Home) => ({ ...subject(h), digest: h.digest, title: "Figures", days: 1 });
const deciding = (h: Home) => ({
  id: h.review,
  agent: "Claude Code",
  item: h.planItem,
  choice: "try",
  ownerId: h.member,
  day: JANUARY.to,
});
const connecting = (h: Home) => ({ id: h.connection, provider: "openai-compatible", baseUrl: h.providerUrl });
const budgeting = (h: Home) => ({ teamId: h.teamWithoutBudget, monthlyUsd: 9 });
const hooking = (h: Home) => ({ url: h.providerUrl, appOrigin: "http://localhost" });
const experimenting = (h: Home) => ({ ...EXPERIMENT, name: "Masking", connectionId: h.connection });
const change = (h: Home) => ({ id: h.change });
const changing = (h: Home) => ({ ...CHANGE, filter: { person: h.person } });
const experiment = (h: Home) => ({ id: h.experiment });
const pausing = (h: Home) => ({ id: h.experiment, status: "paused" });
const paidRun = (h: Home) => ({
  agents: [{ connectionId: h.connection, model: "small" }],
  plan: { ...FREE_RUN.plan, maxUsd: 1 },
});
const pairedRun = (h: Home) => ({ agents: paidRun(h).agents, plan: { source: "long-tasks", histories: 1, maxUsd: 1 } });
const taskRun = (h: Home) => ({
  ...paidRun(h),
  taskFileId: h.taskFile,
  plan: { ...paidRun(h).plan, environment: "tasks" },
});

const scoring = (h: Home) => ({ outcomes: [{ traceId: h.trace, outcome: 1 }] });

function form(fields: Record<string, string | File>) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return [null, data];
}

/** The input is the service's own. */
const service: Record<string, Row> = {
  createExperiment: ["member", experimenting],
  getExperiment: ["viewer", experiment],
  updateExperiment: ["member", pausing],
  changeStage: ["member", (h) => ({ id: h.experiment, stage: "testing" })],
  draftTest: ["viewer", (h) => ({ from: { reportId: h.review, ...h.testedItem } })],
  listTests: ["viewer", () => ({})],
  getPlanItem: ["viewer", (h) => ({ reportId: h.review, ...h.testedItem })],
  relayRequest: ["member", (h) => ({ id: h.experiment, path: ["models"], request: new Request("http://localhost") })],
  buildTrace: ["member", (h) => ({ id: h.conversation })],
  failBuild: ["member", (h) => ({ id: h.conversation })],

  changePassword: ["self", (h) => ({ current: h.password, password: "another one", sessionId: h.viewerSession })],
  createApiKey: ["self", () => ({ name: "CI" })],
  createUploadKey: ["member", () => ({ person: "Eve" })],
  getSyncState: ["member", () => ({ machineId: CHECK_IN.machineId })],
  checkIn: ["member", () => CHECK_IN],
  listMachines: ["viewer"],
  removeMachine: ["member", (h) => ({ id: h.machine })],
  listApiKeys: ["viewer"],
  revokeApiKey: ["member", (h) => ({ id: h.memberKey })],
  createInvitation: ["owner", () => INVITATION],
  listInvitations: ["owner"],
  revokeInvitation: ["owner", (h) => ({ id: h.invitation })],
  getJoinRule: ["owner"],
  setJoinRule: ["owner", () => JOIN_RULE],
  listMembers: ["viewer"],
  removeMember: ["owner", (h) => ({ userId: h.founder })],
  setRole: ["owner", (h) => ({ userId: h.member, role: "owner" })],
  createWorkspace: ["owner", () => ({ name: "Second" })],
  renameWorkspace: ["owner", () => ({ name: "Renamed" })],
  switchWorkspace: ["self", (h) => ({ sessionId: h.viewerSession })],

  setTimeZone: ["owner", () => ({ timeZone: "Asia/Tokyo" })],
  listPeople: ["viewer"],
  addPerson: ["member", () => ({ name: "Cy" })],
  updatePerson: ["member", (h) => ({ id: h.person, teamId: h.team })],
  mergePeople: ["member", (h) => ({ id: h.person, intoId: h.otherPerson })],
  setSeat: ["member", (h) => ({ personId: h.person, agent: "claude-code", monthlyUsd: 100 })],
  removeSeat: ["member", (h) => ({ id: h.seat })],
  listTeams: ["viewer"],
  saveTeam: ["member", (h) => ({ id: h.team, name: "Core" })],
  deleteTeam: ["member", (h) => ({ id: h.team })],
  listProjects: ["viewer"],
  renameProject: ["member", (h) => ({ id: h.project, name: "Shop" })],
  mergeProjects: ["member", (h) => ({ id: h.project, intoId: h.otherProject })],
  getSpend: ["viewer", () => JANUARY],
  getOverview: ["viewer", (h) => ({ ...JANUARY, person: h.person })],
  explainDay: ["viewer", () => ({ day: "2026-01-15" })],
  listSpendRows: ["viewer", () => JANUARY],

  deleteSelected: ["member", (h) => ({ selection: picked(h) })],
  concludeUpload: ["member", (h) => ({ ids: [h.trace], files: [] })],
  forgetUnreadFiles: ["member"],
  listUnreadFiles: ["viewer"],
  deleteTraces: ["member", picked],
  exportStoredTrace: ["viewer", (h) => ({ id: h.trace })],
  findSavings: ["member", (h) => ({ selection: picked(h) })],
  getTrace: ["viewer", (h) => ({ id: h.trace })],
  getTraceProfile: ["viewer", (h) => ({ id: h.trace })],
  giveTraces: ["member", (h) => ({ selection: picked(h), personId: null })],
  knownFiles: ["member", (h) => ({ sha256s: [h.fileHash] })],
  listTraceSteps: ["viewer", (h) => ({ id: h.trace })],
  listTraces: ["viewer"],
  loadTraceVersion: ["viewer", (h) => ({ versionId: h.version })],
  saveSelection: ["member", (h) => ({ selection: picked(h) })],
  tagTraces: ["member", (h) => ({ selection: picked(h), add: ["team=red"] })],
  uploadFile: ["member", () => ({ name: "chat.jsonl", bytes: LOG })],
  viewTraceStep: ["viewer", (h) => ({ id: h.trace })],
  failRebuild: ["member", (h) => ({ id: h.liveTrace })],
  rebuildTrace: ["member", (h) => ({ id: h.liveTrace })],
  receiveSpans: ["member", () => ({ bytes: SPANS, mediaType: "application/json" })],
  deleteSamples: ["member"],
  showsSampleBills: ["viewer", () => ({ of: "budgets", asked: false })],
  findSamples: ["viewer", (h) => ({ comparisonId: h.sampleComparison })],
  loadSamples: ["member"],

  cancelReport: ["member", (h) => ({ id: h.pendingComparison })],
  deleteReport: ["member", (h) => ({ id: h.run })],
  exportReport: ["viewer", (h) => ({ id: h.review })],
  failReport: ["member", (h) => ({ id: h.pendingRun, reason: "Failed." })],
  getDelays: ["viewer", (h) => ({ id: h.pendingRun })],
  getReport: ["viewer", (h) => ({ id: h.comparison })],
  listReports: ["viewer"],
  refreshReport: ["member", (h) => ({ id: h.arms })],
  workOnReport: ["member", (h) => ({ id: h.pendingRun, signal })],

  chooseTraces: ["viewer", (h) => ({ ...picked(h), comparisonId: h.comparison, selectionId: h.selection })],
  compareChoice: ["member", (h) => ({ ...comparing(h), choice: picked(h), leftOut: [] })],
  getBreakdown: ["viewer", (h) => ({ id: h.comparison, strategy: 1, trace: 0 })],
  getComparison: ["viewer", (h) => ({ id: h.comparison })],
  listComparisonSteps: ["viewer", (h) => ({ id: h.comparison, limit: 10 })],
  listActionChecks: ["viewer", (h) => ({ comparisonId: h.comparison })],
  quoteActionCheck: ["member", checkingOne],
  startActionCheck: ["member", checkingOne],
  quoteComparison: ["member", writing],
  draftStateSchema: ["member", drafting, /held no field/],
  startComparison: ["member", comparing],
  viewComparisonStep: ["viewer", (h) => ({ id: h.comparison })],

  loadInvoice: ["member", () => ({ bytes: costExport([15, 1]) })],
  listInvoices: ["viewer"],
  getInvoice: ["viewer", () => JANUARY],
  deleteInvoice: ["member", (h) => ({ id: h.invoice })],

  attachOutcomes: ["member", scoring],
  attachOutcomeFiles: ["member", () => ({ files: [{ name: "results.csv", bytes: SCORES }] })],
  openExperimentReport: ["viewer", experiment],
  getTestResult: ["viewer", experiment],
  getCostSpread: ["viewer", () => ({})],
  checkModelName: ["viewer", (h) => ({ model: "smal", among: { connectionId: h.connection } })],
  countSet: ["viewer", () => ({ set: {} })],
  getArmComparison: ["viewer", (h) => ({ id: h.arms })],
  listArmTrials: ["viewer", (h) => ({ id: h.arms })],
  startArmComparison: ["member", () => TWO_SETS],

  findRunOfTrace: ["viewer", (h) => ({ traceId: h.episode })],
  getRun: ["viewer", (h) => ({ id: h.run })],
  listEpisodes: ["viewer", (h) => ({ id: h.run, arms: [0], page: 1 })],
  listPairs: ["viewer", (h) => ({ id: h.pairedRun, limit: 10 })],
  listTrials: ["viewer", (h) => ({ id: h.pairedRun, modelIndex: 0, page: 1 })],
  listRunSteps: ["viewer", (h) => ({ id: h.run, limit: 10 })],
  quotePaired: ["member", pairedRun],
  quoteRun: ["member", paidRun],
  deleteDueTaskFiles: ["owner"],
  discardTaskFile: ["member", (h) => ({ id: h.taskFile })],
  saveTaskFile: ["member", () => TASKS],
  resumeRun: ["member", (h) => ({ id: h.stoppedRun })],
  startPaired: ["member", pairedRun],
  startRun: ["member", taskRun],

  decide: ["member", deciding],
  getReview: ["viewer", (h) => ({ id: h.review })],
  getCurrentPlan: ["viewer"],
  getSavingOnOffer: ["viewer"],
  getSavings: ["viewer", () => ({ period: JANUARY })],
  listChanges: ["viewer"],
  getChange: ["viewer", change],
  getChangeOptions: ["viewer"],
  recordChange: ["member", changing],
  moveChange: ["member", (h) => ({ id: h.change, day: JANUARY.to })],
  deleteChange: ["member", change],
  refreshStanding: ["member", () => ({ subject: "changes" })],
  workOnStanding: ["member", () => ({ subject: "changes", signal })],
  failStanding: ["member", () => ({ subject: "changes", reason: "It broke." })],
  getReviewOptions: ["viewer"],
  listDecisionOwners: ["viewer"],
  startReview: ["member", () => JANUARY],
  addComment: ["member", (h) => ({ ...subject(h), body: "Hello" })],
  deleteComment: ["member", (h) => ({ id: h.comment })],
  listComments: ["viewer", subject],

  createShare: ["member", sharing],
  listShares: ["viewer"],
  previewShare: ["member", subject],
  revokeShare: ["member", (h) => ({ id: h.share })],

  checkAlerts: ["member", () => ({ signal })],
  countNewAlerts: ["viewer"],
  dismissAlerts: ["member", (h) => ({ ids: [h.alert] })],
  getAlertRules: ["viewer"],
  listAlerts: ["viewer"],
  resendAlert: ["member", (h) => ({ id: h.alert })],
  setAlertRules: ["member", () => ({ quietDays: 3 })],
  createBudget: ["member", budgeting],
  deleteBudget: ["member", (h) => ({ id: h.budget })],
  getBudgetChoices: ["viewer"],
  listBudgets: ["viewer", (h) => ({ id: h.budget })],
  updateBudget: ["member", (h) => ({ id: h.budget, monthlyUsd: 9 })],
  deleteWebhook: ["owner"],
  getWebhook: ["viewer"],
  saveWebhook: ["owner", hooking],
  testWebhook: ["owner"],
  deleteRepeat: ["member", (h) => ({ id: h.repeat })],
  listRepeats: ["viewer"],
  repeatReview: ["member", () => ({ every: "month" })],
  startDueReviews: ["member", () => ({ signal })],
  startReviews: ["member", () => ({ ...JANUARY, every: "month" })],

  deleteConnection: ["owner", (h) => ({ id: h.connection })],
  listConnections: ["viewer"],
  saveConnection: ["owner", connecting],
  testConnection: ["member", (h) => ({ id: h.connection })],
  failRepricing: ["member", () => ({ reason: "Failed." })],
  fetchCatalogue: ["owner"],
  loadCatalogue: ["owner", () => CATALOGUE_FILE],
  removeCatalogue: ["owner"],
  getTextRule: ["viewer"],
  describeText: ["viewer"],
  previewTextRule: ["owner", () => TEXT_RULE],
  setTextRule: ["owner", () => TEXT_RULE],
  deleteDueText: ["owner", () => ({ signal })],
  listPrices: ["viewer"],
  removeModelPrice: ["owner", () => ({ model: "small" })],
  foldTotals: ["member", () => ({ signal })],
  repriceTraces: ["member", () => ({ signal })],
  getUpgrade: ["viewer", () => ({})],
  upgradeWorkspace: ["member", () => ({ signal })],
  failUpgrade: ["member", () => ({ reason: "Failed." })],
  setDiscount: ["owner", () => ({ percent: 10 })],
  setModelPrice: ["owner", () => PRICE],
};

/** The input is the list of arguments. */
const action: Record<string, Row> = {
  beginExperiment: ["member", (h) => [experimenting(h)]],
  moveToStage: ["member", (h) => [{ id: h.experiment, stage: "testing" }]],
  changeExperiment: ["member", (h) => [pausing(h)]],

  joinAsNewAccount: ["secret", (h) => form({ ...NEWCOMER, invitation: h.invitationToken })],
  joinAsSignedIn: ["secret", (h) => form({ invitation: h.invitationToken })],
  setUp: ["anyone", () => form(NEWCOMER), /already has an owner/],
  signIn: ["secret", (h) => form({ email: h.email, password: h.password })],
  signInWithProvider: ["anyone", () => form({}), NO_PROVIDER],
  connectAccount: ["secret", (h) => form({ email: h.email, password: h.password }), NO_PROVIDER],
  saveJoinRule: ["owner", () => [JOIN_RULE]],
  signOut: ["anyone", () => [new FormData()], /sign-in/],
  savePassword: ["self", (h) => [{ current: h.password, password: "another one" }]],
  addApiKey: ["self", () => [{ name: "CI" }]],
  makeSetUpCommand: ["member", () => [{ person: "Eve", hook: true }]],
  forgetMachine: ["member", (h) => [{ id: h.machine }]],
  removeApiKey: ["member", (h) => [{ id: h.memberKey }]],
  addWorkspace: ["owner", () => [{ name: "Second" }]],
  endMembership: ["owner", (h) => [{ userId: h.founder }]],
  invite: ["owner", () => [INVITATION]],
  saveRole: ["owner", (h) => [{ userId: h.member, role: "owner" }]],
  saveWorkspaceName: ["owner", () => [{ name: "Renamed" }]],
  withdrawInvitation: ["owner", (h) => [{ id: h.invitation }]],

  changePerson: ["member", (h) => [{ selection: picked(h), personId: h.member }]],
  changeTags: ["member", () => [{ selection: { filter: {} }, add: ["team=red"] }]],
  compareTraces: ["member", (h) => [{ selection: picked(h) }]],
  endUpload: ["member", (h) => [{ ids: [h.trace], files: [] }]],
  forgetUnread: ["member", () => [{}]],
  removeTrace: ["member", (h) => [{ ids: [h.trace] }]],
  removeTraces: ["member", () => [{ selection: { filter: {} } }]],
  searchTraces: ["member", (h) => [{ selection: picked(h) }]],
  removeSamples: ["member", () => [{}]],
  trySamples: ["member", () => [{}]],
  seeSampleSpend: ["member", () => [{}]],

  createPerson: ["member", () => [{ name: "Cy" }]],
  savePerson: ["member", (h) => [{ id: h.person, teamId: h.team }]],
  mergePerson: ["member", (h) => [{ id: h.person, intoId: h.otherPerson }]],
  saveSeat: ["member", (h) => [{ personId: h.person, agent: "claude-code", monthlyUsd: 100 }]],
  dropSeat: ["member", (h) => [{ id: h.seat }]],
  nameTeam: ["member", (h) => [{ id: h.team, name: "Core" }]],
  removeTeam: ["member", (h) => [{ id: h.team }]],
  nameProject: ["member", (h) => [{ id: h.project, name: "Shop" }]],
  mergeProject: ["member", (h) => [{ id: h.project, intoId: h.otherProject }]],
  saveTimeZone: ["owner", () => [{ timeZone: "Asia/Tokyo" }]],

  recomputeReport: ["member", (h) => [{ id: h.review }]],
  removeReport: ["member", (h) => [h.review]],
  stopReport: ["member", (h) => [{ id: h.pendingReview }]],

  askCheckEstimate: ["member", (h) => [checkingOne(h)]],
  beginActionCheck: ["member", (h) => [checkingOne(h)]],
  askWriterEstimate: ["member", (h) => [writing(h)]],
  askSchemaDraft: ["member", (h) => [drafting(h)], /held no field/],
  beginComparisonOfChoice: ["member", (h) => [{ ...comparing(h), choice: picked(h), leftOut: [] }]],
  beginComparison: ["member", (h) => [comparing(h)]],
  askEstimate: ["member", (h) => [taskRun(h)]],
  askPairedEstimate: ["member", (h) => [pairedRun(h)]],
  continueRun: ["member", (h) => [{ id: h.stoppedRun }]],
  beginPaired: ["member", (h) => [pairedRun(h)]],
  beginRun: ["member", (h) => [paidRun(h)]],

  removeInvoice: ["member", (h) => [{ id: h.invoice }]],

  showExperimentReport: ["viewer", (h) => [{ id: h.experiment }]],
  askModelCheck: ["viewer", () => [{ model: "small", among: "traces" }]],
  removeTaskFile: ["member", (h) => [{ id: h.taskFile }]],
  askSetCount: ["viewer", () => [{ set: {} }]],
  beginArmComparison: ["member", () => [TWO_SETS]],

  beginReview: ["member", () => [JANUARY]],
  postComment: ["member", (h) => [{ kind: "review", id: h.review, body: "Hello" }]],
  removeComment: ["member", (h) => [{ id: h.comment }]],
  saveChange: ["member", (h) => [changing(h)]],
  redateChange: ["member", (h) => [{ id: h.change, day: JANUARY.to }]],
  removeChange: ["member", (h) => [change(h)]],
  workOutAgain: ["member", () => [{ subject: "plan" }]],
  saveDecision: ["member", (h) => [deciding(h)]],
  makeShareLink: ["member", (h) => [sharing(h)]],
  revokeShareLink: ["member", (h) => [{ id: h.share }]],

  addBudget: ["member", (h) => [budgeting(h)]],
  changeBudget: ["member", (h) => [{ id: h.budget, monthlyUsd: 9 }]],
  removeBudget: ["member", (h) => [{ id: h.budget }]],
  markAlertsRead: ["member", (h) => [{ ids: [h.alert] }]],
  sendAlertAgain: ["member", (h) => [{ id: h.alert }]],
  saveAlertRules: ["member", () => [{ quietDays: 3 }]],
  connectWebhook: ["owner", (h) => [hooking(h)]],
  removeWebhook: ["owner", () => [{}]],
  sendTestAlert: ["owner", () => [{}]],
  stopRepeating: ["member", (h) => [{ id: h.repeat }]],

  removeConnection: ["owner", (h) => [{ id: h.connection }]],
  runTest: ["member", (h) => [{ id: h.connection }]],
  saveAndTest: ["owner", (h) => [connecting(h)]],
  dropCatalogue: ["owner", () => [{}]],
  fetchNewestCatalogue: ["owner", () => [{}]],
  removePrice: ["owner", () => [{ model: "small" }]],
  tryTextRule: ["owner", () => [TEXT_RULE]],
  saveTextRule: ["owner", () => [TEXT_RULE]],
  saveDiscount: ["owner", () => [{ percent: 10 }]],
  savePrice: ["owner", () => [PRICE]],
};

/** The input is the path's parameters, with a `query` and a `body` if it needs them. */
const route: Record<string, Row> = {
  "GET /(auth)/sign-in/callback": ["anyone", undefined, NO_PROVIDER],
  "GET /api/health": ["anyone"],
  "GET /api/open": ["anyone", undefined, /sign-in/],
  "GET /api/session": ["anyone"],
  "GET /api/openapi.json": ["anyone"],
  "GET /share/[token]/preview.png": ["link", (h) => ({ token: h.shareToken })],
  "GET /api/exports/[kind]/[id]": ["viewer", (h) => ({ kind: "review", id: h.review, query: "format=json" })],
  "GET /api/exports/trace/[id]": ["viewer", (h) => ({ id: h.trace })],
  "GET /api/uploads": ["member", (h) => ({ query: { sha256: h.fileHash } })],
  "POST /api/uploads": ["member", () => ({ query: "name=chat.jsonl", body: LOG })],
  "POST /api/price-catalogue": ["owner", () => ({ query: "name=data.json", body: CATALOGUE_FILE.bytes })],
  "POST /api/task-files": ["member", () => ({ query: "name=sums.jsonl&environment=tasks", body: TASKS.bytes })],

  "GET /api/exports/spend": ["viewer", () => ({ query: JANUARY })],
  "GET /api/v1/plan": ["viewer"],
  "GET /api/v1/changes": ["viewer"],
  "POST /api/v1/changes": ["member", (h) => ({ body: changing(h) })],
  "GET /api/v1/changes/[id]": ["viewer", change],
  "PATCH /api/v1/changes/[id]": ["member", (h) => ({ id: h.change, body: { day: JANUARY.to } })],
  "DELETE /api/v1/changes/[id]": ["member", change],
  "GET /api/v1/spend": ["viewer", () => ({ query: JANUARY })],
  "GET /api/v1/spend/day": ["viewer", () => ({ query: "day=2026-01-15" })],
  "GET /api/v1/spend/export": ["viewer", () => ({ query: JANUARY })],
  "GET /api/v1/sync": ["member", () => ({ query: { machine: CHECK_IN.machineId } })],
  "POST /api/v1/sync": ["member", () => ({ body: CHECK_IN })],
  "GET /api/v1/traces": ["viewer"],
  "POST /api/v1/traces": ["member", () => ({ body: LOG })],
  "GET /api/v1/traces/[id]": ["viewer", (h) => ({ id: h.trace })],
  "DELETE /api/v1/traces/[id]": ["member", (h) => ({ id: h.trace })],
  "GET /api/v1/traces/[id]/export": ["viewer", (h) => ({ id: h.trace })],
  "POST /api/v1/otlp/v1/logs": ["member", () => ({ body: Buffer.from(JSON.stringify(logs(apiRequest(1)))) })],
  "POST /api/v1/otlp/v1/metrics": [
    "member",
    () => ({ body: Buffer.from(JSON.stringify(codexSum([0, 1], { input: 9 }))) }),
  ],
  "POST /api/v1/otlp/v1/traces": ["member", () => ({ body: SPANS })],

  "GET /api/v1/comparisons": ["viewer"],
  "POST /api/v1/comparisons": ["member", (h) => ({ body: comparing(h) })],
  "GET /api/v1/comparisons/[id]/checks": ["viewer", (h) => ({ id: h.comparison })],
  "POST /api/v1/comparisons/[id]/checks": ["member", (h) => ({ id: h.comparison, body: checking(h) })],
  "POST /api/v1/comparisons/[id]/checks/estimate": ["member", (h) => ({ id: h.comparison, body: checking(h) })],
  "POST /api/v1/checks/[id]/cancel": ["member", (h) => ({ id: h.pendingCheck })],
  "POST /api/v1/comparisons/estimate": ["member", (h) => ({ body: writing(h) })],
  "GET /api/v1/comparisons/[id]": ["viewer", (h) => ({ id: h.comparison })],
  "DELETE /api/v1/comparisons/[id]": ["member", (h) => ({ id: h.comparison })],
  "POST /api/v1/comparisons/[id]/cancel": ["member", (h) => ({ id: h.pendingComparison })],
  "GET /api/v1/comparisons/[id]/export": ["viewer", (h) => ({ id: h.comparison, query: "format=steps" })],
  "GET /api/v1/comparisons/[id]/steps": ["viewer", (h) => ({ id: h.comparison })],

  "POST /api/invoices": ["member", () => ({ body: costExport([15, 1]) })],
  "POST /api/v1/invoices": ["member", () => ({ body: costExport([15, 1]) })],
  "GET /api/v1/invoices": ["viewer"],
  "GET /api/v1/invoices/explained": ["viewer", () => ({ query: JANUARY })],
  "DELETE /api/v1/invoices/[id]": ["member", (h) => ({ id: h.invoice })],

  "POST /api/outcomes": ["member", () => ({ body: form({ file: new File([SCORES], "results.csv") })[1] })],
  "POST /api/v1/outcomes": ["member", (h) => ({ body: scoring(h) })],
  "POST /api/v1/outcomes/file": ["member", () => ({ body: SCORES })],
  "POST /api/v1/experiments/[id]/report": ["member", experiment],
  "GET /api/v1/arm-comparisons": ["viewer"],
  "POST /api/v1/arm-comparisons": ["member", () => ({ body: TWO_SETS })],
  "GET /api/v1/arm-comparisons/[id]": ["viewer", (h) => ({ id: h.arms })],
  "DELETE /api/v1/arm-comparisons/[id]": ["member", (h) => ({ id: h.arms })],
  "POST /api/v1/arm-comparisons/[id]/cancel": ["member", (h) => ({ id: h.pendingArms })],
  "POST /api/v1/arm-comparisons/[id]/refresh": ["member", (h) => ({ id: h.arms })],
  "GET /api/v1/arm-comparisons/[id]/export": ["viewer", (h) => ({ id: h.arms, query: "format=steps" })],
  "GET /api/v1/arm-comparisons/[id]/traces": ["viewer", (h) => ({ id: h.arms })],

  "GET /api/v1/budgets": ["viewer"],
  "GET /api/v1/budgets/choices": ["viewer"],
  "POST /api/v1/budgets": ["member", (h) => ({ body: budgeting(h) })],
  "GET /api/v1/budgets/[id]": ["viewer", (h) => ({ id: h.budget })],
  "PATCH /api/v1/budgets/[id]": ["member", (h) => ({ id: h.budget, body: { monthlyUsd: 9 } })],
  "DELETE /api/v1/budgets/[id]": ["member", (h) => ({ id: h.budget })],
  "GET /api/v1/alerts": ["viewer"],
  "POST /api/v1/alerts/[id]/dismiss": ["member", (h) => ({ id: h.alert })],
  "GET /api/v1/alerts/rules": ["viewer"],
  "PATCH /api/v1/alerts/rules": ["member", () => ({ body: { quietDays: 3 } })],
  "GET /api/v1/reviews": ["viewer"],
  "POST /api/v1/reviews": ["member", () => ({ body: JANUARY })],
  "GET /api/v1/reviews/[id]": ["viewer", (h) => ({ id: h.review })],
  "DELETE /api/v1/reviews/[id]": ["member", (h) => ({ id: h.review })],
  "GET /api/v1/reviews/[id]/export": ["viewer", (h) => ({ id: h.review, query: "format=json" })],
  "POST /api/v1/reviews/[id]/cancel": ["member", (h) => ({ id: h.pendingReview })],
  "POST /api/v1/reviews/[id]/refresh": ["member", (h) => ({ id: h.review })],
  "GET /api/v1/repeating-reviews": ["viewer"],
  "POST /api/v1/repeating-reviews": ["member", () => ({ body: { every: "month" } })],
  "DELETE /api/v1/repeating-reviews/[id]": ["member", (h) => ({ id: h.repeat })],

  "GET /api/v1/connections": ["viewer"],
  "GET /api/v1/runs": ["viewer"],
  "POST /api/v1/runs": ["member", (h) => ({ body: paidRun(h) })],
  "POST /api/v1/runs/paired": ["member", (h) => ({ body: pairedRun(h) })],
  "GET /api/v1/runs/[id]/pairs": ["viewer", (h) => ({ id: h.pairedRun })],
  "GET /api/v1/runs/[id]": ["viewer", (h) => ({ id: h.run })],
  "DELETE /api/v1/runs/[id]": ["member", (h) => ({ id: h.run })],
  "POST /api/v1/runs/[id]/cancel": ["member", (h) => ({ id: h.pendingRun })],
  "POST /api/v1/runs/[id]/resume": ["member", (h) => ({ id: h.stoppedRun, body: {} })],
  "GET /api/v1/runs/[id]/episodes": ["viewer", (h) => ({ id: h.run })],
  "GET /api/v1/runs/[id]/export": ["viewer", (h) => ({ id: h.run, query: "format=steps" })],
  "GET /api/v1/runs/[id]/steps": ["viewer", (h) => ({ id: h.run })],

  "GET /api/v1/experiments": ["viewer"],
  "POST /api/v1/experiments": ["member", (h) => ({ body: experimenting(h) })],
  "GET /api/v1/experiments/[id]/result": ["viewer", experiment],
  "GET /api/v1/experiments/[id]": ["viewer", experiment],
  "PATCH /api/v1/experiments/[id]": ["member", (h) => ({ id: h.experiment, body: { maxUsd: 2 } })],
  "POST /api/v1/experiments/[id]/stage": ["member", (h) => ({ id: h.experiment, body: { stage: "testing" } })],
  "DELETE /api/v1/experiments/[id]": ["member", experiment],
  "GET /api/v1/gateway/[id]/[...path]": ["member", (h) => ({ id: h.experiment, path: ["models"] })],
  "POST /api/v1/gateway/[id]/[...path]": [
    "member",
    (h) => ({ id: h.experiment, path: ["messages", "count_tokens"], body: { model: "small", messages: [] } }),
  ],

  "GET /api/v1/[[...path]]": NO_ROUTE,
  "POST /api/v1/[[...path]]": NO_ROUTE,
  "PUT /api/v1/[[...path]]": NO_ROUTE,
  "PATCH /api/v1/[[...path]]": NO_ROUTE,
  "DELETE /api/v1/[[...path]]": NO_ROUTE,
};

export const TABLE = { service, action, route };
