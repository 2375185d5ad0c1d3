import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { OPERATOR } from "../accounts/organizations/audit";
import { backUpRunning } from "../platform/backup/back-up";
import { linesOf } from "../platform/backup/backup-file";
import { releaseSnapshot } from "../platform/backup/embedded-snapshot";
import { Refusal } from "../platform/refusal";
import { StartupError } from "../platform/startup-error";
import { toRefusal } from "../platform/to-refusal";
import type { Services } from "../room/services";
import { audited, type Operation } from "./audit";
import { listenOnChannel, ROWS_TRAILER } from "./channel";
import { COMMANDS, type CommandName } from "./commands";

/** A command that has stopped reading must not keep the next backup waiting. */
const STALL_MS = 60_000;

async function sendBackup({ services }: Operation, response: ServerResponse): Promise<void> {
  const rows = await backUpRunning(services, (entries) =>
    pipeline(linesOf(entries), response.setTimeout(STALL_MS), { end: false }),
  );
  response.addTrailers({ [ROWS_TRAILER]: String(rows) });
}

async function answer(operation: Operation, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [name, input] = [request.url?.slice(1) ?? "", await json(request)];
  if (name === "backup") await audited(operation, name, null, () => sendBackup(operation, response));
  else if (name === "restore") {
    throw new StartupError("A server is running on this DATA_DIR. Restore into a new DATA_DIR, then start it there.");
  } else if (Object.hasOwn(COMMANDS, name)) {
    response.write(JSON.stringify(await COMMANDS[name as CommandName].run(operation, input)));
  } else throw new StartupError(`The running server is older than the command ${name}: restart it.`);
  response.end();
}

/** Lets `parlour admin` reach a server on the embedded database. `url` is where that listens. */
export async function serveChannel(services: Services, url: string): Promise<void> {
  const { config, db, log } = services;
  if (db.shared) return;
  const operation = { services, actor: OPERATOR, origin: config.publicUrl ?? url };
  const server = createServer((request, response) => {
    answer(operation, request, response).catch((error: unknown) => {
      const { status, reason, message } =
        error instanceof StartupError ? new Refusal("invalid_request", error.message) : toRefusal(error, log);
      if (response.headersSent) response.destroy();
      else response.writeHead(status).end(JSON.stringify({ reason, message }));
    });
  });
  try {
    await releaseSnapshot((text) => db.executeSql(text));
    await listenOnChannel(server.unref(), config.dataDir);
  } catch (err) {
    log.error({ err }, "`parlour admin` cannot reach this server");
  }
}
