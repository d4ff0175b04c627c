/** The headers of the Claude Console's two exports. */
export const ANTHROPIC_COST =
  "usage_date_utc,model,workspace,api_key,usage_type,context_window,token_type,cost_usd,list_price_usd,cost_type";
export const ANTHROPIC_USAGE =
  "usage_date_utc,model_version,api_key,workspace,usage_type,context_window,usage_input_tokens_no_cache,usage_input_tokens_cache_write_5m,usage_input_tokens_cache_write_1h,usage_input_tokens_cache_read,usage_output_tokens,web_search_count";

/** Charges for Sonnet 4.5 in January 2026. */
export function costExport(...rows: [day: number, usd: number, workspace?: string][]) {
  const lines = rows.map(
    ([day, usd, workspace = "Default"]) =>
      `2026-01-${day},Claude Sonnet 4.5,${workspace},ada,message,≤ 200k,output,${usd},${usd},token`,
  );
  return Buffer.from([ANTHROPIC_COST, ...lines].join("\n"));
}
