import { defineAgent, setting } from "./agent";
import { type Connect, exported, ownKeyNote, quoted, versioned } from "./connect";
import { outputLever } from "./levers";
import { CHARS_NOTE, charLimit, charsOf } from "./options";

const DEFAULT_CHARS = 10_000;

const limitAt = (chars: number) => `truncate:chars=${chars},note=30`;

/** JSON, as its default is, so that a result within the limit costs what it did. */
function observationTemplate(chars: number): string {
  const half = Math.floor(chars / 2);
  return `{%- set text = output.output -%}
{%- if text | length > ${chars} -%}
{%- set text = text[:${half}] ~ "\\n[" ~ (text | length - ${chars}) ~ " characters left out]\\n" ~ text[-${half}:] -%}
{%- endif -%}
{
  "returncode": {{ output.returncode }},
  "output": {{ (text ~ (output.exception_info or "")) | tojson }}
}`;
}

/** LiteLLM's names for the providers whose API is not OpenAI's. */
const PREFIXES: Record<string, string> = { anthropic: "anthropic", google: "gemini" };

const connect: Connect = (route) => {
  const prefix = PREFIXES[route.provider] ?? "openai";
  const [address, key] = [`${prefix.toUpperCase()}_API_BASE`, `${prefix.toUpperCase()}_API_KEY`];
  return exported({ [address]: prefix === "anthropic" ? route.baseUrl : versioned(route), [key]: route.key }, [
    `Start it with mini -m ${quoted(`${prefix}/${route.model}`)}`,
    ownKeyNote(key),
  ]);
};

/** As read in mini-swe-agent 2.4.6, and seen in its requests. It never compacts. */
export const miniSweAgent = defineAgent<string>({
  name: "mini-swe-agent",
  serves: ({ format }) => format === "mini-swe-agent",
  connect,
  levers: [outputLever("shell", { below: DEFAULT_CHARS }, limitAt)],
  settings: {
    truncate: setting(charLimit, (options) => {
      if (charsOf(options) > DEFAULT_CHARS) return null;
      return {
        part: observationTemplate(charsOf(options)),
        notes: [
          "This is for version 2. If you have a template of your own, lower its limit instead.",
          options.chars === undefined && CHARS_NOTE,
        ],
      };
    }),
  },
  write: ([template = ""]) => ({
    where: "limit.yaml, passed after your own configuration: mini -c mini.yaml -c limit.yaml",
    text: `model:\n  observation_template: |\n${template.replace(/^/gm, "    ")}`,
    settings: { model: { observation_template: template } },
    source: "https://github.com/SWE-agent/mini-swe-agent/blob/main/src/minisweagent/config/mini.yaml",
  }),
});
