import { parseModelName } from "@/lib/engine/trace/model-names";

/** The providers whose own models tell which calls they bill, with the routes that lead to them directly. */
const MAKERS = [
  { name: "Anthropic", model: /^claude/, route: /^anthropic$/ },
  { name: "OpenAI", model: /^(gpt-(?!oss)|o\d|chatgpt|codex|text-embedding|ft:)/, route: /^openai$/ },
  { name: "Google", model: /^gemini/, route: /^(google|gemini|vertex|models)/ },
];

export const PROVIDER_NAMES = [...MAKERS.map(({ name }) => name), "OpenRouter"];

/** One name for a model, from a log's id or a console's "Claude Haiku 3.5". */
export function sharedName(model: string): string {
  const { plain } = parseModelName(model.trim().replace(/\s+/g, "-"));
  if (!plain.startsWith("claude")) return plain || model;
  return plain
    .replaceAll(".", "-")
    .replace(/^claude-(\d(?:-\d)?)-([a-z]+)/, "claude-$2-$1")
    .replace(/-(0|latest)$/, "");
}

/**
 * Tells whether a provider bills a logged model. A maker does unless the name shows a cloud or a router. Anyone else
 * bills the models that their export names, or all if it names none.
 */
export function billedBy(provider: string, named: readonly string[]): (model: string | null) => boolean {
  const maker = MAKERS.find(({ name }) => name === provider);
  const names = new Set(named.map(sharedName));
  return (model) => {
    if (!maker) return names.size === 0 || (model !== null && names.has(sharedName(model)));
    const { plain, path, bedrockRegion } = parseModelName(model ?? "");
    const isDirect =
      bedrockRegion === null && !model?.includes("@") && (path.length === 1 || maker.route.test(path[0] ?? ""));
    return isDirect && (maker.model.test(plain) || names.has(plain));
  };
}
