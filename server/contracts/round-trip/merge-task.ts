import { defineTask } from "../../platform/background/task";

export const MERGE_WORD = defineTask({
  name: "Comparing this file with the document",
  hint: "Copy the file's words, and send them as the whole `text`.",
  maxSeconds: 20,
  maxMegabytes: 768,
  load: async () => (await import("./merge-file")).mergeFile,
});
