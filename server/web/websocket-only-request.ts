import { IncomingMessage } from "node:http";

/**
 * Node diverts every request with an `Upgrade` header once the server takes WebSockets. Java's client and
 * `curl --http2` offer `h2c` on ordinary requests, and those must be answered as usual. Node 20 has no
 * option for this, so the class overrides the undocumented `upgrade` property. `read-body.api.test.ts` checks that it
 * still works.
 */
export class WebSocketOnlyRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}
