import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { expectSound } from "../e2e/fixtures";
import { keyOf } from "../e2e/sharing";
import { test } from "./llama";

// mini-swe-agent's own prompts are too long for a small model. Each task is graded by the file that it leaves.
const TASKS = {
  copy: { task: "Print notes.txt. Then copy notes.txt to out.txt.", solved: (out) => out.startsWith("note 1\n") },
  count: { task: "Print notes.txt. Then write its number of lines to out.txt.", solved: (out) => /^\s*12\b/.test(out) },
  last: { task: "Print notes.txt. Then write its last line to out.txt.", solved: (out) => out.trim() === "note 12" },
};
const NOTES = Array.from({ length: 12 }, (_, line) => `note ${line + 1}\n`).join("");
const ARMS = [
  { name: "unchanged", spec: "as-recorded" },
  { name: "masked", spec: "mask:keep=1" },
];
// The commands run on this machine, so the model can write only these.
const GRAMMAR = String.raw`root ::= "${"```"}bash\n" command "\n${"```"}"
command ::= ("cat" | "wc -l" | "tail -n 1") " notes.txt" " > out.txt"? | "cp notes.txt out.txt"`;

const configFor = (api_base: string) => ({
  agent: {
    system_template: "You use a shell. Reply with one command in a bash code block.",
    instance_template: "{{task}}",
    step_limit: 4,
  },
  model: {
    action_regex: "```bash\\s*\\n(.*?)\\n```",
    cost_tracking: "ignore_errors",
    model_kwargs: { api_base, temperature: 0, max_tokens: 40, extra_body: { grammar: GRAMMAR } },
  },
});

test("mini-swe-agent runs through the gateway under two arms, and the report opens", async ({
  signedIn: page,
  server,
  llama,
}) => {
  const key = await keyOf(page);
  const api = async (method, path, body?) => {
    const headers = { authorization: `Bearer ${key}` };
    return (await fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })).json();
  };
  const [{ id: connectionId }] = (await api("GET", "/connections")).data;
  const request = { name: "mini", connectionId, model: llama.model, arms: ARMS, maxTokens: 100_000 };
  const { id, basePath } = await api("POST", "/experiments", request);
  const scratch = await mkdtemp(path.join(tmpdir(), "turnweigh-mini-"));

  const runs = [];
  for (const [taskId, { task, solved }] of Object.entries(TASKS)) {
    for (const { name: arm } of ARMS) {
      const cwd = path.join(scratch, `${taskId}-${arm}`);
      await mkdir(cwd);
      await writeFile(path.join(cwd, "notes.txt"), NOTES);
      const config = configFor(`${server.url}${basePath}/arms/${arm}/tasks/${taskId}/v1`);
      await writeFile(path.join(cwd, "agent.yaml"), JSON.stringify(config));
      const flags = ["-c", "agent.yaml", "-o", "run.json", "-t", task, "-m", `openai/${llama.model}`];
      const classes = ["--model-class", "litellm_textbased", "--agent-class", "default"];
      const env = { PATH: process.env.PATH, HOME: scratch, OPENAI_API_KEY: key, MSWEA_CONFIGURED: "true" };
      await promisify(execFile)("mini", [...flags, ...classes], {
        cwd,
        env: { ...env, LITELLM_LOCAL_MODEL_COST_MAP: "True" },
      });
      const { messages } = JSON.parse(await readFile(path.join(cwd, "run.json"), "utf8"));
      const usages = messages.flatMap(({ extra }) => extra?.response?.usage ?? []);
      const outcome = solved(await readFile(path.join(cwd, "out.txt"), "utf8").catch(() => ""));
      const input = usages.reduce((sum, usage) => sum + usage.prompt_tokens, 0);
      runs.push({ taskId, arm, outcome, calls: usages.length, input });
    }
  }
  console.table(runs);

  await expect.poll(async () => (await api("GET", `/experiments/${id}`)).recording, { timeout: 90_000 }).toBe(0);
  const { data: traces } = await api("GET", "/traces?order=asc");
  // The agent's own log is the check on what the gateway recorded.
  const recorded = traces.map(({ taskId, tags, calls, recorded }) => [taskId, tags.arm, calls, recorded.input]);
  expect(recorded.sort()).toEqual(runs.map(({ taskId, arm, calls, input }) => [taskId, arm, calls, input]).sort());
  const { arms, flaggedCalls } = await api("GET", `/experiments/${id}`);
  expect(flaggedCalls).toBe(0);
  expect(arms[1].inputTokens).toBeLessThan(arms[0].inputTokens);

  for (const { name } of ARMS) {
    const outcomes = runs.filter(({ arm }) => arm === name).map(({ taskId, outcome }) => ({ taskId, outcome }));
    await api("POST", "/outcomes", { tags: [`arm=${name}`], outcomes });
  }
  await page.goto(`/gateway/${id}`);
  await page.getByRole("button", { name: "Open the report" }).click();
  await expect(page.getByText(/accuracy/i).first()).toBeVisible({ timeout: 120_000 });
  await expectSound(page);
  await rm(scratch, { recursive: true });
});
