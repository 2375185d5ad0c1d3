import { defineTask } from "../../platform/background/task";

export const WRITE_WORD = defineTask({
  name: "Writing this Word file",
  hint: "Ask for the changes since a later version, or for the file without changes.",
  maxSeconds: 30,
  maxMegabytes: 768,
  load: async () => (await import("./write-word")).writeWord,
});
