import { armComparisons } from "@/lib/api/operations/arm-comparisons";

export const GET = armComparisons.export.handler;
