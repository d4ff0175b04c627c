import { join } from "node:path";
import { type Driver, DUMMY_KEY } from "./driver";

const shell = (command: string) => ({ name: "bash", input: { command } });

export const miniSweAgent: Driver = {
  name: "mini-swe-agent",
  package: { registry: "pypi", name: "mini-swe-agent", pinned: "2.4.6" },
  logs: ".config/mini-swe-agent",

  // It has no default model.
  launch: ({ baseUrl, home, prompt, model = "anthropic/claude-sonnet-4-6", settings, pasted }) => ({
    command: [
      "mini",
      "--yolo",
      "--exit-immediately",
      "-m",
      model,
      "-t",
      prompt,
      "-c",
      "mini.yaml",
      "-c",
      join(home, "settings.yaml"),
      ...(pasted?.some(({ file }) => file.includes("limit.yaml")) ? ["-c", "limit.yaml"] : []),
    ],
    env: {
      MSWEA_CONFIGURED: "true",
      // Its own pricing fails on LiteLLM 1.115, which would end the run.
      MSWEA_COST_TRACKING: "ignore_errors",
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
      ANTHROPIC_API_BASE: baseUrl,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      OPENAI_API_BASE: `${baseUrl}/v1`,
      OPENAI_API_KEY: DUMMY_KEY,
    },
    files: { "settings.yaml": JSON.stringify(settings) },
  }),

  shell,
  finish: () => shell("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"),
  aside: () => undefined,

  starts: [],
  variants: { openai: { of: "tools", model: "openai/gpt-5.4", shows: (call) => call.api === "chat" } },
};
