import { existsSync, rmSync } from "node:fs";
import { setPriority } from "node:os";
import { formatCountOf, formatDateTime } from "@/lib/engine/format";
import { fetchCommand, quoted } from "@/lib/server/api/sync-client";
import { printJson, printLine, warn } from "../output";
import { inSyncFolder, SETTINGS } from "../sync/disk";
import { dryRun } from "../sync/dry-run";
import { AGENTS, findSources } from "../sync/find";
import { addHooks, hookFiles, removeHooks } from "../sync/hooks";
import { type Job, jobOf, type SyncFlags, thisComputer } from "../sync/job";
import { blankOutcome, type Outcome, sendRound, tally } from "../sync/round";
import { connect, describe, type FileResult } from "../sync/server";
import { askTerms } from "../sync/terms";
import { alone, waitAsHook } from "../sync/turns";
import { watch } from "../sync/watch";

const LOWEST_PRIORITY = 19;

const sourcesOf = (job: Job) => findSources(job.paths, job.computer, { ...process.env, ...job.variables });

export async function sync(paths: string[], flags: SyncFlags): Promise<void> {
  if (flags.uninstall) return uninstall();
  const missing = paths.find((given) => !existsSync(given));
  if (missing) throw new Error(`${missing}: No such file or folder.`);
  // It is made anew for each round, so that a watcher follows what is saved while it runs.
  const currentJob = () => jobOf(paths, flags);
  const job = currentJob();
  if (flags.dryRun) return dryRun(job, sourcesOf(job), flags);

  if (flags.save) await save(job, flags);
  else if (job.hooks.length > 0 && (flags.exclude || flags.figuresOnly || !flags.keep)) {
    warn("The hook will not follow these flags until you add --save.");
  }
  if (flags.fromHook) {
    setPriority(LOWEST_PRIORITY);
    if (!(await waitAsHook())) return;
    printLine(formatDateTime(Date.now()));
  }
  if (!flags.watch) {
    const failed = (await round(currentJob(), flags, true)).files.filter(({ status }) => status === "failed");
    if (failed.length > 0) throw new Error(`${formatCountOf(failed.length, "log")} could not be sent.`);
    return;
  }
  await watch(
    () => sourcesOf(currentJob()),
    (isFirst) => round(currentJob(), flags, isFirst),
  );
}

async function round(job: Job, { json, fromHook, resend }: SyncFlags, isFirst: boolean): Promise<Outcome> {
  const outcome = blankOutcome();
  // A hook's output is kept on disk, and an error can quote a log.
  const onFile = (result: FileResult) => json || fromHook || printLine(describe(result));
  try {
    await sendRound({ job, find: () => sourcesOf(job), outcome, onFile, resend: isFirst && resend });
  } finally {
    if (json) printJson(outcome);
  }
  if (isFirst && !json) printLine(`${outcome.files.length > 0 && !fromHook ? "\n" : ""}${summaryOf(job, outcome)}`);
  if (isFirst && outcome.outdated) {
    warn(`The server reads logs better than this program. Update the package, or run:\n  ${fetchCommand(job.url)}`);
  }
  return outcome;
}

function summaryOf({ url, paths }: Job, outcome: Outcome): string {
  const { person, figuresOnly, secretsMasked } = outcome;
  const where = paths.length > 0 ? `in ${paths.join(", ")}` : `of ${AGENTS.map(({ label }) => label).join(", ")}`;
  const content = figuresOnly ? " Figures only." : secretsMasked > 0 ? ` Secrets masked: ${secretsMasked}.` : "";
  const counts = tally(outcome) || `no logs ${where} were found`;
  return `Synced with ${url}${person ? ` as ${person}` : ""}: ${counts}.${content}`;
}

/** Comes before the first sync, which may be long, and after the server has accepted the key. */
function save(job: Job, { hook, json }: SyncFlags): Promise<void> {
  const say = json ? warn : printLine;
  return alone(async (secret) => {
    await askTerms(connect(job.url, job.key), job, secret);
    const { computer, key = "", ...settings } = job;
    // Asking for the folders notes the variables that move them.
    for (const { home } of AGENTS) home.folders(computer);
    SETTINGS.write({ ...settings, key });
    if (hook) SETTINGS.write({ ...settings, key, hooks: [...new Set([...job.hooks, ...addHooks(computer, say)])] });
    say(`Saved in ${SETTINGS.file()}, which only you can read.`);
    const again = `node ${quoted(process.argv[1] ?? "")} sync`;
    say(`To sync again:    ${again}\nTo undo all this: ${again} --uninstall\n`);
  });
}

function uninstall(): void {
  const saved = SETTINGS.read();
  const usual = hookFiles(thisComputer({ ...saved?.variables })).map(({ file }) => file);
  removeHooks([...(saved?.hooks ?? []), ...usual]);
  rmSync(inSyncFolder(), { recursive: true, force: true });
  printLine(`The hooks and ${inSyncFolder()} are removed. What was sent stays on the server.`);
}
