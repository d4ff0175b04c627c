import { experiments } from "@/lib/api/operations/experiments";

export const GET = experiments.list.handler;
export const POST = experiments.create.handler;
