import type { RateCard } from "@/lib/engine/billing/rates";
import { promptTokens, type Service, type Usage } from "@/lib/engine/trace/usage";

/** How a recorded call was served, in a form that fits a prompt of any size. */
export interface Served {
  service: Service;
  webSearches?: number;
  /** The shares of the whole prompt, of its cache read and of the output that were audio. */
  audio?: { prompt: number; cacheRead: number; output: number };
}

/** Undefined for standard service, which nearly every call has. */
export function servedAs(usage: Usage): Served | undefined {
  const { speed, tier, region, webSearches, audio } = usage;
  if (!(speed || tier || region || webSearches || audio)) return undefined;
  const prompt = audio ? (audio.uncached + audio.cacheRead) / (promptTokens(usage) || 1) : 0;
  return {
    service: { ...(speed && { speed }), ...(tier && { tier }), ...(region && { region }) },
    webSearches,
    audio: audio && {
      prompt,
      cacheRead: usage.cacheRead ? audio.cacheRead / usage.cacheRead : prompt,
      output: audio.output / (usage.output || 1),
    },
  };
}

/** Fast mode belongs to a model, and tiers and regions to a provider. Searches and audio are the agent's own doing. */
export function onAnotherModel(served: Served | undefined, sameProvider: boolean): Served | undefined {
  if (!served) return undefined;
  const { speed: _, ...ofProvider } = served.service;
  return { ...served, service: sameProvider ? ofProvider : {} };
}

/** A call that already had a discount keeps it, and one whose model has no flex rate is served as standard. */
export function onTier(served: Served | undefined, wanted: "standard" | "flex", card: RateCard | null): Served {
  const { tier, region } = served?.service ?? {};
  const offered = wanted === "flex" && card?.factors?.flex !== undefined ? "flex" : undefined;
  const discount = tier === "flex" || tier === "batch" ? tier : offered;
  return { ...served, service: { ...(discount && { tier: discount }), ...(region && { region }) } };
}

/** A request made for the recorded call, such as one for a summary. It is served alike, and answered in text. */
export function servedAlike(usage: Usage, served: Served | undefined): Usage {
  if (!served) return usage;
  const { service, audio } = served;
  // A spread would give each usage a shape of its own.
  if (!audio) return Object.assign({}, usage, service);
  const inPrompt = Math.round(audio.prompt * promptTokens(usage));
  const cacheRead = Math.min(inPrompt, Math.round(audio.cacheRead * (usage.cacheRead ?? 0)));
  const uncached = Math.min(usage.uncached, inPrompt - cacheRead);
  return { ...usage, ...service, audio: { uncached, cacheRead, output: 0 } };
}

/** The recorded call itself, which also runs its searches and speaks its reply. */
export function withOwnReply(usage: Usage, served: Served | undefined): Usage {
  if (!served?.webSearches && !served?.audio) return usage;
  const { webSearches, audio } = served;
  return {
    ...usage,
    ...(webSearches && { webSearches }),
    ...(audio && usage.audio && { audio: { ...usage.audio, output: Math.round(audio.output * usage.output) } }),
  };
}
