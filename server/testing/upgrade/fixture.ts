import { join } from "node:path";
import { RELEASE } from "./release";

/** A backup that the release made, and what `seed` said of it. `from-history.ts` writes both. */
export const BACKUP = join(import.meta.dirname, "fixtures", `${RELEASE}.backup.gz`);
export const MADE = join(import.meta.dirname, "fixtures", `${RELEASE}.json.gz`);
