import config from "../../playwright.config";

export default { ...config, testDir: ".", timeout: 20 * 60_000, workers: 1 };
