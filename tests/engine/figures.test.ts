import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importFile } from "@/lib/engine/importers";
import { generateLog } from "@/lib/engine/lab/samples";
import { toFigures } from "@/lib/engine/trace/figures/reduce";
import { outliner } from "@/lib/engine/trace/outline";
import { place } from "@/lib/engine/trace/place";
import { answersFor, figuresFile, HASH_KEY, maskedLogs } from "../figures";
import { chatLog } from "../logs";
import { sessionLog } from "../session-logs";
import { buildTrace, replayResult } from "../traces";
import { claude, claudeLog, codex, FIXTURES, file, jsonl } from "./importers/fixtures";

const sent = (log, key = HASH_KEY) => importFile({ name: "sent", bytes: figuresFile(log, key) });

describe("without its text, a log gives the same bill, replays, findings and plan", () => {
  test.each(["claude-code", "codex", "mini-swe-agent"] as const)("in a long conversation of %s", (format) => {
    const log = generateLog({ seed: 3, steps: 24, format, compactAtTokens: 30_000 });
    const expected = answersFor(maskedLogs(log));
    const tallies = expected.replays[0].outcomes.map(({ tally }) => tally);
    expect(tallies.some(({ missed }) => missed > 0) && tallies.some(({ assumed }) => assumed > 0)).toBe(true);
    expect(answersFor(sent(log))).toEqual(expected);
  });

  test("in a short one of every format", () => {
    const logs = Object.values(FIXTURES).map((records) => file(jsonl(records)));
    expect(answersFor(logs.flatMap((log) => sent(log)))).toEqual(answersFor(logs.flatMap(maskedLogs)));
  });

  test("where it lists skills, uses one, repeats a result and fails a command", () => {
    const listing = "- till-check: Checks the till.\n- menu-print: Prints the menu, in as many words as it takes.\n";
    const run = (id, name, input) => ({ type: "tool_use", id, name, input });
    const long = "Exit code 1\n".concat("a line of the till's output\n".repeat(400));
    const usage = (n) => ({ usage: { cache_read_input_tokens: 4_000 * n, cache_creation_input_tokens: 4_000 } });
    const records = claudeLog(
      { type: "attachment", attachment: { type: "skill_listing", content: listing, isInitial: true } },
      claude.user("Mend the till"),
      claude.reply("m1", run("a", "Skill", { skill: "till-check" }), usage(0)),
      claude.result("a", "Loaded"),
      claude.reply("m2", run("b", "Bash", { command: "cat src/till.ts" }), usage(1)),
      claude.result("b", long),
      claude.reply("m3", run("c", "Bash", { command: "cat src/till.ts" }), usage(2)),
      claude.result("c", long),
      claude.reply("m4", "Done", usage(3)),
    );
    const log = file(jsonl(records));
    const specs = ["as-recorded", "unlist:names=menu-print", "truncate:chars=700,preview=200,errors=Exit code"];
    const answers = answersFor(sent(log), specs);
    expect(answers.signs[0]).toMatchObject({ repeatedCalls: 1, toolErrors: 2 });
    expect([...answers.reviews[0].findings.keys()]).toContain("duplicate");
    const [baseline, unlisted] = answers.replays[0].outcomes;
    expect(unlisted.tally.input).toBeLessThan(baseline.tally.input);
    expect(answers).toEqual(answersFor(maskedLogs(log), specs));
  });
});

test("a cut result keeps the facts at its ends, and loses the one in its middle", () => {
  const filler = " and so on".repeat(100);
  const trace = buildTrace([
    { output: `first_name${filler} middle_name${filler} last_name` },
    { action: '{"a":"first_name","b":"middle_name","c":"last_name"}' },
  ]);
  for (const form of [trace, toFigures(trace, HASH_KEY)]) {
    expect(replayResult(form, "truncate:tokens=100").retention).toBeCloseTo(2 / 3);
    expect(replayResult(form, "truncate:tokens=100,head=1").retention).toBeCloseTo(1 / 3);
  }
});

