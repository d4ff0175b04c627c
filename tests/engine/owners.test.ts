import { expect, test } from "vitest";
import { runRateOf } from "@/lib/engine/billing/run-rate";
import { isSpike, usualUsdOf } from "@/lib/engine/billing/spikes";
import { dayIn, daysOf, monthPeriod, startOfDay } from "@/lib/engine/calendar";
import { projectsOf } from "@/lib/engine/trace/projects";
import { repositoryOf } from "@/lib/engine/trace/repository";

test.each([
  ["git@github.com:Acme/Shop.git", "github.com/acme/shop"],
  ["https://ada:t0ken@github.com/acme/shop.git/?token=t0ken", "github.com/acme/shop"],
  ["https://ada:t0/k@en@github.com/acme/shop", "github.com/acme/shop"],
  ["ssh://git@ssh.github.com:443/acme/shop", "github.com/acme/shop"],
  ["git@github.com-work:acme/shop.git", "github.com/acme/shop"],
  ["git@ssh.dev.azure.com:v3/acme/web/shop", "dev.azure.com/acme/web/shop"],
  ["https://acme@dev.azure.com/acme/web/_git/shop", "dev.azure.com/acme/web/shop"],
  ["github.com/acme/shop", "github.com/acme/shop"],
  ["/srv/git/shop.git", null],
  ["file:///srv/git/shop.git", null],
  ["C:\\git\\shop", null],
  ["../shop", null],
])("the remote %s is %s", (remote, repository) => {
  expect(repositoryOf(remote)).toBe(repository);
});

const namesOf = (...sites: [path: string | null, repository?: string][]) =>
  projectsOf(sites.map(([path, repository = null]) => ({ path, repository, hasBranch: true }))).map((one) => one?.name);

test("one repository is one project on every laptop, and in every worktree and package", () => {
  const names = namesOf(
    ["/Users/ada/Work/web-shop"],
    ["/home/bo/src/webshop/.worktrees/bo/fix-cart"],
    ["C:\\Users\\Cy\\code\\Web_Shop\\.claude\\worktrees\\calm-otter"],
    ["/Users/di/.codex/worktrees/a1b2/web-shop"],
    ["/Users/ada/Work/web-shop/cmd/server"],
    ["/home/eve/web-shop/packages/ui"],
    ["/home/eve/anything", "github.com/acme/web-shop"],
    ["/home/eve/anything"],
  );
  expect(new Set(names)).toEqual(new Set(["web-shop"]));
});

test("what is not one repository stays apart", () => {
  expect(namesOf(["/a/cli", "github.com/acme/cli"], ["/b/cli", "github.com/other/cli"], ["/c/cli"])).toEqual([
    "github.com/acme/cli",
    "github.com/other/cli",
    "cli",
  ]);
  expect(namesOf(["/workspace", "x.test/a/shop"], ["/workspace", "x.test/a/blog"])).toEqual(["shop", "blog"]);
  expect(namesOf(["/home/a/shop/api"], ["/home/b/blog/api"], [null])).toEqual(["shop/api", "blog/api", undefined]);
  expect(namesOf(["/home/ada"], ["/home/ada/code"], ["/home/ada/code/shop"])).toEqual(["~", "code", "shop"]);
  expect(namesOf(["/x/app-1.2"], ["/x/app-12"])).toEqual(["app-1.2", "app-12"]);
});

test.each([
  ["Asia/Kathmandu", "2026-01-15", "2026-01-14T18:15Z"],
  ["America/New_York", "2026-03-08", "2026-03-08T05:00Z"],
  ["America/New_York", "2026-03-09", "2026-03-09T04:00Z"],
  // Havana's clocks skip midnight in March, and repeat it in November.
  ["America/Havana", "2024-03-10", "2024-03-10T05:00Z"],
  ["America/Havana", "2024-11-03", "2024-11-03T04:00Z"],
])("in %s, %s begins at %s", (zone, day, start) => {
  expect(startOfDay(day, zone)).toBe(Date.parse(start));
  expect(dayIn(Date.parse(start), zone)).toBe(day);
  expect(dayIn(Date.parse(start) - 1, zone) < day).toBe(true);
});

test("a month has its own number of days", () => {
  expect(["2028-02", "2026-12"].map((month) => monthPeriod(month).to)).toEqual(["2028-02-29", "2026-12-31"]);
});

test("the run rate knows weekends, and gives no figure from too few days or after a silence", () => {
  const weekdays = daysOf({ from: "2026-05-01", to: "2026-06-09" }).filter((day) => new Date(day).getUTCDay() % 6);
  const logged = { firstDay: "2026-05-01", lastDay: "2026-06-09", usdByDay: new Map(weekdays.map((day) => [day, 10])) };
  // June 2026 has 22 weekdays.
  expect(runRateOf({ ...logged, today: "2026-06-10" })).toMatchObject({ status: "ok", monthUsd: 220, days: 28 });
  expect(runRateOf({ ...logged, today: "2026-06-20" })).toMatchObject({ status: "stopped", monthUsd: null });
  expect(runRateOf({ ...logged, today: "2026-06-10", firstDay: "2026-06-05" })).toMatchObject({ status: "thin" });
});

test("a spike is far above the median of the days that cost anything, and by more than small change", () => {
  const usual = usualUsdOf([0, 10, null, 12, 300, 8]);
  expect([usual, isSpike(27, usual), isSpike(28, usual), isSpike(1, 0.1)]).toEqual([11, false, true, false]);
  expect(usualUsdOf([10, 0, 10])).toBeNull();
});
