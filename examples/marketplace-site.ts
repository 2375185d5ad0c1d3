// A marketplace's own site, in which a buyer haggles with the seller's agent. Parlour's page stands in a frame.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createParlour, replyOf } from "./client";

const parlour = createParlour(process.env.PARLOUR_URL ?? "http://127.0.0.1:3000", process.env.PARLOUR_KEY ?? "");

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 28 28"><rect width="28" height="28" rx="6" fill="#5b3cc4"/><path d="M8 7v14M14 7v9M20 7v14" stroke="#fff" stroke-width="3"/></svg>`;

const pageWith = (seatUrl: string): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Piano Market</title>
<body style="margin: 0; height: 100dvh; display: flex; flex-direction: column; font-family: system-ui">
<p role="status" style="margin: 1rem">Loading…</p>
<iframe src="${seatUrl}" title="Your negotiation" style="flex: 1; border: 0"
  allow="clipboard-write; publickey-credentials-create; publickey-credentials-get"></iframe>
<script>
  const WORDS = { "parlour.asked": "It is your turn.", "parlour.agreed": "You have a deal." };
  addEventListener("message", ({ source, data }) => {
    if (source !== frames[0]) return;
    // This is a cue for the page. Before you ship the piano, ask the API or wait for your webhook.
    document.querySelector("p").textContent = WORDS[data.type] ?? "The talks go on.";
  });
</script>`;

/** A real site opens one room for each buyer and listing, and shows a side's link to that user alone. */
async function openRoom(): Promise<string> {
  const { id } = await replyOf(
    parlour.POST("/v1/rooms", {
      body: {
        goal: "Agree on a price for the piano.",
        terms: [{ key: "price", unit: "EUR", min: 1000, max: 3000, step: 50 }],
        sides: [
          {
            ref: "seller",
            name: "Seller",
            person_approves: false,
            mandate: { price: { want: "high", target: 2600, limit: 1950 } },
          },
          { ref: "buyer", name: "Buyer", voice: "person" },
        ],
      },
    }),
  );
  const params = { path: { id, ref: "buyer" } };
  return (await replyOf(parlour.POST("/v1/rooms/{id}/sides/{ref}/seat", { params }))).seat_url;
}

const page = pageWith(await openRoom());
const site = createServer(({ url }, response) => {
  const [type, body] = url === "/logo.svg" ? ["image/svg+xml", LOGO] : ["text/html", page];
  response.writeHead(200, { "content-type": type }).end(body);
}).listen(Number(process.env.SITE_PORT ?? 4000), "127.0.0.1");
await once(site, "listening");

const origin = `http://localhost:${(site.address() as AddressInfo).port}`;
const looks = { name: "Piano Market", logo_url: `${origin}/logo.svg`, color: "#5b3cc4" };
await replyOf(parlour.POST("/v1/framing", { body: { origins: [origin], ...looks, return_url: origin } }));
console.log(`Open ${origin}`);
