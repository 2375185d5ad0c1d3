import { defineTask } from "../platform/background/task";

const hint = "Tell the server's operator.";

export const printAgreementTask = defineTask({
  name: "Typesetting this agreement",
  hint,
  maxSeconds: 120,
  // The typesetter and the seal each hold several copies of the attached files.
  maxMegabytes: 2048,
  load: async () => (await import("./print-agreement")).printAgreement,
});

export const newSealKeyTask = defineTask<null, string>({
  name: "Making the key for the PDFs' seals",
  hint,
  maxSeconds: 60,
  maxMegabytes: 1024,
  load: async () => (await import("./seal/new-seal-key")).newSealKey,
});
