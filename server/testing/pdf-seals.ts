import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

const newFolder = () => mkdtempSync(join(tmpdir(), "parlour-seal-"));
const opensslIn = (cwd) => (line) => execFileSync("openssl", line.split(" "), { cwd, stdio: "pipe" });

/** What poppler's `pdfsig` says of a PDF. */
export function pdfsig(bytes) {
  const folder = newFolder();
  writeFileSync(join(folder, "a.pdf"), bytes);
  const { stdout } = spawnSync("pdfsig", ["-no-ocsp", "a.pdf"], { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });
  return stdout;
}

/** An operator's certificate from an authority, as `seal.p12` and `seal.pem`, both under the password "sesame". */
export function operatorsSealFiles() {
  const folder = newFolder();
  const openssl = opensslIn(folder);
  openssl("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ca.key -out ca.crt -subj /CN=Issuer");
  openssl(
    "req -x509 -newkey rsa:2048 -passout pass:sesame -keyout seal.key -out seal.crt -subj /CN=Operator -CA ca.crt -CAkey ca.key -days 2",
  );
  openssl(
    "pkcs12 -export -inkey seal.key -passin pass:sesame -in seal.crt -certfile ca.crt -passout pass:sesame -out seal.p12",
  );
  const pathOf = (name) => join(folder, name);
  // The issuer comes first, as in some files that authorities hand out.
  writeFileSync(
    pathOf("seal.pem"),
    ["ca.crt", "seal.crt", "seal.key"].map((name) => readFileSync(pathOf(name))).join(""),
  );
  return { pathOf, remove: () => rmSync(folder, { recursive: true }) };
}

const AUTHORITY = `[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = tsa.crt
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
`;

/** `openssl ts` as an RFC 3161 authority on loopback. A test may set `answer`, which is given the honest reply. */
export async function startTimestampAuthority() {
  const folder = newFolder();
  const openssl = opensslIn(folder);
  openssl(
    "req -x509 -newkey rsa:2048 -nodes -keyout tsa.key -out tsa.crt -subj /CN=Timekeeper -addext extendedKeyUsage=critical,timeStamping",
  );
  writeFileSync(join(folder, "tsa.cnf"), AUTHORITY);
  const reply = () => openssl("ts -reply -config tsa.cnf -queryfile query");
  const authority = {
    requests: [],
    answer: (honest) => honest,
    /** A sound timestamp, but of something else. */
    otherReply() {
      openssl("ts -query -data tsa.cnf -sha256 -cert -out query");
      return reply();
    },
    /** What `openssl ts -verify` says of a token. */
    verify(token, data) {
      writeFileSync(join(folder, "token"), token);
      writeFileSync(join(folder, "data"), data);
      return String(openssl("ts -verify -in token -token_in -data data -CAfile tsa.crt"));
    },
  };
  const server = createServer(async (request, response) => {
    writeFileSync(join(folder, "query"), await buffer(request));
    authority.requests.push(request.headers);
    const answer = await authority.answer(reply());
    if (typeof answer === "number") response.writeHead(answer).end();
    else response.end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(authority, {
    url: `http://127.0.0.1:${server.address().port}/tsa`,
    stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  });
}
