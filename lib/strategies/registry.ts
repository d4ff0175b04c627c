import { asRecorded } from "./as-recorded";
import { fullHistory } from "./full-history";
import { mask } from "./mask";
import { jsonState } from "./state";
import { summary } from "./summary";
import type { StrategyFamily } from "./types";
import { slidingWindow } from "./window";

export const STRATEGIES: readonly StrategyFamily[] = [asRecorded, fullHistory, slidingWindow, mask, summary, jsonState];
