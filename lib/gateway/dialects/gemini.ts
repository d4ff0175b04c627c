import { camelCased } from "@/lib/engine/importers/dialects/shared";
import { geminiParts, joinGemini } from "@/lib/engine/importers/dialects/streams";
import { amount, type Fields, fields, list } from "@/lib/engine/importers/fields";
import { type Dialect, passing } from "./dialect";
import { isGeminiCliAside } from "./gemini-cli";
import { geminiContents, readReply } from "./gemini-contents";

const VERSION = "(v1beta|v1alpha)/";
const MODEL = "models/(?<model>\\w[\\w.-]*)";
/** An allow-list, since the agent's key may be in the query. */
const QUERY = ["alt", "pageSize", "pageToken"];

const configField = (body: Fields) => ("generation_config" in body ? "generation_config" : "generationConfig");

/** Google's Gemini API. The connection's base URL sets the version. */
export const gemini: Dialect = {
  ...geminiContents,
  // These quote the conversation, and must not be taken for its next step.
  contextOf: (body) => (isGeminiCliAside(body) ? "aside" : null),
  name: "Gemini",
  path: "models/MODEL:generateContent",
  calls: new RegExp(`^(${VERSION})?${MODEL}:(generateContent|streamGenerateContent)$`),
  sideRoutes: new RegExp(`^(GET ${VERSION}models(/\\w[\\w.-]*)?|POST (${VERSION})?${MODEL}:countTokens)$`),
  locate(provider, endpoint, query) {
    const path = endpoint.slice(endpoint.indexOf("models"));
    return provider === "google" ? `${path}${passing(query, ...QUERY)}` : null;
  },
  keyHeaders: (apiKey) => ({ "x-goog-api-key": apiKey }),
  refusal(body) {
    if (!(body.cachedContent ?? body.cached_content)) return null;
    const message =
      "The gateway does not take `cachedContent`, since it cannot read or price what Google holds. Send it in `contents`, which Gemini caches by itself.";
    return { error: { code: 400, message, status: "INVALID_ARGUMENT" } };
  },
  asked(body) {
    const { maxOutputTokens, candidateCount } = camelCased(body[configField(body)]);
    return { limit: amount(maxOutputTokens), replies: amount(candidateCount) };
  },
  isForced(body) {
    const { mode } = camelCased(camelCased(camelCased(body).toolConfig).functionCallingConfig);
    const { responseMimeType } = camelCased(body[configField(body)]);
    return `${mode}`.toUpperCase() === "ANY" || (responseMimeType ?? "text/plain") !== "text/plain";
  },
  limiting: (body, maxOutputTokens) => [[configField(body), { ...fields(body[configField(body)]), maxOutputTokens }]],
  // No event marks the end, so clients read until the stream closes.
  isLast: () => false,
  isComplete: ({ candidates, promptFeedback }) =>
    Boolean(fields(list(candidates)[0]).finishReason ?? fields(promptFeedback).blockReason),
  replyBlocks: (events) => readReply({ parts: geminiParts(joinGemini(events)) }).map(({ draft }) => draft),
};
