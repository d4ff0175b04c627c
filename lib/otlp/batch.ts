import { gunzipSync, gzipSync } from "node:zlib";
import { FieldError } from "@/lib/importers/error";
import { readCall } from "@/lib/importers/otel/calls";
import { requestSpans, type Span } from "@/lib/importers/otel/spans";
import { isTooHeavy } from "@/lib/importers/weight";
import { maskSecrets } from "@/lib/trace/secrets";
import { MAX_REQUEST_SPANS, overLimit } from "./limits";
import { decodeRequest, type MediaType } from "./wire";

// An app's other spans can hold anything, such as cookies and SQL. So do the AI SDK's copies of request headers.
const KEPT_ATTRIBUTE = /^(gen_ai\.|llm\.|openinference\.|operation\.cost$|ai\.(?!request\.headers|embedding))/;

export interface StorableSpan {
  otelTraceId: string;
  spanId: string;
  isCall: boolean;
  sizeBytes: number;
  content: Uint8Array;
}

interface Request {
  bytes: Uint8Array;
  mediaType: MediaType;
  gzipped: boolean;
  maxBytes: number;
}

/** `rejections` has a reason for each span that is left out. */
type Batch = { spans: StorableSpan[]; rejections: string[] } | { code: "invalid" | "too-large"; message: string };

/** Turns the body of an export request into masked spans. */
export function readBatch({ bytes, mediaType, gzipped, maxBytes }: Request): Batch {
  let received: Span[];
  try {
    const body = gzipped ? gunzipSync(bytes, { maxOutputLength: maxBytes }) : bytes;
    if (mediaType === "application/json" && isTooHeavy(body)) {
      return { code: "too-large", message: "The request holds too many values. Send smaller batches." };
    }
    received = requestSpans(decodeRequest(body, mediaType));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return overLimit(maxBytes);
    return {
      code: "invalid",
      message: `The body is not an OTLP trace export in ${gzipped ? "gzipped " : ""}${mediaType}.`,
    };
  }
  if (received.length > MAX_REQUEST_SPANS) {
    return {
      code: "too-large",
      message: `A request may hold at most ${MAX_REQUEST_SPANS.toLocaleString("en-US")} spans.`,
    };
  }
  const spans: StorableSpan[] = [];
  const rejections: string[] = [];
  for (const span of received) {
    try {
      spans.push(toStorable(span));
    } catch (error) {
      if (error instanceof FieldError) rejections.push(`${maskSecrets(error.message).text}.`);
      else if (error instanceof RangeError) rejections.push("An attribute is nested too deeply.");
      else throw error;
    }
  }
  return { spans, rejections };
}

function toStorable(span: Span): StorableSpan {
  if (!/^(?!0+$)[0-9a-f]{32}$/.test(span.traceId) || !/^(?!0+$)[0-9a-f]{16}$/.test(span.spanId)) {
    throw new FieldError("A span needs a trace id of 16 bytes and a span id of 8");
  }
  const attributes = Object.fromEntries(Object.entries(span.attributes).filter(([key]) => KEPT_ATTRIBUTE.test(key)));
  const kept = { ...span, attributes };
  const line = Buffer.from(`${maskSecrets(JSON.stringify(kept)).text}\n`);
  return {
    otelTraceId: span.traceId,
    spanId: span.spanId,
    // Reading the call now refuses a bad span while its sender can be told. Later it would fail the whole trace.
    isCall: readCall(kept) !== null,
    sizeBytes: line.length,
    content: gzipSync(line),
  };
}
