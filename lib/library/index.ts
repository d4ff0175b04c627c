// All that `import … from "turnweigh"` gives. A name that is listed here keeps working.

export { exportTrace } from "@/lib/engine/importers/formats/turnweigh";
export type { Trace } from "@/lib/engine/trace/types";
export type { Inspection, Plan, ReadOptions, Replay, Source } from "./analysis";
export { inspect, plan, readTraces, replay } from "./analysis";
export type { ReplayOptions } from "./comparison";
export { type StrategyMiddleware, strategyMiddleware } from "./middleware/middleware";
export type { ConversationOptions, Ending, MiddlewareError, MiddlewareOptions } from "./middleware/options";
export type { PlanOptions } from "./planning";
export type { PriceOptions } from "./pricing";
export type { GroupOptions } from "./spend-groups";
