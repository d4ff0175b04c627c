import type { TraceFile } from "@/lib/engine/importers/format";
import { Dice } from "./dice";
import { claudeCode, LONG_CACHE_MS } from "./harnesses/claude-code";
import { codex } from "./harnesses/codex";
import { miniSweAgent } from "./harnesses/mini-swe-agent";
import { playSession } from "./session";
import { isLong, SAMPLE_SESSIONS, type SampleSession, workdayBefore } from "./team";

const HARNESSES = { "claude-code": claudeCode, codex, "mini-swe-agent": miniSweAgent };

/** A Tuesday. */
const USUAL_DAY = "2026-09-15";

type LogOptions = Omit<SampleSession, "person" | "workdaysEarlier"> & { day?: string };

/** A made-up agent's log, as a file to import. The same options give the same bytes. */
export function generateLog(options: LogOptions): TraceFile {
  const { seed, steps, format = "claude-code", day = USUAL_DAY, waitsEvery, model } = options;
  const usual = HARNESSES[format];
  const harness = {
    ...{ ...usual, model, project: options.project ?? usual.project },
    compactAtTokens: options.compactAtTokens ?? usual.compactAtTokens,
    provider: { ...usual.provider, ...(options.hasLongCache && { cacheTtlMs: LONG_CACHE_MS }) },
  };
  const dice = new Dice(seed);
  const entries = playSession(harness, dice, { steps, day, waitsEvery });
  return {
    name: `sample-${harness.project.name}-${format}.${harness.extension}`,
    bytes: new TextEncoder().encode(harness.write(entries, dice, harness)),
  };
}

/** Five weeks of a small team's logs, up to the last working day before `today`. */
export function generateSamples(today = USUAL_DAY) {
  return SAMPLE_SESSIONS.map((session) => ({
    ...generateLog({ ...session, day: workdayBefore(today, session.workdaysEarlier) }),
    person: session.person,
    workdaysEarlier: session.workdaysEarlier,
    isLong: isLong(session),
  }));
}
