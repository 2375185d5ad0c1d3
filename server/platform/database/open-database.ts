import type { Config } from "../config";
import { Keyring } from "../secrets/keyring";
import { fingerprintOf } from "../secrets/open-keyring";
import type { Database } from "./database";
import { migrate, readMigrations } from "./migrate";
import { databaseOver, type Engine } from "./pooled-database";
import { openPostgres } from "./postgres/open-postgres";

export async function openEngine(config: Config): Promise<Engine> {
  const { databaseUrl, dataDir } = config;
  return databaseUrl
    ? openPostgres(databaseUrl, config)
    : (await import("./embedded/open-embedded")).openEmbedded(dataDir);
}

/** Whether the settings point to a database that Parlour has set up. Checking does not create one. */
export async function databaseExists(config: Config): Promise<boolean> {
  if (!config.databaseUrl) return (await import("./embedded/cluster-folder")).hasCluster(config.dataDir);
  const engine = await openEngine(config);
  const found = engine.pool.query(
    "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'Installation'",
  );
  return Boolean((await found.finally(() => engine.close())).rowCount);
}

/** Opens the configured database and brings its schema up to date. */
export async function openDatabase(config: Config): Promise<Database> {
  const engine = await openEngine(config);
  try {
    await migrate(
      engine.pool,
      await readMigrations(),
      config.secretKey && fingerprintOf(new Keyring(config.secretKey)),
    );
  } catch (error) {
    await engine.close();
    throw error;
  }
  return databaseOver(engine);
}
