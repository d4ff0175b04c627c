import config from "../../playwright.config";

export default { ...config, testDir: ".", timeout: 0, workers: 1 };
