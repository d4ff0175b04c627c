import protobuf from "protobufjs";
import { type Fields, isFields } from "@/lib/importers/fields";

export const MEDIA_TYPES = ["application/x-protobuf", "application/json"] as const;
export type MediaType = (typeof MEDIA_TYPES)[number];

// The fields of OTLP that are read or written here, under the protocol's numbers. A decoder skips all others.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resource_spans = 1; }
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
  message PartialSuccess { int64 rejected_spans = 1; string error_message = 2; }
  message Status { string message = 2; }
`);

/** A request in the shape of OTLP's JSON, except that protobuf's ids are in base64. Throws if it is not one. */
export function decodeRequest(bytes: Uint8Array, mediaType: MediaType): Fields {
  if (mediaType === "application/x-protobuf") {
    const request = root.lookupType("Request");
    return request.toObject(request.decode(bytes), { longs: String, bytes: String });
  }
  const request: unknown = JSON.parse(new TextDecoder().decode(bytes));
  if (isFields(request) && Array.isArray(request.resourceSpans ?? [])) return request;
  throw new TypeError("Not an export request");
}

export function encodeAnswer(type: "Response" | "Status", body: Fields, mediaType: MediaType): BodyInit {
  if (mediaType === "application/json") return JSON.stringify(body);
  const message = root.lookupType(type);
  return new Uint8Array(message.encode(message.fromObject(body)).finish());
}
