import protobuf from "protobufjs";
import { type Fields, isFields } from "@/lib/engine/importers/fields";

export const MEDIA_TYPES = ["application/x-protobuf", "application/json"] as const;
export type MediaType = (typeof MEDIA_TYPES)[number];

/** What each signal's request holds, and what its answer calls the items that were left out. */
export const SIGNALS = {
  traces: { message: "TraceRequest", items: "resourceSpans", rejected: "rejectedSpans" },
  logs: { message: "LogRequest", items: "resourceLogs", rejected: "rejectedLogRecords" },
  metrics: { message: "MetricRequest", items: "resourceMetrics", rejected: "rejectedDataPoints" },
} as const;
export type Signal = keyof typeof SIGNALS;

// The fields of OTLP that are read or written here, under the protocol's numbers. A decoder skips all others.
const PROTOCOL = `
  syntax = "proto3";
  message TraceRequest { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; bytes parent_span_id = 4;
    fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11;
  }
  message Event { string name = 2; repeated KeyValue attributes = 3; }

  message LogRequest { repeated ResourceLogs resource_logs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scope_logs = 2; }
  message ScopeLogs { repeated LogRecord log_records = 2; }
  message LogRecord {
    fixed64 time_unix_nano = 1; AnyValue body = 5; repeated KeyValue attributes = 6;
    fixed64 observed_time_unix_nano = 11; string event_name = 12;
  }

  message MetricRequest { repeated ResourceMetrics resource_metrics = 1; }
  message ResourceMetrics { Resource resource = 1; repeated ScopeMetrics scope_metrics = 2; }
  message ScopeMetrics { repeated Metric metrics = 2; }
  message Metric { string name = 1; Sum sum = 7; Histogram histogram = 9; Exponential exponential_histogram = 10; }
  message Sum { repeated NumberPoint data_points = 1; int32 aggregation_temporality = 2; }
  message Histogram { repeated HistogramPoint data_points = 1; int32 aggregation_temporality = 2; }
  message Exponential { repeated ExponentialPoint data_points = 1; int32 aggregation_temporality = 2; }
  message NumberPoint {
    fixed64 start_time_unix_nano = 2; fixed64 time_unix_nano = 3; repeated KeyValue attributes = 7;
    oneof value { double as_double = 4; sfixed64 as_int = 6; }
  }
  message HistogramPoint {
    fixed64 start_time_unix_nano = 2; fixed64 time_unix_nano = 3; double sum = 5; repeated KeyValue attributes = 9;
  }
  message ExponentialPoint {
    repeated KeyValue attributes = 1; fixed64 start_time_unix_nano = 2; fixed64 time_unix_nano = 3; double sum = 5;
  }

  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      ArrayValue array_value = 5; KeyValueList kvlist_value = 6;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }

  message Response { PartialSuccess partial_success = 1; }
  message PartialSuccess { int64 rejected = 1; string error_message = 2; }
  message Status { string message = 2; }
`;

let root: protobuf.Root | undefined;

function messageType(name: string): protobuf.Type {
  root ??= protobuf.parse(PROTOCOL).root;
  return root.lookupType(name);
}

/** A request in the shape of OTLP's JSON, except that protobuf's ids are in base64. Throws if it is not one. */
export function decodeRequest(bytes: Uint8Array, mediaType: MediaType, signal: Signal): Fields {
  if (mediaType === "application/x-protobuf") {
    const request = messageType(SIGNALS[signal].message);
    return request.toObject(request.decode(bytes), { longs: String, bytes: String });
  }
  const request: unknown = JSON.parse(new TextDecoder().decode(bytes));
  const { items } = SIGNALS[signal];
  if (isFields(request) && Array.isArray(request[items] ?? [])) return request;
  throw new TypeError("Not an export request");
}

export function encodeAnswer(type: "Response" | "Status", body: Fields, mediaType: MediaType): BodyInit {
  if (mediaType === "application/json") return JSON.stringify(body);
  const message = messageType(type);
  return new Uint8Array(message.encode(message.fromObject(body)).finish());
}
