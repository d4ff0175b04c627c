import { afterAll, beforeAll } from "vitest";
import { newCluster } from "./cluster";

/** A PostgreSQL server for one test file, which its tests may stop and start. */
export function setUpCluster() {
  const cluster = newCluster();
  beforeAll(cluster.create);
  afterAll(cluster.remove);
  return cluster;
}
