import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEmbeddedStorage, openWith } from "../../../testing/database";

test("a commit that cannot be synced is not acknowledged, and the database recovers once the disk does", async () => {
  const { env, remove } = await createEmbeddedStorage();
  onTestFinished(remove);
  const database = await openWith(env);
  onTestFinished(() => database.close());
  await database.executeSql("CREATE TABLE note AS SELECT 1 AS n");

  const sync = vi.spyOn(fs, "fdatasyncSync").mockImplementation(() => {
    throw Object.assign(new Error("I/O error"), { code: "EIO" });
  });
  onTestFinished(() => sync.mockRestore());
  await expect(database.executeSql("INSERT INTO note VALUES (2)")).rejects.toThrow(
    /DATA_DIR has stopped: .*could not fsync/,
  );
  await expect(database.executeSql("SELECT 1")).rejects.toMatchObject({ code: "58030" });

  sync.mockRestore();
  await expect.poll(() => database.executeSql("SELECT min(n) FROM note")).toEqual({ rows: [{ min: 1 }] });
});
