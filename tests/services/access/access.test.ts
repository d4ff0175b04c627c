import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { hashToken, randomToken } from "@/lib/server/auth/token";
import { parseSettings } from "@/lib/server/settings";
import { shareRuntime } from "@/lib/server/web/current-runtime";
import { catalogueJson } from "../../catalogue";
import { chatServer } from "../../providers/answers";
import { startProvider } from "../../providers/server";
import { setUpWorkspaces } from "../harness";
import { allRows, changesSince, undoable } from "./database";
import { ENTRIES, type Entry } from "./entries";
import { furnish, type Home, join, MARKER } from "./home";
import { type Least, type Row, TABLE } from "./table";

const request = vi.hoisted(() => ({ headers: new Headers() }));
// Earlier files have loaded the app without these mocks, and have tied its sign-in to their database.
vi.hoisted(() => void vi.resetModules());
vi.mock("server-only", () => ({}));
vi.mock("next/headers", () => ({ headers: async () => request.headers, cookies: async () => new Map() }));
vi.mock("next/cache", () => ({ revalidatePath() {}, refresh() {} }));

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** `rival` owns another workspace, and `holder` has a share link and no account. */
type Caller = "stranger" | "holder" | "rival" | "viewer" | "member" | "owner";

const WHO: Record<Least, { rightful: Caller; refused: Caller[] }> = {
  anyone: { rightful: "stranger", refused: [] },
  link: { rightful: "holder", refused: ["stranger", "rival", "viewer"] },
  secret: { rightful: "rival", refused: ["stranger", "holder", "rival", "viewer"] },
  self: { rightful: "viewer", refused: ["stranger", "holder"] },
  viewer: { rightful: "viewer", refused: ["stranger", "holder"] },
  member: { rightful: "member", refused: ["stranger", "holder", "viewer"] },
  owner: { rightful: "owner", refused: ["stranger", "holder", "viewer", "member"] },
};

const newWorkspace = setUpWorkspaces();
let database: ReturnType<typeof undoable>;
let callers: Record<Caller, { headers: Headers; userId?: string; memberId?: string }>;
let home: Home;
let homeRows: Set<string>;
let homeSigns: string[];
let startingRows: Set<string>;

beforeAll(async () => {
  const founder = await newWorkspace();
  database = undoable(founder.db);
  shareRuntime({ ...founder, db: database.db, settings: parseSettings({}, "unused"), setupToken: null });
  const provider = await startProvider(chatServer(["small"]));
  const publisher = await startProvider(() => ({ body: catalogueJson() }));
  vi.stubEnv("TURNWEIGH_CATALOGUE_URL", publisher.baseUrl);
  const furnished = await furnish(founder, provider.baseUrl);
  home = furnished.home;
  // Nothing else exists yet, so every row and id so far is the home workspace's.
  homeRows = await allRows(founder.db);
  homeSigns = [MARKER, ...new Set([...homeRows].join().match(UUID))];

  const { shareToken } = home;
  const linkAsCredentials = { authorization: `Bearer ${shareToken}`, cookie: `turnweigh.session_token=${shareToken}` };
  callers = {
    ...furnished.people,
    stranger: { headers: new Headers() },
    holder: { headers: new Headers(linkAsCredentials) },
    rival: await join(await newWorkspace(), "owner", "Rival"),
  };
  startingRows = await allRows(founder.db);
  return () => Promise.all([provider.close(), publisher.close()]);
});

const signsIn = (text: string) => homeSigns.filter((sign) => text.includes(sign));

/** Everyone knows every id. Of the secrets, the holder knows the link's token, and tries it for all three. */
function knownTo(caller: Caller): Home {
  const guess = caller === "holder" ? home.shareToken : randomToken();
  return { ...home, shareToken: guess, invitationToken: guess, password: guess };
}

/** The same fixtures, with ids and hashes that nothing has. */
function madeUp(known: Home): Home {
  const text = JSON.stringify(known).replace(UUID, () => randomUUID());
  return { ...JSON.parse(text), fileHash: hashToken(known.fileHash) };
}

/** Calls an entry, notes the rows of the home workspace that it touched, and undoes it. */
function attempt(entry: Entry, caller: Caller, input: unknown, { watched = true } = {}) {
  return database.thenUndo(async () => {
    request.headers = callers[caller].headers;
    const answer = await entry.call(input, request.headers);
    expect(answer.text, `${caller} meets no fault`).not.toContain("Something went wrong on the server");
    if (!watched) return { ...answer, touched: [] };
    const { removed, added } = await changesSince(database.db, startingRows);
    const touched = [...removed.filter((row) => homeRows.has(row)), ...added.filter((row) => signsIn(row).length > 0)];
    return { ...answer, touched };
  });
}

async function check(entry: Entry, [least, inputOf = () => undefined, refusal]: Row) {
  const { rightful, refused } = WHO[least];
  const allowed = await attempt(entry, rightful, inputOf(home), { watched: false });
  if (refusal) expect(allowed.text).toMatch(refusal);
  else expect(allowed.refused, `${rightful} is let in: ${allowed.text.slice(0, 300)}`).toBe(false);

  for (const caller of new Set<Caller>(["stranger", "holder", "rival", "viewer", ...refused])) {
    const known = caller === "viewer" && least === "self" ? home : knownTo(caller);
    const input = inputOf(known);
    const answer = await attempt(entry, caller, input);
    if (refused.includes(caller)) expect(answer.refused, `${caller} is refused`).toBe(true);

    const { userId, memberId } = callers[caller];
    const mayChangeOwn = caller === "viewer" && (least === "self" || least === "anyone");
    const touched = answer.touched.filter((row) => !(mayChangeOwn && (row.includes(userId) || row.includes(memberId))));
    expect(
      touched.map((row) => row.slice(0, 300)),
      `${caller} changes nothing`,
    ).toEqual([]);

    if (caller === "viewer" || caller === "member" || (caller === "holder" && least === "link")) continue;
    const sent = inspect(input, { depth: null });
    expect(
      signsIn(answer.text).filter((sign) => !sent.includes(sign)),
      `${caller} sees nothing`,
    ).toEqual([]);

    // Figures carry no marker. They would still make the answer differ from that for something which does not exist.
    const blind = inputOf(madeUp(known));
    if (caller !== "rival" || inspect(blind, { depth: null }) === sent) continue;
    const { text } = await attempt(entry, caller, blind, { watched: false });
    expect(answer.text.replace(UUID, "id"), "rival cannot tell that it exists").toBe(text.replace(UUID, "id"));
  }
}

describe.each(["service", "action", "route"] as const)("%s", (kind) => {
  const [entries, rows] = [ENTRIES[kind], TABLE[kind]];

  test("table.ts has one row for each in the source, and no other", () => {
    expect(Object.keys(rows).sort()).toEqual(entries.map(({ name }) => name).sort());
  });

  for (const entry of entries.filter(({ name }) => name in rows)) {
    test(`${entry.name} is for ${rows[entry.name][0]}, and keeps to its workspace`, () =>
      check(entry, rows[entry.name]));
  }
});
