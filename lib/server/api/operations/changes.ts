import { z } from "zod";
import { dayInput } from "@/lib/reports/inputs";
import { getChange, listChanges } from "@/lib/server/services/changes/list";
import { changeRequest, deleteChange, moveChange, recordChange } from "@/lib/server/services/changes/record";
import { getCurrentPlan } from "@/lib/server/services/plans/current";
import { operation } from "../operation";
import { changeBody, changesBody, currentPlanBody } from "../schemas/change";

export const changes = {
  plan: operation({
    method: "get",
    path: "/plan",
    summary: "Get the plan for the latest logs",
    response: currentPlanBody,
    run: (context) => getCurrentPlan(context, {}),
  }),
  list: operation({
    method: "get",
    path: "/changes",
    summary: "List the recorded changes, with the total of confirmed savings",
    response: changesBody,
    run: (context) => listChanges(context, {}),
  }),
  create: operation({
    method: "post",
    path: "/changes",
    summary: "Record a change to an agent",
    body: z.strictObject(changeRequest.shape),
    status: 201,
    response: changeBody,
    run: async (context, { body }) => getChange(context, await recordChange(context, body)),
  }),
  get: operation({
    method: "get",
    path: "/changes/{id}",
    summary: "Get who has adopted a change, and what it saved",
    response: changeBody,
    run: (context, { id }) => getChange(context, { id }),
  }),
  move: operation({
    method: "patch",
    path: "/changes/{id}",
    summary: "Correct a change's date",
    body: z.strictObject({ day: dayInput }),
    response: changeBody,
    async run(context, { id, body }) {
      await moveChange(context, { ...body, id });
      return getChange(context, { id });
    },
  }),
  delete: operation({
    method: "delete",
    path: "/changes/{id}",
    summary: "Delete a change",
    run: (context, { id }) => deleteChange(context, { id }),
  }),
};