test("no word of a log's text, title, paths, branch or damaged lines is sent", () => {
  // No field's name, id or hash holds a word that starts so.
  const word = fc.stringMatching(/^zqxj[a-z]{2,6}(_[a-z]{3}|\.ts|[0-9]{3})?$/);
  const prose = fc.array(fc.tuple(word, fc.constantFrom(" ", "\n", ". ", "/", '"', "\n## ", ": ")), { minLength: 1 });
  const text = prose.map((words) => words.flat().join(""));
  const texts = fc.tuple(word, text, text, text);
  fc.assert(
    fc.property(texts, ([name, a, b, c]) => {
      const where = { cwd: `/home/${name}/shop`, gitBranch: name };
      const tool = { type: "tool_use", id: "t", name: "Read", input: { file_path: `/${name}/${name}`, old_string: b } };
      const ofClaude = claudeLog(
        claude.user(a),
        claude.reply("m1", { type: "thinking", thinking: b, signature: "" }),
        claude.reply("m1", tool),
        claude.result("t", b + c),
        { type: "system", subtype: "compact_boundary" },
        claude.user(c, { isCompactSummary: true }),
        claude.reply("m2", c),
        claude.reply("m3", a, { usage: { output_tokens: name } }),
        claude.reply("m4", a),
        { type: "custom-title", customTitle: a },
      ).map((record) => ({ ...record, ...where }));
      const ofCodex = [
        codex.start("r1", { cwd: where.cwd, git: { branch: name }, base_instructions: { text: c } }),
        codex.turn(),
        codex.message("user", a),
        codex.line("response_item", {
          type: "function_call",
          name: "shell",
          call_id: "c",
          arguments: `cat ${name}.ts`,
        }),
        codex.count(100, 100),
        codex.output("c", b),
        codex.message("assistant", c),
        codex.count(200, 300),
      ];
      const damaged = `${jsonl(ofClaude.slice(0, 2))}{"type": ${name}}\n${jsonl(ofClaude.slice(2))}`;
      for (const log of [damaged, jsonl(ofCodex), chatLog(a).toString()]) {
        const figures = figuresFile(file(log, `${name}/${name}.jsonl`)).toString();
        expect(figures).toContain('"figures"');
        expect(figures).not.toMatch(/zqxj/);
      }
    }),
    { seed: 16, numRuns: 25 },
  );
});

test("two keys share no hash, and figures that are reduced again stay as they are", () => {
  const log = generateLog({ seed: 1, steps: 4 });
  const hashesOf = ([trace]) => trace.threads[0].blocks.flatMap(({ figures }) => figures?.hash ?? []);
  const [ours, theirs] = [sent(log), sent(log, "another key")];
  expect(hashesOf(ours).length).toBeGreaterThan(4);
  expect(hashesOf(theirs).filter((hash) => hashesOf(ours).includes(hash))).toEqual([]);
  expect(toFigures(ours[0], "another key")).toEqual(ours[0]);
});

describe.each([
  ["text", "figures"],
  ["figures", "text"],
  ["figures", "figures"],
])("after a copy with %s, one with %s", (...forms) => {
  function placed(...logs: Buffer[]) {
    const [known, incoming] = logs.map((bytes, n) => {
      const [log] = (forms[n] === "text" ? maskedLogs : sent)({ name: "log", bytes });
      return outliner()(log);
    });
    return known.family === incoming.family ? place([[known]], incoming).kind : "new";
  }
  const short = sessionLog([["a", 100]]);
  const grown = sessionLog([
    ["a", 100],
    ["b", 200],
  ]);

  test("repeats it, replaces it or joins it", () => {
    expect(placed(short, short)).toBe("duplicate");
    expect(placed(grown, short)).toBe("duplicate");
    expect(placed(short, grown)).toBe("replaces");
    expect(placed(short, sessionLog([["c", 300]], { agent: "x" }))).toBe("joins");
    expect(placed(short, sessionLog([["c", 300]]))).toBe("new");
  });

  test("is known by the whole conversation where it has no id", () => {
    expect(placed(chatLog("Task A"), chatLog("Task A"))).toBe("duplicate");
    expect(placed(chatLog("Task A"), chatLog("Task B"))).toBe("new");
  });

  test("has the same keys for calls that have no id", () => {
    const log = file(jsonl(FIXTURES.codex));
    const [ours, theirs] = forms.map((form) => outliner()((form === "text" ? maskedLogs : sent)(log)[0]).callKeys);
    expect(ours.filter((key) => !key.startsWith("!")).length).toBeGreaterThan(1);
    expect(theirs).toEqual(ours);
  });
});
