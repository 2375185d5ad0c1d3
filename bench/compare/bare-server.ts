// The least that Node can do for the calls that the comparison makes: it checks nothing and stores nothing on disk.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";

interface Line {
  seq: number;
  content: string;
}

/** A follower is called with each new line. */
interface Room {
  lines: Line[];
  followers: Set<(line: Line) => void>;
}

const rooms: Room[] = [];

function append({ lines, followers }: Room, content: string): number {
  const line = { seq: lines.length + 1, content };
  lines.push(line);
  for (const follower of followers) follower(line);
  return line.seq;
}

/** Answers with the lines after `since`. A caller who waits is answered once there is one. */
function answer(room: Room, response: ServerResponse, field: string, since: number, waits: boolean): void {
  const finish = (): void => {
    room.followers.delete(finish);
    response.end(JSON.stringify({ [field]: room.lines.slice(since) }));
  };
  if (waits && since === room.lines.length) room.followers.add(finish);
  else finish();
}

function stream({ followers }: Room, response: ServerResponse): void {
  const forward = (line: Line): void => void response.write(`data: ${JSON.stringify(line)}\n\n`);
  followers.add(forward);
  response.once("close", () => followers.delete(forward)).flushHeaders();
}

function serve({ url = "", method }: IncomingMessage, body: string, response: ServerResponse): void {
  const [, id, action, query] = /rooms\/(\d+)\/(\w+)(.*)/.exec(url) ?? [];
  const room = rooms[Number(id)];
  if (!room) {
    response.end(JSON.stringify({ roomId: rooms.push({ lines: [], followers: new Set() }) - 1 }));
  } else if (action === "join") {
    response.end(JSON.stringify({ participantToken: String(append(room, "Someone joined.")) }));
  } else if (action === "stream") {
    stream(room, response);
  } else if (method === "GET") {
    const asked = new URLSearchParams(query);
    answer(room, response, "messages", Number(asked.get("since")), asked.has("wait"));
  } else {
    const { content, waitForReply } = JSON.parse(body) as { content: string; waitForReply?: number };
    answer(room, response, "replies", append(room, content), Boolean(waitForReply));
  }
}

const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  const chunks: Buffer[] = [];
  request.on("data", (chunk: Buffer) => chunks.push(chunk));
  request.once("end", () => serve(request, Buffer.concat(chunks).toString(), response));
});
server.listen(Number(process.argv[1]), "127.0.0.1");
