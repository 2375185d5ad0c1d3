import { spawn } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort, pathOf, scratchFolder } from "./programs";
import { tlsCertificate } from "./tls-certificate";

/** Each reply names in this header the instances that nginx tried. */
export const INSTANCE_HEADER = "x-instance";

/** The manual's set-up: its plain form, or the one that keeps a room on one instance. */
function manualsSetUp(keepsRooms) {
  const blocks = Array.from(
    readFileSync("docs/server.md", "utf8").matchAll(/```nginx\n(.*?)```/gs),
    ([, text]) => text,
  );
  expect(blocks).toHaveLength(2);
  const [plain, keeping] = blocks;
  return keepsRooms ? plain.replace(/upstream parlour \{.*?\}/s, () => keeping) : plain;
}

/**
 * Runs nginx in front of the servers, as the manual sets it up, and gives its URL. Only the addresses and the
 * certificate's folder are changed, and it listens without TLS. Unless it `keepsRooms`, each request goes to the next server.
 */
export async function startNginx(servers, { keepsRooms = false } = {}) {
  const [folder, port] = [scratchFolder(), await freePort()];
  chmodSync(folder, 0o755);
  const { cert, key } = await tlsCertificate("parlour.test");
  writeFileSync(join(folder, "fullchain.pem"), cert);
  writeFileSync(join(folder, "privkey.pem"), key);
  const setUp = manualsSetUp(keepsRooms)
    .replace(/(server 127\.0\.0\.1:\d+;\s*)+/, servers.map(({ url }) => `server ${new URL(url).host};`).join(" "))
    .replace("listen 443 ssl;", `listen 127.0.0.1:${port};`)
    .replaceAll("/etc/ssl/parlour", folder);
  // If the manual's wording changes, nginx must not start on a public port.
  expect(setUp.match(/\blisten .*/g)).toEqual([`listen 127.0.0.1:${port};`]);
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http {
       access_log off; ${tempPaths.join(" ")}
       add_header ${INSTANCE_HEADER} $upstream_addr always;
       ${setUp}
     }`,
  );
  const nginx = spawn(pathOf("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "ignore" });
  onTestFinished(() => void nginx.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/healthz`)).status).toBe(200);
  return url;
}
