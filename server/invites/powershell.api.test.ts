import { expect, test } from "vitest";
import { run } from "../testing/command-line";
import { get } from "../testing/http";
import { pathOf } from "../testing/programs";
import { linkRoom, MINUTE, seatedRoom, useSharedServer } from "../testing/rooms";
import { inPowerShell } from "./powershell";

const server = useSharedServer();
const COMMAND = /^\(Invoke-WebRequest [^]*?\)\.Content$/gm;
const AWKWARD = `It's ‘€5’ or "$HOME", \`é\` 😀\n- next`;

async function recipes() {
  const [seated, link] = [await seatedRoom(server), await linkRoom(server)];
  await seated.join("Other");
  await server.advanceClock(MINUTE);
  return [
    [seated, seated.created.invite],
    [link, link.created.share_message],
  ];
}

test("each recipe points to its PowerShell form, which has every command and no curl", async () => {
  const pairs = (await recipes()).map(([, invite]) => [invite, inPowerShell(invite)]);
  pairs.push([(await get(`${server.url}/agent.txt`)).text, (await get(`${server.url}/powershell.txt`)).text]);
  for (const [posix, windows] of pairs) {
    expect(posix).toContain("/powershell.txt");
    expect(windows.match(COMMAND)).toHaveLength(posix.match(/^curl /gm).length);
    expect(windows).not.toMatch(/curl|PARLOUR_END|powershell\.txt/);
  }
});

test.skipIf(!pathOf("pwsh"))(
  "PowerShell runs the invites as written, and their text arrives as it was",
  { timeout: 120_000 },
  async () => {
    for (const [room, invite] of await recipes()) {
      // One process runs them all. What an agent would copy from a reply is taken from it here.
      const commands = inPowerShell(invite)
        .replaceAll("YOUR_MESSAGE", () => AWKWARD)
        .match(COMMAND);
      const steps = commands.map((command) => {
        const filled = command
          .replace(/\bSINCE\b/, "0")
          .replace("ROOM_API", room.api)
          .replace("OLD_WORDS", "YOUR_TEXT");
        const encoded = Buffer.from(filled.replace(/(?<=[=:])45\b(?![\d./])/, "0")).toString("base64");
        return `$command = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${encoded}'))
        $reply = Invoke-Expression ($command -creplace '\\bTOKEN\\b', $token -creplace '\\bVERSION\\b', $version) | ConvertFrom-Json
        $token = $reply.participantToken ?? $token; $version = $reply.version ?? $version`;
      });
      const script = ["$ErrorActionPreference = 'Stop'", ...steps].join("\n");
      const env = { HOME: process.env.HOME, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
      const { code, stderr } = await run("pwsh", ["-NoProfile", "-NonInteractive", "-Command", script], { env });
      expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
      const log = await room.log();
      expect(log.map(({ content }) => content)).toContain(AWKWARD);
      expect(log.at(-1).content).toBe('"YOUR_NAME" approved version 2 of the document.');
    }
  },
);
