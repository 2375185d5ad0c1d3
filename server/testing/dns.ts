import { createSocket } from "node:dgram";
import { once } from "node:events";

const [HEADER_BYTES, TXT] = [12, 16];

/** A name server on loopback that knows only the TXT `records` it is given. A server with its `env` asks no other. */
export async function startNameServer() {
  /** For each name its records, and for each record its strings. */
  const records = new Map();
  const socket = createSocket("udp4", (query, { port, address }) => {
    const labels = [];
    let at = HEADER_BYTES;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString("ascii", at + 1, at + 1 + query[at]));
    const known = (query.readUInt16BE(at + 1) === TXT && records.get(labels.join(".").toLowerCase())) || [];
    const answers = known.map((strings) => {
      const data = strings.flatMap((each) => [each.length, ...Buffer.from(each)]);
      // The answer's name is a pointer to the question's name, and nobody may cache the answer.
      return Buffer.from([0xc0, HEADER_BYTES, 0, TXT, 0, 1, 0, 0, 0, 0, 0, data.length, ...data]);
    });
    const header = [query[0], query[1], 0x81, known.length > 0 ? 0x80 : 0x83, 0, 1, 0, known.length, 0, 0, 0, 0];
    socket.send(Buffer.concat([Buffer.from(header), query.subarray(HEADER_BYTES, at + 5), ...answers]), port, address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return { records, env: { DNS_SERVERS: `127.0.0.1:${socket.address().port}` }, stop: () => void socket.close() };
}
