import { matchOutcomes } from "@/lib/outcomes/match";
import { openingOf } from "@/lib/outcomes/opening";
import { readOutcomeFiles } from "@/lib/outcomes/read";
import { unpackTrace } from "@/lib/trace/pack";

export const OUTCOME_TASKS = {
  readOutcomeFiles,
  matchOutcomes,
  openingOfPacked: (packed: Uint8Array) => openingOf(unpackTrace(packed)),
};
