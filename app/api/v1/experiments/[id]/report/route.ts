import { armComparisons } from "@/lib/api/operations/arm-comparisons";

export const POST = armComparisons.ofExperiment.handler;
