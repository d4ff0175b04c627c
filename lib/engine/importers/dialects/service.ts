import type { Service, Usage } from "@/lib/engine/trace/usage";
import { count, type Fields, fields, text } from "../fields";

// OpenAI has renamed its priority tier "fast". Prepaid capacity has no price by the token, and reads as standard.
const TIERS = new Map<string, Service["tier"]>([
  ["priority", "priority"],
  ["fast", "priority"],
  ["ultrafast", "ultrafast"],
  ["flex", "flex"],
  ["batch", "batch"],
]);

const TIER_KEYS = ["service_tier", "serviceTier", "trafficType", "traffic_type"];

function stated(sources: Fields[], keys: string[]): string | undefined {
  for (const source of sources) {
    for (const key of keys) {
      const value = source[key];
      const name = value == null ? null : (text(value) ?? text(fields(value).type));
      if (name !== null) return name.toLowerCase();
    }
  }
  return undefined;
}

/** How a call was served, under any provider's names. Of several sources, the first that states a thing decides it. */
export function serviceOf(...sources: Fields[]): Service {
  const service: Service = {};
  const tier = TIERS.get(stated(sources, TIER_KEYS)?.replace(/^(on_demand|service_tier)_/, "") ?? "");
  if (stated(sources, ["speed"]) === "fast") service.speed = "fast";
  if (tier) service.tier = tier;
  if (stated(sources, ["inference_geo", "inferenceGeo"]) === "us") service.region = "us";
  return service;
}

/** The searches that a usage object counts, as Anthropic, OpenRouter, xAI and LiteLLM name them. */
export function searchesOf(usage: Fields): number | null {
  return (
    count(fields(usage.server_tool_use ?? usage.server_tool_use_details), "web_search_requests") ??
    count(fields(usage.server_side_tool_usage_details), "web_search_calls") ??
    count(fields(usage.prompt_tokens_details), "web_search_requests")
  );
}

/** Adds what is billed beside the tokens. */
export function served(usage: Usage | null, service: Service, webSearches: number | null = null): Usage | null {
  return usage && Object.assign({}, usage, service, webSearches ? { webSearches } : null);
}
