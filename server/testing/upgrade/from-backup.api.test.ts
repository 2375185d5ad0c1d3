import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { createEmbeddedStorage, createPostgresStorage, onPostgres } from "../database";
import { admin } from "./client";
import { BACKUP, MADE } from "./fixture";
import { testUpgrade } from "./go-on";

const unzip = (file) => gunzipSync(readFileSync(file)).toString();

testUpgrade(async () => {
  const storage = await (onPostgres ? createPostgresStorage() : createEmbeddedStorage([]));
  if (onPostgres) storage.env.SECRET_KEY = JSON.parse(unzip(BACKUP).split("\n")[0]).secret_key;
  await admin(".", storage.env, "restore", BACKUP);
  return { storage, made: JSON.parse(unzip(MADE)) };
});
