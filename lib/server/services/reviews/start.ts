import { formatPeriod } from "@/lib/reports/review/period";
import { reviewRequest } from "@/lib/reports/review/shape";
import { startReport } from "../report-store/lifecycle";
import { defineService } from "../service";
import { checkPeriod } from "../spend/query";

export const startReview = defineService({
  role: "member",
  input: reviewRequest,
  async run(context, { title, filter, generated, ...period }) {
    checkPeriod(period);
    const named = title || `Cost review, ${formatPeriod(period)}`;
    return startReport(context, { kind: "review", title: named, generated, input: { period, filter } });
  },
});
