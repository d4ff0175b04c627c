import { listPage } from "@/components/reports/list";
import { PapersExperiments } from "@/components/run/experiments";
import { LISTS } from "@/components/shell/lists";

export const metadata = { title: "Lab" };

export default listPage({
  ...LISTS.lab,
  only: "run",
  description: "For research: a model plays tasks with known answers, so each strategy’s accuracy is measured.",
  footer: <PapersExperiments />,
});
