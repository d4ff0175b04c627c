import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dayOf } from "@/lib/engine/calendar";
import { AGENTS } from "@/lib/engine/plan/agents";
import { adoptersOf } from "@/lib/engine/plan/changes/adoption";
import { settingOfItem } from "@/lib/engine/plan/changes/of-item";
import { followedIn } from "../follow-traces";
import { readSessions } from "../read-sessions";
import { CORPUS_FOLDER } from "./folder";

const TEAMS = join(CORPUS_FOLDER, "../teams");
const FOLDERS = ["a-claude-code", "a-codex", ...(process.env.CORPUS_ALL ? ["b-claude-code"] : [])];

test.skipIf(!existsSync(TEAMS)).each(FOLDERS)("%s changed no limit, so nobody adopts one from any day", (folder) => {
  const traces = readSessions([join(TEAMS, folder)], () => {});
  const { name: agent, levers } = AGENTS.find(
    ({ name }) => name === (folder.endsWith("codex") ? "Codex" : "Claude Code"),
  );
  const settings = levers
    .filter(({ tier }) => tier === 2)
    .flatMap(({ id, tier, specs }) => specs.map((spec) => settingOfItem(agent, { id, tier, spec, title: "" })));
  const statuses = new Set();
  for (const setting of settings) {
    const { change, units } = followedIn(traces, { agent, setting }, "");
    // Each developer has a home folder of their own.
    const byPerson = units.map((unit) => ({ ...unit, personId: traces[unit.id].project?.split("/")[2] }));
    for (const day of new Set(units.map(({ at }) => dayOf(at))))
      for (const { status, credited } of [units, byPerson].flatMap((all) => adoptersOf(change, Date.parse(day), all))) {
        expect(credited.length, `${JSON.stringify(setting)} from ${day}`).toBe(0);
        statuses.add(status);
      }
  }
  expect(statuses).toContain("not-adopted");
});
