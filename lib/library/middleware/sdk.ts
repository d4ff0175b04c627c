import type { LanguageModel } from "ai";

// The AI SDK names these types only in a package that it depends on.
export type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;
export type Params = Parameters<Model["doGenerate"]>[0];
export type Message = Params["prompt"][number];
export type Generated = Awaited<ReturnType<Model["doGenerate"]>>;
export type Streamed = Awaited<ReturnType<Model["doStream"]>>;
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Part> ? Part : never;
export type Content = Generated["content"][number];
