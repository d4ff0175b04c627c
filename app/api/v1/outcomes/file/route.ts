import { outcomes } from "@/lib/api/operations/outcomes";

export const POST = outcomes.upload.handler;
