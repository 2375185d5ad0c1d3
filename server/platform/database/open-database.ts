import type { Config } from "../config";
import type { Database } from "./database";
import { migrate } from "./migrate";
import { databaseOver, type Engine } from "./pooled-database";
import { openPostgres } from "./postgres/open-postgres";

export async function openEngine(config: Config): Promise<Engine> {
  const { databaseUrl, dataDir } = config;
  return databaseUrl
    ? openPostgres(databaseUrl, config)
    : (await import("./embedded/open-embedded")).openEmbedded(dataDir);
}

/** Opens the configured database and brings its schema up to date. */
export async function openDatabase(config: Config): Promise<Database> {
  const engine = await openEngine(config);
  try {
    await migrate(engine.pool);
  } catch (error) {
    await engine.close();
    throw error;
  }
  return databaseOver(engine);
}
