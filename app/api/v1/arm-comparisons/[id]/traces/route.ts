import { armComparisons } from "@/lib/api/operations/arm-comparisons";

export const GET = armComparisons.traces.handler;
